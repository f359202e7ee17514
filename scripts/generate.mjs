import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { compile } from "json-schema-to-typescript";
import { read, root, write } from "./run.mjs";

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

/**
 * Keeps of a schema what helps as a type. The core checks the rest, with better messages than a compiler's.
 * @param {string} json
 * @param {string} metric the name of any metric
 */
function forTypes(json, metric) {
  return JSON.parse(json, (_key, node) => {
    if (!(node instanceof Object) || Array.isArray(node)) return node;
    // A title is a form's label, and would become a type's name.
    if (typeof node.title === "string") delete node.title;
    if (!node.maxItems) delete node.minItems;
    delete node.propertyNames;
    // Programs hold the names of metrics in plain strings.
    if (node.enum?.includes(metric)) delete node.enum;
    return node;
  });
}

/** @param {{ schema: object, metrics: [{ name: string }] }} description */
async function writeTypes({ schema, metrics: [{ name }] }) {
  const policy = forTypes(JSON.stringify(schema), name);
  write("js/generated/policy.ts", await compile(policy, "Policy", { bannerComment: "" }));
  const result = forTypes(read("src/report/report.schema.json"), name);
  result.$defs.report.properties.policy.tsType = "Policy";
  // Programs written for 0.1.0 read both rates without a test.
  result.$defs.groupValues.required.push("production", "shadow");
  const bannerComment = 'import type { Policy } from "./policy.js";';
  write("js/generated/result.ts", await compile(result, "Result", { bannerComment }));
}

/** Writes what the TypeScript takes from the core into js/generated, and returns the core's description. */
export async function generate() {
  const wasm = fs.readFileSync(WASM_FILE);
  const description = await describeCore(wasm);
  await writeTypes(description);
  write("js/generated/description.json", JSON.stringify(description));
  write("js/generated/wasm.base64.txt", wasm.toString("base64"));
  write("js/generated/wasm.gzip.base64.txt", gzipSync(wasm, { level: 9 }).toString("base64"));
  return description;
}
