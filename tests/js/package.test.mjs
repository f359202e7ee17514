import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import { Readable } from "node:stream";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { evaluate, inspect, loadEngine, ShadowgateError } from "shadowgate";
import { openLog, readPolicy } from "shadowgate/node";
import { toJson } from "shadowgate/report";
import { fitsPolicySchema } from "../support/cases.mjs";
import { scratch } from "../support/command.mjs";
import {
  CRITERIA,
  changed,
  csv,
  jsonl,
  METRICS,
  PLAIN,
  PRODUCTION,
  SHADOW,
  scoredLogs,
  WORKED_EXAMPLES,
} from "../support/requests.mjs";

const bytes = Buffer.from(jsonl(SHADOW));
const metricsWith = async (shadow_log, policy) => (await evaluate({ ...PLAIN, shadow_log, ...policy })).metrics;
const byteByByte = (buffer) => Readable.from([...buffer].map((byte) => Buffer.of(byte)));
const fixture = (name) => new URL(`../fixtures/${name}`, import.meta.url).pathname;

test("the worked examples, through import, require and the entry point", async () => {
  const engine = await loadEngine();
  for (const { request, result } of WORKED_EXAMPLES) {
    assert.deepEqual(await evaluate(request), result);
    assert.deepEqual(await createRequire(import.meta.url)("shadowgate").evaluate(request), result);
    assert.deepEqual(JSON.parse(engine.evaluate(JSON.stringify(request))), result);
  }
});

test("the entry point returns faults as data, and works afterwards", async () => {
  const engine = await loadEngine();
  const good = JSON.stringify(PLAIN, null, 1);
  const errorOf = (text) => JSON.parse(engine.evaluate(text)).error;
  assert.deepEqual(errorOf(good.replace('"latency_ms": 25', '"latency_ms": "x"')).location, {
    log: "shadow_log",
    row: 2,
    field: "latency_ms",
  });
  assert.deepEqual(errorOf(good.slice(0, good.indexOf("25"))).location, { log: "shadow_log", line: 39 });
  assert.match(errorOf(good.replace('"criteria": {', '"criteria": {"max_latency_p95": 1,')).message, /given twice/);
  for (const text of ["", "[]", "{", "null", '{"criteria": NaN}']) assert.match(errorOf(text).code, /^INVALID/);
  assert.equal(JSON.parse(engine.evaluate(good)).promote, true);
});

test("a log can be rows, text, bytes, a Blob or a stream, gzipped or not", async () => {
  const packed = gzipSync(bytes);
  const logs = [
    jsonl(SHADOW),
    bytes,
    new Uint8Array(bytes).buffer,
    new Blob([bytes]),
    new Blob([bytes]).stream(),
    byteByByte(bytes),
    Readable.from(SHADOW),
    packed,
    byteByByte(packed),
  ];
  for (const log of logs) assert.deepEqual(await metricsWith(log), METRICS);
  await assert.rejects(metricsWith(packed.subarray(0, -6)), /gzip data is cut off/);
  await assert.rejects(metricsWith(42), /must be an array of rows/);
  await assert.rejects(metricsWith("shadow.jsonl"), /there are no rows/);
});

test("Parquet is read by column, with its types", async () => {
  const policy = {
    shadow: { columns: { prediction: "out.labels[0]" } },
    data: { where: { at: { min: "2027-01-01" } } },
  };
  const production_log = PRODUCTION.map((row) => ({ ...row, input_id: 2n ** 60n + BigInt(row.input_id) }));
  const file = fs.readFileSync(fixture("shadow.parquet"));
  for (const log of [await openLog(fixture("shadow.parquet")), byteByByte(file), gzipSync(file)]) {
    assert.deepEqual(await metricsWith(log, { ...policy, production_log }), METRICS);
  }
  await assert.rejects(metricsWith(file.subarray(0, -20)), /Parquet file is cut off/);
});

test("rows keep their infinities and typed arrays", async () => {
  await assert.rejects(
    metricsWith(changed(SHADOW, 0, { latency_ms: Number.POSITIVE_INFINITY })),
    /not a finite number/,
  );
  assert.deepEqual(
    await metricsWith(SHADOW.map((row) => ({ ...row, prediction: Int8Array.of(row.prediction) }))),
    METRICS,
  );
});

