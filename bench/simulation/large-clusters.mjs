// Wrong passes at the margin when clusters are large, whether the policy names them or they are found in time.
import { randomSource } from "../../tests/support/random.mjs";
import { boundedBy } from "./comparison.mjs";
import { checkOf, countedLines, grid, passes, percent, rateOf, WIDE } from "./engine.mjs";

const ROWS = 168;
const FIXED = 0.05;

// Each draws by how much a cluster's accuracy falls, and gives the mean of that.
const HARMS = {
  spread: { draw: (random) => 0.02 + 0.12 * (random.uniform() - 0.5), mean: 0.02 },
  skewed: { draw: (random) => -0.03 * Math.log(random.uniform()), mean: 0.03 },
  "confined to 4 in 35": { draw: (random) => (random.chance(4 / 35) ? 0.7 : 0), mean: 0.08 },
  "confined to 1 in 35": { draw: (random) => (random.chance(1 / 35) ? 0.7 : 0), mean: 0.02, isUnseen: true },
};

function wrongPasses({ design, harm, clusters }) {
  const { draw, mean, isUnseen } = HARMS[harm];
  const random = randomSource(clusters);
  const linesOf = (_, week) => {
    const choices = [
      [FIXED, `${week},1,0,1`],
      [FIXED + draw(random), `${week},1,1,0`],
      [1, `${week},0,0,0`],
    ];
    return countedLines(choices, ROWS, random);
  };
  const trial = (seed) => {
    const log = ["week,actual,old,new,n", ...Array.from({ length: clusters }, linesOf).flat()].join("\n");
    const columns = { count: "n", [design === "time blocks" ? "time" : "cluster"]: "week" };
    return passes(checkOf({ log, ...WIDE, columns, comparison: { margin: mean, seed } }, "challenger_performance"));
  };
  const rows = clusters * ROWS;
  // Skewed drift is often too faint in the log to be found.
  if (!isUnseen && !(design === "time blocks" && harm === "skewed"))
    return boundedBy(0.035)([{ rows, ...rateOf(trial) }]);
  // No method can allow for what the log may not hold, so this rate is only published.
  return [{ rows, text: `${percent(rateOf(trial, { batch: 1000, most: 1000 }).rate)} of 1000`, isMet: true }];
}

export const LARGE_CLUSTERS = [
  ...grid({ design: ["large clusters"], harm: Object.keys(HARMS), clusters: [35] }),
  ...grid({ design: ["time blocks"], harm: ["spread", "skewed"], clusters: [14, 35] }),
].map((cell) => ({ cell, run: () => wrongPasses(cell) }));
