// `scan-cpp ROOT RUNS`: a full scan through the C++ binding. Prints each run's nanoseconds and file count.
#include <chrono>
#include <hfcache.hpp>
#include <iostream>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    hfcache::Cache cache{std::filesystem::path(argv[1])};
    for (int run = std::stoi(argv[2]); run > 0; run--) {
        auto start = std::chrono::steady_clock::now();
        std::size_t files = 0;
        for (const auto &file : cache.scan().files()) files += file.size > 0;
        std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
        std::cout << elapsed.count() << ' ' << files << '\n';
    }
}
