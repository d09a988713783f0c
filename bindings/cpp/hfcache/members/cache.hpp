// Members of Cache that are written by hand. Those that need a later class have their bodies in cache.hpp.

/// The cache that the environment names.
Cache() : Cache(CacheOptions{}) {}
explicit Cache(const CacheOptions &options)
    : Cache(detail::make<hfc_cache>(hfc_cache_open, nullptr, detail::build(options))) {}
explicit Cache(const Path &root, const CacheOptions &options = {})
    : Cache(detail::make<hfc_cache>(hfc_cache_open, root, detail::build(options))) {}

/// None when no setting names it and the user has no home folder.
std::optional<Path> folder(Folder which) const { return detail::to_optional_path(setting(which).path); }
bool is_on(Switch which) const { return setting(which).is_on; }

/// What set it: "default", "option", or the name of an environment variable.
std::optional<std::string> source(Folder which) const { return detail::to_optional_string(setting(which).source); }
std::string source(Switch which) const { return detail::to_string(setting(which).source); }

/// Reads a model's headers and config. Throws when it is not cached, or a header is not valid.
ModelFacts model_facts(std::string_view name) const {
    const auto found = detail::make<hfc_model_list>(hfc_cache_find_model, handle_.get(), name);
    hfc_model_facts row{};
    detail::call(hfc_model_list_read_facts, found, std::size_t{0}, &row, sizeof row);
    return detail::convert(row, {});
}

/// Finds a whole model, marks it as used, and protects it for as long as the result lives.
LeasedModel lease_model(std::string_view name, const Control &control = {}) const;

/// The downloads that are not finished, other clients' too, most recently active first.
std::vector<Download> downloads(const Control &control = {}) const;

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
    return detail::compute<std::uint64_t>(hfc_cache_bytes_needed, handle_.get(), file.repo.type, file.repo.id,
                                          file.etag, file.size, file.xet_hash);
}

/// Without an etag, the bytes are named by their hash.
CachedFile store_bytes(const Repo &repo, std::string_view commit, std::string_view filename, std::string_view bytes,
                       const std::optional<std::string> &etag = {}, const Control &control = {}) const {
    return detail::take(detail::make<hfc_lookup>(hfc_cache_store_bytes, handle_.get(), repo.type, repo.id, commit,
                                                 filename, etag, bytes.data(), bytes.size(), control))
        .file.value();
}

CachedFile store_file(const Repo &repo, std::string_view commit, std::string_view filename, const Path &from,
                      Transfer transfer = Transfer::copy, const std::optional<std::string> &etag = {},
                      const Control &control = {}) const {
    return detail::take(detail::make<hfc_lookup>(hfc_cache_store_file, handle_.get(), repo.type, repo.id, commit,
                                                 filename, etag, from, transfer, control))
        .file.value();
}

private:
hfc_folder_setting setting(Folder which) const {
    hfc_folder_setting row{};
    detail::get(hfc_cache_copy_folder, handle_.get(), which, &row, sizeof row);
    return row;
}

hfc_switch_setting setting(Switch which) const {
    hfc_switch_setting row{};
    detail::get(hfc_cache_copy_switch, handle_.get(), which, &row, sizeof row);
    return row;
}

Writer begin(decltype(hfc_cache_begin_write) *function, const RemoteFile &file, const Control &control) const {
    return detail::Access::wrap<Writer>(detail::make<hfc_writer>(function, handle_.get(), file.repo.type, file.repo.id,
                                                                 file.commit, file.filename, file.etag, file.size,
                                                                 file.xet_hash, control),
                                        file.size);
}
