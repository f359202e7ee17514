// npm run bench [-- PATTERN]: runs the benchmarks whose names match, and prints a Markdown table.
import os from "node:os";
import { build } from "../scripts/build.mjs";
import { installPackages } from "../scripts/run.mjs";
import { printRow } from "./measure.mjs";

await build();
installPackages("bench");
const benchmarks = {
  ...(await import("./command.mjs")).COMMAND,
  ...(await import("./package-api.mjs")).PACKAGE,
  ...(await import("./browser.mjs")).BROWSER,
  ...(await import("./counting.mjs")).COUNTING,
};
const pattern = new RegExp(process.argv[2] ?? "", "i");
console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, Node ${process.version}\n`);
console.log("| Work | shadowgate | Against | Ratio |\n|---|---|---|---|");
for (const [work, run] of Object.entries(benchmarks)) {
  if (pattern.test(work)) printRow(work, await run());
}
