internal import CHFCache
import Foundation

/// The Hugging Face Hub's local cache, shared with every other client on the machine.
///
/// It keeps no state about the contents, and any number of tasks may use it at once. Calls that can take long are
/// `async`: they run on a thread of their own, and throw `CancellationError` when their task is cancelled. Those that
/// write wait for another writer for `lockTimeout`, by default ten minutes, and then throw ``CacheError/Code/busy``.
public struct Cache: Sendable {
    /// A setting's current value, and where it came from.
    public struct Setting<Value: Hashable & Sendable>: Hashable, Sendable {
        /// The value.
        public let value: Value
        /// "default", "option", or the name of an environment variable.
        public let source: String
    }

    let handle: Handle

    /// Opens a cache. This creates nothing, and the root need not exist.
    ///
    /// What is not given comes from the environment, which no thread may change meanwhile.
    ///
    /// - Parameters:
    ///   - root: The folder that holds the repos.
    ///   - layers: Read-only caches to look in after the writable one. With none, `HFCACHE_LAYERS` lists them.
    ///   - folders: Paths for the folders that Hugging Face libraries use.
    ///   - switches: The on/off settings that Hugging Face libraries share.
    ///   - environment: Variables that replace all of the process's.
    ///   - threads: How many threads a call may scan or hash on. By default one per processor, up to 8.
    public init(
        root: URL? = nil, layers: [URL] = [], folders: [Folder: URL] = [:], switches: [Switch: Bool] = [:],
        environment: [String: String]? = nil, threads: Int? = nil
    ) throws {
        let options = hfc_cache_options_new()
        defer { hfc_cache_options_free(options) }
        for (folder, url) in folders {
            try check { try hfc_cache_options_set_folder(options, folder.rawValue, cPath(url, "folder"), $0) }
        }
        for layer in layers { try check { try hfc_cache_options_add_layer(options, cPath(layer, "layer"), $0) } }
        for (which, isOn) in switches {
            try check { hfc_cache_options_set_switch(options, which.rawValue, isOn, $0) }
        }
        if environment != nil { hfc_cache_options_ignore_environment(options) }
        for (name, value) in environment ?? [:] {
            let (name, value) = try (text(name, "variable's name"), text(value, "variable's value"))
            try check { hfc_cache_options_set_variable(options, name, value, $0) }
        }
        if let threads { hfc_cache_options_set_threads(options, Int(try unsigned(threads, "thread count") as UInt)) }
        let root = try root.map { try cPath($0, "root") }
        handle = Handle(try output { hfc_cache_open(root, options, $0, $1) }, free: hfc_cache_free)
    }

    /// The folder that holds the repos.
    public var root: URL { handle.use { Path(hfc_cache_root($0)).folder } }

    /// The read-only caches that lookups try after this one, in order.
    public var layers: [URL] {
        handle.use { cache in (0..<hfc_cache_layer_count(cache)).map { Path(hfc_cache_layer(cache, $0)).folder } }
    }

    /// The layer in which a URL lies that a lookup or a listing gave. Nil for one in the writable cache.
    public func layer(of url: URL) throws -> URL? {
        let path = try cPath(url, "URL")
        return handle.use { hfc_cache_layer_of($0, path).map { Path($0).folder } }
    }

    /// Where a folder is. Nil when no setting names it and the user has no home folder.
    public func location(of folder: Folder) -> Setting<URL>? {
        handle.use { cache in
            String(c: hfc_cache_folder_source(cache, folder.rawValue)).map {
                Setting(value: Path(hfc_cache_folder(cache, folder.rawValue)).folder, source: $0)
            }
        }
    }

    /// Whether a switch is on.
    public func state(of which: Switch) -> Setting<Bool> {
        handle.use { cache in
            let source = String(required: hfc_cache_switch_source(cache, which.rawValue))
            return Setting(value: hfc_cache_switch(cache, which.rawValue), source: source)
        }
    }

    /// Whether new files are written as copies, because of the switch or because the file system has no symlinks.
    ///
    /// The first call may make a link in the cache to find out, which creates the root.
    public func usesCopies() async throws -> Bool {
        try await handle.run { cache, _ in
            var usesCopies = false
            try check { hfc_cache_uses_copies(cache, &usesCopies, $0) }
            return usesCopies
        }
    }

    /// The version of the library that is linked, such as "1.2.3".
    public static var libraryVersion: String { String(required: hfc_version()) }

    /// The version of the library that the program was compiled against.
    public static var headerVersion: String { HFC_VERSION }

    /// Formats bytes in decimal units as `huggingface_hub` does, such as "91.6M".
    public static func formatSize(_ bytes: Int64) -> String {
        (bytes < 0 ? "-" : "") + String(taking: hfc_size_format(bytes.magnitude))
    }
}
