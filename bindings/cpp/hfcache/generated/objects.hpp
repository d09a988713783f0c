// Code generated from src/ffi by `make header`. DO NOT EDIT.
// The cache, the Hub client and the other objects, with their calls.
// clang-format off
#pragma once

#include "../control.hpp"
#include "../target.hpp"
#include "../writer.hpp"
#include "options.hpp"

namespace hfcache {

/// An open Hub cache. It keeps no state about the contents, so every call sees what is on disk.
class [[nodiscard]] Cache {
public:
    Cache(Cache &&) = default;
    Cache &operator=(Cache &&) = default;

    /// The absolute path of the folder that holds the repos.
    Path root() const { return detail::to_path(hfc_cache_root(handle_.get())); }

    /// The absolute path of each layer, in the order of lookups.
    std::vector<Path> layers() const { return detail::to_paths(hfc_cache_layer, handle_.get()); }

    /// Returns the layer in which `location` lies: the path of a file, snapshot, model or repo that a lookup or a
    /// listing gave. Unset for one in the writable cache.
    std::optional<Path> layer_of(const Path &location) const;

    /// Tells whether new files are written as copies instead of symlinks, because of the switch or because the file
    /// system has no symlinks.
    ///
    /// The first call may create the root and a test link in it.
    bool uses_copies() const;

    /// Looks for a file in the cache, without using the network or writing.
    ///
    /// `revision` is a ref or a full commit, or unset for "main". `filename` is the file's path in the repo, such
    /// as "onnx/model.onnx". A miss is not an error: the lookup has a state. If the repo is cached only under one
    /// other letter case, that one is used.
    ///
    /// `Status::invalid_argument`: a name is not valid, or would lead out of the cache.
    Lookup resolve(const Repo &repo, std::string_view filename, std::string_view revision = "main") const;

    /// Finds a revision's folder, without checking its files.
    ///
    /// `revision` may be unset for "main". If it is not cached, the call succeeds and the result is unset.
    std::optional<Path> snapshot_path(const Repo &repo, std::string_view revision = "main") const;

    /// Finds a revision's folder, and compares it with the cached tree to see which files it lacks.
    ///
    /// `revision` may be unset for "main", and `patterns` for every file. If the revision is not cached, the call
    /// succeeds and the result is unset. If only its tree is cached, the snapshot is incomplete and its folder may
    /// not exist.
    std::optional<Snapshot> snapshot(const Repo &repo, std::string_view revision = "main", const Patterns &patterns = {}) const;

    /// Resolves a revision once, from the cache alone.
    ///
    /// `revision` may be unset for "main". When its ref is not cached, the call succeeds and the result is unset.
    std::optional<Pin> pin(const Repo &repo, std::string_view revision = "main") const;

    /// Works like `Cache::resolve`, at the pinned commit. For a repo other than the pin's, the ref or commit that
    /// the pin was made from is resolved in that repo.
    Lookup resolve(const Repo &repo, std::string_view filename, const Pin &pin) const;

    /// Reads the commit that a ref points at.
    ///
    /// `name` may be unset for "main". If the ref is not cached or is damaged, the call succeeds and the result is
    /// unset.
    std::optional<std::string> read_ref(const Repo &repo, std::string_view name = "main") const;

    /// Lists a repo's readable refs, sorted by name. A repo that is not cached has none.
    std::vector<Ref> list_refs(const Repo &repo) const;

    /// Points a ref at a commit. `name` may be unset for "main". Call it last, after the files are stored.
    ///
    /// `Status::not_found`: no file of the commit is stored or marked absent.
    void set_ref(const Repo &repo, std::string_view name, std::string_view commit, const Control &control = {}) const;

    /// Records that the Hub has no such file at this commit. No client will ask the Hub for it again, so call this
    /// only when the Hub itself said so.
    ///
    /// `Status::already_exists`: the file is cached.
    void mark_absent(const Repo &repo, std::string_view commit, std::string_view filename, const Control &control = {}) const;

