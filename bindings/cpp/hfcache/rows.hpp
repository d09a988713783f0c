// Code generated from hfcache.h by `make header`. DO NOT EDIT.
// The structs that mirror a C row.
#pragma once

#include "repo.hpp"

namespace hfcache {

/// A branch or a tag, and the commit that it points at.
struct Ref {
    /// The ref's name, such as "main" or "refs/pr/1".
    std::string name;
    /// The commit. Its snapshot may be missing.
    std::string commit;
};

namespace detail {
inline Ref convert(const hfc_ref_info &row, const Shared &) {
    Ref value;
    value.name = to_string(row.name);
    value.commit = to_string(row.commit);
    return value;
}
} // namespace detail

/// Something that a call did other than asked, and that the user may want to know. It is no failure.
struct Notice {
    /// A sentence for people.
    std::string message;
    /// The file concerned, as a path in the repo, or unset.
    std::optional<std::string> filename;
    /// What it is about.
    NoticeKind kind{};
    /// The bytes that were reused, or 0 in a notice of another kind.
    std::uint64_t bytes = 0;
};

namespace detail {
inline Notice convert(const hfc_notice &row, const Shared &) {
    Notice value;
    value.message = to_string(row.message);
    value.filename = to_optional(row.filename);
    value.kind = NoticeKind{row.kind};
    value.bytes = row.bytes;
    return value;
}
} // namespace detail

/// Some bytes of a file that follow each other.
struct ByteRange {
    /// Where they start.
    std::uint64_t offset = 0;
    /// How many they are.
    std::uint64_t size = 0;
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
    std::string id;
    /// The repo's id.
    Repo repo;
    /// The commit, or unset for another client's partial that no cached tree names.
    std::optional<std::string> commit;
    /// The ref that is moved at the end, or unset.
    std::optional<std::string> ref_name;
    /// The bytes that need no fetching: finished files, content that the cache has, and partial downloads.
    std::uint64_t held_bytes = 0;
    /// The bytes still to fetch.
    std::uint64_t needed_bytes = 0;
    /// The free space on the cache's disk. Where the system does not tell, it is the highest number.
    std::uint64_t free_bytes = 0;
    /// When it last made progress.
    Time last_modified;
    /// Whether this library has a record of it. If not, it is an estimate or another client's partial.
    bool is_recorded = false;
    /// Whether some program is writing one of its files right now.
    bool is_active = false;
};

namespace detail {
inline DownloadInfo convert(const hfc_download_info &row, const Shared &) {
    DownloadInfo value;
    value.id = to_string(row.id);
    value.repo = Repo(to_string(row.repo_id), RepoType{row.repo_type});
    value.commit = to_optional(row.commit);
    value.ref_name = to_optional(row.ref_name);
    value.held_bytes = row.held_bytes;
    value.needed_bytes = row.needed_bytes;
    value.free_bytes = row.free_bytes;
    value.last_modified = to_time(row.last_modified_ns);
    value.is_recorded = row.is_recorded;
    value.is_active = row.is_active;
    return value;
}
} // namespace detail

/// One file of a download.
struct DownloadFile {
    /// The file's path in the repo.
    std::string name;
    /// The name of its blob.
    std::string etag;
    /// The Xet hash that the Hub gives, or unset.
    std::optional<std::string> xet_hash;
    /// The size of the content in bytes.
    std::uint64_t size = 0;
    /// The bytes still to fetch. Content that several files share counts for the first of them.
    std::uint64_t needed_bytes = 0;
    /// Whether it is in the snapshot. If not, it needs a write, even when that needs no bytes.
    bool is_stored = false;
};

namespace detail {
inline DownloadFile convert(const hfc_download_file &row, const Shared &) {
    DownloadFile value;
    value.name = to_string(row.name);
    value.etag = to_string(row.etag);
    value.xet_hash = to_optional(row.xet_hash);
    value.size = row.size;
    value.needed_bytes = row.needed_bytes;
    value.is_stored = row.is_stored;
    return value;
}
} // namespace detail

/// One file of a model.
struct ModelFile {
    /// Its path in the repo.
    std::string name;
    /// Where it is, or will be.
    Path path;
    /// Its size in bytes. For a missing file it is 0, except in a list of what a repo offers.
    std::uint64_t size = 0;
    /// What it is to the model.
    FileRole role{};
    /// Whether the snapshot has it.
    bool is_cached = false;
};

namespace detail {
inline ModelFile convert(const hfc_model_file &row, const Shared &) {
    ModelFile value;
    value.name = to_string(row.name);
    value.path = to_path(row.path);
    value.size = row.size;
    value.role = FileRole{row.role};
    value.is_cached = row.is_cached;
    return value;
}
} // namespace detail

/// What a model's headers and config say about it.
struct ModelFacts {
    /// Such as "llama" or "bert", or unset if its files do not say.
    std::optional<std::string> architecture;
    /// Such as "Q4_K_M", "awq 4-bit" or "BF16", or unset if its files do not say.
    std::optional<std::string> quantization;
    /// The elements of all tensors in all shards, or 0 if they cannot be counted.
    std::uint64_t parameters = 0;
    /// The most tokens that it was trained for, or 0 if its files do not say.
    std::uint64_t context_length = 0;
    /// Its format. Only the header tells some MLX models from other safetensors.
    ModelFormat format{};
};

namespace detail {
inline ModelFacts convert(const hfc_model_facts &row, const Shared &) {
    ModelFacts value;
    value.architecture = to_optional(row.architecture);
    value.quantization = to_optional(row.quantization);
    value.parameters = row.parameters;
    value.context_length = row.context_length;
    value.format = ModelFormat{row.format};
    return value;
}
} // namespace detail

/// A file that no revision uses.
struct Leftover {
    /// Why no revision uses it.
    LeftoverKind kind{};
    /// The file.
    Path path;
    /// The repo that it is in, or unset.
    std::optional<Repo> repo;
    /// The size of its content in bytes.
    std::uint64_t size = 0;
    /// When it was last written.
    Time last_modified;
};

namespace detail {
inline Leftover convert(const hfc_leftover &row, const Shared &) {
    Leftover value;
    value.kind = LeftoverKind{row.kind};
    value.path = to_path(row.path);
    value.repo = to_repo(row.repo_type, row.repo_id);
    value.size = row.size;
    value.last_modified = to_time(row.last_modified_ns);
    return value;
}
} // namespace detail

/// A problem with one entry of the cache.
struct Warning {
    /// What is wrong.
    WarningKind kind{};
    /// The file or folder that has the problem.
    Path path;
    /// The repo that it is in, or unset.
    std::optional<Repo> repo;
    /// A sentence that names the path and the cause.
    std::string message;
};

namespace detail {
inline Warning convert(const hfc_warning &row, const Shared &) {
    Warning value;
    value.kind = WarningKind{row.kind};
    value.path = to_path(row.path);
    value.repo = to_repo(row.repo_type, row.repo_id);
    value.message = to_string(row.message);
    return value;
}
} // namespace detail

/// An estimate of the bytes that could be freed. A plan gives the exact figure, after its safety checks.
struct Reclaimable {
    /// Bytes that only detached revisions use. A prune frees them.
    std::uint64_t detached_bytes = 0;
    /// Partial downloads, in progress or not. A prune frees the abandoned ones.
    std::uint64_t partial_bytes = 0;
    /// Unlinked blobs and unused shared files. A prune frees them.
    std::uint64_t unlinked_bytes = 0;
    /// Extra copies of large blobs that several repos hold under the same etag. A dedupe frees them.
    std::uint64_t duplicate_bytes = 0;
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

/// One thing that a plan changes or keeps, with the reason.
struct Item {
    /// The kind of thing that it is.
    ItemKind kind{};
    /// What is done to it.
    Action action{};
    /// Why it is changed or kept.
    Reason reason{};
    /// The reason in a few words, such as "least recently used".
    std::string reason_text;
    /// More about the reason, to show to the user. It may be empty.
    std::string detail;
    /// The file or folder.
    Path path;
    /// The repo that it is in, or unset. For a shared file, the repo whose removal frees it.
    std::optional<Repo> repo;
    /// The revision that it is in, or unset. For a ref, a blob or a shared file, the revision that it is removed with.
    std::optional<std::string> commit;
    /// The bytes that this item alone frees. A revision's blobs are separate items, so no byte is counted twice.
    std::uint64_t freed_bytes = 0;
    /// Whether it is a detached revision with a file that no other revision of its repo has.
    bool is_last_copy = false;
    /// In a copy or a move, the bytes that this item takes in the other cache.
    std::uint64_t needed_bytes = 0;
};

namespace detail {
inline Item convert(const hfc_item &row, const Shared &) {
    Item value;
    value.kind = ItemKind{row.kind};
    value.action = Action{row.action};
    value.reason = Reason{row.reason};
    value.reason_text = to_string(row.reason_text);
    value.detail = to_string(row.detail);
    value.path = to_path(row.path);
    value.repo = to_repo(row.repo_type, row.repo_id);
    value.commit = to_optional(row.commit);
    value.freed_bytes = row.freed_bytes;
    value.is_last_copy = row.is_last_copy;
    value.needed_bytes = row.needed_bytes;
    return value;
}
} // namespace detail

/// A model, or the other files of a repo, that upstream no longer has as they are held.
struct UpdateInfo {
    /// The model's name, or unset for the files that belong to no model, as in a dataset.
    std::optional<std::string> model;
    /// The repo.
    Repo repo;
    /// The ref that was compared.
    std::string ref_name;
    /// The revision that holds it now.
    std::string old_commit;
    /// The commit that the ref names upstream, or unset when that is unavailable.
    std::optional<std::string> new_commit;
    /// What has changed or is gone, for people.
    std::string detail;
    /// The bytes to fetch. A projector that several models use counts for the first of them.
    std::uint64_t download_bytes = 0;
    /// How it differs.
    UpdateState state{};
};

namespace detail {
inline UpdateInfo convert(const hfc_update_info &row, const Shared &) {
    UpdateInfo value;
    value.model = to_optional(row.model);
    value.repo = Repo(to_string(row.repo_id), RepoType{row.repo_type});
    value.ref_name = to_string(row.ref_name);
    value.old_commit = to_string(row.old_commit);
    value.new_commit = to_optional(row.new_commit);
    value.detail = to_string(row.detail);
    value.download_bytes = row.download_bytes;
    value.state = UpdateState{row.state};
    return value;
}
} // namespace detail

/// The result for one verified file.
struct Check {
    /// What was found.
    CheckState state{};
    /// The file.
    Path path;
    /// Its path in the repo. Empty for a blob or a shared file that no revision uses.
    std::string name;
    /// The repo that it is in, or unset.
    std::optional<Repo> repo;
    /// The revision that it is in, or unset.
    std::optional<std::string> commit;
    /// For a corrupt file, the hash or size that it should have. Otherwise unset.
    std::optional<std::string> expected;
    /// For a corrupt file, the hash or size that it has. Otherwise unset.
    std::optional<std::string> actual;
    /// The cause, to show to the user. Empty for a good file.
    std::string detail;
    /// Its size in bytes.
    std::uint64_t size = 0;
    /// Whether there is a tree, and the tree lacks this file.
    bool is_unlisted = false;
};

namespace detail {
inline Check convert(const hfc_check &row, const Shared &) {
    Check value;
    value.state = CheckState{row.state};
    value.path = to_path(row.path);
    value.name = to_string(row.name);
    value.repo = to_repo(row.repo_type, row.repo_id);
    value.commit = to_optional(row.commit);
    value.expected = to_optional(row.expected);
    value.actual = to_optional(row.actual);
    value.detail = to_string(row.detail);
    value.size = row.size;
    value.is_unlisted = row.is_unlisted;
    return value;
}
} // namespace detail

/// A file outside the cache that has the same bytes as one inside, and takes space of its own.
struct Duplicate {
    /// The file outside.
    Path path;
    /// A repo that has the same bytes.
    Repo repo;
    /// That repo's file, under `snapshots/`.
    Path cached_path;
    /// The size in bytes.
    std::uint64_t size = 0;
};

namespace detail {
inline Duplicate convert(const hfc_duplicate &row, const Shared &) {
    Duplicate value;
    value.path = to_path(row.path);
    value.repo = Repo(to_string(row.repo_id), RepoType{row.repo_type});
    value.cached_path = to_path(row.cached_path);
    value.size = row.size;
    return value;
}
} // namespace detail

/// A folder and its disk usage. Links are not followed.
struct FolderUsage {
    /// "library/namespace/subfolder" for assets, and the environment for Xet.
    std::string name;
    /// The folder.
    Path path;
    /// The bytes of its files.
    std::uint64_t size = 0;
    /// When any of its files was last written.
    Time last_modified;
    /// How many files it holds.
    std::size_t file_count = 0;
};

namespace detail {
inline FolderUsage convert(const hfc_folder_usage &row, const Shared &) {
    FolderUsage value;
    value.name = to_string(row.name);
    value.path = to_path(row.path);
    value.size = row.size;
    value.last_modified = to_time(row.last_modified_ns);
    value.file_count = row.file_count;
    return value;
}
} // namespace detail

} // namespace hfcache
