// A model manager: hfcache-manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL

import Foundation
import HFCache

func say(_ text: String, to file: FileHandle = .standardOutput) { file.write(Data(text.utf8)) }

let show: CacheProgress.Handler = {
    say("\(Cache.formatSize($0.completedBytes)) of \(Cache.formatSize($0.totalBytes))  \r", to: .standardError)
}

func carryOut(_ plan: Plan) async throws {
    let report = try await plan.execute()
    for item in report.items where item.action == .keep { print("kept:", item.reasonText) }
    print("freed", Cache.formatSize(report.freedBytes))
    exit(report.isComplete ? 0 : 1)
}

do {
    let (cache, arguments) = (try Cache(), CommandLine.arguments.dropFirst())
    let name = arguments.dropFirst().first ?? ""
    switch arguments.first {
    case "list":
        for model in try await cache.listModels() { print(model.name, Cache.formatSize(model.size), model.state) }
    case "pick":
        for model in try await HubClient(cache: cache).listModels(name) {
            print(model.name, Cache.formatSize(model.downloadBytes), "to fetch")
        }
    case "get":
        print(try await HubClient(cache: cache).downloadModel(name, progress: show).url?.path ?? "")
    case "load":
        let (model, lease) = try await cache.leaseModel(name)
        defer { lease.release() }  // No removal takes the model until then.
        say("loaded \(model.url?.path ?? ""); Enter unloads it\n")
        _ = readLine()
    case "update":
        let updates = try await HubClient(cache: cache).update(progress: show)
        for update in updates.all { print("\(update.model ?? update.repo.id): \(update.detail)") }
        try await carryOut(cache.planDeleteSuperseded(by: updates))
    case "rm":
        try await carryOut(cache.planDelete([.model(name)]))
    default:
        say(
            "usage: hfcache-manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL\n", to: .standardError
        )
        exit(2)
    }
} catch {
    say("\(error)\n", to: .standardError)
    exit(1)
}