    /// Protects a repo from removal until the hold ends.
    ///
    /// Each write takes a hold itself. Take your own around several writes and the final `Cache::set_ref`: until
    /// the ref is set the revision is detached, and a prune would remove it.
    ///
    /// `Status::busy`: a removal was still running after the lock timeout.
    Hold hold(const Repo &repo, const Control &control = {}) const;

    /// Reads a commit's cached tree.
    ///
    /// If there is none, or it cannot be parsed, the call succeeds and the result is unset.
    ///
    /// `Status::limit_exceeded`: the tree is too large, such as a file of more than 256 MiB.
    std::optional<Tree> read_tree(const Repo &repo, std::string_view commit) const;

    /// Caches a commit's tree. It must list every file, because clients trust it instead of asking the Hub.
    void write_tree(const Repo &repo, std::string_view commit, const Tree &tree, const Control &control = {}) const;

    /// Works out what it would cost to download the files of `tree` that `patterns` select. It writes nothing.
    ///
    /// `name` is the branch or tag that led to `commit`, or unset. `patterns` may be unset, for all files.
    Download estimate(const Repo &repo, std::string_view commit, std::optional<std::string_view> name, const Tree &tree, const Patterns &patterns = {}) const;

    /// Notes that the files which a download lacks are wanted. Until it is finished, every process lists it, and a
    /// prune spares what has arrived, unless it has been idle for 7 days. The built-in client does this itself.
    void record_download(const Download &download) const;

    /// Ends a download whose files are all stored: it moves its ref, if it has one, and drops the record. A ref
    /// that somebody has moved since the download began stays, which is told as a notice. The files that its commit
    /// has too, by the cached tree, are linked there.
    ///
    /// `Status::incomplete`: the files that the error lists are not stored yet.
    void finish_download(const Download &download, const Control &control = {}) const;

    /// Finds a model, without the network and without writing.
    ///
    /// The result is one model, also for a miss: either its `path` or its `problem` is set. When the ref's revision
    /// does not hold the model whole, the newest that does is used, and `is_fallback` says so.
    ModelInfo find_model(std::string_view model) const;

    /// Lists every cached model, whoever downloaded it. It reads no header.
    std::vector<ModelInfo> list_models(const Control &control = {}) const;

    /// Does the same as `Hub::list_models`, from a commit's file list that you have fetched yourself.
    ///
    /// Store each of a model's files that is not cached, and then set the ref. An index may name further files, so
    /// ask again once it is stored.
    std::vector<ModelInfo> models_in_tree(std::string_view model, std::string_view commit, const Tree &tree) const;

    /// Leases one cached file.
    ///
    /// `revision` may be unset for "main". Give the commit, so that the file that you open is the one that is
    /// protected.
    ///
    /// `Status::not_found`: the file is not cached.
    Lease lease_file(const Repo &repo, std::string_view filename, std::string_view revision = "main", const Control &control = {}) const;

    /// Records that a model is in use now, so that a size cap takes it last. A lease and a download do this too.
    ///
    /// `Status::not_found`: the model is not cached. `Status::incomplete`: it lacks the files that the error lists.
    void mark_used(std::string_view model) const;

    /// Keeps a model such as "org/name:Q4_K_M", a repo such as "org/name", or a revision or file as
    /// `hfc_targets_add` takes it.
    ///
    /// `Status::not_found`: it is not cached.
    void keep(std::string_view target, const Control &control = {}) const;

    /// Lifts the keep of a target. For a repo, that is every keep in it.
    ///
    /// `Status::not_found`: it is not kept by that name.
    void unkeep(std::string_view target, const Control &control = {}) const;

    /// Lists all that is kept, sorted by repo.
    std::vector<KeepInfo> list_keeps(const Control &control = {}) const;

    /// Lists the cache, and writes nothing.
    ///
    /// A root that does not exist is an empty cache. An entry with a problem gives a warning, and everything else
    /// is still listed.
    Scan scan(const ScanOptions &options = {}, const Control &control = {}) const;

    /// Plans the removal of repos, revisions and files, with the blobs and shared files that only they use. Nothing
    /// is removed until `Plan::execute`.
    ///
    /// A target that is not cached is not an error: it becomes an item with `Reason::not_cached`, and
    /// `hfc_report_is_complete` is false. Removing a repo's last model, last revision or last file removes the
    /// repo, with its refs.
    ///
    /// `Status::ambiguous`: a short hash fits several revisions, or a name several models, which the message names.
    Plan plan_delete(const std::vector<Target> &targets, const DeleteOptions &options = {}, const Control &control = {}) const;

