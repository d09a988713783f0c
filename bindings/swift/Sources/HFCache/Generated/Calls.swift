// swift-format-ignore-file
// Code generated from src/ffi by `make header`. DO NOT EDIT.

internal import CHFCache
import Foundation

extension Cache {
    /// Opens a cache. This creates nothing, and the root need not exist.
    ///
    /// `root` may be nil: it then comes from the options, or else from the environment. No other thread may change
    /// the environment meanwhile.
    ///
    /// `CacheError.Code.notFound`: no setting names the root, and the user has no home folder.
    /// - Parameter layers: Adds a layer: a read-only cache that lookups try after the writable one and any earlier
    /// layers. Content that a layer has is not downloaded again. This call overrides `HFCACHE_LAYERS`, which lists
    /// folders as `PATH` does. Pass "" to ignore that variable without adding a layer.
    /// - Parameter folders: Sets the path of a folder. A leading `~` and `$VAR` are expanded when the cache is
    /// opened.
    /// - Parameter switches: Turns a switch on or off, whatever the environment says.
    /// - Parameter variables: Sets a variable in a private environment for this cache.
    /// - Parameter threads: Sets how many threads a call may scan or hash on. The default, 0, is one per processor,
    /// up to 8.
    public init(root: URL? = nil, layers: [URL] = [], folders: [Cache.Folder: URL] = [:], switches: [Cache.Switch: Bool] = [:], environment variables: [String: String]? = nil, threads: Int? = nil) throws {
        let scope = Scope()
        defer { scope.end() }
        let argument1 = try root.map { try cPath($0, "root") }
        let options = scope.keep(Handle(hfc_cache_options_new(), free: hfc_cache_options_free))
        for (key, value) in folders { try check { try hfc_cache_options_set_folder(options, key.rawValue, cPath(value, "folders"), $0) } }
        for (key, value) in switches { try check { hfc_cache_options_set_switch(options, key.rawValue, value, $0) } }
        try setEnvironment(variables, of: options)
        if let threads { try hfc_cache_options_set_threads(options, Int(unsigned(threads, "threads") as UInt)) }
        for value in layers { try check { try hfc_cache_options_add_layer(options, cPath(value, "layers"), $0) } }
        let out = try output { hfc_cache_open(argument1, options, $0, $1) }
        self = Cache(taking: out)
    }
}

extension Cache {
    /// Returns the layer in which `location` lies: the path of a file, snapshot, model or repo that a lookup or a
    /// listing gave. Nil for one in the writable cache.
    public func layer(of location: URL) throws -> URL? {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = try cPath(location, "location")
        let out = hfc_cache_layer_of(subject, argument1)
        return Path(c: out)?.folder
    }
}

extension Cache {
    /// Tells whether new files are written as copies instead of symlinks, because of the switch or because the file
    /// system has no symlinks.
    ///
    /// The first call may create the root and a test link in it.
    @discardableResult
    public func usesCopies() async throws -> Bool {
        try await Control().run { _ -> Bool in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            var out = false
            try check { hfc_cache_uses_copies(subject, &out, $0) }
            return out
        }
    }
}

extension Cache {
    /// Looks for a file in the cache, without using the network or writing.
    ///
    /// `revision` is a ref or a full commit, or nil for "main". `filename` is the file's path in the repo, such as
    /// "onnx/model.onnx". A miss is not an error: the lookup has a state. If the repo is cached only under one
    /// other letter case, that one is used.
    ///
    /// `CacheError.Code.invalidArgument`: a name is not valid, or would lead out of the cache.
    public func resolve(_ filename: String, in repo: Repo, revision: String = "main") throws -> Lookup {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = repo.cType
        let argument2 = try repo.cID
        let argument3 = try text(revision, "revision")
        let argument4 = try text(filename, "filename")
        let out = try output { hfc_cache_resolve(subject, argument1, argument2, argument3, argument4, $0, $1) }
        return Lookup(taking: out)
    }
}

extension Cache {
    /// Finds a revision's folder, without checking its files.
    ///
    /// `revision` may be nil for "main". If it is not cached, the call succeeds and the result is nil.
    public func snapshotURL(of repo: Repo, revision: String = "main") throws -> URL? {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = repo.cType
        let argument2 = try repo.cID
        let argument3 = try text(revision, "revision")
        let out = try output { hfc_cache_snapshot_path(subject, argument1, argument2, argument3, $0, $1) }
        return out == nil ? nil : Path(taking: out).folder
    }
}

extension Cache {
    /// Finds a revision's folder, and compares it with the cached tree to see which files it lacks.
    ///
    /// `revision` may be nil for "main", and `patterns` for every file. If the revision is not cached, the call
    /// succeeds and the result is nil. If only its tree is cached, the snapshot is incomplete and its folder may
    /// not exist.
    public func snapshot(of repo: Repo, revision: String = "main", matching patterns: Patterns = .all) async throws -> Snapshot? {
        try await Control().run { _ -> Snapshot? in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(revision, "revision")
            let argument4 = try patterns.toC(scope)
            let out = try output { hfc_cache_snapshot(subject, argument1, argument2, argument3, argument4, $0, $1) }
            return out == nil ? nil : Snapshot(taking: out)
        }
    }
}

extension Cache {
    /// Resolves a revision once, from the cache alone.
    ///
    /// `revision` may be nil for "main". When its ref is not cached, the call succeeds and the result is nil.
    public func pin(_ repo: Repo, revision: String = "main") throws -> Pin? {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = repo.cType
        let argument2 = try repo.cID
        let argument3 = try text(revision, "revision")
        let out = try output { hfc_cache_pin(subject, argument1, argument2, argument3, $0, $1) }
        return out == nil ? nil : Pin(taking: out)
    }
}

extension Cache {
    /// Works like `Cache.resolve`, at the pinned commit. For a repo other than the pin's, the ref or commit that
    /// the pin was made from is resolved in that repo.
    public func resolve(_ filename: String, in repo: Repo, pin: Pin) throws -> Lookup {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = repo.cType
        let argument2 = try repo.cID
        let argument3 = scope.keep(pin.handle)
        let argument4 = try text(filename, "filename")
        let out = try output { hfc_cache_resolve_pinned(subject, argument1, argument2, argument3, argument4, $0, $1) }
        return Lookup(taking: out)
    }
}

extension Cache {
    /// Reads the commit that a ref points at.
    ///
    /// `name` may be nil for "main". If the ref is not cached or is damaged, the call succeeds and the result is
    /// nil.
    public func readRef(_ name: String = "main", in repo: Repo) throws -> String? {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = repo.cType
        let argument2 = try repo.cID
        let argument3 = try text(name, "name")
        let out = try output { hfc_cache_read_ref(subject, argument1, argument2, argument3, $0, $1) }
        return out == nil ? nil : String(taking: out)
    }
}

extension Cache {
    /// Lists a repo's readable refs, sorted by name. A repo that is not cached has none.
    public func refs(in repo: Repo) async throws -> [Ref] {
        try await Control().run { _ -> [Ref] in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let out = try output { hfc_cache_list_refs(subject, argument1, argument2, $0, $1) }
            return [Ref](taking: out)
        }
    }
}

