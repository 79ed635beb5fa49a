import Foundation

struct EmptyResult: Error, CustomStringConvertible {
  let description = "empty"
}

private func fill(_ request: RenderRequest) -> String {
  var (text, rest) = ("", request.prompt[...])
  while let end = rest.range(of: "}}") {
    let before = rest[..<end.lowerBound]
    if let start = before.range(of: "{{", options: .backwards),
      let value = request.values[String(before[start.upperBound...])]
    {
      text += before[..<start.lowerBound] + value
    } else {
      text += rest[..<end.upperBound]
    }
    rest = rest[end.upperBound...]
  }
  return text + rest
}

actor TemplateRenderer: Renderer {
  private var kept: [String] = []

  func render(request: RenderRequest) -> RenderResult {
    RenderResult(text: fill(request))
  }

  nonisolated func preview(request: RenderRequest) -> String {
    String(fill(request).prefix { !$0.isNewline })
  }

  func commit(result: RenderResult) throws {
    if result.text.isEmpty { throw EmptyResult() }
    kept.append(result.text)
  }
}
