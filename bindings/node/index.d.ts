import type * as abi from "./generated/types.js";

export type * from "./generated/types.js";

/** A repo of the Hub. Where one is asked for, a string is a model's repo. */
export interface Repo {
  type: abi.RepoType;
  /** Such as "org/name". */
  id: string;
}

/** Selects files by `fnmatch` patterns, in which a star also matches "/". */
export interface Patterns {
  include?: readonly string[];
  exclude?: readonly string[];
}

/** A failure of any call. An aborted call rejects with its signal's reason instead. */
export class CacheError extends Error {
  constructor(code: abi.Status, message: string);
  /** The kind of failure. */
  code: abi.Status;
  /** The file or folder concerned. */
  path: string | null;
  /** For "incomplete", the files that the model lacks. */
  missingFiles: string[];
  /** After `remove`, what went and what stayed. */
  removal?: Removal;
  /** After `update` or `outdated`, the rows of the repos that did not fail. */
  updates?: abi.UpdateInfo[];
}

export interface CallOptions {
  /** Stops the call. */
  signal?: AbortSignal;
  /** How many milliseconds to wait for another writer before "busy". The default is ten minutes. */
  lockTimeout?: number;
}

export interface JobOptions {
  /** Stops the job. What has arrived stays, and the next pull goes on from there. */
  signal?: AbortSignal;
  /** Gets the counts of the whole job, about ten times a second and at the end. If it throws, the job stops. */
  onProgress?: (progress: abi.Progress) => void;
  /** The same, for each file that the cache lacked. */
  onFileProgress?: (files: abi.Progress[]) => void;
  /** Hears what the job did other than asked. */
  onNotice?: (notice: abi.Notice) => void;
}

export interface RemovalOptions extends CallOptions {
  /** Only works out what would go. */
  dryRun?: boolean;
}

export interface OpenOptions extends abi.CacheOptions, abi.HubOptions {
  /** The cache's folder. By default it is the user's, which Python and llama.cpp use. */
  root?: string;
}

/**
 * A whole model that no removal takes, in any process, until it is released or this process ends. The garbage collector
 * never releases it, and it does not keep the process alive.
 */
export interface LeasedModel extends abi.ModelInfo {
  /** What to give the loader. */
  path: string;
  /** Ends the lease. A second call does nothing. */
  release(): void;
  [Symbol.dispose](): void;
}

export interface PulledModel extends LeasedModel {
  /** Whether it differs from what the cache would have given before. If so, load it again. */
  isNew: boolean;
}

/** What was planned, with what was done in its place unless it was a dry run. */
export type Removal = abi.Plan & Partial<abi.Report>;

/** A model's name, or anything else that `hfcache rm` takes, such as `{ target: "dataset/org/name" }`. */
export type Target = string | { target: string };

/** Fetches the files that a model lacks, such as "org/name:Q4_K_M". Whatever fails, a whole cached one answers. */
export function pull(name: string, options?: JobOptions & abi.DownloadOptions): Promise<PulledModel>;

/** Lists the models that a repo offers, with what each would cost. */
export function available(name: string, options?: CallOptions): Promise<abi.ModelInfo[]>;

/** Finds a whole cached model, without the network. */
export function find(name: string): Promise<(abi.ModelInfo & { path: string }) | null>;

/** Finds a whole cached model, marks it as used, and protects it. It fails with "notFound" or "incomplete". */
export function lease(name: string, options?: CallOptions): Promise<LeasedModel>;

/** Lists every cached model, whoever downloaded it. */
export function list(options?: CallOptions): Promise<abi.ModelInfo[]>;

/** Reads a cached model's headers and config. */
export function facts(name: string): Promise<abi.ModelFacts>;

/** Lists what has changed upstream, for one model or for all. It writes nothing. */
export function outdated(name?: string | null, options?: JobOptions): Promise<abi.UpdateInfo[]>;

/** Fetches the new version of one model, or of all. The old ones stay, unless `replaceOld` is set. */
export function update(
  name?: string | null,
  options?: JobOptions & abi.DownloadOptions,
): Promise<{ updates: abi.UpdateInfo[]; freedBytes: number }>;

/** Keeps a model or a repo from every prune and size cap, until `unkeep` or `remove`. */
export function keep(target: string, options?: CallOptions): Promise<void>;

/** Lifts a keep. */
export function unkeep(target: string, options?: CallOptions): Promise<void>;

/** Lists all that is kept, such as "model/org/name:Q4_K_M". `unkeep` takes each. */
export function keeps(options?: CallOptions): Promise<string[]>;

/** Removes models. It fails with "notFound" for one that is not cached, and with "busy" for one that is leased. */
export function remove(
  targets: Target | readonly Target[],
  options?: RemovalOptions & abi.DeleteOptions,
): Promise<Removal>;

/** Removes leftovers and replaced versions. With a limit, it also evicts the least recently used models. */
export function prune(options?: RemovalOptions & abi.PruneOptions): Promise<Removal>;

/** Finds one cached file, without the network. The default revision is "main". */
export function resolve(
  repo: Repo | string,
  filename: string,
  options?: { revision?: string },
): Promise<abi.CachedFile | null>;

/** Lists the repos, with their revisions and files. */
export function scan(options?: CallOptions & abi.ScanOptions): Promise<abi.Scan>;

/** The functions above, for one cache and one client of the Hub. It needs no closing. */
export interface Cache {
  pull: typeof pull;
  available: typeof available;
  find: typeof find;
  lease: typeof lease;
  list: typeof list;
  facts: typeof facts;
  outdated: typeof outdated;
  update: typeof update;
  keep: typeof keep;
  unkeep: typeof unkeep;
  keeps: typeof keeps;
  remove: typeof remove;
  prune: typeof prune;
  resolve: typeof resolve;
  scan: typeof scan;
}

/** Opens a cache with settings of its own. The functions above use the user's cache and the environment. */
export function open(options?: OpenOptions): Promise<Cache & { root: string }>;

/** Formats bytes in decimal units, such as "91.6M". */
export function formatSize(bytes: number): string;

declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}
