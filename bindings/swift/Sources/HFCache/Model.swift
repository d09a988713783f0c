internal import CHFCache
import Foundation

extension ModelInfo {
    /// What to give the loader: the first GGUF shard, the ONNX file or Core ML package, or else the weights' folder.
    /// Nil unless the model is complete.
    public var url: URL? { [.gguf, .onnx, .coreml].contains(format) ? path?.file : path?.folder }
    /// Its weights, in order.
    public var shards: [URL] { files.filter { $0.role == .weights }.map(\.url) }
}

extension Cache {
    /// Reads a model's headers and config. It throws when the model is not cached, or a header is not valid.
    public func modelFacts(_ name: String) async throws -> ModelFacts {
        let name = try text(name, "model")
        return try await handle.run { cache, _ in
            let list = try output { hfc_cache_find_model(cache, name, $0, $1) }
            defer { hfc_model_list_free(list) }
            var row = hfc_model_facts()
            try check { hfc_model_list_read_facts(list, 0, &row, MemoryLayout<hfc_model_facts>.stride, $0) }
            return ModelFacts(row)
        }
    }

    /// Finds a whole model, marks it as used, and leases its files.
    ///
    /// - Throws: ``CacheError/Code/notFound`` when the model is not cached, and ``CacheError/Code/incomplete`` when it
    ///   lacks ``CacheError/missingFiles``.
    public func leaseModel(_ name: String, lockTimeout: Duration? = nil) async throws -> (
        model: ModelInfo, lease: Lease
    ) {
        let name = try text(name, "model")
        return try await handle.run(Control(lockTimeout: lockTimeout)) { cache, control in
            var found: OpaquePointer?
            let lease = try output { hfc_cache_lease_model(cache, name, control, &found, $0, $1) }
            return ([ModelInfo](taking: found)[0], Lease(taking: lease))
        }
    }
}
