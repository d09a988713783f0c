#include <hfcache.h>
#include <stdio.h>

int main(void) {
    hfc_job *job = NULL;
    hfc_error *error = NULL;
    hfc_progress now;
    hfc_job_result model;

    hfc_status status = hfc_pull("ggml-org/gemma-3-1b-it-GGUF:Q4_K_M", NULL, &job, &error);
    for (bool is_running = status == HFC_OK; is_running;) {
        is_running = hfc_job_poll(job, 100, &now, sizeof now);
        fprintf(stderr, "\r%.0f of %.0f MB%s", now.done_bytes / 1e6, now.total_bytes / 1e6, is_running ? "" : "\n");
    }
    if (status == HFC_OK) status = hfc_job_finish(job, &model, sizeof model, &error);

    if (status == HFC_OK) puts(model.path); /* Load it here: no removal takes it until the job is freed. */
    if (status != HFC_OK) fprintf(stderr, "%s\n", hfc_error_message(error));
    hfc_error_free(error);
    hfc_job_free(job);
    return status != HFC_OK;
}
