/// Errors, effects, and what loading and saving have in common.
public enum ContractSupport {
  /// A model, a union or an enum.
  public protocol Value: Codable, Hashable, Sendable {}

  /// Any JSON value. An integer of up to 64 bits stays exact, and loads as `int` if it fits.
  public enum JSON: Value {
    case null
    case bool(Bool)
    case int(Int64)
    case uint(UInt64)
    case double(Double)
    case string(String)
    case array([JSON])
    case object([String: JSON])

    public init(from decoder: any Decoder) throws {
      let container = try decoder.singleValueContainer()
      if container.decodeNil() {
        self = .null
      } else if let value = try? container.decode(String.self) {
        self = .string(value)
      } else if let value = try? container.decode(Bool.self) {
        self = .bool(value)
      } else if let number = try? container.decode(Double.self) {
        let signed = (try? container.decode(Int64.self)).map(JSON.int)
        self = signed ?? (try? container.decode(UInt64.self)).map(JSON.uint) ?? .double(number)
      } else if (try? decoder.unkeyedContainer()) != nil {
        self = .array(try container.decode([JSON].self))
      } else {
        self = .object(try container.decode([String: JSON].self))
      }
    }

    public func encode(to encoder: any Encoder) throws {
      var container = encoder.singleValueContainer()
      switch self {
      case .null: try container.encodeNil()
      case .bool(let value): try container.encode(value)
      case .int(let value): try container.encode(value)
      case .uint(let value): try container.encode(value)
      case .double(let value): try container.encode(value)
      case .string(let value): try container.encode(value)
      case .array(let value): try container.encode(value)
      case .object(let value): try container.encode(value)
      }
    }
  }

  /// An error with data, which is what a vector's `expectedError` is compared with.
  public struct Failure: Error, CustomStringConvertible {
    public let description: String
    public let payload: JSON

    public init(_ description: String, payload: JSON) {
      self.description = description
      self.payload = payload
    }
  }

  /// The error of an optional operation that an implementation leaves out.
  public struct NotImplemented: Error, CustomStringConvertible {
    public let operation: String

    public var description: String { "\(operation) is optional, and not implemented" }

    public init(operation: String) { self.operation = operation }
  }

  /// What `@effect` says of an operation.
  public struct Effect: Hashable, Sendable {
    public let atomic: Bool
    public let nonFatal: Bool
  }

  /// Lets a struct contain itself, and remain a value.
  @propertyWrapper
  public indirect enum Indirect<Wrapped: Hashable & Sendable>: Hashable, Sendable {
    case boxed(Wrapped)

    public init(wrappedValue: Wrapped) { self = .boxed(wrappedValue) }

    public var wrappedValue: Wrapped {
      get {
        switch self {
        case .boxed(let value): value
        }
      }
      set { self = .boxed(newValue) }
    }
  }

  /// Loads an enum by its exact code points, where Swift's `==` would ignore normalization.
  static func member<Choice: Swift.RawRepresentable>(from decoder: any Decoder) throws -> Choice
  where Choice.RawValue == String {
    let container = try decoder.singleValueContainer()
    let text = try container.decode(String.self)
    guard let found = Choice(rawValue: text), found.rawValue.utf8.elementsEqual(text.utf8) else {
      throw DecodingError.dataCorruptedError(
        in: container, debugDescription: "\(Choice.self) has no member \(text.debugDescription).")
    }
    return found
  }

  struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(_ key: String) { stringValue = key }
    init(stringValue: String) { self.init(stringValue) }
    init?(intValue: Int) { nil }
  }

  /// The members of a JSON object.
  public struct Object {
    private let members: KeyedDecodingContainer<Key>

    public init(_ decoder: any Decoder) throws {
      members = try decoder.container(keyedBy: Key.self)
    }

    public func get<Member: Decodable>(_ key: String) throws -> Member {
      try members.decode(Member.self, forKey: Key(key))
    }

    public func get<Member: Decodable>(_ key: String, or fallback: Member) throws -> Member {
      members.contains(Key(key)) ? try get(key) : fallback
    }

    func checkTag(_ key: String, is tag: String) throws {
      guard try get(key, or: tag) == tag else { throw wrongTag(key, expected: [tag]) }
    }

    func wrongTag(_ key: String, expected: [String]) -> DecodingError {
      .dataCorruptedError(
        forKey: Key(key), in: members, debugDescription: "Expected one of \(expected).")
    }
  }
}

extension ContractSupport.Value {
  /// Makes one from JSON text.
  public static func load(_ json: Data) throws -> Self {
    try JSONDecoder().decode(Self.self, from: json)
  }

  /// Returns its JSON text. A number that is not finite has none.
  public func save() throws -> Data {
    let encoder = JSONEncoder()
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return try encoder.encode(self)
  }
}
