// A model manager: hfcache-manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL

import Foundation
import HFCache

func report(_ text: String) { FileHandle.standardError.write(Data(text.utf8)) }

/// Shows a job's progress until it ends, and then its notices.
func watch(_ job: HubClient.Job) async {
    for await now in job.progress {
        report("\r\(Cache.formatSize(now.completedBytes)) of \(Cache.formatSize(now.totalBytes))  ")
    }
    report("\n")
    for notice in job.notices { report("\(notice.message)\n") }
}

/// Lists the models that are here.
func list(_ cache: Cache) async throws {
    for model in try await cache.listModels() { print(model.name, Cache.formatSize(model.size), model.state) }
}

/// Lists the models that a repo offers, with what each would cost.
func pick(_ repo: String, from hub: HubClient) async throws {
    for model in try await hub.listModels(repo) { print(model.name, Cache.formatSize(model.downloadBytes), "to fetch") }
}

/// Pulls a model, and prints what to load.
func get(_ name: String, from hub: HubClient) async throws {
    let job = try hub.pull(name)
    await watch(job)
    print(try await job.model().url?.path ?? "")
}

/// Uses a cached model. No removal takes it, in any process, until the lease is released.
func load(_ name: String, from cache: Cache) async throws {
    let (model, lease) = try await cache.leaseModel(name)
    defer { lease.release() }
    FileHandle.standardOutput.write(Data("loaded \(model.url?.path ?? ""); Enter unloads it\n".utf8))
    _ = readLine()
}

/// Fetches the new version of every model, and removes the old ones.
func update(from hub: HubClient) async throws {
    let job = try hub.pullUpdates(replaceOld: true)
    await watch(job)
    for row in try await job.updates().all { print("\(row.model ?? row.repo.id): \(row.detail)") }
    print("freed", Cache.formatSize(try await job.finish().freedBytes))
}

/// Removes a model. Returns false if it stays, as when it is loaded.
func removeModel(_ name: String, from cache: Cache) async throws -> Bool {
    let outcome = try await cache.planDelete([.model(name)]).execute()
    for item in outcome.items where item.action == .keep { print("kept:", item.reasonText) }
    print("freed", Cache.formatSize(outcome.freedBytes))
    return outcome.isComplete
}

do {
    let (cache, arguments) = (try Cache(), CommandLine.arguments.dropFirst())
    let name = arguments.dropFirst().first ?? ""
    switch arguments.first {
    case "list": try await list(cache)
    case "pick": try await pick(name, from: HubClient(cache: cache))
    case "get": try await get(name, from: HubClient(cache: cache))
    case "load": try await load(name, from: cache)
    case "update": try await update(from: HubClient(cache: cache))
    case "rm": exit(try await removeModel(name, from: cache) ? 0 : 1)
    default:
        report("usage: hfcache-manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL\n")
        exit(2)
    }
} catch {
    report("\(error)\n")
    exit(1)
}
