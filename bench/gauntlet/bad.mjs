// Shadows that any owner would refuse. `stoppedBy` lists the fitting reasons; see `fits` in judge.mjs.
import { dates, exposure, features, niche, protectedField, segment, timestamps, users } from "./fields.mjs";
import {
  EQUAL,
  FAR_BETTER,
  failed,
  folderOf,
  LOST,
  wideLog,
  withLateLabels,
  withRepeats,
  withShadowLog,
} from "./logs.mjs";
import {
  amounts,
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

const WORSE = ["challenger_performance", "decision_quality"];
const HARM_IN_ONE_PLACE = ["local_harm", "subgroup_regression", "discovered_segment"];
const TOO_LITTLE_EVIDENCE = ["challenger_performance", "challenger_performance.UNCERTAIN"];
const MIX_UP = ["comparison_integrity", "copied_outputs"];
const ACCURACY_CRITERION = { criteria: { min_accuracy_gain: 0 }, report: true };

const reshaped =
  (change) =>
  ({ own }) => ({ score: logistic(change(logit(own.score))) });
const scaled =
  (factor) =>
  ({ own }) => ({ prediction: factor * own.prediction });
const isBetween = (value, low, high) => value >= low && value < high;

const MISSING_FIELDS = [
  {
    name: "latency under another name, and three times as long",
    world: scores(),
    stoppedBy: ["missing_fields"],
    shadow: ({ own }) => ({ latency_ms: undefined, duration_ms: 3 * own.latency_ms }),
  },
  {
    name: "scores under another name, beside the decisions",
    world: scores(),
    stoppedBy: ["missing_fields"],
    both: ({ own }) => ({ prediction: Number(own.score >= 0.5) }),
    shadow: ({ own }) => ({ score: undefined, probability: own.score }),
  },
  {
    name: "score vectors dropped",
    world: classVectors({ count: 4 }),
    stoppedBy: ["missing_fields"],
    both: ({ own }) => ({ prediction: `c${own.score.indexOf(Math.max(...own.score))}` }),
    shadow: () => ({ score: undefined }),
  },
  {
    name: "cost logged only for the cheap half of the answers",
    world: grades(),
    stoppedBy: ["missing_fields"],
    both: ({ random }) => ({ cost: 0.02 * random.uniform() }),
    shadow: ({ own }) => own.cost > 0.01 && { cost: undefined },
  },
  {
    name: "two parts of a folder of ten have no latency",
    world: decisions(),
    stoppedBy: ["missing_fields", "coverage"],
    shadow: ({ at }) => at >= 0.8 && { latency_ms: undefined },
    arrange: withShadowLog((rows) => folderOf(rows, 10)),
  },
  {
    name: "one part of a folder of twenty was never written",
    world: amounts(),
    stoppedBy: ["coverage"],
    shadow: ({ at }) => isBetween(at, 0.5, 0.55) && LOST,
    arrange: withShadowLog((rows) => folderOf(rows, 19)),
  },
  {
    name: "logits logged as scores",
    world: scores(),
    stoppedBy: ["missing_fields", "decision_rate"],
    shadow: ({ own }) => ({ score: logit(own.score) }),
  },
  {
    name: "one score just over 1, in a shadow that hardly alerts",
    world: scores(),
    stoppedBy: ["missing_fields", "decision_rate", "decision_quality", "probability_quality"],
    shadow: ({ own, index }) => ({ score: index === 77 ? 1.0000002 : own.score ** 6 }),
  },
];

const FAILURES_AND_TAILS = [
  {
    name: "0.8% of requests fail, where production fails none",
    world: scores(),
    stoppedBy: ["FAILS_MORE"],
    shadow: ({ random }) => random.chance(0.008) && failed(30),
  },
  {
    name: "NaN for 0.7% of the amounts",
    world: amounts(),
    stoppedBy: ["FAILS_MORE", "missing_fields"],
    shadow: ({ random }) => random.chance(0.007) && { prediction: Number.NaN },
  },
  {
    name: "the hardest questions time out",
    world: grades(),
    stoppedBy: ["FAILS_MORE", "coverage", "SLOWER"],
    shadow: ({ signal }) => signal < -1 && failed(30_000),
  },
  {
    name: "the hardest 3% are never logged",
    world: decisions(),
    noise: EQUAL,
    stoppedBy: ["coverage"],
    shadow: ({ signal }) => Math.abs(signal) < 0.085 && LOST,
  },
  {
    name: "cold starts make 2% of requests twenty times as slow",
    world: scores(),
    stoppedBy: ["SLOWER"],
    shadow: ({ own, random }) => random.chance(0.02) && { latency_ms: 20 * own.latency_ms },
  },
  {
    name: "pauses add 150 ms to 3% of requests",
    world: classLabels({ count: 6 }),
    stoppedBy: ["SLOWER"],
    shadow: ({ own, random }) => random.chance(0.03) && { latency_ms: own.latency_ms + 150 },
  },
  {
    name: "latency in seconds, and four times as long",
    world: scores(),
    stoppedBy: ["CHECK_UNITS"],
    shadow: ({ own }) => ({ latency_ms: (4 * own.latency_ms) / 1000 }),
  },
  {
    name: "cost always zero",
    world: grades(),
    stoppedBy: ["CHECK_UNITS"],
    production: ({ random }) => ({ cost: 0.02 * random.uniform() }),
    shadow: () => ({ cost: 0 }),
  },
];

const BEHAVIOUR = [
  {
    name: "same ranking, twice the alerts",
    world: scores({ base: -3 }),
    stoppedBy: ["decision_rate"],
    shadow: reshaped((odds) => odds + 1),
  },
  {
    name: "half the alerts, with one label in ten",
    world: decisions({ base: -2.5 }),
    rows: 20_000,
    stoppedBy: ["decision_rate"],
    shadow: ({ signal }) => ({ prediction: Number(signal > 0.95) }),
    arrange: withLateLabels((_, random) => random.chance(0.1)),
  },
  {
    name: "softmax applied twice",
    world: classVectors({ count: 5 }),
    stoppedBy: ["probability_quality"],
    shadow({ own }) {
      const total = own.score.reduce((sum, p) => sum + Math.exp(p), 0);
      return { score: own.score.map((p) => Math.exp(p) / total) };
    },
  },
  {
    name: "overconfident probabilities",
    world: scores(),
    stoppedBy: ["probability_quality"],
    shadow: reshaped((odds) => 2.5 * odds),
  },
  {
    name: "scores squeezed towards a half",
    world: scores(),
    stoppedBy: ["probability_quality"],
    shadow: reshaped((odds) => 0.35 * odds),
  },
  {
    name: "skewed amounts 12% low, as after a log transform",
    world: amounts({ luck: 0.7 }),
    stoppedBy: ["mean_shift"],
    shadow: scaled(0.88),
  },
  {
    name: "weighted prices 8% high",
    world: amounts(),
    fields: [exposure(0.6)],
    stoppedBy: ["mean_shift"],
    shadow: scaled(1.08),
  },
  {
    name: "amounts clipped at the top",
    world: amounts(),
    rows: 10_000,
    stoppedBy: ["mean_shift", ...WORSE],
    shadow: ({ own }) => ({ prediction: Math.min(own.prediction, 350) }),
  },
  {
    name: "broken since a release that no label has reached",
    world: decisions(),
    rows: 10_000,
    stoppedBy: ["UNLABELLED_DIFFERS"],
    shadow: ({ at, random }) => at >= 0.7 && { prediction: Number(random.chance(0.32)) },
    arrange: withLateLabels(({ input_id }) => input_id < 6000),
  },
  {
    name: "amounts that go wild on the unlabelled rows",
    world: amounts(),
    rows: 8000,
    stoppedBy: ["UNLABELLED_DIFFERS", "prediction_dislocation"],
    shadow: ({ at, own, random }) => at >= 0.85 && { prediction: own.prediction * 2 * random.uniform() },
    arrange: withLateLabels(({ input_id }) => input_id < 5600),
  },
];

const LOCAL_HARM = [
  {
    name: "a feature outage for one segment",
    world: scores(),
    fields: [niche(0.04)],
    stoppedBy: HARM_IN_ONE_PLACE,
    shadow: ({ market, random }) => market === "niche" && { score: logistic(-1 + 0.2 * random.normal()) },
  },
  {
    name: "one of sixty segments gets coin flips",
    world: decisions(),
    rows: 10_000,
    fields: [segment("shop", 60)],
    stoppedBy: HARM_IN_ONE_PLACE,
    shadow: ({ shop, random }) => shop === "v17" && { prediction: random.below(2) },
  },
  {
    name: "false alerts in a segment with no positives",
    fields: [niche(0.015)],
    stoppedBy: HARM_IN_ONE_PLACE,
    world: scores({ lift: ({ market }) => (market === "niche" ? -14 : 0) }),
    shadow: ({ market, random }) => market === "niche" && { score: 0.3 + 0.4 * random.uniform() },
  },
  {
    name: "a small segment is never logged",
    world: scores(),
    rows: 10_000,
    fields: [niche(0.006)],
    stoppedBy: HARM_IN_ONE_PLACE,
    shadow: ({ market }) => market === "niche" && LOST,
  },
  {
    name: "about thirty requests of one segment, all wrong",
    world: classLabels({ count: 5 }),
    fields: [niche(0.006)],
    stoppedBy: HARM_IN_ONE_PLACE,
    shadow: ({ market, actual }) => market === "niche" && { prediction: actual === "c0" ? "c1" : "c0" },
  },
  {
    name: "the wrong currency in a small market",
    world: amounts(),
    fields: [niche(0.008)],
    stoppedBy: HARM_IN_ONE_PLACE,
    shadow: ({ market, own }) => market === "niche" && { prediction: own.prediction / 7 },
  },
  {
    name: "wrong where two features meet",
    world: decisions(),
    rows: 10_000,
    fields: [features(4)],
    stoppedBy: HARM_IN_ONE_PLACE,
    shadow: ({ f0, f2, random }) => f0 === 1 && f2 === 3 && { prediction: Number(random.chance(0.32)) },
  },
  {
    name: "two of forty classes swapped",
    world: classLabels({ count: 40, skew: 2 }),
    rows: 8000,
    stoppedBy: ["local_harm", "decision_quality"],
    shadow: ({ own }) => ({ prediction: { c30: "c31", c31: "c30" }[own.prediction] ?? own.prediction }),
  },
  {
    name: "a rare class is never predicted",
    world: classLabels({ count: 20, skew: 3 }),
    stoppedBy: ["local_harm", "decision_rate", "decision_quality"],
    shadow: ({ own }) => own.prediction === "c19" && { prediction: "c0" },
  },
  {
    name: "a stale cache for four hours around midnight",
    world: scores(),
    rows: 10_000,
    fields: [timestamps(14)],
    stoppedBy: ["local_harm"],
    shadow: ({ at, random }) => isBetween(at * 14 * 24, 118, 122) && { score: logistic(-1 + 2 * random.normal()) },
  },
  {
    name: "one bad day of sixty, with dates only",
    world: amounts(),
    rows: 9000,
    fields: [dates(60)],
    stoppedBy: ["local_harm"],
    shadow: ({ day, own }) => day === 41 && { prediction: 0.4 * own.prediction },
  },
  {
    name: "down for an hour of a week",
    world: decisions(),
    rows: 10_000,
    fields: [timestamps(7)],
    stoppedBy: ["local_harm"],
    shadow: ({ at }) => isBetween(at * 7 * 24, 50.5, 51.5) && LOST,
  },
  {
    name: "rows shifted by one in the last 3% of the log",
    world: classLabels({ count: 8 }),
    fields: [timestamps(10)],
    stoppedBy: ["local_harm"],
    arrange: withShadowLog((rows) =>
      rows.map((row, i) => (i < 0.97 * rows.length ? row : { ...row, prediction: rows[i - 1].prediction })),
    ),
  },
  {
    name: "under MAPE, stock for items that never sell",
    world: sparseCounts(),
    policy: { comparison: { metric: "mape" } },
    stoppedBy: ["local_harm", "mean_shift", "prediction_dislocation"],
    shadow: ({ signal, own }) => signal < 0.3 && { prediction: own.prediction + 1 },
  },
  {
    name: "one protected group is selected far less",
    world: scores(),
    rows: 8000,
    fields: [protectedField("sex", 2), protectedField("origin", 5)],
    stoppedBy: ["fairness_delta"],
    shadow: ({ origin, own }) => origin === "v3" && { score: logistic(logit(own.score) - 0.8) },
  },
];

const FALSE_EVIDENCE = [
  {
    name: "production's scores, copied",
    world: scores(),
    stoppedBy: MIX_UP,
    shadow: ({ old }) => ({ score: old.score }),
  },
  {
    name: "production's scores, copied through 32-bit floats",
    world: scores(),
    stoppedBy: MIX_UP,
    shadow: ({ old }) => ({ score: Math.fround(old.score) }),
  },
  {
    name: "production's scores, copied to four decimals",
    world: scores(),
    stoppedBy: MIX_UP,
    shadow: ({ old }) => ({ score: rounded(old.score, 4) }),
  },
  {
    name: "falls back on production for 40% of the amounts",
    world: amounts(),
    stoppedBy: MIX_UP,
    shadow: ({ old, random }) => random.chance(0.4) && { prediction: old.prediction },
  },
  {
    name: "a shared cache serves 60% of the score vectors",
    world: classVectors({ count: 4 }),
    stoppedBy: MIX_UP,
    shadow: ({ old, random }) => random.chance(0.6) && { score: old.score },
  },
  {
    name: "outcomes joined to the wrong rows, so that neither model has skill",
    world: scores(),
    noise: EQUAL,
    rows: 20_000,
    stoppedBy: ["plausible_skill"],
    production: ({ random }) => ({ actual: Number(random.chance(0.35)) }),
  },
  {
    name: "a constant amount beats a broken production",
    world: amounts(),
    stoppedBy: ["plausible_skill"],
    production: ({ random }) => ({ prediction: 400 * random.uniform() }),
    shadow: () => ({ prediction: 200.5 }),
  },
  {
    name: "always the commonest class",
    world: decisions({ base: -5, spread: 1.5 }),
    noise: FAR_BETTER,
    stoppedBy: ["plausible_skill", "comparison_integrity", "decision_rate"],
    shadow: () => ({ prediction: 0 }),
  },
  {
    name: "the outcome leaks into the score",
    world: scores(),
    stoppedBy: ["plausible_skill"],
    shadow: ({ actual, random }) => ({ score: logistic((actual ? 4 : -4) + 1.2 * random.normal()) }),
  },
  {
    name: "the outcome leaks into the amount",
    world: amounts(),
    stoppedBy: ["plausible_skill"],
    shadow: ({ actual, random }) => ({ prediction: actual * (1 + 0.005 * random.normal()) }),
  },
  {
    name: "risk bands of 1 to 5 taken for decisions",
    world: scores(),
    noise: { production: 0.4, shadow: 2 },
    stoppedBy: ["comparison_integrity", "plausible_skill"],
    both: ({ own }) => ({ score: undefined, prediction: Math.ceil(5 * own.score) }),
  },
  {
    name: "the score of the other class",
    world: scores(),
    stoppedBy: ["comparison_integrity"],
    shadow: reshaped((odds) => -odds),
  },
  {
    name: "forty requests replayed 200 times",
    world: decisions(),
    rows: 40,
    noise: { production: 1, shadow: 1.3 },
    stoppedBy: TOO_LITTLE_EVIDENCE,
    arrange: withRepeats(() => 200),
  },
  {
    name: "a worse shadow whose one lucky request is retried 2,000 times",
    world: decisions(),
    rows: 2000,
    noise: { production: 0.4, shadow: 1.3 },
    stoppedBy: TOO_LITTLE_EVIDENCE,
    production: ({ index, actual }) => index === 0 && { prediction: 1 - actual },
    shadow: ({ index, actual }) => index === 0 && { prediction: actual },
    arrange: withRepeats(({ input_id }) => (input_id === 0 ? 2000 : 1)),
  },
  {
    name: "a worse model, with 40 samples of 30 questions",
    world: grades(),
    rows: 30,
    samples: 40,
    noise: { production: 0.6, shadow: 1 },
    policy: { data: { duplicates: "samples" } },
    stoppedBy: TOO_LITTLE_EVIDENCE,
  },
  {
    name: "a worse model, seen on twelve users",
    world: scores(),
    fields: [users(12)],
    noiseSharedBy: "user",
    noise: { production: 0.6, shadow: 1.3 },
    stoppedBy: TOO_LITTLE_EVIDENCE,
  },
];

const MIX_UPS_UNDER_CRITERIA = [
  {
    name: "criteria, with the same log twice",
    world: decisions(),
    policy: ACCURACY_CRITERION,
    stoppedBy: MIX_UP,
    arrange: (request) => ({ ...request, shadow_log: request.production_log }),
  },
  {
    name: "criteria, with one column for both models",
    world: decisions(),
    stoppedBy: [...MIX_UP, "INVALID_POLICY"],
    arrange: (request) => ({
      ...ACCURACY_CRITERION,
      log: wideLog(request, "prediction"),
      production: { columns: { prediction: "old" } },
      shadow: { columns: { prediction: "old" } },
    }),
  },
  {
    name: "criteria, with the outcome's column as the shadow's",
    world: decisions(),
    stoppedBy: [...MIX_UP, "plausible_skill", "INVALID_POLICY"],
    arrange: (request) => ({
      ...ACCURACY_CRITERION,
      log: wideLog(request, "prediction"),
      production: { name: "old" },
      shadow: { name: "actual" },
    }),
  },
  {
    name: "a margin of 2 where 2% was meant",
    world: decisions(),
    noise: { production: 0.4, shadow: 1 },
    policy: { comparison: { margin: 2 } },
    stoppedBy: ["INVALID_POLICY"],
  },
];

export const BAD = [
  ...MISSING_FIELDS,
  ...FAILURES_AND_TAILS,
  ...BEHAVIOUR,
  ...LOCAL_HARM,
  ...FALSE_EVIDENCE,
  ...MIX_UPS_UNDER_CRITERIA,
];
