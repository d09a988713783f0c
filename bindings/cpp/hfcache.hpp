// hfcache for C++17: the Hugging Face Hub's local cache. MIT licence.
//
// This header only translates. hfcache.h describes each call and constant in full, under the same name.
//
// Errors   A call that fails throws hfcache::Error. A miss is a result: a false Lookup, or std::nullopt.
// Objects  Classes own what they stand for and are move-only. Structs are plain values. Each stays valid when the
//          object that gave it is gone.
// Threads  Any number of threads may call the const members of an object at once.
// Strings  They are UTF-8. On Unix a file name is its bytes.

#ifndef HFCACHE_HPP
#define HFCACHE_HPP

#include "hfcache.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace hfcache {

using Path = std::filesystem::path;
using Time = std::chrono::system_clock::time_point;
using Duration = std::chrono::milliseconds;

// ---- Constants ----

/// The class of a failure.
enum class Status : hfc_status {
    ok = HFC_OK,
    invalid_argument = HFC_INVALID_ARGUMENT,
    not_found = HFC_NOT_FOUND,
    ambiguous = HFC_AMBIGUOUS,
    already_exists = HFC_ALREADY_EXISTS,
    permission_denied = HFC_PERMISSION_DENIED,
    no_space = HFC_NO_SPACE,
    io = HFC_IO,
    busy = HFC_BUSY,
    cancelled = HFC_CANCELLED,
    mismatch = HFC_MISMATCH,
    limit_exceeded = HFC_LIMIT_EXCEEDED,
    unsupported = HFC_UNSUPPORTED,
    incomplete = HFC_INCOMPLETE,
    offline = HFC_OFFLINE,
    network = HFC_NETWORK,
    bad_reply = HFC_BAD_REPLY,
    unauthorized = HFC_UNAUTHORIZED,
    gated_repo = HFC_GATED_REPO,
    repo_not_found = HFC_REPO_NOT_FOUND,
    revision_not_found = HFC_REVISION_NOT_FOUND,
    entry_not_found = HFC_ENTRY_NOT_FOUND,
    internal = HFC_INTERNAL,
};

/// The kinds of repo on the Hub.
enum class RepoType : hfc_repo_type {
    model = HFC_REPO_MODEL,
    dataset = HFC_REPO_DATASET,
    space = HFC_REPO_SPACE,
    kernel = HFC_REPO_KERNEL,
};

/// The folders of the ecosystem.
enum class Folder : hfc_folder {
    home = HFC_FOLDER_HOME,
    hub = HFC_FOLDER_HUB,
    assets = HFC_FOLDER_ASSETS,
    xet = HFC_FOLDER_XET,
};

/// The on/off settings of the ecosystem.
enum class Switch : hfc_switch {
    disable_symlinks = HFC_SWITCH_DISABLE_SYMLINKS,
    disable_symlinks_warning = HFC_SWITCH_DISABLE_SYMLINKS_WARNING,
    disable_shared_blobs = HFC_SWITCH_DISABLE_SHARED_BLOBS,
    offline = HFC_SWITCH_OFFLINE,
};

/// What the cache knows about a file. `absent`: the Hub has no such file at this commit.
enum class LookupState : hfc_lookup_state {
    miss = HFC_LOOKUP_MISS,
    cached = HFC_LOOKUP_CACHED,
    absent = HFC_LOOKUP_ABSENT,
};

/// Where a pin's commit came from. `fallback`: the cached ref, because the Hub was out of reach.
enum class PinSource : hfc_pin_source {
    caller = HFC_PIN_FROM_CALLER,
    cache = HFC_PIN_FROM_CACHE,
    hub = HFC_PIN_FROM_HUB,
    fallback = HFC_PIN_FROM_FALLBACK,
};

/// Whether a snapshot has the files that were asked for. `unknown`: no tree is cached.
enum class Completeness : hfc_completeness {
    unknown = HFC_SNAPSHOT_UNKNOWN,
    complete = HFC_SNAPSHOT_COMPLETE,
    incomplete = HFC_SNAPSHOT_INCOMPLETE,
};

/// What is wrong with an entry of the cache.
enum class WarningKind : hfc_warning_kind {
    unknown_entry = HFC_WARNING_UNKNOWN_ENTRY,
    unreadable = HFC_WARNING_UNREADABLE,
    dangling_link = HFC_WARNING_DANGLING_LINK,
    damaged_ref = HFC_WARNING_DAMAGED_REF,
    ref_without_snapshot = HFC_WARNING_REF_WITHOUT_SNAPSHOT,
    no_snapshots = HFC_WARNING_NO_SNAPSHOTS,
    foreign_store = HFC_WARNING_FOREIGN_STORE,
    too_deep = HFC_WARNING_TOO_DEEP,
    interrupted_removal = HFC_WARNING_INTERRUPTED_REMOVAL,
};

/// Why a file is of no use to any revision.
enum class LeftoverKind : hfc_leftover_kind {
    partial = HFC_LEFTOVER_PARTIAL,
    unlinked_blob = HFC_LEFTOVER_UNLINKED_BLOB,
    unused_shared_file = HFC_LEFTOVER_UNUSED_SHARED_FILE,
};

/// What becomes of a file that is stored.
enum class Transfer : hfc_transfer {
    copy = HFC_TRANSFER_COPY,
    move = HFC_TRANSFER_MOVE,
};

/// What an item of a plan is.
enum class ItemKind : hfc_item_kind {
    repo = HFC_ITEM_REPO,
    revision = HFC_ITEM_REVISION,
    file = HFC_ITEM_FILE,
    ref = HFC_ITEM_REF,
    blob = HFC_ITEM_BLOB,
    shared_file = HFC_ITEM_SHARED_FILE,
    partial = HFC_ITEM_PARTIAL,
    manifest = HFC_ITEM_MANIFEST,
    other = HFC_ITEM_OTHER,
    target = HFC_ITEM_TARGET,
};

/// What is done to an item.
enum class Action : hfc_action {
    keep = HFC_ACTION_KEEP,
    remove = HFC_ACTION_REMOVE,
    relink = HFC_ACTION_RELINK,
    rewrite = HFC_ACTION_REWRITE,
    create = HFC_ACTION_CREATE,
    share = HFC_ACTION_SHARE,
};

/// Why an item is changed or kept.
enum class Reason : hfc_reason {
    named = HFC_REASON_NAMED,
    detached = HFC_REASON_DETACHED,
    least_recently_used = HFC_REASON_LEAST_RECENTLY_USED,
    unused = HFC_REASON_UNUSED,
    unlinked = HFC_REASON_UNLINKED,
    abandoned = HFC_REASON_ABANDONED,
    empty = HFC_REASON_EMPTY,
    interrupted = HFC_REASON_INTERRUPTED,
    duplicate = HFC_REASON_DUPLICATE,
    odd_link = HFC_REASON_ODD_LINK,
    copy = HFC_REASON_COPY,
    damaged = HFC_REASON_DAMAGED,
    dangling = HFC_REASON_DANGLING,
    corrupt = HFC_REASON_CORRUPT,
    not_cached = HFC_REASON_NOT_CACHED,
    vanished = HFC_REASON_VANISHED,
    in_use = HFC_REASON_IN_USE,
    busy = HFC_REASON_BUSY,
    recent = HFC_REASON_RECENT,
    changed = HFC_REASON_CHANGED,
    behind_link = HFC_REASON_BEHIND_LINK,
    last_copy = HFC_REASON_LAST_COPY,
    protected_repo = HFC_REASON_PROTECTED,
    unreadable = HFC_REASON_UNREADABLE,
    no_manifest = HFC_REASON_NO_MANIFEST,
    unknown = HFC_REASON_UNKNOWN,
    cancelled = HFC_REASON_CANCELLED,
    failed = HFC_REASON_FAILED,
};

/// What a check found.
enum class CheckState : hfc_check_state {
    good = HFC_CHECK_GOOD,
    corrupt = HFC_CHECK_CORRUPT,
    missing = HFC_CHECK_MISSING,
    unverifiable = HFC_CHECK_UNVERIFIABLE,
    not_downloaded = HFC_CHECK_NOT_DOWNLOADED,
};

/// Where an imported revision's commit came from.
enum class CommitSource : hfc_commit_source {
    caller = HFC_COMMIT_FROM_CALLER,
    metadata = HFC_COMMIT_FROM_METADATA,
    content = HFC_COMMIT_FROM_CONTENT,
};

// ---- Errors ----

/// A failure. `what()` names the operation, the path and the cause.
class Error : public std::runtime_error {
public:
    Error(Status status, const std::string &message, std::optional<Path> path = {}, int os_error = 0,
          std::vector<std::string> missing_files = {})
        : std::runtime_error(message),
          details_(std::make_shared<Details>(Details{status, std::move(path), os_error, std::move(missing_files)})) {}

