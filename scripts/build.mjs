import { filesIn, installPackages, isStale } from "./run.mjs";
import { toolchain } from "./toolchain.mjs";

/** Installs what is missing and rebuilds what has changed. */
export async function build() {
  const tools = toolchain();
  installPackages(".");
  tools.build("wasm");
  const sources = ["js", "web", "scripts"].flatMap((folder) => filesIn(folder, /\./));
  const others = ["package.json", "package-lock.json", "src/report/report.schema.json", "build/wasm/engine.wasm"];
  if (isStale("dist/web/index.html", [...sources, ...others])) await (await import("./bundle.mjs")).bundle();
  return tools;
}

if (import.meta.main) await build();
