extension ContractSupport {
  fileprivate static let mostDepth = 128

  /// Any JSON value. An integer of up to 64 bits stays exact, and loads as `int` if it fits.
  public enum JSON: Value, CustomStringConvertible {
    case null
    case bool(Bool)
    case int(Int64)
    case uint(UInt64)
    case double(Double)
    /// A number with the digits that were written. A model's `unknown` loads it as `double`.
    case decimal(String)
    case string(String)
    case array([JSON])
    case object(Record<JSON>)

    /// A member of an object.
    public subscript(key: String) -> JSON? { members[key] }

    /// The text of a string.
    public var string: String? {
      if case .string(let text) = self { text } else { nil }
    }

    /// Any number.
    public var number: Double? {
      switch self {
      case .int(let value): Double(value)
      case .uint(let value): Double(value)
      case .double(let value): value
      case .decimal(let text): isNumeral(text) ? Double(text) : nil
      default: nil
      }
    }

    /// The items of an array. Other values have none.
    public var items: [JSON] {
      if case .array(let items) = self { items } else { [] }
    }

    /// The members of an object. Other values have none.
    public var members: Record<JSON> {
      if case .object(let members) = self { members } else { Record() }
    }

    /// Compact JSON, with every digit of a decimal.
    public var description: String {
      switch self {
      case .null: "null"
      case .bool(let value): String(value)
      case .int(let value): String(value)
      case .uint(let value): String(value)
      case .double(let value): String(value)
      case .decimal(let text): text
      case .string(let text): quoted(text)
      case .array(let items): "[\(items.map(\.description).joined(separator: ","))]"
      case .object(let members):
        "{\(members.map { "\(quoted($0.key)):\($0.value)" }.joined(separator: ","))}"
      }
    }

    /// Its JSON type, in which a number is an integer or a fraction.
    fileprivate var kind: String {
      switch self {
      case .null: return "null"
      case .bool: return "boolean"
      case .int, .uint: return "integer"
      case .string: return "string"
      case .array: return "array"
      case .object: return "object"
      case .double, .decimal:
        guard let number, number.isFinite else { return "invalid" }
        // From 2^53 on, a double may be another integer than the one that was meant.
        return number.magnitude < 0x1p53 && number == number.rounded() ? "integer" : "fraction"
      }
    }

    fileprivate var isNull: Bool {
      if case .null = self { true } else { false }
    }

    fileprivate func isLess(than other: JSON) -> Bool {
      switch (self, other) {
      case (.int(let left), .int(let right)): left < right
      case (.int(let left), .uint(let right)): left < right
      case (.uint(let left), .int(let right)): left < right
      case (.uint(let left), .uint(let right)): left < right
      default: (number ?? .nan) < (other.number ?? .nan)
      }
    }

    /// Compares scalars: strings by code points, and numbers by value.
    fileprivate func isSame(as other: JSON) -> Bool {
      if let left = string, let right = other.string { return Exact(left) == Exact(right) }
      if number == nil || other.number == nil { return self == other }
      return !isLess(than: other) && !other.isLess(than: self)
    }

