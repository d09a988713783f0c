/* Checks every file in the user's cache, with no network. Ctrl-C cancels it. */
#include "check.h"
#include <signal.h>

static hfc_control *control;

static void on_interrupt(int number) {
    (void)number;
    hfc_control_cancel(control);
}

static void on_progress(void *stream, const hfc_progress *progress) {
    if (progress->total_bytes) fprintf(stream, "%3.0f%%\r", 100.0 * progress->done_bytes / progress->total_bytes);
}

int main(void) {
    hfc_cache *cache;
    hfc_verification *found;
    hfc_check file;

    control = hfc_control_new();
    hfc_control_set_progress(control, on_progress, stderr);
    signal(SIGINT, on_interrupt);
    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_cache_verify(cache, NULL, control, &found, &error));
    signal(SIGINT, SIG_DFL);

    for (size_t i = 0; hfc_verification_copy_checks(found, i, &file, 1, sizeof file); i++)
        if (file.state != HFC_CHECK_GOOD) printf("%s: %s\n", file.path, file.detail);
    printf("%zu of %zu files are good\n", hfc_verification_state_count(found, HFC_CHECK_GOOD),
           hfc_verification_check_count(found));
    bool is_intact = hfc_verification_is_intact(found);
    hfc_verification_free(found);
    hfc_control_free(control);
    hfc_cache_free(cache);
    return !is_intact;
}
