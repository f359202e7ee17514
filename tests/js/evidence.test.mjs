// What counts as one unit of evidence, and how much of it a gap between groups needs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "shadowgate";
import { toText } from "shadowgate/report";
import { testCases } from "../support/cases.mjs";
import { randomSource } from "../support/random.mjs";
import { checkOf, counted } from "../support/requests.mjs";

const series = (length, value) => Array.from({ length }, (_, i) => value(i));
const samples = (gradesById) => gradesById.flatMap((grades, input_id) => grades.map((grade) => ({ input_id, grade })));
const SAMPLES = { data: { duplicates: "samples" } };
const random = randomSource(5);
const PROMPTS = samples(series(200, () => series(1 + random.below(5), () => random.below(2))));

const repeated = (isWrong) =>
  series(6000, (i) => ({ input_id: i % 60, actual: i % 2, prediction: (i + Number(isWrong(i % 60))) % 2 }));

/** Lines for `counted`: in each group, so many of 100 × size are selected by both models, and by each alone. */
function selections(groups, comparison) {
  const lines = Object.entries(groups).flatMap(([group, [size, both, lost, gained]]) =>
    [
      ["1,1", both],
      ["1,0", lost],
      ["0,1", gained],
      ["0,0", 100 - both - lost - gained],
    ].map(([answers, share]) => `,${answers},${size * share},${group}`),
  );
  return counted(lines, { columns: { protected: ["group"] }, comparison: { metric: "none", ...comparison } });
}
const STEADY = { a: [20, 30, 2, 2], b: [20, 30, 2, 2], c: [1, 30, 2, 2] };

testCases({
  "sixty requests, each logged a hundred times, are sixty": [
    { production_log: repeated((id) => id < 10), shadow_log: repeated((id) => id >= 4 && id < 12) },
    { challenger_performance: { flag: "UNCERTAIN" }, "units_of_evidence[ids]": { values: { ids: 60 } } },
  ],
  "samples are averaged for each id, however many it has": [
    {
      production_log: samples([[1, 0, 0], [1], [0, 0], [1, 1]]),
      shadow_log: samples([[1, 0], [0, 1, 1, 1], [0], [1, 1, 1]]),
      ...SAMPLES,
    },
    {
      challenger_performance: {
        values: { production: (1 / 3 + 1 + 0 + 1) / 4, shadow: (1 / 2 + 3 / 4 + 0 + 1) / 4, rows: 4 },
      },
      data: { production_rows: 8, shadow_rows: 10, paired: 4 },
    },
  ],
  "a log against itself, with its samples reordered, breaks nothing": [
    { production_log: PROMPTS, shadow_log: random.shuffled(PROMPTS), ...SAMPLES },
    { challenger_performance: { values: { delta: 0 } }, decision_churn: { values: { breaks: 0, changed: 0 } } },
  ],
  "samples of decisions, with an id that the shadow lacks": [
    {
      production_log: [
        [1, "a", "a"],
        [1, "b", "a"],
        [2, "b", "b"],
        [3, "a", "b"],
      ].map(([input_id, prediction, actual]) => ({ input_id, prediction, actual })),
      shadow_log: [
        [2, "a"],
        [1, "a"],
        [2, "b"],
        [2, "b"],
        [2, "b"],
      ].map(([input_id, prediction]) => ({ input_id, prediction })),
      ...SAMPLES,
    },
    { metrics: { production_accuracy: 0.75, shadow_accuracy: 0.875 }, data: { paired: 2, production_only: 1 } },
  ],
  "samples have no agreement to hold to a limit": [
    {
      production_log: repeated(() => false),
      shadow_log: repeated((id) => id < 9),
      ...SAMPLES,
      criteria: { min_agreement_rate: 0.5 },
    },
    /min_agreement_rate: needs one answer for each request/,
  ],
  "repeats in another order are offered samples": [
    { production_log: PROMPTS, shadow_log: PROMPTS.toReversed() },
    /or to samples/,
  ],

  "a gap passes if no widening is shown, and a gross one is ruled out": [
    selections(STEADY),
    {
      status: "PASS",
      fairness_delta: {
        flag: "OK",
        detail: /No widening.* is ruled out among the large groups.*too small to clear: c\./,
      },
    },
  ],
  "a limit in the policy must be ruled out": [
    selections(STEADY, { max_fairness_widening: 0.02 }),
    { fairness_delta: { flag: "UNCERTAIN", effect: "review" } },
  ],
  "a widening is shown by the paired changes": [
    selections({ ...STEADY, a: [20, 30, 1, 7] }),
    { fairness_delta: { flag: "DISPARITY_WIDENED", detail: /moves a and b apart by 0.06/ } },
  ],
  "a change that closes a gap is none": [
    selections({ ...STEADY, a: [20, 20, 1, 7] }),
    { fairness_delta: { flag: "OK" } },
  ],
  "groups that are all small are not said to be cleared": [
    selections(Object.fromEntries(series(12, (group) => [`g${group}`, [1, 30, 9, 9]]))),
    { fairness_delta: { flag: "UNCERTAIN", effect: "none", detail: /no two groups are large enough/ } },
  ],
  "too few requests rule out nothing": [
    selections({ a: [1, 30, 9, 9], b: [1, 30, 9, 9] }),
    { fairness_delta: { flag: "UNCERTAIN", effect: "review", detail: /by more than 0.1/ } },
  ],
});

