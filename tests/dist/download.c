/* Downloads one file, which only the full library can. */
#include "../../examples/c/check.h"

int main(void) {
    hfc_cache *cache;
    hfc_hub *hub;
    hfc_lookup *file;
    check(hfc_cache_open(NULL, NULL, &cache, &error));
    check(hfc_hub_open(cache, NULL, &hub, &error));
    check(hfc_hub_download_file(hub, HFC_REPO_MODEL, "acme/tiny", NULL, "weights.bin", NULL, NULL, &file, &error));
    hfc_cached_file cached;
    hfc_lookup_copy_file(file, &cached, sizeof cached);
    print_size("downloaded ", cached.size, "\n");
    hfc_lookup_free(file);
    hfc_hub_free(hub);
    hfc_cache_free(cache);
}
