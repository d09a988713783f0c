// Code generated from src/ffi by `make header`. DO NOT EDIT.
import type { Patterns, Repo } from "../index.js";

/** How much of a model is cached. */
export type ModelState = "miss" | "complete" | "incomplete";

/** How a model's weights are stored. */
export type ModelFormat = "unknown" | "gguf" | "diffusers" | "safetensors" | "mlx" | "pytorch" | "onnx" | "coreml" | "ggml" | "other";

/** What a file is to its model. */
export type FileRole = "weights" | "projector" | "support" | "vocoder";

/** The kind of a repo on the Hub. */
export type RepoType = "model" | "dataset" | "space" | "kernel";

/** What is wrong with an entry of the cache. */
export type WarningKind = "unknownEntry" | "unreadable" | "danglingLink" | "damagedRef" | "refWithoutSnapshot" | "noSnapshots" | "foreignStore" | "tooDeep" | "interruptedRemoval";

/** The reason that no revision uses a file. */
export type LeftoverKind = "partial" | "unlinkedBlob" | "unusedSharedFile";

/** The result of a call, which says what kind of failure occurred. */
export type Status = "ok" | "invalidArgument" | "notFound" | "ambiguous" | "alreadyExists" | "permissionDenied" | "noSpace" | "io" | "busy" | "cancelled" | "mismatch" | "limitExceeded" | "unsupported" | "incomplete" | "offline" | "network" | "badReply" | "unauthorized" | "gatedRepo" | "repoNotFound" | "revisionNotFound" | "entryNotFound" | "internal";

/** A folder that Hugging Face libraries use. */
export type Folder = "home" | "hub" | "assets" | "xet";

/** An on/off setting that Hugging Face libraries share. */
export type Switch = "disableSymlinks" | "disableSymlinksWarning" | "disableSharedBlobs" | "offline" | "disableSpaceCheck" | "copyFromLayers";

/** What the cache knows about a file. */
export type LookupState = "miss" | "cached" | "absent";

/** What a call is doing. */
export type Phase = "working" | "listing" | "waiting" | "checking" | "downloading" | "verifying";

/** What a notice is about. */
export type NoticeKind = "leftBehind" | "refNotMoved" | "cachedRevision" | "tokenRefused" | "skippedFolder" | "reused" | "setAside" | "mirror" | "leftOut" | "evicted";

/** The kind of thing that a plan's item refers to. */
export type ItemKind = "repo" | "revision" | "file" | "ref" | "blob" | "sharedFile" | "partial" | "manifest" | "other" | "target";

/** What is done to an item. */
export type Action = "keep" | "remove" | "relink" | "rewrite" | "create" | "share" | "copy";

/** The reason that an item is changed or kept. */
export type Reason = "named" | "detached" | "leastRecentlyUsed" | "unused" | "unlinked" | "abandoned" | "empty" | "interrupted" | "duplicate" | "oddLink" | "copy" | "damaged" | "dangling" | "corrupt" | "notCached" | "vanished" | "inUse" | "busy" | "recent" | "changed" | "behindLink" | "lastCopy" | "protected" | "unreadable" | "noManifest" | "unknown" | "cancelled" | "failed" | "leased" | "kept" | "exported" | "pinned" | "stillUsed";

/** How something that is held differs from upstream. */
export type UpdateState = "changed" | "incidental" | "gone" | "unavailable";

/** One file of a model. */
export interface ModelFile {
  /** Its path in the repo. */
  name: string;
  /** Where it is, or will be. */
  path: string;
  /** Its size in bytes. For a missing file it is 0, except in a list of what a repo offers. */
  size: number;
  /** What it is to the model. */
  role: FileRole;
  /** Whether the snapshot has it. */
  isCached: boolean;
}

/** What a model's headers and config say about it. */
export interface ModelFacts {
  /** Such as "llama" or "bert", or null if its files do not say. */
  architecture: string | null;
  /** Such as "Q4_K_M", "awq 4-bit" or "BF16", or null if its files do not say. */
  quantization: string | null;
  /** The elements of all tensors in all shards, or 0 if they cannot be counted. */
  parameters: number;
  /** The most tokens that it was trained for, or 0 if its files do not say. */
  contextLength: number;
  /** Its format. Only the header tells some MLX models from other safetensors. */
  format: ModelFormat;
  /** Why its config gave no facts, with that file's path. Otherwise null. */
  warning: string | null;
}

