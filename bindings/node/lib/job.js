// Follows a job from timers. It has threads of its own, so nothing here waits for it.
/** @import * as api from "../index.js" */
/** @import { Pointer } from "./schema.js" */
/** @import { Scope } from "./scope.js" */
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { native } from "./library.js";
import { readRow, readRows } from "./results.js";

export const JOB_OPTIONS = ["signal", "onProgress", "onFileProgress", "onNotice"];

const POLL_MILLISECONDS = 10;
const REPORT_MILLISECONDS = 100;
const FILES = { type: "hfc_progress", getter: "hfc_job_copy_files" };
const NOTICES = { type: "hfc_notice", getter: "hfc_job_copy_notices" };

/** @param {Pointer} job */
const isRunning = (job) => native.hfc_job_poll(job, 0, null, 0);

/**
 * @param {Pointer} job
 * @param {number} milliseconds
 */
async function waitFor(job, milliseconds) {
  for (let waited = 0; waited < milliseconds && isRunning(job); waited += POLL_MILLISECONDS) {
    await sleep(POLL_MILLISECONDS);
  }
}

/**
 * @param {Pointer} job
 * @param {api.JobOptions} listeners
 */
async function report(job, { onProgress, onFileProgress, onNotice }) {
  /** @type {unknown[]} */
  const rejections = [];
  /** @param {unknown} result of a listener, which is not awaited, so that a slow one holds nothing up */
  const watch = (result) => Promise.resolve(result).catch((error) => rejections.push(error));
  for (let told = 0, hasEnded = false; !hasEnded;) {
    await waitFor(job, REPORT_MILLISECONDS);
    hasEnded = !isRunning(job);
    watch(onProgress?.(readRow("hfc_progress", (row, size) => native.hfc_job_poll(job, 0, row, size))));
    watch(onFileProgress?.(await readRows(FILES, job)));
    for (const notice of onNotice ? await readRows(NOTICES, job, told) : []) {
      told++;
      watch(onNotice?.(notice));
    }
    await nextTurn();
    if (rejections.length > 0) throw rejections[0];
  }
}

/**
 * Reports on a job until it has ended. It has also ended when this rejects, so that freeing it does not block.
 * @param {Scope} scope
 * @param {Pointer} job
 */
export async function follow(scope, job) {
  try {
    await report(job, scope.given);
  } catch (error) {
    native.hfc_job_cancel(job);
    await waitFor(job, Infinity);
    throw error;
  }
  scope.signal?.throwIfAborted();
}

/**
 * Gives the result of a job that has ended, or throws its failure.
 * @param {Scope} scope
 * @param {Pointer} job
 * @returns {api.JobResult}
 */
export function finish(scope, job) {
  return readRow("hfc_job_result", (row, size) => scope.callNow("hfc_job_finish", job, row, size));
}
