/* Makes a valid handle of each type, in the cache that the environment names. The working folder is scratch space. */
#ifndef HANDLES_H
#define HANDLES_H

#include <hfcache.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s: %s\n", __func__, #condition), exit(1)))
#define REPO HFC_REPO_MODEL, "acme/a"
#define COMMIT "0101010101010101010101010101010101010101"
#define ABC_ETAG "f2ba8f84ab5c1bce84a7b441cb1959cfc7093b7f"

static inline hfc_cache *make_hfc_cache(void) {
    hfc_cache *cache;
    REQUIRE(hfc_cache_open(NULL, NULL, &cache, NULL) == HFC_OK);
    return cache;
}

static inline void prepare(void) {
    hfc_cache *cache = make_hfc_cache();
    mkdir("folder", 0777);
    FILE *file = fopen("folder/abc", "w");
    REQUIRE(file && fputs("abc", file) >= 0 && fclose(file) == 0);
    REQUIRE(hfc_cache_store_bytes(cache, REPO, COMMIT, "abc", NULL, "abc", 3, NULL, NULL, NULL) == HFC_OK);
    REQUIRE(hfc_cache_set_ref(cache, REPO, NULL, COMMIT, NULL, NULL) == HFC_OK);
    REQUIRE(hfc_cache_store_bytes(cache, HFC_REPO_MODEL, "acme/m", COMMIT, "model.pt", NULL, "abc", 3, NULL, NULL,
                                  NULL) == HFC_OK);
    REQUIRE(hfc_cache_set_ref(cache, HFC_REPO_MODEL, "acme/m", NULL, COMMIT, NULL, NULL) == HFC_OK);
    hfc_cache_free(cache);
}

/* Each of these outlives the cache that gave it. */
#define FROM_CACHE(type, call)                                                                                         \
    static inline type *make_##type(void) {                                                                            \
        hfc_cache *cache = make_hfc_cache();                                                                           \
        type *out;                                                                                                     \
        REQUIRE(call == HFC_OK && out);                                                                                \
        hfc_cache_free(cache);                                                                                         \
        return out;                                                                                                    \
    }

FROM_CACHE(hfc_lookup, hfc_cache_resolve(cache, REPO, NULL, "abc", &out, NULL))
FROM_CACHE(hfc_pin, hfc_cache_pin(cache, REPO, NULL, &out, NULL))
FROM_CACHE(hfc_string, hfc_cache_read_ref(cache, REPO, NULL, &out, NULL))
FROM_CACHE(hfc_ref_list, hfc_cache_list_refs(cache, REPO, &out, NULL))
FROM_CACHE(hfc_snapshot, hfc_cache_snapshot(cache, REPO, NULL, NULL, &out, NULL))
FROM_CACHE(hfc_scan, hfc_cache_scan(cache, NULL, &out, NULL))
FROM_CACHE(hfc_hold, hfc_cache_hold(cache, REPO, NULL, &out, NULL))
FROM_CACHE(hfc_hashes, hfc_hashes_compute("folder/abc", NULL, &out, NULL))
FROM_CACHE(hfc_plan, hfc_cache_plan_prune(cache, NULL, NULL, &out, NULL))
FROM_CACHE(hfc_verification, hfc_cache_verify(cache, NULL, NULL, &out, NULL))
FROM_CACHE(hfc_imported, hfc_cache_import(cache, "folder", HFC_REPO_MODEL, "acme/b", NULL, NULL, &out, NULL))
FROM_CACHE(hfc_exported, hfc_cache_export(cache, REPO, NULL, "exported", NULL, NULL, &out, NULL))
FROM_CACHE(hfc_duplicate_list, hfc_cache_find_duplicates(cache, "folder", NULL, &out, NULL))
FROM_CACHE(hfc_usage_list, hfc_cache_list_assets(cache, NULL, &out, NULL))
FROM_CACHE(hfc_model_list, hfc_cache_find_model(cache, "acme/m", &out, NULL))
FROM_CACHE(hfc_lease, hfc_cache_lease_model(cache, "acme/m", NULL, NULL, &out, NULL))

static inline hfc_keep_list *make_hfc_keep_list(void) {
    hfc_cache *cache = make_hfc_cache();
    hfc_keep_list *list;
    REQUIRE(hfc_cache_keep(cache, "acme/m", NULL, NULL) == HFC_OK);
    REQUIRE(hfc_cache_list_keeps(cache, NULL, &list, NULL) == HFC_OK);
    REQUIRE(hfc_cache_unkeep(cache, "acme/m", NULL, NULL) == HFC_OK);
    hfc_cache_free(cache);
    return list;
}

