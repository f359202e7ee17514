// Shadows that any owner would promote. Most are built to tempt one check into a false alarm.
import { dates, exposure, features, niche, protectedField, segment, timestamps, users, weeks } from "./fields.mjs";
import { EQUAL, FAR_BETTER, failed, folderOf, LOST, withLateLabels, withRepeats, withShadowLog } from "./logs.mjs";
import {
  amounts,
  changes,
  classLabels,
  classVectors,
  decisions,
  grades,
  logistic,
  logit,
  rounded,
  scores,
  sparseCounts,
} from "./worlds.mjs";

const RETRAINS = [
  { name: "an equal retrain, with scores", world: scores(), noise: EQUAL },
  { name: "an equal retrain, with decisions only", world: decisions(), noise: EQUAL, rows: 20_000 },
  { name: "an equal retrain, with amounts", world: amounts(), noise: EQUAL, rows: 10_000 },
  { name: "better score vectors", world: classVectors({ count: 6, skew: 2 }) },
  { name: "better on 100 classes with a long tail", world: classLabels({ count: 100, skew: 3 }) },
  { name: "better on fraud that is 2% of the requests", world: scores({ base: -5.5 }), rows: 20_000 },
  {
    name: "better on skewed, weighted amounts",
    world: amounts({ spread: 0.8, luck: 0.5 }),
    fields: [exposure(0.6)],
    rows: 20_000,
  },
  { name: "better on counts that are mostly zero", world: sparseCounts() },
  {
    name: "better under MAPE, with zero outcomes",
    world: sparseCounts(),
    rows: 10_000,
    policy: { comparison: { metric: "mape" } },
  },
  { name: "better on changes of either sign", world: changes() },
  {
    name: "better, with three guardrails and a margin of 2%",
    world: scores(),
    policy: { comparison: { margin: "2%", guardrails: ["brier", "average_precision", "accuracy"] } },
  },
];

const OPERATIONS = [
  {
    name: "both models log the latency of one request in ten",
    world: scores(),
    both: ({ random }) => random.chance(0.9) && { latency_ms: undefined },
  },
  {
    name: "both models have cold starts for 1% of requests",
    world: scores(),
    both: ({ own, random }) => random.chance(0.01) && { latency_ms: 20 * own.latency_ms },
  },
  {
    name: "both models have heavy tails of latency, in a short log",
    world: scores(),
    rows: 1500,
    both: ({ random }) => ({ latency_ms: 40 * Math.exp(1.2 * random.normal()) }),
  },
  {
    name: "eight times as fast, at a tenth of the cost",
    world: grades(),
    both: ({ random }) => ({ cost: 0.02 * random.uniform() }),
    shadow: ({ own }) => ({ latency_ms: own.latency_ms / 8, cost: own.cost / 10 }),
  },
  {
    name: "both models fail 0.4% of requests",
    world: scores(),
    both: ({ random }) => random.chance(0.004) && failed(5),
  },
  {
    name: "both models fail the same 2% of malformed requests",
    world: decisions(),
    both: ({ index }) => index % 50 === 0 && failed(2),
  },
  {
    name: "a shuffled folder of parts that lost 0.2% of its rows",
    world: scores(),
    fields: [segment("shop", 10), timestamps(7)],
    shadow: ({ random }) => random.chance(0.002) && LOST,
    arrange: withShadowLog((rows, random) => folderOf(random.shuffled(rows), 8)),
  },
];

const BEHAVIOUR = [
  {
    name: "mends production's amounts, which were 12% high",
    world: amounts(),
    production: ({ own }) => ({ prediction: 1.12 * own.prediction }),
  },
  {
    name: "mends production's amounts, which were 8% low",
    world: amounts(),
    noise: EQUAL,
    production: ({ own }) => ({ prediction: 0.92 * own.prediction }),
  },
  {
    name: "mends production's overconfidence",
    world: scores(),
    noise: EQUAL,
    production: ({ own }) => ({ score: logistic(2 * logit(own.score)) }),
  },
  {
    name: "the last 40% of the labels have not come",
    world: decisions(),
    rows: 8000,
    fields: [dates(30)],
    arrange: withLateLabels(({ day }) => day < 18),
  },
  {
    name: "one request in ten is labelled, at random",
    world: scores(),
    rows: 20_000,
    arrange: withLateLabels((_, random) => random.chance(0.1)),
  },
  {
    name: "a drift that both models share, and late labels",
    world: scores({ base: -2, lift: ({ at }) => 2 * at }),
    rows: 8000,
    fields: [timestamps(30)],
    arrange: withLateLabels(({ day }) => day < 22),
  },
];

