// Runs blocking calls on worker threads of our own. On libuv's pool, four that wait for a lock or for the network would
// hold up every file read of the app.
/** @import { Argument, Pointer } from "./schema.js" */
import { Worker } from "node:worker_threads";

const MOST_THREADS = 8;
const IDLE_MILLISECONDS = 5000;

/**
 * @typedef {object} Task
 * @property {{ name: string, values: Argument[] }} call
 * @property {(handles: (Pointer | null)[]) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** @type {Set<Task>} */
const waiting = new Set();
/** @type {Set<Thread>} */
const threads = new Set();

class Thread {
  // The app's own flags and preloaded modules are not for this thread.
  #worker = new Worker(new URL("./worker.js", import.meta.url), {
    execArgv: [],
    env: { HFCACHE_LIBRARY: process.env.HFCACHE_LIBRARY ?? "" },
  });
  /** @type {NodeJS.Timeout | undefined} */
  #idleTimer;
  /** @type {Task | undefined} */
  task;

  constructor() {
    threads.add(this);
    this.#worker.on("message", (handles) => {
      this.task?.resolve(handles);
      this.#rest();
      dispatch();
    });
    this.#worker.on("error", (error) => {
      this.task?.reject(error);
      threads.delete(this);
      dispatch();
    });
  }

  /** @param {Task} task */
  start(task) {
    this.task = task;
    clearTimeout(this.#idleTimer);
    this.#worker.ref();
    this.#worker.postMessage(task.call);
  }

  #rest() {
    this.task = undefined;
    this.#worker.unref();
    this.#idleTimer = setTimeout(() => {
      threads.delete(this);
      // Unlike `terminate`, this does not keep the process alive meanwhile.
      this.#worker.postMessage(null);
    }, IDLE_MILLISECONDS).unref();
  }
}

function dispatch() {
  for (const task of waiting) {
    const idle = [...threads].find((thread) => !thread.task);
    if (!idle && threads.size >= MOST_THREADS) return;
    waiting.delete(task);
    try {
      (idle ?? new Thread()).start(task);
    } catch (error) {
      task.reject(error);
    }
  }
}

/**
 * Does what `callForHandles` does. The signal ends only the wait for a thread.
 * @param {string} name
 * @param {Argument[]} values
 * @param {AbortSignal} [signal]
 * @returns {Promise<(Pointer | null)[]>}
 */
export async function callOnThread(name, values, signal) {
  let giveUp = () => {};
  try {
    return await new Promise((resolve, reject) => {
      const task = { call: { name, values }, resolve, reject };
      giveUp = () => waiting.delete(task) && reject(signal?.reason);
      signal?.addEventListener("abort", giveUp);
      waiting.add(task);
      dispatch();
    });
  } finally {
    signal?.removeEventListener("abort", giveUp);
  }
}
