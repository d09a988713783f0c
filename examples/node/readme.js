import { formatSize, pull } from "hfcache";

const model = await pull("ggml-org/gemma-3-1b-it-GGUF:Q4_K_M", {
  onProgress: (now) => process.stderr.write(`\r${formatSize(now.doneBytes)} of ${formatSize(now.totalBytes)}  `),
});
process.stderr.write("\n");
console.log(model.path); // Load it here: no removal takes it until it is released.
model.release();
