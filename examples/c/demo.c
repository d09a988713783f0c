/* Pulls a small real model into the folder that it is given, finds it again offline, and lists it: demo FOLDER */
#include "check.h"

enum { NO_NETWORK = 3 };
static const char MODEL[] = "sentence-transformers/all-MiniLM-L6-v2";

/* Returns false when the Hub is out of reach. */
static bool pull(const hfc_cache *cache) {
    hfc_hub_options *options = hfc_hub_options_new();
    hfc_hub *hub;
    hfc_job *job;
    hfc_hub_options_set_retries(options, 2);
    check(hfc_hub_open(cache, options, &hub, &error));
    check(hfc_hub_pull(hub, MODEL, NULL, &job, &error));
    watch(job);

    const hfc_status status = hfc_job_finish(job, NULL, 0, &error);
    hfc_job_free(job);
    hfc_hub_free(hub);
    hfc_hub_options_free(options);
    if (status != HFC_NETWORK && status != HFC_OFFLINE) check(status);
    return status == HFC_OK;
}

static void find(const hfc_cache *cache) {
    hfc_model_list *found;
    hfc_model_info model;
    check(hfc_cache_find_model(cache, MODEL, &found, &error));
    hfc_model_list_copy(found, 0, &model, 1, sizeof model);
    printf("  %s\n", model.path ? model.path : model.problem);
    hfc_model_list_free(found);
}

static void list(const hfc_cache *cache) {
    hfc_model_list *models;
    hfc_model_info model;
    check(hfc_cache_list_models(cache, NULL, &models, &error));
    for (size_t i = 0; hfc_model_list_copy(models, i, &model, 1, sizeof model); i++) {
        printf("  %s", model.name);
        print_size("  ", model.size, "");
        printf(" in %u files\n", (unsigned)model.file_count);
    }
    hfc_model_list_free(models);
}

int main(int argc, char **argv) {
    hfc_cache *cache;
    if (argc != 2) return fputs("usage: demo FOLDER\n", stderr), 2;
    check(hfc_cache_open(argv[1], NULL, &cache, &error));

    printf("Pulling %s\n", MODEL);
    fflush(stdout);
    const bool is_pulled = pull(cache);
    if (is_pulled) {
        puts("Finding it again, offline");
        find(cache);
        puts("Listing the cache");
        list(cache);
    } else {
        printf("The Hub cannot be reached, so nothing was pulled: %s\n", hfc_error_message(error));
        puts("The cache itself needs no network.");
        hfc_error_free(error);
    }
    hfc_cache_free(cache);
    return is_pulled ? 0 : NO_NETWORK;
}