/** A file in a snapshot. The path to open is `folder`, "/" and `name`. */
export interface FileInfo {
  /** The snapshot's folder. */
  folder: string;
  /** The file's path in the repo, with "/" between its parts. */
  name: string;
  /** The folder of the blob that the file links to, or of the file itself for a copy. */
  blobFolder: string;
  /** The name within `blob_folder`. Join the two with "/" for the full path. */
  blobName: string;
  /** The file's etag. null for a copy. */
  etag: string | null;
  /** The file's Xet hash. null unless the file is in the shared store. */
  xetHash: string | null;
  /** The size of the content in bytes. */
  size: number;
  /** When the content was last read, as far as the file system records that. */
  lastAccessed: Date | null;
  /** When the content was last written. */
  lastModified: Date | null;
  /** Whether it is a real file in the snapshot, not a link. */
  isCopy: boolean;
}

/** A file that no revision uses. */
export interface Leftover {
  /** The file. */
  path: string;
  /** The repo that it is in, or null. */
  repo: Repo | null;
  /** The size of its content in bytes. */
  size: number;
  /** When it was last written. */
  lastModified: Date | null;
  /** Why no revision uses it. */
  kind: LeftoverKind;
}

/** A problem with one entry of the cache. */
export interface Warning {
  /** The file or folder that has the problem. */
  path: string;
  /** A sentence that names the path and the cause. */
  message: string;
  /** The repo that it is in, or null. */
  repo: Repo | null;
  /** What is wrong. */
  kind: WarningKind;
}

/** An estimate of the bytes that could be freed. A plan gives the exact figure, after its safety checks. */
export interface Reclaimable {
  /** Bytes that only detached revisions use. A prune frees them. */
  detachedBytes: number;
  /** Partial downloads, in progress or not. A prune frees the abandoned ones. */
  partialBytes: number;
  /** Unlinked blobs and unused shared files. A prune frees them. */
  unlinkedBytes: number;
  /** Extra copies of large blobs that several repos hold under the same etag. A dedupe frees them. */
  duplicateBytes: number;
}

/** The details of a failure. */
export interface ErrorInfo {
  /** The file or folder that the error is about, or null. For `"incomplete"` it is the snapshot. */
  path: string | null;
  /** The status of the failed call. */
  status: Status;
  /** The system's error number (`errno`, or `GetLastError` on Windows), or 0. */
  osError: number;
}

/** A file that is in the cache. */
export interface CachedFile {
  /** The path to open, which is under `snapshots/`. */
  path: string;
  /** The blob that the file links to, or the file's own path for a copy. */
  blobPath: string;
  /** The commit that it belongs to. */
  commit: string;
  /** The file's etag, which names its blob. null for a copy. */
  etag: string | null;
  /** Its size in bytes. */
  size: number;
}

/** A branch or a tag, and the commit that it points at. */
export interface RefInfo {
  /** The ref's name, such as "main" or "refs/pr/1". */
  name: string;
  /** The commit. Its snapshot may be missing. */
  commit: string;
}

/** The progress of a call. A download's counts never go back. Other calls count each stage from zero. */
export interface Progress {
  /** Bytes read, written or freed so far. */
  doneBytes: number;
  /** The total number of bytes. */
  totalBytes: number;
  /** Files or steps finished so far. */
  doneItems: number;
  /** The total number of files or steps. */
  totalItems: number;
  /** Bytes that a download has received. Its speed is how fast this grows. */
  networkBytes: number;
  /** The part of `done_bytes` that a download found on disk. */
  foundBytes: number;
  /** The file that the phase is about, as a path in the repo, or null. */
  filename: string | null;
  /** What the call is doing. */
  phase: Phase;
  /**
   * The bytes that a download has copied from an old version. They are among those found. This count alone goes
   * back, when the hash shows that some must be fetched after all.
   */
  copiedBytes: number;
}

