/** @import * as api from "../index.js" */

/** @implements {api.CacheError} */
export class CacheError extends Error {
  name = "CacheError";
  /** @type {string | null} */
  path = null;
  /** @type {string[]} */
  missingFiles = [];

  /**
   * @param {api.Status} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}