test("the undecided gaps of a field are one finding for the reader", async () => {
  const lines = ["a", "b"].flatMap((group) =>
    ["1,1,1,40", "0,0,0,40", "1,0,1,6", "1,1,0,6", "0,0,1,6", "0,1,0,6"].map((line) => `${line},${group}`),
  );
  const result = await evaluate(
    counted(lines, { columns: { protected: ["group"] }, comparison: { margin: 0.2, max_break_rate: 1 } }),
  );
  assert.equal(result.report.checks.filter(({ effect }) => effect === "review").length, 3);
  assert.match(result.report.headline, /1 check needs review/);
  assert.equal(toText(result).match(/REVIEW +Gap/g).length, 1);
});

test("samples give the same bytes in any order", async () => {
  const shadow_log = samples(series(200, () => series(1 + random.below(7), () => random.below(5) / 4)));
  const judge = async (order) =>
    JSON.stringify(await evaluate({ production_log: order(PROMPTS), shadow_log: order(shadow_log), ...SAMPLES }));
  assert.equal(await judge((log) => log), await judge(random.shuffled));
});

/** A forecast whose gain varies from one period to the next, and the textbook interval of its periods' means. */
function forecast(periods, drift) {
  const noise = randomSource(periods);
  const means = [];
  const log = series(periods, (period) => {
    const bias = drift * noise.normal();
    const own = series(168, (hour) => {
      const actual = 100 + 20 * noise.normal();
      const [old, shadow] = [actual + 6 * noise.normal(), actual + bias + 4 * noise.normal()];
      return { period, hour: 168 * period + hour, actual, old, shadow };
    });
    means.push(
      own.reduce((sum, row) => sum + Math.abs(row.old - row.actual) - Math.abs(row.shadow - row.actual), 0) / 168,
    );
    return own;
  }).flat();
  const mean = means.reduce((sum, value) => sum + value) / periods;
  const width = 2 * 1.96 * Math.sqrt(means.reduce((sum, value) => sum + (value - mean) ** 2, 0) / periods ** 2);
  const judge = async (columns) => {
    const result = await evaluate({
      log,
      production: { name: "old" },
      shadow: { name: "shadow" },
      columns,
      comparison: { metric: "mae" },
    });
    const main = checkOf(result, "challenger_performance");
    return { result, main, ratio: (main.values.ci_high - main.values.ci_low) / width };
  };
  return judge;
}

test("large clusters get an interval near the textbook's, and say what they can miss", async () => {
  const { main, ratio } = await forecast(35, 2)({ cluster: "period" });
  assert.ok(ratio > 1 && ratio <= 1.6, String(ratio));
  assert.match(main.detail, /35 clusters, which can miss what happens in one cluster of 10\./);
});

test("differences that drift over time are resampled in blocks", async () => {
  const drifting = forecast(40, 3);
  assert.ok((await drifting({})).ratio < 0.6);
  const { result, ratio } = await drifting({ time: "hour" });
  assert.ok(ratio > 1 && ratio < 1.7, String(ratio));
  assert.ok(checkOf(result, "units_of_evidence", "time"));
  assert.equal(checkOf((await forecast(40, 0)({ time: "hour" })).result, "units_of_evidence"), undefined);
});

test("a few coarse times still give an interval, and a wider one", async () => {
  const { ratio } = await forecast(10, 3)({ time: "period" });
  // Student's t for nine degrees of freedom, over the normal's, with Bessel's correction.
  assert.ok(ratio > (2.262 / 1.96) * Math.sqrt(10 / 9) && ratio < 2.5, String(ratio));
});
