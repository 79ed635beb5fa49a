extension ContractSupport {
  /// Gets the JSON and the path of a model, and returns that JSON or something in its place.
  public typealias JSONHook = (JSON, String) throws -> JSON
  /// Gets a model, and returns it or another of its type.
  public typealias ModelHook = (any Model) throws -> any Model

  /// `preProcess` sees the raw value of each model before anything else, and `postProcess` each
  /// model that was made.
  public struct LoadOptions {
    public var preProcess: JSONHook?
    public var postProcess: ModelHook?

    public init(preProcess: JSONHook? = nil, postProcess: ModelHook? = nil) {
      self.preProcess = preProcess
      self.postProcess = postProcess
    }
  }

  /// How a named collection is saved. It is an `object` only if every item has a name of its own.
  public enum CollectionFormat: Sendable {
    case object
    case array
  }

  /// `preSave` sees each model, and `postSave` its JSON. With `useShorthand`, an item that has
  /// only its shorthand field is saved as that field's value.
  public struct SaveOptions {
    public var preSave: ModelHook?
    public var postSave: JSONHook?
    public var collectionFormat: CollectionFormat
    public var useShorthand: Bool

    public init(
      preSave: ModelHook? = nil, postSave: JSONHook? = nil,
      collectionFormat: CollectionFormat = .object, useShorthand: Bool = true
    ) {
      self.preSave = preSave
      self.postSave = postSave
      self.collectionFormat = collectionFormat
      self.useShorthand = useShorthand
    }
  }

  /// Copies a value from and to its plain form, which the table checks.
  public protocol Plain {
    init(_plain: Source)
    func _copy(to sink: Sink)
  }

  /// A model, a union or an enum.
  public protocol Value: Plain, Codable, Hashable, Sendable {
    static var _entry: Entry { get }
  }

  /// A generated struct.
  public protocol Model: Value {}

  /// Runs a hook on each model that is copied, and keeps its first error for the end.
  fileprivate final class Copying {
    let hook: ModelHook?
    var failure: (any Error)?

    init(_ hook: ModelHook? = nil) { self.hook = hook }

    func hooked<Copied>(_ value: Copied) -> Copied {
      guard let hook, failure == nil, Copied.self is any Model.Type else { return value }
      do {
        if let changed = try (value as? any Model).map(hook) as? Copied { return changed }
        failure = ModelError(path: [], message: "a hook returned no \(Copied.self)")
      } catch {
        failure = error
      }
      return value
    }
  }

  /// A plain form that was checked, from which a value is made.
  public final class Source {
    fileprivate let value: JSON
    fileprivate let isAbsent: Bool
    private let copying: Copying

    fileprivate init(_ value: JSON?, _ copying: Copying = Copying()) {
      self.value = value ?? .null
      self.isAbsent = value == nil
      self.copying = copying
    }

    fileprivate func make<Made: Plain>(from plain: JSON?) -> Made {
      copying.hooked(Made(_plain: Source(plain, copying)))
    }

    /// A static key takes less code at each call than a `String` does.
    public subscript<Made: Plain>(key: Swift.StaticString) -> Made {
      make(from: value[key.description])
    }

    /// The name of a union's variant.
    public var variant: String { value.items[0].string ?? "" }

    public func payload<Made: Plain>() -> Made { make(from: value.items[1]) }

    public func impossible<Made>() -> Made { fatalError("The table allows \(value).") }
  }

  /// Collects the plain form of one value.
  public final class Sink {
    fileprivate var fields = Record<JSON>()
    fileprivate var value: JSON?
    fileprivate var isAbsent = false
    private let copying: Copying
    private let room: Int

    /// By default, copying stops well past the depth that saving refuses.
    fileprivate init(_ copying: Copying = Copying(), room: Int = 4 * mostDepth) {
      self.copying = copying
      self.room = room
    }

    fileprivate func plain(of value: some Plain) -> JSON? {
      guard room > 0 else { return .null }
      let inner = Sink(copying, room: room - 1)
      copying.hooked(value)._copy(to: inner)
      return inner.isAbsent ? nil : inner.value ?? .object(inner.fields)
    }

    public func put(_ key: Swift.StaticString, _ field: some Plain) {
      fields[key.description] = plain(of: field)
    }

    public func put(variant: String, _ payload: some Plain) {
      value = .array([.string(variant), plain(of: payload) ?? .null])
    }
  }

  /// A type's place in a table.
  public struct Entry: Sendable {
    private let table: Table
    private let name: String

    public init(_ table: Table, _ name: String) {
      self.table = table
      self.name = name
    }

    fileprivate func load<Made: Plain>(
      _ json: JSON, _ options: LoadOptions = .init()
    ) throws -> Made {
      let plain = try Walk(table, hook: options.preProcess).walk(name, json)
      let copying = Copying(options.postProcess)
      let made: Made = Source(nil, copying).make(from: plain)
      if let failure = copying.failure { throw failure }
      return made
    }

    /// Loads the arguments of an operation.
    public func arguments(_ json: JSON) throws -> Source {
      Source(try Walk(table).walk(name, json))
    }

    public func save(_ value: some Plain, _ options: SaveOptions = .init()) throws -> JSON {
      let copying = Copying(options.preSave)
      let plain = Sink(copying).plain(of: value)
      if let failure = copying.failure { throw failure }
      return try Walk(table, saving: options).walk(name, plain ?? .null)
    }

    /// Returns the default of a model's field.
    public func fallback<Made: Plain>(_ key: String) -> Made {
      let field = table[name].part("fields").items.first { $0.part("key").isSame(as: .string(key)) }
      guard let field,
        let made: Made = try? Entry(table, field.text("of")).load(field.part("default"))
      else { fatalError("The table has no default for \(name).\(key).") }
      return made
    }

    /// Returns what a factory makes of its arguments.
    public func make<Made: Plain>(_ arguments: (Sink) -> Void) throws -> Made {
      let sink = Sink()
      arguments(sink)
      let saved = try Walk(table, saving: SaveOptions()).walk(name, .object(sink.fields))
      let keys = table[name].part("fields").items.map { $0.text("key") }
      let values = Record(keys.map { ($0, saved.part($0)) })
      let made = table[name].part("template").filled(with: values)
      return try Entry(table, table[name].text("makes")).load(made)
    }

    /// Keeps the members of a saved model that a provider knows, under its names.
    public func toWire(_ model: some Plain, _ provider: String) throws -> Record<JSON> {
      let names = table[name].part("wire").part(provider)
      var renamed = Record<JSON>()
      for (key, value) in try save(model).members where names.has(key) {
        renamed[names.text(key)] = value
      }
      return renamed
    }
  }
}

