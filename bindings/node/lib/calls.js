// The calls of a cache. index.d.ts describes each.
/** @import * as api from "../index.js" */
/** @import { Client } from "./client.js" */
/** @import { Pointer } from "./schema.js" */
/** @import { Scope } from "./scope.js" */
import { OPTIONS } from "../generated/abi.js";
import { optionalText, text, toArguments } from "./arguments.js";
import { CacheError } from "./error.js";
import { finish, follow, JOB_OPTIONS } from "./job.js";
import { withLease } from "./lease.js";
import { native } from "./library.js";
import { readRow } from "./results.js";

const CALL = ["signal", "lockTimeout"];
const DOWNLOAD = [...JOB_OPTIONS, ...Object.keys(OPTIONS.hfc_download_options)];
const DELETE = [...CALL, "dryRun", ...Object.keys(OPTIONS.hfc_delete_options)];
const PRUNE = [...CALL, "dryRun", ...Object.keys(OPTIONS.hfc_prune_options)];
const SCAN = [...CALL, ...Object.keys(OPTIONS.hfc_scan_options)];

/**
 * @param {Scope} scope
 * @param {Pointer[]} handles a plan
 * @returns {Promise<api.Removal>}
 */
async function carryOut(scope, handles) {
  const plan = await scope.read(handles);
  if (scope.given.dryRun) return plan;
  const report = await scope.read(await scope.call("hfc_plan_execute", handles[0], scope.control));
  if (report.isCancelled) scope.signal?.throwIfAborted();
  return { ...plan, ...report };
}

/** @param {api.Removal} removal */
function whyIncomplete(removal) {
  const kept = removal.items.filter((item) => item.action === "keep");
  /** @type {[api.Reason, api.Status][]} */
  const codes = [
    ["failed", "io"],
    ["leased", "busy"],
    ["notCached", "notFound"],
  ];
  const [reason, code = "busy"] = codes.find(([reason]) => kept.some((item) => item.reason === reason)) ?? [];
  const item = kept.find((item) => item.reason === reason) ?? kept[0];
  const isOwnLease = reason === "leased" && item?.detail.startsWith(`process ${process.pid} `);
  const advice = isOwnLease && "if pull() or lease() gave you the model, call its release() first";
  const cause = [item?.reasonText, item?.detail, advice].filter(Boolean).join("; ");
  const stays = `cannot remove from ${item?.repo?.id ?? item?.path}: ${cause}`;
  const absent = `${item?.detail.replace(/^model\//, "")} is not cached`;
  const error = new CacheError(code, reason === "notCached" ? absent : stays);
  return Object.assign(error, { removal });
}

/**
 * @param {Scope} scope
 * @param {Pointer[]} handles a job
 */
async function followUpdates(scope, [job]) {
  await follow(scope, job);
  /** @type {api.UpdateList} */
  const { all: updates } = await scope.read(scope.callNow("hfc_job_updates", job));
  try {
    return { updates, freedBytes: finish(scope, job).freedBytes };
  } catch (error) {
    throw error instanceof CacheError ? Object.assign(error, { updates }) : error;
  }
}

/**
 * @param {Client} client
 * @returns {api.Cache}
 */
