// Runs a model in transformers.js, from the cache that Python and every other client share: node embed.js
import { basename, dirname } from "node:path";
import { dot, env, pipeline } from "@huggingface/transformers";
import { formatSize, pull } from "hfcache";

const model = await pull("Xenova/all-MiniLM-L6-v2", {
  onProgress: (now) => process.stderr.write(`\r${formatSize(now.doneBytes)} of ${formatSize(now.totalBytes)}  `),
});
process.stderr.write("\n");

// The model's path is FOLDER/onnx/NAME.onnx. transformers.js takes the folder and the name, and fetches nothing itself.
env.allowRemoteModels = false;
const embed = await pipeline("feature-extraction", dirname(dirname(model.path)), {
  model_file_name: basename(model.path, ".onnx"),
  dtype: "fp32",
});

const [question, ...answers] = [
  "How do I free disk space?",
  "Delete the files that you no longer need.",
  "Bake it for an hour.",
];
const [asked, ...vectors] = (await embed([question, ...answers], { pooling: "mean", normalize: true })).tolist();
const scored = answers.map((answer, index) => ({ answer, score: dot(asked, vectors[index]) }));
console.log(question);
for (const { answer, score } of scored.sort((a, b) => b.score - a.score)) console.log(score.toFixed(2), answer);

await embed.dispose();
model.release();
