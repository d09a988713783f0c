/** @import * as api from "./index.js" */
import { toArguments } from "./lib/arguments.js";
import { callsOn } from "./lib/calls.js";
import { Client } from "./lib/client.js";
import { native } from "./lib/library.js";

export { CacheError } from "./lib/error.js";

const userCache = callsOn(new Client({}));

export const { pull, available, find, lease, list, facts, outdated, update } = userCache;
export const { keep, unkeep, keeps, remove, prune, resolve, scan } = userCache;

/** @type {typeof api.open} */
export async function open(options = {}) {
  const client = new Client(options);
  return { ...callsOn(client), root: await client.root() };
}

/** @type {typeof api.formatSize} */
export function formatSize(bytes) {
  const text = native.hfc_size_format(...toArguments({ kind: "size" }, bytes, "bytes"));
  try {
    return native.hfc_string_data(text);
  } finally {
    native.hfc_string_free(text);
  }
}
