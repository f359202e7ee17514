import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { root } from "../../scripts/run.mjs";
import { launchBrowser, serve } from "../support/browser.mjs";
import { scratch } from "../support/command.mjs";
import { RELEASED } from "../support/released.mjs";
import { PLAIN, WORKED_EXAMPLES } from "../support/requests.mjs";

const APP = `import { evaluate } from "shadowgate";
import "shadowgate/element";
const gate = document.body.appendChild(document.createElement("shadow-gate"));
gate.addEventListener("verdict", async ({ detail }) => { document.title = "verdicts " + [detail.promote, (await evaluate(gate.request)).promote]; });
gate.request = ${JSON.stringify(PLAIN)};`;

const TYPED = `import { evaluate, type Result } from "shadowgate";
import { openLog } from "shadowgate/node";
import { toText } from "shadowgate/report";
export const show = (result: Result): string => toText(result);
export const run = async (): Promise<Result> => evaluate({ log: await openLog("x"), criteria: { max_latency_p95: 1 } });
// @ts-expect-error: a misspelt key
evaluate({ criteria: { max_latency: 1 } });`;

/** A program that compiles only if every type of that release is still exported, and takes what it took. */
function heldTo(declarations) {
  const names = [...declarations.matchAll(/^export (?:type|interface) (\w+)/gm)].map(([, name]) => name);
  return `import type * as Now from "shadowgate";
import type * as Then from "./released.js";
${names.map((name) => `export const take${name} = (value: Then.${name}): Now.${name} => value;`).join("\n")}
export const read = (report: Now.Report): Omit<Then.Report, "policy"> => report;`;
}

test("the packed package, installed in an empty folder", async (t) => {
  const { folder, at, run, write } = scratch(t, { "package.json": { private: true }, "r.json": PLAIN });
  const succeed = (program, args, options) => {
    const { status, stdout, stderr } = run(program, args, options);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  };
  const tool = (name) => path.join(root, "node_modules/.bin", name);
  const tarball = at(
    JSON.parse(succeed("npm", ["pack", "--json", "--ignore-scripts", "--pack-destination", folder], { cwd: root }))[0]
      .filename,
  );
  succeed("npm", ["install", "--offline", "--no-audit", tarball]);

  await t.test("needs only Node, and gives the verdict", () => {
    assert.deepEqual(
      fs.readdirSync(at("node_modules")).filter((name) => !name.startsWith(".")),
      ["shadowgate"],
    );
    const env = { PATH: path.dirname(process.execPath) };
    assert.deepEqual(
      JSON.parse(succeed(at("node_modules/.bin/shadowgate"), ["--request", "r.json", "-f", "json"], { env })),
      WORKED_EXAMPLES[0].result,
    );
    const print =
      '.evaluate(JSON.parse(require("fs").readFileSync("r.json")))).then((result) => console.log(result.promote))';
    for (const load of ['import("shadowgate")', 'Promise.resolve(require("shadowgate"))']) {
      assert.equal(succeed(process.execPath, ["-e", `${load}.then((module) => module${print}`]), "true\n");
    }
    const required = 'typeof require("shadowgate/node").openLog + " " + typeof require("shadowgate/report").toHtml';
    assert.equal(succeed(process.execPath, ["-p", required]), "function function\n");
    assert.equal(
      succeed(process.execPath, ["-e", 'import("shadowgate/element").then(() => console.log("inert"))']),
      "inert\n",
    );
  });

  await t.test("is well formed and typed", () => {
    succeed(tool("publint"), ["run", tarball, "--strict"]);
    // attw knows only a Node that cannot require an ES module. use.cts holds the types to today's.
    succeed(tool("attw"), [tarball, "--profile", "esm-only", "--entrypoints", ".", "./node", "./report", "./element"]);
    write(
      "use.mts",
      `${TYPED}\nimport "shadowgate/element";\ndocument.createElement("shadow-gate").addEventListener("verdict", (event) => event.detail.promote);`,
    );
    write("use.cts", TYPED);
    const released = fs.readFileSync(path.join(RELEASED, "0.1.0/types.d.ts"), "utf8");
    write("released.d.ts", released);
    write("held.mts", heldTo(released));
    succeed(tool("tsc"), ["--strict", "--noEmit", "--module", "nodenext", "use.mts", "use.cts", "held.mts"]);
  });

  await t.test("works in Vite, webpack and esbuild with no configuration", async () => {
    write("src/index.js", APP);
    write("index.html", '<link rel="icon" href="data:,"><body><script type="module" src="/src/index.js"></script>');
    const browser = await launchBrowser();
    t.after(() => browser.close());
    const visit = async (url) => {
      const page = await browser.newPage();
      await page.goto(url);
      await page.waitForFunction(() => document.title.startsWith("verdicts"));
      assert.equal(await page.title(), "verdicts true,true");
    };
    const visitBuilt = async (output, page = '<body><script src="/main.js"></script>') => {
      const names = fs.readdirSync(at(output), { recursive: true }).filter((name) => name.endsWith(".js"));
      const server = await serve({
        "/": page,
        ...Object.fromEntries(names.map((name) => [`/${name}`, fs.readFileSync(at(`${output}/${name}`))])),
      });
      await visit(server.url).finally(server.close);
    };

    const development = await (
      await vite.createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1" } })
    ).listen();
    await visit(development.resolvedUrls.local[0]).finally(() => development.close());
    await vite.build({ root: folder, logLevel: "error", build: { outDir: "vite" } });
    await visitBuilt("vite", fs.readFileSync(at("vite/index.html")));

    const options = {
      context: folder,
      mode: "production",
      output: { path: at("webpack") },
      optimization: { minimize: false },
    };
    const stats = await new Promise((resolve, reject) =>
      webpack(options, (error, result) => (error ? reject(error) : resolve(result))),
    );
    assert.deepEqual(stats.compilation.errors, []);
    await visitBuilt("webpack");

    await esbuild.build({
      absWorkingDir: folder,
      entryPoints: ["src/index.js"],
      bundle: true,
      outfile: "esbuild/main.js",
    });
    await visitBuilt("esbuild");
  });
});
