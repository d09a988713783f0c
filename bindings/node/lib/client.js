// Opens a cache and its client of the Hub, each when it is first needed.
/** @import * as api from "../index.js" */
/** @import { Pointer } from "./schema.js" */
import { OPTIONS } from "../generated/abi.js";
import { optionalText, requireKnown } from "./arguments.js";
import { native } from "./library.js";
import { Scope } from "./scope.js";

const KNOWN = ["root", ...Object.keys(OPTIONS.hfc_cache_options), ...Object.keys(OPTIONS.hfc_hub_options)];

/** @type {FinalizationRegistry<[string, Pointer]>} */
const unreachable = new FinalizationRegistry(([type, handle]) => native[`${type}_free`](handle));
/** @type {Map<Scope, Client>} The garbage collector must not take a client from under a call. */
const inUse = new Map();

export class Client {
  #options;
  /** @type {Map<string, Promise<Pointer>>} */
  #opened = new Map();

  /** @param {api.OpenOptions} options */
  constructor(options) {
    requireKnown(options, KNOWN);
    this.#options = { ...options };
  }

  /**
   * Runs one call with the cache or the client of the Hub.
   * @template T
   * @param {"hfc_cache" | "hfc_hub"} type
   * @param {Record<string, any>} given the call's options
   * @param {string[]} known
   * @param {(scope: Scope, handle: Pointer) => Promise<T>} work
   */
  use(type, given, known, work) {
    return Scope.run(given, known, async (scope) => {
      inUse.set(scope, this);
      try {
        const handle = await this.#open(type);
        scope.signal?.throwIfAborted();
        return await work(scope, handle);
      } finally {
        inUse.delete(scope);
      }
    });
  }

  /** @returns {Promise<string>} */
  root() {
    return this.use("hfc_cache", {}, [], async (_, cache) => native.hfc_cache_root(cache));
  }

  /**
   * @param {string} type
   * @returns {Promise<Pointer>}
   */
  #open(type) {
    let opening = this.#opened.get(type);
    if (opening) return opening;
    opening = Scope.run(this.#options, KNOWN, async (scope) => {
      const subject = type === "hfc_hub" ? await this.#open("hfc_cache") : optionalText(this.#options.root, "root");
      const [handle] = await scope.call(`${type}_open`, subject, scope.options(`${type}_options`));
      unreachable.register(this, [type, handle]);
      return scope.detach(handle);
    });
    this.#opened.set(type, opening);
    opening.catch(() => this.#opened.delete(type));
    return opening;
  }
}
