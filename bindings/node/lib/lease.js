// Holds leases until they are released. A loader may have a model open long after its object has become garbage.
/** @import * as api from "../index.js" */
/** @import { Pointer } from "./schema.js" */
import { native } from "./library.js";

/**
 * Leases of the same files are one, so an app that never releases holds one for each model, however often it asks.
 * @type {Map<string, { handle: Pointer, users: number }>}
 */
const held = new Map();

/**
 * @param {api.ModelInfo & { path: string }} model
 * @param {Pointer} handle which this takes over
 * @returns {api.LeasedModel}
 */
export function withLease(model, handle) {
  const key = model.files.map((file) => file.path).join("\0");
  const lease = held.get(key) ?? { handle: 0n, users: 0 };
  // The newer one is kept, in case the files were replaced meanwhile.
  native.hfc_lease_free(lease.handle);
  held.set(key, Object.assign(lease, { handle, users: lease.users + 1 }));

  let isReleased = false;
  function release() {
    if (isReleased) return;
    isReleased = true;
    if (--lease.users > 0) return;
    held.delete(key);
    native.hfc_lease_free(lease.handle);
  }
  // Not enumerable, so that the model can be sent to another thread or process.
  const methods = { release: { value: release }, [Symbol.dispose]: { value: release } };
  return /** @type {api.LeasedModel} */ (Object.defineProperties(model, methods));
}