/** Something that a call did other than asked, and that the user may want to know. It is no failure. */
export interface Notice {
  /** A sentence for people. */
  message: string;
  /** The file concerned, as a path in the repo, or null. */
  filename: string | null;
  /** What it is about. */
  kind: NoticeKind;
  /** The bytes that were reused, or 0 in a notice of another kind. */
  bytes: number;
}

/** Something that is kept. */
export interface KeepInfo {
  /** As `hfc_cache_unkeep` and `hfc_targets_add` take it. */
  target: string;
}

/** One thing that a plan changes or keeps, with the reason. */
export interface Item {
  /** The file or folder. */
  path: string;
  /** The repo that it is in, or null. For a shared file, the repo whose removal frees it. */
  repo: Repo | null;
  /**
   * The revision that it is in, or null. For a ref, a blob or a shared file, the revision that it is removed
   * with.
   */
  commit: string | null;
  /** The reason in a few words, such as "least recently used". */
  reasonText: string;
  /** More about the reason, to show to the user. It may be empty. */
  detail: string;
  /** The bytes that this item alone frees. A revision's blobs are separate items, so no byte is counted twice. */
  freedBytes: number;
  /** The kind of thing that it is. */
  kind: ItemKind;
  /** What is done to it. */
  action: Action;
  /** Why it is changed or kept. */
  reason: Reason;
  /** Whether it is a detached revision with a file that no other revision of its repo has. */
  isLastCopy: boolean;
  /** In a copy or a move, the bytes that this item takes in the other cache. */
  neededBytes: number;
}

/** A model that a plan removes from one revision, or a revision that has none. */
export interface Removed {
  /** The model's name, or null for a revision that has none. */
  model: string | null;
  /** Its repo. */
  repo: Repo;
  /** The revision. */
  commit: string;
  /** The bytes of its files. Those that something else uses are not freed. */
  size: number;
  /** When it was last used. */
  lastUsed: Date | null;
  /** Whether another version of the model stays. */
  isOldVersion: boolean;
}

/** A model, or the other files of a repo, that upstream no longer has as they are held. */
export interface UpdateInfo {
  /** The model's name, or null for the files that belong to no model, as in a dataset. */
  model: string | null;
  /** The repo. */
  repo: Repo;
  /** The ref that was compared. */
  refName: string;
  /** The revision that holds it now. */
  oldCommit: string;
  /** The commit that the ref names upstream, or null when that is unavailable. */
  newCommit: string | null;
  /** What has changed or is gone, for people. */
  detail: string;
  /** The bytes to fetch. A projector that several models use counts for the first of them. */
  downloadBytes: number;
  /** How it differs. */
  state: UpdateState;
  /** The part of `download_bytes` that a check expects to come over the network. The old version has the rest. */
  expectedBytes: number;
}

/** What a job has done. */
export interface JobResult {
  /** After a pull, what to give the model's loader. Otherwise null. */
  path: string | null;
  /** After an update, the bytes that removing the old versions has freed. */
  freedBytes: number;
  /** After a pull, whether the model differs from what the cache would have given before. If so, load it again. */
  isNew: boolean;
  /** After a pull, whether this is the cached model, since the Hub's could not be had. */
  isFallback: boolean;
}

/** The files of one revision that load together. */
export interface ModelInfo {
  /** The name that it is listed under, such as "org/name:Q4_K_M". Every call that takes a model takes it. */
  name: string;
  /**
   * What to give the loader: the first GGUF shard, ONNX graph or Core ML package, a file that is a model by
   * itself, or else the model's folder. null unless the model is complete.
   */
  path: string | null;
  /** Its projector, if it has one and that is cached. Otherwise null. */
  projectorPath: string | null;
  /** Why it cannot be loaded, with the missing files or the names that are cached. null when it is complete. */
  problem: string | null;
  /** Its repo. */
  repo: Repo;
  /** The commit that all its files come from. null when it was not found. */
  commit: string | null;
  /** The bytes of its files. */
  size: number;
  /** In a list of the cache: the bytes that removing it would free. */
  freedBytes: number;
  /** In a list of what a repo offers: the bytes to fetch. */
  downloadBytes: number;
  /** In a list of the cache: when it was last used. Otherwise 0. */
  lastUsed: Date | null;
  /** Its files. */
  files: ModelFile[];
  /** How much of it is cached. */
  state: ModelState;
  /** Its format, as far as names tell. */
  format: ModelFormat;
  /** Whether it comes from another revision than the one that was asked for, which does not hold it whole. */
  isFallback: boolean;
  /**
   * In a list of the cache: the id of the paused or running download of it, or of its next version. Otherwise
   * null.
   */
  downloadID: string | null;
  /** The bytes that this download has so far. `download_bytes` has the rest. */
  heldBytes: number;
  /** Whether some program is at that download right now. */
  isDownloading: boolean;
  /** In a list of the cache: whether a program has a lease on it. */
  isInUse: boolean;
  /** In a list of the cache: whether it is kept. */
  isKept: boolean;
  /** Its name with a tag, which means this model alone where a name with none would mean its repo. */
  taggedName: string;
}

