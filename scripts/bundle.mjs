import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import { generate, WASM_FILE } from "./generate.mjs";
import { writeNotices } from "./notices.mjs";
import { read, root, run, write } from "./run.mjs";

/** @type {esbuild.BuildOptions} */
const FOR_NODE = { platform: "node", target: "node26" };
/** @type {esbuild.BuildOptions} As docs/page.md promises. */
const FOR_BROWSERS = { platform: "browser", target: ["chrome123", "firefox124", "safari17.5"] };
/** @type {esbuild.BuildOptions} */
const AS_MODULES = { format: "esm", splitting: true };

/** @type {esbuild.Plugin} */
const stylesAsText = {
  name: "styles-as-text",
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async (args) => {
      const { code } = await esbuild.transform(fs.readFileSync(args.path), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    });
  },
};

/**
 * Importing one of Node's modules runs all its lazy getters, which costs the command a tenth of a small run.
 * @type {esbuild.Plugin}
 */
const lazyBuiltins = {
  name: "lazy-builtins",
  setup(build) {
    // A copy for each importer, so that it is loaded no sooner than that is.
    build.onResolve({ filter: /^node:/ }, ({ path: name, kind, importer }) =>
      kind === "import-statement"
        ? { path: name, namespace: "builtin", suffix: `?${path.relative(root, importer)}` }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path: name }) => {
      // Marked as pure, so that only those that are used are kept.
      const named = Object.keys(process.getBuiltinModule(name) ?? {}).map(
        (key) => `export const ${key} = /* @__PURE__ */ (() => process.getBuiltinModule("${name}").${key})();`,
      );
      // commander needs child_process only for commands that are other programs.
      const whole = name === "node:child_process" ? "{}" : `/* @__PURE__ */ process.getBuiltinModule("${name}")`;
      return { contents: [`export default ${whole};`, ...named].join("\n") };
    });
  },
};

/** @param {string} script */
function pageWith(script) {
  const inline = script.replace(/<(?=\/script|!--)/gi, "\\x3c");
  /** @param {string} text */
  const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const template = read("web/index.html");
  const style = /<style>([^<]*)<\/style>/.exec(template)?.[1] ?? "";
  return template
    .replace("SCRIPT_HASH", hash(inline))
    .replace("STYLE_HASH", hash(style))
    .replace("<script></script>", () => `<script>${inline}</script>`);
}

export async function bundle() {
  const bundled = new Set();

  /** @param {esbuild.BuildOptions} options */
  async function build({ plugins = [], ...options }) {
    const { metafile } = await esbuild.build({
      absWorkingDir: root,
      bundle: true,
      minify: true,
      format: "iife",
      metafile: true,
      logLevel: "warning",
      loader: { ".py": "text" },
      // Their builds for browsers are ES modules that need nothing of Node.
      alias: {
        yaml: "./node_modules/yaml/browser/index.js",
        hyparquet: "./node_modules/hyparquet/src/index.js",
        "hyparquet/src": "./node_modules/hyparquet/src",
      },
      plugins: [stylesAsText, ...plugins],
      ...options,
    });
    for (const input of Object.keys(metafile?.inputs ?? {})) bundled.add(input);
  }

  fs.rmSync(path.join(root, "dist"), { recursive: true, force: true });
  const { schema } = await generate();
  // The library's workers start from text inside it, so that it stays whole wherever a bundler puts it.
  await build({
    ...FOR_NODE,
    entryPoints: ["js/platform/node/partner-worker.ts"],
    outfile: "js/generated/partner-worker.js.txt",
  });
  await build({ ...FOR_BROWSERS, entryPoints: ["web/worker.ts"], outfile: "js/generated/page-worker.js.txt" });

  const library = { index: "js/index.ts", report: "js/report.ts" };
  await build({ ...FOR_NODE, ...AS_MODULES, entryPoints: { ...library, node: "js/node.ts" }, outdir: "dist" });
  await build({
    ...FOR_BROWSERS,
    ...AS_MODULES,
    entryPoints: { ...library, element: "web/element.ts" },
    outdir: "dist/browser",
  });
  await build({ ...FOR_BROWSERS, entryPoints: ["web/element.ts"], outfile: "dist/web/shadow-gate.js" });
  const command = {
    ...FOR_NODE,
    ...AS_MODULES,
    conditions: ["command"],
    plugins: [lazyBuiltins],
    outdir: "dist/command",
  };
  // Apart, since each file that they shared would be one more for the command to open.
  await build({ ...command, entryPoints: { shadowgate: "js/cli/main.ts" } });
  await build({ ...command, entryPoints: ["js/platform/node/partner-worker.ts"] });
  fs.copyFileSync(WASM_FILE, path.join(root, "dist/command/shadowgate.wasm"));

  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"]);
  writeNotices(bundled);
  write("dist/policy.schema.json", `${JSON.stringify(schema, null, 2)}\n`);
  write("dist/report.schema.json", read("src/report/report.schema.json"));
  // Last, because its time tells the next build that this one finished.
  write("dist/web/index.html", pageWith(read("dist/web/shadow-gate.js")));
}
