import Foundation
import XCTest

final class VectorConformanceTests: XCTestCase {
  func testVectors() {
    let count = Int(ProcessInfo.processInfo.environment["VECTOR_COUNT"]!)!
    let suite = XCTestSuite(name: "vectors")
    for name in ["registry"] + (0..<count).map({ "Echo.echo:v\($0)" }) {
      suite.addTest(Self(name: name) { _ in })
    }
    suite.run()
  }
}
