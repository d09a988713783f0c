internal import CHFCache
import Foundation

extension DownloadFile {
    /// What a writer needs to know about the file.
    public var content: Cache.Content { Cache.Content(etag: etag, size: size, xetHash: xetHash) }
}

extension Cache {
    /// The downloads that are not finished, most recently active first. Other clients' partials are among
    /// them, each as a download of one file.
    public func downloads() async throws -> [Download] {
        try await handle.run { cache, control in
            let list = try output { hfc_cache_list_downloads(cache, control, $0, $1) }
            defer { hfc_download_list_free(list) }
            return try (0..<hfc_download_list_count(list)).map { index in
                Download(taking: try output { hfc_download_list_get(list, index, $0, $1) })
            }
        }
    }
}
