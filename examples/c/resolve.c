/* Prints where a model's file is in the user's cache. */
#include "check.h"

int main(int argc, char **argv) {
    hfc_cache *cache;
    hfc_lookup *lookup;
    if (argc < 3 || argc > 4) return fputs("usage: resolve ORG/NAME FILE [REVISION]\n", stderr), 2;

    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_cache_resolve(cache, HFC_REPO_MODEL, argv[1], argv[3], argv[2], &lookup, &error));
    hfc_lookup_state state = hfc_lookup_get_state(lookup);
    if (state == HFC_LOOKUP_CACHED) {
        puts(hfc_lookup_path(lookup));
    } else if (state == HFC_LOOKUP_ABSENT) {
        printf("commit %s has no such file\n", hfc_lookup_commit(lookup));
    } else {
        puts("not cached");
        for (size_t i = 0; i < hfc_lookup_cached_commit_count(lookup); i++)
            printf("cached commit: %s\n", hfc_lookup_cached_commit(lookup, i));
    }
    hfc_lookup_free(lookup);
    hfc_cache_free(cache);
    return state != HFC_LOOKUP_CACHED;
}