/** One snapshot of a repo. */
export interface RevisionInfo {
  /** The snapshot's name: its commit, unless a client named it otherwise. */
  commit: string;
  /** Its folder. */
  path: string;
  /** The bytes of its files, with each blob counted once. Other revisions may share them. */
  size: number;
  /** When any of its files was last read. */
  lastAccessed: Date | null;
  /** When any of its files was last written. */
  lastModified: Date | null;
  /** Its files. */
  files: FileInfo[];
  /** Its refs. */
  refs: RefInfo[];
  /** Whether it is a commit that no ref points at. */
  isDetached: boolean;
}

/** One repo in the cache. */
export interface RepoInfo {
  /** "name" or "org/name". */
  repo: Repo;
  /** Its folder. */
  path: string;
  /**
   * The bytes of its revisions' files, with each blob counted once. With no revision, the bytes of its blobs. A
   * shared file counts in every repo that uses it.
   */
  size: number;
  /** When any of its files was last read. */
  lastAccessed: Date | null;
  /** When any of its files was last written. */
  lastModified: Date | null;
  /** How many distinct blobs and copies `size` counts. */
  fileCount: number;
  /** Its revisions. */
  revisions: RevisionInfo[];
  /** Its refs. */
  refs: RefInfo[];
}

/**
 * The result of looking for a file, storing it or downloading it.
 *
 * The state, path, size and commit are fixed when the lookup is made. The etag and the blob path are read
 * late: from the disk, at the first call of any getter but those for the state and the path. Get them before
 * anything can remove or replace the file.
 */
export interface Lookup {
  /** Whether the file is cached, known to be absent, or neither. */
  state: LookupState;
  /** The file, if it is cached. */
  file: CachedFile | null;
  /** The commit that the revision resolved to, or null if it could not be resolved. */
  commit: string | null;
  /** Each cached commit of the repo, if the requested revision is not cached. An app can offer those instead. */
  cachedCommits: string[];
}

/** A list of changes to the cache, with reasons. It is immutable, and making one does not change the cache. */
export interface Plan {
  /** The items that the plan changes or keeps. */
  items: Item[];
  /** The short list to show for a removal or a prune: the models that go, from the least recently used. */
  removed: Removed[];
  /**
   * The bytes that it would free. Blobs, copies, shared files and partial downloads count; refs and trees do
   * not.
   */
  freedBytes: number;
  /** The bytes that a copy or a move takes in the other cache. */
  neededBytes: number;
  /** What `hfc_scan_size_on_disk` will be after it is executed. */
  sizeAfter: number;
  /** Whether executing it would change anything. */
  hasChanges: boolean;
  /** False if a size cap or room was asked for, and removing everything eligible would not meet it. */
  meetsCap: boolean;
  /** For a prune: the bytes that `hfc_prune_options_set_detached` would free besides. */
  detachedBytes: number;
  /** Each model that is whole now, and that the plan leaves with no whole copy. */
  lostModels: string[];
}

/** What executing a plan did. */
export interface Report {
  /** The plan's items, in the same order. A skipped one has the action `"keep"`, and its reason says why. */
  items: Item[];
  /** Each command line that fetches what went again, at the same revision. */
  undoCommands: string[];
  /** The bytes that were really freed. */
  freedBytes: number;
  /** How many items are `"failed"`. */
  failureCount: number;
  /**
   * Whether all that was named was there and is gone, and all that was planned is done. It is false for a target
   * that is not cached, and when something was spared, as for a lease. Neither is a failure.
   */
  isComplete: boolean;
  /** Whether a cancel left items undone. Planning and executing again finishes the job. */
  isCancelled: boolean;
}