    /// Plans the removal of leftovers, and of revisions that newer ones have replaced and that nobody has used
    /// since. With no options, no model that loads now is lost. What is leased, kept or exported stays under every
    /// option.
    Plan plan_prune(const PruneOptions &options = {}, const Control &control = {}) const;

    /// Compares what a ref holds with a newer commit's file list that you have fetched yourself. `name` is the ref,
    /// or unset for "main".
    ///
    /// To update, store each `hfc_update_list_file` under that commit, write the tree, and then set the ref.
    Updates updates_in_tree(const Repo &repo, std::string_view name, std::string_view commit, const Tree &tree, const Control &control = {}) const;

    /// Plans the removal of the old versions of what was updated.
    ///
    /// An old version goes only when its successor is whole and the ref has moved. What is gone upstream stays.
    Plan plan_delete_superseded(const Updates &list, const Control &control = {}) const;

    /// Hashes files in parallel, and compares each with its etag, its name in the shared store and its tree.
    ///
    /// It needs no network, writes nothing, and does not make a file look recently used. Damage is a result, not an
    /// error.
    ///
    /// `Status::not_found`: the repo or the revision is not cached.
    Verification verify(const VerifyOptions &options = {}, const Control &control = {}) const;

    /// Plans to repair refs, links and manifests, to turn copies back into links, and to drop corrupt content so
    /// that the next download replaces it.
    ///
    /// `Status::not_found`: the repo is not cached.
    Plan plan_repair(const RepairOptions &options = {}, const Control &control = {}) const;

    /// Plans to replace equal large files, written by any client, with links to one file in the shared store. Each
    /// is hashed first.
    ///
    /// `Status::unsupported`: sharing is switched off, there are no symlinks, or the shared store is of an unknown
    /// version.
    Plan plan_dedupe(const DedupeOptions &options = {}, const Control &control = {}) const;

    /// Copies a plain folder into the cache as one revision. The folder is not changed.
    ///
    /// `Status::mismatch` or `Status::already_exists`: a file contradicts the commit's tree or its cached file;
    /// nothing is stored. `Status::not_found`: there is no such folder.
    Imported import_folder(const Path &folder, const Repo &repo, const ImportOptions &options = {}, const Control &control = {}) const;

    /// Writes a revision's cached files into `folder`, as clones where the file system can make them. `revision`
    /// may be unset for "main".
    ///
    /// A file that is there with the same content is left alone, so an interrupted export can be run again.
    ///
    /// `Status::already_exists`: one is there with other content; nothing is written. `Status::not_found`: it is
    /// not cached.
    Exported export_revision(const Repo &repo, std::string_view revision, const Path &folder, const ExportOptions &options = {}, const Control &control = {}) const;

    /// Plans a copy of repos, revisions, models and files into the cache whose root is `folder`, with their refs
    /// and trees. The folder need not exist. Content that is there already is checked, and not sent again. Nothing
    /// is copied until `Plan::execute`.
    ///
    /// `Status::invalid_argument`: the folder overlaps this cache. `Status::no_space`: it has too little room.
    Plan plan_copy(const std::vector<Target> &targets, const Path &folder, const CopyOptions &options = {}, const Control &control = {}) const;

    /// Plans what `Cache::plan_copy` does, and then the removal of the targets from this cache.
    ///
    /// A repo's files are removed only after their copies are whole and synced. Within one disk no byte is read.
    /// After any interruption, the same plan made again finishes the job.
    ///
    /// `Status::incomplete`: it would take an unfinished download, which must be resumed or discarded first.
    Plan plan_move(const std::vector<Target> &targets, const Path &folder, const CopyOptions &options = {}, const Control &control = {}) const;

