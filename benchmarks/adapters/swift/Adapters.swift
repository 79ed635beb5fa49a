import Foundation

enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] {
    [
      "Echo.echo": VectorAdapter { input, _ in echo(input) },
      "Loop.run": VectorAdapter { path, _ in try loop(path as! String) },
    ]
  }

  private static func echo(_ input: Any?) -> Any? { input }

  private static func loop(_ path: String) throws -> Int {
    let data = try Data(contentsOf: URL(fileURLWithPath: path))
    let file = try JSONSerialization.jsonObject(with: data) as! [String: Any]
    let operation = (file["operations"] as! [String: Any])["echo"] as! [String: Any]
    return (operation["vectors"] as! [[String: Any]]).filter {
      NSArray(array: [echo($0["input"])!]).isEqual(to: [$0["expected"]!])
    }.count
  }
}
