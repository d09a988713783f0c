import Foundation
import HFCache
import XCTest

final class CoverageTests: XCTestCase {
    /// What Swift has in another form.
    let counterparts = [
        "hfc_control_is_cancelled": "Task.isCancelled",
        "HFC_VERSION_MAJOR": "Cache.headerVersion",
        "HFC_VERSION_MINOR": "Cache.headerVersion",
        "HFC_VERSION_PATCH": "Cache.headerVersion",
        "hfc_revision_info.repo_index": "RepoInfo.revisions",
        "hfc_file_info.revision_index": "RevisionInfo.files",
    ]
    let here = URL(fileURLWithPath: #filePath).deletingLastPathComponent().path

    /// The groups of each match.
    func matches(_ pattern: String, in text: String) throws -> [[String]] {
        let text = NSString(string: text)
        let all = try NSRegularExpression(pattern: pattern)
            .matches(in: String(describing: text), range: NSRange(location: 0, length: text.length))
        return all.map { match in (1..<match.numberOfRanges).map { text.substring(with: match.range(at: $0)) } }
    }

    func code(at path: String) throws -> String {
        try String(contentsOfFile: "\(here)/\(path)", encoding: .utf8)
            .replacingOccurrences(of: #"(?s)/\*.*?\*/|//[^\n]*"#, with: "", options: .regularExpression)
    }

    /// The C names in the package's code: "function", "CONSTANT" and "row_type.field".
    func used() throws -> Set<String> {
        let paths = try FileManager.default.subpathsOfDirectory(atPath: "\(here)/../../Sources/HFCache")
        let code = try paths.filter { $0.hasSuffix(".swift") }.map { try self.code(at: "../../Sources/HFCache/\($0)") }
            .joined(separator: "\n")
        var names = Set(try matches(#"\b((?:hfc|HFC)_\w+)"#, in: code).joined())
        for reader in try matches(#"init\(_ row: (\w+)([^}]*)\}"#, in: code) {
            names.formUnion(try matches(#"row\.(\w+)"#, in: reader[1]).map { "\(reader[0]).\($0[0])" })
        }
        return names
    }

    func uncovered(in header: String) throws -> [String] {
        var names = Array(try matches(#"\b(hfc_\w+(?=\()|(?<=#define )HFC_\w+)"#, in: header).joined())
        for row in try matches(#"typedef struct \{([^}]*)\} (\w+);"#, in: header) {
            names += try matches(#"(\w+);"#, in: row[0]).map { "\(row[1]).\($0[0])" }
        }
        let used = try used()
        return names.filter { !used.contains($0) && counterparts[$0] == nil }
    }

    func header() throws -> String { try code(at: "../../../../include/hfcache.h") }

    func testEveryFunctionConstantAndFieldHasACounterpart() throws {
        expect(try uncovered(in: header()), [])
    }

    func testANewNameInTheHeaderIsNoticed() throws {
        let grown =
            try header().replacingOccurrences(of: "} hfc_ref_info;", with: "uint64_t size;\n} hfc_ref_info;")
            + "#define HFC_REASON_NEW 99\nvoid hfc_cache_polish(const hfc_cache *cache);\n"
        expect(try uncovered(in: grown), ["HFC_REASON_NEW", "hfc_cache_polish", "hfc_ref_info.size"])
    }

    func testConstantsPrintTheirNamesAndUnknownOnesTheirNumbers() {
        expect("\(Plan.Reason.inUse) \(Repo.Kind.dataset) \(CacheError.Code.busy)", "inUse dataset busy")
        expect("\(Plan.Reason(rawValue: 99)) \(Repo.Kind(rawValue: 9))", "Reason(99) Kind(9)")
    }
}
