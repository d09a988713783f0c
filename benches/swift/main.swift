// Times a full scan with every file row. Each run prints its nanoseconds and the number of files.

import Foundation
import HFCache

let arguments = CommandLine.arguments
guard arguments.count == 3, let runs = UInt(arguments[2]) else {
    FileHandle.standardError.write(Data("usage: \(arguments[0]) ROOT RUNS\n".utf8))
    exit(2)
}
let cache = try Cache(root: URL(fileURLWithPath: arguments[1]))
for _ in 0..<runs {
    let start = DispatchTime.now()
    let files = try await cache.scan().repos.flatMap(\.revisions).reduce(0) { $0 + $1.files.count }
    print(DispatchTime.now().uptimeNanoseconds - start.uptimeNanoseconds, files)
}
