// The installed header, which pkg-config finds, so that it always matches the library.
#include <hfcache.h>
