// A model manager: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL
import { once } from "node:events";
import * as hfcache from "hfcache";

const { formatSize } = hfcache;

/** @type {hfcache.JobOptions} */
const watch = {
  onProgress: (now) => process.stderr.write(`\r${formatSize(now.doneBytes)} of ${formatSize(now.totalBytes)}  `),
  onNotice: (notice) => console.error(`\n${notice.message}`),
};

/**
 * Pulls a model, and prints what to load.
 * @param {string} name
 */
async function get(name) {
  const model = await hfcache.pull(name, watch).finally(() => console.error());
  console.log(model.path); // No removal takes it until it is released.
  model.release();
}

/** Lists the models that are here. */
async function list() {
  for (const model of await hfcache.list()) console.log(model.name, formatSize(model.size), model.state);
}

/**
 * Lists the models that a repo offers, with what each would cost.
 * @param {string} repo
 */
async function pick(repo) {
  for (const model of await hfcache.available(repo)) {
    console.log(model.name, formatSize(model.downloadBytes), "to fetch");
  }
}

/**
 * Uses a cached model. No removal takes it, in any process, until it is released.
 * @param {string} name
 */
async function load(name) {
  const model = await hfcache.lease(name);
  console.log(`loaded ${model.path}; Enter unloads it`);
  await Promise.race([once(process.stdin, "data"), once(process.stdin, "end")]);
  process.stdin.destroy();
  model.release();
}

/** Fetches the new version of every model, and removes the old ones. */
async function update() {
  const { updates, freedBytes } = await hfcache.update(null, { ...watch, replaceOld: true });
  console.error();
  for (const row of updates) console.log(`${row.model ?? row.repo.id}: ${row.detail}`);
  if (updates.length === 0) console.log("nothing to update");
  console.log("freed", formatSize(freedBytes));
}

/**
 * Removes a model. It fails if the model is loaded.
 * @param {string} name
 */
async function rm(name) {
  const { freedBytes } = await hfcache.remove(name);
  console.log("freed", formatSize(freedBytes));
}

const [command = "list", name = ""] = process.argv.slice(2);
const task = new Map(Object.entries({ list, pick, get, load, update, rm })).get(command);
if (!task) {
  console.error("usage: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL");
  process.exit(2);
}
try {
  await task(name);
} catch (error) {
  if (!(error instanceof hfcache.CacheError)) throw error;
  console.error(error.message);
  if (error.removal) console.log("freed", formatSize(error.removal.freedBytes));
  process.exitCode = 1;
}
