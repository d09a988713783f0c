// A download as an app shows it.
#pragma once

#include "writer.hpp"

#include <memory>
#include <utility>

namespace hfcache {

/// The files of one commit that somebody wants, and how much of them is here. To discard it, delete the target
/// `"download/" + id`.
class Download : public DownloadInfo {
public:
    /// An estimate has every selected file. A listed download has those that were missing when it began,
    /// or are now.
    List<DownloadFile> files() const { return detail::whole_list<hfc_download_copy_files>(handle_); }

    /// What `Cache::begin_write` takes.
    RemoteFile remote(const DownloadFile &file) const {
        return {repo, commit.value_or(""), file.name, file.etag, file.size, file.xet_hash};
    }

private:
    friend detail::Access;
    explicit Download(detail::Owned<hfc_download> handle)
        : DownloadInfo(detail::one_row(hfc_download_copy_info, handle.get())), handle_(std::move(handle)) {}
    std::shared_ptr<hfc_download> handle_;
};

namespace detail {
inline Download take(Owned<hfc_download> owned) { return Access::wrap<Download>(std::move(owned)); }
} // namespace detail

} // namespace hfcache
