import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { score as scoreAnywhere } from "shadowgate";
import { openLog, score } from "shadowgate/node";
import { assertClose, readJson } from "../support/cases.mjs";
import { scratch } from "../support/command.mjs";
import { checkOf, csv } from "../support/requests.mjs";

const fixture = (name) => new URL(`../fixtures/models/${name}`, import.meta.url).pathname;
const expected = readJson("../fixtures/models/expected.json");
const NUMBERS = { columns: { features: ["age", "debt"] } };
const onnx = async (production, shadow, policy) =>
  score({
    table: await openLog(fixture("table.csv")),
    target: "outcome",
    positive_label: "bad",
    models: { production: { file: fixture(production) }, shadow: { file: fixture(shadow) } },
    ...policy,
  });

const TABLE = Array.from({ length: 2500 }, (_, i) => ({ x: i % 10, old: i % 10 >= 7 ? 1 : 0, y: i % 10 >= 5 ? 1 : 0 }));

test("ONNX models get their own features and types, and the positive class by its label", async () => {
  const result = await onnx("simple.onnx", "rich.onnx", { production: NUMBERS });
  assertClose(
    checkOf(result, "challenger_performance").values,
    { production: expected.simple_auc, shadow: expected.rich_auc },
    1e-4,
  );
  assertClose(result.report.models.shadow, {
    loader: "onnx",
    bytes: fs.statSync(fixture("rich.onnx")).size,
    pinned: false,
    saved_with: /^skl2onnx \d/,
  });
  assert.ok(checkOf(result, "operational_delta", "latency_p95").values.ratio > 0);
});

test("an ONNX regression that takes doubles", async () => {
  const result = await onnx("linear.onnx", "linear.onnx", { ...NUMBERS, target: "loss", positive_label: undefined });
  assertClose(checkOf(result, "challenger_performance", "rmse").values.shadow, expected.linear_rmse);
});

test("a model that does not fit the table is refused with the remedy", async () => {
  await assert.rejects(onnx("simple.onnx", "rich.onnx"), /production model: it takes 2 features, but would be given 4/);
  await assert.rejects(
    onnx("simple.onnx", "rich.onnx", { production: { columns: { features: ["age", "region"] } } }),
    /row 1 of the table has "\w+" for "region"/,
  );
  await assert.rejects(
    onnx("rich.onnx", "rich.onnx", { table: "age,outcome\n1,bad\n" }),
    /needs debt, region, which the table lacks/,
  );
  await assert.rejects(onnx("zipmap.onnx", "rich.onnx", NUMBERS), /"zipmap": False/);
  await assert.rejects(onnx("table.csv", "rich.onnx"), /unknown format.*Write a loader/);
  await assert.rejects(onnx("", "rich.onnx"), /SavedModel/);
});

test("a function is called in batches, and never sees the outcome or a stored prediction", async () => {
  const batches = [];
  const shadow = async (rows) => {
    batches.push(rows);
    return rows.map(({ x }) => x / 10 + 0.01);
  };
  const result = await scoreAnywhere({ table: TABLE, target: "y", models: { production: { column: "old" }, shadow } });
  assert.deepEqual([batches.slice(0, 4).map((rows) => rows.length), batches[0][1]], [[1024, 1024, 452, 1], { x: 1 }]);
  assertClose(result.metrics, { production_accuracy: 0.8, shadow_accuracy: 1 });
  assert.equal(checkOf(result, "operational_delta", "latency_p95").flag, "NOT_APPLICABLE");
});

test("each model has its own threshold, and a latency limit times every row", async () => {
  const models = {
    production: TABLE.map(({ x }) => ({ score: x })),
    shadow: (rows) => rows.map(({ x }) => ({ score: 10 * x })),
  };
  const policy = {
    production: { threshold: 7 },
    shadow: { threshold: 50 },
    criteria: { min_accuracy_gain: 0.2, max_latency_p95: 1000 },
    columns: { features: ["x"] },
  };
  assert.equal((await scoreAnywhere({ table: TABLE, target: "y", models, ...policy })).promote, true);
});

test("a wrong number of answers, a thrown error and a slip in the policy are named", async () => {
  const attempt = (shadow, policy) =>
    scoreAnywhere({ table: TABLE, target: "y", models: { production: { column: "old" }, shadow }, ...policy });
  await assert.rejects(attempt([1, 0]), /shadow model: it gave 2 answers for 2500 rows/);
  await assert.rejects(
    attempt(() => assert.fail("boom")),
    /shadow model: boom/,
  );
  await assert.rejects(
    attempt(() => assert.fail("scored"), { comparison: { margn: 1 } }),
    /Did you mean "margin"/,
  );
  await assert.rejects(attempt([], { target: "yy" }), /no row has the field "yy"/);
});

test("the command checks a hash before any code runs, and its saved logs verify", (t) => {
  const loader = `import fs from "node:fs";
    fs.writeFileSync("ran", "");
    export const load = (path) => { const cut = Number(fs.readFileSync(path, "utf8")); return (rows) => rows.map(({ x }) => x >= cut); };`;
  // A model that is never wrong would be held as too good.
  const table = TABLE.map((row, i) => ({ ...row, y: i % 21 === 0 ? 1 - row.y : row.y, old: Number(row.x >= 6) }));
  const { shadowgate, list } = scratch(t, { "t.csv": csv(table), "m.mjs": loader, "cut.txt": "5" });
  const common = "score --data t.csv --target-col y --champion-col old --model cut.txt --model-loader m.mjs:load";
  assert.match(
    shadowgate(`${common} --model-sha256 00`).stderr,
    /has the SHA-256 ef2d127de37b942baad06145e54b0c619a1f22327b2ebbcfbec78f5564afe39d, not 00/,
  );
  assert.ok(!list().includes("ran"));
  const { status, stdout } = shadowgate(
    `${common} --model-sha256 EF2D127DE37B942BAAD06145E54B0C619A1F22327B2EBBCFBEC78F5564AFE39D --save-logs logs --record -o r.json`,
  );
  assert.equal(status, 0);
  assert.match(stdout, /\(pinned\)/);
  assert.equal(shadowgate("logs/production.jsonl logs/shadow.jsonl --policy logs/policy.json").status, 0);
  assert.equal(shadowgate("verify r.json logs/production.jsonl logs/shadow.jsonl").status, 0);
});
