// Makes the blocking calls of threads.js, one at a time, until it is sent null.
import { parentPort } from "node:worker_threads";
import { FUNCTIONS } from "../generated/abi.js";
import { callForHandles } from "./library.js";
import { prepareResult } from "./results.js";

parentPort?.on("message", (call) => {
  if (!call) return parentPort?.close();
  const handles = callForHandles(call.name, call.values);
  FUNCTIONS[call.name].outs.forEach((type, index) => {
    const handle = handles[index];
    if (handle) prepareResult(type, handle);
  });
  parentPort?.postMessage(handles);
});
