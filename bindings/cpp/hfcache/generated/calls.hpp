// Code generated from src/ffi by `make header`. DO NOT EDIT.
// The bodies of the objects' calls, and the free functions.
// clang-format off
#pragma once

#include "../download.hpp"
#include "../job.hpp"
#include "../update.hpp"
#include "objects.hpp"

namespace hfcache {

inline std::optional<Path> Cache::layer_of(const Path &location) const {
    return detail::to_optional_path(detail::get(hfc_cache_layer_of, handle_.get(), location));
}

inline bool Cache::uses_copies() const {
    return detail::compute<bool>(hfc_cache_uses_copies, handle_.get());
}

inline Lookup Cache::resolve(const Repo &repo, std::string_view filename, std::string_view revision) const {
    auto out = detail::make<hfc_lookup>(hfc_cache_resolve, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision, filename);
    return detail::take(std::move(out));
}

inline std::optional<Path> Cache::snapshot_path(const Repo &repo, std::string_view revision) const {
    auto out = detail::make<hfc_string>(hfc_cache_snapshot_path, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision);
    if (!out) return std::nullopt;
    return detail::to_path(hfc_string_data(out.get()));
}

inline std::optional<Snapshot> Cache::snapshot(const Repo &repo, std::string_view revision, const Patterns &patterns) const {
    auto out = detail::make<hfc_snapshot>(hfc_cache_snapshot, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision, detail::build(patterns));
    if (!out) return std::nullopt;
    return detail::take(std::move(out));
}

inline std::optional<Pin> Cache::pin(const Repo &repo, std::string_view revision) const {
    auto out = detail::make<hfc_pin>(hfc_cache_pin, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision);
    if (!out) return std::nullopt;
    return detail::take(std::move(out));
}

inline Lookup Cache::resolve(const Repo &repo, std::string_view filename, const Pin &pin) const {
    auto out = detail::make<hfc_lookup>(hfc_cache_resolve_pinned, handle_.get(), detail::type_of(repo), detail::id_of(repo), detail::Access::handle(pin).get(), filename);
    return detail::take(std::move(out));
}

inline std::optional<std::string> Cache::read_ref(const Repo &repo, std::string_view name) const {
    auto out = detail::make<hfc_string>(hfc_cache_read_ref, handle_.get(), detail::type_of(repo), detail::id_of(repo), name);
    if (!out) return std::nullopt;
    return detail::to_string(hfc_string_data(out.get()));
}

inline std::vector<Ref> Cache::list_refs(const Repo &repo) const {
    auto out = detail::make<hfc_ref_list>(hfc_cache_list_refs, handle_.get(), detail::type_of(repo), detail::id_of(repo));
    return detail::take(std::move(out));
}

inline void Cache::set_ref(const Repo &repo, std::string_view name, std::string_view commit, const Control &control) const {
    detail::call(hfc_cache_set_ref, handle_.get(), detail::type_of(repo), detail::id_of(repo), name, commit, detail::Access::handle(control).get());
}

inline void Cache::mark_absent(const Repo &repo, std::string_view commit, std::string_view filename, const Control &control) const {
    detail::call(hfc_cache_mark_absent, handle_.get(), detail::type_of(repo), detail::id_of(repo), commit, filename, detail::Access::handle(control).get());
}

inline Hold Cache::hold(const Repo &repo, const Control &control) const {
    auto out = detail::make<hfc_hold>(hfc_cache_hold, handle_.get(), detail::type_of(repo), detail::id_of(repo), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline std::optional<Tree> Cache::read_tree(const Repo &repo, std::string_view commit) const {
    auto out = detail::make<hfc_tree>(hfc_cache_read_tree, handle_.get(), detail::type_of(repo), detail::id_of(repo), commit);
    if (!out) return std::nullopt;
    return detail::take(std::move(out));
}

inline void Cache::write_tree(const Repo &repo, std::string_view commit, const Tree &tree, const Control &control) const {
    detail::call(hfc_cache_write_tree, handle_.get(), detail::type_of(repo), detail::id_of(repo), commit, detail::build(tree), detail::Access::handle(control).get());
}

inline void Hub::set_rate_limit(std::uint64_t bytes_per_second) const {
    detail::get(hfc_hub_set_rate_limit, handle_.get(), bytes_per_second);
}

inline Pin Hub::pin(const Repo &repo, std::string_view revision, const Control &control) const {
    auto out = detail::make<hfc_pin>(hfc_hub_pin, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision, detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Tree Hub::tree(const Repo &repo, std::string_view revision, const Control &control) const {
    auto out = detail::make<hfc_tree>(hfc_hub_tree, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision, detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline CachedFile Hub::download_file(const Repo &repo, std::string_view filename, std::string_view revision, const DownloadOptions &options, const Control &control) const {
    auto out = detail::make<hfc_lookup>(hfc_hub_download_file, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision, filename, detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out)).file.value();
}

inline CachedFile Hub::download_file(const Repo &repo, std::string_view filename, const Pin &pin, const DownloadOptions &options, const Control &control) const {
    auto out = detail::make<hfc_lookup>(hfc_hub_download_file_pinned, handle_.get(), detail::type_of(repo), detail::id_of(repo), detail::Access::handle(pin).get(), filename, detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out)).file.value();
}

inline Snapshot Hub::download_snapshot(const Repo &repo, std::string_view revision, const DownloadOptions &options, const Control &control) const {
    auto out = detail::make<hfc_snapshot>(hfc_hub_download_snapshot, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision, detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Snapshot Hub::download_snapshot(const Repo &repo, const Pin &pin, const DownloadOptions &options, const Control &control) const {
    auto out = detail::make<hfc_snapshot>(hfc_hub_download_snapshot_pinned, handle_.get(), detail::type_of(repo), detail::id_of(repo), detail::Access::handle(pin).get(), detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Download Cache::estimate(const Repo &repo, std::string_view commit, std::optional<std::string_view> name, const Tree &tree, const Patterns &patterns) const {
    auto out = detail::make<hfc_download>(hfc_cache_estimate, handle_.get(), detail::type_of(repo), detail::id_of(repo), commit, name, detail::build(tree), detail::build(patterns));
    return detail::take(std::move(out));
}

inline Download Hub::estimate(const Repo &repo, std::string_view revision, const DownloadOptions &options, const Control &control) const {
    auto out = detail::make<hfc_download>(hfc_hub_estimate, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision, detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Path Hub::resume(const Download &download, const Control &control) const {
    auto out = detail::make<hfc_string>(hfc_hub_resume, handle_.get(), detail::Access::handle(download).get(), detail::Access::handle(control).get());
    return detail::to_path(hfc_string_data(out.get()));
}

inline void Cache::record_download(const Download &download) const {
    detail::call(hfc_cache_record_download, handle_.get(), detail::Access::handle(download).get());
}

inline void Cache::finish_download(const Download &download, const Control &control) const {
    detail::call(hfc_cache_finish_download, handle_.get(), detail::Access::handle(download).get(), detail::Access::handle(control).get());
}

inline ModelInfo Cache::find_model(std::string_view model) const {
    auto out = detail::make<hfc_model_list>(hfc_cache_find_model, handle_.get(), model);
    return detail::take(std::move(out)).at(0);
}

inline std::vector<ModelInfo> Cache::list_models(const Control &control) const {
    auto out = detail::make<hfc_model_list>(hfc_cache_list_models, handle_.get(), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline std::vector<ModelInfo> Hub::list_models(std::string_view model, const Control &control) const {
    auto out = detail::make<hfc_model_list>(hfc_hub_list_models, handle_.get(), model, detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline std::vector<ModelInfo> Cache::models_in_tree(std::string_view model, std::string_view commit, const Tree &tree) const {
    auto out = detail::make<hfc_model_list>(hfc_cache_models_in_tree, handle_.get(), model, commit, detail::build(tree));
    return detail::take(std::move(out));
}

inline ModelInfo Hub::download_model(std::string_view model, const DownloadOptions &options, const Control &control) const {
    auto out = detail::make<hfc_model_list>(hfc_hub_download_model, handle_.get(), model, detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out)).at(0);
}

inline Lease Cache::lease_file(const Repo &repo, std::string_view filename, std::string_view revision, const Control &control) const {
    auto out = detail::make<hfc_lease>(hfc_cache_lease_file, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision, filename, detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline void Cache::mark_used(std::string_view model) const {
    detail::call(hfc_cache_mark_used, handle_.get(), model);
}

inline void Cache::keep(std::string_view target, const Control &control) const {
    detail::call(hfc_cache_keep, handle_.get(), target, detail::Access::handle(control).get());
}

inline void Cache::unkeep(std::string_view target, const Control &control) const {
    detail::call(hfc_cache_unkeep, handle_.get(), target, detail::Access::handle(control).get());
}

inline std::vector<KeepInfo> Cache::list_keeps(const Control &control) const {
    auto out = detail::make<hfc_keep_list>(hfc_cache_list_keeps, handle_.get(), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Scan Cache::scan(const ScanOptions &options, const Control &control) const {
    const auto built = detail::build(options);
    detail::get(hfc_scan_options_set_control, built, control);
    auto out = detail::make<hfc_scan>(hfc_cache_scan, handle_.get(), built);
    return detail::take(std::move(out));
}

inline Report Plan::execute(const Control &control) const {
    auto out = detail::make<hfc_report>(hfc_plan_execute, handle_.get(), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Plan Cache::plan_delete(const std::vector<Target> &targets, const DeleteOptions &options, const Control &control) const {
    auto out = detail::make<hfc_plan>(hfc_cache_plan_delete, handle_.get(), detail::build(targets), detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Plan Cache::plan_prune(const PruneOptions &options, const Control &control) const {
    auto out = detail::make<hfc_plan>(hfc_cache_plan_prune, handle_.get(), detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Updates Hub::outdated(const std::optional<Repo> &repo, const Control &control) const {
    auto out = detail::make<hfc_update_list>(hfc_hub_outdated, handle_.get(), detail::type_of(repo), detail::id_of(repo), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Updates Hub::update(const std::optional<Repo> &repo, const DownloadOptions &options, const Control &control) const {
    auto out = detail::make<hfc_update_list>(hfc_hub_update, handle_.get(), detail::type_of(repo), detail::id_of(repo), detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Updates Cache::updates_in_tree(const Repo &repo, std::string_view name, std::string_view commit, const Tree &tree, const Control &control) const {
    auto out = detail::make<hfc_update_list>(hfc_cache_updates_in_tree, handle_.get(), detail::type_of(repo), detail::id_of(repo), name, commit, detail::build(tree), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Plan Cache::plan_delete_superseded(const Updates &list, const Control &control) const {
    auto out = detail::make<hfc_plan>(hfc_cache_plan_delete_superseded, handle_.get(), detail::Access::handle(list).get(), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

/// Starts to pull a model into the user's cache, with the built-in client and the settings of the environment.
///
/// For another cache or your own HTTP stack, use `Hub::pull`. `Status::unsupported`: this is the lean build.
inline Job pull(std::string_view model, const DownloadOptions &options = {}) {
    auto out = detail::make<hfc_job>(hfc_pull, model, detail::build(options));
    return detail::take(std::move(out));
}

inline Job Hub::pull(std::string_view model, const DownloadOptions &options) const {
    auto out = detail::make<hfc_job>(hfc_hub_pull, handle_.get(), model, detail::build(options));
    return detail::take(std::move(out));
}

inline Job Hub::pull_updates(std::optional<std::string_view> model, const DownloadOptions &options) const {
    auto out = detail::make<hfc_job>(hfc_hub_pull_updates, handle_.get(), model, detail::build(options));
    return detail::take(std::move(out));
}

inline Job Hub::check_updates(std::optional<std::string_view> model) const {
    auto out = detail::make<hfc_job>(hfc_hub_check_updates, handle_.get(), model);
    return detail::take(std::move(out));
}

inline Verification Cache::verify(const VerifyOptions &options, const Control &control) const {
    auto out = detail::make<hfc_verification>(hfc_cache_verify, handle_.get(), detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Plan Cache::plan_repair(const RepairOptions &options, const Control &control) const {
    auto out = detail::make<hfc_plan>(hfc_cache_plan_repair, handle_.get(), detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Plan Cache::plan_dedupe(const DedupeOptions &options, const Control &control) const {
    auto out = detail::make<hfc_plan>(hfc_cache_plan_dedupe, handle_.get(), detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Imported Cache::import_folder(const Path &folder, const Repo &repo, const ImportOptions &options, const Control &control) const {
    auto out = detail::make<hfc_imported>(hfc_cache_import, handle_.get(), folder, detail::type_of(repo), detail::id_of(repo), detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Exported Cache::export_revision(const Repo &repo, std::string_view revision, const Path &folder, const ExportOptions &options, const Control &control) const {
    auto out = detail::make<hfc_exported>(hfc_cache_export, handle_.get(), detail::type_of(repo), detail::id_of(repo), revision, folder, detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Plan Cache::plan_copy(const std::vector<Target> &targets, const Path &folder, const CopyOptions &options, const Control &control) const {
    auto out = detail::make<hfc_plan>(hfc_cache_plan_copy, handle_.get(), detail::build(targets), folder, detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Plan Cache::plan_move(const std::vector<Target> &targets, const Path &folder, const CopyOptions &options, const Control &control) const {
    auto out = detail::make<hfc_plan>(hfc_cache_plan_move, handle_.get(), detail::build(targets), folder, detail::build(options), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline std::uint64_t Cache::reuse(const std::optional<Path> &folder, const Repo &repo, std::string_view commit, const Tree &tree, const Control &control) const {
    return detail::compute<std::uint64_t>(hfc_cache_reuse, handle_.get(), folder, detail::type_of(repo), detail::id_of(repo), commit, detail::build(tree), detail::Access::handle(control).get());
}

inline std::vector<Duplicate> Cache::find_duplicates(const std::optional<Path> &folder, const Control &control) const {
    auto out = detail::make<hfc_duplicate_list>(hfc_cache_find_duplicates, handle_.get(), folder, detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline Path Cache::asset_path(std::string_view library, std::optional<std::string_view> name_space, std::optional<std::string_view> subfolder) const {
    auto out = detail::make<hfc_string>(hfc_cache_asset_path, handle_.get(), library, name_space, subfolder);
    return detail::to_path(hfc_string_data(out.get()));
}

inline std::vector<FolderUsage> Cache::list_assets(const Control &control) const {
    auto out = detail::make<hfc_usage_list>(hfc_cache_list_assets, handle_.get(), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline std::uint64_t Cache::remove_assets(std::string_view library, std::optional<std::string_view> name_space, std::optional<std::string_view> subfolder, const Control &control) const {
    return detail::compute<std::uint64_t>(hfc_cache_remove_assets, handle_.get(), library, name_space, subfolder, detail::Access::handle(control).get());
}

inline std::vector<FolderUsage> Cache::list_xet(const Control &control) const {
    auto out = detail::make<hfc_usage_list>(hfc_cache_list_xet, handle_.get(), detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

inline std::uint64_t Cache::clear_xet(std::optional<std::string_view> environment, const Control &control) const {
    return detail::compute<std::uint64_t>(hfc_cache_clear_xet, handle_.get(), environment, detail::Access::handle(control).get());
}

/// Hashes any file, in or out of a cache, in one pass.
///
/// `Status::not_found`: there is no such file. `Status::busy`: it changed while it was read.
inline Hashes hash_file(const Path &file, const Control &control = {}) {
    auto out = detail::make<hfc_hashes>(hfc_hashes_compute, file, detail::Access::handle(control).get());
    return detail::take(std::move(out));
}

} // namespace hfcache