/* It has one row: upstream has no file. */
static inline hfc_update_list *make_hfc_update_list(void) {
    hfc_cache *cache = make_hfc_cache();
    hfc_tree *tree = hfc_tree_new();
    hfc_update_list *list;
    REQUIRE(hfc_cache_updates_in_tree(cache, REPO, NULL, ABC_ETAG, tree, NULL, &list, NULL) == HFC_OK);
    hfc_tree_free(tree);
    hfc_cache_free(cache);
    return list;
}

/* It has all its bytes, and is not committed. */
static inline hfc_writer *make_hfc_writer(void) {
    hfc_cache *cache = make_hfc_cache();
    hfc_writer *writer;
    REQUIRE(hfc_cache_begin_overwrite(cache, HFC_REPO_MODEL, "acme/c", COMMIT, "abc", ABC_ETAG, 3, NULL, NULL, &writer,
                                      NULL) == HFC_OK);
    REQUIRE(hfc_writer_write(writer, "abc", 3, NULL) == HFC_OK);
    hfc_cache_free(cache);
    return writer;
}

static inline hfc_download_list *make_hfc_download_list(void) {
    hfc_cache *cache = make_hfc_cache();
    hfc_writer *writer;
    hfc_download_list *list;
    REQUIRE(hfc_cache_begin_overwrite(cache, HFC_REPO_MODEL, "acme/d", COMMIT, "abc", ABC_ETAG, 3, NULL, NULL, &writer,
                                      NULL) == HFC_OK);
    REQUIRE(hfc_writer_write_at(writer, 1, "b", 1, NULL) == HFC_OK);
    REQUIRE(hfc_cache_list_downloads(cache, NULL, &list, NULL) == HFC_OK);
    REQUIRE(hfc_writer_discard(writer, NULL) == HFC_OK);
    hfc_writer_free(writer);
    hfc_cache_free(cache);
    return list;
}

/* Of a file that is stored, so that it can be finished. */
static inline hfc_download *make_hfc_download(void) {
    hfc_cache *cache = make_hfc_cache();
    hfc_tree *tree = hfc_tree_new();
    hfc_download *download;
    REQUIRE(hfc_tree_add(tree, "abc", 3, ABC_ETAG, NULL, NULL, NULL) == HFC_OK);
    REQUIRE(hfc_cache_estimate(cache, HFC_REPO_MODEL, "acme/a", COMMIT, NULL, tree, NULL, &download, NULL) == HFC_OK);
    hfc_tree_free(tree);
    hfc_cache_free(cache);
    return download;
}

static inline hfc_report *make_hfc_report(void) {
    hfc_plan *plan = make_hfc_plan();
    hfc_report *report;
    REQUIRE(hfc_plan_execute(plan, NULL, &report, NULL) == HFC_OK);
    hfc_plan_free(plan);
    return report;
}

static inline hfc_error *make_hfc_error(void) {
    hfc_error *error;
    REQUIRE(hfc_cache_mark_used(NULL, NULL, &error) == HFC_INVALID_ARGUMENT);
    return error;
}

/* Offline, so that no test makes a request. NULL in the lean build. */
static inline hfc_hub *make_hfc_hub(void) {
    hfc_cache *cache = make_hfc_cache();
    hfc_hub_options *options = hfc_hub_options_new();
    hfc_hub *hub;
    hfc_hub_options_set_offline(options, true);
    REQUIRE(hfc_hub_open(cache, options, &hub, NULL) == (hfc_hub_is_supported() ? HFC_OK : HFC_UNSUPPORTED));
    hfc_hub_options_free(options);
    hfc_cache_free(cache);
    return hub;
}

static inline void keep_request(void *place, hfc_request *request) {
    __atomic_store_n((hfc_request **)place, request, __ATOMIC_RELEASE);
}

/* Its requests go no further than `*place`. */
static inline hfc_job *start_job(bool is_offline, hfc_request **place) {
    hfc_cache *cache = make_hfc_cache();
    hfc_hub_options *options = hfc_hub_options_new();
    hfc_hub *hub;
    hfc_job *job;
    hfc_hub_options_set_offline(options, is_offline);
    hfc_hub_options_set_transport(options, keep_request, place, NULL);
    REQUIRE(hfc_hub_open(cache, options, &hub, NULL) == HFC_OK);
    REQUIRE(hfc_hub_pull(hub, "acme/m", NULL, &job, NULL) == HFC_OK);
    hfc_hub_free(hub);
    hfc_hub_options_free(options);
    hfc_cache_free(cache);
    return job;
}

static inline hfc_job *make_hfc_job(void) { return start_job(true, NULL); }

/* It outlives its job. */
static inline hfc_request *make_hfc_request(void) {
    hfc_request *request = NULL;
    hfc_job *job = start_job(false, &request);
    while (!__atomic_load_n(&request, __ATOMIC_ACQUIRE)) REQUIRE(hfc_job_poll(job, 1, NULL, 0));
    hfc_job_free(job);
    return request;
}

#endif