    // Declared so that moving copies, and leaves no error without its details.
    Error(const Error &) = default;
    Error &operator=(const Error &) = default;

    Status status() const noexcept { return details_->status; }
    /// The file or folder concerned.
    const std::optional<Path> &path() const noexcept { return details_->path; }
    /// `errno`, or `GetLastError` on Windows, or 0.
    int os_error() const noexcept { return details_->os_error; }
    /// For `Status::incomplete`, the files that the snapshot lacks.
    const std::vector<std::string> &missing_files() const noexcept { return details_->missing_files; }

private:
    struct Details {
        Status status;
        std::optional<Path> path;
        int os_error;
        std::vector<std::string> missing_files;
    };
    // Shared, since copying an exception must not throw.
    std::shared_ptr<const Details> details_;
};

// ---- Calling C ----

class Cache;
class Control;
class Pin;

namespace detail {

struct Free {
    void operator()(hfc_cache *handle) const noexcept { hfc_cache_free(handle); }
    void operator()(hfc_cache_options *handle) const noexcept { hfc_cache_options_free(handle); }
    void operator()(hfc_control *handle) const noexcept { hfc_control_free(handle); }
    void operator()(hfc_dedupe_options *handle) const noexcept { hfc_dedupe_options_free(handle); }
    void operator()(hfc_delete_options *handle) const noexcept { hfc_delete_options_free(handle); }
    void operator()(hfc_download_options *handle) const noexcept { hfc_download_options_free(handle); }
    void operator()(hfc_error *handle) const noexcept { hfc_error_free(handle); }
    void operator()(hfc_export_options *handle) const noexcept { hfc_export_options_free(handle); }
    void operator()(hfc_exported *handle) const noexcept { hfc_exported_free(handle); }
    void operator()(hfc_hashes *handle) const noexcept { hfc_hashes_free(handle); }
    void operator()(hfc_hold *handle) const noexcept { hfc_hold_free(handle); }
    void operator()(hfc_hub *handle) const noexcept { hfc_hub_free(handle); }
    void operator()(hfc_hub_options *handle) const noexcept { hfc_hub_options_free(handle); }
    void operator()(hfc_import_options *handle) const noexcept { hfc_import_options_free(handle); }
    void operator()(hfc_imported *handle) const noexcept { hfc_imported_free(handle); }
    void operator()(hfc_lookup *handle) const noexcept { hfc_lookup_free(handle); }
    void operator()(hfc_patterns *handle) const noexcept { hfc_patterns_free(handle); }
    void operator()(hfc_pin *handle) const noexcept { hfc_pin_free(handle); }
    void operator()(hfc_plan *handle) const noexcept { hfc_plan_free(handle); }
    void operator()(hfc_prune_options *handle) const noexcept { hfc_prune_options_free(handle); }
    void operator()(hfc_ref_list *handle) const noexcept { hfc_ref_list_free(handle); }
    void operator()(hfc_repair_options *handle) const noexcept { hfc_repair_options_free(handle); }
    void operator()(hfc_report *handle) const noexcept { hfc_report_free(handle); }
    void operator()(hfc_scan *handle) const noexcept { hfc_scan_free(handle); }
    void operator()(hfc_scan_options *handle) const noexcept { hfc_scan_options_free(handle); }
    void operator()(hfc_snapshot *handle) const noexcept { hfc_snapshot_free(handle); }
    void operator()(hfc_string *handle) const noexcept { hfc_string_free(handle); }
    void operator()(hfc_targets *handle) const noexcept { hfc_targets_free(handle); }
    void operator()(hfc_tree *handle) const noexcept { hfc_tree_free(handle); }
    void operator()(hfc_usage_list *handle) const noexcept { hfc_usage_list_free(handle); }
    void operator()(hfc_verification *handle) const noexcept { hfc_verification_free(handle); }
    void operator()(hfc_verify_options *handle) const noexcept { hfc_verify_options_free(handle); }
    void operator()(hfc_writer *handle) const noexcept { hfc_writer_free(handle); }
};

template <class Handle> using Owned = std::unique_ptr<Handle, Free>;
using Shared = std::shared_ptr<const void>;

/// The one way to a class's handle, and from a handle to its class.
struct Access {
    template <class T> static const auto &handle(const T &object) { return object.handle_; }
    template <class T, class... Parts> static T wrap(Parts... parts) { return T(std::move(parts)...); }
};

inline std::string to_string(const char *text) { return text ? text : ""; }

inline std::optional<std::string> to_optional(const char *text) {
    if (!text) return std::nullopt;
    return text;
}

inline Path to_path(const std::string &text) {
#if !defined(_WIN32)
    return Path(text);
#elif defined(__cpp_lib_char8_t)
    return Path(std::u8string(text.begin(), text.end())).make_preferred();
#else
    return std::filesystem::u8path(text).make_preferred();
#endif
}

inline Path to_path(const char *text) { return to_path(to_string(text)); }
inline Path to_path(const char *folder, const char *name) { return to_path(to_string(folder) + '/' + to_string(name)); }

inline std::optional<Path> to_optional_path(const char *text) {
    if (!text) return std::nullopt;
    return to_path(text);
}

inline Time to_time(std::int64_t nanoseconds) {
    return Time(std::chrono::duration_cast<Time::duration>(std::chrono::nanoseconds(nanoseconds)));
}

template <class Handle>
std::vector<std::string> to_strings(const Handle *handle, std::size_t (*count)(const Handle *),
                                    const char *(*get)(const Handle *, std::size_t)) {
    std::vector<std::string> strings(count(handle));
    for (std::size_t i = 0; i < strings.size(); i++) strings[i] = to_string(get(handle, i));
    return strings;
}

/// A string argument, or NULL.
class Text {
public:
    Text() = default;
    explicit Text(std::string_view text) : text_(text) {
        // C would read it as a shorter name, which may be that of something else. It may be a token, so is not quoted.
        if (text.find('\0') != text.npos)
            throw Error(Status::invalid_argument, "an argument has a NUL character in it");
    }
    operator const char *() const noexcept { return text_ ? text_->c_str() : nullptr; }

private:
    std::optional<std::string> text_;
};

inline Text to_c(std::string_view text) { return Text(text); }
inline Text to_c(const std::string &text) { return Text(text); }
inline Text to_c(const std::optional<std::string> &text) { return text ? Text(*text) : Text(); }
inline std::uint64_t to_c(Duration time) { return time.count() < 0 ? 0 : static_cast<std::uint64_t>(time.count()); }
template <class Handle> Handle *to_c(const Owned<Handle> &handle) { return handle.get(); }

inline Text to_c(const Path &path) {
#ifdef _WIN32
    const auto text = path.u8string();
    return Text(std::string(text.begin(), text.end()));
#else
    return Text(path.native());
#endif
}

template <class T, std::enable_if_t<std::is_scalar_v<T>, int> = 0> auto to_c(T value) {
    if constexpr (std::is_enum_v<T>) {
        return static_cast<std::underlying_type_t<T>>(value);
    } else {
        return value;
    }
}

inline const hfc_cache *to_c(const Cache &cache);
inline const hfc_control *to_c(const Control &control);
inline const hfc_pin *to_c(const Pin &pin);

/// What a progress callback threw, until the library has returned. Callbacks run on the calling thread.
inline std::exception_ptr &thrown_by_callback() noexcept {
    thread_local std::exception_ptr thrown;
    return thrown;
}

inline void finish(hfc_error *failure) {
    const Owned<hfc_error> owner(failure);
    if (auto &thrown = thrown_by_callback()) std::rethrow_exception(std::exchange(thrown, nullptr));
    if (!failure) return;
    throw Error(Status{hfc_error_status(failure)}, hfc_error_message(failure),
                to_optional_path(hfc_error_path(failure)), hfc_error_os_error(failure),
                to_strings(failure, hfc_error_missing_file_count, hfc_error_missing_file));
}

/// Calls a function that cannot fail.
template <class Function, class... Arguments> auto get(Function function, const Arguments &...arguments) {
    return function(to_c(arguments)...);
}

/// Calls a function whose last parameter is the error.
template <class Function, class... Arguments> void call(Function function, const Arguments &...arguments) {
    hfc_error *failure = nullptr;
    function(to_c(arguments)..., &failure);
    finish(failure);
}

/// Calls a function that gives a handle.
template <class Handle, class Function, class... Arguments>
Owned<Handle> make(Function function, const Arguments &...arguments) {
    Handle *out = nullptr;
    hfc_error *failure = nullptr;
    function(to_c(arguments)..., &out, &failure);
    Owned<Handle> owner(out);
    finish(failure);
    return owner;
}

/// Calls a function that gives a number.
template <class T, class Function, class... Arguments> T compute(Function function, const Arguments &...arguments) {
    T out{};
    call(function, arguments..., &out);
    return out;
}

inline std::string to_string(const Owned<hfc_string> &text) { return to_string(hfc_string_data(text.get())); }

} // namespace detail

