import Foundation
import XCTest

private func echo(_ input: Any) -> Any { input }

final class VectorConformanceTests: XCTestCase {
  func testVectors() throws {
    let path = ProcessInfo.processInfo.environment["VECTOR_FILE"]!
    let data = try Data(contentsOf: URL(fileURLWithPath: path))
    let file = try JSONSerialization.jsonObject(with: data) as! [String: Any]
    let operation = (file["operations"] as! [String: Any])["echo"] as! [String: Any]
    let suite = XCTestSuite(name: "vectors")
    for vector in operation["vectors"] as! [[String: Any]] {
      suite.addTest(
        Self(name: "Echo.echo:\(vector["name"]!)") { _ in
          XCTAssert(NSArray(array: [echo(vector["input"]!)]).isEqual(to: [vector["expected"]!]))
        })
    }
    suite.run()
    // After the inner suite, XCTest has no current test to fail.
    precondition(suite.testRun!.hasSucceeded)
  }
}
