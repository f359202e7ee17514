// npm run simulate [-- PATTERN]: measures the error rates in docs/statistics.md, through the built engine.
import { build } from "../scripts/build.mjs";

await build();
const { COMPARISON } = await import("./simulation/comparison.mjs");
const { LARGE_CLUSTERS } = await import("./simulation/large-clusters.mjs");
const { NEXT_STEPS } = await import("./simulation/next-steps.mjs");
const pattern = new RegExp(process.argv[2] ?? "");
for (const { cell, run } of [...COMPARISON, ...LARGE_CLUSTERS, ...NEXT_STEPS]) {
  const name = Object.values(cell).join(" ");
  if (!pattern.test(name)) continue;
  const results = run();
  console.log(
    `${name}: ${results.map(({ rows, text, isMet }) => `[${rows}] ${text}${isMet ? "" : " MISSED"}`).join("  ")}`,
  );
  if (results.some((result) => !result.isMet)) process.exitCode = 1;
}