    /// Stores those files of `tree` whose content lies under `folder`, before your own transport fetches the rest.
    /// `tree` lists only the files that you want. `folder` may be unset for those of Ollama and LM Studio.
    ///
    /// The folder is walked once, and a file is hashed before it is trusted. The cache gets a clone or a copy, so
    /// the other app's file never changes, and its later edits do not reach the cache.
    std::uint64_t reuse(const std::optional<Path> &folder, const Repo &repo, std::string_view commit, const Tree &tree, const Control &control = {}) const;

    /// Lists the files under `folder` that the writable cache holds too, and writes nothing. `folder` may be unset
    /// for those of Ollama and LM Studio.
    ///
    /// Links and hard links to the cache's files are not listed, since they take no space.
    std::vector<Duplicate> find_duplicates(const std::optional<Path> &folder = {}, const Control &control = {}) const;

    /// Creates a folder for a library's own files and gives its path, like Python's `cached_assets_path`.
    /// `name_space` and `subfolder` may be unset for "default".
    Path asset_path(std::string_view library, std::optional<std::string_view> name_space = {}, std::optional<std::string_view> subfolder = {}) const;

    /// Lists every subfolder of the assets folder, with its size.
    std::vector<FolderUsage> list_assets(const Control &control = {}) const;

    /// Removes a library's assets: all of them when `name_space` is unset, and all of a namespace when `subfolder`
    /// is. What does not exist, or is reached through a symlink, is skipped. A cancel leaves the files that were
    /// not reached.
    std::uint64_t remove_assets(std::string_view library, std::optional<std::string_view> name_space = {}, std::optional<std::string_view> subfolder = {}, const Control &control = {}) const;

    /// Lists what `Cache::clear_xet` would free in each environment of the Xet folder.
    std::vector<FolderUsage> list_xet(const Control &control = {}) const;

    /// Removes what `hf_xet` keeps to speed up uploads. `environment` may be unset for all.
    std::uint64_t clear_xet(std::optional<std::string_view> environment = {}, const Control &control = {}) const;

#include "../members/cache.hpp"

private:
    friend detail::Access;
    explicit Cache(detail::Owned<hfc_cache> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_cache> handle_;
};

namespace detail {
inline Cache take(Owned<hfc_cache> owned) {
    return Access::wrap<Cache>(std::move(owned));
}
} // namespace detail

/// A revision that was resolved to a commit once, so that many files come from that commit even if the ref
/// moves.
class [[nodiscard]] Pin {
public:
    Pin(Pin &&) = default;
    Pin &operator=(Pin &&) = default;

    /// The repo that the pin was made for.
    Repo repo() const { const hfc_pin_info info = detail::raw_row(hfc_pin_copy_info, handle_.get()); return detail::to_repo(info.repo_type, info.repo_id); }

    /// The ref or commit that was asked for.
    std::string requested() const { const hfc_pin_info info = detail::raw_row(hfc_pin_copy_info, handle_.get()); return detail::to_string(info.requested); }

    /// The pinned commit. Give it as the revision to a call that takes no pin.
    std::string commit() const { const hfc_pin_info info = detail::raw_row(hfc_pin_copy_info, handle_.get()); return detail::to_string(info.commit); }

    /// Where the commit came from.
    PinSource source() const { const hfc_pin_info info = detail::raw_row(hfc_pin_copy_info, handle_.get()); return PinSource(info.source); }

private:
    friend detail::Access;
    explicit Pin(detail::Owned<hfc_pin> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_pin> handle_;
};

namespace detail {
inline Pin take(Owned<hfc_pin> owned) {
    return Access::wrap<Pin>(std::move(owned));
}
} // namespace detail

/// Protects a repo from this library's delete, prune, repair and dedupe, in every process, until it is freed.
class [[nodiscard]] Hold {
public:
    Hold(Hold &&) = default;
    Hold &operator=(Hold &&) = default;

    /// Ends it now.
    void release() noexcept { handle_.reset(); }

private:
    friend detail::Access;
    explicit Hold(detail::Owned<hfc_hold> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_hold> handle_;
};

namespace detail {
inline Hold take(Owned<hfc_hold> owned) {
    return Access::wrap<Hold>(std::move(owned));
}
} // namespace detail

/// A client of the Hub that downloads into one cache. Any number of threads may use it at once.
///
/// Its calls may also fail with `Status::offline`, `Status::network`, `Status::bad_reply`,
/// `Status::unauthorized`, `Status::gated_repo`, `Status::repo_not_found` and `Status::revision_not_found`.
class [[nodiscard]] Hub {
public:
    Hub(Hub &&) = default;
    Hub &operator=(Hub &&) = default;

