import HFCache

let cache = try Cache()
if let file = try cache.resolve("config.json", in: .model("openai-community/gpt2")).file {
    print(file.url.path)
}
for info in try await cache.scan().repos {
    print(info.repo, Cache.formatSize(info.size))
}
