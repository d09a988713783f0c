/* Loads the library, uses it on a thread, and unloads it before that thread ends. Several times over. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <hfcache.h>
#include <pthread.h>
#include <stdio.h>

#define LOAD(name)                                                                                                     \
    __typeof__(name) *loaded_##name;                                                                                   \
    *(void **)&loaded_##name = dlsym(library, #name)

static void *use(void *path) {
    void *library = dlopen(path, RTLD_NOW);
    hfc_cache *cache;
    hfc_verification *found;
    if (!library) return NULL;
    LOAD(hfc_cache_open);
    LOAD(hfc_cache_verify);
    LOAD(hfc_verification_check_count);
    LOAD(hfc_verification_free);
    LOAD(hfc_cache_free);
    if (loaded_hfc_cache_open(NULL, NULL, &cache, NULL) || loaded_hfc_cache_verify(cache, NULL, NULL, &found, NULL))
        return NULL;
    size_t checks = loaded_hfc_verification_check_count(found);
    loaded_hfc_verification_free(found);
    loaded_hfc_cache_free(cache);
    return dlclose(library) == 0 && checks == 4 ? path : NULL;
}

int main(int argc, char **argv) {
    for (int round = 0; round < 20; round++) {
        pthread_t thread;
        void *result;
        if (argc != 2 || pthread_create(&thread, NULL, use, argv[1]) || pthread_join(thread, &result) || !result)
            return 1;
    }
    puts("ok");
}