extension Cache {
    /// Points a ref at a commit. `name` may be nil for "main". Call it last, after the files are stored.
    ///
    /// `CacheError.Code.notFound`: no file of the commit is stored or marked absent.
    public func setRef(_ name: String = "main", to commit: String, in repo: Repo, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Void in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(name, "name")
            let argument4 = try text(commit, "commit")
            try check { hfc_cache_set_ref(subject, argument1, argument2, argument3, argument4, control, $0) }
        }
    }
}

extension Cache {
    /// Protects a repo from removal until the hold ends.
    ///
    /// Each write takes a hold itself. Take your own around several writes and the final `Cache.setRef`: until the
    /// ref is set the revision is detached, and a prune would remove it.
    ///
    /// `CacheError.Code.busy`: a removal was still running after the lock timeout.
    public func hold(_ repo: Repo, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Cache.Hold {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Cache.Hold in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let out = try output { hfc_cache_hold(subject, argument1, argument2, control, $0, $1) }
            return Cache.Hold(taking: out)
        }
    }
}

extension Cache {
    /// Reads a commit's cached tree.
    ///
    /// If there is none, or it cannot be parsed, the call succeeds and the result is nil.
    ///
    /// `CacheError.Code.limitExceeded`: the tree is too large, such as a file of more than 256 MiB.
    public func readTree(of repo: Repo, commit: String) async throws -> [TreeEntry]? {
        try await Control().run { _ -> [TreeEntry]? in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(commit, "commit")
            let out = try output { hfc_cache_read_tree(subject, argument1, argument2, argument3, $0, $1) }
            return out == nil ? nil : [TreeEntry](taking: out)
        }
    }
}

extension Cache {
    /// Caches a commit's tree. It must list every file, because clients trust it instead of asking the Hub.
    public func writeTree(_ tree: [TreeEntry], of repo: Repo, commit: String, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Void in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(commit, "commit")
            let argument4 = try tree.toC(scope)
            try check { hfc_cache_write_tree(subject, argument1, argument2, argument3, argument4, control, $0) }
        }
    }
}

extension HubClient {
    /// Checks the options, and reads the token and the certificates. It makes no request.
    ///
    /// `CacheError.Code.unsupported`: this is the lean build, and the options have no transport.
    /// - Parameter endpoint: Sets the Hub's address, instead of `HF_ENDPOINT`.
    /// - Parameter token: Sets the access token, instead of `HF_TOKEN` and the token file. Nil or an empty one
    /// sends none.
    /// - Parameter proxy: Sends every request through this proxy, whatever `HTTPS_PROXY` and `NO_PROXY` say. Nil or
    /// an empty one is none.
    /// - Parameter certificates: Trusts only the certificates of this PEM file, instead of `SSL_CERT_FILE` and the
    /// system's roots.
    /// - Parameter userAgent: Puts the app's name, such as "my-app/1.2", at the start of the `User-Agent` header.
    /// - Parameter offline: Sets whether to answer from the cache alone, instead of `Cache.Switch.offline`.
    /// - Parameter metadataTimeout: Sets how long to wait for an answer about a revision or a file, overriding
    /// `HF_HUB_ETAG_TIMEOUT`. Here 0 means the default, unlike in a lock timeout: that variable, or else 10
    /// seconds.
    /// - Parameter downloadTimeout: Sets how long a transfer may stall, overriding `HF_HUB_DOWNLOAD_TIMEOUT`. Here
    /// 0 means the default, unlike in a lock timeout: that variable, or else 10 seconds.
    /// - Parameter workers: Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8.
    /// - Parameter retries: Sets how many times a request is retried while it makes no progress. The default is 5.
    /// - Parameter connections: Sets the most connections that all downloads of the client use together, up to 64.
    /// Fewer are used when more add no speed, or when the server objects. The default, 0, is 16, or the number of
    /// workers if that is higher.
    /// - Parameter mirrors: Adds a mirror, whose bytes are tried before the endpoint's, instead of
    /// `HFCACHE_MIRRORS`. It never gets the token.
    /// - Parameter quickEstimates: Sets whether estimates and checks for updates go by sizes alone. By default they
    /// fetch a few megabytes of each file of weights that has an old version here, to tell how much of it would be
    /// copied.
    /// - Parameter transport: Sends every request through your own HTTP stack. Proxies and certificates are then
    /// that one's business. The lean build needs it.
    public init(cache: Cache, endpoint: URL? = nil, token: Token = .automatic, proxy: Proxy = .automatic, certificates: URL? = nil, userAgent: String? = nil, offline: Bool? = nil, metadataTimeout: Duration? = nil, downloadTimeout: Duration? = nil, workers: Int? = nil, retries: Int? = nil, connections: Int? = nil, mirrors: [URL] = [], quickEstimates: Bool = false, transport: (any Transport)? = nil) throws {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(cache.handle)
        let options = scope.keep(Handle(hfc_hub_options_new(), free: hfc_hub_options_free))
        if let endpoint { try check { hfc_hub_options_set_endpoint(options, endpoint.absoluteString, $0) } }
        try token.set(in: options)
        try proxy.set(in: options)
        if let certificates { try check { try hfc_hub_options_set_certificates(options, cPath(certificates, "certificates"), $0) } }
        if let userAgent { try check { try hfc_hub_options_set_user_agent(options, text(userAgent, "user agent"), $0) } }
        if let offline { hfc_hub_options_set_offline(options, offline) }
        if let metadataTimeout { try hfc_hub_options_set_metadata_timeout(options, milliseconds(metadataTimeout, "metadata timeout")) }
        if let downloadTimeout { try hfc_hub_options_set_download_timeout(options, milliseconds(downloadTimeout, "download timeout")) }
        if let workers { try hfc_hub_options_set_workers(options, Int(unsigned(workers, "workers") as UInt)) }
        if let retries { try hfc_hub_options_set_retries(options, unsigned(retries, "retries") as UInt32) }
        if let connections { try hfc_hub_options_set_connections(options, Int(unsigned(connections, "connections") as UInt)) }
        for value in mirrors { try check { hfc_hub_options_add_mirror(options, value.absoluteString, $0) } }
        hfc_hub_options_set_quick_estimates(options, quickEstimates)
        transport?.set(in: options)
        let out = try output { hfc_hub_open(subject, options, $0, $1) }
        self = HubClient(taking: out)
    }
}

extension HubClient {
    /// Resolves a revision once. `revision` may be nil for "main".
    ///
    /// A commit costs no request. Offline, or when the Hub cannot be reached, the cached ref is used, and the pin's
    /// source is `Pin.Source.fallback`.
    public func pin(_ repo: Repo, revision: String = "main", lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Pin {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Pin in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(revision, "revision")
            let out = try output { hfc_hub_pin(subject, argument1, argument2, argument3, control, $0, $1) }
            return Pin(taking: out)
        }
    }
}

extension HubClient {
    /// Fetches the list of a revision's files from the Hub. It never uses the cached tree, and writes nothing.
    /// `revision` may be nil for "main".
    public func tree(of repo: Repo, revision: String = "main", lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> [TreeEntry] {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> [TreeEntry] in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(revision, "revision")
            let out = try output { hfc_hub_tree(subject, argument1, argument2, argument3, control, $0, $1) }
            return [TreeEntry](taking: out)
        }
    }
}

