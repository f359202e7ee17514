import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import fs from "node:fs";
import { Readable } from "node:stream";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { evaluate, inspect, listRows, score, verify } from "shadowgate";
import { jsonl, METRICS, PLAIN, PRODUCTION, SHADOW, scoredLogs } from "../support/requests.mjs";

const never = () => new Promise(() => {});
const text = Buffer.from(jsonl(SHADOW));
const parquet = fs.readFileSync(new URL("../fixtures/shadow.parquet", import.meta.url));

// Each gives its items, and then calls `stall` and waits for ever.
const SOURCES = {
  "a ReadableStream": (items, stall, close) =>
    new ReadableStream(
      { pull: (queue) => (items.length > 0 ? queue.enqueue(items.shift()) : stall()), cancel: close },
      { highWaterMark: 0 },
    ),
  "an async iterable": (items, stall, close) => ({
    [Symbol.asyncIterator]: () => ({
      next: async () => (items.length > 0 ? { value: items.shift() } : stall()),
      return: () => close() ?? never(),
    }),
  }),
  "a Node stream": (items, stall, close) =>
    new Readable({
      objectMode: true,
      read() {
        if (items.length > 0) this.push(items.shift());
        else stall();
      },
      destroy: (error, done) => close() ?? done(error),
    }),
  "a Blob-like": (...args) => ({ size: 1000, stream: () => SOURCES["a ReadableStream"](...args) }),
  "a large Blob": (items, stall, close) => {
    const pull = (queue) => (items.length > 0 ? queue.enqueue(new Uint8Array(items.shift())) : stall());
    const stream = () => new ReadableStream({ type: "bytes", pull, cancel: close });
    return Object.assign(new Blob([new Uint8Array(2 ** 21)]), { stream });
  },
};

const withShadow = (shadow_log, options) => evaluate({ ...PLAIN, shadow_log }, options);

/** Aborts once the source has stalled. The runner fails any test that leaves a rejection unhandled. */
async function assertAborts(call, source, items, reason = new Error("enough")) {
  const controller = new AbortController();
  let closings = 0;
  const stall = () => {
    setImmediate(() => controller.abort(reason));
    return never();
  };
  const log = source([...items], stall, () => void closings++);
  await assert.rejects(call(log, { signal: controller.signal }), (error) => error === reason);
  assert.equal(closings, 1);
  assert.deepEqual(getEventListeners(controller.signal, "abort"), []);
  assert.deepEqual((await evaluate(PLAIN)).metrics, METRICS);
}

for (const [name, source] of Object.entries(SOURCES)) {
  test(`a signal ends the wait for ${name}, and closes it`, async () => {
    const starts = [[], [text.subarray(0, 2)], [text], [gzipSync(text).subarray(0, 30)], [parquet.subarray(0, 50)]];
    for (const items of name.includes("Blob") ? starts.slice(0, -1) : starts)
      await assertAborts(withShadow, source, items);
    await assertAborts(withShadow, source, [gzipSync(text)], null);
  });
}

test("a signal ends every entry point on a stalled stream of rows", async () => {
  const stored = await evaluate(PLAIN, { record: true });
  const models = { production: { column: "prediction" }, shadow: { column: "prediction" } };
  for (const call of [
    withShadow,
    inspect,
    (shadow_log, options) => listRows({ ...PLAIN, shadow_log }, "fixes", options),
    (shadow_log, options) => verify(stored, { production_log: PRODUCTION, shadow_log }, options),
    (table, options) => score({ table, target: "actual", models }, options),
  ])
    await assertAborts(call, SOURCES["a Node stream"], SHADOW);
});

test("a signal ends the wait for a slice of a Parquet file, which may still come", async () => {
  const blob = new Blob([parquet]);
  const late = Promise.withResolvers();
  const source = (_, stall, close) => ({
    size: blob.size,
    stream: () => SOURCES["a ReadableStream"]([parquet], stall, close),
    slice: (start, end) => ({
      arrayBuffer: () => Promise.race([stall(), late.promise]).then(() => blob.slice(start, end).arrayBuffer()),
    }),
  });
  await assertAborts(withShadow, source, []);
  late.resolve();
  assert.equal((await inspect(blob)).rows, 4);
});

test("a run that is not aborted leaves no listener, and closes a stream that gzip was still reading", async () => {
  const { signal } = new AbortController();
  let closings = 0;
  const items = [gzipSync(jsonl(scoredLogs(1000).shadow_log))];
  const stalled = SOURCES["a ReadableStream"](items, never, () => void closings++);
  assert.equal((await inspect(stalled, { signal })).rows, 200);
  assert.equal(closings, 1);
  assert.deepEqual((await withShadow(Readable.from(SHADOW), { signal })).metrics, METRICS);
  await assert.rejects(withShadow(Readable.from(["{]"]), { signal }), { code: "INVALID_SYNTAX" });
  assert.deepEqual(getEventListeners(signal, "abort"), []);
});
