/* Pulls a model over libcurl, and prints what to load: pull MODEL
 *
 * It works with the lean library:  cc pull.c $(pkg-config --cflags --libs hfcache-static libcurl) */
#include "../c/check.h"
#include <curl/curl.h>
#include <string.h>

static size_t on_header(char *line, size_t one, size_t size, void *request) {
    const char *space = memchr(line, ' ', size);
    if (space && size > 5 && memcmp(line, "HTTP/", 5) == 0) {
        hfc_request_receive_status(request, (uint32_t)atoi(space));
    } else {
        hfc_request_receive_header(request, line, size);
    }
    return one * size;
}

static size_t on_body(char *bytes, size_t one, size_t size, void *request) {
    return hfc_request_receive_body(request, bytes, size) ? one * size : 0;
}

static hfc_request_failure failure_of(CURLcode code) {
    switch (code) {
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
        return HFC_REQUEST_UNREACHABLE;
    case CURLE_PEER_FAILED_VERIFICATION:
        return HFC_REQUEST_REFUSED;
    default:
        return HFC_REQUEST_INTERRUPTED;
    }
}

/* Like curl_easy_perform, but it soon notices a request that the library has given up. */
static CURLcode perform(CURL *curl, const hfc_request *request) {
    CURLM *multi = curl_multi_init();
    int running = 1, queued;
    curl_multi_add_handle(multi, curl);
    while (curl_multi_perform(multi, &running) == CURLM_OK && running && !hfc_request_is_cancelled(request))
        curl_multi_poll(multi, NULL, 0, 20, NULL);
    const CURLMsg *done = curl_multi_info_read(multi, &queued);
    const CURLcode code = done ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(multi, curl);
    curl_multi_cleanup(multi);
    return code;
}

/* The whole transport. Each call has a thread of its own, and here a connection of its own too. */
static void send_request(void *unused, hfc_request *request) {
    CURL *curl = curl_easy_init();
    struct curl_slist *headers = NULL;
    const char *header;
    (void)unused;
    for (size_t i = 0; (header = hfc_request_header(request, i)); i++) headers = curl_slist_append(headers, header);
    curl_easy_setopt(curl, CURLOPT_URL, hfc_request_url(request));
    curl_easy_setopt(curl, CURLOPT_NOBODY, (long)(strcmp(hfc_request_method(request), "HEAD") == 0));
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, 128L * 1024);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, request);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, request);

    const CURLcode code = perform(curl, request);
    if (code == CURLE_OK) {
        hfc_request_finish(request);
    } else {
        hfc_request_fail(request, failure_of(code), curl_easy_strerror(code));
    }
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    hfc_request_free(request);
}

int main(int argc, char **argv) {
    hfc_cache *cache;
    hfc_hub_options *options;
    hfc_hub *hub;
    hfc_job *job;
    hfc_job_result model;
    if (argc != 2) return fputs("usage: pull MODEL\n", stderr), 2;
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) return fputs("libcurl cannot start\n", stderr), 1;

    options = hfc_hub_options_new();
    hfc_hub_options_set_transport(options, send_request, NULL, NULL);
    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_hub_open(cache, options, &hub, &error));
    check(hfc_hub_pull(hub, argv[1], NULL, &job, &error));
    watch(job);
    check(hfc_job_finish(job, &model, sizeof model, &error));
    puts(model.path);

    hfc_job_free(job);
    hfc_hub_free(hub);
    hfc_hub_options_free(options);
    hfc_cache_free(cache);
}
