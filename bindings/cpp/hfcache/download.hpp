// A download as an app shows it.
#pragma once

#include "list.hpp"
#include "rows.hpp"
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
    List<DownloadFile> files() const {
        return detail::whole_list<hfc_download_copy_files>(handle_, hfc_download_file_count);
    }

    /// What `Cache::begin_write` takes.
    RemoteFile remote(const DownloadFile &file) const {
        return {repo, commit.value_or(""), file.name, file.etag, file.size, file.xet_hash};
    }

private:
    friend detail::Access;

    static DownloadInfo info_of(const hfc_download *handle) {
        hfc_download_info row{};
        hfc_download_copy_info(handle, &row, sizeof row);
        return detail::convert(row, {});
    }

    explicit Download(detail::Owned<hfc_download> handle)
        : DownloadInfo(info_of(handle.get())), handle_(std::move(handle)) {}
    std::shared_ptr<hfc_download> handle_;
};

inline const hfc_download *detail::to_c(const Download &download) { return Access::handle(download).get(); }

} // namespace hfcache
