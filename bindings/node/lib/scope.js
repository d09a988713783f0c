// Owns the handles of one call, and ties the call to its signal and to the end of the process.
/** @import { Argument, Pointer } from "./schema.js" */
import { FUNCTIONS, OPTIONS } from "../generated/abi.js";
import { array, requireKnown, requireThat, text, toArguments } from "./arguments.js";
import { callForHandles, native } from "./library.js";
import { readResult, takeError } from "./results.js";
import { callOnThread } from "./threads.js";

/** @type {Set<Scope>} */
const running = new Set();
// Node waits for its worker threads before it exits.
process.once("exit", () => running.forEach((scope) => scope.cancel()));

export class Scope {
  /** @type {Map<Pointer, string>} the type of each handle */
  #handles = new Map();
  /** @type {Pointer | undefined} */
  #control;

  /** @param {Record<string, any>} given the call's options */
  constructor(given) {
    // A copy, so that a dry run stays one whatever the caller does with its object.
    this.given = { ...given };
    /** @type {AbortSignal | undefined} */
    this.signal = given.signal;
  }

  /**
   * Runs `work`, and then frees its handles.
   * @template T
   * @param {Record<string, any>} given
   * @param {string[]} known the names of the options that the call has
   * @param {(scope: Scope) => Promise<T>} work
   */
  static async run(given, known, work) {
    requireKnown(given, known);
    requireThat(
      (given.signal ?? null) === null || given.signal instanceof AbortSignal,
      "signal must be an AbortSignal",
    );
    const scope = new Scope(given);
    scope.signal?.throwIfAborted();
    const cancel = () => scope.cancel();
    scope.signal?.addEventListener("abort", cancel);
    running.add(scope);
    try {
      return await work(scope);
    } finally {
      running.delete(scope);
      scope.signal?.removeEventListener("abort", cancel);
      scope.#handles.forEach((type, handle) => native[`${type}_free`](handle));
    }
  }

  cancel() {
    for (const [handle, type] of this.#handles) native[`${type}_cancel`]?.(handle);
  }

  /**
   * @param {string} type
   * @returns {Pointer}
   */
  create(type) {
    const handle = native[`${type}_new`]();
    this.#handles.set(handle, type);
    return handle;
  }

  /**
   * Lets a handle outlive the call.
   * @param {Pointer} handle
   */
  detach(handle) {
    this.#handles.delete(handle);
    return handle;
  }

  get control() {
    if (!this.#control) {
      this.#control = this.create("hfc_control");
      const { lockTimeout } = this.given;
      if (lockTimeout !== undefined) {
        const milliseconds = toArguments({ kind: "duration" }, lockTimeout, "lockTimeout");
        native.hfc_control_set_lock_timeout(this.#control, ...milliseconds);
      }
    }
    return this.#control;
  }

  /**
   * Builds options of this type from the given ones that it has.
   * @param {string} type
   */
  options(type) {
    const handle = this.create(type);
    for (const [name, { setter, isEach, values }] of Object.entries(OPTIONS[type])) {
      const given = this.given[name] === null && values[0]?.kind === "secret" ? "" : this.given[name];
      if (given === undefined || (given === null && values[0]?.kind === "handle")) continue;
      /** @type {any[][]} the arguments of each call of the setter */
      let calls = [[given]];
      if (isEach) calls = array(given, name).map((each) => [each]);
      if (values.length === 2) calls = Object.entries(given ?? {}).filter(([, value]) => value !== undefined);
      if (values.length === 0 && !toArguments({ kind: "bool" }, given, name)[0]) continue;
      for (const call of calls) {
        const converted = values.flatMap((value, index) =>
          value.type === "hfc_patterns" ? this.#patterns(call[index]) : toArguments(value, call[index], name),
        );
        this.callNow(setter, handle, ...converted);
      }
    }
    return handle;
  }

  /** @param {Record<string, unknown>} given */
  #patterns(given) {
    requireKnown(given, ["include", "exclude"]);
    const handle = this.create("hfc_patterns");
    for (const [name, patterns = []] of Object.entries(given)) {
      for (const pattern of array(patterns, name)) this.callNow(`hfc_patterns_${name}`, handle, text(pattern, name));
    }
    return handle;
  }

  /** @param {any} given */
  targets(given) {
    const handle = this.create("hfc_targets");
    for (const each of [given].flat()) {
      if (typeof each === "string") {
        this.callNow("hfc_targets_add_model", handle, text(each, "a model's name"));
      } else {
        requireThat(typeof each?.target === "string", "a target must be a model's name, or { target: string }");
        this.callNow("hfc_targets_add", handle, text(each.target, "a target"));
      }
    }
    return handle;
  }

  /**
   * Makes a call that never waits, and gives the handles that it gives.
   * @param {string} name
   * @param {...Argument} values all but the results and the error
   */
  callNow(name, ...values) {
    return this.#accept(name, callForHandles(name, values));
  }

  /**
   * Makes any other call.
   * @param {string} name
   * @param {...Argument} values
   */
  async call(name, ...values) {
    this.signal?.throwIfAborted();
    return this.#accept(name, await callOnThread(name, values, this.signal));
  }

  /**
   * @param {string} name
   * @param {(Pointer | null)[]} handles
   */
  #accept(name, handles) {
    const { outs } = FUNCTIONS[name];
    const failure = handles[outs.length];
    if (failure) {
      const error = takeError(failure);
      throw error.code === "cancelled" && this.signal?.aborted ? this.signal.reason : error;
    }
    return outs.map((type, index) => {
      const handle = handles[index];
      if (handle) this.#handles.set(handle, type);
      return handle ?? 0n;
    });
  }

  /**
   * Reads the first handle that a call gave.
   * @param {Pointer[]} handles
   */
  read([handle]) {
    return readResult(this.#handles.get(handle) ?? "", handle);
  }
}
