/* Lists the user's cache. It changes nothing. */
#include "check.h"

static void print_revision(const hfc_scan *scan, size_t index) {
    hfc_revision_info revision;
    hfc_ref_info ref;
    hfc_file_info file;
    hfc_scan_copy_revisions(scan, index, &revision, 1, sizeof revision);
    printf("  %s", revision.commit);
    for (size_t i = 0; i < revision.ref_count; i++) {
        hfc_scan_copy_refs(scan, revision.first_ref + i, &ref, 1, sizeof ref);
        printf(" %s", ref.name);
    }
    puts(revision.is_detached ? " (detached)" : "");
    for (size_t i = 0; i < revision.file_count; i++) {
        hfc_scan_copy_files(scan, revision.first_file + i, &file, 1, sizeof file);
        printf("    %s", file.name);
        print_size(" ", file.size, file.xet_hash ? " (shared)\n" : "\n");
    }
}

int main(void) {
    hfc_cache *cache;
    hfc_scan *scan;
    hfc_repo_info repo;
    hfc_warning warning;

    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_cache_scan(cache, NULL, &scan, &error));
    for (size_t i = 0; hfc_scan_copy_repos(scan, i, &repo, 1, sizeof repo); i++) {
        printf("%s/%s", hfc_repo_type_name(repo.repo_type), repo.repo_id);
        print_size(" ", repo.size, "\n");
        for (size_t j = 0; j < repo.revision_count; j++) print_revision(scan, repo.first_revision + j);
    }
    for (size_t i = 0; hfc_scan_copy_warnings(scan, i, &warning, 1, sizeof warning); i++)
        printf("warning: %s\n", warning.message);
    printf("%zu repos in %s", hfc_scan_repo_count(scan), hfc_cache_root(cache));
    print_size(", ", hfc_scan_size_on_disk(scan), " on disk\n");
    hfc_scan_free(scan);
    hfc_cache_free(cache);
}
