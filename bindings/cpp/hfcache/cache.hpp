// The cache, and every operation on it.
#pragma once

#include "delete.hpp"
#include "download.hpp"
#include "import_export.hpp"
#include "mend.hpp"
#include "model.hpp"
#include "pin.hpp"
#include "plan.hpp"
#include "scan.hpp"
#include "update.hpp"
#include "verify.hpp"
#include "writer.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hfcache {

struct CacheOptions {
    std::map<Folder, Path> folders{};
    std::map<Switch, bool> switches{};
    /// Read in place of the process's environment.
    std::optional<std::map<std::string, std::string>> environment{};
    /// How many threads a call may scan or hash on. 0 is one per processor, up to 8.
    std::size_t threads = 0;
    /// Read-only caches to look in after the writable one. With none, `HFCACHE_LAYERS` lists them.
    std::vector<Path> layers{};
};

struct CopyOptions {
    /// Leaves each repo's folder needing nothing outside itself, for `tar` or a container image.
    bool self_contained = false;
};

namespace detail {

inline Owned<hfc_cache_options> build(const CacheOptions &given) {
    Owned<hfc_cache_options> options(hfc_cache_options_new());
    for (const auto &[folder, path] : given.folders) call(hfc_cache_options_set_folder, options, folder, path);
    for (const auto &[which, on] : given.switches) call(hfc_cache_options_set_switch, options, which, on);
    if (given.environment) {
        get(hfc_cache_options_ignore_environment, options);
        for (const auto &[name, value] : *given.environment) call(hfc_cache_options_set_variable, options, name, value);
    }
    get(hfc_cache_options_set_threads, options, given.threads);
    for (const auto &layer : given.layers) call(hfc_cache_options_add_layer, options, layer);
    return options;
}

inline Owned<hfc_copy_options> build(const CopyOptions &given) {
    Owned<hfc_copy_options> options(hfc_copy_options_new());
    get(hfc_copy_options_set_self_contained, options, given.self_contained);
    return options;
}

inline std::vector<FolderUsage> to_usages(Owned<hfc_usage_list> usages) {
    return whole_list<hfc_usage_list_copy>(share(std::move(usages)), hfc_usage_list_count).to_vector();
}

} // namespace detail

