// Members of Lookup that are written by hand.

/// Whether the file is cached.
explicit operator bool() const noexcept { return file.has_value(); }

/// Reaches the file. Throws `Status::not_found` when it is not cached.
const CachedFile *operator->() const {
    if (!file) throw Error(Status::not_found, "the file is not cached");
    return &*file;
}
