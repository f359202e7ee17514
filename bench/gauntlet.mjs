// npm run gauntlet [-- PATTERN SEEDS]: are bad shadows stopped, and good ones promoted?
// PATTERN matches "bad: NAME", "good: NAME" or "budget: NAME". The budget has its own number of logs.
import { build } from "../scripts/build.mjs";

await build();
const { runGauntlet } = await import("./gauntlet/run.mjs");
const [pattern = "", seeds = "6"] = process.argv.slice(2);
if (!(await runGauntlet(new RegExp(pattern), Number(seeds)))) process.exitCode = 1;