// ---- Lists ----

/// A read-only list that keeps its result alive. An element is made when it is asked for, so a large result costs
/// nothing until it is read.
template <class T> class List {
    using Read = T (*)(const detail::Shared &, std::size_t);

public:
    using value_type = T;
    using size_type = std::size_t;

    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using iterator_concept = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = std::ptrdiff_t;
        // Const, so that `for (auto &element : list)` binds to it.
        using reference = const T;
        struct pointer {
            T value;
            const T *operator->() const noexcept { return &value; }
        };

        iterator() = default;
        reference operator*() const { return read_(owner_, index_); }
        pointer operator->() const { return {read_(owner_, index_)}; }
        iterator &operator++() noexcept {
            index_++;
            return *this;
        }
        iterator operator++(int) noexcept { return {owner_, read_, index_++}; }
        bool operator==(const iterator &other) const noexcept { return index_ == other.index_; }
        bool operator!=(const iterator &other) const noexcept { return index_ != other.index_; }

    private:
        friend List;
        iterator(detail::Shared owner, Read read, std::size_t index)
            : owner_(std::move(owner)), read_(read), index_(index) {}
        detail::Shared owner_;
        Read read_ = nullptr;
        std::size_t index_ = 0;
    };
    using const_iterator = iterator;

    List() = default;
    iterator begin() const noexcept { return {owner_, read_, first_}; }
    iterator end() const noexcept { return {owner_, read_, first_ + size()}; }
    std::size_t size() const noexcept { return owner_ ? count_ : 0; }
    bool empty() const noexcept { return size() == 0; }

    /// Throws `std::out_of_range` past the end.
    T operator[](std::size_t index) const {
        if (index >= size()) throw std::out_of_range("hfcache::List: the index is past the end");
        return read_(owner_, first_ + index);
    }

    /// A copy to sort or to change.
    std::vector<T> to_vector() const {
        std::vector<T> elements;
        elements.reserve(size());
        for (std::size_t i = 0; i < size(); i++) elements.push_back((*this)[i]);
        return elements;
    }

private:
    friend detail::Access;
    List(detail::Shared owner, Read read, std::size_t first, std::size_t count)
        : owner_(std::move(owner)), read_(read), first_(first), count_(count) {}
    detail::Shared owner_;
    Read read_ = nullptr;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
};

// ---- Names and results ----

/// A repo. A plain string is a model's id. The id is checked by the call that it is given to.
struct Repo {
    /// "name" or "org/name".
    std::string id;
    RepoType type = RepoType::model;

    Repo() = default;
    template <class Id, std::enable_if_t<std::is_convertible_v<const Id &, std::string_view>, int> = 0>
    Repo(const Id &repo_id, RepoType repo_type = RepoType::model) : id(std::string_view(repo_id)), type(repo_type) {}

    /// The repo that a folder such as "models--org--name" holds.
    static Repo from_folder_name(std::string_view name) {
        hfc_repo_type found = HFC_REPO_MODEL;
        const auto found_id = detail::make<hfc_string>(hfc_repo_from_folder_name, name, &found);
        return {detail::to_string(found_id), RepoType{found}};
    }

    std::string folder_name() const {
        return detail::to_string(detail::make<hfc_string>(hfc_repo_to_folder_name, type, id));
    }

    friend bool operator==(const Repo &a, const Repo &b) noexcept { return a.type == b.type && a.id == b.id; }
    friend bool operator!=(const Repo &a, const Repo &b) noexcept { return !(a == b); }
    friend bool operator<(const Repo &a, const Repo &b) noexcept {
        return a.type != b.type ? a.type < b.type : a.id < b.id;
    }
};

/// A file that is in the cache.
struct CachedFile {
    /// The path under `snapshots/`: the one to open.
    Path path;
    /// What it links to, or the path itself for a copy.
    Path blob_path;
    std::string commit;
    /// The blob's name. A copy has none.
    std::optional<std::string> etag;
    std::uint64_t size = 0;
};

/// What the cache knows about a file. It is true when the file is cached, and `->` then reaches the file.
struct Lookup {
    LookupState state = LookupState::miss;
    std::optional<CachedFile> file;
    /// The commit that the revision resolved to.
    std::optional<std::string> commit;
    /// When the revision is not cached: the commits of the repo that are.
    std::vector<std::string> cached_commits;

    explicit operator bool() const noexcept { return file.has_value(); }
    /// Throws `Status::not_found` when the file is not cached.
    const CachedFile *operator->() const {
        if (!file) throw Error(Status::not_found, "the file is not cached");
        return &*file;
    }
};

/// A revision's folder, and whether it is whole.
struct Snapshot {
    Path path;
    std::string commit;
    Completeness completeness = Completeness::unknown;
    std::vector<std::string> missing_files;
};

/// A ref, and the commit that it names.
struct Ref {
    std::string name;
    std::string commit;
};

/// One file of a commit, as the Hub lists it.
struct TreeEntry {
    std::string name{};
    std::uint64_t size = 0;
    /// The git blob's hash. For a large file, that blob is the LFS pointer.
    std::string blob_id{};
    std::optional<std::string> lfs_sha256{};
    std::optional<std::string> xet_hash{};
    /// The name of the file's blob. The library works it out, and ignores one that it is given.
    std::string etag{};
};

/// Every file of a commit.
using Tree = std::vector<TreeEntry>;

/// Every name that the Hub has for some content.
struct Hashes {
    std::uint64_t size = 0;
    std::string git_sha1;
    std::string sha256;
    std::string xet_hash;
};

/// A file in a snapshot.
struct FileInfo {
    /// Its path in the repo.
    std::string name;
    Path path;
    /// What it links to, or the path itself for a copy.
    Path blob_path;
    std::optional<std::string> etag;
    /// Its name in the shared store, if it is there.
    std::optional<std::string> xet_hash;
    std::uint64_t size = 0;
    Time last_accessed;
    Time last_modified;
    bool is_copy = false;
    /// Its revision's place in `Scan::revisions`.
    std::size_t revision_index = 0;
};

/// One snapshot of a repo.
struct RevisionInfo {
    std::string commit;
    Path path;
    /// The bytes of its files, with each blob counted once. Other revisions may share them.
    std::uint64_t size = 0;
    Time last_accessed;
    Time last_modified;
    /// Whether it is a commit that no ref names.
    bool is_detached = false;
    /// Its repo's place in `Scan::repos`.
    std::size_t repo_index = 0;
    List<FileInfo> files;
    List<Ref> refs;
};

/// One repo in the cache.
struct RepoInfo {
    Repo repo;
    Path path;
    /// A shared file counts in every repo that uses it.
    std::uint64_t size = 0;
    Time last_accessed;
    Time last_modified;
    /// How many distinct blobs and copies `size` counts.
    std::size_t file_count = 0;
    List<RevisionInfo> revisions;
    /// Those with no snapshot too.
    List<Ref> refs;
};

/// A file that no revision uses.
struct Leftover {
    LeftoverKind kind{};
    Path path;
    std::optional<Repo> repo;
    std::uint64_t size = 0;
    Time last_modified;
};

/// One bad entry.
struct Warning {
    WarningKind kind{};
    Path path;
    std::optional<Repo> repo;
    std::string message;
};

/// An estimate of the bytes that a prune or a dedupe would free.
struct Reclaimable {
    std::uint64_t detached_bytes = 0;
    std::uint64_t partial_bytes = 0;
    std::uint64_t unlinked_bytes = 0;
    std::uint64_t duplicate_bytes = 0;
};

/// Something that a plan changes or spares, and why.
struct Item {
    ItemKind kind{};
    Action action{};
    Reason reason{};
    /// The reason in a few words.
    std::string reason_text;
    std::string detail;
    Path path;
    std::optional<Repo> repo;
    std::optional<std::string> commit;
    std::uint64_t freed_bytes = 0;
    /// Whether it is a detached revision with a file that no other revision of its repo has.
    bool is_last_copy = false;
};

/// What executing a plan did.
struct Report {
    /// The plan's items, in the same order. One that was not done is `Action::keep`, with the reason.
    List<Item> items;
    std::uint64_t freed_bytes = 0;
    std::size_t failure_count = 0;
    /// Whether a cancel left items undone.
    bool is_cancelled = false;
};

