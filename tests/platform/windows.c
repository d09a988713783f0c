// The C ABI on Windows: UTF-8 in and out whatever the code page, a long path, and locks between processes.
// It works in the current folder, and starts itself as the second process.

#include <hfcache.h>

#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define CHECK(claim) ((claim) ? (void)0 : (printf("FAILED line %d: %s\n", __LINE__, #claim), exit(99)))
#define TEN(text) text text text text text text text text text text

static const char root[] = "Zoë 模型/" TEN(TEN("a")) "/" TEN(TEN("b")) "/" TEN(TEN("c"));
static const char commit[] = TEN("abcd"), name[] = "données/🤗.json";
static const char etag[] = "9e26dfeeb6e641a33dae4961196235bdb965b21b";

static hfc_status begin(const hfc_cache *cache, hfc_writer **writer) {
    hfc_control *control = hfc_control_new();
    hfc_control_set_lock_timeout(control, 0);
    hfc_status status =
        hfc_cache_begin_write(cache, HFC_REPO_MODEL, "acme/tiny", commit, name, etag, 2, NULL, control, writer, NULL);
    hfc_control_free(control);
    return status;
}

// Opens it as any Windows program opens a long path.
static void check_content(const char *path) {
    wchar_t wide[1024] = L"\\\\?\\";
    CHECK(strlen(path) > MAX_PATH && MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide + 4, 1020));
    CHECK(wcsstr(wide, L"\\Zoë 模型\\") && wcsstr(wide, L"\\données\\🤗.json") && !wcschr(wide, L'/'));
    char bytes[8] = "";
    FILE *file = _wfopen(wide, L"rb");
    CHECK(file && fread(bytes, 1, sizeof bytes, file) == 2 && strcmp(bytes, "{}") == 0);
    fclose(file);
}

int main(int argc, char **argv) {
    hfc_cache *cache;
    hfc_writer *writer;
    CHECK(hfc_cache_open(root, NULL, &cache, NULL) == HFC_OK);
    if (argc > 1) {
        // If the second process gets the lock and the partial download, it dies with them.
        TerminateProcess(GetCurrentProcess(), (UINT)begin(cache, &writer));
    }

    CHECK(begin(cache, &writer) == HFC_OK && hfc_writer_write(writer, "{", 1, NULL) == HFC_OK);
    CHECK(_spawnl(_P_WAIT, argv[0], "windows", "second", NULL) == HFC_BUSY);
    hfc_writer_free(writer);
    CHECK(_spawnl(_P_WAIT, argv[0], "windows", "second", NULL) == HFC_OK);

    hfc_lookup *lookup;
    CHECK(begin(cache, &writer) == HFC_OK && hfc_writer_offset(writer) == 1);
    CHECK(hfc_writer_write(writer, "}", 1, NULL) == HFC_OK && hfc_writer_commit(writer, NULL, &lookup, NULL) == HFC_OK);
    check_content(hfc_lookup_path(lookup));
    hfc_lookup_free(lookup);
    hfc_writer_free(writer);

    hfc_scan *scan;
    hfc_file_info file;
    CHECK(hfc_cache_scan(cache, NULL, &scan, NULL) == HFC_OK && hfc_scan_size_on_disk(scan) == 2);
    CHECK(hfc_scan_copy_files(scan, 0, &file, 1, sizeof file) == 1 && strcmp(file.name, name) == 0);
    hfc_scan_free(scan);
    hfc_cache_free(cache);

    // A path in a legacy code page is refused, and not taken for some other one.
    CHECK(hfc_cache_open("Zo\xeb", NULL, &cache, NULL) == HFC_INVALID_ARGUMENT);
    puts("windows.c passed");
    return 0;
}
