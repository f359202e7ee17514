import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "shadowgate";
import { readPolicy } from "shadowgate/node";
import { toHtml, toJUnit, toMarkdown, toText } from "shadowgate/report";
import { readJson, testCases } from "../support/cases.mjs";
import { checkOf, counted, rows, scoredLogs } from "../support/requests.mjs";

const { binary } = readJson("../fixtures/metrics.json").tasks;
const BETTER = ["1,1,1,4000", "0,0,0,4000", "1,0,1,1000", "0,1,1,1000"];
const flagged = (flag, values = {}) => ({
  flag,
  effect: { OK: "none", UNCERTAIN: "review", LIMIT_EXCEEDED: "block" }[flag],
  values,
});
const floor = (accuracy, more) => counted(BETTER, { limits: { metrics: { accuracy } }, ...more });
// Group a: selected 50%, TPR 80%, FPR 20%. Group b: selected 30%, TPR 50%, FPR 10%.
const GROUPS = [
  "1,1,1,4000,a",
  "1,0,0,1000,a",
  "0,1,1,1000,a",
  "0,0,0,4000,a",
  "1,1,1,2500,b",
  "1,0,0,2500,b",
  "0,1,1,500,b",
  "0,0,0,4500,b",
];
const fair = (lines, fairness) =>
  counted(lines, { columns: { protected: ["group"] }, comparison: false, limits: { fairness } });
const each = (size, value) => Array.from({ length: size }, (_, i) => value(i));
const alternating = each(200, (i) => i % 2);
const featured = (features, limits, more) => ({
  production_log: rows({ prediction: alternating, actual: alternating, ...features }),
  shadow_log: rows({ prediction: alternating }),
  columns: { features: Object.keys(features) },
  comparison: false,
  limits,
  ...more,
});
const leak = (features, more) => featured(features, { validation: { max_feature_power: 0.9 } }, more);
const PERSONAL = [
  "write to ann@example.org",
  "+14155550100",
  "(415) 555-0100",
  "020 7946 0958",
  "4111 1111 1111 1111 12",
  4111111111111111,
  "5500-0000-0000-0004",
];
const HARMLESS = [
  "2027-01-02 10:30",
  "01-02-2027 10",
  "192.168.100.200",
  4111111111111112,
  1798884000000000,
  "a@b",
  "v1.2.3",
  "550e8400-e29b-41d4-a716-446655440000",
  "+3.14159265",
];
const personal = featured(
  { note: each(200, (i) => [...PERSONAL, ...HARMLESS][i] ?? "") },
  { compliance: { pii: true } },
);
const logs = scoredLogs(400);

