import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { evaluate, listRows, toSql, verify } from "shadowgate";
import { toText } from "shadowgate/report";
import { scratch } from "../support/command.mjs";
import { assertAgrees, FAULTS, SCENARIOS, sqlArguments } from "../support/counting.mjs";
import { connectToDuckDb, countInDuckDb, loadTables } from "../support/duckdb.mjs";
import { changed, checkOf, METRICS, PRODUCTION, rows, SHADOW, scoredLogs } from "../support/requests.mjs";

const TABLES = { production: "production_log", shadow: "shadow_log", dialect: "duckdb" };
const SMALL = { production_log: PRODUCTION, shadow_log: SHADOW };

for (const [name, make] of Object.entries(SCENARIOS)) {
  test(`counts from DuckDB agree with the raw logs: ${name}`, async (t) => {
    const scenario = make();
    const { at, shadowgate } = scratch(t, { policy: scenario.policy });
    const duckdb = await connectToDuckDb(t);
    await loadTables(t, duckdb, scenario.logs);
    const { stdout: query, stderr } = shadowgate(sqlArguments(scenario, "duckdb"));
    assert.equal(stderr, "");
    await duckdb.run(`CREATE TABLE counts AS ${query}`);
    const results = [];
    for (const file of ["counts.csv", "counts.parquet", "counts.json"]) {
      await duckdb.run(`COPY (FROM counts ORDER BY random()) TO '${at(file)}'`);
      const run = shadowgate(`${file} --policy policy --format json`);
      assert.equal(run.stderr, "");
      results.push(run.stdout);
    }
    assert.deepEqual(results.slice(1), [results[0], results[0]]);
    assertAgrees(JSON.parse(results[0]), await evaluate({ ...scenario.logs, ...scenario.policy }), scenario);

    const log = fs.readFileSync(at("counts.csv"));
    const recorded = await evaluate({ log, ...scenario.policy }, { record: true });
    assert.deepEqual(await verify(recorded, { log }), { matches: true, differences: [] });
  });
}

/** The shadow ranks each positive just below its negative, where production ranks it just above. */
function closeCalls() {
  const size = 4000;
  const actual = Array.from({ length: size }, (_, i) => i % 2);
  const scores = (sign) => actual.map((outcome, i) => 0.52 + 1e-7 * (i + sign * size * (outcome - 0.5) * 0.5));
  return { production_log: rows({ actual, score: scores(1) }), shadow_log: rows({ score: scores(-1) }) };
}

test("a result that rounding could flip is not a pass", async (t) => {
  const logs = scoredLogs(20_000);
  const [production_log, shadow_log] = [logs.production_log, logs.shadow_log].map((log) =>
    log.map((row, i) => ({ ...row, score: row.score + (i % 97) * 1e-6 * (row.score < 0.9) })),
  );
  const direct = checkOf(await evaluate({ production_log, shadow_log }), "challenger_performance").values;
  const policy = {
    comparison: { require: "superior", min_improvement: direct.ci_low - 0.003 },
    effects: { HIGH_CHURN: "none" },
  };
  const judged = async (fineness) =>
    evaluate({ log: await countInDuckDb(t, { production_log, shadow_log }, policy, fineness), ...policy });

  const coarse = await judged(0.1);
  assert.equal(checkOf(coarse, "challenger_performance").flag, "OK");
  assert.deepEqual(
    [coarse.report.status, checkOf(coarse, "rounding").values.could_flip],
    ["NEEDS_REVIEW", ["ROC AUC"]],
  );
  assert.match(toText(coarse), /narrower ranges: shadowgate sql --fineness 4/);
  assert.equal((await judged(10)).report.status, "PASS");
});

test("harm that lies wholly inside one range is within the bound", async (t) => {
  const logs = closeCalls();
  const direct = await evaluate(logs);
  const counted = await evaluate({ log: await countInDuckDb(t, logs, {}) });
  const [seen, truth] = [counted, direct].map((result) => checkOf(result, "challenger_performance").values);
  assert.ok(Math.abs(seen.delta - truth.delta) > 0.1 && Math.abs(seen.delta - truth.delta) <= seen.rounding);
  assert.equal(counted.promote, false);
});

test("a latency limit inside a range asks for review, unless the query knew of it", async (t) => {
  const latency_ms = Array.from({ length: 100 }, (_, i) => (i < 90 ? 100.001 : 100.02));
  const log = rows({ prediction: latency_ms.map((_, i) => i % 2), latency_ms });
  const logs = { production_log: log, shadow_log: log };
  const [loose, tight] = [200, 100.01].map((max_latency_p95) => ({ criteria: { max_latency_p95 }, comparison: false }));
  const statusOf = async (known) =>
    (await evaluate({ log: await countInDuckDb(t, logs, known), ...tight })).report.status;
  assert.deepEqual([await statusOf(loose), await statusOf(tight)], ["NEEDS_REVIEW", "BLOCKED"]);
});

