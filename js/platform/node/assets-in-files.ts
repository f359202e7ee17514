// The command has these beside it, and so starts sooner than with them inline.
import { readFileSync } from "node:fs";

export const compile = async () => WebAssembly.compile(readFileSync(`${import.meta.dirname}/shadowgate.wasm`));

export function startWorker() {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  return new Worker(`${import.meta.dirname}/partner-worker.js`);
}
