#include <hfcache.hpp>
#include <iostream>

int main() {
    const hfcache::Cache cache; // The one that Python and llama.cpp use.
    if (const auto model = cache.find_model("ggml-org/gemma-3-1b-it-GGUF:Q4_K_M")) std::cout << model.path << '\n';
    for (const auto &info : cache.scan().repos())
        std::cout << info.repo.id << ' ' << hfcache::format_size(info.size) << '\n';
}
