// `load.cjs REPO` loads a model with transformers.js from HF_ENDPOINT into HF_HUB_CACHE, and prints its output's width.

const { env, pipeline } = require("@huggingface/transformers");

env.remoteHost = process.env.HF_ENDPOINT;
env.cacheDir = process.env.HF_HUB_CACHE;
env.allowLocalModels = false;

async function main() {
  // With a callback it first asks for each file's size.
  const options = { dtype: "fp32", progress_callback() {} };
  const embed = await pipeline("feature-extraction", process.argv[2], options);
  console.log((await embed("hi")).dims.at(-1));
}

main();
