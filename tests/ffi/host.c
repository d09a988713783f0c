/* What a host program may do around the library. The argument names the scenario. */
#define _GNU_SOURCE
#include "handles.h"
#include <dirent.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define ALL_HANDLES(X)                                                                                                 \
    X(hfc_cache, hfc_cache_root(handle))                                                                               \
    X(hfc_lookup, hfc_lookup_commit(handle))                                                                           \
    X(hfc_pin, pin_commit(handle))                                                                                     \
    X(hfc_snapshot, snapshot_commit(handle))                                                                           \
    X(hfc_scan, first_file(handle))                                                                                    \
    X(hfc_plan, hfc_plan_execute(handle, NULL, NULL, NULL) ? "" : "executed")                                          \
    X(hfc_writer, hfc_writer_commit(handle, NULL, NULL, NULL) ? "" : "committed")                                      \
    X(hfc_verification, hfc_verification_is_intact(handle) ? "intact" : "")                                            \
    X(hfc_imported, imported_commit(handle))                                                                           \
    X(hfc_exported, exported_commit(handle))                                                                           \
    X(hfc_hold, handle ? "held" : "")                                                                                  \
    X(hfc_error, hfc_error_message(handle))

static const char *first_file(const hfc_scan *scan) {
    hfc_file_info file;
    return hfc_scan_copy_files(scan, 0, &file, 1, sizeof file) ? file.etag : "";
}

#define COMMIT_OF(name)                                                                                                \
    static const char *name##_commit(const hfc_##name *handle) {                                                       \
        hfc_##name##_info info;                                                                                        \
        return hfc_##name##_copy_info(handle, &info, sizeof info) ? info.commit : "";                                  \
    }
COMMIT_OF(pin)
COMMIT_OF(snapshot)
COMMIT_OF(imported)
COMMIT_OF(exported)

#define LAST_USE(type, text)                                                                                           \
    static void *use_and_free_##type(void *handle) {                                                                   \
        REQUIRE(strlen(text) > 0);                                                                                     \
        type##_free(handle);                                                                                           \
        return NULL;                                                                                                   \
    }
ALL_HANDLES(LAST_USE)

/* Makes every handle, then uses and frees each on a thread of its own, in an order that the seed shuffles. */
static void round_trip(unsigned seed) {
#define ENTRY(type, text) {make_##type(), use_and_free_##type},
    struct entry {
        void *handle;
        void *(*finish)(void *);
    } entries[] = {ALL_HANDLES(ENTRY)};
    for (size_t left = sizeof entries / sizeof *entries; left > 0; left--) {
        struct entry *chosen = &entries[(size_t)rand_r(&seed) % left];
        pthread_t thread;
        REQUIRE(pthread_create(&thread, NULL, chosen->finish, chosen->handle) == 0 && pthread_join(thread, NULL) == 0);
        *chosen = entries[left - 1];
    }
}

static void order(void) {
    for (unsigned seed = 0; seed < 20; seed++) round_trip(seed);
}

static void rows(void) {
    struct {
        const char *folder, *name;
    } older[2];
    struct {
        hfc_file_info known;
        uint64_t added;
    } newer[4];
    hfc_imported_free(make_hfc_imported());
    hfc_scan *scan = make_hfc_scan();
    REQUIRE(hfc_scan_copy_files(scan, 0, NULL, 0, 0) == 3 && hfc_scan_copy_files(scan, 2, NULL, 0, 0) == 1);
    REQUIRE(hfc_scan_copy_repos(scan, 1, NULL, 0, 0) == 2 && hfc_scan_copy_files(scan, 4, NULL, 0, 0) == 0);
    memset(newer, 0xff, sizeof newer);
    REQUIRE(hfc_scan_copy_files(scan, 0, (hfc_file_info *)(void *)older, 2, sizeof *older) == 2);
    REQUIRE(hfc_scan_copy_files(scan, 0, &newer[0].known, 4, sizeof *newer) == 3);
    REQUIRE(strcmp(older[1].name, "abc") == 0 && strstr(older[1].folder, "models--acme--b"));
    REQUIRE(newer[1].known.revision_index == 1 && newer[1].added == 0 && newer[3].added == UINT64_MAX);
    REQUIRE(hfc_scan_copy_files(scan, 1, &newer[0].known, 4, sizeof *newer) == 2 && newer[0].known.revision_index == 1);
    hfc_scan_free(scan);
}

static void forked(void) {
    round_trip(0);
    hfc_cache *cache = make_hfc_cache();
    hfc_writer *writer = make_hfc_writer(), *second;
    hfc_control *impatient = hfc_control_new();
    hfc_control_set_lock_timeout(impatient, 0);
    int status;
    pid_t child = fork();
    if (child == 0) {
        hfc_writer_free(writer);
        hfc_verification *found = make_hfc_verification();
        _exit(hfc_verification_state_count(found, HFC_CHECK_GOOD) < 2);
    }
    REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    REQUIRE(hfc_cache_begin_overwrite(cache, HFC_REPO_MODEL, "acme/c", COMMIT, "abc", ABC_ETAG, 3, NULL, impatient,
                                      &second, NULL) == HFC_BUSY);
    REQUIRE(hfc_writer_commit(writer, NULL, NULL, NULL) == HFC_OK);
}

static size_t count_entries(const char *path) {
    size_t count = 0;
    DIR *folder = opendir(path);
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

static void describe_process(char *text, size_t size) {
    char folder[512];
    size_t variables = 0;
    mode_t mask = umask(022);
    umask(mask);
    while (environ[variables]) variables++;
    int length = snprintf(text, size, "%o %s %zu %zu ", mask, getcwd(folder, sizeof folder), variables,
                          count_entries("/proc/self/fd"));
    for (int number = 1; number < 32; number++) {
        struct sigaction action;
        sigaction(number, NULL, &action);
        length += snprintf(text + length, size - (size_t)length, "%d", action.sa_handler == SIG_DFL);
    }
}

static void loop(void) {
    char before[1024], after[1024];
    describe_process(before, sizeof before);
    for (unsigned seed = 0; seed < 20; seed++) round_trip(seed);
    size_t in_use = mallinfo2().uordblks;
    /* One lost allocation in each round would be 32 bytes or more. */
    const unsigned rounds = getenv("HFCACHE_STRESS") ? 5000 : 400;
    for (unsigned seed = 0; seed < rounds; seed++) round_trip(seed);
    REQUIRE(mallinfo2().uordblks < in_use + 4000);
    describe_process(after, sizeof after);
    REQUIRE(strcmp(before, after) == 0);
}

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    prepare();
    (!strcmp(argv[1], "order") ? order : !strcmp(argv[1], "rows") ? rows : !strcmp(argv[1], "fork") ? forked : loop)();
    puts("ok");
}