extension ContractSupport.Value {
  /// Makes one from parsed JSON.
  public static func load(
    _ json: ContractSupport.JSON, options: ContractSupport.LoadOptions = .init()
  ) throws -> Self {
    try _entry.load(json, options)
  }

  /// Makes one from JSON text.
  public static func load(
    _ json: Data, options: ContractSupport.LoadOptions = .init()
  ) throws -> Self {
    try load(ContractSupport.Reader.parse(json), options: options)
  }

  /// Makes one from JSON text.
  public static func fromJSON(
    _ text: String, options: ContractSupport.LoadOptions = .init()
  ) throws -> Self {
    try load(ContractSupport.Reader.parse(text.utf8), options: options)
  }

  /// Returns it as parsed JSON.
  public func toJSONValue(
    options: ContractSupport.SaveOptions = .init()
  ) throws -> ContractSupport.JSON {
    try Self._entry.save(self, options)
  }

  /// Returns its JSON text.
  public func toJSON(options: ContractSupport.SaveOptions = .init()) throws -> String {
    try toJSONValue(options: options).description
  }

  /// Returns its JSON text.
  public func save(options: ContractSupport.SaveOptions = .init()) throws -> Data {
    Data(try toJSON(options: options).utf8)
  }

  public init(from decoder: any Decoder) throws {
    self = try .load(ContractSupport.JSON(from: decoder))
  }

  public func encode(to encoder: any Encoder) throws {
    try toJSONValue().encode(to: encoder)
  }
}

extension ContractSupport.Value where Self: Swift.CaseIterable {
  public init(_plain source: ContractSupport.Source) {
    let member = Self.allCases.first {
      ContractSupport.Sink().plain(of: $0)?.isSame(as: source.value) == true
    }
    self = member ?? source.impossible()
  }
}

extension ContractSupport.Value
where Self: Swift.RawRepresentable, RawValue: ContractSupport.Plain {
  public func _copy(to sink: ContractSupport.Sink) { rawValue._copy(to: sink) }
}

/// These two take the place of the standard library's, which know nothing of the table.
extension ContractSupport.Value where Self: Swift.RawRepresentable, RawValue == String {
  public init(from decoder: any Decoder) throws {
    self = try .load(ContractSupport.JSON(from: decoder))
  }

