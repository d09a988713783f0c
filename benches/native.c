/* One job through the C ABI, or its floor of bare system calls.
 *
 * `native JOB ROOT [FILE ETAG]` prints nanoseconds, a result for the driver to check, and the peak memory in KiB. */
#define _GNU_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <hfcache.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s: %s\n", __func__, #condition), exit(1)))
#define OK(call) REQUIRE((call) == HFC_OK)

enum { LOOKUPS = 20000, REPOS = 200, FILES = 25, MIB = 1 << 20 };
static const char *root, *source, *etag;
static hfc_cache *cache;

static uint64_t scan(void) {
    static hfc_file_info files[256];
    hfc_scan *found;
    hfc_repo_info repo;
    hfc_revision_info revision;
    uint64_t bytes = 0;
    OK(hfc_cache_scan(cache, NULL, &found, NULL));
    for (size_t i = 0; hfc_scan_copy_repos(found, i, &repo, 1, sizeof repo); i++) REQUIRE(repo.ref_count == 1);
    for (size_t i = 0; hfc_scan_copy_revisions(found, i, &revision, 1, sizeof revision); i++) REQUIRE(revision.size);
    for (size_t first = 0, count; (count = hfc_scan_copy_files(found, first, files, 256, sizeof *files));
         first += count)
        for (size_t i = 0; i < count; i++) bytes += files[i].size;
    hfc_scan_free(found);
    return bytes;
}

/* From the root down to the files of each snapshot. */
static uint64_t walk(int parent, const char *name, int depth) {
    char target[512];
    uint64_t bytes = 0;
    DIR *folder = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY));
    REQUIRE(folder);
    for (struct dirent *entry; (entry = readdir(folder));) {
        struct stat status;
        if (entry->d_name[0] == '.') continue;
        if (depth == 0) {
            snprintf(target, sizeof target, "%s/snapshots", entry->d_name);
            bytes += walk(dirfd(folder), target, 1);
        } else if (depth == 1) {
            bytes += walk(dirfd(folder), entry->d_name, 2);
        } else {
            REQUIRE(readlinkat(dirfd(folder), entry->d_name, target, sizeof target) > 0);
            REQUIRE(fstatat(dirfd(folder), entry->d_name, &status, 0) == 0);
            bytes += (uint64_t)status.st_size;
        }
    }
    closedir(folder);
    return bytes;
}

static uint64_t scan_floor(void) { return walk(AT_FDCWD, root, 0); }

static char repo_ids[REPOS][32], ref_paths[REPOS][512], snapshot_folders[REPOS][512], file_names[FILES][32];

static uint64_t lookup(void) {
    uint64_t hits = 0;
    for (int i = 0; i < LOOKUPS; i++) {
        hfc_lookup *found;
        OK(hfc_cache_resolve(cache, HFC_REPO_MODEL, repo_ids[i % REPOS], NULL, file_names[i % FILES], &found, NULL));
        hits += hfc_lookup_path(found) != NULL;
        hfc_lookup_free(found);
    }
    return hits;
}

static uint64_t lookup_floor(void) {
    uint64_t hits = 0;
    for (int i = 0; i < LOOKUPS; i++) {
        char path[1024], *commit = stpcpy(path, snapshot_folders[i % REPOS]);
        struct stat status;
        int ref = open(ref_paths[i % REPOS], O_RDONLY);
        REQUIRE(read(ref, commit, 64) == 40 && close(ref) == 0);
        stpcpy(stpcpy(commit + 40, "/"), file_names[i % FILES]);
        hits += stat(path, &status) == 0;
    }
    return hits;
}

enum { MODEL_REPOS = 100 };
static char model_names[MODEL_REPOS][48];

static uint64_t find_file(void) {
    uint64_t hits = 0;
    for (int i = 0; i < LOOKUPS; i++) {
        hfc_lookup *found;
        OK(hfc_cache_resolve(cache, HFC_REPO_MODEL, repo_ids[i % MODEL_REPOS], NULL, "Model-8B-Instruct-Q8_0.gguf",
                             &found, NULL));
        hits += hfc_lookup_path(found) != NULL;
        hfc_lookup_free(found);
    }
    return hits;
}

static uint64_t count_whole(hfc_model_list *found) {
    hfc_model_info model;
    uint64_t whole = 0;
    for (size_t i = 0; hfc_model_list_copy(found, i, &model, 1, sizeof model); i++) whole += model.path != NULL;
    hfc_model_list_free(found);
    return whole;
}

static uint64_t find_model(void) {
    uint64_t hits = 0;
    for (int i = 0; i < LOOKUPS; i++) {
        hfc_model_list *found;
        OK(hfc_cache_find_model(cache, model_names[i % MODEL_REPOS], &found, NULL));
        hits += count_whole(found);
    }
    return hits;
}

static uint64_t list_models(void) {
    hfc_model_list *found;
    OK(hfc_cache_list_models(cache, NULL, &found, NULL));
    return count_whole(found);
}

static uint64_t facts(void) {
    hfc_model_list *found;
    hfc_model_facts read;
    OK(hfc_cache_find_model(cache, model_names[0], &found, NULL));
    OK(hfc_model_list_read_facts(found, 0, &read, sizeof read, NULL));
    hfc_model_list_free(found);
    return read.parameters;
}

