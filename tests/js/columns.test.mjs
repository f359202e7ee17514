// Arrays and Parquet reach the core as columns. They must give what the same rows give as text.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { evaluate } from "shadowgate";
import { openLog } from "shadowgate/node";
import { scratch } from "../support/command.mjs";
import { connectToDuckDb } from "../support/duckdb.mjs";
import { changed, jsonl, PLAIN, PRODUCTION, SHADOW, scoredLogs } from "../support/requests.mjs";

const outcomeOf = (request) =>
  evaluate(request).catch((error) => `${error.code}: ${error.message.replace("line 1, ", "")}`);

class Answer {
  input_id = 4;
  prediction = 0;
  get latency_ms() {
    return 999;
  }
}

const ODD_LOGS = {
  "values of every type": changed(changed(SHADOW, 0, { prediction: true }), 1, { prediction: " 1 ", input_id: "2" }),
  "missing values": changed(changed(SHADOW, 0, { latency_ms: Number.NaN }), 1, { actual: undefined, prediction: null }),
  "a wrapped value": changed(SHADOW, 2, { prediction: [1] }),
  "a list for a value": changed(SHADOW, 2, { prediction: [1, 0] }),
  "keys in another order and case": SHADOW.with(1, { Latency_MS: 25, prediction: 1, input_id: 2 }),
  "a fraction for an id": changed(SHADOW, 3, { input_id: 4.5 }),
  "half of a surrogate pair": changed(SHADOW, 3, { prediction: "\ud800" }),
  "inherited fields": SHADOW.with(3, Object.assign(Object.create({ prediction: 0 }), { input_id: 4 })),
  "a class with a getter": SHADOW.with(3, new Answer()),
  "a row with toJSON": SHADOW.with(3, { toJSON: () => SHADOW[3] }),
  "a row that is no object": SHADOW.with(2, null),
};

for (const [name, shadow_log] of Object.entries(ODD_LOGS)) {
  test(`an array gives what its JSON gives: ${name}`, async () => {
    const request = { ...PLAIN, report: true };
    assert.deepEqual(
      await outcomeOf({ ...request, shadow_log }),
      await outcomeOf({ ...request, shadow_log: JSON.stringify(shadow_log) }),
    );
  });
}

test("a fault far down an array names its row", async () => {
  const logs = scoredLogs(20_000);
  const shadow_log = changed(logs.shadow_log, 17_000, { latency_ms: -1 });
  await assert.rejects(evaluate({ ...logs, shadow_log }), /shadow log, row 17001, field "latency_ms"/);
});

test("too many different keys are refused by name", async () => {
  const wide = Object.fromEntries(Array.from({ length: 100_001 }, (_, key) => [`k${key}`, 1]));
  await assert.rejects(evaluate({ ...PLAIN, production_log: changed(PRODUCTION, 0, wide) }), {
    code: "LIMIT_EXCEEDED",
  });
});

test("Parquet gives what JSON Lines gives, whatever its types, encodings and compression", async (t) => {
  const logs = scoredLogs(9000);
  const production_log = logs.production_log.map((row, i) => ({
    ...row,
    actual: i % 7 === 0 ? null : row.actual,
    region: i % 11 === 0 || i > 8000 ? null : `${row.region} é`,
    latency_ms: Math.round(row.latency_ms * 4) / 4,
    band: (i % 5) - 2,
  }));
  const policy = { columns: { segments: ["region", "band"] }, comparison: { resamples: 100 } };
  const expected = await evaluate({ production_log, shadow_log: logs.shadow_log, ...policy });
  const { at } = scratch(t, { "p.jsonl": jsonl(production_log) });
  const duckdb = await connectToDuckDb(t);
  const casts = [
    "actual::BIGINT AS actual",
    "actual::BOOLEAN AS actual, latency_ms::FLOAT AS latency_ms, band::TINYINT AS band, cost::UINTEGER AS cost",
    "score::DECIMAL(9, 3) AS score, actual::VARCHAR AS actual",
  ];
  const writers = ["COMPRESSION snappy", "COMPRESSION zstd, DICTIONARY_SIZE_LIMIT 1", "PARQUET_VERSION v2"];
  for (const [index, writer] of writers.entries()) {
    for (const cast of casts) {
      const file = at(`${index}.parquet`);
      await duckdb.run(
        `COPY (SELECT * REPLACE (${cast}) FROM '${at("p.jsonl")}') TO '${file}' (ROW_GROUP_SIZE 4096, ${writer})`,
      );
      const result = await evaluate({ production_log: await openLog(file), shadow_log: logs.shadow_log, ...policy });
      assert.deepEqual(result, expected, `${writer}; ${cast}`);
    }
  }

  const bytes = fs.readFileSync(at("0.parquet"));
  for (let place = 4; place < 60; place++) {
    const damaged = Buffer.from(bytes).fill(0xff, place, place + 1);
    assert.doesNotMatch(JSON.stringify(await outcomeOf({ ...logs, production_log: damaged, ...policy })), /INTERNAL/);
  }
});

test("Parquet's times keep their microseconds", async (t) => {
  const { at } = scratch(t);
  const duckdb = await connectToDuckDb(t);
  for (const type of ["TIMESTAMP", "TIMESTAMP_NS"]) {
    const repeats = "(VALUES (1, 1, '2027-01-01 00:00:00.0009'), (1, 0, '2027-01-01 00:00:00.0002'))";
    await duckdb.run(
      `COPY (SELECT * REPLACE (time::${type} AS time) FROM ${repeats} AS log (input_id, prediction, time))
       TO '${at("s.parquet")}'`,
    );
    const { metrics } = await evaluate({
      production_log: [{ input_id: 1, prediction: 1, actual: 1 }],
      shadow_log: await openLog(at("s.parquet")),
      columns: { time: "time" },
      data: { duplicates: "last" },
    });
    assert.equal(metrics.agreement_rate, 1);
  }
});

test("long ids that Parquet holds as decimals stay exact", async (t) => {
  const { at } = scratch(t);
  const duckdb = await connectToDuckDb(t);
  const ids = ["900719925474099301", "900719925474099302", "-900719925474099303", "7"];
  const production_log = ids.map((input_id, i) => ({ input_id, prediction: i % 2, actual: 1 }));
  for (const digits of [18, 38]) {
    const values = production_log.map((row) => `('${row.input_id}'::DECIMAL(${digits}, 0), ${row.prediction})`);
    await duckdb.run(`COPY (FROM (VALUES ${values.reverse()}) AS log (input_id, prediction)) TO '${at("s.parquet")}'`);
    const { metrics, report } = await evaluate({ production_log, shadow_log: await openLog(at("s.parquet")) });
    assert.deepEqual([metrics.agreement_rate, report.data.paired], [1, 4]);
  }
});

test("Parquet's empty lists are no errors, and its short floats pass a filter", async (t) => {
  const { at } = scratch(t);
  const duckdb = await connectToDuckDb(t);
  const values =
    "(VALUES (1, 1, 1, [], 0.7::FLOAT), (2, 1, 1, ['lost', 'late'], 0.7::FLOAT), (3, 1, 1, [], 0.5::FLOAT))";
  await duckdb.run(`COPY (FROM ${values} AS log (input_id, prediction, actual, error, heat)) TO '${at("p.parquet")}'`);
  const { report } = await evaluate({
    production_log: await openLog(at("p.parquet")),
    shadow_log: [1, 2].map((input_id) => ({ input_id, prediction: 1 })),
    data: { where: { heat: 0.7 } },
  });
  assert.deepEqual([report.data.paired, report.data.production_failed, report.data.excluded], [2, 1, 1]);
});