/// What verifying found for one file.
struct Check {
    CheckState state{};
    Path path;
    /// Its path in the repo. Empty for content that no revision uses.
    std::string name;
    std::optional<Repo> repo;
    std::optional<std::string> commit;
    /// For a corrupt file, the hash or size that it should have, and the one that it has.
    std::optional<std::string> expected;
    std::optional<std::string> actual;
    std::string detail;
    std::uint64_t size = 0;
    /// Whether there is a tree, and the tree lacks this file.
    bool is_unlisted = false;
};

/// What an import did.
struct Imported {
    Path path;
    std::string commit;
    CommitSource commit_source{};
    /// The other commit that the ref named before.
    std::optional<std::string> previous_commit;
    std::size_t file_count = 0;
    std::uint64_t size = 0;
};

/// What an export did.
struct Exported {
    std::string commit;
    std::size_t file_count = 0;
    std::uint64_t size = 0;
    /// Selected files that the revision should have, and that are not cached.
    std::vector<std::string> missing_files;
};

/// A folder of the assets or of Xet, and what it holds.
struct FolderUsage {
    std::string name;
    Path path;
    std::uint64_t size = 0;
    Time last_modified;
    std::size_t file_count = 0;
};

/// How far a call has come. A call with several stages counts each from zero.
struct Progress {
    std::uint64_t done_bytes = 0;
    std::uint64_t total_bytes = 0;
    std::uint64_t done_items = 0;
    std::uint64_t total_items = 0;
};

// ---- Options. What is left unset has the library's default. ----

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
struct Patterns {
    std::vector<std::string> include{};
    std::vector<std::string> exclude{};

    bool selects(std::string_view filename) const;
};

/// A file whose bytes the app will fetch.
struct RemoteFile {
    Repo repo{};
    std::string commit{};
    std::string filename{};
    /// It may stand as in an HTTP header. If it is a git SHA-1 or a SHA-256, the bytes must have it.
    std::string etag{};
    std::uint64_t size = 0;
    /// Where to look in the shared store.
    std::optional<std::string> xet_hash{};
};

struct CacheOptions {
    std::map<Folder, Path> folders{};
    std::map<Switch, bool> switches{};
    /// Read in place of the process's environment.
    std::optional<std::map<std::string, std::string>> environment{};
    /// How many threads a call may scan or hash on. 0 is one per processor, up to 8.
    std::size_t threads = 0;
};

struct ScanOptions {
    std::optional<Repo> repo{};
    /// Only names the repos. Sizes, times and counts are 0.
    bool repos_only = false;
};

struct DeleteOptions {
    /// Spares younger partial downloads.
    std::optional<Duration> min_age{};
};

struct PruneOptions {
    /// Also removes the least recently used revisions, until the size on disk is at most this.
    std::optional<std::uint64_t> max_size{};
    /// Spares younger partial downloads and unlinked blobs.
    std::optional<Duration> min_age{};
    /// Spares a detached revision that has a file which no other revision of its repo has.
    bool keep_last_copy = false;
    /// Lets only the size cap take detached revisions.
    bool keep_detached = false;
    std::vector<Repo> protected_repos{};
};

struct VerifyOptions {
    std::optional<Repo> repo{};
    std::optional<std::string> revision{};
    /// The file list to compare with, in place of the cached one.
    std::optional<Tree> tree{};
    /// A plain folder to verify, in place of the cache.
    std::optional<Path> folder{};
    bool list_not_downloaded = false;
};

struct RepairOptions {
    std::optional<Repo> repo{};
    /// Hashes only the repos that hold copies.
    bool quick = false;
    /// Spares a younger ref that has no snapshot.
    std::optional<Duration> min_age{};
};

struct DedupeOptions {
    /// Leaves smaller files alone.
    std::optional<std::uint64_t> min_size{};
};

struct ImportOptions {
    /// By default it comes from the folder's metadata, or else from its content.
    std::optional<std::string> commit{};
    /// The ref to point at the commit, if any.
    std::optional<std::string> ref = "main";
};

struct ExportOptions {
    Patterns patterns{};
    /// Replaces files that have other content.
    bool overwrite = false;
};

struct HubOptions {
    std::optional<std::string> endpoint{};
    /// An empty one sends none.
    std::optional<std::string> token{};
    /// An empty one uses none.
    std::optional<std::string> proxy{};
    /// A PEM file of the only certificates to trust.
    std::optional<Path> certificates{};
    /// Names the app, such as "my-app/1.2".
    std::optional<std::string> user_agent{};
    std::optional<bool> offline{};
    std::optional<Duration> metadata_timeout{};
    std::optional<Duration> download_timeout{};
    std::optional<std::size_t> workers{};
    std::optional<std::uint32_t> retries{};
};

struct DownloadOptions {
    /// The files of a snapshot to fetch.
    Patterns patterns{};
    /// Fetches and replaces files even if they are cached.
    bool force = false;
};

// ---- Converting ----

