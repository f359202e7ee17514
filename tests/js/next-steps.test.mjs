import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, listRows } from "shadowgate";
import { toHtml, toJUnit, toMarkdown, toText } from "shadowgate/report";
import { everPasses, powerOfCounts } from "../../bench/simulation/next-steps.mjs";
import { testCases } from "../support/cases.mjs";
import { scratch } from "../support/command.mjs";
import { randomSource } from "../support/random.mjs";
import { changed, checkOf, counted, csv, PRODUCTION, rows, SHADOW, scoredLogs } from "../support/requests.mjs";

const EQUAL = ["2027-01-01", "2027-01-06"].flatMap((day) =>
  ["1,0,1,5", "0,0,1,5", "1,1,1,120", "0,0,0,120"].map((line) => `${line},${day}`),
);
const undecided = (lines, comparison, columns = { time: "group" }) =>
  counted(lines, { columns, comparison: { margin: 0.01, ...comparison } });
const needs = (values) => ({ challenger_performance: { values } });
// (1.959964 + 0.841621)² × 0.04 / 0.01², rounded up.
const ROWS_FOR_EQUAL = 3140;

function withFeatures(harmOf) {
  const random = randomSource(4);
  const log = Array.from({ length: 12_000 }, (_, i) => {
    const row = {
      actual: i % 2,
      device: random.pick(["phone", "tablet", "desk"]),
      amount: random.below(100),
      contact: random.pick(["a@example.org", "none given"]),
      name: `n${i}`,
    };
    const scoreOf = (isRight) =>
      Math.round(1000 * ((row.actual === Number(isRight) ? 0.5 : 0) + random.uniform() / 2.01)) / 1000;
    return { ...row, old: scoreOf(random.chance(0.85)), new: scoreOf(random.chance(0.9 - harmOf(row))) };
  });
  return {
    log,
    production: { name: "old" },
    shadow: { name: "new" },
    columns: { features: ["device", "amount", "contact", "name"] },
    comparison: { resamples: 200 },
  };
}

const hard = rows({
  actual: Array.from({ length: 600 }, (_, i) => i % 2),
  prediction: Array.from({ length: 600 }, (_, i) => (i + (i < 40)) % 2),
});

testCases({
  "rows and days to settle equal models": [
    undecided(EQUAL),
    {
      ...needs({ rows_needed: ROWS_FOR_EQUAL, days_needed: ((ROWS_FOR_EQUAL - 500) / 500) * 5 }),
      next: [/2,700 more labelled requests, or 27 more days/],
    },
  ],
  "no number of rows makes equal models superior": [
    undecided(EQUAL, { require: "superior" }),
    { ...needs({ rows_needed: null }), next: [/no practical number/] },
  ],
  "with no disagreement, the rows are those that the interval needs": [
    undecided(["1,1,1,50,1", "0,0,0,50,1"]),
    needs({ rows_needed: 370, days_needed: null }),
  ],
  "a decided comparison needs none": [undecided(EQUAL, { margin: 0.1 }), needs({ rows_needed: undefined })],
  "bounds before the labels are in": [
    counted(["1,0,1,6", "0,0,1,2", "1,1,1,92", ",1,0,10", ",1,,5", ",0,0,885"]),
    { label_free_bound: { effect: "none", values: { low: -0.011, high: 0.014, unlabelled_disagreements: 15 } } },
  ],
  "a worse segment that no single field shows": [
    withFeatures(({ device, amount }) => (device === "tablet" && amount < 18 ? 0.35 : 0)),
    {
      challenger_performance: { flag: "OK" },
      discovered_segment: { subject: /^device=tablet & amount=up to \d+$/, flag: "SUBGROUP_WORSE", effect: "review" },
    },
  ],
  "a personal value is not named": [
    withFeatures(({ contact }) => (contact.includes("@") ? 0.2 : 0)),
    { discovered_segment: { subject: "contact=(personal value 1)" } },
  ],
  "no worse segment": [
    withFeatures(() => 0),
    {
      discovered_segment: { flag: "OK", detail: /too many different values to search: name/, values: { searched: 41 } },
    },
  ],
  "the lost requests were the hard ones": [
    { production_log: hard, shadow_log: hard.slice(80) },
    { lost_requests: { flag: "LOST_HARDER", effect: "none", values: { lost: 0.5, rest: 1 } } },
  ],
  "a sequential run has a band over time, and no p-value": [
    undecided(EQUAL, { sequential: true }),
    { ...needs({ p_value: null }), charts: { timeline: { is_date: true } } },
  ],
  "sequential refuses a metric with no sound sequence": [
    { ...scoredLogs(100), comparison: { sequential: true, guardrails: ["ece"] } },
    /no sound interval for ece/,
  ],
  "sequential refuses clusters": [undecided(EQUAL, { sequential: true }, { cluster: "group" }), /clustered rows/],
});

test("a sequential interval is the fixed one at the boundary's level", async () => {
  const { ci_high } = checkOf(
    await evaluate(counted(["1,1,1,1000", "0,0,0,1000"], { comparison: { sequential: true } })),
    "challenger_performance",
  ).values;
  const zSquared = 2 * (1 + 1 / 8) * Math.log(1 + Math.sqrt(9) / 0.05);
  assert.ok(Math.abs(ci_high - zSquared / (2000 + zSquared)) < 1e-9);
});

test("repeated looks keep the error rate only with sequential, and the advised rows have their power", () => {
  const cell = { metric: "accuracy", disagreement: "common", batch: 300 };
  assert.ok(everPasses(cell, true, 40).rate <= 0.025);
  assert.ok(everPasses(cell, false, 40).rate > 0.05);
  const { rate } = powerOfCounts({ fixes: 10, breaks: 10, require: "non_inferior" }, 200);
  assert.ok(rate >= 0.7 && rate <= 0.9, String(rate));
});

test("every format says what to do next", async () => {
  const result = await evaluate(undecided(EQUAL));
  for (const render of [toText, toMarkdown, toJUnit, toHtml])
    assert.match(render(result), /2,700 more labelled requests/);
});

test("the rows behind each number", async () => {
  const production_log = [...changed(PRODUCTION, 3, { actual: null }), { input_id: 5, prediction: 1, actual: 1 }];
  const shadow_log = rows({ prediction: [null, 1, 1, 1] }).reverse();
  const idsOf = async (which) => (await listRows({ production_log, shadow_log }, which)).rows.map(([id]) => id);
  const expected = { breaks: [1], fixes: [2], disagreements: [1, 2, 4], "unlabelled-disagreements": [4], lost: [1, 5] };
  for (const [which, ids] of Object.entries(expected)) assert.deepEqual(await idsOf(which), ids, which);
  await assert.rejects(idsOf("all"), /Use breaks, fixes/);
});

test("exported cells stay text in a spreadsheet", (t) => {
  const log = (prediction) => [{ input_id: "=1+1", prediction, actual: -1, "@note": 'a,"b"' }];
  const { shadowgate, read } = scratch(t, { "p.json": log(-1), "s.json": log("+cmd"), "same.csv": csv(SHADOW) });
  const args = "rows p.json s.json --which breaks --segment @note";
  assert.equal(
    shadowgate(args).stdout,
    `input_id,actual,production,shadow,'@note,production_place,shadow_place\n'=1+1,-1,-1,'+cmd,"a,""b""",row 1,row 1\n`,
  );
  shadowgate(`${args} -o out.jsonl`);
  assert.equal(JSON.parse(read("out.jsonl")).input_id, "=1+1");
  assert.match(shadowgate("rows same.csv same.csv --which lost").stdout, /^input_id,[^\n]*\n$/);
});
