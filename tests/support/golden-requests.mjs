// Requests that between them make every check speak. tests/golden holds their reports.
import { randomSource } from "./random.mjs";
import { PLAIN, scoredLogs } from "./requests.mjs";

const edited = (log, edit) => log.map((row, index) => ({ ...row, ...edit(row, index) }));

function clean() {
  return { ...scoredLogs(1500), columns: { segments: ["region"] } };
}

function held() {
  const { production_log, shadow_log } = scoredLogs(3000, 2);
  const inEast = (index) => production_log[index].region === "east";
  return {
    production_log: edited(production_log, (_, index) => ({
      sex: index % 3 === 0 ? "f" : "m",
      ...(index % 10 === 0 && { actual: null }),
    })),
    shadow_log: edited(shadow_log, (row, index) => ({
      score: inEast(index) ? Math.round(1000 - 1000 * row.score) / 1000 : row.score,
      latency_ms: 2 * row.latency_ms,
      cost: 2 * row.cost,
    })).filter((_, index) => production_log[index].actual === 0 || index % 12 !== 1),
    columns: { segments: ["region"], protected: ["sex"], features: ["region", "exposure"] },
    comparison: { guardrails: { brier: 0.002, ece: 0.01 }, resamples: 200 },
    effects: { DEARER: "none" },
  };
}

function undecided() {
  const { production_log } = scoredLogs(600, 3);
  const random = randomSource(3);
  return {
    production_log: edited(production_log, (_, index) => ({ time: 1.8e9 + 3600 * index })),
    shadow_log: production_log.map(({ input_id, score }) => ({
      input_id,
      score: Math.round(1000 * (0.8 * score + 0.2 * random.uniform())) / 1000,
    })),
    columns: { time: "time" },
    comparison: { sequential: true, resamples: 200 },
  };
}

function limited() {
  const { production_log, shadow_log } = scoredLogs(1200, 4);
  const described = edited(production_log, (_, index) => ({ note: index === 7 ? "write to a@example.com" : "none" }));
  return {
    production_log: described,
    shadow_log,
    training_log: described.slice(0, 300),
    columns: { protected: ["region"], features: ["exposure", "note"] },
    criteria: { min_accuracy_gain: 0, max_latency_p95: 45, min_agreement_rate: 0.5 },
    comparison: { gate_champion: true, require: "superior", resamples: 200 },
    limits: {
      metrics: { roc_auc: 0.8, brier: 0.2 },
      max_cost: 6,
      max_error_rate: 0.01,
      fairness: { demographic_parity: 0.2, equalised_odds: 0.1, impact_ratio: 0.6, calibration_gap: 0.1 },
      validation: { max_feature_power: 0.9, max_train_overlap: 0.01, max_drift: 0.25 },
      compliance: { required_fields: ["owner", "intended_use"], pii: true },
    },
    model_card: { owner: "Risk" },
  };
}

function amounts() {
  const random = randomSource(5);
  const log = Array.from({ length: 1000 }, () => {
    const size = 100 + 20 * random.normal();
    const near = (noise) => Math.round(10 * size * (1 + noise * random.normal())) / 10;
    return { old: near(0.2), new: near(0.1), actual: near(0.1), sex: random.pick(["f", "m"]), w: 1 + random.below(3) };
  });
  return {
    log,
    production: { name: "old" },
    shadow: { name: "new" },
    columns: { protected: ["sex"], weight: "w" },
    comparison: { resamples: 200 },
    limits: { fairness: { mean_gap: 0.1, error_parity: 0.4 } },
  };
}

function copied() {
  const { production_log } = scoredLogs(200, 6);
  return { production_log, shadow_log: production_log, comparison: { metric: "none" } };
}

export const GOLDEN_REQUESTS = {
  plain: () => PLAIN,
  criteria: () => ({ ...PLAIN, report: true }),
  clean,
  held,
  undecided,
  limited,
  amounts,
  copied,
};

/** Its values are rounded so coarsely that the latency could lie on either side of its limit. */
export function goldenCounts() {
  const policy = {
    columns: { protected: ["region"] },
    criteria: { max_latency_p95: 48.2 },
    comparison: { gate_champion: true, resamples: 200 },
    limits: { metrics: { roc_auc: 0.9 }, fairness: { calibration_gap: 0.2 } },
  };
  return { logs: scoredLogs(3000, 7), policy, fineness: 0.1 };
}
