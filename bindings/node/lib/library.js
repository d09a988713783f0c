// Loads the prebuilt library, and declares its functions and rows.
/** @import { Argument, Pointer } from "./schema.js" */
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import koffi from "koffi";
import { FUNCTIONS, ROWS } from "../generated/abi.js";

const FILE_NAME = { win32: "hfcache.dll", darwin: "libhfcache.dylib" }[String(process.platform)] ?? "libhfcache.so";

function load() {
  if (process.env.HFCACHE_LIBRARY) return koffi.load(process.env.HFCACHE_LIBRARY);
  const platform = `${process.platform}-${process.arch}`;
  let cause;
  for (const name of [platform, `${platform}-musl`]) {
    const packed = fileURLToPath(new URL(`../native/${name}/${FILE_NAME}`, import.meta.url));
    // The system cannot load a library from inside Electron's archive.
    const file = packed.replace(/\.asar(?=[\\/])/, ".asar.unpacked");
    try {
      if (existsSync(file)) return koffi.load(file);
    } catch (error) {
      cause ??= error;
    }
  }
  throw new Error(`hfcache has no library for ${platform}: set HFCACHE_LIBRARY to one that you have built`, { cause });
}

const library = load();

/**
 * Each function is declared when it is first used.
 * @type {Record<string, (...values: any[]) => any>}
 */
export const native = {};
for (const [name, { result, parameters }] of Object.entries(FUNCTIONS)) {
  native[name] = (...values) => (native[name] = library.func(name, result, parameters))(...values);
}

/** They have no names, which another user of koffi might clash with. */
export const structs = Object.fromEntries(Object.entries(ROWS).map(([name, row]) => [name, koffi.struct(row.layout)]));

/**
 * Calls a function whose remaining parameters each get a handle, and gives those. The error is the last.
 * @param {string} name
 * @param {Argument[]} values
 * @returns {(Pointer | null)[]}
 */
export function callForHandles(name, values) {
  const outs = FUNCTIONS[name].parameters.slice(values.length).map(() => new BigUint64Array(1));
  native[name](...values, ...outs);
  return outs.map(([pointer]) => pointer || null);
}
