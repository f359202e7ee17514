import type { Policy } from "../js/api/types.js";

export interface Example {
  name: string;
  make(): { logs: { production_log: string; shadow_log: string } | { log: string }; policy: Policy };
}

/** Seeded, so that an example always tells the same story. */
function randomSource(seed: number) {
  let state = seed;
  const uniform = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const pick = (choices: string[]) => choices[Math.floor(uniform() * choices.length)] ?? "";
  return { uniform, normal, pick };
}

function csv(header: string, rows: (string | number)[][]): string {
  return `${[header, ...rows].join("\n")}\n`;
}

/** Two fraud models that see the same risk through different amounts of noise. */
function fraudLogs(seed: number, rows: number, shadowNoise: (region: string) => number) {
  const random = randomSource(seed);
  const logistic = (x: number) => 1 / (1 + Math.exp(-x));
  const [production, shadow]: [(string | number)[][], (string | number)[][]] = [[], []];
  for (let id = 1; id <= rows; id++) {
    const region = random.pick(["north", "north", "south", "east", "east", "west"]);
    const age = random.pick(["under 40", "40 and over"]);
    const risk = 2 * random.normal();
    const actual = Number(random.uniform() < logistic(risk - 1));
    const score = (noise: number) => logistic((risk + noise * random.normal()) / (1 + noise ** 2 / 3) - 0.9).toFixed(4);
    const latency = (typical: number) => (typical * Math.exp(0.3 * random.normal())).toFixed(1);
    production.push([id, score(1.4), actual, latency(21), region, age]);
    shadow.push([id, score(shadowNoise(region)), latency(24)]);
  }
  return {
    production_log: csv("input_id,score,actual,latency_ms,region,age", production),
    shadow_log: csv("input_id,score,latency_ms", shadow),
  };
}

function fourRequests(predictions: number[], latencies: number[]): string {
  const rows = [1, 1, 1, 0].map(
    (actual, i) =>
      `  {"input_id": ${i + 1}, "prediction": ${predictions[i]}, "actual": ${actual}, "latency_ms": ${latencies[i]}}`,
  );
  return `[\n${rows.join(",\n")}\n]`;
}

function pricingLog(): string {
  const random = randomSource(5);
  const rows = Array.from({ length: 6000 }, (_, index) => {
    const driver = random.pick(["18 to 25", "26 to 45", "26 to 45", "46 to 65", "46 to 65", "over 65"]);
    const known = (driver === "18 to 25" ? 620 : 410) * Math.exp(0.3 * random.normal());
    const expected = known * Math.exp(0.25 * random.normal() - 0.03);
    const claims = expected * Math.exp(0.35 * random.normal() - 0.06);
    const quote = expected * Math.exp(0.06 * random.normal());
    return [
      index + 1,
      driver,
      (0.25 + 0.75 * random.uniform()).toFixed(2),
      ...[claims, known, quote].map((amount) => amount.toFixed(2)),
    ];
  });
  return csv("policy_id,driver_age,exposure,claims,current_price,new_price", rows);
}

export const EXAMPLES: Example[] = [
  {
    name: "Four requests",
    make: () => ({
      logs: {
        production_log: fourRequests([1, 0, 1, 0], [15, 20, 18, 22]),
        shadow_log: fourRequests([1, 1, 1, 0], [10, 25, 20, 30]),
      },
      policy: { criteria: { min_accuracy_gain: 0, max_latency_p95: 50, min_agreement_rate: 0.5 } },
    }),
  },
  {
    name: "A clear win",
    make: () => ({
      logs: fraudLogs(1, 3000, () => 0.5),
      policy: { columns: { segments: ["region"] }, comparison: { guardrails: ["brier", "recall"] } },
    }),
  },
  {
    name: "A gain that is noise",
    make: () => ({ logs: fraudLogs(9, 400, () => 1.4), policy: {} }),
  },
  {
    name: "Worse for one segment",
    make: () => ({
      logs: fraudLogs(3, 8000, (region) => (region === "south" ? 3.4 : 0.4)),
      policy: { columns: { segments: ["region"], protected: ["age"] } },
    }),
  },
  {
    name: "A pricing model",
    make: () => ({
      logs: { log: pricingLog() },
      policy: {
        columns: { actual: "claims", weight: "exposure", segments: ["driver_age"] },
        production: { columns: { prediction: "current_price" } },
        shadow: { columns: { prediction: "new_price" } },
        comparison: { guardrails: ["mae"] },
      },
    }),
  },
];
