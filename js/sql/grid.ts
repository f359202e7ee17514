// Which numbers may share a row of the table. The core bounds the rounding from each row's own least and greatest
// value, so a grid can only make those bounds tighter or looser. But no row may straddle a decision or a bar of a chart.
import { choose, double } from "./expressions.js";

// Ranges for each factor of e, at a fineness of one. Means are kept, so only ranks and percentiles need narrow ones.
const STEPS = { odds: 40, score: 200, latency: 1000, cost: 10, error: 10, amount: 2 };

export class Grid {
  readonly #fineness: number;

  constructor(fineness: number) {
    this.#fineness = fineness;
  }

  /** Zero and each sign stay apart. */
  bySize(value: string, kind: keyof typeof STEPS): string {
    const step = `floor(ln(abs(${value})) * ${double(STEPS[kind] * this.#fineness)})`;
    return choose([[`${value} = 0`, "0"]], `sign(${value}) * (${step} + 1e10)`);
  }

  /** By its odds, which keeps rare events apart, if it is a probability. */
  byScore(score: string): string {
    const step = `floor(ln(${score} / (1 - ${score})) * ${double(STEPS.odds * this.#fineness)}) + 5e-1`;
    return choose([[`${score} > 0 AND ${score} < 1`, step]], this.bySize(score, "score"));
  }
}

/** The decision, and the bin of the calibration error. */
export function sideOfScore(score: string, threshold: number): string {
  const tenth = choose([[`${score} BETWEEN 0 AND 1`, `floor(${score} * 10)`]], "-1");
  return `2 * ${tenth} + ${choose([[`${score} >= ${double(threshold)}`, "1"]], "0")}`;
}

/** The bar of src/checks/dislocation.cpp. Each is a convex cone, so the means of its rows lie in it too. */
export function sideOfMove(before: string, after: string, move: number): string {
  const steps = `floor(least((abs(${after} - ${before}) / abs(${before}) / ${double(move)} + 1e-12) * 5, 10))`;
  return choose(
    [
      [`${after} = ${before}`, "0"],
      [`${before} = 0`, `sign(${after}) * 11`],
    ],
    `sign(${after} - ${before}) * (1 + ${steps})`,
  );
}
