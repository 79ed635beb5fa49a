import Foundation

typealias Invoke = (Any?, VectorContext) throws -> Any?

struct Failure: LocalizedError {
  let errorDescription: String?
}

func make(_ input: Any?, _ ctx: VectorContext) -> Any? {
  let native: [String: Any] = [
    "float-one": 1.0,
    "negative-zero": -0.0,
    "nan": Double.nan,
    "infinity": Double.infinity,
    "true": true,
    "float-2-53": 0x1p53,
    "float-1e21": 1e21,
    "large-double": 1.2345678901234567e19,
    "sum": 0.1 + 0.2,
  ]
  return native[input as! String]
}

func echo(_ input: Any?, _ ctx: VectorContext) -> Any? {
  input
}

func raiseError(_ input: Any?, _ ctx: VectorContext) throws -> Any? {
  let members = input as! [String: Any]
  let message = members["message"] as! String
  guard let payload = members["payload"] else { throw Failure(errorDescription: message) }
  throw VectorError(message, payload: payload)
}

func later(_ invoke: @escaping Invoke) -> VectorAdapter {
  VectorAdapter(asynchronous: { input, ctx in
    try await Task.sleep(nanoseconds: 1_000_000)
    return try invoke(input, ctx)
  })
}

func context(_ input: Any?, _ ctx: VectorContext) -> Any? {
  let members: [String: Any?] = [
    "contract": ctx.contract,
    "operation": ctx.operation,
    "provider": ctx.provider,
    "targetApi": ctx.targetApi,
    "doubles": ctx.doubles,
    "name": ctx.vector["name"],
    "extra": ctx.vector["extra"],
  ]
  return members
}

func noisy(_ input: Any?, _ ctx: VectorContext) -> Any? {
  let noise = "{\"seq\":1,\"value\":2}\n{\"seq\":"
  print(noise, terminator: "")
  FileHandle.standardError.write(Data(noise.utf8))
  return input
}

func misbehave(_ input: Any?, _ ctx: VectorContext) -> Any? {
  switch input as! String {
  case "exit-zero": exit(0)
  case "abort": abort()
  case "hang": return sleep(3600)
  case "null-dereference": return ctx.provider!.count
  default: return input
  }
}

enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] {
    [
      "Probe.echo": VectorAdapter { input, _ in input },
      "Probe.syncEcho": VectorAdapter(sync: echo),
      "Probe.make": VectorAdapter(sync: make),
      "Probe.raise": VectorAdapter(sync: raiseError),
      "Probe.later": later(echo),
      "Probe.syncLater": later(echo),
      "Probe.raiseLater": later(raiseError),
      "Probe.sorted": VectorAdapter(sync: echo) { result, _ in (result as! [Int]).sorted() },
      "Probe.raiseNormalized": VectorAdapter(sync: raiseError) { error, _ in
        ["code": (error as! [String: Any])["message"]]
      },
      "Probe.context": VectorAdapter(sync: context),
      "Probe.resolve": VectorAdapter { input, ctx in try ctx.resolveInput(["$file": input]) },
      // The context is a constant.
      "Probe.tamper": VectorAdapter(sync: echo),
      "Probe.noisy": VectorAdapter(sync: noisy),
      "Fault.misbehave": VectorAdapter(sync: misbehave),
      "Fault.badNormalizer": VectorAdapter(sync: echo) { _, _ in throw VectorError("boom") },
    ]
  }

  static func doubles() -> Any? { ["clock": 0] }

  static func capabilities() -> [String: (VectorContext) throws -> Bool] {
    [
      "probe:on": { _ in true },
      "probe:off-a": { _ in false },
      "probe:off-z": { _ in false },
      "probe:raises": { _ in throw VectorError("boom") },
    ]
  }

  static func waivers() -> [String: String] {
    [
      "Probe.unimplemented": "not yet",
      "Probe.echo:waived-and-failing": "known gap",
      "Probe.echo:waived-but-passing": "known gap",
      "Probe.echo:waived-and-unavailable": "known gap",
      "Probe.echo:waived-with-unknown-token": "known gap",
      "Fault.misbehave:waived-abort": "known crash",
    ]
  }
}
