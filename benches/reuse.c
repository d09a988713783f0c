/* reuse ROOT FOLDER SHA256 SIZE: prints the nanoseconds, and how many times over the process has read SIZE bytes. */
#include <hfcache.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int count, char **arguments) {
    if (count != 5) return 2;
    const char *etag = arguments[3], *commit = "1111111111111111111111111111111111111111";
    uint64_t size = strtoull(arguments[4], NULL, 10), reused = 0;
    hfc_cache *cache;
    hfc_tree *wanted = hfc_tree_new();
    if (hfc_cache_open(arguments[1], NULL, &cache, NULL) || hfc_tree_add(wanted, "m", size, commit, etag, NULL, NULL))
        return 1;

    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    hfc_cache_reuse(cache, arguments[2], HFC_REPO_MODEL, "org/repo", commit, wanted, NULL, &reused, NULL);
    clock_gettime(CLOCK_MONOTONIC, &end);

    unsigned long long bytes_read;
    FILE *counters = fopen("/proc/self/io", "r");
    if (reused != size || !counters || fscanf(counters, "rchar: %llu", &bytes_read) != 1) return 1;
    printf("%lld %llu\n", (end.tv_sec - start.tv_sec) * 1000000000LL + end.tv_nsec - start.tv_nsec, bytes_read / size);
    return 0;
}
