#include <hfcache.hpp>
#include <iostream>

int main() {
    const hfcache::Cache cache; // The one that Python and llama.cpp use.
    if (const auto file = cache.resolve("ggml-org/gemma-3-1b-it-GGUF", "gemma-3-1b-it-Q4_K_M.gguf"))
        std::cout << file->path << '\n';
    for (const auto &info : cache.scan().repos())
        std::cout << info.repo.id << ' ' << hfcache::format_size(info.size) << '\n';
}
