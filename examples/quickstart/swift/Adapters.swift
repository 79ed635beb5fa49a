import Foundation

enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] {
    [
      "Flags.bucket": VectorAdapter { input, _ in
        try Flags.bucket(flag: member("flag", of: input), user: member("user", of: input))
      },
      "Flags.evaluate": VectorAdapter { input, _ in
        try Flags.evaluate(member("flag", of: input), user: member("user", of: input))
      },
      "Flags.enabled": VectorAdapter(asynchronous: { input, _ in
        try await Flags.enabled(user: member("user", of: input)) {
          try member("flags", of: input)
        }
      }),
    ]
  }

  private static func member<T: Decodable>(_ key: String, of input: Any?) throws -> T {
    let value = (input as! [String: Any])[key]!
    let data = try JSONSerialization.data(withJSONObject: value, options: .fragmentsAllowed)
    return try JSONDecoder().decode(T.self, from: data)
  }
}
