// Messy logs for `shadowgate sql`, and what their table of counts must have in common with the direct run.
import assert from "node:assert/strict";
import { assertClose, fitsReportSchema } from "./cases.mjs";
import { randomSource } from "./random.mjs";
import { changed, SHADOW } from "./requests.mjs";

const logistic = (x) => 1 / (1 + Math.exp(-x));
const timeOf = (minutes) => new Date(Date.UTC(2027, 0, 1) + minutes * 60_000).toISOString();

/** Some requests are lost, repeated, failed, unlabelled or of another kind, and the two logs spell ids differently. */
function messyLogs(size, describe) {
  const random = randomSource(size);
  const logs = { production_log: [], shadow_log: [], labels: [] };
  for (let id = 1; id <= size; id++) {
    const { answer, actual, ...attributes } = describe(random);
    const time = timeOf(id);
    for (const [model, log] of [logs.production_log, logs.shadow_log].entries()) {
      if (random.chance(0.003)) continue;
      const input_id = model === 0 ? id : random.pick([`${id}`, ` ${id}\t`, `${id}.0`]);
      const row = { input_id, type: "response", time, ...(model === 0 && attributes), ...answer(model) };
      if (random.chance(0.002)) row.error = `timed out after ${id} ms`;
      else if (random.chance(0.1)) row.error = random.pick(["None", "false", "", "0"]);
      log.push(row);
      if (random.chance(0.02)) log.push({ ...row, ...answer(model), time: timeOf(id + random.pick([-9, 9])) });
      if (random.chance(0.02)) log.push({ ...row });
      if (random.chance(0.05)) log.push({ input_id: random.pick([input_id, null]), type: "request", time });
    }
    if (random.chance(0.9)) logs.labels.push({ request: id, time, actual });
    if (random.chance(0.01)) logs.labels.push({ request: id + size, time, actual });
  }
  return Object.fromEntries(Object.entries(logs).map(([key, log]) => [key, random.shuffled(log)]));
}

const MESSY = {
  label_columns: { id: "request" },
  data: { where: { type: "response" }, duplicates: "last" },
};

const groupsOf = (random) => ({
  region: random.pick(["north", "south", " south", "east", null]),
  sex: random.pick(["female", "male"]),
  age: 20 + random.below(30),
});

