import Foundation

func get(_ url: String, _ path: String) {
  let port = UInt16(URL(string: url)!.port!).bigEndian
  var address = sockaddr_in(
    sin_family: sa_family_t(AF_INET), sin_port: port,
    sin_addr: in_addr(s_addr: inet_addr("127.0.0.1")), sin_zero: (0, 0, 0, 0, 0, 0, 0, 0))
  let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
  _ = withUnsafeBytes(of: &address) {
    connect(descriptor, $0.assumingMemoryBound(to: sockaddr.self).baseAddress, socklen_t($0.count))
  }
  let connection = FileHandle(fileDescriptor: descriptor, closeOnDealloc: true)
  connection.write(Data("GET \(path) HTTP/1.0\r\n\r\n".utf8))
  _ = try? connection.readToEnd()
}

func stream(_ input: Any?) -> AsyncThrowingStream<[String: Int], any Error> {
  let input = input as! [String: Any]
  return AsyncThrowingStream { continuation in
    for n in 0..<(input["last"] as! Int) { continuation.yield(["n": n + 1]) }
    continuation.finish(throwing: input["fails"] as! Bool ? VectorError("cut short") : nil)
  }
}

enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] {
    [
      "send": VectorAdapter { input, ctx in
        let (paths, url) = (input as! [String: [String]], ctx.serverUrl)
        for path in paths["now"]! { get(url, path) }
        for path in paths["later"]! {
          Thread.detachNewThread {
            Thread.sleep(forTimeInterval: 0.2)
            get(url, path)
          }
        }
        return "sent"
      },
      "count": VectorAdapter { _, ctx in
        ctx.state["n"] = (ctx.state["n"] as? Int ?? 0) + 1
        return ctx.state["n"]
      },
      "items": VectorAdapter { input, _ in
        // A Sequence cannot throw.
        let given = input as! [String: Any]
        if given["fails"] as! Bool { return stream(input) }
        return AnySequence((0..<(given["last"] as! Int)).map { ["n": $0 + 1] })
      },
      "itemsLater": VectorAdapter { input, _ in stream(input) },
    ]
  }
}
