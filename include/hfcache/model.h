/*
 * Models.
 *
 * A model is a set of files in one revision that load together. A `model` argument is its name:
 *
 *   org/name:Q4_K_M     the one with that quantization, precision or folder, in any letter case
 *   org/name:onnx       the one in that format
 *   org/name            the one that is here, or else the repo's main model
 *   org/name:latest     the same, but a GGUF model where the repo has one
 *   org/name:TAG@REV    any of these at a ref or a commit, in place of "main"
 *
 * "hf.co/" may lead the name. The URL of one of its files is a name too, and so is a pasted "llama-cli -hf ..." or
 * "ollama run ...". To remove a model, see hfc_targets_add_model.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_MODEL_H
#define HFCACHE_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "download.h"
#include "error.h"
#include "hub.h"
#include "repo.h"
#include "tree.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Some models, with their files. A call that gives one model gives a list of one.
typedef struct hfc_model_list hfc_model_list;

/// Finds a model, without the network and without writing.
/// Free `*out` with `hfc_model_list_free`.
///
/// The result is one model, also for a miss: either its `path` or its `problem` is set. When the ref's revision does
/// not hold the model whole, the newest that does is used, and `is_fallback` says so.
hfc_status hfc_cache_find_model(const hfc_cache *cache, const char *model, hfc_model_list **out, hfc_error **error);

/// Lists every cached model, whoever downloaded it. It reads no header.
/// Free `*out` with `hfc_model_list_free`.
hfc_status hfc_cache_list_models(const hfc_cache *cache,
                                 const hfc_control *control,
                                 hfc_model_list **out,
                                 hfc_error **error);

/// Lists what a repo offers, with sizes and what is here already.
/// Free `*out` with `hfc_model_list_free`.
///
/// A name with a tag gives that model alone. One without gives them all, and first the one that it means.
///
/// `HFC_ENTRY_NOT_FOUND`: the repo has no such tag. The message lists those that it has.
hfc_status hfc_hub_list_models(const hfc_hub *hub,
                               const char *model,
                               const hfc_control *control,
                               hfc_model_list **out,
                               hfc_error **error);

/// Does the same as `hfc_hub_list_models`, from a commit's file list that you have fetched yourself.
/// Free `*out` with `hfc_model_list_free`.
///
/// Store each of a model's files that is not cached, and then set the ref. An index may name further files, so ask
/// again once it is stored.
hfc_status hfc_cache_models_in_tree(const hfc_cache *cache,
                                    const char *model,
                                    const char *commit,
                                    const hfc_tree *tree,
                                    hfc_model_list **out,
                                    hfc_error **error);

/// Downloads the files that a model lacks, and no others, and returns it.
/// `out` may be NULL. If not, free `*out` with `hfc_model_list_free`.
///
/// Offline, when the Hub cannot be reached, or when upstream no longer has the model, a whole cached one is used.
///
/// `HFC_ENTRY_NOT_FOUND`: the repo has no such tag. The message lists those that it has.
hfc_status hfc_hub_download_model(const hfc_hub *hub,
                                  const char *model,
                                  const hfc_download_options *options,
                                  const hfc_control *control,
                                  hfc_model_list **out,
                                  hfc_error **error);

/// Returns how many models it has.
size_t hfc_model_list_count(const hfc_model_list *list);

/// How much of a model is cached.
typedef uint32_t hfc_model_state;
/// None of its weights is here.
#define HFC_MODEL_MISS 0
/// All its files are here.
#define HFC_MODEL_COMPLETE 1
/// It lacks some files.
#define HFC_MODEL_INCOMPLETE 2

/// How a model's weights are stored.
typedef uint32_t hfc_model_format;
/// It is not known, because the model was not found.
#define HFC_FORMAT_UNKNOWN 0
/// GGUF, for llama.cpp.
#define HFC_FORMAT_GGUF 1
/// A diffusers pipeline.
#define HFC_FORMAT_DIFFUSERS 2
/// Safetensors, in one file or in shards.
#define HFC_FORMAT_SAFETENSORS 3
/// Safetensors or NumPy files for Apple's MLX.
#define HFC_FORMAT_MLX 4
/// PyTorch's pickles, which this library never opens.
#define HFC_FORMAT_PYTORCH 5
/// ONNX, with its external data.
#define HFC_FORMAT_ONNX 6
/// Core ML packages.
#define HFC_FORMAT_COREML 7
/// whisper.cpp's files.
#define HFC_FORMAT_GGML 8
/// Any other, such as OpenVINO, TensorFlow or CTranslate2. The model's tag tells which.
#define HFC_FORMAT_OTHER 9

/// The files of one revision that load together.
typedef struct {
    /// The name that it is listed under, such as "org/name:Q4_K_M". Every call that takes a model takes it.
    const char *name;
    /// What to give the loader: the first GGUF shard, ONNX graph or Core ML package, a file that is a model by
    /// itself, or else the model's folder. NULL unless the model is complete.
    const char *path;
    /// Its projector, if it has one and that is cached. Otherwise NULL.
    const char *projector_path;
    /// Why it cannot be loaded, with the missing files or the names that are cached. NULL when it is complete.
    const char *problem;
    /// Its repo.
    const char *repo_id;
    /// The commit that all its files come from. NULL when it was not found.
    const char *commit;
    /// The bytes of its files.
    uint64_t size;
    /// In a list of the cache: the bytes that removing it would free.
    uint64_t freed_bytes;
    /// In a list of what a repo offers: the bytes to fetch.
    uint64_t download_bytes;
    /// In a list of the cache: when it was last used. Otherwise 0.
    int64_t last_used_ns;
    /// Its files: where they start in `hfc_model_list_copy_files`. The weights come first, in order.
    size_t first_file;
    /// How many files it has.
    size_t file_count;
    /// The type of its repo.
    hfc_repo_type repo_type;
    /// How much of it is cached.
    hfc_model_state state;
    /// Its format, as far as names tell.
    hfc_model_format format;
    /// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
    bool is_fallback;
    /// In a list of the cache: the id of the paused or running download of it, or of its next version. Otherwise NULL.
    const char *download_id;
    /// The bytes that this download has so far. `download_bytes` has the rest.
    uint64_t held_bytes;
    /// Whether some program is at that download right now.
    bool is_downloading;
    /// In a list of the cache: whether a program has a lease on it.
    bool is_in_use;
    /// In a list of the cache: whether it is kept.
    bool is_kept;
    /// Its name with a tag, which means this model alone where a name with none would mean its repo.
    const char *tagged_name;
} hfc_model_info;

/// Copies the models.
size_t hfc_model_list_copy(const hfc_model_list *list,
                           size_t first,
                           hfc_model_info *rows,
                           size_t count,
                           size_t row_size);

/// What a file is to its model.
typedef uint32_t hfc_file_role;
/// The weights, or one shard of them.
#define HFC_ROLE_WEIGHTS 0
/// The projector of a GGUF model that takes images or sound.
#define HFC_ROLE_PROJECTOR 1
/// Anything else that it loads with, such as a config, an index, a tokenizer or a head.
#define HFC_ROLE_SUPPORT 2
/// The vocoder or audio tokenizer of a GGUF model that speaks.
#define HFC_ROLE_VOCODER 3

/// One file of a model.
typedef struct {
    /// Its path in the repo.
    const char *name;
    /// Where it is, or will be.
    const char *path;
    /// Its size in bytes. For a missing file it is 0, except in a list of what a repo offers.
    uint64_t size;
    /// What it is to the model.
    hfc_file_role role;
    /// Whether the snapshot has it.
    bool is_cached;
} hfc_model_file;

/// Copies the files of all the models. Each model's row says which are its own.
size_t hfc_model_list_copy_files(const hfc_model_list *list,
                                 size_t first,
                                 hfc_model_file *rows,
                                 size_t count,
                                 size_t row_size);

/// What a model's headers and config say about it.
typedef struct {
    /// Such as "llama" or "bert", or NULL if its files do not say.
    const char *architecture;
    /// Such as "Q4_K_M", "awq 4-bit" or "BF16", or NULL if its files do not say.
    const char *quantization;
    /// The elements of all tensors in all shards, or 0 if they cannot be counted.
    uint64_t parameters;
    /// The most tokens that it was trained for, or 0 if its files do not say.
    uint64_t context_length;
    /// Its format. Only the header tells some MLX models from other safetensors.
    hfc_model_format format;
    /// Why its config gave no facts, with that file's path. Otherwise NULL.
    const char *warning;
} hfc_model_facts;

/// Reads the headers and the config of one model of the list, and fills `*facts`. Pass sizeof(*facts) as `row_size`.
/// It reads no weights and no pickle.
///
/// `HFC_NOT_FOUND`: the row is that of a miss. `HFC_IO`: a header is not valid, and the message says why.
hfc_status hfc_model_list_read_facts(const hfc_model_list *list,
                                     size_t index,
                                     hfc_model_facts *facts,
                                     size_t row_size,
                                     hfc_error **error);

/// Frees the list. NULL is fine.
void hfc_model_list_free(hfc_model_list *list);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
