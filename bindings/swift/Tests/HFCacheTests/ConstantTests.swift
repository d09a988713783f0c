import HFCache
import XCTest

final class ConstantTests: XCTestCase {
    func testConstantsPrintTheirNamesAndUnknownOnesTheirNumbers() {
        expect("\(Plan.Reason.inUse) \(Repo.Kind.dataset) \(CacheError.Code.busy)", "inUse dataset busy")
        expect("\(Plan.Reason(rawValue: 99)) \(Repo.Kind(rawValue: 9))", "Reason(99) Kind(9)")
    }
}