    /// The Hub's address, with no trailing "/" and no password.
    std::string endpoint() const { const hfc_hub_info info = detail::raw_row(hfc_hub_copy_info, handle_.get()); return detail::to_string(info.endpoint); }

    /// Whether it answers from the cache alone.
    bool is_offline() const { const hfc_hub_info info = detail::raw_row(hfc_hub_copy_info, handle_.get()); return info.is_offline; }

    /// Whether it has a token to send.
    bool has_token() const { const hfc_hub_info info = detail::raw_row(hfc_hub_copy_info, handle_.get()); return info.has_token; }

    /// Limits the bytes a second of all downloads of this client, those that are running too. 0 is no limit. Any
    /// thread may call it.
    void set_rate_limit(std::uint64_t bytes_per_second) const;

    /// Resolves a revision once. `revision` may be unset for "main".
    ///
    /// A commit costs no request. Offline, or when the Hub cannot be reached, the cached ref is used, and the pin's
    /// source is `PinSource::fallback`.
    Pin pin(const Repo &repo, std::string_view revision = "main", const Control &control = {}) const;

    /// Fetches the list of a revision's files from the Hub. It never uses the cached tree, and writes nothing.
    /// `revision` may be unset for "main".
    Tree tree(const Repo &repo, std::string_view revision = "main", const Control &control = {}) const;

    /// Downloads a file unless it is cached, resuming any partial download. `revision` may be unset for "main".
    /// Cancelling keeps the partial download.
    ///
    /// `Status::entry_not_found`: the revision has no such file. `Status::mismatch`: the server sent wrong bytes.
    CachedFile download_file(const Repo &repo, std::string_view filename, std::string_view revision = "main", const DownloadOptions &options = {}, const Control &control = {}) const;

    /// Works like `Hub::download_file`, at the pinned commit. A file that is cached costs no request.
    CachedFile download_file(const Repo &repo, std::string_view filename, const Pin &pin, const DownloadOptions &options = {}, const Control &control = {}) const;

    /// Fetches the selected files of a revision in parallel, and moves its ref last. `revision` may be unset for
    /// "main".
    ///
    /// `Status::incomplete`: the Hub cannot be reached, and the cached snapshot lacks the files that the error
    /// lists. `Status::entry_not_found`: the patterns select no file. `Status::no_space`: the files would not fit,
    /// and none was fetched.
    Snapshot download_snapshot(const Repo &repo, std::string_view revision = "main", const DownloadOptions &options = {}, const Control &control = {}) const;

    /// Works like `Hub::download_snapshot`, at the pinned commit.
    Snapshot download_snapshot(const Repo &repo, const Pin &pin, const DownloadOptions &options = {}, const Control &control = {}) const;

    /// Works out what `Hub::download_snapshot` would cost. It writes nothing. `revision` may be unset for "main".
    Download estimate(const Repo &repo, std::string_view revision = "main", const DownloadOptions &options = {}, const Control &control = {}) const;

    /// Fetches what an estimate or a listed download lacks, and moves its ref. The result is the snapshot's folder.
    Path resume(const Download &download, const Control &control = {}) const;

    /// Lists what a repo offers, with sizes and what is here already.
    ///
    /// A name with a tag gives that model alone. One without gives them all, and first the one that it means.
    ///
    /// `Status::entry_not_found`: the repo has no such tag. The message lists those that it has.
    std::vector<ModelInfo> list_models(std::string_view model, const Control &control = {}) const;

    /// Downloads the files that a model lacks, and no others, and returns it.
    ///
    /// Offline, when the Hub cannot be reached, or when upstream no longer has the model, a whole cached one is
    /// used.
    ///
    /// `Status::entry_not_found`: the repo has no such tag. The message lists those that it has.
    ModelInfo download_model(std::string_view model, const DownloadOptions &options = {}, const Control &control = {}) const;

