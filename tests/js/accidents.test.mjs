// Each expected number is worked from the counts in its case.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate } from "shadowgate";
import { toText } from "shadowgate/report";
import { assertClose, testCases } from "../support/cases.mjs";
import { scratch } from "../support/command.mjs";
import { countInDuckDb } from "../support/duckdb.mjs";
import { randomSource } from "../support/random.mjs";
import { checkOf, counted, csv, PRODUCTION, rows } from "../support/requests.mjs";

const series = (length, value) => Array.from({ length }, (_, i) => value(i));
const logistic = (x) => 1 / (1 + Math.exp(-x));
const held = (flag, more) => ({ flag, effect: "review", advice: { text: /\w/ }, ...more });
const clear = { flag: "OK", effect: "none" };

/** Two equally good models, with the shadow's and production's rows then edited. */
function retrain(editShadow = () => {}, editProduction = () => {}, size = 3000) {
  const random = randomSource(1);
  const [production_log, shadow_log] = [[], []];
  for (let input_id = 0; input_id < size; input_id++) {
    const risk = 2 * random.normal() - 1;
    const answer = () => ({
      input_id,
      score: logistic(risk + 0.1 * random.normal()),
      latency_ms: 10 + random.below(10),
    });
    const old = { ...answer(), actual: Number(random.chance(logistic(risk))) };
    const own = answer();
    shadow_log.push({ ...own, ...editShadow(own, input_id, old) });
    production_log.push({ ...old, ...editProduction(old, input_id) });
  }
  return { production_log, shadow_log, comparison: { resamples: 100 } };
}

function amounts(predict, policy) {
  const random = randomSource(2);
  const log = series(1000, (i) => {
    const size = 50 + (i % 100);
    return { actual: size + 5 * random.normal(), ...predict(size + 0.5, random, i) };
  });
  return { log, production: { name: "old" }, shadow: { name: "new" }, comparison: { resamples: 100 }, ...policy };
}

const withRegion = (_, i) => ({ region: i < 40 ? "small" : "large" });
const BY_REGION = { columns: { segments: ["region"] } };

