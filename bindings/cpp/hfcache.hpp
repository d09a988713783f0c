// hfcache for C++17: the Hugging Face Hub's local cache. MIT licence.
//
// Include only this file: its parts in hfcache/ may be rearranged.
// hfcache/generated/objects.hpp has the classes and their calls, and the files beside it the options and results.
//
// Errors   A call that fails throws hfcache::Error. A miss is a result: a false Lookup, or std::nullopt.
// Objects  Classes own what they stand for and are move-only. Structs are plain values. Each stays valid when the
//          object that gave it is gone.
// Threads  Any number of threads may call the const members of an object at once.
// Strings  They are UTF-8. On Unix a file name is its bytes.

#ifndef HFCACHE_HPP
#define HFCACHE_HPP

#include "hfcache.h"

#include "hfcache/cache.hpp"
#include "hfcache/version.hpp"

#endif // HFCACHE_HPP
