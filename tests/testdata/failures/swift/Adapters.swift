import Foundation

/// This has the short name of one of Swift's own errors.
struct CancellationError: Error {}

func act(_ input: Any?) throws -> Any? {
  let name = input as! String
  let zero = name.count / 100
  switch name {
  case "null": return Int(name)!
  case "cast": return input as! Int
  case "index": return [Int]()[zero]
  case "key": return ["a": 1][name]!
  case "division": return 1 / zero
  case "overflow": return UInt(zero) - 1
  case "assertion": assert(zero == 1)
  case "unimplemented": fatalError("not implemented")
  case "own-error": throw CancellationError()
  case "late-thread":
    Thread.detachNewThread {
      Thread.sleep(forTimeInterval: 0.1)
      fatalError("left behind")
    }
  case "late-task":
    Task {
      try await Task.sleep(nanoseconds: 100_000_000)
      fatalError("left behind")
    }
  case "lingering": Thread.detachNewThread { sleep(3600) }
  case "slow": usleep(400_000)
  default: break
  }
  return "ok"
}

nonisolated(unsafe) var made = 0

enum VectorAdapters {
  static func doubles() -> Any? {
    made += 1
    return made
  }

  static func adapters() -> [String: VectorAdapter] {
    [
      "C.act": VectorAdapter { input, _ in try act(input) },
      "C.indirect": VectorAdapter(asynchronous: { input, _ in
        let name = input as! String
        return try await Task { try act(name) as? String }.value
      }),
      "C.doubles": VectorAdapter { _, ctx in ctx.doubles },
    ]
  }
}