export function callsOn(client) {
  return {
    pull: (name, options = {}) =>
      client.use("hfc_hub", options, DOWNLOAD, async (scope, hub) => {
        const [job] = scope.callNow("hfc_hub_pull", hub, text(name, "name"), scope.options("hfc_download_options"));
        await follow(scope, job);
        const { isNew, isFallback } = finish(scope, job);
        const [model] = (await scope.read(scope.callNow("hfc_job_model", job))).all;
        const [lease] = scope.callNow("hfc_job_take_lease", job);
        return Object.assign(withLease(model, scope.detach(lease)), { isNew, isFallback });
      }),

    available: (name, options = {}) =>
      client.use("hfc_hub", options, CALL, async (scope, hub) => {
        return (await scope.read(await scope.call("hfc_hub_list_models", hub, text(name, "name"), scope.control))).all;
      }),

    outdated: (name, options = {}) =>
      client.use("hfc_hub", options, JOB_OPTIONS, async (scope, hub) => {
        const job = scope.callNow("hfc_hub_check_updates", hub, optionalText(name, "name"));
        return (await followUpdates(scope, job)).updates;
      }),

    update: (name, options = {}) =>
      client.use("hfc_hub", options, DOWNLOAD, async (scope, hub) => {
        const built = scope.options("hfc_download_options");
        return followUpdates(scope, scope.callNow("hfc_hub_pull_updates", hub, optionalText(name, "name"), built));
      }),

    find: (name) =>
      client.use("hfc_cache", {}, [], async (scope, cache) => {
        const [model] = (await scope.read(await scope.call("hfc_cache_find_model", cache, text(name, "name")))).all;
        return model.state === "complete" ? model : null;
      }),

    lease: (name, options = {}) =>
      client.use("hfc_cache", options, CALL, async (scope, cache) => {
        const [found, lease] = await scope.call("hfc_cache_lease_model", cache, text(name, "name"), scope.control);
        return withLease((await scope.read([found])).all[0], scope.detach(lease));
      }),

    list: (options = {}) =>
      client.use("hfc_cache", options, CALL, async (scope, cache) => {
        return (await scope.read(await scope.call("hfc_cache_list_models", cache, scope.control))).all;
      }),

    facts: (name) =>
      client.use("hfc_cache", {}, [], async (scope, cache) => {
        const [found] = await scope.call("hfc_cache_find_model", cache, text(name, "name"));
        // The first call reads the headers into the list, and copies no byte to its buffer.
        await scope.call("hfc_model_list_read_facts", found, 0, Buffer.alloc(1), 0);
        return readRow("hfc_model_facts", (row, size) =>
          scope.callNow("hfc_model_list_read_facts", found, 0, row, size),
        );
      }),

    keep: (target, options = {}) =>
      client.use("hfc_cache", options, CALL, async (scope, cache) => {
        await scope.call("hfc_cache_keep", cache, text(target, "target"), scope.control);
      }),

    unkeep: (target, options = {}) =>
      client.use("hfc_cache", options, CALL, async (scope, cache) => {
        await scope.call("hfc_cache_unkeep", cache, text(target, "target"), scope.control);
      }),

    keeps: (options = {}) =>
      client.use("hfc_cache", options, CALL, async (scope, cache) => {
        /** @type {{ all: api.KeepInfo[] }} */
        const { all } = await scope.read(await scope.call("hfc_cache_list_keeps", cache, scope.control));
        return all.map((keep) => keep.target);
      }),

    remove: (targets, options = {}) =>
      client.use("hfc_cache", options, DELETE, async (scope, cache) => {
        const values = [scope.targets(targets), scope.options("hfc_delete_options"), scope.control];
        const removal = await carryOut(scope, await scope.call("hfc_cache_plan_delete", cache, ...values));
        if (removal.isComplete === false) throw whyIncomplete(removal);
        return removal;
      }),

    prune: (options = {}) =>
      client.use("hfc_cache", options, PRUNE, async (scope, cache) => {
        const built = scope.options("hfc_prune_options");
        return carryOut(scope, await scope.call("hfc_cache_plan_prune", cache, built, scope.control));
      }),

    resolve: (repo, filename, options = {}) =>
      client.use("hfc_cache", options, ["revision"], async (scope, cache) => {
        const values = [...toArguments({ kind: "repo" }, repo, "repo"), optionalText(scope.given.revision, "revision")];
        const lookup = await scope.call("hfc_cache_resolve", cache, ...values, text(filename, "filename"));
        return (await scope.read(lookup)).file;
      }),

    scan: (options = {}) =>
      client.use("hfc_cache", options, SCAN, async (scope, cache) => {
        const built = scope.options("hfc_scan_options");
        native.hfc_scan_options_set_control(built, scope.control);
        return scope.read(await scope.call("hfc_cache_scan", cache, built));
      }),
  };
}
