/* Prints what to load for a cached model, without the network: find MODEL */
#include "check.h"

int main(int argc, char **argv) {
    hfc_cache *cache;
    hfc_model_list *found;
    hfc_model_info model;
    if (argc != 2) return fputs("usage: find MODEL\n", stderr), 2;

    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_cache_find_model(cache, argv[1], &found, &error));
    hfc_model_list_copy(found, 0, &model, 1, sizeof model);
    const bool is_here = model.path != NULL;
    fprintf(is_here ? stdout : stderr, "%s\n", is_here ? model.path : model.problem);

    hfc_model_list_free(found);
    hfc_cache_free(cache);
    return !is_here;
}