/**
 * A listing of the cache at one moment.
 *
 * Repos, revisions, files and refs are four flat lists, in a stable order. A row says where its children are:
 * a repo's revisions are the `revision_count` rows from index `first_revision` on.
 */
export interface Scan {
  /** The bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included. */
  sizeOnDisk: number;
  /** The repos, sorted by type and then by id. */
  repos: RepoInfo[];
  /** The partial downloads, unlinked blobs and unused shared files, sorted by path. */
  leftovers: Leftover[];
  /** The warnings about entries that have a problem, sorted by path. */
  warnings: Warning[];
  /** An estimate of what a prune and a dedupe would free. */
  reclaimable: Reclaimable;
}

/** What differs from upstream. */
export interface UpdateList {
  /** The differences: one for each model, or repo without one. */
  all: UpdateInfo[];
  /** Each file that the new revision needs, changed or not, after `hfc_cache_updates_in_tree`. */
  files: string[];
}

/** How to open a cache. What is not set here comes from the environment. */
export interface CacheOptions {
  /** Sets the path of a folder. A leading `~` and `$VAR` are expanded when the cache is opened. */
  folders?: Partial<Record<Folder, string>>;
  /** Turns a switch on or off, whatever the environment says. */
  switches?: Partial<Record<Switch, boolean>>;
  /**
   * Sets a variable in a private environment for this cache.
   *
   * Setting even one variable hides the process's whole environment: `HF_HOME`, `HF_TOKEN` and the proxy
   * variables are then read only if you set them here too. To override one setting, use
   * `hfc_cache_options_set_folder` or `hfc_cache_options_set_switch`.
   */
  variables?: Partial<Record<string, string>>;
  /** Hides the process's environment. Only variables from `hfc_cache_options_set_variable` are read. */
  ignoreEnvironment?: boolean;
  /** Sets how many threads a call may scan or hash on. The default, 0, is one per processor, up to 8. */
  threads?: number;
  /**
   * Adds a layer: a read-only cache that lookups try after the writable one and any earlier layers. Content that
   * a layer has is not downloaded again. This call overrides `HFCACHE_LAYERS`, which lists folders as `PATH`
   * does. Pass "" to ignore that variable without adding a layer.
   *
   * The first cache that has a ref gives the commit, and the first that has the file or the whole model at that
   * commit gives the path. Failing that, a layer's file under the same ref serves if the cached tree says that
   * it is unchanged: it then has the layer's commit. Nothing is ever written in a layer.
   */
  layers?: ReadonlyArray<string>;
}

/**
 * How to reach the Hub. What is not set here comes from the cache's environment. `hfc_hub_open` checks the
 * values.
 */
export interface HubOptions {
  /** Sets the Hub's address, instead of `HF_ENDPOINT`. */
  endpoint?: string;
  /** Sets the access token, instead of `HF_TOKEN` and the token file. null or an empty one sends none. */
  token?: string;
  /**
   * Sends every request through this proxy, whatever `HTTPS_PROXY` and `NO_PROXY` say. null or an empty one is
   * none.
   */
  proxy?: string;
  /** Trusts only the certificates of this PEM file, instead of `SSL_CERT_FILE` and the system's roots. */
  certificates?: string;
  /** Puts the app's name, such as "my-app/1.2", at the start of the `User-Agent` header. */
  userAgent?: string;
  /** Sets whether to answer from the cache alone, instead of `"offline"`. */
  offline?: boolean;
  /**
   * Sets how long to wait for an answer about a revision or a file, overriding `HF_HUB_ETAG_TIMEOUT`. Here 0
   * means the default, unlike in a lock timeout: that variable, or else 10 seconds.
   */
  metadataTimeout?: number;
  /**
   * Sets how long a transfer may stall, overriding `HF_HUB_DOWNLOAD_TIMEOUT`. Here 0 means the default, unlike
   * in a lock timeout: that variable, or else 10 seconds.
   */
  downloadTimeout?: number;
  /** Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8. */
  workers?: number;
  /** Sets how many times a request is retried while it makes no progress. The default is 5. */
  retries?: number;
  /**
   * Sets the most connections that all downloads of the client use together, up to 64. Fewer are used when more
   * add no speed, or when the server objects. The default, 0, is 16, or the number of workers if that is higher.
   */
  connections?: number;
  /**
   * Adds a mirror, whose bytes are tried before the endpoint's, instead of `HFCACHE_MIRRORS`. It never gets the
   * token.
   */
  mirrors?: ReadonlyArray<string>;
  /**
   * Sets whether estimates and checks for updates go by sizes alone. By default they fetch a few megabytes of
   * each file of weights that has an old version here, to tell how much of it would be copied.
   */
  quickEstimates?: boolean;
}