extension HubClient {
    /// Downloads a file unless it is cached, resuming any partial download. `revision` may be nil for "main".
    /// Cancelling keeps the partial download.
    ///
    /// `CacheError.Code.entryNotFound`: the revision has no such file. `CacheError.Code.mismatch`: the server sent
    /// wrong bytes.
    /// - Parameter force: Fetches and replaces files even if they are cached. The old bytes stay until the new ones
    /// are checked.
    /// - Parameter localDir: Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to
    /// the cache. What the cache has is cloned or copied. A selected file that is there with other content is
    /// replaced, and set aside if it was edited. The result's path is in `folder`.
    /// - Parameter reuseFolders: Adds a folder whose files are tried before the network, as `Cache.reuse` does. A
    /// notice gives the bytes reused.
    /// - Parameter replaceOld: Removes the old version of a model once the new one is whole. What is leased stays.
    /// - Parameter maxSize: Makes room first: evicts the least recently used models until the download fits on the
    /// disk, and leaves the cache at no more than this many bytes. Give the highest number for the disk alone.
    @discardableResult
    public func downloadFile(_ filename: String, from repo: Repo, revision: String = "main", force: Bool = false, localDir: URL? = nil, reusing reuseFolders: [URL] = [], replaceOld: Bool = false, maxSize: Int64? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> CachedFile {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> CachedFile in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(revision, "revision")
            let argument4 = try text(filename, "filename")
            let options = scope.keep(Handle(hfc_download_options_new(), free: hfc_download_options_free))
            hfc_download_options_set_force(options, force)
            if let localDir { try check { try hfc_download_options_set_local_dir(options, cPath(localDir, "local dir"), $0) } }
            for value in reuseFolders { try check { try hfc_download_options_add_reuse_folder(options, cPath(value, "reuse folders"), $0) } }
            hfc_download_options_set_replace_old(options, replaceOld)
            if let maxSize { try hfc_download_options_set_max_size(options, unsigned(maxSize, "max size") as UInt64) }
            let out = try output { hfc_hub_download_file(subject, argument1, argument2, argument3, argument4, options, control, $0, $1) }
            return Lookup(taking: out).file!
        }
    }
}

extension HubClient {
    /// Works like `HubClient.downloadFile`, at the pinned commit. A file that is cached costs no request.
    /// - Parameter force: Fetches and replaces files even if they are cached. The old bytes stay until the new ones
    /// are checked.
    /// - Parameter localDir: Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to
    /// the cache. What the cache has is cloned or copied. A selected file that is there with other content is
    /// replaced, and set aside if it was edited. The result's path is in `folder`.
    /// - Parameter reuseFolders: Adds a folder whose files are tried before the network, as `Cache.reuse` does. A
    /// notice gives the bytes reused.
    /// - Parameter replaceOld: Removes the old version of a model once the new one is whole. What is leased stays.
    /// - Parameter maxSize: Makes room first: evicts the least recently used models until the download fits on the
    /// disk, and leaves the cache at no more than this many bytes. Give the highest number for the disk alone.
    @discardableResult
    public func downloadFile(_ filename: String, from repo: Repo, pin: Pin, force: Bool = false, localDir: URL? = nil, reusing reuseFolders: [URL] = [], replaceOld: Bool = false, maxSize: Int64? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> CachedFile {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> CachedFile in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = scope.keep(pin.handle)
            let argument4 = try text(filename, "filename")
            let options = scope.keep(Handle(hfc_download_options_new(), free: hfc_download_options_free))
            hfc_download_options_set_force(options, force)
            if let localDir { try check { try hfc_download_options_set_local_dir(options, cPath(localDir, "local dir"), $0) } }
            for value in reuseFolders { try check { try hfc_download_options_add_reuse_folder(options, cPath(value, "reuse folders"), $0) } }
            hfc_download_options_set_replace_old(options, replaceOld)
            if let maxSize { try hfc_download_options_set_max_size(options, unsigned(maxSize, "max size") as UInt64) }
            let out = try output { hfc_hub_download_file_pinned(subject, argument1, argument2, argument3, argument4, options, control, $0, $1) }
            return Lookup(taking: out).file!
        }
    }
}

extension HubClient {
    /// Fetches the selected files of a revision in parallel, and moves its ref last. `revision` may be nil for
    /// "main".
    ///
    /// `CacheError.Code.incomplete`: the Hub cannot be reached, and the cached snapshot lacks the files that the
    /// error lists. `CacheError.Code.entryNotFound`: the patterns select no file. `CacheError.Code.noSpace`: the
    /// files would not fit, and none was fetched.
    /// - Parameter patterns: Selects which files of a snapshot to download, or all for nil. The patterns are
    /// copied. For a model, they add files of the repo, or drop any but its weights. Downloading a single file
    /// ignores them.
    /// - Parameter force: Fetches and replaces files even if they are cached. The old bytes stay until the new ones
    /// are checked.
    /// - Parameter localDir: Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to
    /// the cache. What the cache has is cloned or copied. A selected file that is there with other content is
    /// replaced, and set aside if it was edited. The result's path is in `folder`.
    /// - Parameter reuseFolders: Adds a folder whose files are tried before the network, as `Cache.reuse` does. A
    /// notice gives the bytes reused.
    /// - Parameter replaceOld: Removes the old version of a model once the new one is whole. What is leased stays.
    /// - Parameter maxSize: Makes room first: evicts the least recently used models until the download fits on the
    /// disk, and leaves the cache at no more than this many bytes. Give the highest number for the disk alone.
    @discardableResult
    public func downloadSnapshot(of repo: Repo, revision: String = "main", matching patterns: Patterns = .all, force: Bool = false, localDir: URL? = nil, reusing reuseFolders: [URL] = [], replaceOld: Bool = false, maxSize: Int64? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Snapshot {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Snapshot in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(revision, "revision")
            let options = scope.keep(Handle(hfc_download_options_new(), free: hfc_download_options_free))
            try hfc_download_options_set_patterns(options, patterns.toC(scope))
            hfc_download_options_set_force(options, force)
            if let localDir { try check { try hfc_download_options_set_local_dir(options, cPath(localDir, "local dir"), $0) } }
            for value in reuseFolders { try check { try hfc_download_options_add_reuse_folder(options, cPath(value, "reuse folders"), $0) } }
            hfc_download_options_set_replace_old(options, replaceOld)
            if let maxSize { try hfc_download_options_set_max_size(options, unsigned(maxSize, "max size") as UInt64) }
            let out = try output { hfc_hub_download_snapshot(subject, argument1, argument2, argument3, options, control, $0, $1) }
            return Snapshot(taking: out)
        }
    }
}

