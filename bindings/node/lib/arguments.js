// Checks a caller's values, and converts them for C. No message quotes a value, since it may be a token.
/** @import { Argument, Value } from "./schema.js" */
import { CONSTANTS } from "../generated/abi.js";
import { CacheError } from "./error.js";

/**
 * @param {boolean} isValid
 * @param {string} message
 */
export function requireThat(isValid, message) {
  if (!isValid) throw new CacheError("invalidArgument", message);
}

/**
 * @param {any} value
 * @param {string} name
 * @returns {string}
 */
export function text(value, name) {
  requireThat(typeof value === "string", `${name} must be a string`);
  // C would read a shorter name, which may be that of something else.
  requireThat(!value.includes("\0"), `${name} must not hold a NUL character`);
  return value;
}

/**
 * @param {any} value
 * @param {string} name
 */
export const optionalText = (value, name) => (value === undefined || value === null ? null : text(value, name));

/**
 * @param {any} value
 * @param {string} name
 * @returns {any[]}
 */
export function array(value, name) {
  requireThat(Array.isArray(value), `${name} must be an array`);
  return value;
}

/**
 * A misspelt option, such as `dryrun`, must not go unnoticed.
 * @param {any} options
 * @param {string[]} known
 */
export function requireKnown(options, known) {
  requireThat(typeof options === "object" && options !== null, "the options must be an object");
  for (const name of Object.keys(options)) {
    requireThat(known.includes(name), `there is no option ${name}; there are ${known.join(", ")}`);
  }
}

/**
 * @param {Value} description
 * @param {any} value
 * @param {string} name
 * @returns {Argument[]}
 */
export function toArguments({ kind, type = "" }, value, name) {
  switch (kind) {
    case "bool":
      requireThat(typeof value === "boolean", `${name} must be true or false`);
      return [value];
    case "enum":
      requireThat(Object.hasOwn(CONSTANTS[type], value), `${name} must be one of ${Object.keys(CONSTANTS[type])}`);
      return [CONSTANTS[type][value]];
    case "repo": {
      const repo = typeof value === "string" ? { type: "model", id: value } : value;
      const repoType = toArguments({ kind: "enum", type: "hfc_repo_type" }, repo?.type, `the type of ${name}`);
      return [...repoType, text(repo.id, `the id of ${name}`)];
    }
    case "size":
    case "count":
    case "duration":
    case "uint32": {
      requireThat(typeof value === "number" && value >= 0, `${name} must be a number that is not negative`);
      const highest = kind === "uint32" ? 2n ** 32n - 1n : 2n ** 64n - 1n;
      return [value >= highest ? highest : BigInt(Math.ceil(value))];
    }
    default:
      return [text(value, name)];
  }
}
