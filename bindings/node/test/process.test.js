// Life inside somebody else's event loop. A fault here shows as a test that never ends, so none of these is timed.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { NAME, until, weights, world } from "./support.js";

const STALL = { match: "GET /large", stall: 150_000 };
const SILENCE = { match: "acme/silent", stall: -1 };

test("an abort stops a pull with its reason, and the next pull resumes", async (t) => {
  const { cache, order } = await world(t);
  await order("fault", STALL);
  const [stop, reason] = [new AbortController(), new Error("enough")];
  const onProgress = (now) => now.doneBytes === STALL.stall && stop.abort(reason);
  await assert.rejects(cache.pull(NAME, { signal: stop.signal, onProgress }), (error) => error === reason);
  await assert.rejects(cache.list({ signal: stop.signal }), (error) => error === reason);
  await order("heal");
  await order("stats");
  assert.deepEqual(await readFile((await cache.pull(NAME)).path), weights());
  assert.equal((await order("stats")).bytes, 50_000);
});

test("a listener that throws stops its pull", async (t) => {
  const { cache, order } = await world(t);
  await order("fault", STALL);
  await assert.rejects(cache.pull(NAME, { onProgress: () => assert.fail("a bug") }), /a bug/);
});

test("eight pulls and ten other calls that wait hold up no file read", async (t) => {
  const { cache, order, serve } = await world(t);
  for (let i = 0; i < 8; i++) await serve(`acme/m${i}`, { "m-Q4_K_M.gguf": weights(i) });
  for (const fault of [STALL, SILENCE]) await order("fault", fault);
  const [stop, stalled, calls] = [new AbortController(), new Set(), []];
  const signal = () => AbortSignal.any([stop.signal]);
  for (let i = 0; i < 8; i++) {
    calls.push(cache.pull(`acme/m${i}`, { signal: signal(), onProgress: (now) => now.doneBytes && stalled.add(i) }));
  }
  await until(() => stalled.size === 8);
  for (let i = 0; i < 10; i++) calls.push(cache.available("acme/silent", { signal: signal() }));
  let silent = 0;
  await until(async () => (silent += (await order("log")).filter(({ line }) => /silent/.test(line)).length) >= 4);

  assert.match(await readFile(import.meta.filename, "utf8"), /hold up no file read/);
  stop.abort();
  for (const { reason } of await Promise.allSettled(calls)) assert.equal(reason.name, "AbortError");
});

test("the process exits when it is told to, during a pull and a call that waits", async (t) => {
  const { order, run } = await world(t);
  for (const fault of [{ ...STALL, stall: 1000 }, SILENCE]) await order("fault", fault);
  const ending = (how) =>
    run(`import { available, pull } from "hfcache";
      available("acme/silent");
      let reports = 0;
      await pull("${NAME}", { onProgress: (now) => now.doneBytes && ++reports === 5 && ${how} });`);
  assert.deepEqual(await ending("process.exit(7)"), [7, ""]);
  assert.deepEqual(await ending("process.kill(process.pid, 'SIGTERM')"), ["SIGTERM", ""]);
  assert.equal((await ending("setTimeout(() => { throw new Error('a bug'); })"))[0], 1);
});

test("a lease outlasts the garbage collector, and does not keep the process alive", async (t) => {
  const { cache, run } = await world(t);
  const code = `import { open, remove } from "hfcache";
    import { setTimeout as sleep } from "node:timers/promises";
    await (await open()).pull("${NAME}");
    for (let i = 0; i < 5; i++) await sleep(10, gc());
    await remove("${NAME}").catch((error) => console.log(error.code));`;
  assert.deepEqual(await run(code, ["--expose-gc"]), [0, "busy\n"]);
  assert.equal((await cache.remove(NAME)).isComplete, true);
});
