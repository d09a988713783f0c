/* A model manager: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL */
#include <hfcache.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static hfc_error *error;

/* Stops at the first failure. A real program would carry on. */
static void check(hfc_status status) {
    if (status == HFC_OK) return;
    fprintf(stderr, "error: %s\n", hfc_error_message(error));
    hfc_error_free(error);
    exit(1);
}

static void print_size(const char *before, uint64_t bytes, const char *after) {
    hfc_string *text = hfc_size_format(bytes);
    printf("%s%s%s", before, hfc_string_data(text), after);
    hfc_string_free(text);
}

/* Shows a job's progress until it ends, and then its notices. */
static void watch(const hfc_job *job) {
    hfc_progress now;
    hfc_notice notice;
    bool is_running;
    do {
        is_running = hfc_job_poll(job, 100, &now, sizeof now);
        fprintf(stderr, "\r%.1f of %.1f MB", (double)now.done_bytes / 1e6, (double)now.total_bytes / 1e6);
    } while (is_running);
    fputs("\n", stderr);
    for (size_t i = 0; hfc_job_copy_notices(job, i, &notice, 1, sizeof notice); i++)
        fprintf(stderr, "%s\n", notice.message);
}

/* Pulls a model, and prints what to load. */
static void get(const hfc_hub *hub, const char *name) {
    hfc_job *job;
    hfc_job_result result;
    check(hfc_hub_pull(hub, name, NULL, &job, &error));
    watch(job);
    check(hfc_job_finish(job, &result, sizeof result, &error));
    puts(result.path);
    hfc_job_free(job);
}

/* Lists the models that are here. */
static void list(const hfc_cache *cache) {
    hfc_model_list *models;
    hfc_model_info model;
    check(hfc_cache_list_models(cache, NULL, &models, &error));
    for (size_t i = 0; hfc_model_list_copy(models, i, &model, 1, sizeof model); i++) {
        printf("%s", model.name);
        print_size(" ", model.size, model.state == HFC_MODEL_COMPLETE ? "\n" : " incomplete\n");
    }
    hfc_model_list_free(models);
}

/* Lists the models that a repo offers, with what each would cost. */
static void pick(const hfc_hub *hub, const char *repo) {
    hfc_model_list *models;
    hfc_model_info model;
    check(hfc_hub_list_models(hub, repo, NULL, &models, &error));
    for (size_t i = 0; hfc_model_list_copy(models, i, &model, 1, sizeof model); i++) {
        printf("%s", model.name);
        print_size(" ", model.download_bytes, " to fetch\n");
    }
    hfc_model_list_free(models);
}

/* Uses a cached model. No removal takes it, in any process, until the lease is freed. */
static void load(const hfc_cache *cache, const char *name) {
    hfc_model_list *found;
    hfc_model_info model;
    hfc_lease *lease;
    check(hfc_cache_lease_model(cache, name, NULL, &found, &lease, &error));
    hfc_model_list_copy(found, 0, &model, 1, sizeof model);
    printf("loaded %s; Enter unloads it\n", model.path);
    fflush(stdout);
    getchar();
    hfc_lease_free(lease);
    hfc_model_list_free(found);
}

/* Fetches the new version of every model, and removes the old ones. */
static void update(const hfc_hub *hub) {
    hfc_download_options *options = hfc_download_options_new();
    hfc_job *job;
    hfc_job_result result;
    hfc_update_list *updates;
    hfc_update_info row;
    hfc_download_options_set_replace_old(options, true);
    check(hfc_hub_pull_updates(hub, NULL, options, &job, &error));
    watch(job);

    check(hfc_job_updates(job, &updates, &error));
    for (size_t i = 0; hfc_update_list_copy(updates, i, &row, 1, sizeof row); i++)
        printf("%s: %s\n", row.model ? row.model : row.repo_id, row.detail);
    check(hfc_job_finish(job, &result, sizeof result, &error));
    if (hfc_update_list_copy(updates, 0, NULL, 0, 0) == 0) puts("nothing to update");
    print_size("freed ", result.freed_bytes, "\n");

    hfc_update_list_free(updates);
    hfc_job_free(job);
    hfc_download_options_free(options);
}

/* Removes a model. Returns false if it stays, as when it is loaded. */
static bool remove_model(const hfc_cache *cache, const char *name) {
    hfc_targets *targets = hfc_targets_new();
    hfc_plan *plan;
    hfc_report *report;
    hfc_item item;
    check(hfc_targets_add_model(targets, name, &error));
    check(hfc_cache_plan_delete(cache, targets, NULL, NULL, &plan, &error));
    check(hfc_plan_execute(plan, NULL, &report, &error));

    for (size_t i = 0; hfc_report_copy_items(report, i, &item, 1, sizeof item); i++) {
        if (item.reason == HFC_REASON_NOT_CACHED) {
            printf("%s is not cached\n", name);
        } else if (item.action == HFC_ACTION_KEEP) {
            printf("spared (%s): %s\n", item.reason_text, item.detail);
        }
    }
    print_size("freed ", hfc_report_freed_bytes(report), "\n");
    const bool is_gone = hfc_report_is_complete(report);

    hfc_report_free(report);
    hfc_plan_free(plan);
    hfc_targets_free(targets);
    return is_gone;
}

int main(int argc, char **argv) {
    const char *command = argc > 1 ? argv[1] : "list", *name = argc > 2 ? argv[2] : "";
    hfc_cache *cache;
    hfc_hub *hub;
    int status = 0;
    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_hub_open(cache, NULL, &hub, &error));

    if (strcmp(command, "list") == 0) {
        list(cache);
    } else if (strcmp(command, "pick") == 0) {
        pick(hub, name);
    } else if (strcmp(command, "get") == 0) {
        get(hub, name);
    } else if (strcmp(command, "load") == 0) {
        load(cache, name);
    } else if (strcmp(command, "update") == 0) {
        update(hub);
    } else if (strcmp(command, "rm") == 0) {
        status = remove_model(cache, name) ? 0 : 1;
    } else {
        fputs("usage: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL\n", stderr);
        status = 2;
    }

    hfc_hub_free(hub);
    hfc_cache_free(cache);
    return status;
}
