// Code generated from src/ffi by `make header`. DO NOT EDIT.
// The structs that mirror a C row.
// clang-format off
#pragma once

#include "../file_info.hpp"
#include "../list.hpp"
#include "../repo.hpp"

namespace hfcache {

/// One file of a model.
struct ModelFile {
    /// Its path in the repo.
    std::string name{};
    /// Where it is, or will be.
    Path path{};
    /// Its size in bytes. For a missing file it is 0, except in a list of what a repo offers.
    std::uint64_t size{};
    /// What it is to the model.
    FileRole role{};
    /// Whether the snapshot has it.
    bool is_cached{};
};

namespace detail {
inline ModelFile convert(const hfc_model_file &row, const Shared &) {
    ModelFile value;
    value.name = detail::to_string(row.name);
    value.path = detail::to_path(row.path);
    value.size = row.size;
    value.role = FileRole(row.role);
    value.is_cached = row.is_cached;
    return value;
}
} // namespace detail

/// What a model's headers and config say about it.
struct ModelFacts {
    /// Such as "llama" or "bert", or unset if its files do not say.
    std::optional<std::string> architecture{};
    /// Such as "Q4_K_M", "awq 4-bit" or "BF16", or unset if its files do not say.
    std::optional<std::string> quantization{};
    /// The elements of all tensors in all shards, or 0 if they cannot be counted.
    std::uint64_t parameters{};
    /// The most tokens that it was trained for, or 0 if its files do not say.
    std::uint64_t context_length{};
    /// Its format. Only the header tells some MLX models from other safetensors.
    ModelFormat format{};
    /// Why its config gave no facts, with that file's path. Otherwise unset.
    std::optional<std::string> warning{};
};

namespace detail {
inline ModelFacts convert(const hfc_model_facts &row, const Shared &) {
    ModelFacts value;
    value.architecture = detail::to_optional_string(row.architecture);
    value.quantization = detail::to_optional_string(row.quantization);
    value.parameters = row.parameters;
    value.context_length = row.context_length;
    value.format = ModelFormat(row.format);
    value.warning = detail::to_optional_string(row.warning);
    return value;
}
} // namespace detail

/// A file that no revision uses.
struct Leftover {
    /// The file.
    Path path{};
    /// The repo that it is in, or unset.
    std::optional<Repo> repo{};
    /// The size of its content in bytes.
    std::uint64_t size{};
    /// When it was last written.
    Time last_modified{};
    /// Why no revision uses it.
    LeftoverKind kind{};
};

namespace detail {
inline Leftover convert(const hfc_leftover &row, const Shared &) {
    Leftover value;
    value.path = detail::to_path(row.path);
    value.repo = detail::to_optional_repo(row.repo_type, row.repo_id);
    value.size = row.size;
    value.last_modified = detail::to_time(row.last_modified_ns);
    value.kind = LeftoverKind(row.kind);
    return value;
}
} // namespace detail

/// A problem with one entry of the cache.
struct Warning {
    /// The file or folder that has the problem.
    Path path{};
    /// A sentence that names the path and the cause.
    std::string message{};
    /// The repo that it is in, or unset.
    std::optional<Repo> repo{};
    /// What is wrong.
    WarningKind kind{};
};

namespace detail {
inline Warning convert(const hfc_warning &row, const Shared &) {
    Warning value;
    value.path = detail::to_path(row.path);
    value.message = detail::to_string(row.message);
    value.repo = detail::to_optional_repo(row.repo_type, row.repo_id);
    value.kind = WarningKind(row.kind);
    return value;
}
} // namespace detail

/// An estimate of the bytes that could be freed. A plan gives the exact figure, after its safety checks.
struct Reclaimable {
    /// Bytes that only detached revisions use. A prune frees them.
    std::uint64_t detached_bytes{};
    /// Partial downloads, in progress or not. A prune frees the abandoned ones.
    std::uint64_t partial_bytes{};
    /// Unlinked blobs and unused shared files. A prune frees them.
    std::uint64_t unlinked_bytes{};
    /// Extra copies of large blobs that several repos hold under the same etag. A dedupe frees them.
    std::uint64_t duplicate_bytes{};
};

namespace detail {
inline Reclaimable convert(const hfc_reclaimable &row, const Shared &) {
    Reclaimable value;
    value.detached_bytes = row.detached_bytes;
    value.partial_bytes = row.partial_bytes;
    value.unlinked_bytes = row.unlinked_bytes;
    value.duplicate_bytes = row.duplicate_bytes;
    return value;
}
} // namespace detail

/// A file that is in the cache.
struct CachedFile {
    /// The path to open, which is under `snapshots/`.
    Path path{};
    /// The blob that the file links to, or the file's own path for a copy.
    Path blob_path{};
    /// The commit that it belongs to.
    std::string commit{};
    /// The file's etag, which names its blob. Unset for a copy.
    std::optional<std::string> etag{};
    /// Its size in bytes.
    std::uint64_t size{};
};

namespace detail {
inline CachedFile convert(const hfc_cached_file &row, const Shared &) {
    CachedFile value;
    value.path = detail::to_path(row.path);
    value.blob_path = detail::to_path(row.blob_path);
    value.commit = detail::to_string(row.commit);
    value.etag = detail::to_optional_string(row.etag);
    value.size = row.size;
    return value;
}
} // namespace detail

/// A branch or a tag, and the commit that it points at.
struct Ref {
    /// The ref's name, such as "main" or "refs/pr/1".
    std::string name{};
    /// The commit. Its snapshot may be missing.
    std::string commit{};
};

namespace detail {
inline Ref convert(const hfc_ref_info &row, const Shared &) {
    Ref value;
    value.name = detail::to_string(row.name);
    value.commit = detail::to_string(row.commit);
    return value;
}
} // namespace detail

/// The progress of a call. A download's counts never go back. Other calls count each stage from zero.
struct Progress {
    /// Bytes read, written or freed so far.
    std::uint64_t done_bytes{};
    /// The total number of bytes.
    std::uint64_t total_bytes{};
    /// Files or steps finished so far.
    std::uint64_t done_items{};
    /// The total number of files or steps.
    std::uint64_t total_items{};
    /// Bytes that a download has received. Its speed is how fast this grows.
    std::uint64_t network_bytes{};
    /// The part of `done_bytes` that a download found on disk.
    std::uint64_t found_bytes{};
    /// The file that the phase is about, as a path in the repo, or unset.
    std::string filename{};
    /// What the call is doing.
    Phase phase{};
    /// The bytes that a download has copied from an old version. They are among those found. This count alone goes
    /// back, when the hash shows that some must be fetched after all.
    std::uint64_t copied_bytes{};
};

namespace detail {
inline Progress convert(const hfc_progress &row, const Shared &) {
    Progress value;
    value.done_bytes = row.done_bytes;
    value.total_bytes = row.total_bytes;
    value.done_items = row.done_items;
    value.total_items = row.total_items;
    value.network_bytes = row.network_bytes;
    value.found_bytes = row.found_bytes;
    value.filename = detail::to_string(row.filename);
    value.phase = Phase(row.phase);
    value.copied_bytes = row.copied_bytes;
    return value;
}
} // namespace detail

/// Something that a call did other than asked, and that the user may want to know. It is no failure.
struct Notice {
    /// A sentence for people.
    std::string message{};
    /// The file concerned, as a path in the repo, or unset.
    std::optional<std::string> filename{};
    /// What it is about.
    NoticeKind kind{};
    /// The bytes that were reused, or 0 in a notice of another kind.
    std::uint64_t bytes{};
};

namespace detail {
inline Notice convert(const hfc_notice &row, const Shared &) {
    Notice value;
    value.message = detail::to_string(row.message);
    value.filename = detail::to_optional_string(row.filename);
    value.kind = NoticeKind(row.kind);
    value.bytes = row.bytes;
    return value;
}
} // namespace detail

/// Some bytes of a file that follow each other.
struct ByteRange {
    /// Where they start.
    std::uint64_t offset{};
    /// How many they are.
    std::uint64_t size{};
};

namespace detail {
inline ByteRange convert(const hfc_byte_range &row, const Shared &) {
    ByteRange value;
    value.offset = row.offset;
    value.size = row.size;
    return value;
}
} // namespace detail

/// What a download is for, and what it still costs.
struct DownloadInfo {
    /// Names it in every process. The same selection of the same commit has the same id.
    std::string id{};
    /// The repo's id.
    Repo repo{};
    /// The commit, or unset for another client's partial that no cached tree names.
    std::optional<std::string> commit{};
    /// The ref that is moved at the end, or unset.
    std::optional<std::string> ref_name{};
    /// The bytes that need no fetching: finished files, content that the cache has, and partial downloads.
    std::uint64_t held_bytes{};
    /// The bytes still to fetch.
    std::uint64_t needed_bytes{};
    /// The free space on the cache's disk. Where the system does not tell, it is the highest number.
    std::uint64_t free_bytes{};
    /// When it last made progress.
    Time last_modified{};
    /// Whether this library has a record of it. If not, it is an estimate or another client's partial.
    bool is_recorded{};
    /// Whether some program is writing one of its files right now.
    bool is_active{};
    /// The part of `needed_bytes` that a Hub's estimate expects to come over the network. An old version has the
    /// rest.
    std::uint64_t expected_bytes{};
};

namespace detail {
inline DownloadInfo convert(const hfc_download_info &row, const Shared &) {
    DownloadInfo value;
    value.id = detail::to_string(row.id);
    value.repo = detail::to_repo(row.repo_type, row.repo_id);
    value.commit = detail::to_optional_string(row.commit);
    value.ref_name = detail::to_optional_string(row.ref_name);
    value.held_bytes = row.held_bytes;
    value.needed_bytes = row.needed_bytes;
    value.free_bytes = row.free_bytes;
    value.last_modified = detail::to_time(row.last_modified_ns);
    value.is_recorded = row.is_recorded;
    value.is_active = row.is_active;
    value.expected_bytes = row.expected_bytes;
    return value;
}
} // namespace detail

/// One file of a download.
struct DownloadFile {
    /// The file's path in the repo.
    std::string name{};
    /// The name of its blob.
    std::string etag{};
    /// The Xet hash that the Hub gives, or unset.
    std::optional<std::string> xet_hash{};
    /// The size of the content in bytes.
    std::uint64_t size{};
    /// The bytes still to fetch. Content that several files share counts for the first of them.
    std::uint64_t needed_bytes{};
    /// Whether it is in the snapshot. If not, it needs a write, even when that needs no bytes.
    bool is_stored{};
    /// The part of `needed_bytes` that a Hub's estimate expects to come over the network. An old version has the
    /// rest.
    std::uint64_t expected_bytes{};
};

namespace detail {
inline DownloadFile convert(const hfc_download_file &row, const Shared &) {
    DownloadFile value;
    value.name = detail::to_string(row.name);
    value.etag = detail::to_string(row.etag);
    value.xet_hash = detail::to_optional_string(row.xet_hash);
    value.size = row.size;
    value.needed_bytes = row.needed_bytes;
    value.is_stored = row.is_stored;
    value.expected_bytes = row.expected_bytes;
    return value;
}
} // namespace detail

/// Something that is kept.
struct KeepInfo {
    /// As `Cache::unkeep` and `hfc_targets_add` take it.
    std::string target{};
};

namespace detail {
inline KeepInfo convert(const hfc_keep_info &row, const Shared &) {
    KeepInfo value;
    value.target = detail::to_string(row.target);
    return value;
}
} // namespace detail

/// One thing that a plan changes or keeps, with the reason.
struct Item {
    /// The file or folder.
    Path path{};
    /// The repo that it is in, or unset. For a shared file, the repo whose removal frees it.
    std::optional<Repo> repo{};
    /// The revision that it is in, or unset. For a ref, a blob or a shared file, the revision that it is removed
    /// with.
    std::optional<std::string> commit{};
    /// The reason in a few words, such as "least recently used".
    std::string reason_text{};
    /// More about the reason, to show to the user. It may be empty.
    std::string detail{};
    /// The bytes that this item alone frees. A revision's blobs are separate items, so no byte is counted twice.
    std::uint64_t freed_bytes{};
    /// The kind of thing that it is.
    ItemKind kind{};
    /// What is done to it.
    Action action{};
    /// Why it is changed or kept.
    Reason reason{};
    /// Whether it is a detached revision with a file that no other revision of its repo has.
    bool is_last_copy{};
    /// In a copy or a move, the bytes that this item takes in the other cache.
    std::uint64_t needed_bytes{};
};

namespace detail {
inline Item convert(const hfc_item &row, const Shared &) {
    Item value;
    value.path = detail::to_path(row.path);
    value.repo = detail::to_optional_repo(row.repo_type, row.repo_id);
    value.commit = detail::to_optional_string(row.commit);
    value.reason_text = detail::to_string(row.reason_text);
    value.detail = detail::to_string(row.detail);
    value.freed_bytes = row.freed_bytes;
    value.kind = ItemKind(row.kind);
    value.action = Action(row.action);
    value.reason = Reason(row.reason);
    value.is_last_copy = row.is_last_copy;
    value.needed_bytes = row.needed_bytes;
    return value;
}
} // namespace detail

/// A model that a plan removes from one revision, or a revision that has none.
struct Removed {
    /// The model's name, or unset for a revision that has none.
    std::optional<std::string> model{};
    /// Its repo.
    Repo repo{};
    /// The revision.
    std::string commit{};
    /// The bytes of its files. Those that something else uses are not freed.
    std::uint64_t size{};
    /// When it was last used.
    Time last_used{};
    /// Whether another version of the model stays.
    bool is_old_version{};
};

namespace detail {
inline Removed convert(const hfc_removed &row, const Shared &) {
    Removed value;
    value.model = detail::to_optional_string(row.model);
    value.repo = detail::to_repo(row.repo_type, row.repo_id);
    value.commit = detail::to_string(row.commit);
    value.size = row.size;
    value.last_used = detail::to_time(row.last_used_ns);
    value.is_old_version = row.is_old_version;
    return value;
}
} // namespace detail

/// A model, or the other files of a repo, that upstream no longer has as they are held.
struct UpdateInfo {
    /// The model's name, or unset for the files that belong to no model, as in a dataset.
    std::optional<std::string> model{};
    /// The repo.
    Repo repo{};
    /// The ref that was compared.
    std::string ref_name{};
    /// The revision that holds it now.
    std::string old_commit{};
    /// The commit that the ref names upstream, or unset when that is unavailable.
    std::optional<std::string> new_commit{};
    /// What has changed or is gone, for people.
    std::string detail{};
    /// The bytes to fetch. A projector that several models use counts for the first of them.
    std::uint64_t download_bytes{};
    /// How it differs.
    UpdateState state{};
    /// The part of `download_bytes` that a check expects to come over the network. The old version has the rest.
    std::uint64_t expected_bytes{};
};

namespace detail {
inline UpdateInfo convert(const hfc_update_info &row, const Shared &) {
    UpdateInfo value;
    value.model = detail::to_optional_string(row.model);
    value.repo = detail::to_repo(row.repo_type, row.repo_id);
    value.ref_name = detail::to_string(row.ref_name);
    value.old_commit = detail::to_string(row.old_commit);
    value.new_commit = detail::to_optional_string(row.new_commit);
    value.detail = detail::to_string(row.detail);
    value.download_bytes = row.download_bytes;
    value.state = UpdateState(row.state);
    value.expected_bytes = row.expected_bytes;
    return value;
}
} // namespace detail

/// What a job has done.
struct JobResult {
    /// After a pull, what to give the model's loader. Otherwise unset.
    std::optional<Path> path{};
    /// After an update, the bytes that removing the old versions has freed.
    std::uint64_t freed_bytes{};
    /// After a pull, whether the model differs from what the cache would have given before. If so, load it again.
    bool is_new{};
    /// After a pull, whether this is the cached model, since the Hub's could not be had.
    bool is_fallback{};
};

namespace detail {
inline JobResult convert(const hfc_job_result &row, const Shared &) {
    JobResult value;
    value.path = detail::to_optional_path(row.path);
    value.freed_bytes = row.freed_bytes;
    value.is_new = row.is_new;
    value.is_fallback = row.is_fallback;
    return value;
}
} // namespace detail

/// The result for one verified file.
struct Check {
    /// The file.
    Path path{};
    /// Its path in the repo. Empty for a blob or a shared file that no revision uses.
    std::string name{};
    /// The repo that it is in, or unset.
    std::optional<Repo> repo{};
    /// The revision that it is in, or unset.
    std::optional<std::string> commit{};
    /// For a corrupt file, the hash or size that it should have. Otherwise unset.
    std::optional<std::string> expected{};
    /// For a corrupt file, the hash or size that it has. Otherwise unset.
    std::optional<std::string> actual{};
    /// The cause, to show to the user. Empty for a good file.
    std::string detail{};
    /// Its size in bytes.
    std::uint64_t size{};
    /// What was found.
    CheckState state{};
    /// Whether there is a tree, and the tree lacks this file.
    bool is_unlisted{};
};

namespace detail {
inline Check convert(const hfc_check &row, const Shared &) {
    Check value;
    value.path = detail::to_path(row.path);
    value.name = detail::to_string(row.name);
    value.repo = detail::to_optional_repo(row.repo_type, row.repo_id);
    value.commit = detail::to_optional_string(row.commit);
    value.expected = detail::to_optional_string(row.expected);
    value.actual = detail::to_optional_string(row.actual);
    value.detail = detail::to_string(row.detail);
    value.size = row.size;
    value.state = CheckState(row.state);
    value.is_unlisted = row.is_unlisted;
    return value;
}
} // namespace detail

/// A file outside the cache that has the same bytes as one inside, and takes space of its own.
struct Duplicate {
    /// The file outside.
    Path path{};
    /// A repo that has the same bytes.
    Repo repo{};
    /// That repo's file, under `snapshots/`.
    Path cached_path{};
    /// The size in bytes.
    std::uint64_t size{};
};

namespace detail {
inline Duplicate convert(const hfc_duplicate &row, const Shared &) {
    Duplicate value;
    value.path = detail::to_path(row.path);
    value.repo = detail::to_repo(row.repo_type, row.repo_id);
    value.cached_path = detail::to_path(row.cached_path);
    value.size = row.size;
    return value;
}
} // namespace detail

/// A folder and its disk usage. Links are not followed.
struct FolderUsage {
    /// "library/namespace/subfolder" for assets, and the environment for Xet.
    std::string name{};
    /// The folder.
    Path path{};
    /// The bytes of its files.
    std::uint64_t size{};
    /// When any of its files was last written.
    Time last_modified{};
    /// How many files it holds.
    std::size_t file_count{};
};

namespace detail {
inline FolderUsage convert(const hfc_folder_usage &row, const Shared &) {
    FolderUsage value;
    value.name = detail::to_string(row.name);
    value.path = detail::to_path(row.path);
    value.size = row.size;
    value.last_modified = detail::to_time(row.last_modified_ns);
    value.file_count = row.file_count;
    return value;
}
} // namespace detail

/// The files of one revision that load together.
struct ModelInfo {
    /// The name that it is listed under, such as "org/name:Q4_K_M". Every call that takes a model takes it.
    std::string name{};
    /// What to give the loader: the first GGUF shard, ONNX graph or Core ML package, a file that is a model by
    /// itself, or else the model's folder. Unset unless the model is complete.
    Path path{};
    /// Its projector, if it has one and that is cached. Otherwise unset.
    std::optional<Path> projector{};
    /// Why it cannot be loaded, with the missing files or the names that are cached. Unset when it is complete.
    std::string problem{};
    /// Its repo.
    Repo repo{};
    /// The commit that all its files come from. Unset when it was not found.
    std::string commit{};
    /// The bytes of its files.
    std::uint64_t size{};
    /// In a list of the cache: the bytes that removing it would free.
    std::uint64_t freed_bytes{};
    /// In a list of what a repo offers: the bytes to fetch.
    std::uint64_t download_bytes{};
    /// In a list of the cache: when it was last used. Otherwise 0.
    Time last_used{};
    /// Its files.
    std::vector<ModelFile> files{};
    /// How much of it is cached.
    ModelState state{};
    /// Its format, as far as names tell.
    ModelFormat format{};
    /// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
    bool is_fallback{};
    /// In a list of the cache: the id of the paused or running download of it, or of its next version. Otherwise
    /// unset.
    std::optional<std::string> download_id{};
    /// The bytes that this download has so far. `download_bytes` has the rest.
    std::uint64_t held_bytes{};
    /// Whether some program is at that download right now.
    bool is_downloading{};
    /// In a list of the cache: whether a program has a lease on it.
    bool is_in_use{};
    /// In a list of the cache: whether it is kept.
    bool is_kept{};
    /// Its name with a tag, which means this model alone where a name with none would mean its repo.
    std::string tagged_name{};

#include "../members/model_info.hpp"
};

namespace detail {
inline ModelInfo convert(const hfc_model_info &row, const Shared &owner) {
    ModelInfo value;
    value.name = detail::to_string(row.name);
    value.path = detail::to_path(row.path);
    value.projector = detail::to_optional_path(row.projector_path);
    value.problem = detail::to_string(row.problem);
    value.repo = detail::to_repo(row.repo_type, row.repo_id);
    value.commit = detail::to_string(row.commit);
    value.size = row.size;
    value.freed_bytes = row.freed_bytes;
    value.download_bytes = row.download_bytes;
    value.last_used = detail::to_time(row.last_used_ns);
    value.files = list<hfc_model_list_copy_files>(owner, row.first_file, row.file_count).to_vector();
    value.state = ModelState(row.state);
    value.format = ModelFormat(row.format);
    value.is_fallback = row.is_fallback;
    value.download_id = detail::to_optional_string(row.download_id);
    value.held_bytes = row.held_bytes;
    value.is_downloading = row.is_downloading;
    value.is_in_use = row.is_in_use;
    value.is_kept = row.is_kept;
    value.tagged_name = detail::to_string(row.tagged_name);
    return value;
}
} // namespace detail

/// One snapshot of a repo.
struct RevisionInfo {
    /// The snapshot's name: its commit, unless a client named it otherwise.
    std::string commit{};
    /// Its folder.
    Path path{};
    /// The bytes of its files, with each blob counted once. Other revisions may share them.
    std::uint64_t size{};
    /// When any of its files was last read.
    Time last_accessed{};
    /// When any of its files was last written.
    Time last_modified{};
    /// Its repo's place in the scan's list.
    std::size_t repo_index{};
    /// Its files.
    List<FileInfo> files{};
    /// Its refs.
    List<Ref> refs{};
    /// Whether it is a commit that no ref points at.
    bool is_detached{};
};

namespace detail {
inline RevisionInfo convert(const hfc_revision_info &row, const Shared &owner) {
    RevisionInfo value;
    value.commit = detail::to_string(row.commit);
    value.path = detail::to_path(row.path);
    value.size = row.size;
    value.last_accessed = detail::to_time(row.last_accessed_ns);
    value.last_modified = detail::to_time(row.last_modified_ns);
    value.repo_index = row.repo_index;
    value.files = list<hfc_scan_copy_files>(owner, row.first_file, row.file_count);
    value.refs = list<hfc_scan_copy_refs>(owner, row.first_ref, row.ref_count);
    value.is_detached = row.is_detached;
    return value;
}
} // namespace detail

/// One repo in the cache.
struct RepoInfo {
    /// "name" or "org/name".
    Repo repo{};
    /// Its folder.
    Path path{};
    /// The bytes of its revisions' files, with each blob counted once. With no revision, the bytes of its blobs. A
    /// shared file counts in every repo that uses it.
    std::uint64_t size{};
    /// When any of its files was last read.
    Time last_accessed{};
    /// When any of its files was last written.
    Time last_modified{};
    /// How many distinct blobs and copies `size` counts.
    std::size_t file_count{};
    /// Its revisions.
    List<RevisionInfo> revisions{};
    /// Its refs.
    List<Ref> refs{};
};

namespace detail {
inline RepoInfo convert(const hfc_repo_info &row, const Shared &owner) {
    RepoInfo value;
    value.repo = detail::to_repo(row.repo_type, row.repo_id);
    value.path = detail::to_path(row.path);
    value.size = row.size;
    value.last_accessed = detail::to_time(row.last_accessed_ns);
    value.last_modified = detail::to_time(row.last_modified_ns);
    value.file_count = row.file_count;
    value.revisions = list<hfc_scan_copy_revisions>(owner, row.first_revision, row.revision_count);
    value.refs = list<hfc_scan_copy_refs>(owner, row.first_ref, row.ref_count);
    return value;
}
} // namespace detail

} // namespace hfcache