extension HubClient {
    /// Works like `HubClient.downloadSnapshot`, at the pinned commit.
    /// - Parameter patterns: Selects which files of a snapshot to download, or all for nil. The patterns are
    /// copied. For a model, they add files of the repo, or drop any but its weights. Downloading a single file
    /// ignores them.
    /// - Parameter force: Fetches and replaces files even if they are cached. The old bytes stay until the new ones
    /// are checked.
    /// - Parameter localDir: Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to
    /// the cache. What the cache has is cloned or copied. A selected file that is there with other content is
    /// replaced, and set aside if it was edited. The result's path is in `folder`.
    /// - Parameter reuseFolders: Adds a folder whose files are tried before the network, as `Cache.reuse` does. A
    /// notice gives the bytes reused.
    /// - Parameter replaceOld: Removes the old version of a model once the new one is whole. What is leased stays.
    /// - Parameter maxSize: Makes room first: evicts the least recently used models until the download fits on the
    /// disk, and leaves the cache at no more than this many bytes. Give the highest number for the disk alone.
    @discardableResult
    public func downloadSnapshot(of repo: Repo, pin: Pin, matching patterns: Patterns = .all, force: Bool = false, localDir: URL? = nil, reusing reuseFolders: [URL] = [], replaceOld: Bool = false, maxSize: Int64? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Snapshot {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Snapshot in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = scope.keep(pin.handle)
            let options = scope.keep(Handle(hfc_download_options_new(), free: hfc_download_options_free))
            try hfc_download_options_set_patterns(options, patterns.toC(scope))
            hfc_download_options_set_force(options, force)
            if let localDir { try check { try hfc_download_options_set_local_dir(options, cPath(localDir, "local dir"), $0) } }
            for value in reuseFolders { try check { try hfc_download_options_add_reuse_folder(options, cPath(value, "reuse folders"), $0) } }
            hfc_download_options_set_replace_old(options, replaceOld)
            if let maxSize { try hfc_download_options_set_max_size(options, unsigned(maxSize, "max size") as UInt64) }
            let out = try output { hfc_hub_download_snapshot_pinned(subject, argument1, argument2, argument3, options, control, $0, $1) }
            return Snapshot(taking: out)
        }
    }
}

extension Cache {
    /// Works out what it would cost to download the files of `tree` that `patterns` select. It writes nothing.
    ///
    /// `name` is the branch or tag that led to `commit`, or nil. `patterns` may be nil, for all files.
    public func estimate(_ tree: [TreeEntry], of repo: Repo, commit: String, ref name: String? = nil, matching patterns: Patterns = .all) async throws -> Download {
        try await Control().run { _ -> Download in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(commit, "commit")
            let argument4 = try optionalText(name, "name")
            let argument5 = try tree.toC(scope)
            let argument6 = try patterns.toC(scope)
            let out = try output { hfc_cache_estimate(subject, argument1, argument2, argument3, argument4, argument5, argument6, $0, $1) }
            return Download(taking: out)
        }
    }
}

extension HubClient {
    /// Works out what `HubClient.downloadSnapshot` would cost. It writes nothing. `revision` may be nil for "main".
    /// - Parameter patterns: Selects which files of a snapshot to download, or all for nil. The patterns are
    /// copied. For a model, they add files of the repo, or drop any but its weights. Downloading a single file
    /// ignores them.
    /// - Parameter force: Fetches and replaces files even if they are cached. The old bytes stay until the new ones
    /// are checked.
    public func estimate(_ repo: Repo, revision: String = "main", matching patterns: Patterns = .all, force: Bool = false, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Download {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Download in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(revision, "revision")
            let options = scope.keep(Handle(hfc_download_options_new(), free: hfc_download_options_free))
            try hfc_download_options_set_patterns(options, patterns.toC(scope))
            hfc_download_options_set_force(options, force)
            let out = try output { hfc_hub_estimate(subject, argument1, argument2, argument3, options, control, $0, $1) }
            return Download(taking: out)
        }
    }
}

extension HubClient {
    /// Fetches what an estimate or a listed download lacks, and moves its ref. The result is the snapshot's folder.
    @discardableResult
    public func resume(_ download: Download, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> URL {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> URL in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = scope.keep(download.handle)
            let out = try output { hfc_hub_resume(subject, argument1, control, $0, $1) }
            return Path(taking: out).folder
        }
    }
}

extension Cache {
    /// Notes that the files which a download lacks are wanted. Until it is finished, every process lists it, and a
    /// prune spares what has arrived, unless it has been idle for 7 days. The built-in client does this itself.
    public func record(_ download: Download) async throws {
        try await Control().run { _ -> Void in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = scope.keep(download.handle)
            try check { hfc_cache_record_download(subject, argument1, $0) }
        }
    }
}

extension Cache {
    /// Ends a download whose files are all stored: it moves its ref, if it has one, and drops the record. A ref
    /// that somebody has moved since the download began stays, which is told as a notice. The files that its commit
    /// has too, by the cached tree, are linked there.
    ///
    /// `CacheError.Code.incomplete`: the files that the error lists are not stored yet.
    public func finish(_ download: Download, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Void in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = scope.keep(download.handle)
            try check { hfc_cache_finish_download(subject, argument1, control, $0) }
        }
    }
}

extension Cache {
    /// Finds a model, without the network and without writing.
    ///
    /// The result is one model, also for a miss: either its `path` or its `problem` is set. When the ref's revision
    /// does not hold the model whole, the newest that does is used, and `is_fallback` says so.
    public func findModel(_ model: String) throws -> ModelInfo {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = try text(model, "model")
        let out = try output { hfc_cache_find_model(subject, argument1, $0, $1) }
        return [ModelInfo](taking: out)[0]
    }
}

extension Cache {
    /// Lists every cached model, whoever downloaded it. It reads no header.
    public func listModels(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> [ModelInfo] {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> [ModelInfo] in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let out = try output { hfc_cache_list_models(subject, control, $0, $1) }
            return [ModelInfo](taking: out)
        }
    }
}

extension HubClient {
    /// Lists what a repo offers, with sizes and what is here already.
    ///
    /// A name with a tag gives that model alone. One without gives them all, and first the one that it means.
    ///
    /// `CacheError.Code.entryNotFound`: the repo has no such tag. The message lists those that it has.
    public func listModels(_ model: String, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> [ModelInfo] {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> [ModelInfo] in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try text(model, "model")
            let out = try output { hfc_hub_list_models(subject, argument1, control, $0, $1) }
            return [ModelInfo](taking: out)
        }
    }
}

extension Cache {
    /// Does the same as `HubClient.listModels`, from a commit's file list that you have fetched yourself.
    ///
    /// Store each of a model's files that is not cached, and then set the ref. An index may name further files, so
    /// ask again once it is stored.
    public func models(_ model: String, in tree: [TreeEntry], commit: String) async throws -> [ModelInfo] {
        try await Control().run { _ -> [ModelInfo] in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try text(model, "model")
            let argument2 = try text(commit, "commit")
            let argument3 = try tree.toC(scope)
            let out = try output { hfc_cache_models_in_tree(subject, argument1, argument2, argument3, $0, $1) }
            return [ModelInfo](taking: out)
        }
    }
}