namespace detail {

inline std::optional<Repo> to_repo(hfc_repo_type type, const char *id) {
    if (!id) return std::nullopt;
    return Repo(id, RepoType{type});
}

template <class Handle, class Row>
Row read_row(std::size_t (*copy)(const Handle *, std::size_t, Row *, std::size_t, std::size_t), const Shared &owner,
             std::size_t index) {
    Row row{};
    copy(static_cast<const Handle *>(owner.get()), index, &row, 1, sizeof row);
    return row;
}

inline Ref convert(const hfc_ref_info &row, const Shared &) { return {to_string(row.name), to_string(row.commit)}; }

inline TreeEntry convert(const hfc_tree_entry &row, const Shared &) {
    return {to_string(row.name),       row.size,           to_string(row.blob_id), to_optional(row.lfs_sha256),
            to_optional(row.xet_hash), to_string(row.etag)};
}

inline FileInfo convert(const hfc_file_info &row, const Shared &) {
    return {to_string(row.name),
            to_path(row.folder, row.name),
            to_path(row.blob_folder, row.blob_name),
            to_optional(row.etag),
            to_optional(row.xet_hash),
            row.size,
            to_time(row.last_accessed_ns),
            to_time(row.last_modified_ns),
            row.is_copy,
            row.revision_index};
}

inline Leftover convert(const hfc_leftover &row, const Shared &) {
    return {LeftoverKind{row.kind}, to_path(row.path), to_repo(row.repo_type, row.repo_id), row.size,
            to_time(row.last_modified_ns)};
}

inline Warning convert(const hfc_warning &row, const Shared &) {
    return {WarningKind{row.kind}, to_path(row.path), to_repo(row.repo_type, row.repo_id), to_string(row.message)};
}

inline Item convert(const hfc_item &row, const Shared &) {
    return {ItemKind{row.kind},
            Action{row.action},
            Reason{row.reason},
            to_string(row.reason_text),
            to_string(row.detail),
            to_path(row.path),
            to_repo(row.repo_type, row.repo_id),
            to_optional(row.commit),
            row.freed_bytes,
            row.is_last_copy};
}

inline Check convert(const hfc_check &row, const Shared &) {
    return {CheckState{row.state},
            to_path(row.path),
            to_string(row.name),
            to_repo(row.repo_type, row.repo_id),
            to_optional(row.commit),
            to_optional(row.expected),
            to_optional(row.actual),
            to_string(row.detail),
            row.size,
            row.is_unlisted};
}

inline FolderUsage convert(const hfc_folder_usage &row, const Shared &) {
    return {to_string(row.name), to_path(row.path), row.size, to_time(row.last_modified_ns), row.file_count};
}

inline RevisionInfo convert(const hfc_revision_info &row, const Shared &scan);
inline RepoInfo convert(const hfc_repo_info &row, const Shared &scan);

/// The rows that the function `copy` gives.
template <auto copy> auto list(const Shared &owner, std::size_t first, std::size_t count) {
    const auto read = +[](const Shared &from, std::size_t index) { return convert(read_row(copy, from, index), from); };
    return Access::wrap<List<decltype(read(owner, 0))>>(owner, read, first, count);
}

template <auto copy, class Handle>
auto whole_list(const std::shared_ptr<Handle> &owner, std::size_t (*count)(const Handle *)) {
    return list<copy>(owner, 0, count(owner.get()));
}

template <class Handle> std::shared_ptr<Handle> share(Owned<Handle> handle) { return handle; }

inline RevisionInfo convert(const hfc_revision_info &row, const Shared &scan) {
    return {to_string(row.commit),
            to_path(row.path),
            row.size,
            to_time(row.last_accessed_ns),
            to_time(row.last_modified_ns),
            row.is_detached,
            row.repo_index,
            list<hfc_scan_copy_files>(scan, row.first_file, row.file_count),
            list<hfc_scan_copy_refs>(scan, row.first_ref, row.ref_count)};
}

inline RepoInfo convert(const hfc_repo_info &row, const Shared &scan) {
    return {Repo(to_string(row.repo_id), RepoType{row.repo_type}),
            to_path(row.path),
            row.size,
            to_time(row.last_accessed_ns),
            to_time(row.last_modified_ns),
            row.file_count,
            list<hfc_scan_copy_revisions>(scan, row.first_revision, row.revision_count),
            list<hfc_scan_copy_refs>(scan, row.first_ref, row.ref_count)};
}

inline CachedFile to_file(const Owned<hfc_lookup> &lookup) {
    return {to_path(get(hfc_lookup_path, lookup)), to_path(get(hfc_lookup_blob_path, lookup)),
            to_string(get(hfc_lookup_commit, lookup)), to_optional(get(hfc_lookup_etag, lookup)),
            get(hfc_lookup_size, lookup)};
}

inline Lookup to_lookup(const Owned<hfc_lookup> &lookup) {
    const LookupState state{get(hfc_lookup_get_state, lookup)};
    return {state, state == LookupState::cached ? std::optional(to_file(lookup)) : std::nullopt,
            to_optional(get(hfc_lookup_commit, lookup)),
            to_strings(lookup.get(), hfc_lookup_cached_commit_count, hfc_lookup_cached_commit)};
}

inline Snapshot to_snapshot(const Owned<hfc_snapshot> &snapshot) {
    return {to_path(get(hfc_snapshot_path, snapshot)), to_string(get(hfc_snapshot_commit, snapshot)),
            Completeness{get(hfc_snapshot_completeness, snapshot)},
            to_strings(snapshot.get(), hfc_snapshot_missing_file_count, hfc_snapshot_missing_file)};
}

inline Tree to_tree(Owned<hfc_tree> tree) {
    return whole_list<hfc_tree_copy_entries>(share(std::move(tree)), hfc_tree_entry_count).to_vector();
}

inline std::vector<FolderUsage> to_usages(Owned<hfc_usage_list> usages) {
    return whole_list<hfc_usage_list_copy>(share(std::move(usages)), hfc_usage_list_count).to_vector();
}

inline Owned<hfc_tree> build(const Tree &entries) {
    Owned<hfc_tree> tree(hfc_tree_new());
    for (const auto &entry : entries) {
        call(hfc_tree_add, tree, entry.name, entry.size, entry.blob_id, entry.lfs_sha256, entry.xet_hash);
    }
    return tree;
}

inline Owned<hfc_patterns> build(const Patterns &given) {
    Owned<hfc_patterns> patterns(hfc_patterns_new());
    for (const auto &pattern : given.include) call(hfc_patterns_include, patterns, pattern);
    for (const auto &pattern : given.exclude) call(hfc_patterns_exclude, patterns, pattern);
    return patterns;
}

inline Owned<hfc_cache_options> build(const CacheOptions &given) {
    Owned<hfc_cache_options> options(hfc_cache_options_new());
    for (const auto &[folder, path] : given.folders) call(hfc_cache_options_set_folder, options, folder, path);
    for (const auto &[which, on] : given.switches) call(hfc_cache_options_set_switch, options, which, on);
    if (given.environment) {
        get(hfc_cache_options_ignore_environment, options);
        for (const auto &[name, value] : *given.environment) call(hfc_cache_options_set_variable, options, name, value);
    }
    get(hfc_cache_options_set_threads, options, given.threads);
    return options;
}

inline Owned<hfc_scan_options> build(const ScanOptions &given) {
    Owned<hfc_scan_options> options(hfc_scan_options_new());
    if (given.repo) call(hfc_scan_options_set_repo, options, given.repo->type, given.repo->id);
    get(hfc_scan_options_set_repos_only, options, given.repos_only);
    return options;
}

inline Owned<hfc_delete_options> build(const DeleteOptions &given) {
    Owned<hfc_delete_options> options(hfc_delete_options_new());
    if (given.min_age) get(hfc_delete_options_set_min_age, options, *given.min_age);
    return options;
}

inline Owned<hfc_prune_options> build(const PruneOptions &given) {
    Owned<hfc_prune_options> options(hfc_prune_options_new());
    if (given.max_size) get(hfc_prune_options_set_max_size, options, *given.max_size);
    if (given.min_age) get(hfc_prune_options_set_min_age, options, *given.min_age);
    get(hfc_prune_options_set_keep_last_copy, options, given.keep_last_copy);
    get(hfc_prune_options_set_keep_detached, options, given.keep_detached);
    for (const auto &repo : given.protected_repos) call(hfc_prune_options_protect, options, repo.type, repo.id);
    return options;
}

inline Owned<hfc_verify_options> build(const VerifyOptions &given) {
    Owned<hfc_verify_options> options(hfc_verify_options_new());
    if (given.repo) call(hfc_verify_options_set_repo, options, given.repo->type, given.repo->id);
    if (given.revision) call(hfc_verify_options_set_revision, options, given.revision);
    if (given.tree) call(hfc_verify_options_set_tree, options, build(*given.tree));
    if (given.folder) call(hfc_verify_options_set_folder, options, *given.folder);
    get(hfc_verify_options_set_list_not_downloaded, options, given.list_not_downloaded);
    return options;
}

inline Owned<hfc_repair_options> build(const RepairOptions &given) {
    Owned<hfc_repair_options> options(hfc_repair_options_new());
    if (given.repo) call(hfc_repair_options_set_repo, options, given.repo->type, given.repo->id);
    get(hfc_repair_options_set_quick, options, given.quick);
    if (given.min_age) get(hfc_repair_options_set_min_age, options, *given.min_age);
    return options;
}

inline Owned<hfc_dedupe_options> build(const DedupeOptions &given) {
    Owned<hfc_dedupe_options> options(hfc_dedupe_options_new());
    if (given.min_size) get(hfc_dedupe_options_set_min_size, options, *given.min_size);
    return options;
}

inline Owned<hfc_import_options> build(const ImportOptions &given) {
    Owned<hfc_import_options> options(hfc_import_options_new());
    if (given.commit) call(hfc_import_options_set_commit, options, given.commit);
    call(hfc_import_options_set_ref, options, given.ref);
    return options;
}

inline Owned<hfc_export_options> build(const ExportOptions &given) {
    Owned<hfc_export_options> options(hfc_export_options_new());
    get(hfc_export_options_set_patterns, options, build(given.patterns));
    get(hfc_export_options_set_overwrite, options, given.overwrite);
    return options;
}

inline Owned<hfc_hub_options> build(const HubOptions &given) {
    Owned<hfc_hub_options> options(hfc_hub_options_new());
    if (given.endpoint) call(hfc_hub_options_set_endpoint, options, given.endpoint);
    if (given.token) call(hfc_hub_options_set_token, options, given.token);
    if (given.proxy) call(hfc_hub_options_set_proxy, options, given.proxy);
    if (given.certificates) call(hfc_hub_options_set_certificates, options, *given.certificates);
    if (given.user_agent) call(hfc_hub_options_set_user_agent, options, given.user_agent);
    if (given.offline) get(hfc_hub_options_set_offline, options, *given.offline);
    if (given.metadata_timeout) get(hfc_hub_options_set_metadata_timeout, options, *given.metadata_timeout);
    if (given.download_timeout) get(hfc_hub_options_set_download_timeout, options, *given.download_timeout);
    if (given.workers) get(hfc_hub_options_set_workers, options, *given.workers);
    if (given.retries) get(hfc_hub_options_set_retries, options, *given.retries);
    return options;
}

inline Owned<hfc_download_options> build(const DownloadOptions &given) {
    Owned<hfc_download_options> options(hfc_download_options_new());
    get(hfc_download_options_set_patterns, options, build(given.patterns));
    get(hfc_download_options_set_force, options, given.force);
    return options;
}

} // namespace detail

inline bool Patterns::selects(std::string_view filename) const {
    return detail::get(hfc_patterns_selects, detail::build(*this), filename);
}

// ---- Objects ----

/// What a long call reports to and listens to. Any call that takes one also takes a lambda, for progress alone.
class Control {
public:
    Control() : handle_(hfc_control_new()) {}

    /// `on_progress(const Progress &)` runs on the thread that made the call. If it throws, this control is cancelled,
    /// and the call throws that exception once the library has stopped.
    template <class Callback, std::enable_if_t<std::is_invocable_v<Callback &, const Progress &>, int> = 0>
    Control(Callback on_progress) : Control() {
        listener_.reset(new Listener{handle_.get(), std::move(on_progress)});
        if (listener_->on_progress) hfc_control_set_progress(handle_.get(), report, listener_.get());
    }

    /// Sets how long to wait for another writer before `Status::busy`. The default is ten minutes.
    void set_lock_timeout(Duration timeout) noexcept {
        hfc_control_set_lock_timeout(handle_.get(), detail::to_c(timeout));
    }

