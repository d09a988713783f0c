/* Prunes the user's cache, and keeps it under a size. Without --yes it only shows the plan. */
#include "check.h"
#include <string.h>

int main(int argc, char **argv) {
    hfc_cache *cache;
    hfc_plan *plan;
    char *end = NULL;
    bool yes = argc == 3 && strcmp(argv[2], "--yes") == 0;
    uint64_t max_size = argc > 1 ? strtoull(argv[1], &end, 10) : 0;
    if (argc != 2 + yes || end == argv[1] || *end) return fputs("usage: prune MAX_BYTES [--yes]\n", stderr), 2;

    hfc_prune_options *options = hfc_prune_options_new();
    hfc_prune_options_set_detached(options, true);
    hfc_prune_options_set_keep_last_copy(options, true);
    hfc_prune_options_set_max_size(options, max_size);
    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_cache_plan_prune(cache, options, NULL, &plan, &error));
    if (!hfc_plan_meets_cap(plan)) print_size("the cap cannot be met: ", hfc_plan_size_after(plan), " must stay\n");
    run_plan(plan, yes);
    hfc_plan_free(plan);
    hfc_prune_options_free(options);
    hfc_cache_free(cache);
}