testCases({
  "a retrain is clear of everything": [retrain(), { status: "PASS", next: [] }],

  "failures on 0.8% where production has none": [
    retrain((_, i) => (i % 125 === 0 ? { error: "timeout" } : {})),
    { failure_rate: held("FAILS_MORE", { values: { production: 0, shadow: 24 / 3000 } }) },
  ],
  "failures in both": [
    retrain(
      (_, i) => ({ error: i % 125 === 0 }),
      (_, i) => ({ error: i % 125 === 1 }),
    ),
    { failure_rate: clear, "coverage[shadow]": clear },
  ],
  "a slow far tail": [
    retrain((_, i) => (i % 25 === 0 ? { latency_ms: 1900 } : {})),
    {
      "operational_delta[latency_p95]": clear,
      "operational_delta[latency_p99]": held("SLOWER", { values: { ratio: 100 } }),
    },
  ],
  "latency in seconds": [
    retrain((row) => ({ latency_ms: row.latency_ms / 1000 })),
    { "operational_delta[latency_p95]": held("CHECK_UNITS") },
  ],
  "quick failures do not lower a percentile": [
    // Ten slow requests are 4% of all 250, but 10% of the 100 answered.
    {
      ...retrain(
        (_, i) => (i < 150 ? { latency_ms: 1, error: true } : { latency_ms: i < 160 ? 900 : 20 }),
        undefined,
        250,
      ),
      criteria: { max_latency_p95: 50 },
    },
    { metrics: { shadow_latency_p95: 900 }, max_latency_p95: { flag: "CRITERION_FAILED" } },
  ],

  "twice the alerts, without labels": [
    counted([",1,1,100", ",0,1,100", ",0,0,800"], { comparison: { metric: "none" } }),
    { decision_rate: held("RATE_MOVED", { values: { rates: { 1: { production: 0.1, shadow: 0.2 } } } }) },
  ],
  "twice the alerts by chance": [
    counted([",1,1,2", ",0,1,2", ",0,0,996"], { comparison: { metric: "none" } }),
    { decision_rate: clear },
  ],
  "under the criteria the rates are only shown": [
    counted([",1,1,100", ",0,1,100", ",0,0,800"], { criteria: { min_agreement_rate: 0.5 }, comparison: false }),
    { status: "PASS", decision_rate: { summary: { value: "10% → 20%" } } },
  ],
  "a mean that moves away from the outcomes": [
    amounts((size) => ({ old: size, new: size * 0.9 })),
    { mean_shift: held("MEAN_MOVED", { values: { production: 100, shadow: 90 } }) },
  ],
  "a mean that moves towards them": [
    amounts((size) => ({ old: size * 0.9, new: size })),
    { mean_shift: { ...clear, detail: /towards the outcomes/ } },
  ],
  "overconfident probabilities": [
    retrain(({ score }) => ({ score: logistic(4 * Math.log(score / (1 - score))) })),
    { challenger_performance: clear, probability_quality: held("PROBABILITIES_WORSE") },
  ],
  "more disagreement where there are no labels": [
    counted(["1,1,1,490", "0,0,0,480", "0,1,1,20", "1,0,1,10", ",1,0,100", ",0,1,100", ",0,0,800"]),
    { unlabelled_requests: held("UNLABELLED_DIFFERS", { values: { labelled: 0.01, unlabelled: 0.2 } }) },
  ],

  "a small segment that is always wrong": [
    { ...retrain((_, i, old) => (i < 40 ? { score: old.actual ? 0.4 : 0.6 } : {}), withRegion), ...BY_REGION },
    { "subgroup_regression[region=small]": { kind: "skipped" }, "local_harm[region=small]": held("LOCAL_HARM") },
  ],
  "a segment with no answers left": [
    { ...retrain(undefined, withRegion), shadow_log: retrain().shadow_log.slice(40), ...BY_REGION },
    {
      "local_harm[region=small]": held("LOCAL_HARM", { detail: /lost or failed requests goes from 0% to 100% on 40/ }),
    },
  ],
  "one class of several": [
    counted(["a,a,a,5000", "b,b,b,5000", "b,a,a,500", "c,c,a,40", "c,c,c,160"]),
    { "local_harm[actual=c]": held("LOCAL_HARM", { detail: /from 0% to 20% on 200/ }) },
  ],
  "a class of twelve that is always missed": [
    counted(["a,a,a,2000", "b,b,b,2000", "b,a,a,500", "c,c,a,12"]),
    { "local_harm[actual=c]": held("LOCAL_HARM") },
  ],
  "an incident of production's does not hold the shadow": [
    {
      ...retrain(undefined, ({ score }, time) => ({ time, score: time >= 300 && time < 400 ? 1 - score : score })),
      columns: { time: "time" },
    },
    { status: "PASS", units_of_evidence: undefined },
  ],
  "an hour in the middle of the log": [
    {
      ...retrain(
        (_, i, old) => (i >= 1500 && i < 1560 ? { score: old.actual ? 0.1 : 0.9 } : {}),
        (_, i) => ({ time: 1.8e9 + 60 * i }),
      ),
      columns: { time: "time" },
    },
    { local_harm: held("LOCAL_HARM", { subject: /from 2027-01-16 0[89]:\d\d:00 UTC to 2027-01-16 (09|10):/ }) },
  ],
  "a shadow's log that ends a little sooner has lost no window": [
    {
      ...retrain(undefined, (_, i) => ({ time: i })),
      shadow_log: retrain().shadow_log.slice(0, -28),
      columns: { time: "time" },
    },
    { local_harm: clear },
  ],
  "the outcomes of zero that MAPE leaves out": [
    amounts(
      (size, random, i) =>
        i % 10 === 0 ? { actual: 0, old: 1, new: 9 } : { old: size, new: size + random.normal() / 9 },
      {
        comparison: { metric: "mape", resamples: 100 },
      },
    ),
    {
      challenger_performance: { detail: /1,000 requests, of which it leaves out 100/ },
      "local_harm[actual=0]": held("LOCAL_HARM", { detail: /from 1 to 9 on 100/ }),
    },
  ],

  "half the scores are production's": [
    retrain((_, i, old) => (i % 2 ? { score: old.score } : {})),
    { copied_outputs: held("OUTPUTS_COPIED", { values: { value: 0.5 } }) },
  ],
  "a copy through 32 bits": [
    retrain((_, i, old) => (i % 2 ? { score: Math.fround(old.score) } : {})),
    { copied_outputs: held("OUTPUTS_COPIED", { values: { value: 0.5 } }) },
  ],
  "a copy to four decimals": [
    retrain((_, i, old) => (i % 2 ? { score: Number(old.score.toFixed(4)) } : {})),
    { copied_outputs: held("OUTPUTS_COPIED") },
  ],
  "inverted scores, without labels": [
    { ...retrain(({ score }) => ({ score: 1 - score })), comparison: { metric: "none" } },
    { plausible_skill: held("NO_SKILL", { detail: /The models agree on/ }) },
  ],
  "a copy that is meant": [
    { ...retrain((_, __, old) => ({ score: old.score })), comparison: { max_copied_share: 1 } },
    { status: "PASS" },
  ],
  "coarse scores tie honestly": [
    retrain(
      ({ score }) => ({ score: Math.round(score * 25) / 25 }),
      ({ score }) => ({ score: Math.round(score * 25) / 25 }),
    ),
    { copied_outputs: clear },
  ],
  "decisions no better than chance": [
    counted(["1,1,1,250", "1,0,0,250", "0,1,1,249", "0,0,0,250", "0,1,0,1"]),
    { plausible_skill: held("NO_SKILL") },
  ],
  "a constant amount": [amounts((size) => ({ old: 3 * size, new: 100.5 })), { plausible_skill: held("NO_SKILL") }],
  "a score that is the outcome": [
    retrain(({ score }, _, old) => ({ score: (9 * old.actual + score) / 10 })),
    { plausible_skill: held("TOO_GOOD") },
  ],

  "the same log twice, under the criteria": [
    { production_log: PRODUCTION, shadow_log: PRODUCTION, criteria: { min_accuracy_gain: 0 }, comparison: false },
    { comparison_integrity: held("IDENTICAL_LOGS") },
  ],
  "but a plain request keeps its result": [
    { production_log: PRODUCTION, shadow_log: PRODUCTION, criteria: { min_accuracy_gain: 0 }, report: true },
    { promote: true },
  ],
  "the outcome's own column": [
    counted(["1,0,0,5", "0,0,0,5"], { shadow: { name: "actual" }, criteria: { min_accuracy_gain: 0 } }),
    { status: "BLOCKED", comparison_integrity: { flag: "OUTCOME_AS_ANSWER" } },
  ],

  "a margin as a percentage": [
    counted(["1,1,1,400", "0,0,0,400", "0,1,1,200"], { comparison: { margin: "2%", guardrails: { recall: "5 %" } } }),
    { challenger_performance: { values: { margin: 0.016 } }, challenger_guardrails: { values: { margin: 0.05 } } },
  ],
  "a margin that spans the metric": [
    counted(["1,1,0,9"], { comparison: { margin: 2 } }),
    /whole range of accuracy.*"2%"/,
  ],
  "a guardrail's too": [
    counted(["1,1,0,9"], { comparison: { guardrails: { f1: "100%" } } }),
    /guardrails.f1: 100% spans/,
  ],
  "a margin in words": [counted(["1,1,0,9"], { comparison: { margin: "two" } }), /or a percentage such as "2%"/],
  "predictions of either sign have no dislocation": [
    amounts((size) => ({ old: size - 100, new: size - 99 })),
    { prediction_dislocation: { flag: "NOT_APPLICABLE" } },
  ],
});

