/* Stores the same weights under two repos in the folder that it is given, then resolves and scans. */
#include "check.h"

enum { SIZE = 8000000 };
static const char *const REPOS[] = {"acme/tiny", "someone/tiny-fork"};
static const char COMMIT[] = "0123456789abcdef0123456789abcdef01234567";

int main(int argc, char **argv) {
    static unsigned char weights[SIZE];
    hfc_cache_options *options;
    hfc_cache *cache;
    hfc_lookup *lookup;
    hfc_scan *scan;
    hfc_repo_info repo;
    if (argc != 2) return fputs("usage: share FOLDER\n", stderr), 2;
    for (size_t i = 0; i < SIZE; i++) weights[i] = (unsigned char)(i * i >> 9);

    /* The user's own settings might switch sharing off. */
    options = hfc_cache_options_new();
    hfc_cache_options_ignore_environment(options);
    check(hfc_cache_open(argv[1], options, &cache, &error));
    hfc_cache_options_free(options);

    for (size_t i = 0; i < 2; i++) {
        check(hfc_cache_store_bytes(cache, HFC_REPO_MODEL, REPOS[i], COMMIT, "model.bin", NULL, weights, SIZE, NULL,
                                    NULL, &error));
        check(hfc_cache_set_ref(cache, HFC_REPO_MODEL, REPOS[i], "main", COMMIT, NULL, &error));
        printf("stored   %s\n", REPOS[i]);
    }

    check(hfc_cache_resolve(cache, HFC_REPO_MODEL, REPOS[1], NULL, "model.bin", &lookup, &error));
    printf("resolved %s\n", hfc_lookup_path(lookup));
    hfc_lookup_free(lookup);

    check(hfc_cache_scan(cache, NULL, &scan, &error));
    for (size_t i = 0; hfc_scan_copy_repos(scan, i, &repo, 1, sizeof repo); i++) {
        printf("scanned  %s", repo.repo_id);
        print_size(": ", repo.size, "\n");
    }
    print_size("on disk  ", hfc_scan_size_on_disk(scan), " for both\n");
    hfc_scan_free(scan);
    hfc_cache_free(cache);
}