extension HubClient {
    /// Downloads the files that a model lacks, and no others, and returns it.
    ///
    /// Offline, when the Hub cannot be reached, or when upstream no longer has the model, a whole cached one is
    /// used.
    ///
    /// `CacheError.Code.entryNotFound`: the repo has no such tag. The message lists those that it has.
    /// - Parameter force: Fetches and replaces files even if they are cached. The old bytes stay until the new ones
    /// are checked.
    /// - Parameter reuseFolders: Adds a folder whose files are tried before the network, as `Cache.reuse` does. A
    /// notice gives the bytes reused.
    /// - Parameter replaceOld: Removes the old version of a model once the new one is whole. What is leased stays.
    /// - Parameter maxSize: Makes room first: evicts the least recently used models until the download fits on the
    /// disk, and leaves the cache at no more than this many bytes. Give the highest number for the disk alone.
    @discardableResult
    public func downloadModel(_ model: String, force: Bool = false, reusing reuseFolders: [URL] = [], replaceOld: Bool = false, maxSize: Int64? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> ModelInfo {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> ModelInfo in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try text(model, "model")
            let options = scope.keep(Handle(hfc_download_options_new(), free: hfc_download_options_free))
            hfc_download_options_set_force(options, force)
            for value in reuseFolders { try check { try hfc_download_options_add_reuse_folder(options, cPath(value, "reuse folders"), $0) } }
            hfc_download_options_set_replace_old(options, replaceOld)
            if let maxSize { try hfc_download_options_set_max_size(options, unsigned(maxSize, "max size") as UInt64) }
            let out = try output { hfc_hub_download_model(subject, argument1, options, control, $0, $1) }
            return [ModelInfo](taking: out)[0]
        }
    }
}

extension Cache {
    /// Leases one cached file.
    ///
    /// `revision` may be nil for "main". Give the commit, so that the file that you open is the one that is
    /// protected.
    ///
    /// `CacheError.Code.notFound`: the file is not cached.
    public func leaseFile(_ filename: String, in repo: Repo, revision: String = "main", lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Cache.Lease {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Cache.Lease in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(revision, "revision")
            let argument4 = try text(filename, "filename")
            let out = try output { hfc_cache_lease_file(subject, argument1, argument2, argument3, argument4, control, $0, $1) }
            return Cache.Lease(taking: out)
        }
    }
}

extension Cache {
    /// Records that a model is in use now, so that a size cap takes it last. A lease and a download do this too.
    ///
    /// `CacheError.Code.notFound`: the model is not cached. `CacheError.Code.incomplete`: it lacks the files that
    /// the error lists.
    public func markUsed(_ model: String) throws {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = try text(model, "model")
        try check { hfc_cache_mark_used(subject, argument1, $0) }
    }
}

extension Cache {
    /// Keeps a model such as "org/name:Q4_K_M", a repo such as "org/name", or a revision or file as
    /// `hfc_targets_add` takes it.
    ///
    /// `CacheError.Code.notFound`: it is not cached.
    public func keep(_ target: String, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Void in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try text(target, "target")
            try check { hfc_cache_keep(subject, argument1, control, $0) }
        }
    }
}

extension Cache {
    /// Lifts the keep of a target. For a repo, that is every keep in it.
    ///
    /// `CacheError.Code.notFound`: it is not kept by that name.
    public func unkeep(_ target: String, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Void in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try text(target, "target")
            try check { hfc_cache_unkeep(subject, argument1, control, $0) }
        }
    }
}

extension Cache {
    /// Lists all that is kept, sorted by repo.
    public func listKeeps(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> [KeepInfo] {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> [KeepInfo] in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let out = try output { hfc_cache_list_keeps(subject, control, $0, $1) }
            return [KeepInfo](taking: out)
        }
    }
}

extension Cache {
    /// Lists the cache, and writes nothing.
    ///
    /// A root that does not exist is an empty cache. An entry with a problem gives a warning, and everything else
    /// is still listed.
    /// - Parameter repo: Scans one repo. Of the shared store, only the files that it links are counted.
    /// - Parameter reposOnly: Lists only the names of the repos, which takes one read of the root folder. Sizes,
    /// times and counts are 0.
    /// - Parameter layers: Also lists the repos of the layers, after the cache's own. `Cache.layer` tells them
    /// apart by their paths. They add nothing to the size on disk. A layer that cannot be read gives a notice.
    public func scan(_ repo: Repo? = nil, reposOnly: Bool = false, layers: Bool = false, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Scan {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Scan in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let options = scope.keep(Handle(hfc_scan_options_new(), free: hfc_scan_options_free))
            if let repo { try check { try hfc_scan_options_set_repo(options, repo.cType, repo.cID, $0) } }
            hfc_scan_options_set_repos_only(options, reposOnly)
            hfc_scan_options_set_layers(options, layers)
            hfc_scan_options_set_control(options, control)
            let out = try output { hfc_cache_scan(subject, options, $0, $1) }
            return Scan(taking: out)
        }
    }
}

extension Plan {
    /// Executes the plan. Each item is checked again under a lock, and only changed if that is still safe. Nothing
    /// outside the plan changes.
    ///
    /// `A return` does not mean that everything was done, so read the report: an item that is busy, in use or fails
    /// is skipped, and the others go ahead. Cancelling after the work has begun also returns `A return` and a
    /// report.
    ///
    /// `CancellationError`: it was cancelled before anything changed.
    @discardableResult
    public func execute(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Plan.Report {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Plan.Report in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let out = try output { hfc_plan_execute(subject, control, $0, $1) }
            return Plan.Report(taking: out)
        }
    }
}

extension Cache {
    /// Plans the removal of repos, revisions and files, with the blobs and shared files that only they use. Nothing
    /// is removed until `Plan.execute`.
    ///
    /// A target that is not cached is not an error: it becomes an item with `Plan.Reason.notCached`, and
    /// `hfc_report_is_complete` is false. Removing a repo's last model, last revision or last file removes the
    /// repo, with its refs.
    ///
    /// `CacheError.Code.ambiguous`: a short hash fits several revisions, or a name several models, which the
    /// message names.
    /// - Parameter minAge: When a repo is deleted, keeps its partial downloads that are younger than this, since a
    /// client that takes no lock may be writing them. The default is one hour.
    public func planDelete(_ targets: [Cache.Target], minAge: Duration? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Plan {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Plan in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try targets.toC(scope)
            let options = scope.keep(Handle(hfc_delete_options_new(), free: hfc_delete_options_free))
            if let minAge { try hfc_delete_options_set_min_age(options, milliseconds(minAge, "min age")) }
            let out = try output { hfc_cache_plan_delete(subject, argument1, options, control, $0, $1) }
            return Plan(taking: out)
        }
    }
}

