// `shadowgate sql`: an engine reduces two Parquet logs to a table of counts, and the command judges that.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { toSql } from "../dist/index.js";
import { root } from "../scripts/run.mjs";
import { cache, sparkSubmit } from "../scripts/toolchain.mjs";
import { race, shadowgate } from "./measure.mjs";

const POLICIES = {
  labels: { columns: { score: null, segments: ["region"], protected: ["sex"] } },
  scores: { columns: { protected: ["sex"] } },
};

const literal = (text) => `'${text.replaceAll("'", "''")}'`;

async function inDuckDb(folder, statements) {
  const instance = await DuckDBInstance.create(":memory:", {
    memory_limit: "12GB",
    temp_directory: path.join(folder, "spill"),
  });
  await (await instance.connect()).run(statements);
  instance.closeSync();
}

/** The shadow loses one request in 1,000 and fails another, and a tenth of the requests have no label. */
async function pairsIn(pairs) {
  const folder = path.join(cache, "bench", `counting-${pairs}`);
  const files = ["production", "shadow"].map((name) => path.join(folder, `${name}.parquet`));
  if (files.every(fs.existsSync)) return { folder, files };
  fs.mkdirSync(folder, { recursive: true });
  const answer = (model, noise) =>
    `logistic(risk + ${noise} * normal(i, 1${model})) AS score, (score >= 0.5)::INT AS prediction,
     round(20 * exp(0.4 * normal(i, 2${model})), 3) AS latency_ms`;
  const drafts = files.map((file) => `${file}.draft`);
  await inDuckDb(
    folder,
    `CREATE MACRO uniform(i, k) AS ((hash(i * 1000 + k) >> 11) + 0.5::DOUBLE) / 2 ** 53;
     CREATE MACRO normal(i, k) AS sqrt(-2 * ln(uniform(i, k))) * cos(2 * pi() * uniform(i, k + 100));
     CREATE MACRO logistic(x) AS 1 / (1 + exp(-x));
     CREATE VIEW requests AS SELECT i, 2 * normal(i, 1) - 1.5 AS risk FROM range(${pairs}) AS ids (i);
     COPY (SELECT i AS input_id, ${answer(0, 1.2)},
       CASE WHEN uniform(i, 2) < 0.9 THEN (uniform(i, 3) < logistic(risk))::INT END AS actual,
       'r' || (20 * uniform(i, 4))::INT % 20 AS region, if(uniform(i, 5) < 0.5, 'female', 'male') AS sex
       FROM requests) TO ${literal(drafts[0])} (FORMAT parquet);
     COPY (SELECT i AS input_id, ${answer(1, 1)}, CASE WHEN uniform(i, 6) < 0.001 THEN 'timed out' END AS error
       FROM requests WHERE uniform(i, 7) > 0.001) TO ${literal(drafts[1])} (FORMAT parquet);`,
  );
  for (const [index, draft] of drafts.entries()) fs.renameSync(draft, files[index]);
  return { folder, files };
}

const ENGINES = {
  duckdb: (query, folder, output) => inDuckDb(folder, `COPY (${query}) TO ${literal(output)} (FORMAT parquet)`),
  spark(query, folder, output) {
    fs.writeFileSync(path.join(folder, "query.sql"), query);
    const { program, options, env } = sparkSubmit({ executors: 2, megabytes: 6144 });
    const args = [...options, path.join(root, "bench/peers/spark_count.py"), path.join(folder, "query.sql"), output];
    const { status, stderr } = spawnSync(program, args, { env, cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
    assert.equal(status, 0, stderr);
  },
};

async function count(pairs, policyName, dialect) {
  const { folder, files } = await pairsIn(pairs);
  const policy = path.join(folder, `${policyName}.json`);
  fs.writeFileSync(policy, JSON.stringify(POLICIES[policyName]));
  const [production, shadow] = files.map(
    (file) => `${dialect === "spark" ? "parquet." : ""}"${file.replaceAll('"', '""')}"`,
  );
  const query = await toSql(POLICIES[policyName], { production, shadow, dialect });
  const output = path.join(folder, `${policyName}-${dialect}.counts`);
  fs.rmSync(output, { recursive: true, force: true });
  const start = performance.now();
  await ENGINES[dialect](query, folder, output);
  const seconds = (performance.now() - start) / 1000;

  const direct = pairs <= 1e7 && { "the raw logs": shadowgate(...files, "--policy", policy) };
  const [judged, ...raw] = await race({ counts: shadowgate(output, "--policy", policy), ...direct }, 1);
  const { data, checks, status } = judged.answer.report;
  assert.equal(data.production_rows, pairs);
  for (const { answer } of raw) assert.deepEqual([data, status], [answer.report.data, answer.report.status]);
  const [{ values: main }, { values: table }] = [checks[0], checks.at(-1)];
  const errors = raw.map(
    ({ answer }) => `, off by ${Math.abs(answer.report.checks[0].values.delta - main.delta).toPrecision(2)}`,
  );
  const rounding = main.rounding ? `; change in AUC bounded to ${main.rounding.toPrecision(2)}${errors}` : "";
  const note = `${table.table_rows} rows of counts, judged in ${judged.seconds.toPrecision(2)} s${rounding}`;
  return [{ name: dialect, seconds: seconds + judged.seconds, note }, ...raw];
}

export const COUNTING = {
  "counting 10M pairs in DuckDB, labels": () => count(1e7, "labels", "duckdb"),
  "counting 10M pairs in DuckDB, scores": () => count(1e7, "scores", "duckdb"),
  "counting 10M pairs in Spark, scores": () => count(1e7, "scores", "spark"),
  "counting 100M pairs in DuckDB, labels": () => count(1e8, "labels", "duckdb"),
  "counting 100M pairs in DuckDB, scores": () => count(1e8, "scores", "duckdb"),
  "counting 100M pairs in Spark, scores": () => count(1e8, "scores", "spark"),
};
