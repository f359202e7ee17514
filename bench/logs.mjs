// Seeded logs for the benchmark. They are written once, to the cache.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { cache } from "../scripts/toolchain.mjs";
import { randomSource } from "../tests/support/random.mjs";

const logistic = (x) => 1 / (1 + Math.exp(-x));
const rounded = (value, scale) => Math.round(value * scale) / scale;

function uuid(random) {
  const hex = () => (random.below(2 ** 32) + 2 ** 32).toString(16).slice(1);
  return `${hex()}${hex()}${hex()}${hex()}`.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** One model's row for a request. Each trait makes the log untidy in one way. */
export function makeRow(request, model, traits) {
  const random = randomSource(request);
  const { classes = 2 } = traits;
  const risk = 2 * random.normal();
  const actual = classes === 2 ? Number(random.chance(logistic(risk - 1.5))) : random.below(classes);
  const id = traits.uuid ? uuid(random) : request + 1;
  const attributes = traits.segments && {
    region: `r${random.below(traits.segments)}`,
    sex: random.pick(["female", "male"]),
    age: random.pick(["young", "middle", "old"]),
  };
  const own = randomSource(~(2 * request + model));
  const score = logistic(risk + (model === 0 ? 1.2 : 1) * own.normal() - 1.5);
  const prediction = classes === 2 ? Number(score >= 0.5) : own.chance(0.8) ? actual : own.below(classes);
  const label = (value) => (traits.words ? `class ${value}` : value);
  const row = {
    input_id: id,
    prediction: label(prediction),
    actual: label(actual),
    latency_ms: rounded(20 * Math.exp(0.4 * own.normal()), 1e3),
  };
  if (traits.scores) row.score = rounded(score, 1e9);
  if (model === 0) Object.assign(row, attributes);
  if (traits.nested)
    row.context = {
      user: { tier: own.pick(["free", "team"]), visits: own.below(500) },
      tags: ["web", `v${own.below(9)}`],
      ok: true,
    };
  for (let i = 0; i < (traits.unused ?? 0); i++)
    row[`feature_${i}`] = i % 3 === 0 ? `value ${own.below(99)}` : rounded(own.normal(), 1e4);
  return traits.changingKeys ? Object.fromEntries(own.shuffled(Object.entries(row))) : row;
}

/** Traits that no fast path of the scanner or the join fits. */
function withOddities(row, model, traits) {
  if (!traits.textIds && !traits.ragged) return row;
  const random = randomSource(row.input_id);
  if (traits.textIds) row.input_id = `req_${random.below(2 ** 32).toString(36)}_${row.input_id}`;
  if (traits.ragged) {
    const items = Array.from({ length: random.below(5) }, () => ({ sku: `s${random.below(999)}`, n: random.below(9) }));
    row.context = { items, [random.pick(["web", "app", "api"])]: model };
  }
  return row;
}

function writeText(file, rows, model, traits) {
  const inOrder = Uint32Array.from({ length: rows }, (_, i) => i);
  const order = traits.shuffled && model === 1 ? randomSource(7).shuffled(inOrder) : inOrder;
  const out = fs.openSync(file, "w");
  const isCsv = file.includes(".csv");
  if (isCsv) fs.writeSync(out, `${Object.keys(makeRow(0, model, traits))}\n`);
  for (let first = 0; first < rows; first += 10_000) {
    const chunk = Array.from(order.subarray(first, first + 10_000), (request) =>
      withOddities(makeRow(request, model, traits), model, traits),
    );
    fs.writeSync(out, `${chunk.map((row) => (isCsv ? Object.values(row) : JSON.stringify(row))).join("\n")}\n`);
  }
  fs.closeSync(out);
}

/** The paths of production's log and the shadow's. `format` is jsonl, csv, jsonl.gz or parquet. */
export async function logFiles(rows, format, traits = {}) {
  const recipe = createHash("sha256")
    .update(JSON.stringify([rows, traits, String(makeRow)]))
    .digest("hex")
    .slice(0, 10);
  const folder = path.join(cache, "bench", recipe);
  fs.mkdirSync(folder, { recursive: true });
  const files = ["production", "shadow"].map((name) => path.join(folder, `${name}.${format}`));
  for (const [model, file] of files.entries()) {
    if (fs.existsSync(file)) continue;
    const draft = `${file}.draft`;
    if (format === "jsonl" || format === "csv") writeText(draft, rows, model, traits);
    else {
      const source = (await logFiles(rows, "jsonl", traits))[model];
      if (format === "jsonl.gz") fs.writeFileSync(draft, gzipSync(fs.readFileSync(source)));
      else {
        const { DuckDBInstance } = await import("@duckdb/node-api");
        const connection = await (await DuckDBInstance.create()).connect();
        await connection.run(`COPY (FROM read_ndjson($1)) TO '${draft.replaceAll("'", "''")}' (FORMAT parquet)`, [
          source,
        ]);
      }
    }
    fs.renameSync(draft, file);
  }
  return files;
}
