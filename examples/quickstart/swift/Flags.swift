/// A feature flag. A user must land in the same bucket whichever SDK asks.
struct Flag: Decodable {
  let key: String
  let percent: Int
  let allow: [String]?
  let deny: [String]?
}

struct Decision: Encodable {
  let on: Bool
  let reason: String
}

enum FlagError: String, Error, CustomStringConvertible {
  case emptyUser = "empty-user"
  case badPercent = "bad-percent"

  var description: String { rawValue }
}

enum Flags {
  /// Returns 0 to 99: the 32-bit FNV-1a hash of `flag:user` in UTF-8, modulo 100.
  static func bucket(flag: String, user: String) throws -> Int {
    guard !user.isEmpty else { throw FlagError.emptyUser }
    let hash = "\(flag):\(user)".utf8.reduce(2_166_136_261) { ($0 ^ UInt32($1)) &* 16_777_619 }
    return Int(hash % 100)
  }

  /// Decides whether a flag is on for a user, and says why.
  static func evaluate(_ flag: Flag, user: String) throws -> Decision {
    guard (0...100).contains(flag.percent) else { throw FlagError.badPercent }
    if flag.deny?.contains(user) == true { return Decision(on: false, reason: "denied") }
    if flag.allow?.contains(user) == true { return Decision(on: true, reason: "allowed") }
    return Decision(on: try bucket(flag: flag.key, user: user) < flag.percent, reason: "rollout")
  }

  /// Returns the keys of the flags that are on for a user.
  static func enabled(user: String, fetch: () async throws -> [Flag]) async throws -> [String] {
    try await fetch().filter { try evaluate($0, user: user).on }.map(\.key)
  }
}
