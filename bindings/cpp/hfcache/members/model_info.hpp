// Members of ModelInfo that are written by hand.

/// Whether all its files are cached.
explicit operator bool() const noexcept { return state == ModelState::complete; }

/// The paths of its weights, in order.
std::vector<Path> shards() const {
    std::vector<Path> paths;
    for (const auto &file : files) {
        if (file.role == FileRole::weights) paths.push_back(file.path);
    }
    return paths;
}
