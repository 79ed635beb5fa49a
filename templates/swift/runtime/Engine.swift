/// Reads an entry of the table, in which a part that is absent is empty.
extension ContractSupport.JSON {
  fileprivate func part(_ key: String) -> Self { self[key] ?? .null }
  fileprivate func text(_ key: String) -> String { self[key]?.string ?? "" }
  fileprivate func has(_ key: String) -> Bool { self[key] != nil }

  fileprivate func allows(_ measure: Self) -> Bool {
    !measure.isLess(than: part("min")) && !part("max").isLess(than: measure)
  }

  fileprivate func lists(_ value: Self) -> Bool {
    self["values"]?.items.contains { $0.isSame(as: value) } ?? true
  }

  /// Runs an automaton. A state is whether it accepts, then (low, high, next)s.
  fileprivate func accepts(_ text: String) -> Bool {
    let states = part("states").items
    var state = states[0].items
    for scalar in text.unicodeScalars {
      let point = Self.int(Int64(scalar.value))
      let move = Swift.stride(from: 1, to: state.count, by: 3).first {
        !point.isLess(than: state[$0]) && !state[$0 + 1].isLess(than: point)
      }
      guard let move, case .int(let next) = state[move + 2] else { return false }
      state = states[Int(next)].items
    }
    return state[0] == .int(1)
  }

  /// Copies a template, in which a string that is exactly `{key}` is that value.
  fileprivate func filled(with values: ContractSupport.Record<Self>) -> Self {
    switch self {
    case .object(let members): .object(members.mapValues { $0.filled(with: values) })
    case .array(let items): .array(items.map { $0.filled(with: values) })
    default: values.first { isSame(as: .string("{\($0.key)}")) }?.value ?? self
    }
  }

  /// Applies the template for its JSON type, if there is one.
  fileprivate func coerced(by templates: Self) -> Self {
    templates[kind]?.filled(with: ["value": self]) ?? self
  }
}

extension ContractSupport {
  /// How each type of one contract library loads and saves.
  public struct Table: Sendable {
    private let entries: Record<JSON>

    public init(_ text: String) {
      do {
        entries = try Reader.parse(text.utf8).members
      } catch {
        fatalError("A generated table was changed: \(error)")
      }
    }

    fileprivate subscript(name: String) -> JSON { entries[name] ?? .null }
  }

