import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { writeNotices } from "./notices.mjs";
import { root, run } from "./run.mjs";

/** @typedef {"command" | "node" | "browser"} Target */

const wasmFile = path.join(root, "build/wasm/engine.wasm");
const glueFile = path.join(root, "build/wasm/engine.cjs");

const SHA256 = {
  // Loaded on use, because it takes the command some milliseconds.
  command: 'export default () => require("node:crypto").createHash("sha256");',
  node: 'import { createHash } from "node:crypto"; export default () => createHash("sha256");',
  browser: 'import { sha256 } from "@noble/hashes/sha2.js"; export default () => sha256.create();',
};

/** @param {string} file */
const read = (file) => fs.readFileSync(path.join(root, file), "utf8");

/**
 * @param {string} file
 * @param {string} text
 */
function write(file, text) {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), text);
}

/** Asks the built core for its settings and metrics. */
async function describeCore() {
  /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
  const instantiateWasm = (imports, done) =>
    void WebAssembly.instantiate(fs.readFileSync(wasmFile), imports).then(({ instance }) => done(instance));
  const core = await createRequire(import.meta.url)(glueFile)({ instantiateWasm });
  return JSON.parse(core.describe());
}

/**
 * In the library the WebAssembly goes inside the JavaScript, so that no bundler needs to be told about an asset.
 * Browsers get it gzipped, which is smallest. The command reads it from a file, which starts fastest.
 * @param {Target} target
 */
function wasmModule(target) {
  const bytes = fs.readFileSync(wasmFile);
  if (target === "command")
    return 'export default async () => WebAssembly.compile(require("node:fs").readFileSync(__dirname + "/shadowgate.wasm"));';
  if (target === "node")
    return `export default async () => WebAssembly.compile(Buffer.from("${bytes.toString("base64")}", "base64"));`;
  return `export default async () => {
    const text = atob("${gzipSync(bytes, { level: 9 }).toString("base64")}");
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const bytes = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
    return WebAssembly.compile(await bytes.arrayBuffer());
  };`;
}

/**
 * Serves the "built:" modules that js/built.d.ts declares, and style sheets as minified text.
 * @param {Record<string, string>} sources
 * @returns {esbuild.Plugin}
 */
function builtModules(sources) {
  return {
    name: "built",
    setup(build) {
      build.onResolve({ filter: /^built:glue$/ }, () => ({ path: glueFile }));
      build.onResolve({ filter: /^built:/ }, (args) => ({ path: args.path, namespace: "built" }));
      build.onLoad({ filter: /./, namespace: "built" }, (args) => ({ contents: sources[args.path], resolveDir: root }));
      build.onLoad({ filter: /\.css$/ }, async (args) => {
        const { code } = await esbuild.transform(fs.readFileSync(args.path), { loader: "css", minify: true });
        return { contents: code, loader: "text" };
      });
    },
  };
}

/**
 * esbuild splits only ES modules, which Node is slow to start. This leaves each import() to a file of its own.
 * @param {Record<string, string>} entryPoints is given the modules to build
 * @returns {esbuild.Plugin}
 */
function lazyFiles(entryPoints) {
  return {
    name: "lazy",
    setup(build) {
      // commander asks for this at once, but needs it only for commands that are other programs. It costs 5 ms.
      build.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
        importer.includes("commander") ? { path: "built:nothing", namespace: "built" } : undefined,
      );
      build.onResolve({ filter: /./ }, ({ kind, path: name, resolveDir }) => {
        if (kind !== "dynamic-import" || name.startsWith("node:")) return undefined;
        const file = path.parse(name).name;
        entryPoints[file] = name.startsWith(".") ? path.join(resolveDir, name) : name;
        return { path: `./${file}.cjs`, external: true };
      });
    },
  };
}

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

/** Declarations for `import`, and the same for `require`. */
function writeTypes() {
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"]);
  fs.cpSync(path.join(root, "dist/types"), path.join(root, "dist/types-cjs"), { recursive: true });
  write("dist/types-cjs/package.json", '{ "type": "commonjs" }\n');
}