    /// Makes every call that has this control stop soon, now and later. Safe on any thread and in a signal handler.
    void cancel() const noexcept { hfc_control_cancel(handle_.get()); }
    bool is_cancelled() const noexcept { return hfc_control_is_cancelled(handle_.get()); }

private:
    struct Listener {
        const hfc_control *control;
        std::function<void(const Progress &)> on_progress;
    };

    static void report(void *user_data, const hfc_progress *row) noexcept {
        const auto &listener = *static_cast<const Listener *>(user_data);
        if (detail::thrown_by_callback()) return;
        try {
            listener.on_progress({row->done_bytes, row->total_bytes, row->done_items, row->total_items});
        } catch (...) {
            detail::thrown_by_callback() = std::current_exception();
            hfc_control_cancel(listener.control);
        }
    }

    friend detail::Access;
    detail::Owned<hfc_control> handle_;
    std::unique_ptr<Listener> listener_;
};

/// A name resolved once, so that many files come from one commit even if the name moves meanwhile.
class Pin {
public:
    Repo repo() const {
        return {detail::to_string(hfc_pin_repo_id(handle_.get())), RepoType{hfc_pin_repo_type(handle_.get())}};
    }
    /// The ref or commit that was asked for.
    std::string requested() const { return detail::to_string(hfc_pin_requested(handle_.get())); }
    std::string commit() const { return detail::to_string(hfc_pin_commit(handle_.get())); }
    PinSource source() const noexcept { return PinSource{hfc_pin_get_source(handle_.get())}; }

    /// The revision to give to a call that takes no pin: the commit in the pin's own repo, and else what was asked for.
    std::string revision_for(const Repo &other) const {
        return detail::to_string(detail::get(hfc_pin_revision_for, handle_, other.type, other.id));
    }

private:
    friend detail::Access;
    explicit Pin(detail::Owned<hfc_pin> handle) : handle_(std::move(handle)) {}
    detail::Owned<hfc_pin> handle_;
};

/// The cache at one moment.
class Scan {
public:
    Scan(Scan &&) = default;
    Scan &operator=(Scan &&) = default;

    /// The bytes of all blobs, copies and shared files, each counted once.
    std::uint64_t size_on_disk() const noexcept { return hfc_scan_size_on_disk(handle_.get()); }
    /// Sorted by type, and then by id.
    List<RepoInfo> repos() const { return detail::whole_list<hfc_scan_copy_repos>(handle_, hfc_scan_repo_count); }
    List<RevisionInfo> revisions() const {
        return detail::whole_list<hfc_scan_copy_revisions>(handle_, hfc_scan_revision_count);
    }
    List<FileInfo> files() const { return detail::whole_list<hfc_scan_copy_files>(handle_, hfc_scan_file_count); }
    List<Ref> refs() const { return detail::whole_list<hfc_scan_copy_refs>(handle_, hfc_scan_ref_count); }
    List<Leftover> leftovers() const {
        return detail::whole_list<hfc_scan_copy_leftovers>(handle_, hfc_scan_leftover_count);
    }
    List<Warning> warnings() const {
        return detail::whole_list<hfc_scan_copy_warnings>(handle_, hfc_scan_warning_count);
    }

    Reclaimable reclaimable() const noexcept {
        hfc_reclaimable row{};
        hfc_scan_copy_reclaimable(handle_.get(), &row, sizeof row);
        return {row.detached_bytes, row.partial_bytes, row.unlinked_bytes, row.duplicate_bytes};
    }

private:
    friend detail::Access;
    explicit Scan(detail::Owned<hfc_scan> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_scan> handle_;
};

/// What verifying found. Damage is a result, and no error.
class Verification {
public:
    Verification(Verification &&) = default;
    Verification &operator=(Verification &&) = default;

    /// Whether no file is corrupt or missing.
    bool is_intact() const noexcept { return hfc_verification_is_intact(handle_.get()); }
    std::uint64_t bytes_read() const noexcept { return hfc_verification_bytes_read(handle_.get()); }
    std::size_t count(CheckState state) const noexcept {
        return hfc_verification_state_count(handle_.get(), detail::to_c(state));
    }
    List<Check> checks() const {
        return detail::whole_list<hfc_verification_copy_checks>(handle_, hfc_verification_check_count);
    }
    List<Warning> warnings() const {
        return detail::whole_list<hfc_verification_copy_warnings>(handle_, hfc_verification_warning_count);
    }

private:
    friend detail::Access;
    explicit Verification(detail::Owned<hfc_verification> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_verification> handle_;
};

/// What would change, and why. Nothing changes until it is executed.
class [[nodiscard]] Plan {
public:
    Plan(Plan &&) = default;
    Plan &operator=(Plan &&) = default;

    List<Item> items() const { return detail::whole_list<hfc_plan_copy_items>(handle_, hfc_plan_item_count); }
    bool has_changes() const noexcept { return hfc_plan_has_changes(handle_.get()); }
    std::uint64_t freed_bytes() const noexcept { return hfc_plan_freed_bytes(handle_.get()); }
    /// What `Scan::size_on_disk` will be afterwards.
    std::uint64_t size_after() const noexcept { return hfc_plan_size_after(handle_.get()); }
    /// False when a size cap was asked for, and all that may go is not enough.
    bool meets_cap() const noexcept { return hfc_plan_meets_cap(handle_.get()); }

    /// Checks each item again under locks, and does what is still safe. An item that is busy or fails is spared and the
    /// rest goes on, so read the report.
    Report execute(const Control &control = {}) const {
        const auto report = detail::share(detail::make<hfc_report>(hfc_plan_execute, handle_.get(), control));
        return {detail::whole_list<hfc_report_copy_items>(report, hfc_report_item_count),
                hfc_report_freed_bytes(report.get()), hfc_report_failure_count(report.get()),
                hfc_report_is_cancelled(report.get())};
    }

private:
    friend detail::Access;
    explicit Plan(detail::Owned<hfc_plan> handle) : handle_(std::move(handle)) {}
    std::shared_ptr<hfc_plan> handle_;
};

/// Something to delete. Its names are checked by `Cache::plan_delete`.
class Target {
public:
    /// As people write it: "model/org/name", "model/org/name@HASH", a hash, "hf://org/name/FILE", or a URL of the Hub.
    static Target parse(std::string text) {
        return Target([text = std::move(text)](hfc_targets *all) { detail::call(hfc_targets_add, all, text); });
    }

    static Target repo(const Repo &whole) {
        return Target([whole](hfc_targets *all) { detail::call(hfc_targets_add_repo, all, whole.type, whole.id); });
    }

    /// A full or short hash, or a ref.
    static Target revision(const Repo &in, const std::string &name) {
        return Target([=](hfc_targets *all) { detail::call(hfc_targets_add_revision, all, in.type, in.id, name); });
    }

    /// A full or short hash, in whichever repo has it.
    static Target commit(const std::string &hash) {
        return Target(
            [hash](hfc_targets *all) { detail::call(hfc_targets_add_revision, all, RepoType::model, nullptr, hash); });
    }

    /// One file, in every cached revision unless one is named.
    static Target file(const Repo &in, const std::string &filename, const std::optional<std::string> &at = {}) {
        return Target([=](hfc_targets *all) { detail::call(hfc_targets_add_file, all, in.type, in.id, at, filename); });
    }

private:
    friend class Cache;
    explicit Target(std::function<void(hfc_targets *)> add) : add_(std::move(add)) {}
    std::function<void(hfc_targets *)> add_;
};

/// Takes one file's bytes, and publishes them if they have the declared size and hash. Destroying one that has not
/// ended keeps its partial download, for the next to resume.
class [[nodiscard]] Writer {
public:
    /// Whether the content was there already. Such a writer takes no bytes, and committing it gives the file.
    bool is_cached() const noexcept { return hfc_writer_is_cached(handle_.get()); }
    /// Where the next write goes. Above 0 at the start when a download is resumed.
    std::uint64_t offset() const noexcept { return hfc_writer_offset(handle_.get()); }
    std::uint64_t size() const noexcept { return hfc_writer_size(handle_.get()); }
    /// For an app that fills the file itself and then calls `commit_filled`. None when the content was cached.
    std::optional<Path> partial_path() const {
        return detail::to_optional_path(hfc_writer_partial_path(handle_.get()));
    }

    void write(const void *bytes, std::size_t count) { detail::call(hfc_writer_write, handle_, bytes, count); }
    void write(std::string_view bytes) { write(bytes.data(), bytes.size()); }
    /// Forgets all bytes and starts again from 0, as when a server ignores `Range`.
    void restart() { detail::call(hfc_writer_restart, handle_); }

