extension ContractSupport {
  /// A string that compares by code points, where Swift's `==` would ignore normalization.
  fileprivate struct Exact: Hashable, Sendable {
    let text: String

    init(_ text: String) { self.text = text }

    static func == (left: Self, right: Self) -> Bool {
      left.text == right.text && left.text.utf8.elementsEqual(right.text.utf8)
    }

    func hash(into hasher: inout Swift.Hasher) {
      var text = text
      text.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
    }
  }

  /// A dictionary that keeps its order, and keeps apart keys that differ only in normalization.
  public struct Record<Item>: Swift.RandomAccessCollection, Swift.ExpressibleByDictionaryLiteral {
    public private(set) var keys: [String] = []
    public private(set) var values: [Item] = []
    private var positions: [Exact: Int] = [:]

    public init() {}

    /// Of pairs with one key, the last gives the value.
    public init(_ pairs: [(String, Item)]) {
      for (key, value) in pairs { self[key] = .some(value) }
    }

    /// Takes the keys in sorted order.
    public init(_ dictionary: [String: Item]) {
      self.init(dictionary.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) })
    }

    public init(dictionaryLiteral pairs: (String, Item)...) { self.init(pairs) }

    public var startIndex: Int { 0 }
    public var endIndex: Int { keys.count }

    public subscript(position: Int) -> (key: String, value: Item) {
      (keys[position], values[position])
    }

    public subscript(key: String) -> Item? {
      get { positions[Exact(key)].map { values[$0] } }
      set {
        switch (positions[Exact(key)], newValue) {
        case (let position?, let value?):
          values[position] = value
        case (nil, let value?):
          positions[Exact(key)] = keys.count
          keys.append(key)
          values.append(value)
        case (let position?, nil):
          positions[Exact(keys.remove(at: position))] = nil
          values.remove(at: position)
          positions = positions.mapValues { $0 > position ? $0 - 1 : $0 }
        case (nil, nil):
          break
        }
      }
    }

    public func mapValues<Other>(_ transform: (Item) throws -> Other) rethrows -> Record<Other> {
      Record<Other>(keys: keys, values: try values.map(transform), positions: positions)
    }

    private init(keys: [String], values: [Item], positions: [Exact: Int]) {
      (self.keys, self.values, self.positions) = (keys, values, positions)
    }
  }
}

extension ContractSupport.Record: Sendable where Item: Sendable {}

/// Order makes no difference.
extension ContractSupport.Record: Equatable where Item: Equatable {
  public static func == (left: Self, right: Self) -> Bool {
    left.count == right.count && left.allSatisfy { right[$0.key] == .some($0.value) }
  }
}

extension ContractSupport.Record: Hashable where Item: Hashable {
  public func hash(into hasher: inout Swift.Hasher) {
    let pairs = map { (ContractSupport.Exact($0.key), $0.value) }
    hasher.combine(Dictionary(uniqueKeysWithValues: pairs))
  }
}