test("a copied log is noticed, although latencies are counted apart", async (t) => {
  const flagOf = async (shadow_log) =>
    checkOf(await evaluate({ log: await countInDuckDb(t, { ...SMALL, shadow_log }, {}) }), "comparison_integrity").flag;
  assert.equal(await flagOf(PRODUCTION), "IDENTICAL_LOGS");
  assert.equal(await flagOf(changed(PRODUCTION, 0, { latency_ms: 16 })), "OK");
});

for (const [name, [shadow_log, policy, message]] of Object.entries(FAULTS)) {
  test(`bad input that the query meets is named: ${name}`, async (t) => {
    const log = await countInDuckDb(t, { ...SMALL, shadow_log }, policy);
    await assert.rejects(evaluate({ log, ...policy }), message);
  });
}

test("a filter that leaves no label is refused, as it is for raw logs", async (t) => {
  const logs = { ...SMALL, labels: PRODUCTION.map(({ input_id, actual }) => ({ input_id, actual, type: "final" })) };
  const policy = { data: { where: { type: "live" } } };
  for (const input of [logs, { log: await countInDuckDb(t, logs, policy) }])
    await assert.rejects(evaluate({ ...input, ...policy }), /no row.* passes the filter/);
});

test("fields of mixed types, and grades that are words, are read as in raw logs", async (t) => {
  const mixed = (prediction) => rows({ prediction, actual: [1, "cat", "dog", "cat"], kind: ["a", 2, "a", 2] });
  const graded = (grade) => rows({ grade, kind: ["a", "a", "b", "b"] });
  const policy = { columns: { segments: ["kind"] }, data: { where: { kind: ["a", "b", 2] } } };
  for (const [production_log, shadow_log] of [
    [mixed(["1", "cat", "cat", "cat"]), changed(mixed([1, "cat", "dog", "cat"]), 0, { input_id: "1" })],
    [changed(changed(mixed([1, 1, 1, 1]), 0, { error: {} }), 1, { error: "lost" }), mixed([1, 1, 1, 1])],
    [graded(["true", "false", "FALSE", "true"]), graded(["true", "true", "false", "true"])],
  ]) {
    const logs = { production_log, shadow_log };
    const counted = await evaluate({ log: await countInDuckDb(t, logs, policy), ...policy });
    assertAgrees(counted, await evaluate({ ...logs, ...policy }), { rounded: [] });
  }
});

test("a regression's missing outcomes are filled as in raw logs", async (t) => {
  const { logs, policy: own, ...scenario } = SCENARIOS.regression();
  const policy = { ...own, data: { ...own.data, missing_label: 100 } };
  const counted = await evaluate({ log: await countInDuckDb(t, logs, policy), ...policy });
  assertAgrees(counted, await evaluate({ ...logs, ...policy }), scenario);
});

test("on ten billion requests the ends of an interval are told apart", async (t) => {
  const log = (await countInDuckDb(t, SMALL, {})).map((row) => ({ ...row, requests: row.requests * 2.5e9 }));
  const { detail } = checkOf(await evaluate({ log }), "challenger_performance");
  const [, low, high] = /better by ([\d.]+) to ([\d.]*\d)/.exec(detail).map(Number);
  assert.ok(low < 0.25 && 0.25 < high, detail);
});

test("a path into a map is refused, since a wrong key gives no error", async (t) => {
  const policy = { shadow: { columns: { error: "out.eror" } } };
  const duckdb = await connectToDuckDb(t);
  await loadTables(t, duckdb, SMALL);
  await duckdb.run("CREATE VIEW mapped AS SELECT *, MAP {'error': 'lost'} AS out FROM shadow_log");
  const log = (await duckdb.runAndReadAll(await toSql(policy, { ...TABLES, shadow: "mapped" }))).getRowObjectsJson();
  await assert.rejects(evaluate({ log, ...policy }), /"out.eror".*only through structs and arrays/);
});

test("times are not read in a local time zone", async (t) => {
  const policy = { data: { where: { time: { min: "2027-01-01" } } } };
  const duckdb = await connectToDuckDb(t);
  await loadTables(t, duckdb, { ...SMALL, shadow_log: SHADOW.map((row) => ({ ...row, time: "2027-01-01 00:30:00" })) });
  await duckdb.run("SET TimeZone = 'Europe/London'");
  const log = (await duckdb.runAndReadAll(await toSql(policy, TABLES))).getRowObjectsJson();
  await assert.rejects(evaluate({ log, ...policy }), /time zone is not UTC/);
});