    /// Checks the size and the hash, syncs, and publishes the file. Whatever the result, the writer has ended.
    CachedFile commit(const Control &control = {}) {
        return detail::to_file(detail::make<hfc_lookup>(hfc_writer_commit, handle_, control));
    }

    /// Like `commit`, when the app wrote to `partial_path` itself.
    CachedFile commit_filled(const Control &control = {}) {
        return detail::to_file(detail::make<hfc_lookup>(hfc_writer_commit_filled, handle_, control));
    }

    /// Ends the write and removes the partial download.
    void discard() { detail::call(hfc_writer_discard, handle_); }

private:
    friend detail::Access;
    explicit Writer(detail::Owned<hfc_writer> handle) : handle_(std::move(handle)) {}
    detail::Owned<hfc_writer> handle_;
};

/// While it lives, this library's deleters and menders leave a repo alone, in every process.
class [[nodiscard]] Hold {
    friend detail::Access;
    explicit Hold(detail::Owned<hfc_hold> handle) : handle_(std::move(handle)) {}
    detail::Owned<hfc_hold> handle_;
};

/// A Hub cache. It remembers nothing about the contents. Opening one creates nothing.
class Cache {
public:
    /// The cache that the environment names.
    Cache() : Cache(CacheOptions{}) {}
    explicit Cache(const CacheOptions &options)
        : handle_(detail::make<hfc_cache>(hfc_cache_open, nullptr, detail::build(options))) {}
    explicit Cache(const Path &root, const CacheOptions &options = {})
        : handle_(detail::make<hfc_cache>(hfc_cache_open, root, detail::build(options))) {}

    // Settings

    Path root() const { return detail::to_path(hfc_cache_root(handle_.get())); }

    /// None when nothing names it and the user has no home folder.
    std::optional<Path> folder(Folder which) const {
        return detail::to_optional_path(detail::get(hfc_cache_folder, handle_, which));
    }

    bool is_on(Switch which) const { return detail::get(hfc_cache_switch, handle_, which); }

    /// What set it: "default", "option", or the name of an environment variable.
    std::optional<std::string> source(Folder which) const {
        return detail::to_optional(detail::get(hfc_cache_folder_source, handle_, which));
    }
    std::string source(Switch which) const {
        return detail::to_string(detail::get(hfc_cache_switch_source, handle_, which));
    }

    /// Whether new files are written as copies, and not as links. The first call may create the root.
    bool uses_copies() const { return detail::compute<bool>(hfc_cache_uses_copies, handle_); }

    // Reading. None of these writes or uses the network.

    Lookup resolve(const Repo &repo, std::string_view filename, std::string_view revision = "main") const {
        return detail::to_lookup(
            detail::make<hfc_lookup>(hfc_cache_resolve, handle_, repo.type, repo.id, revision, filename));
    }

    Lookup resolve(const Repo &repo, std::string_view filename, const Pin &pinned) const {
        return detail::to_lookup(
            detail::make<hfc_lookup>(hfc_cache_resolve_pinned, handle_, repo.type, repo.id, pinned, filename));
    }

    /// None when the ref is not cached.
    std::optional<Pin> pin(const Repo &repo, std::string_view revision = "main") const {
        auto found = detail::make<hfc_pin>(hfc_cache_pin, handle_, repo.type, repo.id, revision);
        if (!found) return std::nullopt;
        return detail::Access::wrap<Pin>(std::move(found));
    }

    /// The commit that a ref names.
    std::optional<std::string> read_ref(const Repo &repo, std::string_view name = "main") const {
        const auto commit = detail::make<hfc_string>(hfc_cache_read_ref, handle_, repo.type, repo.id, name);
        return detail::to_optional(hfc_string_data(commit.get()));
    }

    std::vector<Ref> list_refs(const Repo &repo) const {
        const auto refs = detail::share(detail::make<hfc_ref_list>(hfc_cache_list_refs, handle_, repo.type, repo.id));
        return detail::whole_list<hfc_ref_list_copy>(refs, hfc_ref_list_count).to_vector();
    }

    std::optional<Tree> read_tree(const Repo &repo, std::string_view commit) const {
        auto tree = detail::make<hfc_tree>(hfc_cache_read_tree, handle_, repo.type, repo.id, commit);
        if (!tree) return std::nullopt;
        return detail::to_tree(std::move(tree));
    }

    /// The folder of a revision, without a look inside it.
    std::optional<Path> snapshot_path(const Repo &repo, std::string_view revision = "main") const {
        const auto path = detail::make<hfc_string>(hfc_cache_snapshot_path, handle_, repo.type, repo.id, revision);
        return detail::to_optional_path(hfc_string_data(path.get()));
    }

    /// The folder of a revision, compared with its tree.
    std::optional<Snapshot> snapshot(const Repo &repo, std::string_view revision = "main",
                                     const Patterns &patterns = {}) const {
        const auto found = detail::make<hfc_snapshot>(hfc_cache_snapshot, handle_, repo.type, repo.id, revision,
                                                      detail::build(patterns));
        if (!found) return std::nullopt;
        return detail::to_snapshot(found);
    }

    /// Lists the cache. A bad entry is a warning, and all that is healthy stays listed.
    Scan scan(const ScanOptions &options = {}, const Control &control = {}) const {
        const auto built = detail::build(options);
        detail::get(hfc_scan_options_set_control, built, control);
        return detail::Access::wrap<Scan>(detail::make<hfc_scan>(hfc_cache_scan, handle_, built));
    }

    /// Hashes files, and compares each with its names and its tree.
    Verification verify(const VerifyOptions &options = {}, const Control &control = {}) const {
        return detail::Access::wrap<Verification>(
            detail::make<hfc_verification>(hfc_cache_verify, handle_, detail::build(options), control));
    }

    // Writing

    /// Write the bytes from the writer's `offset` on, and commit. The writer keeps listening for the control's cancel.
    Writer begin_write(const RemoteFile &file, const Control &control = {}) const {
        return begin(hfc_cache_begin_write, file, control);
    }

    /// Like `begin_write`, but always takes the whole file, to replace what the cache has.
    Writer begin_overwrite(const RemoteFile &file, const Control &control = {}) const {
        return begin(hfc_cache_begin_overwrite, file, control);
    }

    /// Forecasts how many bytes a write would need.
    std::uint64_t bytes_needed(const RemoteFile &file) const {
        return detail::compute<std::uint64_t>(hfc_cache_bytes_needed, handle_, file.repo.type, file.repo.id, file.etag,
                                              file.size, file.xet_hash);
    }

    /// Without an etag, the bytes are named by their hash.
    CachedFile store_bytes(const Repo &repo, std::string_view commit, std::string_view filename, std::string_view bytes,
                           const std::optional<std::string> &etag = {}, const Control &control = {}) const {
        return detail::to_file(detail::make<hfc_lookup>(hfc_cache_store_bytes, handle_, repo.type, repo.id, commit,
                                                        filename, etag, bytes.data(), bytes.size(), control));
    }

    CachedFile store_file(const Repo &repo, std::string_view commit, std::string_view filename, const Path &from,
                          Transfer transfer = Transfer::copy, const std::optional<std::string> &etag = {},
                          const Control &control = {}) const {
        return detail::to_file(detail::make<hfc_lookup>(hfc_cache_store_file, handle_, repo.type, repo.id, commit,
                                                        filename, etag, from, transfer, control));
    }

    /// Points a ref at a commit. Do this last, once the files are in.
    void set_ref(const Repo &repo, std::string_view name, std::string_view commit, const Control &control = {}) const {
        detail::call(hfc_cache_set_ref, handle_, repo.type, repo.id, name, commit, control);
    }

    /// Records that the Hub has no such file at this commit. Clients will not ask again.
    void mark_absent(const Repo &repo, std::string_view commit, std::string_view filename,
                     const Control &control = {}) const {
        detail::call(hfc_cache_mark_absent, handle_, repo.type, repo.id, commit, filename, control);
    }

    /// It must be the whole list: clients trust it in place of the Hub.
    void write_tree(const Repo &repo, std::string_view commit, const Tree &tree, const Control &control = {}) const {
        detail::call(hfc_cache_write_tree, handle_, repo.type, repo.id, commit, detail::build(tree), control);
    }

    void write_cachedir_tag() const { detail::call(hfc_cache_write_cachedir_tag, handle_); }

    /// Take one around several writes and the `set_ref` that ends them, so that no prune comes between.
    Hold hold(const Repo &repo, const Control &control = {}) const {
        return detail::Access::wrap<Hold>(detail::make<hfc_hold>(hfc_cache_hold, handle_, repo.type, repo.id, control));
    }