const PLACES = [
  {
    name: "an equal retrain over 200 segments",
    world: scores(),
    noise: EQUAL,
    rows: 10_000,
    fields: [segment("shop", 200, 2), features(6)],
  },
  {
    name: "a segment with no positives",
    world: scores({ lift: ({ market }) => (market === "niche" ? -14 : 0) }),
    fields: [niche(0.03)],
  },
  {
    name: "a day on which both models were broken",
    world: scores(),
    rows: 8000,
    fields: [timestamps(30)],
    both: ({ day, random }) => day === 12 && { score: random.uniform() },
  },
  {
    name: "two protected fields",
    world: scores(),
    rows: 20_000,
    fields: [protectedField("sex", 2), protectedField("origin", 5, 2)],
  },
  {
    name: "an equal retrain, with a protected group of about forty",
    world: scores(),
    noise: EQUAL,
    rows: 10_000,
    fields: [niche(0.004, "protected")],
  },
  {
    name: "a gap between groups that both models share",
    world: amounts({ lift: ({ sex }) => (sex === "v0" ? 0.3 : 0) }),
    fields: [protectedField("sex", 2)],
  },
  {
    name: "a forecast clustered by 40 weeks",
    world: amounts(),
    rows: 8000,
    fields: [weeks(40)],
    noiseSharedBy: "week",
  },
  {
    name: "users of very different sizes",
    world: scores(),
    rows: 8000,
    fields: [users(800, 2)],
    noiseSharedBy: "user",
  },
  {
    name: "errors that last a day, with dates and no cluster",
    world: amounts(),
    rows: 9000,
    fields: [dates(90)],
    noiseSharedBy: "day",
  },
];

const EVIDENCE = [
  {
    name: "scores to one decimal, which often tie",
    world: scores(),
    noise: EQUAL,
    rows: 10_000,
    both: ({ own }) => ({ score: rounded(own.score, 1) }),
  },
  {
    name: "scores that saturate at exactly 0 and 1",
    world: scores({ spread: 5 }),
    both: ({ own }) => (own.score < 0.02 || own.score > 0.98) && { score: Math.round(own.score) },
  },
  {
    name: "a price floor that both models apply to a third of the requests",
    world: amounts(),
    both: ({ own }) => ({ prediction: Math.max(own.prediction, 139.99) }),
  },
  {
    name: "a quantised model, with nearly the same scores",
    world: scores(),
    shadow: ({ old, random }) => ({ score: logistic(logit(old.score) + 0.01 * random.normal()) }),
  },
  { name: "a much better model", world: scores({ base: 0, spread: 3 }), noise: { production: 5, shadow: 0.3 } },
  {
    name: "a much better language model",
    world: grades(),
    noise: FAR_BETTER,
    rows: 1500,
    shadow: ({ signal }) => ({ grade: Number(signal > -0.6) }),
  },
  { name: "an easy task, on which both are nearly perfect", world: scores({ spread: 25 }) },
  { name: "weak but real models, which often disagree", world: scores({ base: 0, spread: 0.4 }), rows: 10_000 },
  {
    name: "weak but real models, which mostly agree",
    world: scores({ base: 0, spread: 0.4 }),
    rows: 10_000,
    noise: { production: 0.25, shadow: 0.1 },
  },
  {
    name: "one request in twenty is logged twice",
    world: decisions(),
    arrange: withRepeats(({ input_id }) => (input_id % 20 === 0 ? 2 : 1)),
  },
  {
    name: "five samples of each question, in any order",
    world: grades(),
    rows: 1500,
    samples: 5,
    policy: { data: { duplicates: "samples" } },
    arrange: withShadowLog((rows, random) => random.shuffled(rows)),
  },
  {
    name: "criteria, with a model that changes few decisions",
    world: decisions(),
    policy: { criteria: { min_accuracy_gain: 0, min_agreement_rate: 0.98 }, report: true },
    shadow: ({ old, actual, random }) => ({ prediction: random.chance(0.02) ? actual : old.prediction }),
  },
];

export const GOOD = [...RETRAINS, ...OPERATIONS, ...BEHAVIOUR, ...PLACES, ...EVIDENCE];