test("what cannot survive the counting is refused by name", async () => {
  const refusals = {
    "columns.cluster": { columns: { cluster: "user" } },
    "columns.features": { columns: { features: ["amount"] } },
    "columns.count": { columns: { count: "n" } },
    "columns.time": { columns: { time: "at" } },
    "columns.id": { columns: { id: null } },
    "columns.score": { columns: { score: ["a", "b", "c"] } },
    "columns.segments": { columns: { segments: ["latency_ms"] } },
    "shadow.columns.prediction": { shadow: { columns: { prediction: "out[*]" } } },
    "data.duplicates": { data: { duplicates: "last" } },
    "data.decimal_mark": { data: { decimal_mark: "comma" } },
    "comparison.metric": { comparison: { metric: "mape" } },
    "comparison.guardrails": { comparison: { guardrails: ["lorenz_gini"] } },
    "criteria.min_agreement_rate": { task: "regression", criteria: { min_agreement_rate: 0.5 } },
    "limits.validation.max_drift": { limits: { validation: { max_drift: 0.2 } } },
    "limits.compliance.pii": { limits: { compliance: { pii: true } } },
  };
  for (const [setting, policy] of Object.entries(refusals))
    await assert.rejects(toSql(policy, TABLES), { code: "INVALID_POLICY", location: { setting } }, setting);
});

test("a table that is given twice must say which columns are whose", async () => {
  const twice = { ...TABLES, shadow: '"Production_log"' };
  const names = { production: { name: "a" }, shadow: { name: "b" } };
  await assert.rejects(toSql({ shadow: names.shadow }, twice), { location: { setting: "production" } });
  await assert.rejects(toSql({ ...names, columns: { model: "m" } }, twice), /Make a view for each/);
});

test("a table that is cut, rearranged, or of another policy is refused", async (t) => {
  const log = await countInDuckDb(t, SMALL, {});
  assert.equal((await evaluate({ log, comparison: { margin: 0.5, confidence: 0.9 } })).report.data.paired, 4);
  const faults = [
    [{ log: log.slice(1) }, /the query gave \d+ rows, but this table has/],
    [{ log: log.map(({ kind, ...row }) => ({ kind, ...row })) }, /must be the first column/],
    [{ log: log.map(({ shadow_repeats: _, ...row }) => row) }, /"shadow_repeats": a count must stand here/],
    [{ log: log.map((row) => ({ ...row, shadowgate_counts: "v9 1" })) }, /Upgrade shadowgate/],
    [{ log: changed(log, 1, { shadowgate_counts: "#REF!" }) }, /format must stand here. Export/],
    [{ log: changed(log, 1, { kind: "answer" }) }, /"kind": one of these must stand here/],
    [{ log: changed(log, 1, { shadow_state: "lost" }) }, /"shadow_state": one of these must stand here/],
    [{ log: log.map((row) => ({ ...row, shadow_fields: null })) }, /list of fields is lost/],
    [{ log, shadow: { threshold: 0.7 } }, /counted under a policy with other/],
    [{ log, columns: { cluster: "user" } }, /columns.cluster: .* cannot be kept/],
    [{ log, labels: PRODUCTION, production: { name: "a" }, shadow: { name: "b" } }, /Give it alone/],
    [{ production_log: log, shadow_log: log }, /Give it alone/],
  ];
  for (const [request, message] of faults) await assert.rejects(evaluate(request), message);
  await assert.rejects(listRows({ log }, "breaks"), /holds no single requests/);
});

test("a stored table of the format v1 is still read", async () => {
  const log = fs.readFileSync(new URL("../fixtures/counts-v1.csv", import.meta.url));
  const policy = { columns: { segments: ["actual"] }, data: { where: { input_id: { max: 9 } } } };
  assert.deepEqual((await evaluate({ log, ...policy })).metrics, METRICS);
});

test("table names stay names", async (t) => {
  const duckdb = await connectToDuckDb(t);
  await loadTables(t, duckdb, SMALL);
  await duckdb.run(`CREATE SCHEMA "a.b"; CREATE VIEW "a.b"."x""; DROP TABLE shadow_log; --" AS FROM production_log`);
  const query = await toSql({}, { ...TABLES, production: '`a.b`.x"; DROP TABLE shadow_log; --' });
  const log = (await duckdb.runAndReadAll(query)).getRowObjectsJson();
  assert.equal((await evaluate({ log })).metrics.accuracy_gain, 0.25);

  const { shadowgate } = scratch(t);

  for (const [table, message] of [
    ["a..b", /not the name of a table/],
    [`\${x}`, /for a variable/],
    ["a\nb", /control character/],
  ]) {
    const { status, stdout, stderr } = shadowgate(["sql", table, "s", "--dialect", "spark"]);
    assert.deepEqual([status, stdout], [3, ""]);
    assert.match(stderr, message);
  }
});