  /// Turns JSON into the plain form that generated code copies or, with `saving`, turns that back.
  fileprivate final class Walk {
    let table: Table
    let hook: JSONHook?
    let saving: SaveOptions?
    var path: [Step] = []
    /// How many keys loading has ignored.
    var dropped = 0

    init(_ table: Table, hook: JSONHook? = nil, saving: SaveOptions? = nil) {
      self.table = table
      self.hook = saving?.postSave ?? hook
      self.saving = saving
    }

    func error(_ message: String, at key: String? = nil) -> ModelError {
      ModelError(path: key.map { path + [.key($0)] } ?? path, message: message)
    }

    func unexpected(_ entry: JSON, at key: String? = nil) -> ModelError {
      error("expected \(entry.text("expects"))", at: key)
    }

    func open(_ value: JSON, as kind: String, sizedBy entry: JSON = .null) throws {
      guard value.kind == kind else { throw error("expected an \(kind)") }
      guard path.count < mostDepth else { throw error("it is nested more than \(mostDepth) deep") }
      let count = value.items.count + value.members.count
      guard entry.allows(.int(Int64(count))) else { throw unexpected(entry) }
    }

    func under(_ step: Step, _ work: () throws -> JSON) rethrows -> JSON {
      path.append(step)
      defer { path.removeLast() }
      return try work()
    }

    func items(of value: JSON, _ convert: (JSON) throws -> JSON) rethrows -> [JSON] {
      try value.items.enumerated().map { index, item in
        try under(.index(index)) { try convert(item) }
      }
    }

    func members(of value: JSON, _ convert: (JSON) throws -> JSON) rethrows -> JSON {
      var converted = Record<JSON>()
      for (key, each) in value.members {
        converted[key] = try under(.key(key)) { try convert(each) }
      }
      return .object(converted)
    }

    func convert(_ field: JSON, _ value: JSON) throws -> JSON {
      try under(.key(field.text("key"))) { try walk(field.text("of"), value) }
    }

    func hooked(_ entry: JSON, _ value: JSON) throws -> JSON {
      guard let hook, !entry.has("internal") else { return value }
      return try hook(value, shown(path))
    }

    /// Converts a value of the type that has this entry.
    func walk(_ name: String, _ value: JSON) throws -> JSON {
      let entry = table[name]
      switch entry.text("is") {
      case "any":
        return try anything(value)
      case "nullable":
        return value.isNull ? value : try walk(entry.text("of"), value)
      case "record":
        try open(value, as: "object", sizedBy: entry)
        return try members(of: value) { try walk(entry.text("of"), $0) }
      case "array":
        return try array(entry, value)
      case "model", "union":
        return saving == nil ? try loadModel(entry, value) : try saveModel(entry, value)
      case "choice":
        return saving == nil ? try loadChoice(entry, value) : try saveChoice(entry, value)
      default:
        return try scalar(entry, value)
      }
    }

    func anything(_ value: JSON) throws -> JSON {
      switch (value.kind, value) {
      case ("invalid", _):
        throw error("expected a JSON value")
      case ("array", _):
        try open(value, as: "array")
        return .array(try items(of: value, anything))
      case ("object", _):
        try open(value, as: "object")
        return try members(of: value, anything)
      case (_, .decimal):
        return .double(value.number ?? .nan)
      default:
        return value
      }
    }

    /// A quoted number is a string in JSON, and a decimal is one in the plain form.
    func scalar(_ entry: JSON, _ value: JSON) throws -> JSON {
      let (isQuoted, isDecimal) = (entry.has("quoted"), entry.text("is") == "decimal")
      let (fromText, toText) = saving == nil ? (isQuoted, isDecimal) : (isDecimal, isQuoted)
      let given = fromText ? JSON(numeral: value.string ?? "") : value
      guard let given, let result = checked(entry, given), entry.lists(result) else {
        throw unexpected(entry)
      }
      return toText ? .string(result.description) : result
    }

    func checked(_ entry: JSON, _ value: JSON) -> JSON? {
      let (wanted, kind) = (entry.text("is"), value.kind)
      if wanted == "float" || wanted == "decimal" {
        guard kind != "invalid", let number = value.number else { return nil }
        guard entry.allows(.double(number)) else { return nil }
        return wanted == "float" ? .double(number) : value
      }
      guard wanted == kind else { return nil }
      switch value {
      case .string(let given):
        let text = entry.part("aliases")[given]?.string ?? given
        let automata = entry.part("patterns").items.map { table[$0.string ?? ""] }
        let fits = entry.allows(.int(Int64(text.unicodeScalars.count)))
        return fits && automata.allSatisfy { $0.accepts(text) } ? .string(text) : nil
      case .double, .decimal:
        return checked(entry, .int(Int64(value.number ?? 0)))
      default:
        return entry.allows(value) ? value : nil
      }
    }

    func array(_ entry: JSON, _ value: JSON) throws -> JSON {
      if entry.has("keyedBy"), saving == nil, case .object = value {
        return try loadNamed(entry, value)
      }
      try open(value, as: "array", sizedBy: entry)
      let converted = try items(of: value) { try walk(entry.text("of"), $0) }
      guard let saving, entry.has("keyedBy") else { return .array(converted) }
      return try saveNamed(entry, converted, saving)
    }

    /// Loads a named collection from an object.
    func loadNamed(_ entry: JSON, _ value: JSON) throws -> JSON {
      try open(value, as: "object", sizedBy: entry)
      let loaded = try value.members.map { key, given in
        try under(.key(key)) {
          let item = given.coerced(by: entry.part("entries"))
          try open(item, as: "object")
          var named: Record<JSON> = [entry.text("keyedBy"): .string(key)]
          for (key, member) in item.members { named[key] = member }
          return try walk(entry.text("of"), .object(named))
        }
      }
      return .array(loaded)
    }

    /// The hook comes first, then coercion, then dispatch on tags.
    func loadModel(_ declared: JSON, _ given: JSON) throws -> JSON {
      let value = try hooked(declared, given).coerced(by: declared.part("coerce"))
      try open(value, as: "object")
      var entry = declared
      var variant: JSON?
      while entry.text("is") == "union" {
        let key = entry.text("key")
        if let tag = value[key]?.string {
          variant = entry.part("cases")[tag] ?? entry["otherwise"]
        } else {
          variant = value.has(key) ? nil : entry["untagged"]
        }
        guard let name = variant?.string else { throw unexpected(entry, at: key) }
        entry = table[name]
      }
      let fields = try loadFields(entry, value)
      return variant.map { .array([$0, fields]) } ?? fields
    }

    func undeclared(_ entry: JSON, _ value: JSON) -> Record<JSON> {
      let keys = entry.part("tags").members.keys + entry.part("fields").items.map { $0.text("key") }
      let declared = Set(keys.map(Exact.init))
      return Record(value.members.filter { !declared.contains(Exact($0.key)) })
    }

    func loadFields(_ entry: JSON, _ value: JSON) throws -> JSON {
      for (key, tag) in entry.part("tags").members where value[key]?.isSame(as: tag) == false {
        throw error("expected \(tag)", at: key)
      }
      var plain = Record<JSON>()
      for field in entry.part("fields").items {
        let (key, when) = (field.text("key"), field.text("when"))
        if let given = value[key] ?? field["default"] {
          if !given.isNull || when != "optional" { plain[key] = try convert(field, given) }
        } else if when == "required" {
          throw error("it is missing", at: key)
        }
      }
      let others = undeclared(entry, value)
      if let rest = entry["rest"] {
        plain[rest.text("key")] = try walk(rest.text("of"), .object(others))
      } else {
        dropped += others.count
      }
      return .object(plain)
    }

    /// Of the cases that load, the first that ignores the fewest keys is taken.
    func loadChoice(_ entry: JSON, _ value: JSON) throws -> JSON {
      let before = dropped
      var fewest = Int.max
      var best: JSON?
      for each in entry.part("cases").items where fewest > 0 {
        dropped = 0
        do {
          let loaded = try walk(each.text("of"), value)
          if dropped < fewest { (best, fewest) = (.array([each.part("name"), loaded]), dropped) }
        } catch is ModelError {
          continue
        }
      }
      guard let best else { throw unexpected(entry) }
      dropped = before + fewest
      return best
    }

    /// A named collection becomes an object, if every item has a name of its own.
    func saveNamed(_ entry: JSON, _ items: [JSON], _ options: SaveOptions) throws -> JSON {
      let key = entry.text("keyedBy")
      var keyed = Record<JSON>()
      var listed: [JSON] = []
      for item in items {
        try open(item, as: "object")
        var others = item.members
        others[key] = nil
        let name = item[key]?.string
        listed.append(name == "" ? .object(others) : item)
        if let name, !name.isEmpty { keyed[name] = .object(others) }
      }
      if options.collectionFormat == .array || keyed.count < items.count { return .array(listed) }
      guard options.useShorthand, let short = entry["shorthand"]?.string else {
        return .object(keyed)
      }
      let shortened = keyed.mapValues { (item: JSON) -> JSON in
        guard item.members.count == 1, let only = item[short] else { return item }
        return entry.part("entries").has(only.kind) ? only : item
      }
      return .object(shortened)
    }

    /// Tags come first, then fields, then the other keys, and then the hook.
    func saveModel(_ declared: JSON, _ plain: JSON) throws -> JSON {
      let variant = plain.items.first?.string
      let entry = variant.map { table[$0] } ?? declared
      let value = plain.items.last ?? plain
      try open(value, as: "object")
      var saved = entry.part("tags").members
      for field in entry.part("fields").items {
        let (key, when) = (field.text("key"), field.text("when"))
        if when == "optional" && value.part(key).isNull { continue }
        if when == "clearable" && !value.has(key) { continue }
        saved[key] = try convert(field, value.part(key))
      }
      if let rest = entry["rest"] {
        let others = try walk(rest.text("of"), value.part(rest.text("key")))
        let allowed = undeclared(entry, others)
        for (key, other) in others.members {
          guard allowed[key] != nil else { throw error("it is the key of a field", at: key) }
          saved[key] = other
        }
      }
      return try hooked(entry, .object(saved))
    }

    /// Saves the case that the value names.
    func saveChoice(_ entry: JSON, _ value: JSON) throws -> JSON {
      let chosen = entry.part("cases").items.first { $0["name"] == value.items.first }
      guard let chosen else { throw unexpected(entry) }
      return try walk(chosen.text("of"), value.items[1])
    }
  }
}