static uint64_t verify(void) {
    hfc_verification *found;
    OK(hfc_cache_verify(cache, NULL, NULL, &found, NULL));
    REQUIRE(hfc_verification_state_count(found, HFC_CHECK_GOOD) == hfc_verification_check_count(found));
    uint64_t bytes = hfc_verification_bytes_read(found);
    hfc_verification_free(found);
    return bytes;
}

static uint64_t store(void) {
    hfc_lookup *stored;
    struct stat blob;
    OK(hfc_cache_store_file(cache, HFC_REPO_MODEL, "org/big", "0123456789012345678901234567890123456789", "model.bin",
                            etag, source, HFC_TRANSFER_COPY, NULL, &stored, NULL));
    /* It is shared, and so had both hashes. */
    hfc_cached_file cached;
    REQUIRE(hfc_lookup_copy_file(stored, &cached, sizeof cached) == 1);
    REQUIRE(lstat(cached.blob_path, &blob) == 0 && S_ISLNK(blob.st_mode));
    return cached.size;
}

static uint64_t synced_write(void) {
    static char buffer[MIB];
    uint64_t bytes = 0;
    int from = open(source, O_RDONLY), to = open(root, O_WRONLY | O_CREAT | O_EXCL, 0666);
    for (ssize_t count; (count = read(from, buffer, MIB)) > 0; bytes += (uint64_t)count)
        REQUIRE(write(to, buffer, (size_t)count) == count);
    REQUIRE(fsync(to) == 0);
    return bytes;
}

static uint64_t prune_plan(void) {
    hfc_plan *plan;
    OK(hfc_cache_plan_prune(cache, NULL, NULL, &plan, NULL));
    uint64_t bytes = hfc_plan_freed_bytes(plan);
    hfc_plan_free(plan);
    return bytes;
}

static uint64_t dedupe(void) {
    hfc_plan *plan;
    hfc_report *report;
    OK(hfc_cache_plan_dedupe(cache, NULL, NULL, &plan, NULL));
    OK(hfc_plan_execute(plan, NULL, &report, NULL));
    return hfc_report_freed_bytes(report);
}

static long peak_kib(void) {
    char status[4096] = "";
    REQUIRE(read(open("/proc/self/status", O_RDONLY), status, sizeof status - 1) > 0);
    return atol(strstr(status, "VmHWM:") + 6);
}

static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

/* The request is never answered, so the job goes on running. */
static void hold_request(void *held, hfc_request *request) { *(hfc_request **)held = request; }

static uint64_t poll_job(void) {
    enum { POLLS = 1000000 };
    static hfc_request *held;
    hfc_hub_options *options = hfc_hub_options_new();
    hfc_hub *hub;
    hfc_job *job;
    hfc_progress progress;
    uint64_t running = 0;
    hfc_hub_options_set_transport(options, hold_request, &held, NULL);
    OK(hfc_hub_open(cache, options, &hub, NULL));
    OK(hfc_hub_pull(hub, "org/model", NULL, &job, NULL));
    for (int i = 0; i < POLLS; i++) running += hfc_job_poll(job, 0, &progress, sizeof progress);
    return running;
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        uint64_t (*run)(void);
        bool is_warmed_up;
    } jobs[] = {
        {"scan", scan, true},
        {"scan-floor", scan_floor, true},
        {"lookup", lookup, true},
        {"lookup-floor", lookup_floor, true},
        {"find-file", find_file, true},
        {"find-model", find_model, true},
        {"list-models", list_models, true},
        {"facts", facts, true},
        {"prune-plan", prune_plan, true},
        {"verify", verify, false},
        {"store", store, false},
        {"synced-write", synced_write, false},
        {"dedupe", dedupe, false},
        {"poll", poll_job, false},
    };
    REQUIRE(argc == 3 || argc == 5);
    root = argv[2], source = argv[3], etag = argv[argc - 1];
    OK(hfc_cache_open(root, NULL, &cache, NULL));
    for (int i = 0; i < REPOS; i++) {
        snprintf(repo_ids[i], sizeof *repo_ids, "org/repo%d", i);
        snprintf(model_names[i % MODEL_REPOS], sizeof *model_names, "org/repo%d:Q8_0", i % MODEL_REPOS);
        snprintf(ref_paths[i], sizeof *ref_paths, "%s/models--org--repo%d/refs/main", root, i);
        snprintf(snapshot_folders[i], sizeof *snapshot_folders, "%s/models--org--repo%d/snapshots/", root, i);
        snprintf(file_names[i % FILES], sizeof *file_names, "file%d.bin", i % FILES);
    }
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        if (strcmp(jobs[i].name, argv[1]) != 0) continue;
        long peak = jobs[i].is_warmed_up && jobs[i].run() ? peak_kib() : 0;
        long long start = now();
        unsigned long long result = jobs[i].run();
        long long elapsed = now() - start;
        printf("%lld %llu %ld\n", elapsed, result, peak ? peak : peak_kib());
        return 0;
    }
    return 2;
}
