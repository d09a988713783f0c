import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CacheError, formatSize, open } from "hfcache";
import { NAME, weights, world } from "./support.js";

const names = (models) => models.map((model) => model.name);

test("a pull gives the model, its progress, and whether it is new", async (t) => {
  const { cache, root, order } = await world(t);
  assert.deepEqual([cache.root, await cache.find(NAME)], [root, null]);
  assert.deepEqual(names(await cache.available("acme/tiny")), [NAME, "acme/tiny:Q8_0"]);
  let last, files;
  const model = await cache.pull(NAME, { onProgress: (now) => (last = now), onFileProgress: (now) => (files = now) });
  assert.deepEqual(readFileSync(model.path), weights());
  assert.deepEqual([last.doneBytes, last.totalBytes, files[0].filename], [200_000, 200_000, "m-Q4_K_M.gguf"]);
  assert.deepEqual([model.isNew, model.format, model.repo], [true, "gguf", { type: "model", id: "acme/tiny" }]);
  assert.equal(structuredClone(model).files[0].role, "weights");
  assert.equal((await cache.find(NAME)).path, model.path);
  const [listed] = await cache.list();
  assert.deepEqual([listed.name, listed.isInUse, listed.lastUsed instanceof Date], [NAME, true, true]);

  await order("fault", { match: ".", status: 500 });
  const notices = [];
  const again = await cache.pull(NAME, { onNotice: (notice) => notices.push(notice.kind) });
  assert.deepEqual([again.path, again.isNew, again.isFallback, notices], [model.path, false, true, ["cachedRevision"]]);
});

test("a model stays until each of its leases is released", async (t) => {
  const { cache } = await world(t);
  const [pulled, leased] = [await cache.pull(NAME), await cache.lease(NAME)];
  pulled.release();
  pulled.release();
  await assert.rejects(cache.remove(NAME), { code: "busy", message: /release\(\)/ });
  leased[Symbol.dispose]();
  assert.equal((await cache.remove(NAME, { dryRun: true })).freedBytes >= 200_000, true);
  assert.deepEqual(names(await cache.list()), [NAME]);
  assert.equal((await cache.remove([NAME])).removed[0].model, NAME);
  await assert.rejects(cache.remove(NAME), { code: "notFound", message: `${NAME} is not cached` });
  await assert.rejects(cache.lease(NAME), { code: "notFound" });
});

test("an update replaces the old version, and a repo that fails stops no other", async (t) => {
  const { cache, serve, order } = await world(t);
  await serve("acme/other", { "m-Q4_K_M.gguf": weights(3) });
  for (const name of [NAME, "acme/other"]) (await cache.pull(name)).release();
  await serve("acme/tiny", { "m-Q4_K_M.gguf": weights(2) });
  assert.deepEqual(
    (await cache.outdated()).map((row) => [row.model, row.state]),
    [[NAME, "changed"]],
  );
  assert.equal((await cache.update(NAME, { replaceOld: true })).freedBytes, 200_000);
  assert.deepEqual(readFileSync((await cache.find(NAME)).path), weights(2));

  await serve("acme/tiny", { "m-Q4_K_M.gguf": weights(4) });
  await order("fault", { match: "acme/other", status: 400 });
  await assert.rejects(cache.update(), (error) => /acme\/other/.test(error.message) && error.updates[0].model === NAME);
  assert.deepEqual(readFileSync((await cache.find(NAME)).path), weights(4));
});

test("a size cap spares what is kept", async (t) => {
  const { cache } = await world(t);
  (await cache.pull(NAME)).release();
  await cache.keep(NAME);
  assert.deepEqual(await cache.keeps(), [`model/${NAME}`]);
  assert.equal((await cache.prune({ maxSize: 0 })).meetsCap, false);
  await assert.rejects(cache.pull("acme/tiny:Q8_0", { maxSize: 300_000 }), { code: "noSpace" });
  await cache.unkeep(NAME);
  (await cache.pull("acme/tiny:Q8_0", { maxSize: 300_000 })).release();
  await cache.prune({ maxSize: Infinity });
  assert.deepEqual(names(await cache.list()), ["acme/tiny:Q8_0"]);
  await cache.prune({ maxSize: 0 });
  assert.deepEqual(await cache.list(), []);
});

test("files are resolved and scanned, and facts are read", async (t) => {
  const { cache, serve } = await world(t);
  const header = Buffer.from(JSON.stringify({ w: { dtype: "U8", shape: [2, 2], data_offsets: [0, 4] } }));
  const tensors = Buffer.concat([Buffer.from([header.length, 0, 0, 0, 0, 0, 0, 0]), header, Buffer.alloc(4)]);
  const words = Object.fromEntries(Array.from({ length: 520 }, (_, index) => [`wörds/${index}.txt`, "same"]));
  const files = { "config.json": '{"model_type": "bert"}', "model.safetensors": tensors, "notes.txt": "", ...words };
  const commit = await serve("acme/bert", files);
  (await cache.pull("acme/bert", { patterns: { include: ["wörds/"], exclude: ["notes.txt"] } })).release();

  const { architecture, parameters } = await cache.facts("acme/bert");
  assert.deepEqual([architecture, parameters], ["bert", 4]);
  assert.equal(
    readFileSync((await cache.resolve("acme/bert", "wörds/7.txt", { revision: commit })).path, "utf8"),
    "same",
  );
  assert.equal(await cache.resolve({ type: "dataset", id: "acme/bert" }, "config.json"), null);
  const [revision] = (await cache.scan()).repos[0].revisions;
  assert.deepEqual([revision.commit, revision.refs[0].name], [commit, "main"]);
  assert.deepEqual(
    revision.files.map((file) => file.name).sort(),
    Object.keys(files)
      .filter((name) => name !== "notes.txt")
      .sort(),
  );
});

test("bad input is refused, and nothing is removed", async (t) => {
  const { cache } = await world(t);
  (await cache.pull(NAME)).release();
  await assert.rejects(cache.pull("acme/tiny:Q5"), { code: "entryNotFound", message: /Q8_0/ });
  for (const call of [
    () => cache.remove(NAME, { dryrun: true }),
    () => cache.remove(`${NAME}\0x`),
    () => cache.remove(),
    () => cache.prune({ maxSize: "0" }),
    () => cache.prune({ maxSize: NaN }),
    () => cache.prune(0),
    () => cache.pull(7),
    () => cache.resolve({ type: "toString", id: "a/b" }, "c"),
  ]) {
    await assert.rejects(call, (error) => error instanceof CacheError && error.code === "invalidArgument");
  }
  assert.deepEqual([names(await cache.list()), formatSize(91_600_000)], [[NAME], "91.6M"]);
});

test("options are read at the call, take null where it has a meaning, and a listener may reject", async (t) => {
  const { cache, root } = await world(t);
  const failure = new Error("the window has closed");
  await assert.rejects(cache.pull(NAME, { onProgress: () => Promise.reject(failure) }), failure);
  await assert.rejects(cache.pull(NAME, { signal: new AbortController() }), { code: "invalidArgument" });
  (await cache.pull(NAME, { patterns: null })).release();
  (await (await open({ root, offline: true, token: null, proxy: null })).pull(NAME)).release();

  const options = { dryRun: true };
  const removal = cache.remove(NAME, options);
  options.dryRun = false;
  await removal;
  assert.deepEqual(names(await cache.list()), [NAME]);
});
