/* Feeds the streaming writer, as a downloader would. A local file stands for the server. */
#include "check.h"

int main(int argc, char **argv) {
    static char buffer[1 << 16];
    hfc_cache *cache;
    hfc_hashes *hashes;
    hfc_hold *hold;
    hfc_writer *writer;
    hfc_lookup *stored;
    if (argc != 5) return fputs("usage: store ORG/NAME COMMIT NAME SOURCE\n", stderr), 2;
    const char *repo = argv[1], *commit = argv[2], *name = argv[3], *source = argv[4];

    /* The Hub sends these two in its headers. */
    check(hfc_hashes_compute(source, NULL, &hashes, &error));
    const char *etag = hfc_hashes_sha256(hashes);
    uint64_t size = hfc_hashes_size(hashes);

    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_cache_hold(cache, HFC_REPO_MODEL, repo, NULL, &hold, &error));
    check(hfc_cache_begin_write(cache, HFC_REPO_MODEL, repo, commit, name, etag, size, NULL, NULL, &writer, &error));
    print_size("fetching ", size - hfc_writer_offset(writer), "\n");

    FILE *server = fopen(source, "rb");
    if (!server || fseek(server, (long)hfc_writer_offset(writer), SEEK_SET)) return perror(source), 1;
    for (size_t count; (count = fread(buffer, 1, sizeof buffer, server)) > 0;)
        check(hfc_writer_write(writer, buffer, count, &error));
    fclose(server);

    check(hfc_writer_commit(writer, NULL, &stored, &error));
    check(hfc_cache_set_ref(cache, HFC_REPO_MODEL, repo, "main", commit, NULL, &error));
    puts(hfc_lookup_path(stored));
    hfc_lookup_free(stored);
    hfc_writer_free(writer);
    hfc_hold_free(hold);
    hfc_hashes_free(hashes);
    hfc_cache_free(cache);
}