    /// Reads a literal: a 64-bit integer exactly, and any other as a finite double.
    fileprivate init?(numeral text: String) {
      guard isNumeral(text), let double = Double(text), double.isFinite else { return nil }
      if let signed = Int64(text) {
        self = .int(signed)
      } else if let unsigned = UInt64(text) {
        self = .uint(unsigned)
      } else {
        self = String(double) == text ? .double(double) : .decimal(text)
      }
    }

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
        self = .object(Record(try container.decode([String: JSON].self)))
      }
    }

    public func encode(to encoder: any Encoder) throws {
      if case .object(let members) = self {
        guard Set(members.keys).count == members.count else {
          let cause = "An encoder would merge keys that differ only in normalization. Use toJSON."
          throw EncodingError.invalidValue(
            self, .init(codingPath: encoder.codingPath, debugDescription: cause))
        }
        var object = encoder.container(keyedBy: Key.self)
        for (key, value) in members { try object.encode(value, forKey: Key(stringValue: key)) }
        return
      }
      var container = encoder.singleValueContainer()
      switch self {
      case .null, .object: try container.encodeNil()
      case .bool(let value): try container.encode(value)
      case .int(let value): try container.encode(value)
      case .uint(let value): try container.encode(value)
      case .double, .decimal: try container.encode(number ?? .nan)
      case .string(let value): try container.encode(value)
      case .array(let value): try container.encode(value)
      }
    }
  }

  private struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
  }

  private static func isNumeral(_ text: String) -> Bool {
    var rest = Array(text.utf8)[...]
    func skip(_ anyOf: String) -> Bool {
      guard let first = rest.first, anyOf.utf8.contains(first) else { return false }
      rest.removeFirst()
      return true
    }
    func skipDigits() -> Bool {
      let before = rest.count
      rest = rest.drop { $0 >= UInt8(ascii: "0") && $0 <= UInt8(ascii: "9") }
      return rest.count < before
    }
    _ = skip("-")
    guard skip("0") || skipDigits(), !skip(".") || skipDigits() else { return false }
    if skip("eE") {
      _ = skip("+-")
      guard skipDigits() else { return false }
    }
    return rest.isEmpty
  }

  private static func quoted(_ text: String) -> String {
    var result = "\""
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\"", "\\": result += "\\\(scalar)"
      case "\u{8}": result += "\\b"
      case "\u{c}": result += "\\f"
      case "\n": result += "\\n"
      case "\r": result += "\\r"
      case "\t": result += "\\t"
      case ..<" ": result += String(format: "\\u%04x", scalar.value)
      default: result.unicodeScalars.append(scalar)
      }
    }
    return result + "\""
  }

  /// Parses strict JSON.
  fileprivate struct Reader {
    let bytes: [UInt8]
    var at = 0

    static func parse(_ text: some Swift.Sequence<UInt8>) throws -> JSON {
      var reader = Reader(bytes: Array(text))
      let value = try reader.value(depth: 0)
      guard reader.peek() == nil else { throw reader.error("expected the end") }
      return value
    }

    func error(_ cause: String) -> ModelError {
      ModelError(path: [], message: "it is not JSON: \(cause) at byte \(at)")
    }

    var current: Unicode.Scalar? { at < bytes.count ? Unicode.Scalar(bytes[at]) : nil }

    mutating func take(while holds: (Unicode.Scalar) -> Bool) -> Swift.ArraySlice<UInt8> {
      let start = at
      while let current, holds(current) { at += 1 }
      return bytes[start..<at]
    }

    mutating func peek() -> Unicode.Scalar? {
      while current == " " || current == "\n" || current == "\t" || current == "\r" { at += 1 }
      return current
    }

    mutating func eat(_ mark: Unicode.Scalar) -> Bool {
      guard peek() == mark else { return false }
      at += 1
      return true
    }

    mutating func expect(_ mark: Unicode.Scalar) throws {
      guard eat(mark) else { throw error("expected \(mark)") }
    }

    mutating func value(depth: Int) throws -> JSON {
      let first = peek()
      if first == "\"" { return .string(try string()) }
      if first != "[" && first != "{" { return try word() }
      guard depth < mostDepth else { throw error("it is nested more than \(mostDepth) deep") }
      at += 1
      return first == "[" ? try array(depth: depth + 1) : try object(depth: depth + 1)
    }

    mutating func word() throws -> JSON {
      let run = take { $0 > " " && $0 != "," && $0 != "]" && $0 != "}" }
      let word = String(decoding: run, as: Unicode.UTF8.self)
      if word == "null" { return .null }
      if let flag = Bool(word) { return .bool(flag) }
      if let number = JSON(numeral: word) { return number }
      throw error("expected a value, or a finite number")
    }

    mutating func array(depth: Int) throws -> JSON {
      var items: [JSON] = []
      while !eat("]") {
        if !items.isEmpty { try expect(",") }
        items.append(try value(depth: depth))
      }
      return .array(items)
    }

    mutating func object(depth: Int) throws -> JSON {
      var members = Record<JSON>()
      while !eat("}") {
        if !members.isEmpty { try expect(",") }
        let key = try string()
        guard members[key] == nil else { throw error("a key is repeated") }
        try expect(":")
        members[key] = try value(depth: depth)
      }
      return .object(members)
    }

    mutating func string() throws -> String {
      try expect("\"")
      var text = ""
      while true {
        let run = take { $0 >= " " && $0 != "\"" && $0 != "\\" }
        let decoded = String(decoding: run, as: Unicode.UTF8.self)
        guard decoded.utf8.elementsEqual(run) else { throw error("expected UTF-8") }
        text += decoded
        guard current == "\\" else { break }
        text += try escapes()
      }
      guard current == "\"" else { throw error("expected the end of a string") }
      at += 1
      return text
    }

    /// Reads a run of escapes, in which surrogates must pair up.
    mutating func escapes() throws -> String {
      var units: [UInt16] = []
      while current == "\\" {
        at += 1
        guard let unit = escape() else { throw error("an escape is not valid") }
        units.append(unit)
      }
      let text = String(decoding: units, as: Unicode.UTF16.self)
      guard text.utf16.elementsEqual(units) else { throw error("a surrogate has no partner") }
      return text
    }

    mutating func escape() -> UInt16? {
      guard let letter = current else { return nil }
      at += 1
      switch letter {
      case "\"", "\\", "/": return UInt16(letter.value)
      case "b": return 8
      case "t": return 9
      case "n": return 10
      case "f": return 12
      case "r": return 13
      case "u":
        let digits = String(decoding: bytes[at...].prefix(4), as: Unicode.UTF8.self)
        guard digits.utf8.count == 4, digits.allSatisfy(\.isHexDigit) else { return nil }
        at += 4
        return UInt16(digits, radix: 16)
      default: return nil
      }
    }
  }
}
