import Foundation

private typealias JSON = ContractSupport.JSON

private struct Same: Store {
  func load(value: All) -> All { value }
  func save(value: Value) -> Value { value }
  func list(value: [Link]) -> [Link] { value }
}

/// Goes around `Encodable`, which takes keys that differ in normalization for one.
private func observed(_ json: JSON) -> Any {
  switch json {
  case .array(let items): items.map(observed)
  case .object(let members): VectorObject(members.map { ($0.key, observed($0.value)) })
  default: json
  }
}

private func text(_ input: Any?) throws -> Any? {
  let input = input as! [String: Any]
  let options = ContractSupport.SaveOptions(
    collectionFormat: input["array"] as! Bool ? .array : .object,
    useShorthand: !(input["long"] as! Bool))
  do {
    return observed(try .fromJSON(All.fromJSON(input["text"] as! String).toJSON(options: options)))
  } catch let error as ContractSupport.ModelError {
    let path = error.path.map { step -> Any in
      switch step {
      case .key(let key): key
      case .index(let index): index
      }
    }
    return ["refused": path]
  }
}

private func orItsError(_ work: () throws -> Any) -> Any {
  do { return try work() } catch { return "\(error)" }
}

private func exact(_ input: Any?) -> Any? {
  orItsError { try All.fromJSON(input as! String).toJSON() }
}

private func hooks(_ input: Any?) throws -> Any? {
  var (before, after, loaded, saving) = ([String](), [String](), 0, 0)
  let load = ContractSupport.LoadOptions(
    preProcess: { value, path in
      before.append(path)
      return value.string == "$" ? .string("expanded") : value
    },
    postProcess: { model in
      loaded += 1
      return model
    })
  let save = ContractSupport.SaveOptions(
    preSave: { model in
      saving += 1
      return model
    },
    postSave: { value, path in
      after.append(path)
      var members = value.members
      if path.isEmpty { members["stamped"] = .bool(true) }
      return .object(members)
    })
  let value = try All.fromJSON(input as! String, options: load).toJSONValue(options: save)
  return ["value": value, "before": before, "loaded": loaded, "saving": saving, "after": after]
    as [String: Any]
}

private func wire(_ input: Any?) throws -> Any? {
  JSON.object(try Options(maxTokens: 1, seed: 2, other: "x").toWire(input as! String))
}

private func built(_: Any?) throws -> Any? {
  let models: [any ContractSupport.Value] = [
    try Message.user(text: "{author}"),
    try Message.createAuthor(author: "me"),
    All(clear: .given(nil)),
    All(small: 10),
    All(f64: .nan),
    Labels(id: "i", additionalProperties: ["id": 1]),
  ]
  return models.map { model in orItsError { try model.toJSONValue() } }
}

enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] {
    let loader: [String: (Any?) throws -> Any?] = [
      "text": text, "exact": exact, "hooks": hooks, "wire": wire, "built": built,
    ]
    var adapters = storeAdapters(Same()).merging(sampleRoundTrips()) { $1 }
    for (name, call) in loader {
      adapters["Loader.\(name)"] = VectorAdapter(sync: { input, _ in try call(input) })
    }
    return adapters
  }
}