extension Cache {
    /// Plans the removal of leftovers, and of revisions that newer ones have replaced and that nobody has used
    /// since. With no options, no model that loads now is lost. What is leased, kept or exported stays under every
    /// option.
    /// - Parameter maxSize: Also evicts the least recently used models, and revisions that have none, until the
    /// cache with its partial downloads is at most this large. See `hfc_plan_meets_cap`.
    /// - Parameter minAge: Keeps partial downloads and unlinked blobs that are younger than this, since a client
    /// that takes no lock may be writing them. The default is one hour. A recorded download is kept until it has
    /// been idle for 7 days, unless this is set below the default.
    /// - Parameter keepLastCopy: With `hfc_prune_options_set_detached`, still spares a revision that has the last
    /// copy of a model or a file.
    /// - Parameter detached: Also removes every other revision that no ref names, as `hf cache prune` does, unless
    /// it is in use or kept.
    /// - Parameter protects: Excludes a repo from the prune, whatever letter case it is cached under. Call it once
    /// for each repo.
    /// - Parameter freeBytes: Evicts until this many bytes of the cache have gone.
    /// - Parameter makeRoom: Removes the least recently used models until a download of this many bytes fits on the
    /// disk, and under the size cap if there is one. When it cannot be made to fit, no model is removed, and
    /// `hfc_plan_meets_cap` is false.
    /// - Parameter olderThan: Evicts all that has not been used for this long.
    public func planPrune(maxSize: Int64? = nil, minAge: Duration? = nil, keepLastCopy: Bool = false, detached: Bool = false, protecting protects: [Repo] = [], freeing freeBytes: Int64? = nil, makingRoom makeRoom: Int64? = nil, olderThan: Duration? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Plan {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Plan in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let options = scope.keep(Handle(hfc_prune_options_new(), free: hfc_prune_options_free))
            if let maxSize { try hfc_prune_options_set_max_size(options, unsigned(maxSize, "max size") as UInt64) }
            if let minAge { try hfc_prune_options_set_min_age(options, milliseconds(minAge, "min age")) }
            hfc_prune_options_set_keep_last_copy(options, keepLastCopy)
            hfc_prune_options_set_detached(options, detached)
            for value in protects { try check { try hfc_prune_options_protect(options, value.cType, value.cID, $0) } }
            if let freeBytes { try hfc_prune_options_set_free_bytes(options, unsigned(freeBytes, "free bytes") as UInt64) }
            if let makeRoom { try hfc_prune_options_set_make_room(options, unsigned(makeRoom, "make room") as UInt64) }
            if let olderThan { try hfc_prune_options_set_older_than(options, milliseconds(olderThan, "older than")) }
            let out = try output { hfc_cache_plan_prune(subject, options, control, $0, $1) }
            return Plan(taking: out)
        }
    }
}

extension HubClient {
    /// Lists what has changed upstream, for each ref of a repo or, when `repo_id` is nil, of every repo. It writes
    /// nothing, and a new README is no reason for a row.
    ///
    /// `CacheError.Code.notFound`: the repo is not cached.
    public func outdated(_ repo: Repo? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Updates {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Updates in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo?.cType ?? 0
            let argument2 = try repo?.cID
            let out = try output { hfc_hub_outdated(subject, argument1, argument2, control, $0, $1) }
            return Updates(taking: out)
        }
    }
}

extension HubClient {
    /// Fetches the new versions of what a repo holds or, when `repo_id` is nil, every repo, and lists what
    /// differed.
    /// - Parameter reuseFolders: Adds a folder whose files are tried before the network, as `Cache.reuse` does. A
    /// notice gives the bytes reused.
    /// - Parameter force: Fetches and replaces files even if they are cached. The old bytes stay until the new ones
    /// are checked.
    /// - Parameter replaceOld: Removes the old version of a model once the new one is whole. What is leased stays.
    /// - Parameter maxSize: Makes room first: evicts the least recently used models until the download fits on the
    /// disk, and leaves the cache at no more than this many bytes. Give the highest number for the disk alone.
    @discardableResult
    public func update(_ repo: Repo? = nil, reusing reuseFolders: [URL] = [], force: Bool = false, replaceOld: Bool = false, maxSize: Int64? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Updates {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Updates in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo?.cType ?? 0
            let argument2 = try repo?.cID
            let options = scope.keep(Handle(hfc_download_options_new(), free: hfc_download_options_free))
            hfc_download_options_set_force(options, force)
            for value in reuseFolders { try check { try hfc_download_options_add_reuse_folder(options, cPath(value, "reuse folders"), $0) } }
            hfc_download_options_set_replace_old(options, replaceOld)
            if let maxSize { try hfc_download_options_set_max_size(options, unsigned(maxSize, "max size") as UInt64) }
            let out = try output { hfc_hub_update(subject, argument1, argument2, options, control, $0, $1) }
            return Updates(taking: out)
        }
    }
}

extension Cache {
    /// Compares what a ref holds with a newer commit's file list that you have fetched yourself. `name` is the ref,
    /// or nil for "main".
    ///
    /// To update, store each `hfc_update_list_file` under that commit, write the tree, and then set the ref.
    public func updates(of repo: Repo, ref name: String = "main", in tree: [TreeEntry], commit: String, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Updates {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Updates in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(name, "name")
            let argument4 = try text(commit, "commit")
            let argument5 = try tree.toC(scope)
            let out = try output { hfc_cache_updates_in_tree(subject, argument1, argument2, argument3, argument4, argument5, control, $0, $1) }
            return Updates(taking: out)
        }
    }
}

extension Cache {
    /// Plans the removal of the old versions of what was updated.
    ///
    /// An old version goes only when its successor is whole and the ref has moved. What is gone upstream stays.
    public func planDeleteSuperseded(by list: Updates, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Plan {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Plan in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = scope.keep(list.handle)
            let out = try output { hfc_cache_plan_delete_superseded(subject, argument1, control, $0, $1) }
            return Plan(taking: out)
        }
    }
}

extension HubClient {
    /// Starts to fetch the files that a model lacks, and no others. All pulls of a client share its connections.
    ///
    /// Whatever fails, a whole cached model answers, with a notice. Otherwise the job fails, with
    /// `CacheError.Code.entryNotFound` if the repo has no such tag. The message then lists those that it has.
    /// - Parameter patterns: Selects which files of a snapshot to download, or all for nil. The patterns are
    /// copied. For a model, they add files of the repo, or drop any but its weights. Downloading a single file
    /// ignores them.
    /// - Parameter force: Fetches and replaces files even if they are cached. The old bytes stay until the new ones
    /// are checked.
    /// - Parameter localDir: Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to
    /// the cache. What the cache has is cloned or copied. A selected file that is there with other content is
    /// replaced, and set aside if it was edited. The result's path is in `folder`.
    /// - Parameter reuseFolders: Adds a folder whose files are tried before the network, as `Cache.reuse` does. A
    /// notice gives the bytes reused.
    /// - Parameter replaceOld: Removes the old version of a model once the new one is whole. What is leased stays.
    /// - Parameter maxSize: Makes room first: evicts the least recently used models until the download fits on the
    /// disk, and leaves the cache at no more than this many bytes. Give the highest number for the disk alone.
    public func pull(_ model: String, matching patterns: Patterns = .all, force: Bool = false, localDir: URL? = nil, reusing reuseFolders: [URL] = [], replaceOld: Bool = false, maxSize: Int64? = nil) throws -> HubClient.Job {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = try text(model, "model")
        let options = scope.keep(Handle(hfc_download_options_new(), free: hfc_download_options_free))
        try hfc_download_options_set_patterns(options, patterns.toC(scope))
        hfc_download_options_set_force(options, force)
        if let localDir { try check { try hfc_download_options_set_local_dir(options, cPath(localDir, "local dir"), $0) } }
        for value in reuseFolders { try check { try hfc_download_options_add_reuse_folder(options, cPath(value, "reuse folders"), $0) } }
        hfc_download_options_set_replace_old(options, replaceOld)
        if let maxSize { try hfc_download_options_set_max_size(options, unsigned(maxSize, "max size") as UInt64) }
        let out = try output { hfc_hub_pull(subject, argument1, options, $0, $1) }
        return HubClient.Job(taking: out)
    }
}