/// A Hub cache. It keeps no state about the contents. Opening one creates nothing.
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

    /// None when no setting names it and the user has no home folder.
    std::optional<Path> folder(Folder which) const {
        return detail::to_optional_path(detail::get(hfc_cache_folder, handle_, which));
    }

    std::vector<Path> layers() const {
        std::vector<Path> roots(hfc_cache_layer_count(handle_.get()));
        for (std::size_t i = 0; i < roots.size(); i++) roots[i] = detail::to_path(hfc_cache_layer(handle_.get(), i));
        return roots;
    }

    /// The layer in which a path lies that a lookup or a listing gave. None for one in the writable cache.
    std::optional<Path> layer_of(const Path &found) const {
        return detail::to_optional_path(detail::get(hfc_cache_layer_of, handle_, found));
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

    /// The commit that a ref points at.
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

    /// The folder of a revision, without checking its files.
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

    /// Lists the cache. An entry with a problem gives a warning, and everything else is still listed.
    Scan scan(const ScanOptions &options = {}, const Control &control = {}) const {
        const auto built = detail::build(options);
        detail::get(hfc_scan_options_set_control, built, control);
        return detail::Access::wrap<Scan>(detail::make<hfc_scan>(hfc_cache_scan, handle_, built));
    }

    /// Hashes files, and compares each with its etag, its Xet hash and its tree.
    Verification verify(const VerifyOptions &options = {}, const Control &control = {}) const {
        return detail::Access::wrap<Verification>(
            detail::make<hfc_verification>(hfc_cache_verify, handle_, detail::build(options), control));
    }

    // Models. A name is "org/name:Q4_K_M", "org/name", or what people paste from llama.cpp and Ollama.

    /// The result is true when the model can be loaded. Otherwise its `problem` says why not.
    ModelInfo find_model(std::string_view name) const {
        return detail::to_models(detail::make<hfc_model_list>(hfc_cache_find_model, handle_, name)).at(0);
    }

    /// Every cached model, whoever downloaded it. It reads no header.
    std::vector<ModelInfo> list_models(const Control &control = {}) const {
        return detail::to_models(detail::make<hfc_model_list>(hfc_cache_list_models, handle_, control));
    }

    /// Reads a model's headers and config. Throws when it is not cached, or a header is not valid.
    ModelFacts model_facts(std::string_view name) const {
        const auto found = detail::make<hfc_model_list>(hfc_cache_find_model, handle_, name);
        hfc_model_facts row{};
        detail::call(hfc_model_list_read_facts, found, std::size_t{0}, &row, sizeof row);
        return detail::convert(row, {});
    }

    /// What `Hub::list_models` gives, from a file list that you have fetched yourself.
    std::vector<ModelInfo> models_in_tree(std::string_view name, std::string_view commit, const Tree &tree) const {
        return detail::to_models(
            detail::make<hfc_model_list>(hfc_cache_models_in_tree, handle_, name, commit, detail::build(tree)));
    }

    /// Finds a whole model, marks it as used, and protects it for as long as the result lives.
    LeasedModel lease_model(std::string_view name, const Control &control = {}) const {
        hfc_model_list *found = nullptr;
        auto lease = detail::make<hfc_lease>(hfc_cache_lease_model, handle_, name, control, &found);
        return {detail::to_models(detail::Owned<hfc_model_list>(found)).at(0),
                detail::Access::wrap<Lease>(std::move(lease))};
    }

    /// Protects one cached file. Give the commit, so that the file that you open is the one that is protected.
    Lease lease_file(const Repo &repo, std::string_view filename, std::string_view revision = "main",
                     const Control &control = {}) const {
        return detail::Access::wrap<Lease>(
            detail::make<hfc_lease>(hfc_cache_lease_file, handle_, repo.type, repo.id, revision, filename, control));
    }

    /// Records that a model is in use now, for `PruneOptions::by_model`. A lease and a download do this too.
    void mark_used(std::string_view name) const { detail::call(hfc_cache_mark_used, handle_, name); }

    /// Compares what a ref holds with a newer commit's file list that you have fetched yourself.
    Updates updates_in_tree(const Repo &repo, std::string_view ref, std::string_view commit, const Tree &tree,
                            const Control &control = {}) const {
        return detail::Access::wrap<Updates>(detail::make<hfc_update_list>(
            hfc_cache_updates_in_tree, handle_, repo.type, repo.id, ref, commit, detail::build(tree), control));
    }

    // Writing

    /// Write the bytes from the writer's `offset` on, and commit. Cancelling the control later also stops the writer.
    Writer begin_write(const RemoteFile &file, const Control &control = {}) const {
        return begin(hfc_cache_begin_write, file, control);
    }

    /// Like `begin_write`, but always needs the whole file, to replace what the cache has.
    Writer begin_overwrite(const RemoteFile &file, const Control &control = {}) const {
        return begin(hfc_cache_begin_overwrite, file, control);
    }

    /// Returns the bytes still to download for a file.
    std::uint64_t bytes_needed(const RemoteFile &file) const {
        return detail::compute<std::uint64_t>(hfc_cache_bytes_needed, handle_, file.repo.type, file.repo.id, file.etag,
                                              file.size, file.xet_hash);
    }

    /// What it would cost to download the selected files of `tree`. `ref` is the branch or tag that led to `commit`.
    Download estimate(const Repo &repo, std::string_view commit, const std::optional<std::string> &ref,
                      const Tree &tree, const Patterns &patterns = {}) const {
        return detail::Access::wrap<Download>(detail::make<hfc_download>(hfc_cache_estimate, handle_, repo.type,
                                                                         repo.id, commit, ref, detail::build(tree),
                                                                         detail::build(patterns)));
    }

    /// Until `finish_download`, every process lists it, and a prune spares what has arrived.
    void record_download(const Download &download) const { detail::call(hfc_cache_record_download, handle_, download); }

    /// Once all its files are stored, moves the ref and drops the record.
    void finish_download(const Download &download, const Control &control = {}) const {
        detail::call(hfc_cache_finish_download, handle_, download, control);
    }

    /// The downloads that are not finished, other clients' too, most recently active first.
    std::vector<Download> downloads(const Control &control = {}) const {
        const auto list = detail::make<hfc_download_list>(hfc_cache_list_downloads, handle_, control);
        std::vector<Download> downloads;
        for (std::size_t i = 0; i < hfc_download_list_count(list.get()); i++) {
            downloads.push_back(
                detail::Access::wrap<Download>(detail::make<hfc_download>(hfc_download_list_get, list, i)));
        }
        return downloads;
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

    /// Take one around several writes and the `set_ref` that ends them, so that no prune removes the revision before
    /// its ref is set.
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

    // Other apps' files. An empty folder means those of Ollama and LM Studio.

    /// Stores those of the wanted files whose content lies under `from`, and returns their bytes.
    std::uint64_t reuse(const Path &from, const Repo &repo, std::string_view commit, const Tree &wanted,
                        const Control &control = {}) const {
        const auto take = [&](const auto &given) {
            return detail::compute<std::uint64_t>(hfc_cache_reuse, handle_, given, repo.type, repo.id, commit,
                                                  detail::build(wanted), control);
        };
        return from.empty() ? take(nullptr) : take(from);
    }

    /// Lists the files under a folder that the writable cache holds too.
    std::vector<Duplicate> find_duplicates(const Path &in = {}, const Control &control = {}) const {
        const auto find = [&](const auto &given) {
            return detail::share(detail::make<hfc_duplicate_list>(hfc_cache_find_duplicates, handle_, given, control));
        };
        const auto found = in.empty() ? find(nullptr) : find(in);
        return detail::whole_list<hfc_duplicate_list_copy>(found, hfc_duplicate_list_count).to_vector();
    }

    // Planning

    /// Plans the removal of repos, revisions and files, with the content that only they use.
    Plan plan_delete(const std::vector<Target> &targets, const DeleteOptions &options = {},
                     const Control &control = {}) const {
        return plan(hfc_cache_plan_delete, list_of(targets), detail::build(options), control);
    }

    /// Plans a copy into the cache whose root is `to`, with refs and trees. What is there already is not sent again.
    Plan plan_copy(const std::vector<Target> &targets, const Path &to, const CopyOptions &options = {},
                   const Control &control = {}) const {
        return plan(hfc_cache_plan_copy, list_of(targets), to, detail::build(options), control);
    }

    /// Plans a copy, and then the removal of what has arrived whole.
    Plan plan_move(const std::vector<Target> &targets, const Path &to, const CopyOptions &options = {},
                   const Control &control = {}) const {
        return plan(hfc_cache_plan_move, list_of(targets), to, detail::build(options), control);
    }

    /// Plans the removal of the old versions of what was updated. What is gone upstream stays.
    Plan plan_delete_superseded(const Updates &updates, const Control &control = {}) const {
        return plan(hfc_cache_plan_delete_superseded, detail::Access::handle(updates).get(), control);
    }

    /// Plans the removal of detached revisions and of files that no revision uses.
    Plan plan_prune(const PruneOptions &options = {}, const Control &control = {}) const {
        return plan(hfc_cache_plan_prune, detail::build(options), control);
    }

    /// Plans to repair refs, links and manifests, and to drop corrupt content.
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

    /// Removes all of a library's assets, a namespace or one subfolder. Returns the bytes freed.
    std::uint64_t remove_assets(std::string_view library, const std::optional<std::string> &name_space = {},
                                const std::optional<std::string> &subfolder = {}, const Control &control = {}) const {
        return detail::compute<std::uint64_t>(hfc_cache_remove_assets, handle_, library, name_space, subfolder,
                                              control);
    }

    /// What `clear_xet` would free in each environment.
    std::vector<FolderUsage> list_xet(const Control &control = {}) const {
        return detail::to_usages(detail::make<hfc_usage_list>(hfc_cache_list_xet, handle_, control));
    }

    /// Removes what `hf_xet` keeps to speed up uploads, in one environment or in all. Returns the bytes freed.
    std::uint64_t clear_xet(const std::optional<std::string> &environment = {}, const Control &control = {}) const {
        return detail::compute<std::uint64_t>(hfc_cache_clear_xet, handle_, environment, control);
    }

private:
    static detail::Owned<hfc_targets> list_of(const std::vector<Target> &targets) {
        detail::Owned<hfc_targets> all(hfc_targets_new());
        for (const auto &target : targets) target.add_(all.get());
        return all;
    }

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

inline const hfc_cache *detail::to_c(const Cache &cache) { return Access::handle(cache).get(); }

} // namespace hfcache