/** What to download. */
export interface DownloadOptions {
  /**
   * Selects which files of a snapshot to download, or all for null. The patterns are copied. For a model, they
   * add files of the repo, or drop any but its weights. Downloading a single file ignores them.
   */
  patterns?: Patterns;
  /** Fetches and replaces files even if they are cached. The old bytes stay until the new ones are checked. */
  force?: boolean;
  /**
   * Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to the cache. What the
   * cache has is cloned or copied. A selected file that is there with other content is replaced, and set aside
   * if it was edited. The result's path is in `folder`.
   */
  localDir?: string;
  /**
   * Adds a folder whose files are tried before the network, as `hfc_cache_reuse` does. A notice gives the bytes
   * reused.
   */
  reuseFolders?: ReadonlyArray<string>;
  /** Removes the old version of a model once the new one is whole. What is leased stays. */
  replaceOld?: boolean;
  /**
   * Makes room first: evicts the least recently used models until the download fits on the disk, and leaves the
   * cache at no more than this many bytes. Give the highest number for the disk alone.
   *
   * The room is reserved against other downloads that make room, in any process. When it cannot be made, nothing
   * is evicted, and the download fails with `"noSpace"`.
   */
  maxSize?: number;
}

/** What to scan. */
export interface ScanOptions {
  /** Scans one repo. Of the shared store, only the files that it links are counted. */
  repo?: Repo | string;
  /** Lists only the names of the repos, which takes one read of the root folder. Sizes, times and counts are 0. */
  reposOnly?: boolean;
  /**
   * Also lists the repos of the layers, after the cache's own. `hfc_cache_layer_of` tells them apart by their
   * paths. They add nothing to the size on disk. A layer that cannot be read gives a notice.
   */
  layers?: boolean;
}

/** How to delete. */
export interface DeleteOptions {
  /**
   * When a repo is deleted, keeps its partial downloads that are younger than this, since a client that takes no
   * lock may be writing them. The default is one hour.
   */
  minAge?: number;
}

/** What to prune. */
export interface PruneOptions {
  /**
   * Also evicts the least recently used models, and revisions that have none, until the cache with its partial
   * downloads is at most this large. See `hfc_plan_meets_cap`.
   */
  maxSize?: number;
  /**
   * Keeps partial downloads and unlinked blobs that are younger than this, since a client that takes no lock may
   * be writing them. The default is one hour. A recorded download is kept until it has been idle for 7 days,
   * unless this is set below the default.
   */
  minAge?: number;
  /** With `hfc_prune_options_set_detached`, still spares a revision that has the last copy of a model or a file. */
  keepLastCopy?: boolean;
  /** Also removes every other revision that no ref names, as `hf cache prune` does, unless it is in use or kept. */
  detached?: boolean;
  /** Excludes a repo from the prune, whatever letter case it is cached under. Call it once for each repo. */
  protects?: ReadonlyArray<Repo | string>;
  /** Evicts until this many bytes of the cache have gone. */
  freeBytes?: number;
  /**
   * Removes the least recently used models until a download of this many bytes fits on the disk, and under the
   * size cap if there is one. When it cannot be made to fit, no model is removed, and `hfc_plan_meets_cap` is
   * false.
   */
  makeRoom?: number;
  /** Evicts all that has not been used for this long. */
  olderThan?: number;
}