test("another encoding has to be named", async () => {
  const log = Buffer.from("actual,old,new\n\x80,\x80,\xE9\n", "latin1");
  const policy = { production: { name: "old" }, shadow: { name: "new" } };
  await assert.rejects(evaluate({ log, ...policy }), /line 2: the text is not UTF-8.*data.encoding/);
  assert.deepEqual(
    (await inspect(log, { encoding: "windows-1252" })).fields.map((field) => field.examples[0]),
    ["€", "€", "é"],
  );
  assert.deepEqual(
    await metricsWith(Buffer.from(`\uFEFF${csv(SHADOW, "\t")}`, "utf16le"), { data: { encoding: "utf-16le" } }),
    METRICS,
  );
  await assert.rejects(evaluate({ log, ...policy, data: { encoding: "klingon" } }), /"klingon" is not known/);
});

test("a folder's parts are read in order, with their folders' fields", async (t) => {
  const { at } = scratch(t, {
    "log/model=v1/part-0.json": jsonl(PRODUCTION),
    "log/model=v%3A2/part-9.csv.gz": gzipSync(csv(SHADOW.slice(0, 2))),
    "log/model=v%3A2/part-10.csv": csv(SHADOW.slice(2), ";"),
    "log/model=v%3A2/part-11.csv": "",
    "log/_SUCCESS": "",
    "log/_temporary/part-0.csv": "junk",
    "log/.crc": "junk",
    "gate.yaml": "columns: {model: model, id: null}\nproduction: {name: v1}\nshadow:\n  name: 'v:2'\n",
  });
  const { metrics } = await evaluate({
    log: await openLog(at("log")),
    ...(await readPolicy(at("gate.yaml"))),
    criteria: CRITERIA,
  });
  assert.deepEqual(metrics, METRICS);
});

test("a gzip bomb is refused at the limit on a row", async () => {
  const member = gzipSync(Buffer.alloc(1 << 24, "a"));
  let members = 0;
  async function* endless() {
    yield gzipSync('{"input_id": "');
    for (; members < 1000; members++) yield member;
  }
  await assert.rejects(metricsWith(endless()), { code: "LIMIT_EXCEEDED", message: /longer than 256 MB/ });
  assert.ok(members < 100);
  assert.deepEqual(await metricsWith(SHADOW), METRICS);
});

test("progress rises, and cancelling closes the stream", async () => {
  const logs = scoredLogs(20_000);
  const seen = [];
  await evaluate(
    { production_log: csv(logs.production_log), shadow_log: csv(logs.shadow_log) },
    { onProgress: (progress) => seen.push(progress) },
  );
  for (const stage of ["reading", "judging"]) {
    const fractions = seen.filter((progress) => progress.stage === stage).map((progress) => progress.fraction);
    assert.deepEqual(
      fractions,
      fractions.toSorted((a, b) => a - b),
    );
    assert.equal(fractions.at(-1), 1);
  }
  const controller = new AbortController();
  const stream = Readable.from(logs.production_log);
  await assert.rejects(
    evaluate({ ...logs, production_log: stream }, { signal: controller.signal, onProgress: () => controller.abort() }),
    { name: "AbortError" },
  );
  assert.ok(stream.destroyed);
});

test("evaluations at the same time do not mix", async () => {
  const requests = [...WORKED_EXAMPLES, ...WORKED_EXAMPLES].map(({ request }) => ({
    ...request,
    shadow_log: byteByByte(Buffer.from(jsonl(request.shadow_log))),
  }));
  assert.deepEqual(
    await Promise.all(requests.map((request) => evaluate(request))),
    [...WORKED_EXAMPLES, ...WORKED_EXAMPLES].map(({ result }) => result),
  );
});

test("a Blob of several megabytes gives what its text gives, gzipped or not", async () => {
  const logs = scoredLogs(30_000);
  const [production_log, shadow_log] = [logs.production_log, logs.shadow_log].map(jsonl);
  const policy = { comparison: { resamples: 100 } };
  const blobs = {
    production_log: new Blob([production_log.slice(0, 1001), production_log.slice(1001)]),
    shadow_log: new Blob([gzipSync(shadow_log, { level: 0 })]),
  };
  assert.ok(blobs.shadow_log.size > 2 ** 20);
  assert.deepEqual(await evaluate({ ...blobs, ...policy }), await evaluate({ production_log, shadow_log, ...policy }));
});

