/* What the examples share: they stop at the first failure. A real program would carry on. */
#ifndef CHECK_H
#define CHECK_H

#include <hfcache.h>
#include <stdio.h>
#include <stdlib.h>

static hfc_error *error;

static inline void check(hfc_status status) {
    if (status == HFC_OK) return;
    fprintf(stderr, "error: %s\n", hfc_error_message(error));
    hfc_error_free(error);
    exit(1);
}

static inline void print_size(const char *before, uint64_t bytes, const char *after) {
    hfc_string *text = hfc_size_format(bytes);
    printf("%s%s%s", before, hfc_string_data(text), after);
    hfc_string_free(text);
}

/* Shows a job's progress until it ends, and then its notices. */
static inline void watch(const hfc_job *job) {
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

/* Says what a plan would do, or does it and says what was spared. Returns whether all was done. */
static inline bool run_plan(const hfc_plan *plan, bool execute) {
    hfc_report *report = NULL;
    hfc_item item;
    if (!execute) {
        for (size_t i = 0; hfc_plan_copy_items(plan, i, &item, 1, sizeof item); i++)
            printf("%s %s (%s)\n", item.action == HFC_ACTION_KEEP ? "keep" : "remove", item.path, item.reason_text);
        print_size("would free ", hfc_plan_freed_bytes(plan), "\n");
        return true;
    }
    check(hfc_plan_execute(plan, NULL, &report, &error));
    for (size_t i = 0; hfc_report_copy_items(report, i, &item, 1, sizeof item); i++)
        if (item.action == HFC_ACTION_KEEP) printf("kept %s (%s) %s\n", item.path, item.reason_text, item.detail);
    print_size("freed ", hfc_report_freed_bytes(report), "\n");
    const bool is_complete = hfc_report_is_complete(report);
    hfc_report_free(report);
    return is_complete;
}

#endif
