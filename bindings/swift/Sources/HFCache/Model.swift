internal import CHFCache
import Foundation

/// The files of one revision that load together.
///
/// A model's name is "org/name:Q4_K_M" for GGUF and "org/name" for any other format, with "@REVISION" after it for
/// another revision than "main". What people paste from llama.cpp and Ollama is a name too.
public struct ModelInfo: Hashable, Sendable {
    /// The name that it is listed under. Every call that takes a model takes it.
    public let name: String
    /// Why it cannot be loaded, with the missing files or the names that are cached. Nil when it is complete.
    public let problem: String?
    /// Its repo.
    public let repo: Repo
    /// The commit that all its files come from. Nil when it was not found.
    public let commit: String?
    /// How much of it is cached.
    public let state: ModelState
    /// Its format, as far as names tell.
    public let format: ModelFormat
    /// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
    public let isFallback: Bool
    /// The bytes of its files.
    public let size: Int64
    /// From ``Cache/listModels(progress:)``: the bytes that removing it would free.
    public let freedBytes: Int64
    /// From ``HubClient/listModels(_:)``: the bytes to fetch.
    public let downloadBytes: Int64
    /// From ``Cache/listModels(progress:)``: when it was last used.
    public let lastUsed: Date?
    /// The weights in order, then the projector or the supporting files.
    public let files: [ModelFile]
    private let path: Path?
    private let projectorPath: Path?

    /// What to give the loader: the first GGUF shard, the ONNX file or Core ML package, or else the weights' folder.
    /// Nil unless the model is complete.
    public var url: URL? { [.gguf, .onnx, .coreml].contains(format) ? path?.file : path?.folder }
    /// Its projector, if it has one and that is cached.
    public var projector: URL? { projectorPath?.file }
    /// Its weights, in order.
    public var shards: [URL] { files.filter { $0.role == .weights }.map(\.url) }

    init(_ row: hfc_model_info, files all: [ModelFile]) {
        name = String(required: row.name)
        problem = String(c: row.problem)
        repo = Repo(row.repo_type, required: row.repo_id)
        commit = String(c: row.commit)
        state = ModelState(rawValue: row.state)
        format = ModelFormat(rawValue: row.format)
        isFallback = row.is_fallback
        size = Int64(clamping: row.size)
        freedBytes = Int64(clamping: row.freed_bytes)
        downloadBytes = Int64(clamping: row.download_bytes)
        lastUsed = Date(nanoseconds: row.last_used_ns)
        files = Array(all[row.first_file..<row.first_file + row.file_count])
        path = row.path == nil ? nil : Path(row.path)
        projectorPath = row.projector_path == nil ? nil : Path(row.projector_path)
    }
}

func takeModels(_ list: OpaquePointer?) -> [ModelInfo] {
    defer { hfc_model_list_free(list) }
    let files = rows(of: list, hfc_model_list_file_count, hfc_model_list_copy_files, ModelFile.init)
    return rows(of: list, hfc_model_list_count, hfc_model_list_copy) { ModelInfo($0, files: files) }
}

extension Cache {
    /// Finds a model, without the network and without writing.
    ///
    /// One that is missing or incomplete is not an error: its ``ModelInfo/url`` is nil, and ``ModelInfo/problem`` says
    /// why.
    public func findModel(_ name: String) throws -> ModelInfo {
        let name = try text(name, "model")
        return try handle.use { cache in takeModels(try output { hfc_cache_find_model(cache, name, $0, $1) })[0] }
    }

    /// Every cached model, whoever downloaded it. It reads no header.
    public func listModels(progress: CacheProgress.Handler? = nil) async throws -> [ModelInfo] {
        try await handle.run(Control(progress: progress)) { cache, control in
            takeModels(try output { hfc_cache_list_models(cache, control, $0, $1) })
        }
    }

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

    /// What ``HubClient/listModels(_:)`` gives, from a commit's file list that you have fetched yourself.
    ///
    /// Store each of a model's files that is not cached, and then set the ref. An index may name further files, so ask
    /// again once it is stored.
    public func models(_ name: String, in tree: [TreeEntry], commit: String) async throws -> [ModelInfo] {
        let (name, commit) = try (text(name, "model"), text(commit, "commit"))
        return try await handle.run { cache, _ in
            try tree.use { tree in
                takeModels(try output { hfc_cache_models_in_tree(cache, name, commit, tree, $0, $1) })
            }
        }
    }
}

extension HubClient {
    /// What a repo offers, with sizes and what is here already.
    ///
    /// A name with a tag gives that model alone. One without gives them all, and first the one that it means.
    public func listModels(_ name: String) async throws -> [ModelInfo] {
        let name = try text(name, "model")
        return try await handle.run { hub, control in
            takeModels(try output { hfc_hub_list_models(hub, name, control, $0, $1) })
        }
    }

    /// Fetches the files that a model lacks, and no others. When the Hub cannot be reached, a whole cached one is used.
    ///
    /// - Throws: ``CacheError/Code/entryNotFound`` when the repo has no such tag. The message lists those that it has.
    @discardableResult
    public func downloadModel(
        _ name: String, force: Bool = false, reusing folders: [URL] = [], lockTimeout: Duration? = nil,
        progress: CacheProgress.Handler? = nil
    ) async throws -> ModelInfo {
        let name = try text(name, "model")
        let control = Control(lockTimeout: lockTimeout, progress: progress)
        return try await download(.all, force, control, reusing: folders) { call in
            takeModels(try output { hfc_hub_download_model(call.hub, name, call.options, call.control, $0, $1) })[0]
        }
    }
}
