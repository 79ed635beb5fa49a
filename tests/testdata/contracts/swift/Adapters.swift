struct Same: Echo {
  func scalars(value: Scalars) -> Scalars { value }
  func options(value: Options) -> Options { value }
  func point3(value: Point3) -> Point3 { value }
  func collections(value: Collections) -> Collections { value }
  func keywords(value: Keywords) -> Keywords { value }
  func error(value: Error_) -> Error_ { value }
  func tree(value: Tree) -> Tree { value }
  func shapes(value: [Shape]) -> [Shape] { value }
  func circle(value: Circle) -> Circle { value }
  func setting(value: Setting) -> Setting { value }
  func maybe(value: Colour?) -> Colour? { value }
  func add(in start: Int32, step: Int32) -> Int32 { start + step }
  func nothing() {}
  func present() -> String { "here" }

  func raise(code: String) throws {
    throw ContractSupport.Failure(code, payload: .object(["code": .string(code)]))
  }
}

enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] {
    echoAdapters(Same()).merging(sampleRoundTrips()) { $1 }
  }
}
