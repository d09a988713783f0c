// Code generated from src/ffi by `make header`. DO NOT EDIT.
// The options of calls.
// clang-format off
#pragma once

#include "../patterns.hpp"
#include "../repo.hpp"
#include "../transport.hpp"
#include "../tree.hpp"

namespace hfcache {

/// How to open a cache. What is not set here comes from the environment.
struct CacheOptions {
    /// Sets the path of a folder. A leading `~` and `$VAR` are expanded when the cache is opened.
    std::map<Folder, Path> folders{};
    /// Turns a switch on or off, whatever the environment says.
    std::map<Switch, bool> switches{};
    /// Sets a variable in a private environment for this cache.
    ///
    /// Setting even one variable hides the process's whole environment: `HF_HOME`, `HF_TOKEN` and the proxy
    /// variables are then read only if you set them here too. To override one setting, use
    /// `hfc_cache_options_set_folder` or `hfc_cache_options_set_switch`.
    std::optional<std::map<std::string, std::string>> environment{};
    /// Sets how many threads a call may scan or hash on. The default, 0, is one per processor, up to 8.
    std::optional<std::size_t> threads{};
    /// Adds a layer: a read-only cache that lookups try after the writable one and any earlier layers. Content that
    /// a layer has is not downloaded again. This call overrides `HFCACHE_LAYERS`, which lists folders as `PATH`
    /// does. Pass "" to ignore that variable without adding a layer.
    ///
    /// The first cache that has a ref gives the commit, and the first that has the file or the whole model at that
    /// commit gives the path. Failing that, a layer's file under the same ref serves if the cached tree says that
    /// it is unchanged: it then has the layer's commit. Nothing is ever written in a layer.
    std::vector<Path> layers{};
};

namespace detail {
inline Owned<hfc_cache_options> build([[maybe_unused]] const CacheOptions &given) {
    Owned<hfc_cache_options> options(hfc_cache_options_new());
    for (const auto &[key, value] : given.folders) call(hfc_cache_options_set_folder, options, key, value);
    for (const auto &[key, value] : given.switches) call(hfc_cache_options_set_switch, options, key, value);
    if (given.environment) for (const auto &[name, value] : *given.environment) call(hfc_cache_options_set_variable, options, name, value);
    if (given.environment) hfc_cache_options_ignore_environment(options.get());
    if (given.threads) get(hfc_cache_options_set_threads, options, *given.threads);
    for (const auto &value : given.layers) call(hfc_cache_options_add_layer, options, value);
    return options;
}
} // namespace detail

/// How to reach the Hub. What is not set here comes from the cache's environment. `hfc_hub_open` checks the
/// values.
struct HubOptions {
    /// Sets the Hub's address, instead of `HF_ENDPOINT`.
    std::optional<std::string> endpoint{};
    /// Sets the access token, instead of `HF_TOKEN` and the token file. Unset or an empty one sends none.
    std::optional<std::string> token{};
    /// Sends every request through this proxy, whatever `HTTPS_PROXY` and `NO_PROXY` say. Unset or an empty one is
    /// none.
    std::optional<std::string> proxy{};
    /// Trusts only the certificates of this PEM file, instead of `SSL_CERT_FILE` and the system's roots.
    std::optional<Path> certificates{};
    /// Puts the app's name, such as "my-app/1.2", at the start of the `User-Agent` header.
    std::optional<std::string> user_agent{};
    /// Sets whether to answer from the cache alone, instead of `Switch::offline`.
    std::optional<bool> offline{};
    /// Sets how long to wait for an answer about a revision or a file, overriding `HF_HUB_ETAG_TIMEOUT`. Here 0
    /// means the default, unlike in a lock timeout: that variable, or else 10 seconds.
    std::optional<Duration> metadata_timeout{};
    /// Sets how long a transfer may stall, overriding `HF_HUB_DOWNLOAD_TIMEOUT`. Here 0 means the default, unlike
    /// in a lock timeout: that variable, or else 10 seconds.
    std::optional<Duration> download_timeout{};
    /// Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8.
    std::optional<std::size_t> workers{};
    /// Sets how many times a request is retried while it makes no progress. The default is 5.
    std::optional<std::uint32_t> retries{};
    /// Sets the most connections that all downloads of the client use together, up to 64. Fewer are used when more
    /// add no speed, or when the server objects. The default, 0, is 16, or the number of workers if that is higher.
    std::optional<std::size_t> connections{};
    /// Adds a mirror, whose bytes are tried before the endpoint's, instead of `HFCACHE_MIRRORS`. It never gets the
    /// token.
    std::vector<std::string> mirrors{};
    /// Sets whether estimates and checks for updates go by sizes alone. By default they fetch a few megabytes of
    /// each file of weights that has an old version here, to tell how much of it would be copied.
    bool quick_estimates{};
    /// Sends every request through your own HTTP stack. Proxies and certificates are then that one's business. The
    /// lean build needs it.
    ///
    /// The library keeps `user_data` for as long as the options, their clients, their jobs or a call of `send`
    /// last. Then it calls `release`, which may be unset. It gives up on a `send` that is stuck, so that can be
    /// after all are freed.
    Transport transport{};
};

namespace detail {
inline Owned<hfc_hub_options> build([[maybe_unused]] const HubOptions &given) {
    Owned<hfc_hub_options> options(hfc_hub_options_new());
    if (given.endpoint) call(hfc_hub_options_set_endpoint, options, *given.endpoint);
    if (given.token) call(hfc_hub_options_set_token, options, *given.token);
    if (given.proxy) call(hfc_hub_options_set_proxy, options, *given.proxy);
    if (given.certificates) call(hfc_hub_options_set_certificates, options, *given.certificates);
    if (given.user_agent) call(hfc_hub_options_set_user_agent, options, *given.user_agent);
    if (given.offline) get(hfc_hub_options_set_offline, options, *given.offline);
    if (given.metadata_timeout) get(hfc_hub_options_set_metadata_timeout, options, *given.metadata_timeout);
    if (given.download_timeout) get(hfc_hub_options_set_download_timeout, options, *given.download_timeout);
    if (given.workers) get(hfc_hub_options_set_workers, options, *given.workers);
    if (given.retries) get(hfc_hub_options_set_retries, options, *given.retries);
    if (given.connections) get(hfc_hub_options_set_connections, options, *given.connections);
    for (const auto &value : given.mirrors) call(hfc_hub_options_add_mirror, options, value);
    get(hfc_hub_options_set_quick_estimates, options, given.quick_estimates);
    set_transport(options.get(), given.transport);
    return options;
}
} // namespace detail

/// What to download.
struct DownloadOptions {
    /// Selects which files of a snapshot to download, or all for unset. The patterns are copied. For a model, they
    /// add files of the repo, or drop any but its weights. Downloading a single file ignores them.
    Patterns patterns{};
    /// Fetches and replaces files even if they are cached. The old bytes stay until the new ones are checked.
    bool force{};
    /// Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to the cache. What the
    /// cache has is cloned or copied. A selected file that is there with other content is replaced, and set aside
    /// if it was edited. The result's path is in `folder`.
    std::optional<Path> local_dir{};
    /// Adds a folder whose files are tried before the network, as `Cache::reuse` does. A notice gives the bytes
    /// reused.
    std::vector<Path> reuse{};
    /// Removes the old version of a model once the new one is whole. What is leased stays.
    bool replace_old{};
    /// Makes room first: evicts the least recently used models until the download fits on the disk, and leaves the
    /// cache at no more than this many bytes. Give the highest number for the disk alone.
    ///
    /// The room is reserved against other downloads that make room, in any process. When it cannot be made, nothing
    /// is evicted, and the download fails with `Status::no_space`.
    std::optional<std::uint64_t> max_size{};
};

namespace detail {
inline Owned<hfc_download_options> build([[maybe_unused]] const DownloadOptions &given) {
    Owned<hfc_download_options> options(hfc_download_options_new());
    get(hfc_download_options_set_patterns, options, detail::build(given.patterns));
    get(hfc_download_options_set_force, options, given.force);
    if (given.local_dir) call(hfc_download_options_set_local_dir, options, *given.local_dir);
    for (const auto &value : given.reuse) call(hfc_download_options_add_reuse_folder, options, value);
    get(hfc_download_options_set_replace_old, options, given.replace_old);
    if (given.max_size) get(hfc_download_options_set_max_size, options, *given.max_size);
    return options;
}
} // namespace detail

/// What to scan.
struct ScanOptions {
    /// Scans one repo. Of the shared store, only the files that it links are counted.
    std::optional<Repo> repo{};
    /// Lists only the names of the repos, which takes one read of the root folder. Sizes, times and counts are 0.
    bool repos_only{};
    /// Also lists the repos of the layers, after the cache's own. `Cache::layer_of` tells them apart by their
    /// paths. They add nothing to the size on disk. A layer that cannot be read gives a notice.
    bool layers{};
};

namespace detail {
inline Owned<hfc_scan_options> build([[maybe_unused]] const ScanOptions &given) {
    Owned<hfc_scan_options> options(hfc_scan_options_new());
    if (given.repo) call(hfc_scan_options_set_repo, options, detail::type_of(*given.repo), detail::id_of(*given.repo));
    get(hfc_scan_options_set_repos_only, options, given.repos_only);
    get(hfc_scan_options_set_layers, options, given.layers);
    return options;
}
} // namespace detail

/// How to delete.
struct DeleteOptions {
    /// When a repo is deleted, keeps its partial downloads that are younger than this, since a client that takes no
    /// lock may be writing them. The default is one hour.
    std::optional<Duration> min_age{};
};

namespace detail {
inline Owned<hfc_delete_options> build([[maybe_unused]] const DeleteOptions &given) {
    Owned<hfc_delete_options> options(hfc_delete_options_new());
    if (given.min_age) get(hfc_delete_options_set_min_age, options, *given.min_age);
    return options;
}
} // namespace detail

/// What to prune.
struct PruneOptions {
    /// Also evicts the least recently used models, and revisions that have none, until the cache with its partial
    /// downloads is at most this large. See `hfc_plan_meets_cap`.
    std::optional<std::uint64_t> max_size{};
    /// Keeps partial downloads and unlinked blobs that are younger than this, since a client that takes no lock may
    /// be writing them. The default is one hour. A recorded download is kept until it has been idle for 7 days,
    /// unless this is set below the default.
    std::optional<Duration> min_age{};
    /// With `hfc_prune_options_set_detached`, still spares a revision that has the last copy of a model or a file.
    bool keep_last_copy{};
    /// Also removes every other revision that no ref names, as `hf cache prune` does, unless it is in use or kept.
    bool detached{};
    /// Excludes a repo from the prune, whatever letter case it is cached under. Call it once for each repo.
    std::vector<Repo> protected_repos{};
    /// Evicts until this many bytes of the cache have gone.
    std::optional<std::uint64_t> free_bytes{};
    /// Removes the least recently used models until a download of this many bytes fits on the disk, and under the
    /// size cap if there is one. When it cannot be made to fit, no model is removed, and `hfc_plan_meets_cap` is
    /// false.
    std::optional<std::uint64_t> make_room{};
    /// Evicts all that has not been used for this long.
    std::optional<Duration> older_than{};
};

namespace detail {
inline Owned<hfc_prune_options> build([[maybe_unused]] const PruneOptions &given) {
    Owned<hfc_prune_options> options(hfc_prune_options_new());
    if (given.max_size) get(hfc_prune_options_set_max_size, options, *given.max_size);
    if (given.min_age) get(hfc_prune_options_set_min_age, options, *given.min_age);
    get(hfc_prune_options_set_keep_last_copy, options, given.keep_last_copy);
    get(hfc_prune_options_set_detached, options, given.detached);
    for (const auto &value : given.protected_repos) call(hfc_prune_options_protect, options, detail::type_of(value), detail::id_of(value));
    if (given.free_bytes) get(hfc_prune_options_set_free_bytes, options, *given.free_bytes);
    if (given.make_room) get(hfc_prune_options_set_make_room, options, *given.make_room);
    if (given.older_than) get(hfc_prune_options_set_older_than, options, *given.older_than);
    return options;
}
} // namespace detail

/// What to verify.
struct VerifyOptions {
    /// Verifies one repo.
    std::optional<Repo> repo{};
    /// Verifies one revision of the repo. Unset is "main".
    std::optional<std::string> revision{};
    /// Compares the revision or the folder with a copy of this file list, instead of the cached one.
    std::optional<Tree> tree{};
    /// Verifies a plain folder in place of the cache: against the given tree, or else against what `hf download
    /// --local-dir` recorded in it.
    std::optional<Path> folder{};
    /// Also lists the files that are in the tree but not in the snapshot, as `CheckState::not_downloaded`.
    bool list_not_downloaded{};
};

namespace detail {
inline Owned<hfc_verify_options> build([[maybe_unused]] const VerifyOptions &given) {
    Owned<hfc_verify_options> options(hfc_verify_options_new());
    if (given.repo) call(hfc_verify_options_set_repo, options, detail::type_of(*given.repo), detail::id_of(*given.repo));
    if (given.revision) call(hfc_verify_options_set_revision, options, *given.revision);
    if (given.tree) call(hfc_verify_options_set_tree, options, detail::build(*given.tree));
    if (given.folder) call(hfc_verify_options_set_folder, options, *given.folder);
    get(hfc_verify_options_set_list_not_downloaded, options, given.list_not_downloaded);
    return options;
}
} // namespace detail

/// What to repair.
struct RepairOptions {
    /// Repairs one repo. A corrupt shared file that it uses is dropped from every repo.
    std::optional<Repo> repo{};
    /// Skips hashing, except in repos that hold copies. Corrupt blobs in other repos are then not found.
    bool quick{};
    /// Keeps a ref without a snapshot if it is younger than this and a download seems to be running. The default is
    /// one hour.
    std::optional<Duration> min_age{};
};

namespace detail {
inline Owned<hfc_repair_options> build([[maybe_unused]] const RepairOptions &given) {
    Owned<hfc_repair_options> options(hfc_repair_options_new());
    if (given.repo) call(hfc_repair_options_set_repo, options, detail::type_of(*given.repo), detail::id_of(*given.repo));
    get(hfc_repair_options_set_quick, options, given.quick);
    if (given.min_age) get(hfc_repair_options_set_min_age, options, *given.min_age);
    return options;
}
} // namespace detail

/// What to dedupe.
struct DedupeOptions {
    /// Skips files that are smaller than this. The default is 16 KiB.
    std::optional<std::uint64_t> min_size{};
};

namespace detail {
inline Owned<hfc_dedupe_options> build([[maybe_unused]] const DedupeOptions &given) {
    Owned<hfc_dedupe_options> options(hfc_dedupe_options_new());
    if (given.min_size) get(hfc_dedupe_options_set_min_size, options, *given.min_size);
    return options;
}
} // namespace detail

/// How to import.
struct ImportOptions {
    /// Sets the commit that the files belong to. By default it comes from the folder's metadata, or else its
    /// content.
    std::optional<std::string> commit{};
    /// Sets the ref to point at the commit, or none for unset. The default is "main".
    std::optional<std::string> ref = "main";
};

namespace detail {
inline Owned<hfc_import_options> build([[maybe_unused]] const ImportOptions &given) {
    Owned<hfc_import_options> options(hfc_import_options_new());
    if (given.commit) call(hfc_import_options_set_commit, options, *given.commit);
    call(hfc_import_options_set_ref, options, given.ref);
    return options;
}
} // namespace detail

/// How to export.
struct ExportOptions {
    /// Exports only the files that a copy of these patterns selects, or all for unset.
    Patterns patterns{};
    /// Overwrites files in the folder whose content differs.
    bool overwrite{};
    /// Makes links in place of copies, which takes no space. Where such links cannot be made, the export is
    /// `Status::unsupported`.
    ExportMode mode{};
};

namespace detail {
inline Owned<hfc_export_options> build([[maybe_unused]] const ExportOptions &given) {
    Owned<hfc_export_options> options(hfc_export_options_new());
    get(hfc_export_options_set_patterns, options, detail::build(given.patterns));
    get(hfc_export_options_set_overwrite, options, given.overwrite);
    call(hfc_export_options_set_mode, options, given.mode);
    return options;
}
} // namespace detail

/// How to copy or move.
struct CopyOptions {
    /// Leaves each repo's folder needing nothing outside itself, for `tar` or a container image.
    bool self_contained{};
};

namespace detail {
inline Owned<hfc_copy_options> build([[maybe_unused]] const CopyOptions &given) {
    Owned<hfc_copy_options> options(hfc_copy_options_new());
    get(hfc_copy_options_set_self_contained, options, given.self_contained);
    return options;
}
} // namespace detail

} // namespace hfcache
