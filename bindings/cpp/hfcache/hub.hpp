// The built-in Hub client.
#pragma once

#include "cache.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace hfcache {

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
    /// The most that one download uses for all its files. The default is 16.
    std::optional<std::size_t> connections{};
};

struct DownloadOptions {
    /// The files of a snapshot to fetch.
    Patterns patterns{};
    /// Fetches and replaces files even if they are cached.
    bool force = false;
    /// A folder that gets real files, as with `hf download --local-dir`. Nothing is added to the cache.
    std::optional<Path> local_dir{};
    /// Folders whose files are tried before the network.
    std::vector<Path> reuse{};
};

namespace detail {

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
    if (given.connections) get(hfc_hub_options_set_connections, options, *given.connections);
    if (given.retries) get(hfc_hub_options_set_retries, options, *given.retries);
    return options;
}

inline Owned<hfc_download_options> build(const DownloadOptions &given) {
    Owned<hfc_download_options> options(hfc_download_options_new());
    get(hfc_download_options_set_patterns, options, build(given.patterns));
    get(hfc_download_options_set_force, options, given.force);
    if (given.local_dir) call(hfc_download_options_set_local_dir, options, *given.local_dir);
    for (const auto &folder : given.reuse) call(hfc_download_options_add_reuse_folder, options, folder);
    return options;
}

} // namespace detail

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

    /// Resolves a revision once. When the Hub cannot be reached, the cached ref is used: see `Pin::source`.
    Pin pin(const Repo &repo, std::string_view revision = "main", const Control &control = {}) const {
        return detail::Access::wrap<Pin>(
            detail::make<hfc_pin>(hfc_hub_pin, handle_, repo.type, repo.id, revision, control));
    }

    /// The Hub's list of a revision's files. Nothing is written.
    Tree tree(const Repo &repo, std::string_view revision = "main", const Control &control = {}) const {
        return detail::to_tree(detail::make<hfc_tree>(hfc_hub_tree, handle_, repo.type, repo.id, revision, control));
    }

    /// Downloads a file unless it is cached, resuming any partial download. Cancelling keeps the partial download.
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

    /// What `download_snapshot` would cost. It writes nothing. `resume` fetches just that.
    Download estimate(const Repo &repo, std::string_view revision = "main", const DownloadOptions &options = {},
                      const Control &control = {}) const {
        return detail::Access::wrap<Download>(detail::make<hfc_download>(hfc_hub_estimate, handle_, repo.type, repo.id,
                                                                         revision, detail::build(options), control));
    }

    /// Fetches what an estimate or a listed download lacks, moves its ref, and gives the snapshot's folder.
    Path resume(const Download &download, const Control &control = {}) const {
        return detail::to_path(detail::to_string(detail::make<hfc_string>(hfc_hub_resume, handle_, download, control)));
    }

    /// For all downloads of this client, those that are running too. 0 is no limit. Any thread may call it.
    void set_rate_limit(std::uint64_t bytes_per_second) const noexcept {
        hfc_hub_set_rate_limit(handle_.get(), bytes_per_second);
    }

    /// What a repo offers, with sizes and what is here already. With a tag in the name, only that model.
    std::vector<ModelInfo> list_models(std::string_view name, const Control &control = {}) const {
        return detail::to_models(detail::make<hfc_model_list>(hfc_hub_list_models, handle_, name, control));
    }

    /// Fetches the files that a model lacks, and no others.
    ModelInfo download_model(std::string_view name, const DownloadOptions &options = {},
                             const Control &control = {}) const {
        auto found =
            detail::make<hfc_model_list>(hfc_hub_download_model, handle_, name, detail::build(options), control);
        return detail::to_models(std::move(found)).at(0);
    }

    /// What has changed upstream, in one repo or in all. It compares content, and writes nothing.
    Updates outdated(const std::optional<Repo> &repo = {}, const Control &control = {}) const {
        return updates(hfc_hub_outdated, repo, control);
    }

    /// Fetches the new versions of what is held. `Cache::plan_delete_superseded` then removes the old ones.
    Updates update(const std::optional<Repo> &repo = {}, const DownloadOptions &options = {},
                   const Control &control = {}) const {
        return updates(hfc_hub_update, repo, detail::build(options), control);
    }

private:
    template <class Function, class... Arguments>
    Updates updates(Function function, const std::optional<Repo> &repo, const Arguments &...arguments) const {
        const auto id = repo ? std::optional(repo->id) : std::nullopt;
        return detail::Access::wrap<Updates>(
            detail::make<hfc_update_list>(function, handle_, repo ? repo->type : RepoType::model, id, arguments...));
    }

    detail::Owned<hfc_hub> handle_;
};

} // namespace hfcache