extension HubClient {
    /// Starts to fetch the new version of one cached model or, when `model` is nil, of all that is cached.
    /// - Parameter reuseFolders: Adds a folder whose files are tried before the network, as `Cache.reuse` does. A
    /// notice gives the bytes reused.
    /// - Parameter force: Fetches and replaces files even if they are cached. The old bytes stay until the new ones
    /// are checked.
    /// - Parameter replaceOld: Removes the old version of a model once the new one is whole. What is leased stays.
    /// - Parameter maxSize: Makes room first: evicts the least recently used models until the download fits on the
    /// disk, and leaves the cache at no more than this many bytes. Give the highest number for the disk alone.
    public func pullUpdates(_ model: String? = nil, reusing reuseFolders: [URL] = [], force: Bool = false, replaceOld: Bool = false, maxSize: Int64? = nil) throws -> HubClient.Job {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = try optionalText(model, "model")
        let options = scope.keep(Handle(hfc_download_options_new(), free: hfc_download_options_free))
        hfc_download_options_set_force(options, force)
        for value in reuseFolders { try check { try hfc_download_options_add_reuse_folder(options, cPath(value, "reuse folders"), $0) } }
        hfc_download_options_set_replace_old(options, replaceOld)
        if let maxSize { try hfc_download_options_set_max_size(options, unsigned(maxSize, "max size") as UInt64) }
        let out = try output { hfc_hub_pull_updates(subject, argument1, options, $0, $1) }
        return HubClient.Job(taking: out)
    }
}

extension HubClient {
    /// Starts to find what `HubClient.pullUpdates` would fetch. The job writes nothing.
    public func checkUpdates(_ model: String? = nil) throws -> HubClient.Job {
        let scope = Scope()
        defer { scope.end() }
        let subject = scope.keep(handle)
        let argument1 = try optionalText(model, "model")
        let out = try output { hfc_hub_check_updates(subject, argument1, $0, $1) }
        return HubClient.Job(taking: out)
    }
}

extension Cache {
    /// Hashes files in parallel, and compares each with its etag, its name in the shared store and its tree.
    ///
    /// It needs no network, writes nothing, and does not make a file look recently used. Damage is a result, not an
    /// error.
    ///
    /// `CacheError.Code.notFound`: the repo or the revision is not cached.
    /// - Parameter repo: Verifies one repo.
    /// - Parameter revision: Verifies one revision of the repo. Nil is "main".
    /// - Parameter folder: Verifies a plain folder in place of the cache: against the given tree, or else against
    /// what `hf download --local-dir` recorded in it.
    /// - Parameter tree: Compares the revision or the folder with a copy of this file list, instead of the cached
    /// one.
    /// - Parameter listNotDownloaded: Also lists the files that are in the tree but not in the snapshot, as
    /// `Verification.State.notDownloaded`.
    public func verify(_ repo: Repo? = nil, revision: String? = nil, folder: URL? = nil, against tree: [TreeEntry]? = nil, listNotDownloaded: Bool = false, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Verification {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Verification in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let options = scope.keep(Handle(hfc_verify_options_new(), free: hfc_verify_options_free))
            if let repo { try check { try hfc_verify_options_set_repo(options, repo.cType, repo.cID, $0) } }
            if let revision { try check { try hfc_verify_options_set_revision(options, text(revision, "revision"), $0) } }
            if let tree { try check { try hfc_verify_options_set_tree(options, tree.toC(scope), $0) } }
            if let folder { try check { try hfc_verify_options_set_folder(options, cPath(folder, "folder"), $0) } }
            hfc_verify_options_set_list_not_downloaded(options, listNotDownloaded)
            let out = try output { hfc_cache_verify(subject, options, control, $0, $1) }
            return Verification(taking: out)
        }
    }
}

extension Cache {
    /// Plans to repair refs, links and manifests, to turn copies back into links, and to drop corrupt content so
    /// that the next download replaces it.
    ///
    /// `CacheError.Code.notFound`: the repo is not cached.
    /// - Parameter repo: Repairs one repo. A corrupt shared file that it uses is dropped from every repo.
    /// - Parameter quick: Skips hashing, except in repos that hold copies. Corrupt blobs in other repos are then
    /// not found.
    /// - Parameter minAge: Keeps a ref without a snapshot if it is younger than this and a download seems to be
    /// running. The default is one hour.
    public func planRepair(_ repo: Repo? = nil, quick: Bool = false, minAge: Duration? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Plan {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Plan in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let options = scope.keep(Handle(hfc_repair_options_new(), free: hfc_repair_options_free))
            if let repo { try check { try hfc_repair_options_set_repo(options, repo.cType, repo.cID, $0) } }
            hfc_repair_options_set_quick(options, quick)
            if let minAge { try hfc_repair_options_set_min_age(options, milliseconds(minAge, "min age")) }
            let out = try output { hfc_cache_plan_repair(subject, options, control, $0, $1) }
            return Plan(taking: out)
        }
    }
}

extension Cache {
    /// Plans to replace equal large files, written by any client, with links to one file in the shared store. Each
    /// is hashed first.
    ///
    /// `CacheError.Code.unsupported`: sharing is switched off, there are no symlinks, or the shared store is of an
    /// unknown version.
    /// - Parameter minSize: Skips files that are smaller than this. The default is 16 KiB.
    public func planDedupe(minSize: Int64? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Plan {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Plan in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let options = scope.keep(Handle(hfc_dedupe_options_new(), free: hfc_dedupe_options_free))
            if let minSize { try hfc_dedupe_options_set_min_size(options, unsigned(minSize, "min size") as UInt64) }
            let out = try output { hfc_cache_plan_dedupe(subject, options, control, $0, $1) }
            return Plan(taking: out)
        }
    }
}

extension Cache {
    /// Copies a plain folder into the cache as one revision. The folder is not changed.
    ///
    /// `CacheError.Code.mismatch` or `CacheError.Code.alreadyExists`: a file contradicts the commit's tree or its
    /// cached file; nothing is stored. `CacheError.Code.notFound`: there is no such folder.
    /// - Parameter commit: Sets the commit that the files belong to. By default it comes from the folder's
    /// metadata, or else its content.
    /// - Parameter ref: Sets the ref to point at the commit, or none for nil. The default is "main".
    @discardableResult
    public func importFolder(_ folder: URL, as repo: Repo, commit: String? = nil, ref: String? = "main", lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Imported {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Imported in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try cPath(folder, "folder")
            let argument2 = repo.cType
            let argument3 = try repo.cID
            let options = scope.keep(Handle(hfc_import_options_new(), free: hfc_import_options_free))
            if let commit { try check { try hfc_import_options_set_commit(options, text(commit, "commit"), $0) } }
            try check { try hfc_import_options_set_ref(options, optionalText(ref, "ref"), $0) }
            let out = try output { hfc_cache_import(subject, argument1, argument2, argument3, options, control, $0, $1) }
            return Imported(taking: out)
        }
    }
}

