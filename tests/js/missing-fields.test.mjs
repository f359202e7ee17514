import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "shadowgate";
import { testCases } from "../support/cases.mjs";
import { checkOf, csv, scoredLogs } from "../support/requests.mjs";

const LOGS = scoredLogs(2000);
const withShadow = (edit, policy) => ({ ...LOGS, shadow_log: LOGS.shadow_log.map(edit), ...policy });
const renamed = ({ latency_ms, ...row }) => ({ ...row, duration: latency_ms });
const untimed = (row, i) => (i % 20 === 0 ? { ...row, latency_ms: null } : row);
const found = (subject, detail) => ({
  status: "NEEDS_REVIEW",
  [`missing_fields[${subject}]`]: { flag: "FIELD_MISSING", effect: "review", detail },
});

testCases({
  "a latency under another name": [
    withShadow(renamed),
    found("latency", /none, in the field "latency_ms".*"duration"/),
  ],
  "unless the policy says that there is none": [
    withShadow(renamed, { shadow: { columns: { latency: null } } }),
    { "missing_fields[latency]": undefined },
  ],
  "costs on one side": [
    withShadow(({ cost: _, ...row }) => row),
    found("cost", /has costs, but the shadow's has none/),
  ],
  "decisions in place of scores": [
    withShadow(({ score, ...row }) => ({ ...row, prediction: Number(score >= 0.5), probability: score })),
    found("score", /"probability"/),
  ],
  "one score just over 1": [
    withShadow((row, i) => (i === 3 ? { ...row, score: 1.000001 } : row)),
    found("prediction", /for 1 request, as far as 1.000001/),
  ],
  "one latency in twenty": [withShadow(untimed), found("latency", /for 5% of its answers, against 0%/)],
  "which its setting can allow": [
    withShadow(untimed, { comparison: { max_missing_share: 0.1 } }),
    { "missing_fields[latency]": undefined },
  ],
});

test("a file of a folder that names a field otherwise is named", async () => {
  const inParts = (log, edit) => ({
    name: "logs",
    parts: [
      { path: "1.csv", content: csv(log.slice(0, 1500)) },
      { path: "2.csv", content: csv(log.slice(1500).map(edit)) },
    ],
  });
  const slow = await evaluate({ ...LOGS, shadow_log: inParts(LOGS.shadow_log, renamed) });
  assert.match(checkOf(slow, "missing_fields", "latency").detail, /logs\/2.csv has no latencies.*"duration"/);
  const judged = async (edit) =>
    checkOf(
      await evaluate({ ...LOGS, production_log: inParts(LOGS.production_log, edit) }),
      "missing_fields",
      "actual",
    );
  assert.match((await judged(({ actual, ...row }) => ({ ...row, label: actual }))).detail, /2.csv.*"label"/);
  assert.equal(await judged(({ actual: _, ...row }) => row), undefined);
});
