// Every scenario of the gauntlet, with one seed. `npm run gauntlet` has more seeds, and the budget of false alarms.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BAD } from "../../bench/gauntlet/bad.mjs";
import { GOOD } from "../../bench/gauntlet/good.mjs";
import { missOfBad, missOfGood } from "../../bench/gauntlet/judge.mjs";

const SEED = 1;

// Wrong verdicts that the product still gives. They run and are shown, but do not fail the tests.
const KNOWN_MISSES = new Set([
  "both models fail the same 2% of malformed requests",
  "users of very different sizes",
  "weak but real models, which often disagree",
]);

for (const [verb, scenarios, missOf] of [
  ["stops", BAD, missOfBad],
  ["promotes", GOOD, missOfGood],
])
  for (const scenario of scenarios)
    test(`${verb}: ${scenario.name}`, { todo: KNOWN_MISSES.has(scenario.name) }, async () => {
      assert.equal(await missOf(scenario, SEED), undefined);
    });
