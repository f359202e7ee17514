import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { evaluate } from "shadowgate";
import { toHtml } from "shadowgate/report";
import { assertAccessible, launchBrowser, watchedPage } from "../support/browser.mjs";
import { scratch } from "../support/command.mjs";
import { countInDuckDb } from "../support/duckdb.mjs";
import { HOSTILE_REQUEST } from "../support/hostile.mjs";
import { changed, csv, jsonl, PLAIN, PRODUCTION, SHADOW, scoredLogs } from "../support/requests.mjs";

const PAGE = new URL("../../dist/web/index.html", import.meta.url);
const browser = await launchBrowser();
after(() => browser.close());

async function open(t, options) {
  const page = await watchedPage(t, browser, options);
  await page.goto(PAGE.href);
  return page;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const verdict = (page, name) => page.getByRole("heading", { name }).waitFor();

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return fs.readFileSync(await file.path(), "utf8");
}

async function pick(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, name)]);
  await chooser.setFiles(files);
}

async function drop(page, label, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], fileName));
      return transfer;
    },
    [name, bytes.toString("base64")],
  );
  await page.getByLabel(label).dispatchEvent("drop", { dataTransfer });
}

test("the page is one small file that may not use the network", () => {
  const html = fs.readFileSync(PAGE, "utf8");
  assert.ok(Buffer.byteLength(html) <= 1_500_000);
  assert.match(
    html,
    /content="default-src 'none'; script-src 'sha256-[^']+' 'wasm-unsafe-eval'; style-src 'sha256-[^']+'; worker-src blob:;/,
  );
});

test("pasted logs and typed criteria give the verdict, and a change takes it away", async (t) => {
  const page = await open(t);
  await assertAccessible(page);
  await page.getByLabel("Production log").fill(JSON.stringify(PRODUCTION));
  await page.getByLabel("Shadow log").fill(csv(SHADOW));
  await page.getByLabel("Min accuracy gain").pressSequentially("0.10");
  await verdict(page, "Promote: every check passed.");
  await page.getByLabel("Max P95 latency").fill("29");
  assert.equal(await page.getByRole("heading", { name: /^Promote/ }).count(), 0);
  await verdict(page, "Do not promote: 1 check failed.");
});

test("assignments from a notebook fill the form, and the comparison is offered", async (t) => {
  const page = await open(t);
  const python = (log) =>
    JSON.stringify(log.map((row) => ({ ...row, error: false })))
      .replaceAll('"', "'")
      .replaceAll("false", "False")
      .replace("}]", "},  # it's the last\n]");
  await page
    .getByLabel("Production log")
    .fill(
      `Input: production_log = ${python(PRODUCTION)}, shadow_log = ${python(SHADOW)}, criteria = {'max_latency_p95': 50}\nOutput: {'promote': True, criteria = {}}`,
    );
  await verdict(page, "Promote: every check passed.");
  assert.equal(JSON.parse(await page.getByLabel("Shadow log").inputValue()).length, 4);
  assert.equal(await page.getByLabel("Max P95 latency").inputValue(), "50");
  await press(page, "Add the comparison");
  await verdict(page, /Do not promote yet/);
});

test("a whole request is recognised", async (t) => {
  const page = await open(t);
  await page.getByLabel("Shadow log").fill(JSON.stringify(PLAIN));
  await verdict(page, "Promote: every check passed.");
  assert.deepEqual(JSON.parse(await download(page, "Download JSON")), await evaluate(PLAIN));
});

test("dropped and picked files, mapped by hand, give the command's bytes under the saved policy", async (t) => {
  const logs = scoredLogs(600);
  const shadow = gzipSync(jsonl(logs.shadow_log.map(({ score, ...row }) => ({ ...row, out: { p: score } }))));
  const { at, write, shadowgate } = scratch(t, {
    "p/part-0.csv": csv(logs.production_log),
    "p/_SUCCESS": "",
    "s.gz": shadow,
  });
  const page = await open(t);
  await pick(page, "Folder… for production", at("p"));
  await drop(page, "Shadow log", "s.gz", shadow);
  await page.getByLabel("Shadow score").selectOption({ label: "out.p" });
  await page.getByRole("group", { name: "Protected fields" }).getByLabel("region").check();
  await page.getByText("region=north").first().waitFor();
  write("gate.json", await download(page, "Save policy"));
  for (const format of ["JSON", "HTML", "Markdown", "JUnit"]) {
    assert.equal(
      await download(page, `Download ${format}`),
      shadowgate(`p s.gz --policy gate.json -f ${format.toLowerCase()}`).stdout,
    );
  }
  write("other.yaml", "shadow: {columns: {score: out.p}}\ncriteria:\n  min_accuracy_gain: 0.9\n");
  await pick(page, "Load policy…", at("other.yaml"));
  await verdict(page, "Do not promote: 1 check failed.");
});

