/* A model manager: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL */
#include "check.h"
#include <string.h>

static void show(void *unused, const hfc_progress *progress) {
    (void)unused;
    fprintf(stderr, "%.1f of %.1f MB  \r", (double)progress->done_bytes / 1e6, (double)progress->total_bytes / 1e6);
}

int main(int argc, char **argv) {
    const char *command = argc > 1 ? argv[1] : "list", *name = argc > 2 ? argv[2] : "";
    hfc_cache *cache;
    hfc_hub *hub;
    hfc_model_list *models = NULL;
    hfc_update_list *updates = NULL;
    hfc_lease *lease = NULL;
    hfc_plan *plan = NULL;
    hfc_targets *targets = hfc_targets_new();
    hfc_control *control = hfc_control_new();
    hfc_model_info model;
    hfc_update_info update;
    hfc_control_set_progress(control, show, NULL);
    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_hub_open(cache, NULL, &hub, &error));

    if (!strcmp(command, "list")) check(hfc_cache_list_models(cache, NULL, &models, &error));
    if (!strcmp(command, "pick")) check(hfc_hub_list_models(hub, name, NULL, &models, &error));
    if (!strcmp(command, "get")) check(hfc_hub_download_model(hub, name, NULL, control, &models, &error));
    if (!strcmp(command, "load")) check(hfc_cache_lease_model(cache, name, NULL, &models, &lease, &error));
    if (!strcmp(command, "update")) check(hfc_hub_update(hub, HFC_REPO_MODEL, NULL, NULL, control, &updates, &error));
    if (!strcmp(command, "rm")) check(hfc_targets_add_model(targets, name, &error));
    if (!strcmp(command, "rm")) check(hfc_cache_plan_delete(cache, targets, NULL, NULL, &plan, &error));
    if (updates) check(hfc_cache_plan_delete_superseded(cache, updates, NULL, &plan, &error));

    for (size_t i = 0; hfc_model_list_copy(models, i, &model, 1, sizeof model); i++) {
        printf("%s%s", lease ? "loaded " : "", model.name);
        print_size(" ", model.download_bytes ? model.download_bytes : model.size, " ");
        puts(model.path ? model.path : model.download_bytes ? "to fetch" : "incomplete");
    }
    for (size_t i = 0; hfc_update_list_copy(updates, i, &update, 1, sizeof update); i++)
        printf("%s: %s\n", update.model ? update.model : update.repo_id, update.detail);
    if (lease && fflush(stdout) == 0) getchar(); /* No removal takes the model until Enter unloads it. */
    const bool is_done = plan ? run_plan(plan, true) : models != NULL;

    hfc_control_free(control);
    hfc_targets_free(targets);
    hfc_plan_free(plan);
    hfc_lease_free(lease);
    hfc_update_list_free(updates);
    hfc_model_list_free(models);
    hfc_hub_free(hub);
    hfc_cache_free(cache);
    return !is_done;
}
