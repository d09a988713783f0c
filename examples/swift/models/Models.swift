import Foundation
import HFCache

/// Lists the cached models, and deletes those that are named.
@main
struct Models {
    static let usage = "usage: hfcache-models [list]\n       hfcache-models delete [--yes] ORG/NAME..."

    static func main() async {
        let arguments = CommandLine.arguments.dropFirst()
        let names = arguments.dropFirst().filter { $0 != "--yes" }
        do {
            switch arguments.first {
            case nil: try await list(Cache())
            case "list" where arguments.count == 1: try await list(Cache())
            case "delete" where !names.isEmpty:
                let isDone = try await delete(names, from: Cache(), asking: !arguments.contains("--yes"))
                exit(isDone ? 0 : 1)
            default:
                complain(usage)
                exit(2)
            }
        } catch {
            complain("hfcache-models: \(error)")
            exit(1)
        }
    }

    static func list(_ cache: Cache) async throws {
        let scan = try await cache.scan()
        let models = scan.repos.filter { $0.repo.kind == .model }.sorted { $0.size > $1.size }
        for model in models {
            let refs = model.refs.map(\.name).sorted().joined(separator: ",")
            print(Cache.formatSize(model.size), model.repo.id, refs.isEmpty ? "(no ref)" : refs, separator: "\t")
        }
        print(Cache.formatSize(scan.sizeOnDisk), "in the whole cache", separator: "\t")
        for warning in scan.warnings { complain("warning: \(warning.message)") }
    }

    /// Returns whether every model went.
    static func delete(_ names: [String], from cache: Cache, asking: Bool) async throws -> Bool {
        let plan = try await cache.planDelete(names.map { .repo(.model($0)) })
        guard plan.hasChanges else { return explainWhatStays(plan.items) }
        if asking {
            complain("Delete \(names.joined(separator: ", ")) and free \(Cache.formatSize(plan.freedBytes))? [y/N]")
            guard ["y", "yes"].contains(readLine()?.trimmingCharacters(in: .whitespaces).lowercased()) else {
                return false
            }
        }
        let report = try await plan.execute(lockTimeout: .seconds(5))
        print("Freed \(Cache.formatSize(report.freedBytes)).")
        return explainWhatStays(report.items)
    }

    /// Returns whether there was nothing to explain. A shared file that another repo uses is meant to stay.
    static func explainWhatStays(_ items: [Plan.Item]) -> Bool {
        let kept = items.filter { $0.action == .keep && !($0.kind == .sharedFile && $0.reason == .inUse) }
        for item in kept {
            let name = [.repo, .target].contains(item.kind) ? item.repo?.id : nil
            complain("\(name ?? item.url.path): \(item.reasonText)")
        }
        return kept.isEmpty
    }

    static func complain(_ message: String) {
        FileHandle.standardError.write(Data((message + "\n").utf8))
    }
}