test("an error stands beside the input at fault, with its line", async (t) => {
  const page = await open(t);
  await page.getByLabel("Production log").fill(jsonl(PRODUCTION));
  await page.getByLabel("Shadow log").fill(jsonl(changed(SHADOW, 2, { latency_ms: "slow" })));
  await press(page, "Show line 3");
  assert.match(
    await page.getByLabel("Shadow log").evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd)),
    /^{"input_id":3.*"slow"}$/,
  );
  await assertAccessible(page);
  await page.getByLabel("Margin", { exact: true }).fill("wide");
  await page.locator(".setting .fault", { hasText: "must be a number" }).waitFor();
});

test("a long paste is held, not laid out, and its run can be cancelled", async (t) => {
  const page = await open(t);
  for (const label of ["Production log", "Shadow log"]) {
    await page.getByLabel(label).evaluate((box) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData(
        "text/plain",
        `actual,score\n${Array.from({ length: 1e6 }, (_, i) => `${i % 2},${Math.random()}`).join("\n")}`,
      );
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    });
  }
  assert.equal(await page.locator(".held", { hasText: /Pasted text 2\d(\.\d)? MB/ }).count(), 2);
  await page.getByText("Guardrails and more").click();
  await page.getByLabel("Resamples").fill("100000");
  await press(page, "Evaluate");
  await page.getByText("Comparing the models").waitFor();
  assert.ok(page.workers().length > 0);
  await press(page, "Cancel");
  await page.getByText("Cancelled").waitFor();
  await press(page, "Four requests");
  await verdict(page, "Promote: every check passed.");
});

const STORIES = {
  "Four requests": /Promote: every/,
  "A clear win": /Promote: every.*The shadow is better/s,
  "A gain that is noise": /1 check needs review.*Cannot rule out/s,
  "Worse for one segment": /1 check needs review.*worse for region=south/s,
  "A pricing model": /1 check needs review.*rises by 25%/s,
};

for (const [colorScheme, width] of [
  ["light", 1300],
  ["dark", 360],
]) {
  test(`each example tells its story, ${colorScheme} at ${width} px`, async (t) => {
    const page = await open(t, { colorScheme, viewport: { width, height: 800 } });
    for (const [name, story] of Object.entries(STORIES)) {
      await press(page, name);
      assert.match(await page.locator(".verdict").innerText(), story);
      await assertAccessible(page);
    }
    await page.locator("details").evaluateAll((all) => all.map((details) => details.toggleAttribute("open", true)));
    await assertAccessible(page);
  });
}

test("users' markup stays text on the page and in the saved report", async (t) => {
  const page = await open(t);
  await page.getByLabel("Shadow log").fill(JSON.stringify(HOSTILE_REQUEST));
  assert.match(await page.locator(".verdict").innerText(), /<img src=x/);
  assert.equal(await page.locator("img").count(), 0);
  await page.goto(`file://${scratch(t, { "r.html": toHtml(await evaluate(HOSTILE_REQUEST)) }).at("r.html")}`);
  assert.equal(await page.locator("img, script").count(), 0);
  await assertAccessible(page);
});

test("a record made on the page verifies on the command line, and the rows match the command's", async (t) => {
  const logs = scoredLogs(300);
  const { at, write, shadowgate } = scratch(t, {
    "p.csv": csv(logs.production_log),
    "s.gz": gzipSync(jsonl(logs.shadow_log)),
  });
  const page = await open(t);
  await page.getByLabel("Keep a record").check();
  await pick(page, "File… for production", at("p.csv"));
  await pick(page, "File… for the shadow", at("s.gz"));
  write("r.json", await download(page, "Download JSON"));
  assert.match(shadowgate("verify r.json p.csv s.gz").stdout, /^MATCHES/);
  await press(page, "Breaks");
  assert.equal(await download(page, "Download CSV"), shadowgate("rows p.csv s.gz --which breaks").stdout);
  await assertAccessible(page);
});

test("the page judges a table of counts as the command does", async (t) => {
  const policy = { columns: { segments: ["region"] } };
  const counts = await countInDuckDb(t, scoredLogs(3000), policy);
  const { at, shadowgate } = scratch(t, { "counts.jsonl": jsonl(counts), "gate.json": policy });
  const page = await open(t);
  await page.getByLabel("One log").check();
  await pick(page, "File… for both models", at("counts.jsonl"));
  await page.getByText("This is a table of counts").waitFor();
  await page.locator("input[type=file]").last().setInputFiles(at("gate.json"));
  assert.equal(await download(page, "Download JSON"), shadowgate("counts.jsonl -p gate.json -f json").stdout);
  assert.equal(await page.getByRole("button", { name: "Breaks" }).count(), 0);
});

test("a large job on the page, which two workers share, gives the command's bytes", async (t) => {
  const logs = scoredLogs(60_000);
  const padded = jsonl(logs.production_log).replaceAll("}", `${" ".repeat(200)}}`);
  const { at, shadowgate } = scratch(t, { p: padded, s: jsonl(logs.shadow_log) });
  const page = await open(t);
  await pick(page, "File… for production", at("p"));
  await pick(page, "File… for the shadow", at("s"));
  let workers = page.workers().length;
  page.on("worker", () => workers++);
  await press(page, "Evaluate");
  assert.equal(await download(page, "Download JSON"), shadowgate("p s -f json").stdout);
  assert.equal(workers, Math.min(2, await page.evaluate(() => navigator.hardwareConcurrency)));
});
