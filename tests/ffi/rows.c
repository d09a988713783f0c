/* Writes every kind of row to a pipe, so that Valgrind checks each byte of it. Prints the name of each kind. */
#define _GNU_SOURCE
#include "handles.h"
#include <unistd.h>

static void send(const char *type, const void *row, size_t size) {
    int ends[2];
    REQUIRE(pipe(ends) == 0 && write(ends[1], row, size) == (ssize_t)size);
    close(ends[0]);
    close(ends[1]);
    puts(type);
}

/* Sends the first row of a list, copied into uninitialised memory. */
#define SEND_FIRST(type, copy, handle)                                                                                 \
    do {                                                                                                               \
        type *row = malloc(sizeof *row);                                                                               \
        REQUIRE(copy(handle, 0, row, 1, sizeof *row) == 1);                                                            \
        send(#type, row, sizeof *row);                                                                                 \
        free(row);                                                                                                     \
    } while (0)

/* Makes a handle, and sends its one row. */
#define SEND_ONE(type, copy, handle_type)                                                                              \
    do {                                                                                                               \
        handle_type *handle = make_##handle_type();                                                                    \
        type row;                                                                                                      \
        REQUIRE(copy(handle, &row, sizeof row) == (handle != NULL));                                                   \
        send(#type, &row, sizeof row);                                                                                 \
        handle_type##_free(handle);                                                                                    \
    } while (0)
#define SEND_INFO(handle_type) SEND_ONE(handle_type##_info, handle_type##_copy_info, handle_type)

static void send_single_rows(const hfc_cache *cache) {
    hfc_folder_setting folder;
    hfc_switch_setting offline;
    REQUIRE(hfc_cache_copy_folder(cache, HFC_FOLDER_HUB, &folder, sizeof folder) == 1);
    REQUIRE(hfc_cache_copy_switch(cache, HFC_SWITCH_OFFLINE, &offline, sizeof offline) == 1);
    send("hfc_folder_setting", &folder, sizeof folder);
    send("hfc_switch_setting", &offline, sizeof offline);
    SEND_ONE(hfc_cached_file, hfc_lookup_copy_file, hfc_lookup);
    SEND_INFO(hfc_error);
    SEND_INFO(hfc_exported);
    SEND_INFO(hfc_hashes);
    SEND_INFO(hfc_hub);
    SEND_INFO(hfc_imported);
    SEND_INFO(hfc_pin);
    SEND_INFO(hfc_plan);
    SEND_INFO(hfc_report);
    SEND_INFO(hfc_snapshot);
}

static void send_progress(void *unused, const hfc_progress *progress) {
    (void)unused;
    send("hfc_progress", progress, sizeof *progress);
}

static void send_notice(void *unused, const hfc_notice *notice) {
    (void)unused;
    send("hfc_notice", notice, sizeof *notice);
}

/* A ref that moves without a tree leaves its file behind. */
static void send_notices(const hfc_cache *cache) {
    const char *commits[] = {"1111111111111111111111111111111111111111", "2222222222222222222222222222222222222222"};
    hfc_control *control = hfc_control_new();
    hfc_control_set_notices(control, send_notice, NULL);
    for (int i = 0; i < 2; i++) {
        const char *commit = commits[i];
        REQUIRE(!hfc_cache_store_bytes(cache, HFC_REPO_MODEL, "o/m", commit, commit, NULL, "", 0, NULL, NULL, NULL));
        REQUIRE(!hfc_cache_set_ref(cache, HFC_REPO_MODEL, "o/m", NULL, commit, control, NULL));
    }
    hfc_control_free(control);
}

static void send_scan(void) {
    hfc_scan *scan = make_hfc_scan();
    hfc_reclaimable reclaimable;
    SEND_FIRST(hfc_repo_info, hfc_scan_copy_repos, scan);
    SEND_FIRST(hfc_revision_info, hfc_scan_copy_revisions, scan);
    SEND_FIRST(hfc_file_info, hfc_scan_copy_files, scan);
    SEND_FIRST(hfc_ref_info, hfc_scan_copy_refs, scan);
    SEND_FIRST(hfc_leftover, hfc_scan_copy_leftovers, scan);
    SEND_FIRST(hfc_warning, hfc_scan_copy_warnings, scan);
    REQUIRE(hfc_scan_copy_reclaimable(scan, &reclaimable, sizeof reclaimable) == 1);
    send("hfc_reclaimable", &reclaimable, sizeof reclaimable);
    hfc_scan_free(scan);
}

static void send_checks(const hfc_cache *cache) {
    hfc_control *control = hfc_control_new();
    hfc_verification *verification;
    hfc_control_set_progress(control, send_progress, NULL);
    REQUIRE(hfc_cache_verify(cache, NULL, control, &verification, NULL) == HFC_OK);
    SEND_FIRST(hfc_check, hfc_verification_copy_checks, verification);
    hfc_verification_free(verification);
    hfc_control_free(control);
}

static void send_items(void) {
    hfc_plan *plan = make_hfc_plan();
    SEND_FIRST(hfc_item, hfc_plan_copy_items, plan);
    hfc_plan_free(plan);
}

static void send_keeps_and_removals(const hfc_cache *cache) {
    hfc_keep_list *keeps = make_hfc_keep_list();
    SEND_FIRST(hfc_keep_info, hfc_keep_list_copy, keeps);
    hfc_keep_list_free(keeps);

    hfc_prune_options *options = hfc_prune_options_new();
    hfc_plan *plan;
    hfc_prune_options_set_max_size(options, 0);
    REQUIRE(hfc_cache_plan_prune(cache, options, NULL, &plan, NULL) == HFC_OK);
    SEND_FIRST(hfc_removed, hfc_plan_copy_removed, plan);
    hfc_plan_free(plan);
    hfc_prune_options_free(options);
}

static void send_tree(void) {
    hfc_tree *tree = hfc_tree_new();
    REQUIRE(hfc_tree_add(tree, "abc", 3, ABC_ETAG, NULL, NULL, NULL) == HFC_OK);
    SEND_FIRST(hfc_tree_entry, hfc_tree_copy_entries, tree);
    hfc_tree_free(tree);
}

static void send_download(const hfc_cache *cache) {
    hfc_download *download = make_hfc_download();
    hfc_download_info info;
    hfc_writer *writer;
    REQUIRE(hfc_download_copy_info(download, &info, sizeof info) == 1);
    send("hfc_download_info", &info, sizeof info);
    SEND_FIRST(hfc_download_file, hfc_download_copy_files, download);
    hfc_download_free(download);
    REQUIRE(!hfc_cache_begin_write(cache, HFC_REPO_MODEL, "o/r", COMMIT, "a", ABC_ETAG, 3, NULL, NULL, &writer, NULL));
    SEND_FIRST(hfc_byte_range, hfc_writer_copy_missing_ranges, writer);
    hfc_writer_free(writer);
}

static void send_assets(const hfc_cache *cache) {
    hfc_string *path;
    REQUIRE(hfc_cache_asset_path(cache, "library", NULL, NULL, &path, NULL) == HFC_OK);
    hfc_usage_list *folders = make_hfc_usage_list();
    SEND_FIRST(hfc_folder_usage, hfc_usage_list_copy, folders);
    hfc_usage_list_free(folders);
    hfc_string_free(path);
}

static void send_duplicates(void) {
    hfc_duplicate_list *duplicates = make_hfc_duplicate_list();
    SEND_FIRST(hfc_duplicate, hfc_duplicate_list_copy, duplicates);
    hfc_duplicate_list_free(duplicates);
}

static void send_models(void) {
    hfc_model_list *models = make_hfc_model_list();
    hfc_update_list *updates = make_hfc_update_list();
    hfc_model_facts facts;
    SEND_FIRST(hfc_model_info, hfc_model_list_copy, models);
    SEND_FIRST(hfc_model_file, hfc_model_list_copy_files, models);
    REQUIRE(hfc_model_list_read_facts(models, 0, &facts, sizeof facts, NULL) == HFC_OK);
    send("hfc_model_facts", &facts, sizeof facts);
    SEND_FIRST(hfc_update_info, hfc_update_list_copy, updates);
    hfc_update_list_free(updates);
    hfc_model_list_free(models);
}

static void send_job(void) {
    hfc_job *job = make_hfc_job();
    hfc_job_result result;
    REQUIRE(hfc_job_finish(job, &result, sizeof result, NULL) == HFC_OK);
    send("hfc_job_result", &result, sizeof result);
    hfc_job_free(job);
}

int main(void) {
    hfc_cache *cache = make_hfc_cache();
    prepare();
    send_duplicates();
    send_single_rows(cache);
    /* A partial download is a leftover, and a stray folder gives a warning. */
    hfc_writer_free(make_hfc_writer());
    REQUIRE(chdir(hfc_cache_root(cache)) == 0 && mkdir("stray", 0777) == 0);
    send_scan();
    send_checks(cache);
    send_items();
    send_keeps_and_removals(cache);
    send_tree();
    send_download(cache);
    send_models();
    send_job();
    send_assets(cache);
    send_notices(cache);
    hfc_cache_free(cache);
}
