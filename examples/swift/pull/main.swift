// Pulls a model over URLSession, and prints what to load: hfcache-pull MODEL
// It works with the lean library.

import Foundation
import HFCache
import HFCacheURLSession

func report(_ text: String) { FileHandle.standardError.write(Data(text.utf8)) }

guard CommandLine.arguments.count == 2 else {
    report("usage: hfcache-pull MODEL\n")
    exit(2)
}

do {
    let hub = try HubClient(cache: Cache(), transport: URLSessionTransport())
    let job = try hub.pull(CommandLine.arguments[1])
    for await now in job.progress {
        report("\r\(Cache.formatSize(now.completedBytes)) of \(Cache.formatSize(now.totalBytes))  ")
    }
    report("\n")
    for notice in job.notices { report("\(notice.message)\n") }
    print(try await job.model().url?.path ?? "")
} catch {
    report("\(error)\n")
    exit(1)
}
