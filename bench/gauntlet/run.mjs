// Prints the gauntlet's misses and rates, and holds them to their targets.
import { BAD } from "./bad.mjs";
import { BUDGET, falseAlarms } from "./budget.mjs";
import { GOOD } from "./good.mjs";
import { missOfBad, missOfGood } from "./judge.mjs";

const BUDGET_LOGS = 300;
const MOST_FALSE_ALARMS = 0.05;
const BAD_PART = { part: "bad", scenarios: BAD, missOf: missOfBad, aim: "stopped", target: 1 };
const GOOD_PART = { part: "good", scenarios: GOOD, missOf: missOfGood, aim: "promoted", target: 0.9 };

const matching = (pattern, part, scenarios) => scenarios.filter(({ name }) => pattern.test(`${part}: ${name}`));
const share = (count, total) => `${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`;

function printed(text, isMet) {
  console.log(isMet ? text : `${text} MISSED`);
  return isMet;
}

async function runPart({ part, scenarios, missOf, aim, target }, pattern, seeds) {
  let [runs, right] = [0, 0];
  for (const scenario of matching(pattern, part, scenarios))
    for (let seed = 1; seed <= seeds; seed++, runs++) {
      const miss = await missOf(scenario, seed);
      if (miss) console.log(`${part}: ${scenario.name} [seed ${seed}]: ${miss}`);
      else right++;
    }
  return runs === 0 ? [] : [printed(`${part} shadows ${aim}: ${share(right, runs)}`, right / runs >= target)];
}

async function runBudget(pattern) {
  const results = [];
  for (const scenario of matching(pattern, "budget", BUDGET)) {
    const alarms = await falseAlarms(scenario, BUDGET_LOGS);
    const byCheck = Map.groupBy(
      alarms.flatMap((checks) => [...checks]),
      (check) => check,
    );
    const causes = [...byCheck].map(([check, { length }]) => `, ${check} ${length}`).join("");
    const text = `budget: ${scenario.name}: harm found in ${share(alarms.length, BUDGET_LOGS)}${causes}`;
    results.push(printed(text, alarms.length / BUDGET_LOGS <= MOST_FALSE_ALARMS));
  }
  return results;
}

/** Runs the scenarios whose "part: name" matches, and says whether every target is met. */
export async function runGauntlet(pattern, seeds) {
  if (!Number.isInteger(seeds) || seeds < 1) throw new Error("SEEDS must be a whole number, at least 1");
  const results = [
    ...(await runPart(BAD_PART, pattern, seeds)),
    ...(await runPart(GOOD_PART, pattern, seeds)),
    ...(await runBudget(pattern)),
  ];
  if (results.length === 0) throw new Error(`no scenario matches ${pattern}`);
  return results.every(Boolean);
}