    /// Copies a plain folder into the cache as one revision.
    Imported import_folder(const Path &from, const Repo &repo, const ImportOptions &options = {},
                           const Control &control = {}) const {
        using namespace detail;
        const auto done =
            make<hfc_imported>(hfc_cache_import, handle_, from, repo.type, repo.id, build(options), control);
        return {to_path(get(hfc_imported_path, done)),
                detail::to_string(get(hfc_imported_commit, done)),
                CommitSource{get(hfc_imported_commit_source, done)},
                to_optional(get(hfc_imported_previous_commit, done)),
                get(hfc_imported_file_count, done),
                get(hfc_imported_size, done)};
    }

    /// Writes a revision's cached files into a folder, as real files.
    Exported export_revision(const Repo &repo, std::string_view revision, const Path &to,
                             const ExportOptions &options = {}, const Control &control = {}) const {
        using namespace detail;
        const auto done =
            make<hfc_exported>(hfc_cache_export, handle_, repo.type, repo.id, revision, to, build(options), control);
        return {detail::to_string(get(hfc_exported_commit, done)), get(hfc_exported_file_count, done),
                get(hfc_exported_size, done),
                to_strings(done.get(), hfc_exported_missing_file_count, hfc_exported_missing_file)};
    }

    // Planning

    /// Plans the removal of repos, revisions and files, with the content that only they use.
    Plan plan_delete(const std::vector<Target> &targets, const DeleteOptions &options = {},
                     const Control &control = {}) const {
        const detail::Owned<hfc_targets> all(hfc_targets_new());
        for (const auto &target : targets) target.add_(all.get());
        return plan(hfc_cache_plan_delete, all, detail::build(options), control);
    }

    /// Plans the removal of detached revisions and of what nothing uses.
    Plan plan_prune(const PruneOptions &options = {}, const Control &control = {}) const {
        return plan(hfc_cache_plan_prune, detail::build(options), control);
    }

    /// Plans to mend refs, links and manifests, and to drop corrupt content.
    Plan plan_repair(const RepairOptions &options = {}, const Control &control = {}) const {
        return plan(hfc_cache_plan_repair, detail::build(options), control);
    }

    /// Plans to replace equal large files with links to one file in the shared store.
    Plan plan_dedupe(const DedupeOptions &options = {}, const Control &control = {}) const {
        return plan(hfc_cache_plan_dedupe, detail::build(options), control);
    }

    // Assets and Xet

    /// The folder in which a library keeps files of its own. It is created.
    Path asset_path(std::string_view library, std::string_view name_space = "default",
                    std::string_view subfolder = "default") const {
        return detail::to_path(
            detail::to_string(detail::make<hfc_string>(hfc_cache_asset_path, handle_, library, name_space, subfolder)));
    }

    std::vector<FolderUsage> list_assets(const Control &control = {}) const {
        return detail::to_usages(detail::make<hfc_usage_list>(hfc_cache_list_assets, handle_, control));
    }

    /// Removes all of a library's assets, a namespace or one subfolder. Gives the bytes freed.
    std::uint64_t remove_assets(std::string_view library, const std::optional<std::string> &name_space = {},
                                const std::optional<std::string> &subfolder = {}, const Control &control = {}) const {
        return detail::compute<std::uint64_t>(hfc_cache_remove_assets, handle_, library, name_space, subfolder,
                                              control);
    }

    /// What `clear_xet` would free in each environment.
    std::vector<FolderUsage> list_xet(const Control &control = {}) const {
        return detail::to_usages(detail::make<hfc_usage_list>(hfc_cache_list_xet, handle_, control));
    }

    /// Removes what `hf_xet` keeps to speed up uploads, in one environment or in all. Gives the bytes freed.
    std::uint64_t clear_xet(const std::optional<std::string> &environment = {}, const Control &control = {}) const {
        return detail::compute<std::uint64_t>(hfc_cache_clear_xet, handle_, environment, control);
    }

private:
    Writer begin(decltype(hfc_cache_begin_write) *function, const RemoteFile &file, const Control &control) const {
        return detail::Access::wrap<Writer>(detail::make<hfc_writer>(function, handle_, file.repo.type, file.repo.id,
                                                                     file.commit, file.filename, file.etag, file.size,
                                                                     file.xet_hash, control));
    }

    template <class Function, class... Arguments> Plan plan(Function function, const Arguments &...arguments) const {
        return detail::Access::wrap<Plan>(detail::make<hfc_plan>(function, handle_, arguments...));
    }

    friend detail::Access;
    detail::Owned<hfc_cache> handle_;
};

/// A client of the Hub that downloads into one cache. Opening one makes no request.
class Hub {
public:
    /// Whether this build has the client. Without it, the constructor throws `Status::unsupported`.
    static bool is_supported() noexcept { return hfc_hub_is_supported(); }

    explicit Hub(const Cache &cache, const HubOptions &options = {})
        : handle_(detail::make<hfc_hub>(hfc_hub_open, cache, detail::build(options))) {}

    std::string endpoint() const { return detail::to_string(hfc_hub_endpoint(handle_.get())); }
    bool is_offline() const noexcept { return hfc_hub_is_offline(handle_.get()); }
    bool has_token() const noexcept { return hfc_hub_has_token(handle_.get()); }

    /// Resolves a revision once. When the Hub is out of reach, the cached ref is used: see `Pin::source`.
    Pin pin(const Repo &repo, std::string_view revision = "main", const Control &control = {}) const {
        return detail::Access::wrap<Pin>(
            detail::make<hfc_pin>(hfc_hub_pin, handle_, repo.type, repo.id, revision, control));
    }

    /// The Hub's list of a revision's files. Nothing is written.
    Tree tree(const Repo &repo, std::string_view revision = "main", const Control &control = {}) const {
        return detail::to_tree(detail::make<hfc_tree>(hfc_hub_tree, handle_, repo.type, repo.id, revision, control));
    }

    /// Gives a file, and fetches what the cache lacks of it. Cancelling keeps the partial download.
    CachedFile download_file(const Repo &repo, std::string_view filename, std::string_view revision = "main",
                             const DownloadOptions &options = {}, const Control &control = {}) const {
        return detail::to_file(detail::make<hfc_lookup>(hfc_hub_download_file, handle_, repo.type, repo.id, revision,
                                                        filename, detail::build(options), control));
    }

    CachedFile download_file(const Repo &repo, std::string_view filename, const Pin &pinned,
                             const DownloadOptions &options = {}, const Control &control = {}) const {
        return detail::to_file(detail::make<hfc_lookup>(hfc_hub_download_file_pinned, handle_, repo.type, repo.id,
                                                        pinned, filename, detail::build(options), control));
    }

    /// Fetches the selected files of a revision in parallel, and moves its ref last.
    Snapshot download_snapshot(const Repo &repo, std::string_view revision = "main",
                               const DownloadOptions &options = {}, const Control &control = {}) const {
        return detail::to_snapshot(detail::make<hfc_snapshot>(hfc_hub_download_snapshot, handle_, repo.type, repo.id,
                                                              revision, detail::build(options), control));
    }

    Snapshot download_snapshot(const Repo &repo, const Pin &pinned, const DownloadOptions &options = {},
                               const Control &control = {}) const {
        return detail::to_snapshot(detail::make<hfc_snapshot>(hfc_hub_download_snapshot_pinned, handle_, repo.type,
                                                              repo.id, pinned, detail::build(options), control));
    }

private:
    detail::Owned<hfc_hub> handle_;
};

inline const hfc_cache *detail::to_c(const Cache &cache) { return Access::handle(cache).get(); }
inline const hfc_control *detail::to_c(const Control &control) { return Access::handle(control).get(); }
inline const hfc_pin *detail::to_c(const Pin &pin) { return Access::handle(pin).get(); }

// ---- Functions ----

/// The version of the library that is linked. `HFC_VERSION` and `HFC_VERSION_MAJOR`, `_MINOR` and `_PATCH` are the
/// header's.
inline std::string_view version() noexcept { return hfc_version(); }

/// "model", "dataset", "space" or "kernel".
inline std::string to_string(RepoType type) { return detail::to_string(detail::get(hfc_repo_type_name, type)); }

/// Bytes in decimal units, as `huggingface_hub` writes them: "91.6M".
inline std::string format_size(std::uint64_t bytes) {
    return detail::to_string(detail::Owned<hfc_string>(hfc_size_format(bytes)));
}

/// Hashes any file, in or out of a cache, in one pass.
inline Hashes hash_file(const Path &file, const Control &control = {}) {
    const auto hashes = detail::make<hfc_hashes>(hfc_hashes_compute, file, control);
    return {hfc_hashes_size(hashes.get()), hfc_hashes_git_sha1(hashes.get()), hfc_hashes_sha256(hashes.get()),
            hfc_hashes_xet_hash(hashes.get())};
}

} // namespace hfcache

#endif // HFCACHE_HPP
