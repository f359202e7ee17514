import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { evaluate, ShadowgateError } from "shadowgate";

import { root } from "../../scripts/run.mjs";
import { checkOf } from "./requests.mjs";

export const readJson = createRequire(import.meta.url);
const ajv = new Ajv({ allowUnionTypes: true });
export const fitsPolicySchema = ajv.compile(readJson("shadowgate/policy.schema.json"));
export const fitsReportSchema = ajv.compile(readJson("shadowgate/report.schema.json"));

export function assertClose(actual, expected, tolerance = 1e-9, where = "") {
  if (typeof expected === "number" && typeof actual === "number") {
    assert.ok(
      Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected)),
      `${where} is ${actual}, not ${expected}`,
    );
  } else if (expected instanceof RegExp) assert.match(actual, expected);
  else if (expected instanceof Object && actual instanceof Object) {
    if (Array.isArray(expected))
      assert.equal(actual.length, expected.length, `${where} has ${actual.length} items, not ${expected.length}`);
    for (const key of Object.keys(expected)) assertClose(actual[key], expected[key], tolerance, `${where}.${key}`);
  } else assert.equal(actual, expected, `${where} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
}

/** "status" and "data" are the report's; "name" or "name[subject]" is a check. */
function lookUp(result, key) {
  const [, name, subject] = /^(\w+)(?:\[(.*)\])?$/.exec(key);
  return result[key] ?? result.report[key] ?? checkOf(result, name, subject);
}

const LOG_KEYS = ["production_log", "shadow_log", "log", "labels", "training_log"];

async function checkResult(request, expected) {
  const result = await evaluate(request);
  for (const [key, value] of Object.entries(expected)) assertClose(lookUp(result, key), value, 1e-9, key);
  assert.ok(fitsReportSchema(result), ajv.errorsText(fitsReportSchema.errors));
  if (!result.report) return result;
  assert.ok(fitsPolicySchema(result.report.policy), ajv.errorsText(fitsPolicySchema.errors));
  const logs = Object.fromEntries(Object.entries(request).filter(([key]) => LOG_KEYS.includes(key)));
  const again = await evaluate({ ...logs, ...result.report.policy });
  assert.equal(JSON.stringify(again), JSON.stringify(result), "the applied policy gives another result");
  return result;
}

async function checkError(request, pattern) {
  const error = await evaluate(request).then(
    () => assert.fail("there was no error"),
    (thrown) => thrown,
  );
  assert.ok(error instanceof ShadowgateError && error.code !== "INTERNAL", error);
  assert.match(error.message, pattern);
  return { error: error.toJSON() };
}

/**
 * Each case is [request, what the result holds] or [request, the error's pattern]. Every result must also fit the
 * schemas, come again from its applied policy, and agree to 1e-9 with the native build, which has the sanitizers.
 */
export function testCases(cases) {
  const outcomes = [];
  for (const [name, [request, expected]] of Object.entries(cases)) {
    test(name, async () => {
      outcomes.push([
        request,
        await (expected instanceof RegExp ? checkError(request, expected) : checkResult(request, expected)),
      ]);
    });
  }
  test("the native build agrees on all of these", () => {
    const input = outcomes.map(([request]) => JSON.stringify(request)).join("\n");
    const native = execFileSync(path.join(root, "build/native/tests/evaluate_lines"), {
      input,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    })
      .trimEnd()
      .split("\n");
    assert.equal(native.length, outcomes.length);
    for (const [index, [, outcome]] of outcomes.entries()) {
      // A log inside the request's text has a line as well as a row.
      if (outcome.error) assert.equal(JSON.parse(native[index]).error?.code, outcome.error.code);
      else assertClose(JSON.parse(native[index]), outcome);
    }
  });
}
