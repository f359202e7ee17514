import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, inspect, listRows } from "shadowgate";
import { csv, METRICS, PLAIN, scoredLogs } from "../support/requests.mjs";

const instances = [];
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...args) => instances[instances.push(await instantiate(...args)) - 1];

/** Takes blocks in the engine until `isEnough` of the last address. They are never touched, so they cost nothing. */
async function takeMemory(bytes, isEnough) {
  await evaluate(PLAIN);
  const { malloc, free } = instances.at(-1).exports;
  const addresses = [];
  do addresses.push(malloc(bytes) >>> 0);
  while (!isEnough(addresses.at(-1)));
  return { malloc, freeOne: () => free(addresses[0]) };
}

const logs = scoredLogs(20_000);
const request = { ...logs, shadow_log: csv(logs.shadow_log), comparison: { resamples: 100 } };

test("addresses above 2 GB give the same answers", async () => {
  for (const call of [() => evaluate(request), () => listRows(request, "breaks"), () => inspect(request.shadow_log)]) {
    const expected = await call();
    const { malloc } = await takeMemory(2 ** 28, (address) => address > 2 ** 31);
    // Fills the gaps below, too.
    while (malloc(16) >>> 0 < 2 ** 31);
    assert.deepEqual(await call(), expected);
  }
});

test("running out of memory is a LIMIT_EXCEEDED, and the next call works", async () => {
  const { malloc, freeOne } = await takeMemory(2 ** 20, (address) => address === 0);
  while (malloc(1024) !== 0);
  freeOne();
  await assert.rejects(evaluate(request), { code: "LIMIT_EXCEEDED", message: /need more memory than the engine has/ });
  assert.deepEqual((await evaluate(PLAIN)).metrics, METRICS);
});