    /// Lists what has changed upstream, for each ref of a repo or, when `repo_id` is unset, of every repo. It
    /// writes nothing, and a new README is no reason for a row.
    ///
    /// `Status::not_found`: the repo is not cached.
    Updates outdated(const std::optional<Repo> &repo = {}, const Control &control = {}) const;

    /// Fetches the new versions of what a repo holds or, when `repo_id` is unset, every repo, and lists what
    /// differed.
    Updates update(const std::optional<Repo> &repo = {}, const DownloadOptions &options = {}, const Control &control = {}) const;

    /// Starts to fetch the files that a model lacks, and no others. All pulls of a client share its connections.
    ///
    /// Whatever fails, a whole cached model answers, with a notice. Otherwise the job fails, with
    /// `Status::entry_not_found` if the repo has no such tag. The message then lists those that it has.
    Job pull(std::string_view model, const DownloadOptions &options = {}) const;

    /// Starts to fetch the new version of one cached model or, when `model` is unset, of all that is cached.
    Job pull_updates(std::optional<std::string_view> model = {}, const DownloadOptions &options = {}) const;

    /// Starts to find what `Hub::pull_updates` would fetch. The job writes nothing.
    Job check_updates(std::optional<std::string_view> model = {}) const;

#include "../members/hub.hpp"

private:
    friend detail::Access;
    explicit Hub(detail::Owned<hfc_hub> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_hub> handle_;
};

namespace detail {
inline Hub take(Owned<hfc_hub> owned) {
    return Access::wrap<Hub>(std::move(owned));
}
} // namespace detail

/// Keeps removals away from some files, until it is freed.
class [[nodiscard]] Lease {
public:
    Lease(Lease &&) = default;
    Lease &operator=(Lease &&) = default;

    /// False when the lease protects nothing: the cache is read-only or full, or its file system has no locks.
    bool is_effective() const { return hfc_lease_is_effective(handle_.get()); }

    /// Ends it now.
    void release() noexcept { handle_.reset(); }

private:
    friend detail::Access;
    explicit Lease(detail::Owned<hfc_lease> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_lease> handle_;
};

namespace detail {
inline Lease take(Owned<hfc_lease> owned) {
    return Access::wrap<Lease>(std::move(owned));
}
} // namespace detail

/// A listing of the cache at one moment.
///
/// Repos, revisions, files and refs are four flat lists, in a stable order. A row says where its children are:
/// a repo's revisions are the `revision_count` rows from index `first_revision` on.
class [[nodiscard]] Scan {
public:
    Scan(Scan &&) = default;
    Scan &operator=(Scan &&) = default;

    /// The bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
    std::uint64_t size_on_disk() const { return hfc_scan_size_on_disk(handle_.get()); }

    /// The repos, sorted by type and then by id.
    List<RepoInfo> repos() const { return detail::whole_list<hfc_scan_copy_repos>(handle_); }

    /// The revisions of all repos. Those of a repo are sorted by commit.
    List<RevisionInfo> revisions() const { return detail::whole_list<hfc_scan_copy_revisions>(handle_); }

    /// The files of all revisions. Those of a revision are sorted by name.
    List<FileInfo> files() const { return detail::whole_list<hfc_scan_copy_files>(handle_); }

    /// The readable refs of all repos. Those of a repo are sorted by commit, and then by name.
    List<Ref> refs() const { return detail::whole_list<hfc_scan_copy_refs>(handle_); }

    /// The partial downloads, unlinked blobs and unused shared files, sorted by path.
    List<Leftover> leftovers() const { return detail::whole_list<hfc_scan_copy_leftovers>(handle_); }

    /// The warnings about entries that have a problem, sorted by path.
    List<Warning> warnings() const { return detail::whole_list<hfc_scan_copy_warnings>(handle_); }