export async function bundle() {
  const description = await describeCore();
  /** @param {unknown} value */
  const constant = (value) => `export default ${JSON.stringify(value)};`;
  const sources = {
    "built:version": constant(JSON.parse(read("package.json")).version),
    // Text in JSON is quicker to load than the same as code.
    "built:description": `export default JSON.parse(${JSON.stringify(JSON.stringify(description))});`,
    "built:worker": "",
    "built:node-worker": "",
    "built:nothing": "",
  };
  const wasm = { command: wasmModule("command"), node: wasmModule("node"), browser: wasmModule("browser") };
  const bundled = new Set();

  /**
   * @param {Target} target
   * @param {esbuild.BuildOptions} options
   */
  async function build(target, { plugins = [], ...options }) {
    const result = await esbuild.build({
      absWorkingDir: root,
      platform: target === "browser" ? "browser" : "node",
      bundle: true,
      minify: true,
      metafile: true,
      target: "es2022",
      logLevel: "warning",
      loader: { ".py": "text" },
      // Their builds for browsers are ES modules that need nothing of Node.
      alias: {
        yaml: "./node_modules/yaml/browser/index.js",
        hyparquet: "./node_modules/hyparquet/src/index.js",
        "hyparquet/src": "./node_modules/hyparquet/src",
      },
      plugins: [
        builtModules({
          ...sources,
          "built:wasm": wasm[target],
          "built:sha256": SHA256[target],
          "built:gunzip": `export { default } from "./js/platform/${target === "browser" ? "browser" : "node"}/gunzip.ts";`,
          "built:partnering":
            target === "browser"
              ? "export default undefined;"
              : 'export { default } from "./js/platform/node/partnering.ts";',
        }),
        ...plugins,
      ],
      ...options,
    });
    for (const input of Object.keys(result.metafile?.inputs ?? {})) bundled.add(input);
    return result.outputFiles?.[0]?.text ?? "";
  }

  fs.rmSync(path.join(root, "dist"), { recursive: true, force: true });
  const library = { index: "js/index.ts", report: "js/report.ts" };
  const partner = await build("node", {
    entryPoints: ["js/platform/node/partner-worker.ts"],
    format: "cjs",
    write: false,
  });
  sources["built:node-worker"] =
    `import { Worker } from "node:worker_threads"; export default () => new Worker(${JSON.stringify(partner)}, { eval: true, execArgv: [] });`;
  const forNode = { ...library, node: "js/node.ts" };
  await build("node", {
    entryPoints: forNode,
    outdir: "dist",
    format: "esm",
    splitting: true,
  });
  await build("node", { entryPoints: forNode, outdir: "dist", format: "cjs", outExtension: { ".js": ".cjs" } });

  /** @type {Record<string, string>} */
  const lazy = {};
  const forCommand = { outdir: "dist/command", outExtension: { ".js": ".cjs" } };
  sources["built:node-worker"] =
    'export default () => new (require("node:worker_threads").Worker)(__dirname + "/partner.cjs");';
  await build("command", {
    ...forCommand,
    entryPoints: { shadowgate: "js/cli/main.ts", partner: "js/platform/node/partner-worker.ts" },
    supported: { "dynamic-import": false },
    plugins: [lazyFiles(lazy)],
  });
  await build("command", { ...forCommand, entryPoints: lazy });
  fs.copyFileSync(wasmFile, path.join(root, "dist/command/shadowgate.wasm"));

  sources["built:worker"] = constant(await build("browser", { entryPoints: ["web/worker.ts"], write: false }));
  await build("browser", {
    entryPoints: { ...library, element: "web/element.ts" },
    outdir: "dist/browser",
    format: "esm",
    splitting: true,
  });
  await build("browser", { entryPoints: ["web/element.ts"], outfile: "dist/web/shadow-gate.js" });

  writeTypes();
  writeNotices(bundled);
  write("dist/policy.schema.json", `${JSON.stringify(description.schema, null, 2)}\n`);
  write("dist/report.schema.json", read("src/report/report.schema.json"));
  // Last, because its time tells the next build that this one finished.
  write("dist/web/index.html", pageWith(read("dist/web/shadow-gate.js")));
}
