// hfcache for C++17: the Hugging Face Hub's local cache. MIT licence.
//
// Include only this file: its parts in hfcache/ may be rearranged.
// hfcache.h describes each call and constant in full, under the same name.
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
#include "hfcache/constants.hpp"
#include "hfcache/control.hpp"
#include "hfcache/delete.hpp"
#include "hfcache/download.hpp"
#include "hfcache/error.hpp"
#include "hfcache/hashes.hpp"
#include "hfcache/hub.hpp"
#include "hfcache/import_export.hpp"
#include "hfcache/list.hpp"
#include "hfcache/lookup.hpp"
#include "hfcache/mend.hpp"
#include "hfcache/model.hpp"
#include "hfcache/patterns.hpp"
#include "hfcache/pin.hpp"
#include "hfcache/plan.hpp"
#include "hfcache/repo.hpp"
#include "hfcache/rows.hpp"
#include "hfcache/scan.hpp"
#include "hfcache/tree.hpp"
#include "hfcache/update.hpp"
#include "hfcache/verify.hpp"
#include "hfcache/version.hpp"
#include "hfcache/writer.hpp"

#endif // HFCACHE_HPP
