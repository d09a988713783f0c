// Code generated from src/ffi by `make header`. DO NOT EDIT.
// The constants, as scoped enums.
// clang-format off
#pragma once

#ifndef HFCACHE_H
#include <hfcache.h>
#endif

namespace hfcache {

/// How much of a model is cached.
enum class ModelState : hfc_model_state {
    /// None of its weights is here.
    miss = HFC_MODEL_MISS,
    /// All its files are here.
    complete = HFC_MODEL_COMPLETE,
    /// It lacks some files.
    incomplete = HFC_MODEL_INCOMPLETE,
};

/// How a model's weights are stored.
enum class ModelFormat : hfc_model_format {
    /// It is not known, because the model was not found.
    unknown = HFC_FORMAT_UNKNOWN,
    /// GGUF, for llama.cpp.
    gguf = HFC_FORMAT_GGUF,
    /// A diffusers pipeline.
    diffusers = HFC_FORMAT_DIFFUSERS,
    /// Safetensors, in one file or in shards.
    safetensors = HFC_FORMAT_SAFETENSORS,
    /// Safetensors or NumPy files for Apple's MLX.
    mlx = HFC_FORMAT_MLX,
    /// PyTorch's pickles, which this library never opens.
    pytorch = HFC_FORMAT_PYTORCH,
    /// ONNX, with its external data.
    onnx = HFC_FORMAT_ONNX,
    /// Core ML packages.
    coreml = HFC_FORMAT_COREML,
    /// whisper.cpp's files.
    ggml = HFC_FORMAT_GGML,
    /// Any other, such as OpenVINO, TensorFlow or CTranslate2. The model's tag tells which.
    other = HFC_FORMAT_OTHER,
};

/// What a file is to its model.
enum class FileRole : hfc_file_role {
    /// The weights, or one shard of them.
    weights = HFC_ROLE_WEIGHTS,
    /// The projector of a GGUF model that takes images or sound.
    projector = HFC_ROLE_PROJECTOR,
    /// Anything else that it loads with, such as a config, an index, a tokenizer or a head.
    support = HFC_ROLE_SUPPORT,
    /// The vocoder or audio tokenizer of a GGUF model that speaks.
    vocoder = HFC_ROLE_VOCODER,
};

/// The kind of a repo on the Hub.
enum class RepoType : hfc_repo_type {
    /// A model.
    model = HFC_REPO_MODEL,
    /// A dataset.
    dataset = HFC_REPO_DATASET,
    /// A Space.
    space = HFC_REPO_SPACE,
    /// A kernel.
    kernel = HFC_REPO_KERNEL,
};

/// What is wrong with an entry of the cache.
enum class WarningKind : hfc_warning_kind {
    /// The entry is not part of the known cache layout. It is left alone.
    unknown_entry = HFC_WARNING_UNKNOWN_ENTRY,
    /// The entry could not be read, so its contents are not listed.
    unreadable = HFC_WARNING_UNREADABLE,
    /// A link whose target does not exist.
    dangling_link = HFC_WARNING_DANGLING_LINK,
    /// A ref file that does not contain a valid commit.
    damaged_ref = HFC_WARNING_DAMAGED_REF,
    /// A ref whose commit has no snapshot.
    ref_without_snapshot = HFC_WARNING_REF_WITHOUT_SNAPSHOT,
    /// A repo with no `snapshots/`.
    no_snapshots = HFC_WARNING_NO_SNAPSHOTS,
    /// The root's `blobs/` is not a shared store of a known version. It is left alone.
    foreign_store = HFC_WARNING_FOREIGN_STORE,
    /// Folders nest more than 64 deep.
    too_deep = HFC_WARNING_TOO_DEEP,
    /// A removal was interrupted. Running it again, or a prune, finishes it.
    interrupted_removal = HFC_WARNING_INTERRUPTED_REMOVAL,
};

/// The reason that no revision uses a file.
enum class LeftoverKind : hfc_leftover_kind {
    /// An unfinished download or temporary file of any client. It may still be in progress.
    partial = HFC_LEFTOVER_PARTIAL,
    /// A blob that no snapshot links.
    unlinked_blob = HFC_LEFTOVER_UNLINKED_BLOB,
    /// A file in the shared store that nothing links.
    unused_shared_file = HFC_LEFTOVER_UNUSED_SHARED_FILE,
};

/// The result of a call, which says what kind of failure occurred.
enum class Status : hfc_status {
    /// Success.
    ok = HFC_OK,
    /// A name, path or option is not valid, or a required argument is missing.
    invalid_argument = HFC_INVALID_ARGUMENT,
    /// The call needs a repo, revision or file that is not there.
    not_found = HFC_NOT_FOUND,
    /// A name, such as a short hash, matches more than one thing.
    ambiguous = HFC_AMBIGUOUS,
    /// The call would overwrite something, and overwriting was not requested.
    already_exists = HFC_ALREADY_EXISTS,
    /// The user may not do this, or the file system is read-only.
    permission_denied = HFC_PERMISSION_DENIED,
    /// The disk or the quota is full.
    no_space = HFC_NO_SPACE,
    /// Any other failure of the file system.
    io = HFC_IO,
    /// Another writer held a lock for longer than the timeout.
    busy = HFC_BUSY,
    /// The caller cancelled the call.
    cancelled = HFC_CANCELLED,
    /// The bytes do not have the declared size or hash.
    mismatch = HFC_MISMATCH,
    /// The input exceeds a limit on size or nesting.
    limit_exceeded = HFC_LIMIT_EXCEEDED,
    /// This build, file system or configuration does not support the operation.
    unsupported = HFC_UNSUPPORTED,
    /// A snapshot lacks files that cannot be downloaded. The error lists them.
    incomplete = HFC_INCOMPLETE,
    /// The call needs the Hub, and offline mode is on.
    offline = HFC_OFFLINE,
    /// The Hub could not be reached, or kept failing.
    network = HFC_NETWORK,
    /// The Hub's reply is not valid.
    bad_reply = HFC_BAD_REPLY,
    /// The Hub refused the token.
    unauthorized = HFC_UNAUTHORIZED,
    /// The repo is gated, and the user has not been granted access.
    gated_repo = HFC_GATED_REPO,
    /// The Hub has no such repo, or it is private.
    repo_not_found = HFC_REPO_NOT_FOUND,
    /// The repo has no such revision.
    revision_not_found = HFC_REVISION_NOT_FOUND,
    /// The revision has no such file.
    entry_not_found = HFC_ENTRY_NOT_FOUND,
    /// A bug in this library.
    internal = HFC_INTERNAL,
};

/// A folder that Hugging Face libraries use.
enum class Folder : hfc_folder {
    /// The Hugging Face home folder. By default it holds the other folders and the token file.
    home = HFC_FOLDER_HOME,
    /// The cache's root, which holds the repos.
    hub = HFC_FOLDER_HUB,
    /// The folder for files that libraries derive or download themselves.
    assets = HFC_FOLDER_ASSETS,
    /// The folder for what `hf_xet` keeps to speed up uploads.
    xet = HFC_FOLDER_XET,
};

/// An on/off setting that Hugging Face libraries share.
enum class Switch : hfc_switch {
    /// Write real files into snapshots instead of symlinks (`HF_HUB_DISABLE_SYMLINKS`).
    disable_symlinks = HFC_SWITCH_DISABLE_SYMLINKS,
    /// The app should not warn when the file system forces copies (`HF_HUB_DISABLE_SYMLINKS_WARNING`).
    disable_symlinks_warning = HFC_SWITCH_DISABLE_SYMLINKS_WARNING,
    /// Keep new files out of the shared store (`HF_HUB_DISABLE_SHARED_BLOBS` or `HF_HUB_DISABLE_XET`).
    disable_shared_blobs = HFC_SWITCH_DISABLE_SHARED_BLOBS,
    /// Make no network requests (`HF_HUB_OFFLINE`).
    offline = HFC_SWITCH_OFFLINE,
    /// Begin a write even if the disk reports too little room (`HFCACHE_DISABLE_SPACE_CHECK`). APFS leaves out the
    /// space that it would purge.
    disable_space_check = HFC_SWITCH_DISABLE_SPACE_CHECK,
    /// Copy what a download takes from a layer, so that it outlasts the layer (`HFCACHE_COPY_FROM_LAYERS`). By
    /// default it is linked.
    copy_from_layers = HFC_SWITCH_COPY_FROM_LAYERS,
};

/// What the cache knows about a file.
enum class LookupState : hfc_lookup_state {
    /// The file is not cached, and may or may not exist on the Hub.
    miss = HFC_LOOKUP_MISS,
    /// The file is cached.
    cached = HFC_LOOKUP_CACHED,
    /// The cache has recorded that the Hub has no such file at this commit.
    absent = HFC_LOOKUP_ABSENT,
};

/// Whether a snapshot has the files that were asked for.
enum class Completeness : hfc_completeness {
    /// There is no cached tree to compare with.
    unknown = HFC_SNAPSHOT_UNKNOWN,
    /// The snapshot has every file of its tree that the patterns select.
    complete = HFC_SNAPSHOT_COMPLETE,
    /// The snapshot lacks some of the selected files.
    incomplete = HFC_SNAPSHOT_INCOMPLETE,
};

/// Where a pin's commit came from.
enum class PinSource : hfc_pin_source {
    /// The caller gave the commit.
    caller = HFC_PIN_FROM_CALLER,
    /// It came from the cached ref.
    cache = HFC_PIN_FROM_CACHE,
    /// It came from the Hub.
    hub = HFC_PIN_FROM_HUB,
    /// It came from the cached ref, because the Hub could not be reached or offline mode is on. It may be out of
    /// date.
    fallback = HFC_PIN_FROM_FALLBACK,
};

/// What a call is doing.
enum class Phase : hfc_phase {
    /// Anything but a download.
    working = HFC_PHASE_WORKING,
    /// Asking the Hub for the commit and its files. The totals are not known yet, and are 0.
    listing = HFC_PHASE_LISTING,
    /// Another writer has the file. The bytes are those that it has so far.
    waiting = HFC_PHASE_WAITING,
    /// Hashing what an earlier attempt left.
    checking = HFC_PHASE_CHECKING,
    /// Receiving bytes.
    downloading = HFC_PHASE_DOWNLOADING,
    /// Hashing the rest of a file that has arrived, and putting it on disk.
    verifying = HFC_PHASE_VERIFYING,
};

/// What a notice is about.
enum class NoticeKind : hfc_notice_kind {
    /// A ref moved, and a cached file is no longer found through it, because the new commit changed or removed it.
    left_behind = HFC_NOTICE_LEFT_BEHIND,
    /// A ref stays where it was, since the files that it leads to could not be carried to the new commit.
    ref_not_moved = HFC_NOTICE_REF_NOT_MOVED,
    /// The Hub has a newer revision, or may have one, and the cached one is given.
    cached_revision = HFC_NOTICE_CACHED_REVISION,
    /// The Hub refused the token, and the call went on without it or with what is cached.
    token_refused = HFC_NOTICE_TOKEN_REFUSED,
    /// A layer or a folder to reuse files from cannot be read, and is skipped.
    skipped_folder = HFC_NOTICE_SKIPPED_FOLDER,
    /// Files of another app had content that was wanted. The notice has the bytes.
    reused = HFC_NOTICE_REUSED,
    /// A file that somebody had edited was in the way. The message says where it is now.
    set_aside = HFC_NOTICE_SET_ASIDE,
    /// A mirror has failed and is skipped, or has answered in place of an endpoint that is out of reach.
    mirror = HFC_NOTICE_MIRROR,
    /// A model was fetched without large files beside it that no loader is known to read.
    left_out = HFC_NOTICE_LEFT_OUT,
    /// A pull has evicted models to make room. The message has the commands that fetch them again.
    evicted = HFC_NOTICE_EVICTED,
};

/// What happens to the source of a file that is stored.
enum class Transfer : hfc_transfer {
    /// The source is left unchanged.
    copy = HFC_TRANSFER_COPY,
    /// The source is removed on success, and kept on failure. On the cache's own disk, no bytes are copied.
    move = HFC_TRANSFER_MOVE,
};

/// Why a request got no whole reply. It decides whether the request is repeated.
enum class RequestFailure : hfc_request_failure {
    /// The connection broke or timed out. The request is repeated. Give this one when in doubt.
    interrupted = HFC_REQUEST_INTERRUPTED,
    /// No connection was made. The request is repeated, unless the cache can answer.
    unreachable = HFC_REQUEST_UNREACHABLE,
    /// Repeating it would not help, as with a certificate or a proxy's rule.
    refused = HFC_REQUEST_REFUSED,
    /// What came back is not HTTP.
    malformed = HFC_REQUEST_MALFORMED,
    /// The reply's headers are too long.
    head_too_long = HFC_REQUEST_HEAD_TOO_LONG,
};

/// The kind of thing that a plan's item refers to.
enum class ItemKind : hfc_item_kind {
    /// A repo's folder. Its contents are separate items.
    repo = HFC_ITEM_REPO,
    /// A snapshot, with its tree and its records of files that the Hub does not have.
    revision = HFC_ITEM_REVISION,
    /// One entry of a snapshot.
    file = HFC_ITEM_FILE,
    /// A ref.
    ref = HFC_ITEM_REF,
    /// An entry of a repo's `blobs/`.
    blob = HFC_ITEM_BLOB,
    /// A file in the shared store.
    shared_file = HFC_ITEM_SHARED_FILE,
    /// An unfinished download or a temporary file.
    partial = HFC_ITEM_PARTIAL,
    /// The list of the repos that use a file in the shared store.
    manifest = HFC_ITEM_MANIFEST,
    /// Any other file or folder.
    other = HFC_ITEM_OTHER,
    /// A target of a delete that matches nothing in the cache.
    target = HFC_ITEM_TARGET,
};

/// What is done to an item.
enum class Action : hfc_action {
    /// It is left unchanged.
    keep = HFC_ACTION_KEEP,
    /// It is removed.
    remove = HFC_ACTION_REMOVE,
    /// It is replaced with a standard relative link.
    relink = HFC_ACTION_RELINK,
    /// It is written again.
    rewrite = HFC_ACTION_REWRITE,
    /// It is created.
    create = HFC_ACTION_CREATE,
    /// It becomes a link to the shared store.
    share = HFC_ACTION_SHARE,
    /// It is copied into another cache.
    copy = HFC_ACTION_COPY,
};

/// The reason that an item is changed or kept.
enum class Reason : hfc_reason {
    /// The caller named it, or the repo or revision that contains it.
    named = HFC_REASON_NAMED,
    /// No ref points at the revision.
    detached = HFC_REASON_DETACHED,
    /// It is the least recently used, and the cache is over its size cap.
    least_recently_used = HFC_REASON_LEAST_RECENTLY_USED,
    /// Everything that uses it is being removed.
    unused = HFC_REASON_UNUSED,
    /// Nothing links it.
    unlinked = HFC_REASON_UNLINKED,
    /// Its download stopped long ago.
    abandoned = HFC_REASON_ABANDONED,
    /// The repo has no revision left.
    empty = HFC_REASON_EMPTY,
    /// An earlier removal did not finish.
    interrupted = HFC_REASON_INTERRUPTED,
    /// The cache has the same bytes elsewhere.
    duplicate = HFC_REASON_DUPLICATE,
    /// The link is absolute, or otherwise not in the standard form.
    odd_link = HFC_REASON_ODD_LINK,
    /// It is a real file where a link is expected.
    copy = HFC_REASON_COPY,
    /// It is malformed in a way that makes other clients fail.
    damaged = HFC_REASON_DAMAGED,
    /// What it points at does not exist.
    dangling = HFC_REASON_DANGLING,
    /// Its content does not match its hash or size.
    corrupt = HFC_REASON_CORRUPT,
    /// It is not in the cache.
    not_cached = HFC_REASON_NOT_CACHED,
    /// It no longer existed when the plan was executed.
    vanished = HFC_REASON_VANISHED,
    /// Something that is being kept still uses it.
    in_use = HFC_REASON_IN_USE,
    /// Another client is writing there.
    busy = HFC_REASON_BUSY,
    /// It is younger than the minimum age, so a client may still be writing it.
    recent = HFC_REASON_RECENT,
    /// It has changed since the plan was made.
    changed = HFC_REASON_CHANGED,
    /// Its path goes through a symlink, and the library never changes anything through one.
    behind_link = HFC_REASON_BEHIND_LINK,
    /// It holds the last copy of a file.
    last_copy = HFC_REASON_LAST_COPY,
    /// The caller protected its repo.
    protected_repo = HFC_REASON_PROTECTED,
    /// Something that may use it cannot be read.
    unreadable = HFC_REASON_UNREADABLE,
    /// The shared file's manifest is missing or damaged, so its users are not known.
    no_manifest = HFC_REASON_NO_MANIFEST,
    /// It contains something that is not part of the known cache layout.
    unknown = HFC_REASON_UNKNOWN,
    /// The call was cancelled before it reached this item.
    cancelled = HFC_REASON_CANCELLED,
    /// A file system operation failed. The item's detail has the error.
    failed = HFC_REASON_FAILED,
    /// A program has a lease on it, as while it has the model loaded.
    leased = HFC_REASON_LEASED,
    /// The user keeps it: see `Cache::keep`.
    kept = HFC_REASON_KEPT,
    /// A folder of exported links leads to it.
    exported = HFC_REASON_EXPORTED,
    /// It was asked for by its commit.
    pinned = HFC_REASON_PINNED,
    /// It is an old version that was used after the new one arrived.
    still_used = HFC_REASON_STILL_USED,
};

/// How something that is held differs from upstream.
enum class UpdateState : hfc_update_state {
    /// Its content has changed, and an update fetches it.
    changed = HFC_UPDATE_CHANGED,
    /// Only files beside a repo's models have changed, such as the README.
    incidental = HFC_UPDATE_INCIDENTAL,
    /// It is gone or renamed upstream. The old copy stays.
    gone = HFC_UPDATE_GONE,
    /// The Hub has no such repo or ref, or does not show it to this user.
    unavailable = HFC_UPDATE_UNAVAILABLE,
};

/// The result of verifying a file.
enum class CheckState : hfc_check_state {
    /// The content matches every known hash and size, and at least one hash is known.
    good = HFC_CHECK_GOOD,
    /// The content does not match a known hash or size.
    corrupt = HFC_CHECK_CORRUPT,
    /// The snapshot has a link for the file, but its content is gone.
    missing = HFC_CHECK_MISSING,
    /// No hash is known for it, or it cannot be read.
    unverifiable = HFC_CHECK_UNVERIFIABLE,
    /// The tree lists the file, but it was never downloaded. This is not damage.
    not_downloaded = HFC_CHECK_NOT_DOWNLOADED,
};

/// Where an imported revision's commit came from.
enum class CommitSource : hfc_commit_source {
    /// The caller gave it.
    caller = HFC_COMMIT_FROM_CALLER,
    /// `hf download --local-dir` recorded it, and no file has been changed or added since.
    metadata = HFC_COMMIT_FROM_METADATA,
    /// It is a hash of the files' names and contents. The Hub does not know it.
    content = HFC_COMMIT_FROM_CONTENT,
};

/// What the files of an exported folder are.
enum class ExportMode : hfc_export_mode {
    /// Files of their own, which may be edited, and outlast the cache.
    copy = HFC_EXPORT_COPY,
    /// Symlinks. They lead nowhere once the revision is removed or moved, and a write through one corrupts the
    /// cache.
    symlink = HFC_EXPORT_SYMLINK,
    /// Hard links, on the cache's own disk. They outlast a removal, which then frees nothing, and a write in place
    /// corrupts the cache.
    hard_link = HFC_EXPORT_HARD_LINK,
};

} // namespace hfcache