  public func encode(to encoder: any Encoder) throws { try toJSONValue().encode(to: encoder) }
}

extension ContractSupport.Value where Self: Swift.RawRepresentable, RawValue == Int32 {
  public init(from decoder: any Decoder) throws {
    self = try .load(ContractSupport.JSON(from: decoder))
  }

  public func encode(to encoder: any Encoder) throws { try toJSONValue().encode(to: encoder) }
}

/// Written once here, since the compiler takes long to write these for each struct.
extension ContractSupport.Model {
  private var plainForm: ContractSupport.JSON? { ContractSupport.Sink(room: .max).plain(of: self) }

  public static func == (left: Self, right: Self) -> Bool { left.plainForm == right.plainForm }

  public func hash(into hasher: inout Swift.Hasher) { hasher.combine(plainForm) }
}

extension ContractSupport.JSON {
  public static let _entry = ContractSupport.Entry(.init(#"{"any": {"is": "any"}}"#), "any")

  public init(_plain source: ContractSupport.Source) { self = source.value }
  public func _copy(to sink: ContractSupport.Sink) { sink.value = self }
}

extension String: ContractSupport.Plain {
  public init(_plain source: ContractSupport.Source) { self = source.value.string ?? "" }
  public func _copy(to sink: ContractSupport.Sink) { sink.value = .string(self) }
}

extension ContractSupport.Decimal: ContractSupport.Plain {
  public init(_plain source: ContractSupport.Source) { self.init(String(_plain: source)) }
  public func _copy(to sink: ContractSupport.Sink) { sink.value = .string(description) }
}

extension Bool: ContractSupport.Plain {
  public init(_plain source: ContractSupport.Source) { self = source.value == .bool(true) }
  public func _copy(to sink: ContractSupport.Sink) { sink.value = .bool(self) }
}

extension Double: ContractSupport.Plain {
  public init(_plain source: ContractSupport.Source) { self = source.value.number ?? .nan }
  public func _copy(to sink: ContractSupport.Sink) { sink.value = .double(self) }
}

extension ContractSupport.Plain where Self: BinaryInteger {
  public init(_plain source: ContractSupport.Source) {
    switch source.value {
    case .int(let signed): self.init(signed)
    case .uint(let unsigned): self.init(unsigned)
    default: self = source.impossible()
    }
  }

  public func _copy(to sink: ContractSupport.Sink) {
    sink.value = Int64(exactly: self).map { .int($0) } ?? .uint(UInt64(self))
  }
}

extension Int8: ContractSupport.Plain {}
extension Int16: ContractSupport.Plain {}
extension Int32: ContractSupport.Plain {}
extension Int64: ContractSupport.Plain {}
extension UInt8: ContractSupport.Plain {}
extension UInt16: ContractSupport.Plain {}
extension UInt32: ContractSupport.Plain {}
extension UInt64: ContractSupport.Plain {}

extension Optional: ContractSupport.Plain where Wrapped: ContractSupport.Plain {
  public init(_plain source: ContractSupport.Source) {
    self = source.value.isNull ? .none : .some(source.make(from: source.value) as Wrapped)
  }

  public func _copy(to sink: ContractSupport.Sink) {
    sink.value = flatMap { sink.plain(of: $0) } ?? .null
  }
}

extension ContractSupport.Omissible: ContractSupport.Plain where Wrapped: ContractSupport.Plain {
  public init(_plain source: ContractSupport.Source) {
    self = source.isAbsent ? .absent : .given(source.make(from: source.value))
  }

  public func _copy(to sink: ContractSupport.Sink) {
    switch self {
    case .absent: sink.isAbsent = true
    case .given(let value): sink.value = sink.plain(of: value)
    }
  }
}

extension Array: ContractSupport.Plain where Element: ContractSupport.Plain {
  public init(_plain source: ContractSupport.Source) {
    self = source.value.items.map { source.make(from: $0) }
  }

  public func _copy(to sink: ContractSupport.Sink) {
    sink.value = .array(map { sink.plain(of: $0) ?? .null })
  }
}

extension ContractSupport.Record: ContractSupport.Plain where Item: ContractSupport.Plain {
  public init(_plain source: ContractSupport.Source) {
    self = source.value.members.mapValues { source.make(from: $0) }
  }

  public func _copy(to sink: ContractSupport.Sink) {
    sink.fields = mapValues { sink.plain(of: $0) ?? .null }
  }
}