test("a thousand calls, good and bad, leave the memory flat", (t) => {
  const script = `
    const memories = [];
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => {
      const instance = await instantiate(...args);
      memories.push(Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory));
      return instance;
    };
    const { evaluate } = await import(${JSON.stringify(import.meta.resolve("shadowgate"))});
    const request = ${JSON.stringify({ ...scoredLogs(40), comparison: { resamples: 100 } })};
    const sizes = [];
    for (let call = 0; call < 1000; call++) {
      await evaluate(call % 2 ? request : { ...request, columns: { weight: "absent" } }).catch(() => {});
      sizes.push(memories.at(-1).buffer.byteLength);
    }
    console.log(JSON.stringify([memories.length, sizes[999] - sizes[9]]));`;
  assert.equal(scratch(t, { "leak.mjs": script }).run(process.execPath, ["leak.mjs"]).stdout, "[1,0]\n");
});

test("errors are ShadowgateErrors from either module system", async () => {
  await assert.rejects(createRequire(import.meta.url)("shadowgate").evaluate({ criteria: CRITERIA }), ShadowgateError);
  await assert.rejects(openLog("no such file"), ShadowgateError);
});

test("inspect names nested fields as a policy would", async () => {
  const { rows, fields } = await inspect([
    { id: "a", out: { scores: [0.5] }, body: '{"ok": true}', at: "2027-01-01" },
    { id: "b" },
  ]);
  assert.equal(rows, 2);
  assert.deepEqual(
    fields.map(({ name, type, missing }) => `${name} ${type} ${missing}`),
    ["id text 0", "out.scores[0] number 1", "body.ok boolean 1", "at time 1"],
  );
});

test("the schema refuses the policies that the engine refuses", async () => {
  const wrong = [
    { task: "ranking" },
    { comparison: true },
    { comparison: { resamples: 1.5 } },
    { columns: { id: 1 } },
    { columns: { score: { map: {} } } },
    { effects: { SLOW: "none" } },
    { data: { where: {} } },
    { extra: 1 },
  ];
  for (const policy of wrong) {
    assert.equal(fitsPolicySchema(policy), false, JSON.stringify(policy));
    await assert.rejects(evaluate({ ...PLAIN, ...policy }), { code: "INVALID_POLICY" });
  }
});

test("a large job, shared with a worker, gives the bytes that one thread gives", async (t) => {
  const logs = scoredLogs(60_000);
  const shadow_log = jsonl(logs.shadow_log.reverse().slice(50));
  const texts = { production_log: jsonl(logs.production_log).replaceAll("}", `${" ".repeat(200)}}`), shadow_log };
  const policy = {
    columns: { protected: ["region"] },
    comparison: { guardrails: ["brier"], resamples: 120 },
    limits: { max_cost: 9 },
  };
  const { at, write, shadowgate } = scratch(t, { p: texts.production_log, s: texts.shadow_log, policy });
  let workers = 0;
  process.on("worker", () => workers++);

  const streams = { production_log: fs.createReadStream(at("p")), shadow_log: fs.createReadStream(at("s")) };
  const alone = toJson(await evaluate({ ...streams, ...policy }, { record: true }));
  assert.equal(workers, 0);
  assert.equal(toJson(await evaluate({ ...texts, ...policy }, { record: true })), alone);
  assert.equal(workers, Math.min(1, os.availableParallelism() - 1));
  assert.equal(shadowgate("p s --policy policy --record -f json").stdout, alone);

  // Without the padding only the resampling is worth sharing.
  const smaller = { production_log: jsonl(logs.production_log), shadow_log };
  assert.deepEqual((await evaluate({ ...smaller, ...policy })).report.checks, JSON.parse(alone).report.checks);
  await evaluate({ ...smaller, criteria: { min_accuracy_gain: 0 }, comparison: false });
  assert.equal(workers, 2 * Math.min(1, os.availableParallelism() - 1));

  write("p", texts.production_log.replace(/("r50000".*?"cost":)\d/, '$1"free"'));
  assert.match(shadowgate("p s").stderr, /production log \(p\), line 50001, field "cost": "free"/);
  write("p", texts.production_log.slice(0, -9));
  write("s", `{]\n${texts.shadow_log}`);
  assert.match(shadowgate("p s").stderr, /production log \(p\), line 60000: .*cut off/);
});
