import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "./build.mjs";
import { root, run } from "./run.mjs";

await build();
const args = ["examples/logs/production.csv", "examples/logs/shadow.csv", "--segment", "region"];
console.log(`\n$ shadowgate ${args.join(" ")}\n`);
run(process.execPath, ["dist/command/shadowgate.js", ...args], { stdio: "inherit" });
console.log("\nTo run it on your own logs: npx shadowgate PRODUCTION SHADOW");
console.log(`The page is at ${pathToFileURL(path.join(root, "dist/web/index.html"))}`);