testCases({
  "better than production, and under the floor": [
    floor(0.95),
    {
      challenger_performance: { flag: "OK" },
      "metric_limit[accuracy]": flagged("LIMIT_EXCEEDED", { value: 0.9, limit: 0.95 }),
    },
  ],
  "a floor inside the interval": [floor(0.9), { metric_limit: flagged("UNCERTAIN") }],
  "without limits, the report says so": [counted(BETTER), { limits: { flag: "NOT_APPLICABLE" } }],
  "production's own gate never decides": [
    floor(0.85, { comparison: { gate_champion: true } }),
    { promote: true, champion_gate: { status: "BLOCKED", headline: "Production would itself be blocked today." } },
  ],
  "a proportion has Wilson's interval": [
    {
      production_log: rows({ prediction: binary.roles.prediction[0], actual: binary.actual }),
      shadow_log: rows({ prediction: binary.roles.prediction[1] }),
      limits: { metrics: { accuracy: 0.5 } },
    },
    { metric_limit: flagged("OK", { ci_low: binary.wilson[0], ci_high: binary.wilson[1] }) },
  ],
  "only the shadow needs what a limit needs": [
    {
      ...logs,
      production_log: logs.production_log.map(({ score, cost, ...row }) => ({
        ...row,
        prediction: Number(score > 0.5),
      })),
      comparison: { gate_champion: true },
      limits: { metrics: { brier: 0.3 }, max_cost: 2 },
    },
    {
      "metric_limit[brier]": flagged("OK"),
      "metric_limit[cost]": flagged("LIMIT_EXCEEDED"),
      champion_gate: { status: "NEEDS_REVIEW" },
    },
  ],
  "the error rate": [
    {
      ...logs,
      shadow_log: logs.shadow_log.map((row, i) => ({ ...row, error: i < 40 })),
      limits: { max_error_rate: 0.01 },
    },
    { "metric_limit[error_rate]": flagged("LIMIT_EXCEEDED", { value: 0.1 }) },
  ],
  "no labels yet meet no floor": [
    counted([",1,1,99", ",0,0,99"], { comparison: false, limits: { metrics: { accuracy: 0.1 } } }),
    { metric_limit: flagged("UNCERTAIN", { value: null }) },
  ],
  "parity, odds and the four-fifths rule": [
    fair(GROUPS, { demographic_parity: 0.25, equalised_odds: 0.2, impact_ratio: 0.8 }),
    {
      "fairness_limit[group:demographic_parity]": flagged("OK", { value: 0.2 }),
      "fairness_limit[group:equalised_odds]": flagged("LIMIT_EXCEEDED", { value: 0.3, rate: "tpr" }),
      "fairness_limit[group:impact_ratio]": flagged("LIMIT_EXCEEDED", { value: 0.6 }),
    },
  ],
  "a group that is never selected": [
    fair(["1,1,1,50,a", "0,0,0,50,a", "1,0,0,100,b"], { impact_ratio: 0.8 }),
    { fairness_limit: flagged("LIMIT_EXCEEDED", { value: 0 }) },
  ],
  "one group meets no limit": [
    fair(GROUPS.slice(0, 4), { demographic_parity: 0.5 }),
    { fairness_limit: flagged("UNCERTAIN") },
  ],
  "odds with one rate unknown are not met": [
    fair(["1,1,1,9,a", "0,0,0,900,a", "1,1,1,9,b", "0,0,0,900,b"], { equalised_odds: 0.5 }),
    { fairness_limit: flagged("UNCERTAIN") },
  ],
  "the calibration gap": [
    fair(["1,0.55,0.55,5500,a", "0,0.55,0.55,4500,a", "1,0.55,0.55,2500,b", "0,0.55,0.55,7500,b"], {
      calibration_gap: 0.1,
    }),
    { fairness_limit: flagged("LIMIT_EXCEEDED", { value: 0.3 }) },
  ],
  "regression's gaps are relative": [
    fair(["10.5,9,9.5,2000,a", "13.5,9,10.5,2000,b"], { mean_gap: 0.2, error_parity: 0.5 }),
    {
      "fairness_limit[group:mean_gap]": flagged("OK", { value: 0.1 }),
      "fairness_limit[group:error_parity]": flagged("LIMIT_EXCEEDED", { value: 1 }),
    },
  ],
  "a number that leaks": [
    leak({ idle: each(200, (i) => i >> 1), refund: each(200, (i) => -i - 999 * (i % 2)) }),
    { target_leakage: flagged("LIMIT_EXCEEDED", { value: 1, field: "refund", features: { idle: 0 } }) },
  ],
  "a word that leaks": [
    leak({ status: each(200, (i) => ["open", "refunded", "shipped", "disputed"][i % 4]) }),
    { target_leakage: flagged("LIMIT_EXCEEDED") },
  ],
  "a gap that leaks": [
    leak({ refunded_on: each(200, (i) => (i % 2 ? i : null)) }),
    { target_leakage: flagged("LIMIT_EXCEEDED") },
  ],
  "unique words do not": [leak({ name: each(200, (i) => `n${i}`) }), { target_leakage: flagged("OK", { value: 0 }) }],
  "a feature's AUC is scikit-learn's": [
    {
      ...leak({ x: [] }),
      production_log: rows({ prediction: binary.actual, actual: binary.actual, x: binary.roles.score[0] }),
      shadow_log: rows({ prediction: binary.actual }),
    },
    { target_leakage: flagged("OK", { value: 2 * binary.plain.roc_auc[0] - 1 }) },
  ],
  "a correlation for regression": [
    counted(["1.5,1,1,1,1", "2.5,1,1,1,3", "3.5,1,1,1,2"], {
      columns: { features: ["group"] },
      comparison: false,
      limits: { validation: { max_feature_power: 0.4 } },
    }),
    { target_leakage: flagged("LIMIT_EXCEEDED", { value: 0.5 }) },
  ],
  "rows shared with training, and drift from it": [
    featured(
      { kind: each(200, (i) => (i < 150 ? "a" : "b")), size: each(200, (i) => i % 100) },
      { validation: { max_train_overlap: 0.1, max_drift: 0.2 } },
      { training_log: each(100, (i) => ({ size: i, kind: i < 50 ? "b" : "a" })) },
    ),
    {
      split_overlap: flagged("LIMIT_EXCEEDED", { value: 0.25 }),
      feature_drift: flagged("LIMIT_EXCEEDED", { value: 0.25 * Math.log(3), features: { size: 0 } }),
    },
  ],
  "overlap by id": [
    featured({}, { validation: { max_train_overlap: 0.02 } }, { training_log: "input_id\n1\n2\n999\n" }),
    { split_overlap: flagged("OK", { value: 0.01 }) },
  ],
  "the model card": [
    counted(BETTER, {
      model_card: { Owner: "risk", basis: " ", review: { done: false } },
      limits: { compliance: { required_fields: ["owner", "basis", "review.done", "purpose"] } },
    }),
    { model_card: flagged("LIMIT_EXCEEDED", { missing: ["basis", "purpose"] }) },
  ],
  "personal data is counted by kind": [
    personal,
    { pii: flagged("LIMIT_EXCEEDED", { value: 7, fields: { note: { email: 1, phone: 3, card: 3 } } }) },
  ],

  "limits that check nothing": [
    counted(BETTER, { limits: { compliance: { pii: false } } }),
    /limits: would check nothing/,
  ],
  "fairness with no groups": [
    counted(BETTER, { limits: { fairness: { impact_ratio: 0.8 } } }),
    /limits.fairness: needs groups/,
  ],
  "a limit of another task": [
    fair(GROUPS, { mean_gap: 0.1 }),
    /mean_gap: cannot be computed, because the task is binary/,
  ],
  "drift with no training log": [
    featured({ x: alternating }, { validation: { max_drift: 0.1 } }),
    /max_drift: needs the training data/,
  ],
  "a training log that nothing uses": [counted(BETTER, { training_log: "x\n1\n" }), /training_log: can have no effect/],
  "production's gate with no limits": [
    counted(BETTER, { comparison: { gate_champion: true } }),
    /gate_champion: can have no effect/,
  ],
});

