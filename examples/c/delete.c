/* Removes repos, revisions or files from the user's cache. Without --yes it only shows the plan. */
#include "check.h"
#include <string.h>

int main(int argc, char **argv) {
    hfc_cache *cache;
    hfc_plan *plan;
    bool yes = false;
    if (argc < 2) return fputs("usage: delete [--yes] model/ORG/NAME|HASH|hf://ORG/NAME/FILE...\n", stderr), 2;

    hfc_targets *targets = hfc_targets_new();
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--yes") == 0)
            yes = true;
        else
            check(hfc_targets_add(targets, argv[i], &error));
    }
    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_cache_plan_delete(cache, targets, NULL, NULL, &plan, &error));
    run_plan(plan, yes);
    hfc_plan_free(plan);
    hfc_targets_free(targets);
    hfc_cache_free(cache);
}
