#include <hfcache.h>
#include <stdio.h>

int main(void) {
    hfc_cache *cache = NULL;
    hfc_model_list *found = NULL;
    hfc_model_info model;
    hfc_error *error = NULL;
    if (hfc_cache_open(NULL, NULL, &cache, &error) == HFC_OK)
        hfc_cache_find_model(cache, "ggml-org/gemma-3-1b-it-GGUF:Q4_K_M", &found, &error);
    if (hfc_model_list_copy(found, 0, &model, 1, sizeof model)) puts(model.path ? model.path : model.problem);
    if (error) puts(hfc_error_message(error));
    hfc_error_free(error);
    hfc_model_list_free(found);
    hfc_cache_free(cache);
}
