// A C host of the Hub client. Its arguments are the loopback Hub's URL and the proxy's, and c.rs sets the scene.

#define _POSIX_C_SOURCE 200809L

#include <dirent.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "hfcache.h"

#define MODEL HFC_REPO_MODEL, "acme/tiny"

static hfc_error *error;

static hfc_pin_info pin_info(const hfc_pin *pin) {
    hfc_pin_info info;
    hfc_pin_copy_info(pin, &info, sizeof info);
    return info;
}

static void check(bool holds, const char *claim, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s (%s)\n", line, claim, error ? hfc_error_message(error) : "no error");
        exit(1);
    }
}

#define CHECK(claim) check(claim, #claim, __LINE__)

// A joined thread may take a moment to leave /proc.
static bool is_only_thread(void) {
    for (int attempt = 0; attempt < 500; attempt++) {
        int count = 0;
        DIR *tasks = opendir("/proc/self/task");
        for (struct dirent *entry; (entry = readdir(tasks));) {
            count += entry->d_name[0] != '.';
        }
        closedir(tasks);
        if (count == 1) {
            return true;
        }
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    return false;
}

static pthread_t caller;

static void cancel_once_under_way(void *control, const hfc_progress *progress) {
    CHECK(pthread_equal(pthread_self(), caller));
    if (progress->done_bytes > 0) {
        hfc_control_cancel(control);
    }
}

static hfc_hub *open_hub(const char *endpoint, const char *proxy, bool offline) {
    hfc_cache *cache;
    hfc_hub *hub;
    hfc_hub_options *options = hfc_hub_options_new();
    CHECK(hfc_cache_open(NULL, NULL, &cache, &error) == HFC_OK);
    CHECK(hfc_hub_options_set_endpoint(options, endpoint, &error) == HFC_OK);
    CHECK(hfc_hub_options_set_proxy(options, proxy, &error) == HFC_OK);
    CHECK(hfc_hub_options_set_token(options, "hf_member", &error) == HFC_OK);
    CHECK(hfc_hub_options_set_user_agent(options, "c-host/1", &error) == HFC_OK);
    hfc_hub_options_set_offline(options, offline);
    hfc_hub_options_set_metadata_timeout(options, UINT64_MAX);
    hfc_hub_options_set_download_timeout(options, UINT64_MAX);
    hfc_hub_options_set_workers(options, 2);
    hfc_hub_options_set_retries(options, 1);
    CHECK(hfc_hub_open(cache, options, &hub, &error) == HFC_OK);
    hfc_hub_options_free(options);
    hfc_cache_free(cache);
    hfc_hub_info info;
    CHECK(hfc_hub_copy_info(hub, &info, sizeof info));
    CHECK(!strcmp(info.endpoint, endpoint) && info.has_token && info.is_offline == offline);
    return hub;
}

static void download_the_config(const hfc_hub *hub, const hfc_pin *pin) {
    hfc_patterns *patterns = hfc_patterns_new();
    hfc_download_options *options = hfc_download_options_new();
    hfc_snapshot *snapshot;
    hfc_lookup *file;
    CHECK(hfc_patterns_include(patterns, "*.json", &error) == HFC_OK);
    hfc_download_options_set_patterns(options, patterns);
    hfc_patterns_free(patterns);
    CHECK(hfc_hub_download_snapshot_pinned(hub, MODEL, pin, options, NULL, &snapshot, &error) == HFC_OK);
    hfc_snapshot_info info;
    CHECK(hfc_snapshot_copy_info(snapshot, &info, sizeof info));
    CHECK(!strcmp(info.commit, pin_info(pin).commit));
    hfc_download_options_set_force(options, true);
    CHECK(hfc_hub_download_file_pinned(hub, MODEL, pin, "config.json", options, NULL, &file, &error) == HFC_OK);
    CHECK(hfc_lookup_get_state(file) == HFC_LOOKUP_CACHED && access(hfc_lookup_path(file), R_OK) == 0);
    hfc_lookup_free(file);
    CHECK(hfc_hub_download_file(hub, MODEL, NULL, "absent", NULL, NULL, &file, NULL) == HFC_ENTRY_NOT_FOUND && !file);
    hfc_snapshot_free(snapshot);
    hfc_download_options_free(options);
}

static void learn_offline_what_is_missing(const char *endpoint) {
    hfc_hub *hub = open_hub(endpoint, NULL, true);
    hfc_pin *pin;
    CHECK(hfc_hub_pin(hub, MODEL, NULL, NULL, &pin, &error) == HFC_OK);
    CHECK(pin_info(pin).source == HFC_PIN_FROM_FALLBACK);
    CHECK(hfc_hub_download_snapshot(hub, MODEL, NULL, NULL, NULL, NULL, &error) == HFC_INCOMPLETE);
    CHECK(hfc_error_missing_file(error, 1) && !hfc_error_missing_file(error, 2) &&
          !strcmp(hfc_error_missing_file(error, 0), "model.bin"));
    hfc_error_info details;
    CHECK(hfc_error_copy_info(error, &details, sizeof details) && strstr(details.path, pin_info(pin).commit));
    hfc_error_free(error);
    error = NULL;
    hfc_pin_free(pin);
    hfc_hub_free(hub);
}

static void cancel_a_stalled_download(const hfc_hub *hub) {
    hfc_control *control = hfc_control_new();
    caller = pthread_self();
    hfc_control_set_progress(control, cancel_once_under_way, control);
    CHECK(hfc_hub_download_file(hub, MODEL, NULL, "model.bin", NULL, control, NULL, NULL) == HFC_CANCELLED);
    hfc_control_free(control);
}

static void ask_in_a_fork(hfc_hub *hub) {
    int status;
    hfc_pin *pin;
    if (fork() == 0) {
        CHECK(hfc_hub_pin(hub, MODEL, "in-the-fork", NULL, &pin, NULL) == HFC_REVISION_NOT_FOUND);
        hfc_hub_free(hub);
        _exit(0);
    }
    CHECK(wait(&status) > 0 && status == 0);
}

int main(int count, char **arguments) {
    CHECK(count == 3);
    hfc_hub *hub = open_hub(arguments[1], NULL, false), *proxied = open_hub(arguments[1], arguments[2], false);
    hfc_pin *pin;
    hfc_tree *tree;
    CHECK(hfc_hub_pin(hub, MODEL, NULL, NULL, &pin, &error) == HFC_OK && pin_info(pin).source == HFC_PIN_FROM_HUB);
    CHECK(hfc_hub_tree(proxied, MODEL, NULL, NULL, &tree, &error) == HFC_OK &&
          hfc_tree_copy_entries(tree, 0, NULL, 0, 0) == 3);
    download_the_config(hub, pin);
    learn_offline_what_is_missing(arguments[1]);
    cancel_a_stalled_download(hub);
    CHECK(is_only_thread());
    ask_in_a_fork(hub);
    CHECK(hfc_hub_download_snapshot(hub, MODEL, NULL, NULL, NULL, NULL, &error) == HFC_OK);
    CHECK(is_only_thread());
    hfc_tree_free(tree);
    hfc_pin_free(pin);
    hfc_hub_free(proxied);
    hfc_hub_free(hub);
    return 0;
}