    /// An estimate of what a prune and a dedupe would free.
    Reclaimable reclaimable() const { return detail::one_row(hfc_scan_copy_reclaimable, handle_.get()); }

private:
    friend detail::Access;
    explicit Scan(detail::Owned<hfc_scan> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_scan> handle_;
};

namespace detail {
inline Scan take(Owned<hfc_scan> owned) {
    return Access::wrap<Scan>(std::move(owned));
}
} // namespace detail

/// A list of changes to the cache, with reasons. It is immutable, and making one does not change the cache.
class [[nodiscard]] Plan {
public:
    Plan(Plan &&) = default;
    Plan &operator=(Plan &&) = default;

    /// The items that the plan changes or keeps.
    List<Item> items() const { return detail::whole_list<hfc_plan_copy_items>(handle_); }

    /// The short list to show for a removal or a prune: the models that go, from the least recently used.
    List<Removed> removed() const { return detail::whole_list<hfc_plan_copy_removed>(handle_); }

    /// The bytes that it would free. Blobs, copies, shared files and partial downloads count; refs and trees do
    /// not.
    std::uint64_t freed_bytes() const { const hfc_plan_info info = detail::raw_row(hfc_plan_copy_info, handle_.get()); return info.freed_bytes; }

    /// The bytes that a copy or a move takes in the other cache.
    std::uint64_t needed_bytes() const { const hfc_plan_info info = detail::raw_row(hfc_plan_copy_info, handle_.get()); return info.needed_bytes; }

    /// What `hfc_scan_size_on_disk` will be after it is executed.
    std::uint64_t size_after() const { const hfc_plan_info info = detail::raw_row(hfc_plan_copy_info, handle_.get()); return info.size_after; }

    /// Whether executing it would change anything.
    bool has_changes() const { const hfc_plan_info info = detail::raw_row(hfc_plan_copy_info, handle_.get()); return info.has_changes; }

    /// False if a size cap or room was asked for, and removing everything eligible would not meet it.
    bool meets_cap() const { const hfc_plan_info info = detail::raw_row(hfc_plan_copy_info, handle_.get()); return info.meets_cap; }

    /// For a prune: the bytes that `hfc_prune_options_set_detached` would free besides.
    std::uint64_t detached_bytes() const { const hfc_plan_info info = detail::raw_row(hfc_plan_copy_info, handle_.get()); return info.detached_bytes; }

    /// Each model that is whole now, and that the plan leaves with no whole copy.
    std::vector<std::string> lost_models() const { return detail::to_strings(hfc_plan_lost_model, handle_.get()); }

    /// Executes the plan. Each item is checked again under a lock, and only changed if that is still safe. Nothing
    /// outside the plan changes.
    ///
    /// `Status::ok` does not mean that everything was done, so read the report: an item that is busy, in use or
    /// fails is skipped, and the others go ahead. Cancelling after the work has begun also returns `Status::ok` and
    /// a report.
    ///
    /// `Status::cancelled`: it was cancelled before anything changed.
    Report execute(const Control &control = {}) const;

private:
    friend detail::Access;
    explicit Plan(detail::Owned<hfc_plan> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_plan> handle_;
};

namespace detail {
inline Plan take(Owned<hfc_plan> owned) {
    return Access::wrap<Plan>(std::move(owned));
}
} // namespace detail

/// What verifying found.
class [[nodiscard]] Verification {
public:
    Verification(Verification &&) = default;
    Verification &operator=(Verification &&) = default;

    /// Whether no file is corrupt or missing.
    bool is_intact() const { return hfc_verification_is_intact(handle_.get()); }

    /// The bytes that were hashed. Each blob is read once, however many files link it.
    std::uint64_t bytes_read() const { return hfc_verification_bytes_read(handle_.get()); }

    /// The checks: one for each file of each revision, then one for each blob or shared file that no revision uses.
    List<Check> checks() const { return detail::whole_list<hfc_verification_copy_checks>(handle_); }

    /// The warnings, as in a scan. They include folders that could not be read.
    List<Warning> warnings() const { return detail::whole_list<hfc_verification_copy_warnings>(handle_); }

#include "../members/verification.hpp"

private:
    friend detail::Access;
    explicit Verification(detail::Owned<hfc_verification> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_verification> handle_;
};

namespace detail {
inline Verification take(Owned<hfc_verification> owned) {
    return Access::wrap<Verification>(std::move(owned));
}
} // namespace detail

} // namespace hfcache
