// The library holds these as text, so that no bundler needs to be told about an asset.
import { Worker } from "node:worker_threads";
import workerSource from "../../generated/partner-worker.js.txt";
import base64 from "../../generated/wasm.base64.txt";

export const compile = async () => WebAssembly.compile(Buffer.from(base64, "base64"));

export const startWorker = () => new Worker(workerSource, { eval: true, execArgv: [] });
