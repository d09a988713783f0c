// Gives each test a loopback Hub and an empty cache. tests/node.sh names the Hub's script in LOOPBACK_HUB_SCRIPT.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { open } from "hfcache";

export const NAME = "acme/tiny:Q4_K_M";
export const weights = (fill = 1) => Buffer.alloc(200_000, fill);

export async function until(isTrue) {
  while (!(await isTrue())) await sleep(5);
}

export async function world(t) {
  const home = mkdtempSync(join(tmpdir(), "hfcache-"));
  const server = spawn("python3", ["-B", process.env.LOOPBACK_HUB_SCRIPT], { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => {
    server.stdin.end();
    rmSync(home, { recursive: true, force: true });
  });
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  const endpoint = (await lines.next()).value;
  const root = join(home, "hub");
  const patient = { HF_HUB_DOWNLOAD_TIMEOUT: "3600", HF_HUB_ETAG_TIMEOUT: "3600" };
  const variables = { HF_HOME: home, HF_ENDPOINT: endpoint, ...patient };

  async function order(action, details) {
    server.stdin.write(`${JSON.stringify({ do: action, ...details })}\n`);
    return JSON.parse((await lines.next()).value);
  }

  async function serve(repo, files) {
    const folder = mkdtempSync(join(home, "served-"));
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    return (await order("serve", { repo, folder })).commit;
  }

  /** Runs a module in a process of its own, and gives its exit status and its output. */
  async function run(code, flags = []) {
    const options = { cwd: import.meta.dirname, env: { ...process.env, ...variables } };
    const child = spawn(process.execPath, [...flags, "--input-type=module", "-e", code], options);
    t.after(() => child.kill("SIGKILL"));
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
    const [status, signal] = await once(child, "close");
    return [status ?? signal, output];
  }

  await serve("acme/tiny", { "m-Q4_K_M.gguf": weights(), "m-Q8_0.gguf": weights(8) });
  return { cache: await open({ ignoreEnvironment: true, variables }), root, order, serve, run };
}
