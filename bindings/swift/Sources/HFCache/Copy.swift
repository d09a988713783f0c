internal import CHFCache
import Foundation

extension Cache {
    /// Plans a copy of the targets into the cache whose root is `folder`, with their refs and trees.
    ///
    /// Content that is there already is checked, and not sent again. With `selfContained`, each repo's folder needs
    /// nothing outside itself, for `tar` or a container image.
    ///
    /// - Throws: ``CacheError/Code/invalidArgument`` when the folder overlaps this cache, and
    ///   ``CacheError/Code/noSpace`` when it has too little room.
    public func planCopy(
        _ targets: [Target], to folder: URL, selfContained: Bool = false, progress: CacheProgress.Handler? = nil
    ) async throws -> Plan {
        try await plan(targets, to: folder, isMove: false, selfContained: selfContained, progress: progress)
    }

    /// Plans a copy, and then the removal of the targets from this cache.
    ///
    /// A repo's files are removed only after their copies are whole and synced.
    public func planMove(
        _ targets: [Target], to folder: URL, selfContained: Bool = false, progress: CacheProgress.Handler? = nil
    ) async throws -> Plan {
        try await plan(targets, to: folder, isMove: true, selfContained: selfContained, progress: progress)
    }

    private func plan(
        _ targets: [Target], to folder: URL, isMove: Bool, selfContained: Bool, progress: CacheProgress.Handler?
    ) async throws -> Plan {
        let folder = try cPath(folder, "folder")
        return try await handle.run(Control(progress: progress)) { cache, control in
            let (list, options) = (hfc_targets_new(), hfc_copy_options_new())
            defer { hfc_targets_free(list) }
            defer { hfc_copy_options_free(options) }
            for target in targets { try check { try target.add(to: list, $0) } }
            hfc_copy_options_set_self_contained(options, selfContained)
            let make = isMove ? hfc_cache_plan_move : hfc_cache_plan_copy
            return Plan(taking: try output { make(cache, list, folder, options, control, $0, $1) })
        }
    }
}