function labelsScenario() {
  const logs = messyLogs(6000, (random) => {
    const actual = Number(random.chance(0.3));
    const answer = (model) => {
      const prediction = random.chance(0.85 + 0.03 * model) ? actual : 1 - actual;
      const spelt = model === 0 ? prediction === 1 : random.pick([`${prediction}`, `${prediction}.0`]);
      return { prediction: random.chance(0.002) ? null : spelt, latency_ms: 10 + random.below(40), cost: 2 + model };
    };
    return { answer, actual, ...groupsOf(random) };
  });
  const policy = {
    ...MESSY,
    columns: { time: "time", segments: ["region", "age"], protected: ["sex"] },
    criteria: { min_accuracy_gain: 0, max_latency_p95: 48, min_agreement_rate: 0.5 },
    comparison: { guardrails: ["f1", "recall", "quadratic_kappa"], resamples: 200, gate_champion: true },
    limits: { metrics: { precision: 0.6 }, max_cost: 4, max_error_rate: 0.05, fairness: { equalised_odds: 0.1 } },
  };
  return { logs, policy, rounded: [] };
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: Spark would fill this in.
const ODD_VALUE = 'it\'s \\ "odd"; ${env:HOME} -- é';
const ODD_NAME = "we\"ird `name'; --";

function namesScenario() {
  const classes = ["cat", "dog", ODD_VALUE, "NA"];
  const logs = messyLogs(3000, (random) => {
    const actual = random.pick(classes);
    const answer = () => ({
      out: { labels: [random.chance(0.8) ? actual.toUpperCase() : random.pick(classes), "x"] },
      status: random.chance(0.99) ? 200 : random.pick([204, 500]),
      [ODD_NAME]: random.chance(0.9) ? ODD_VALUE : "other",
    });
    return { answer, actual, exposure: random.pick([0.5, 1, 2]), shard: random.below(3) };
  });
  const policy = {
    label_columns: MESSY.label_columns,
    data: {
      where: { type: ["Response", 7], [ODD_NAME]: ODD_VALUE, time: { min: timeOf(100), max: "2027-01-02 23:00" } },
      duplicates: "first",
      label_case: "ignore",
      missing_label: "cat",
    },
    columns: {
      time: "time",
      prediction: "out.labels[0]",
      error: { field: "status", map: { 200: false, 204: false }, default: true },
      weight: "exposure",
      segments: ["shard", ODD_NAME],
    },
    comparison: { metric: "f1", resamples: 200 },
  };
  return { logs, policy, rounded: [] };
}

/** One table has a struct where another has a dotted name, and the labels have neither. */
function spellingsScenario() {
  const logs = messyLogs(2000, (random) => {
    const [actual, zone] = [random.below(2), random.pick(["north", "south"])];
    const answer = (model) => ({
      prediction: random.chance(0.8) ? actual : 1 - actual,
      ...(model === 0 ? { meta: { zones: [{ name: zone }] } } : { "out.tier": random.below(2) }),
      ...(model === 1 && random.chance(0.01) && { " error": "timed out" }),
      [model === 0 ? "Latency ms" : "latency-ms"]: 10 + 20 * model + random.below(5),
      [model === 0 ? "Window Size" : "window_size"]: random.chance(0.99) ? "10" : random.pick(["1_0", "10d"]),
    });
    return { answer, actual };
  });
  const policy = {
    ...MESSY,
    data: { ...MESSY.data, where: { type: "response", "window-size": 10 } },
    columns: { time: "time", segments: ["meta.zones[0].name", "out.tier"] },
  };
  for (const row of logs.shadow_log) delete row.error;
  return { logs, policy, rounded: [] };
}

/** The fields with the default names are no model's. */
function wideScenario() {
  const { production_log, labels } = messyLogs(3000, (random) => {
    const actual = random.below(2);
    const guess = (accuracy) => (random.chance(accuracy) ? actual : 1 - actual);
    return { answer: () => ({ old: guess(0.9), new: guess(0.7), prediction: actual, latency_ms: 5 }), actual };
  });
  const policy = { ...MESSY, columns: { time: "time" }, production: { name: "old" }, shadow: { name: "new" } };
  return { logs: { log: production_log, labels }, policy, rounded: [] };
}

function scoresScenario() {
  const logs = messyLogs(30_000, (random) => {
    const risk = 2 * random.normal() - 1;
    const answer = (model) => ({
      [model === 0 ? "score" : "prediction"]: logistic(risk + (0.6 - 0.3 * model) * random.normal()),
      latency_ms: 20 * Math.exp(0.4 * random.normal()),
      cost: random.uniform(),
    });
    return { answer, actual: Number(random.chance(logistic(risk))), sex: groupsOf(random).sex };
  });
  const policy = {
    ...MESSY,
    columns: { time: "time", protected: ["sex"] },
    production: { threshold: 0.43 },
    criteria: { max_latency_p95: 50 },
    comparison: { guardrails: ["average_precision", "brier", "log_loss", "ece", "f1"] },
    limits: { metrics: { roc_auc: 0.7, brier: 0.3 }, max_cost: 1, fairness: { calibration_gap: 0.1 } },
  };
  return { logs, policy, fineness: 0.25, rounded: ["scores", "latencies", "costs"] };
}

function regressionScenario() {
  const logs = messyLogs(20_000, (random) => {
    const size = 100 * Math.exp(0.5 * random.normal());
    const answer = (model) => ({ prediction: size * (1 + (0.2 - 0.1 * model) * random.normal()) });
    return { answer, actual: size + 10 * random.normal(), sex: groupsOf(random).sex };
  });
  const policy = {
    ...MESSY,
    task: "regression",
    columns: { time: "time", protected: ["sex"] },
    comparison: { guardrails: ["mae"] },
    limits: { metrics: { rmse: 30 }, fairness: { mean_gap: 0.1, error_parity: 0.2 } },
  };
  return { logs, policy, fineness: 0.5, rounded: ["amounts"] };
}

function gradesScenario() {
  const { labels: _, ...logs } = messyLogs(4000, (random) => ({
    answer: (model) => ({ grade: Math.min(1, random.uniform() + 0.1 * model) }),
  }));
  return { logs, policy: { data: MESSY.data, columns: { time: "time" } }, fineness: 0.1, rounded: ["grades"] };
}

export const SCENARIOS = {
  "labels, segments, fairness and limits": labelsScenario,
  "odd names, paths, maps, filters and weights": namesScenario,
  "other spellings, and paths that a table lacks": spellingsScenario,
  "scores, latencies and costs": scoresScenario,
  "a wide log": wideScenario,
  regression: regressionScenario,
  grades: gradesScenario,
};

const TIMED = { columns: { time: "time" }, data: { duplicates: "last" } };
const timed = SHADOW.map((row) => ({ ...row, time: 5 }));

/** A shadow log to go with PRODUCTION, a policy, and the message. */
export const FAULTS = {
  "a repeated id": [[...SHADOW, SHADOW[1]], {}, /shadow table, field "input_id": for the id "2".*is repeated/],
  "a missing id": [changed(SHADOW, 1, { input_id: null }), {}, /shadow table, field "input_id": a row has no id/],
  "repeats at one time": [[...timed, { ...timed[1], prediction: 0 }], TIMED, /"time": for the id "2".*very same time/],
  "a repeat with no time": [[...timed, SHADOW[1]], TIMED, /no time to choose by/],
  "a negative latency": [changed(SHADOW, 2, { latency_ms: -1 }), {}, /"latency_ms": for the id "3".*negative/],
  "a word for a latency": [
    SHADOW.map((row) => ({ ...row, latency_ms: "slow" })),
    {},
    /"latency_ms".*not a finite number/,
  ],
  "a status for an error": [changed(SHADOW, 0, { error: 200 }), {}, /"error".*could mean success or failure/],
  "a status that is not mapped": [
    changed(SHADOW, 0, { error: 500 }),
    { columns: { error: { field: "error", map: { 200: false } } } },
    /not in the map/,
  ],
  "a word that may be a missing status": [
    changed(SHADOW, 0, { error: "None" }),
    { columns: { error: { field: "error", map: { 200: false }, default: true } } },
    /"error".*could be a value or a missing one/,
  ],
  "a word that may be missing, under a filter": [
    changed(SHADOW, 0, { type: "NA" }),
    { data: { where: { type: null } } },
    /"type".*could be a value or a missing one/,
  ],
  "a list for a prediction": [SHADOW.map((row) => ({ ...row, prediction: ["cat"] })), {}, /"prediction".*holds lists/],
  "a struct for a segment": [
    SHADOW.map((row) => ({ ...row, place: { region: "north" } })),
    { columns: { segments: ["place"] } },
    /"place".*holds lists or structs/,
  ],
  "an index into text": [
    SHADOW.map((row) => ({ ...row, out: "[1, 0]" })),
    { shadow: { columns: { prediction: "out[0]" } } },
    /"out\[0\]".*only through structs and arrays/,
  ],
  "an index into JSON": [
    changed(changed(SHADOW, 0, { out: [200, true] }), 1, { out: 200 }),
    { shadow: { columns: { error: "out[1]" } } },
    /"out\[1\]".*only through structs and arrays/,
  ],
  "an index past every array": [
    SHADOW.map((row) => ({ ...row, out: [true] })),
    { shadow: { columns: { error: "out[1]" } } },
    /no row has the field "out\[1\]"/,
  ],
  "a flag for a latency": [SHADOW.map((row) => ({ ...row, latency_ms: true })), {}, /not a finite number/],
  "a latency with a unit": [
    SHADOW.map((row) => ({ ...row, latency_ms: row.input_id === 1 ? "1d" : "1_0" })),
    {},
    /not a finite number/,
  ],
  "outcomes that differ": [changed(SHADOW, 0, { actual: 0 }), {}, /field "actual": this request has 0 here, but 1/],
  "amounts that differ": [
    changed(SHADOW, 0, { actual: 0.5 }),
    { task: "regression" },
    /for the id "1".*different outcomes/,
  ],
  "amounts with no task": [changed(SHADOW, 0, { actual: 0.5 }), {}, /Set task to regression/],
  "a filter's value in another case": [
    SHADOW.map((row) => ({ ...row, type: "Live" })),
    { data: { where: { type: "live" } } },
    /"type".*letter case/,
  ],
  "a filter on no column": [
    SHADOW,
    { data: { where: { tpye: "live" } } },
    /none of the query's tables has the column "tpye"/,
  ],
  "a segment on no column": [SHADOW, { columns: { segments: ["regoin"] } }, /no row has the field "regoin"/],
  "a named latency on no column": [SHADOW, { columns: { latency: "ms" } }, /no row has the field "ms"/],
  "a named error on no column": [SHADOW, { columns: { error: "status" } }, /no row has the field "status"/],
  "no request in common": [SHADOW.map((row) => ({ ...row, input_id: -row.input_id })), {}, /no request in both tables/],
};

/** The arguments of `shadowgate sql`, for tables that are named as the logs are. */
export function sqlArguments({ logs, fineness = 1 }, dialect) {
  const labels = logs.labels ? ["--labels", "labels"] : [];
  return [
    "sql",
    ...(logs.log ? ["log", "log"] : ["production_log", "shadow_log"]),
    ...labels,
    "--dialect",
    dialect,
    "--fineness",
    `${fineness}`,
    "--policy",
    "policy",
  ];
}

// Time is not counted, so there is no rate of requests.
function withoutDays({ values: { days_needed: _, ...values }, ...check }) {
  return JSON.parse(JSON.stringify({ ...check, values }).replace(/, or [\d,]+ more days? at the present rate,/, ""));
}

function assertWithinRounding(counted, direct, place) {
  const { rounding } = counted;
  for (const key of ["delta", "value", "ratio"]) {
    if (direct[key] != null) assert.ok(Math.abs(counted[key] - direct[key]) <= rounding + 1e-12, `${place}: ${key}`);
  }
  // Other cells draw other resamples, which moves an end by a few percent of the width.
  const allowed = rounding + 0.2 * (direct.ci_high - direct.ci_low);
  for (const key of direct.ci_low == null ? [] : ["ci_low", "ci_high"])
    assert.ok(Math.abs(counted[key] - direct[key]) <= allowed, `${place}: ${key}`);
}

export function assertAgrees(counted, direct, { rounded }) {
  assert.ok(fitsReportSchema(counted));
  // A check gives the same answer, or says that it cannot.
  const unchecked = counted.report.checks.filter(
    ({ kind, detail }) => kind === "skipped" && /table of counts/.test(detail),
  );
  const isChecked = (check) => !unchecked.some(({ name }) => name === check.name);
  const checks = counted.report.checks.slice(0, -1).filter(isChecked);
  const directChecks = direct.report.checks.filter(isChecked);
  if (rounded.length === 0) assert.ok(unchecked.every(({ name }) => name === "local_harm"));
  assert.deepEqual(counted.report.checks.at(-1).values.rounded, rounded);
  assert.deepEqual(counted.report.data, direct.report.data);
  assert.deepEqual(counted.report.policy, direct.report.policy);
  assert.equal(counted.report.status, direct.report.status);
  const placeOf = ({ name, subject }) => `${name} ${subject}`;
  assert.deepEqual(checks.map(placeOf), directChecks.map(placeOf));
  if (rounded.length === 0) {
    assert.deepEqual(counted.metrics, direct.metrics);
    assert.deepEqual(
      [counted.report.charts, counted.report.champion_gate],
      [direct.report.charts, direct.report.champion_gate],
    );
  }
  for (const [index, check] of checks.entries()) {
    const expected = directChecks[index];
    const { rounding, worst_case_rounding, worst_case_delta } = check.values;
    if (check.subject === "cost" && rounded.includes("costs"))
      assertClose(check.values.ratio, expected.values.ratio, 1e-12);
    if (rounding) assertWithinRounding(check.values, expected.values, placeOf(check));
    else if (worst_case_rounding) assertClose(worst_case_delta, expected.values.worst_case_delta, worst_case_rounding);
    else if (rounded.includes("amounts") && check.name === "prediction_dislocation")
      assertClose(check.values, expected.values, 1e-12);
    else if (rounded.includes("amounts") && check.name === "mean_shift") assertClose(check, expected, 1e-9);
    else assert.deepEqual(check, withoutDays(expected));
  }
}
