#include <hfcache.h>
#include <stdio.h>

int main(void) {
    hfc_cache *cache = NULL;
    hfc_lookup *file = NULL;
    hfc_error *error = NULL;
    if (hfc_cache_open(NULL, NULL, &cache, &error) == HFC_OK)
        hfc_cache_resolve(cache, HFC_REPO_MODEL, "openai-community/gpt2", NULL, "config.json", &file, &error);
    puts(error ? hfc_error_message(error) : hfc_lookup_path(file) ? hfc_lookup_path(file) : "not cached");
    hfc_error_free(error);
    hfc_lookup_free(file);
    hfc_cache_free(cache);
}