test("risk scores that are read as classes are refused with the flags that mend it", (t) => {
  const random = randomSource(3);
  const log = series(2000, () => {
    const actual = Number(random.chance(0.4));
    const decile = (skill) => 1 + Math.floor(10 * logistic(skill * (actual - 0.5) + random.normal()));
    return { actual, old: decile(2), new: decile(0.5) };
  });
  const { shadowgate } = scratch(t, { "log.csv": csv(log) });
  const asClasses = shadowgate("log.csv --production old --shadow new -f json");
  assert.match(checkOf(JSON.parse(asClasses.stdout), "comparison_integrity").detail, /--production-score/);
  const flags = "--production-score old --shadow-score new --production-threshold 6 --shadow-threshold 6 --margin 2%";
  const asScores = JSON.parse(shadowgate(`log.csv ${flags} -f json`).stdout);
  assert.equal(checkOf(asScores, "challenger_performance", "roc_auc").flag, "CHALLENGER_WORSE");
  assert.equal(checkOf(asScores, "comparison_integrity").flag, "OK");
});

test("a guardrail passes at the undivided error rate, and shows harm at its share", async () => {
  const lines = ["1,1,1,400", "0,0,0,400", "1,0,1,30", "1,1,0,20"];
  const recall = async (guardrails, confidence) =>
    checkOf(await evaluate(counted(lines, { comparison: { guardrails, confidence } })), "challenger_guardrails").values;
  const together = await recall(["recall", "f1"], 0.95);
  assertClose(
    [together.ci_low, together.ci_high],
    [(await recall(["recall"], 0.95)).ci_low, (await recall(["recall"], 0.975)).ci_high],
  );
});

test("checks that found nothing share a line", async () => {
  const text = toText(await evaluate(retrain()));
  assert.match(text, /PASS +\d+ checks for accidents +nothing found/);
  assert.doesNotMatch(text, /Logs are comparable|P99/);
});

test("scores that are all NaN are held, directly and from counts", async (t) => {
  const decided = ({ score }) => ({ prediction: Number(score >= 0.5) });
  const { comparison: _, ...logs } = retrain((row) => ({ ...decided(row), score: "NaN" }), decided);
  for (const request of [logs, { log: await countInDuckDb(t, logs, {}) }])
    assert.notEqual((await evaluate(request)).report.status, "PASS");
});

test("a table of counts does not pass a latency that quick failures may have lowered", async (t) => {
  const answers = { prediction: series(1000, (i) => i % 2) };
  const logs = {
    production_log: rows(answers),
    shadow_log: rows({
      ...answers,
      error: series(1000, (i) => i < 400),
      latency_ms: series(1000, (i) => (i < 960 ? 5 : 900)),
    }),
  };
  const policy = { criteria: { max_latency_p95: 50 }, comparison: false, data: { min_coverage: 0.5 } };
  assert.equal((await evaluate({ ...logs, ...policy })).report.status, "BLOCKED");
  const result = await evaluate({ log: await countInDuckDb(t, logs, policy), ...policy });
  assert.deepEqual(checkOf(result, "rounding").values.could_flip, ["P95 latency"]);
});
