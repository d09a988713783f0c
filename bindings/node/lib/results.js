// Reads handles and rows into plain objects.
/** @import { Pointer, Property, Value } from "./schema.js" */
import { setImmediate as nextTurn } from "node:timers/promises";
import koffi from "koffi";
import { CONSTANTS, RESULTS, ROWS } from "../generated/abi.js";
import { CacheError } from "./error.js";
import { native, structs } from "./library.js";

/** How many rows are read in one turn of the event loop. */
const BATCH = 512;

/** @type {Record<string, Map<number, string>>} */
const constantNames = {};
for (const [type, constants] of Object.entries(CONSTANTS)) {
  constantNames[type] = new Map(Object.entries(constants).map(([name, code]) => [code, name]));
}

/**
 * @param {Value} description
 * @param {any} value
 */
function fromC({ kind, type = "" }, value) {
  if (kind === "enum") return constantNames[type].get(value) ?? `unknown${value}`;
  if (kind === "time") return value ? new Date(Number(BigInt(value) / 1_000_000n)) : null;
  return typeof value === "bigint" ? Number(value) : value;
}

/**
 * @param {string} type
 * @param {any} raw
 * @param {Record<string, any[]>} lists the rows that may be its children, by their type
 */
function convertRow(type, raw, lists) {
  /** @type {any} */
  const row = {};
  for (const field of ROWS[type].fields) {
    const value = raw[field.member];
    if (field.kind === "repo") {
      row[field.name] = value && { type: constantNames.hfc_repo_type.get(raw[field.partner]), id: value };
    } else if (field.kind === "row") {
      row[field.name] = lists[field.type ?? ""].slice(value, value + raw[field.partner]);
    } else {
      row[field.name] = fromC(field, value);
    }
  }
  return row;
}

/**
 * @param {string} type
 * @param {(row: Buffer, size: number) => unknown} fill
 */
export function readRow(type, fill) {
  const buffer = Buffer.alloc(structs[type].size);
  fill(buffer, buffer.length);
  return convertRow(type, koffi.decode(buffer, structs[type]), {});
}

/**
 * Reads a list from index `first` to its end.
 * @param {{ type?: string, getter: string }} list
 * @param {Pointer} handle
 * @param {number} first
 * @param {Record<string, any[]>} lists
 */
export async function readRows({ type = "", getter }, handle, first = 0, lists = {}) {
  const struct = structs[type];
  const buffer = Buffer.allocUnsafeSlow(BATCH * struct.size);
  const rows = [];
  for (;;) {
    const count = native[getter](handle, first + rows.length, buffer, BATCH, struct.size);
    for (let i = 0; i < count; i++) rows.push(convertRow(type, koffi.decode(buffer, i * struct.size, struct), lists));
    if (count < BATCH) return rows;
    await nextTurn();
  }
}

/**
 * @param {string} getter
 * @param {Pointer} handle
 */
function readStrings(getter, handle) {
  const strings = [];
  for (let next; (next = native[getter](handle, strings.length)) !== null;) strings.push(next);
  return strings;
}

/**
 * @param {Property} property
 * @param {Pointer} handle
 */
function readProperty(property, handle) {
  const { source, getter, type = "" } = property;
  if (source === "getter") return fromC(property, native[getter](handle));
  if (source === "strings") return readStrings(getter, handle);
  let isThere = false;
  const row = readRow(type, (buffer, size) => (isThere = native[getter](handle, buffer, size) === 1));
  return isThere ? row : null;
}

/**
 * @param {string} type
 * @param {Pointer} handle
 * @returns {Promise<any>}
 */
export async function readResult(type, handle) {
  /** @type {Record<string, any[]>} */
  const lists = {};
  for (const list of RESULTS[type].lists) lists[list.type ?? ""] = await readRows(list, handle, 0, lists);
  const result = {};
  for (const property of RESULTS[type].properties) {
    const value = property.source === "rows" ? lists[property.type ?? ""] : readProperty(property, handle);
    Object.assign(result, property.source === "info" ? value : { [property.name]: value });
  }
  return result;
}

/**
 * A handle works some parts out when they are first read. This has it do so now, on a thread that may be slow.
 * @param {string} type
 * @param {Pointer} handle
 */
export function prepareResult(type, handle) {
  for (const { getter } of RESULTS[type]?.lists ?? []) native[getter](handle, 0, null, 0, 0);
  for (const property of RESULTS[type]?.properties ?? []) {
    if (property.source === "row") readProperty(property, handle);
  }
}

/** @param {Pointer} handle */
export function takeError(handle) {
  const { status, path } = readRow("hfc_error_info", (row, size) => native.hfc_error_copy_info(handle, row, size));
  const error = new CacheError(status, native.hfc_error_message(handle));
  Object.assign(error, { path, missingFiles: readStrings("hfc_error_missing_file", handle) });
  native.hfc_error_free(handle);
  return error;
}
