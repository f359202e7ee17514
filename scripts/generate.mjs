import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { root, write } from "./run.mjs";

export const WASM_FILE = path.join(root, "build/wasm/engine.wasm");

/**
 * Asks the built core for its settings and metrics.
 * @param {BufferSource} wasm
 */
async function describeCore(wasm) {
  /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
  const instantiateWasm = (imports, done) =>
    void WebAssembly.instantiate(wasm, imports).then(({ instance }) => done(instance));
  const core = await createRequire(import.meta.url)("#glue")({ instantiateWasm });
  return JSON.parse(core.describe());
}

/** Writes what the TypeScript takes from the core into js/generated, and returns the core's description. */
export async function generate() {
  const wasm = fs.readFileSync(WASM_FILE);
  const description = await describeCore(wasm);
  write("js/generated/description.json", JSON.stringify(description));
  write("js/generated/wasm.base64.txt", wasm.toString("base64"));
  write("js/generated/wasm.gzip.base64.txt", gzipSync(wasm, { level: 9 }).toString("base64"));
  return description;
}
