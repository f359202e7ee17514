// The command, as whole processes.
import fs from "node:fs";
import path from "node:path";
import { logFiles } from "./logs.mjs";
import { CRITERIA, node, python, race, requireSameMetrics, shadowgate } from "./measure.mjs";

const FLAGS = Object.entries(CRITERIA).flatMap(([key, limit]) => [`--${key.replaceAll("_", "-")}`, String(limit)]);
const SCORES = { scores: true, segments: 20 };

async function criteria(rows, format, traits = {}) {
  const files = await logFiles(rows, format, traits);
  const args = [...files, traits.uuid || traits.textIds ? "VARCHAR" : "BIGINT", traits.words ? "VARCHAR" : "INTEGER"];
  const results = await race({
    shadowgate: shadowgate(...files, ...FLAGS),
    DuckDB: node("bench/peers/duckdb.mjs", ...args),
    Polars: python("bench/peers/polars_logs.py", ...args),
  });
  requireSameMetrics(results);
  return results;
}

function withPolicy(files, name, policy) {
  const file = path.join(path.dirname(files[0]), `${name}.policy.json`);
  fs.writeFileSync(file, JSON.stringify(policy));
  return shadowgate(...files, "--policy", file);
}

// The loop's time is proportional to its resamples, so a part of them is run and the rest is added.
async function againstScikitLearn(rows, resamplesRun) {
  const files = await logFiles(rows, "csv", SCORES);
  const [ours] = await race({ shadowgate: shadowgate(...files) });
  const [loop] = await race(
    { "scikit-learn": python("bench/peers/auc_sklearn.py", ...files, String(resamplesRun)) },
    1,
  );
  return [ours, { ...loop, seconds: loop.seconds + loop.answer.loop_seconds * (1000 / resamplesRun - 1) }];
}

export const COMMAND = {
  "criteria, JSONL, 2M rows": () => criteria(2e6, "jsonl"),
  "criteria, CSV, 2M rows": () => criteria(2e6, "csv"),
  "criteria, Parquet, 2M rows": () => criteria(2e6, "parquet"),
  "criteria, gzipped JSONL, 2M rows": () => criteria(2e6, "jsonl.gz"),
  "criteria, JSONL with UUIDs, shuffled, nested, 2M rows": () =>
    criteria(2e6, "jsonl", { uuid: true, shuffled: true, nested: true }),
  "criteria, CSV with UUIDs, shuffled, 2M rows": () => criteria(2e6, "csv", { uuid: true, shuffled: true }),
  "criteria, CSV with other text ids, shuffled, 2M rows": () => criteria(2e6, "csv", { textIds: true, shuffled: true }),
  "criteria, JSONL with nested values of changing shape, 1M rows": () => criteria(1e6, "jsonl", { ragged: true }),
  "criteria, JSONL with 30 unused fields, 300k rows": () => criteria(3e5, "jsonl", { unused: 30 }),
  "criteria, JSONL with changing keys, 1M rows": () => criteria(1e6, "jsonl", { changingKeys: true }),
  "criteria, CSV with 1,000 text classes, 2M rows": () => criteria(2e6, "csv", { words: true, classes: 1000 }),
  "criteria, JSONL, 1,000 rows": () => criteria(1000, "jsonl"),
  "criteria, JSONL, 4 rows": async () =>
    race({ shadowgate: shadowgate(...(await logFiles(4, "jsonl")), ...FLAGS), "`node -e 0`": node("-e", "0") }, 21),
  "criteria, CSV, 20M rows": async () =>
    race(
      {
        shadowgate: shadowgate(...(await logFiles(2e7, "csv")), ...FLAGS),
        "our own 2M": shadowgate(...(await logFiles(2e6, "csv")), ...FLAGS),
      },
      3,
    ),
  "paired AUC, 1M rows, against Numba": async () => {
    const files = await logFiles(1e6, "csv", SCORES);
    return race({ shadowgate: shadowgate(...files), Numba: python("bench/peers/auc_numba.py", ...files) }, 3);
  },
  "paired AUC, 100k rows, against scikit-learn": () => againstScikitLearn(1e5, 100),
  "paired AUC, 1M rows, against scikit-learn": () => againstScikitLearn(1e6, 10),
  "ten guardrails, 20 segments, 2 protected fields, 1M rows": async () => {
    const files = await logFiles(1e6, "csv", SCORES);
    const guardrails =
      "accuracy balanced_accuracy precision recall f1 quadratic_kappa average_precision brier log_loss ece".split(" ");
    const everything = withPolicy(files, "everything", {
      columns: { segments: ["region"], protected: ["sex", "age"] },
      comparison: { guardrails },
    });
    return race({ shadowgate: everything, "our own AUC alone": shadowgate(...files) }, 3);
  },
  "paired AUC, 200 segments, 1M rows": async () => {
    const files = await logFiles(1e6, "csv", { scores: true, segments: 200 });
    return race(
      { shadowgate: shadowgate(...files, "--segment", "region"), "our own AUC alone": shadowgate(...files) },
      3,
    );
  },
  "F1 with 1,000 resamples, 2M rows": async () => {
    const files = await logFiles(2e6, "csv");
    const resampled = (resamples) => withPolicy(files, resamples, { comparison: { metric: "f1", resamples } });
    return race({
      shadowgate: resampled(1000),
      "100 resamples": resampled(100),
      "20,000 resamples": resampled(20_000),
    });
  },
  "F1 with 1,000 text classes, 2M rows": async () =>
    race(
      { shadowgate: shadowgate(...(await logFiles(2e6, "csv", { words: true, classes: 1000 })), "--metric", "f1") },
      3,
    ),
};