extension Cache {
    /// Writes a revision's cached files into `folder`, as clones where the file system can make them. `revision`
    /// may be nil for "main".
    ///
    /// A file that is there with the same content is left alone, so an interrupted export can be run again.
    ///
    /// `CacheError.Code.alreadyExists`: one is there with other content; nothing is written.
    /// `CacheError.Code.notFound`: it is not cached.
    /// - Parameter patterns: Exports only the files that a copy of these patterns selects, or all for nil.
    /// - Parameter overwrite: Overwrites files in the folder whose content differs.
    /// - Parameter mode: Makes links in place of copies, which takes no space. Where such links cannot be made, the
    /// export is `CacheError.Code.unsupported`.
    @discardableResult
    public func export(_ repo: Repo, revision: String = "main", to folder: URL, matching patterns: Patterns = .all, overwrite: Bool = false, mode: ExportMode = .init(rawValue: 0), lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Exported {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Exported in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = repo.cType
            let argument2 = try repo.cID
            let argument3 = try text(revision, "revision")
            let argument4 = try cPath(folder, "folder")
            let options = scope.keep(Handle(hfc_export_options_new(), free: hfc_export_options_free))
            try hfc_export_options_set_patterns(options, patterns.toC(scope))
            hfc_export_options_set_overwrite(options, overwrite)
            try check { hfc_export_options_set_mode(options, mode.rawValue, $0) }
            let out = try output { hfc_cache_export(subject, argument1, argument2, argument3, argument4, options, control, $0, $1) }
            return Exported(taking: out)
        }
    }
}

extension Cache {
    /// Plans a copy of repos, revisions, models and files into the cache whose root is `folder`, with their refs
    /// and trees. The folder need not exist. Content that is there already is checked, and not sent again. Nothing
    /// is copied until `Plan.execute`.
    ///
    /// `CacheError.Code.invalidArgument`: the folder overlaps this cache. `CacheError.Code.noSpace`: it has too
    /// little room.
    /// - Parameter selfContained: Leaves each repo's folder needing nothing outside itself, for `tar` or a
    /// container image.
    public func planCopy(_ targets: [Cache.Target], to folder: URL, selfContained: Bool = false, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Plan {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Plan in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try targets.toC(scope)
            let argument2 = try cPath(folder, "folder")
            let options = scope.keep(Handle(hfc_copy_options_new(), free: hfc_copy_options_free))
            hfc_copy_options_set_self_contained(options, selfContained)
            let out = try output { hfc_cache_plan_copy(subject, argument1, argument2, options, control, $0, $1) }
            return Plan(taking: out)
        }
    }
}

extension Cache {
    /// Plans what `Cache.planCopy` does, and then the removal of the targets from this cache.
    ///
    /// A repo's files are removed only after their copies are whole and synced. Within one disk no byte is read.
    /// After any interruption, the same plan made again finishes the job.
    ///
    /// `CacheError.Code.incomplete`: it would take an unfinished download, which must be resumed or discarded
    /// first.
    /// - Parameter selfContained: Leaves each repo's folder needing nothing outside itself, for `tar` or a
    /// container image.
    public func planMove(_ targets: [Cache.Target], to folder: URL, selfContained: Bool = false, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Plan {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Plan in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try targets.toC(scope)
            let argument2 = try cPath(folder, "folder")
            let options = scope.keep(Handle(hfc_copy_options_new(), free: hfc_copy_options_free))
            hfc_copy_options_set_self_contained(options, selfContained)
            let out = try output { hfc_cache_plan_move(subject, argument1, argument2, options, control, $0, $1) }
            return Plan(taking: out)
        }
    }
}

extension Cache {
    /// Stores those files of `tree` whose content lies under `folder`, before your own transport fetches the rest.
    /// `tree` lists only the files that you want. `folder` may be nil for those of Ollama and LM Studio.
    ///
    /// The folder is walked once, and a file is hashed before it is trusted. The cache gets a clone or a copy, so
    /// the other app's file never changes, and its later edits do not reach the cache.
    @discardableResult
    public func reuse(_ tree: [TreeEntry], of repo: Repo, commit: String, from folder: URL? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Int64 {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Int64 in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try folder.map { try cPath($0, "folder") }
            let argument2 = repo.cType
            let argument3 = try repo.cID
            let argument4 = try text(commit, "commit")
            let argument5 = try tree.toC(scope)
            var out = UInt64(0)
            try check { hfc_cache_reuse(subject, argument1, argument2, argument3, argument4, argument5, control, &out, $0) }
            return Int64(clamping: out)
        }
    }
}

extension Cache {
    /// Lists the files under `folder` that the writable cache holds too, and writes nothing. `folder` may be nil
    /// for those of Ollama and LM Studio.
    ///
    /// Links and hard links to the cache's files are not listed, since they take no space.
    public func findDuplicates(in folder: URL? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> [Duplicate] {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> [Duplicate] in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try folder.map { try cPath($0, "folder") }
            let out = try output { hfc_cache_find_duplicates(subject, argument1, control, $0, $1) }
            return [Duplicate](taking: out)
        }
    }
}

extension Cache {
    /// Creates a folder for a library's own files and gives its path, like Python's `cached_assets_path`.
    /// `name_space` and `subfolder` may be nil for "default".
    public func assetURL(library: String, namespace nameSpace: String? = nil, subfolder: String? = nil) async throws -> URL {
        try await Control().run { _ -> URL in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try text(library, "library")
            let argument2 = try optionalText(nameSpace, "name space")
            let argument3 = try optionalText(subfolder, "subfolder")
            let out = try output { hfc_cache_asset_path(subject, argument1, argument2, argument3, $0, $1) }
            return Path(taking: out).folder
        }
    }
}

extension Cache {
    /// Lists every subfolder of the assets folder, with its size.
    public func assets(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> [FolderUsage] {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> [FolderUsage] in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let out = try output { hfc_cache_list_assets(subject, control, $0, $1) }
            return [FolderUsage](taking: out)
        }
    }
}

extension Cache {
    /// Removes a library's assets: all of them when `name_space` is nil, and all of a namespace when `subfolder`
    /// is. What does not exist, or is reached through a symlink, is skipped. A cancel leaves the files that were
    /// not reached.
    @discardableResult
    public func removeAssets(library: String, namespace nameSpace: String? = nil, subfolder: String? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Int64 {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Int64 in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try text(library, "library")
            let argument2 = try optionalText(nameSpace, "name space")
            let argument3 = try optionalText(subfolder, "subfolder")
            var out = UInt64(0)
            try check { hfc_cache_remove_assets(subject, argument1, argument2, argument3, control, &out, $0) }
            return Int64(clamping: out)
        }
    }
}

extension Cache {
    /// Lists what `Cache.clearXet` would free in each environment of the Xet folder.
    public func xetUsage(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> [FolderUsage] {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> [FolderUsage] in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let out = try output { hfc_cache_list_xet(subject, control, $0, $1) }
            return [FolderUsage](taking: out)
        }
    }
}

extension Cache {
    /// Removes what `hf_xet` keeps to speed up uploads. `environment` may be nil for all.
    @discardableResult
    public func clearXet(environment: String? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Int64 {
        try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Int64 in
            let scope = Scope()
            defer { scope.end() }
            let subject = scope.keep(handle)
            let argument1 = try optionalText(environment, "environment")
            var out = UInt64(0)
            try check { hfc_cache_clear_xet(subject, argument1, control, &out, $0) }
            return Int64(clamping: out)
        }
    }
}

extension Hashes {
    /// Hashes any file, in or out of a cache, in one pass.
    ///
    /// `CacheError.Code.notFound`: there is no such file. `CacheError.Code.busy`: it changed while it was read.
    public init(contentsOf file: URL, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws {
        self = try await Control(lockTimeout: lockTimeout, progress: progress).run { control -> Hashes in
            let argument1 = try cPath(file, "file")
            let out = try output { hfc_hashes_compute(argument1, control, $0, $1) }
            return Hashes(taking: out)
        }
    }
}
