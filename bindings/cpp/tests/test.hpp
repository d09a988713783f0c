// The tests' harness and fixture.
#pragma once

#include <hfcache.hpp>

#include <cstdlib>
#include <fstream>
#include <random>

using namespace hfcache;
using namespace std::chrono_literals;
namespace fs = std::filesystem;

using Test = void (*)();
using Strings = std::vector<std::string>;

inline std::map<std::string, Test> &tests() {
    static std::map<std::string, Test> all;
    return all;
}

#define TEST(name)                                                                                                     \
    static void name();                                                                                                \
    static const bool name##_is_listed = tests().emplace(#name, name).second;                                          \
    static void name()

inline void check(bool holds, const char *file, int line, const char *claim) {
    if (!holds) throw std::logic_error(std::string(file) + ':' + std::to_string(line) + ": " + claim);
}

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)

template <class Work> Error error_of(Work work) {
    try {
        work();
    } catch (const Error &error) {
        return error;
    }
    return {Status::ok, "nothing was thrown"};
}

#define CHECK_FAILS(expected, ...) CHECK(error_of([&] { (void)(__VA_ARGS__); }).status() == Status::expected)

inline const std::string commit_a(40, 'a'), commit_b(40, 'b');
/// The git hash of "{}".
inline const std::string braces_sha1 = "9e26dfeeb6e641a33dae4961196235bdb965b21b";

/// Large enough to be named by SHA-256, and so to be shared.
inline std::string weights(char fill = 'w') { return std::string(1 << 20, fill); }

inline Path write_file(const Path &path, const std::string &bytes) {
    fs::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
}

inline std::string read_file(const Path &path) {
    std::string bytes(fs::file_size(path), '\0');
    std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    return bytes;
}

inline bool is_recent(Time time) { return std::chrono::abs(std::chrono::system_clock::now() - time) < 1h; }

inline HubOptions loopback() {
    const char *const endpoint = std::getenv("HF_ENDPOINT");
    CHECK(endpoint && std::string(endpoint).rfind("http://127.0.0.1:", 0) == 0);
    return {endpoint};
}

/// A cache in a temporary home, which reads nothing from the environment.
struct World {
    const Path home = fs::temp_directory_path() / ("hfcache-" + std::to_string(std::random_device()()));
    const Cache cache{CacheOptions{{{Folder::home, home}}, {}, std::map<std::string, std::string>{}}};

    ~World() {
        std::error_code ignored;
        fs::remove_all(home, ignored);
    }

    /// One revision on "main", with a small file.
    CachedFile add_model(const Repo &repo = "acme/tiny", const std::string &commit = commit_a) const {
        auto file = cache.store_bytes(repo, commit, "config.json", "{}");
        cache.set_ref(repo, "main", commit);
        return file;
    }

    RemoteFile remote(const std::string &bytes) const {
        const auto hashes = hash_file(write_file(home / "served", bytes));
        return {"acme/tiny", commit_a, "model.bin", hashes.sha256, hashes.size, hashes.xet_hash};
    }
};