test("no format shows a personal value, and each says when production would be blocked", async () => {
  const [withPersonal, withGate] = await Promise.all(
    [personal, floor(0.85, { comparison: { gate_champion: true } })].map((request) => evaluate(request)),
  );
  for (const render of [JSON.stringify, toText, toMarkdown, toJUnit, toHtml]) {
    assert.doesNotMatch(render(withPersonal), /ann@|4111|555-?0100/);
    assert.match(render(withGate), /Production would itself be blocked today/);
  }
});

test("the example credit policy runs every kind of limit", async () => {
  const applicant = (row, i) => ({
    ...row,
    sex: i % 2 ? "female" : "male",
    age_band: i % 3 ? "under 40" : "40 and over",
    product: row.region,
    income: i % 50,
    debt_ratio: (i % 7) / 7,
    months_at_address: i % 31,
  });
  const production_log = logs.production_log.map(applicant);
  const policy = await readPolicy(new URL("../../examples/credit-review.yaml", import.meta.url).pathname);
  const result = await evaluate({
    ...logs,
    production_log,
    training_log: production_log.map((row) => ({ ...row, months_at_address: row.months_at_address - 0.001 })),
    ...policy,
  });
  for (const name of [
    "metric_limit",
    "fairness_limit",
    "target_leakage",
    "split_overlap",
    "feature_drift",
    "model_card",
    "pii",
  ])
    assert.ok(checkOf(result, name), name);
});
