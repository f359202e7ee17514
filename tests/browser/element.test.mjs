import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { evaluate } from "shadowgate";
import { assertAccessible, launchBrowser, serve, watchedPage } from "../support/browser.mjs";
import { essentialsOf, RELEASED_CASES } from "../support/released.mjs";
import { PLAIN, scoredLogs, WORKED_EXAMPLES } from "../support/requests.mjs";

const script = fs.readFileSync(new URL(import.meta.resolve("shadowgate/shadow-gate.js")));
const browser = await launchBrowser();
after(() => browser.close());

const STRICT = "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'";

async function host(t, csp, expectedErrors) {
  const bodies = {
    "/": '<!doctype html><link rel="stylesheet" href="/host.css"><body><script src="/shadow-gate.js"></script>',
    "/host.css": "h2, p { display: none !important; } shadow-gate { --shadowgate-pass: rgb(1, 2, 3); }",
    "/shadow-gate.js": script,
  };
  const server = await serve(bodies, { "content-security-policy": csp });
  t.after(server.close);
  const page = await watchedPage(t, browser, { mayFetch: (url) => url.startsWith(server.url), expectedErrors });
  await page.goto(server.url);
  return page;
}

/** Adds an element, and gives its first event. */
function embed(page, properties, attribute) {
  const add = ([given, name]) =>
    new Promise((resolve) => {
      const gate = Object.assign(document.createElement("shadow-gate"), given);
      if (name) gate.toggleAttribute(name);
      gate.addEventListener("verdict", ({ detail }) => resolve(detail));
      gate.addEventListener("fault", ({ detail }) => resolve(detail.toJSON()));
      document.body.append(gate);
    });
  return page.evaluate(add, [properties, attribute]);
}

test("several elements work side by side, and free their workers when removed", async (t) => {
  const page = await host(t, `${STRICT} 'wasm-unsafe-eval'; worker-src blob:`);
  const verdicts = await Promise.all(WORKED_EXAMPLES.map(({ request }) => embed(page, { request })));
  assert.deepEqual(
    verdicts,
    WORKED_EXAMPLES.map(({ result }) => result),
  );
  assert.equal((await embed(page, { request: { ...PLAIN, shadow_log: [] } })).location.log, "shadow_log");
  const closed = page.workers().map((worker) => new Promise((resolve) => worker.on("close", resolve)));
  assert.equal(closed.length, 3);
  await page.evaluate(() => document.body.replaceChildren());
  await Promise.all(closed);
});

test("where workers are forbidden it works on the page's thread, with the same result", async (t) => {
  const request = scoredLogs(300);
  const expected = await evaluate(request);
  const csp = `${STRICT} 'wasm-unsafe-eval'; worker-src 'none'`;
  assert.deepEqual(await embed(await host(t, csp, /worker/i), { request }), expected);
  assert.deepEqual(await embed(await host(t, csp), { request }, "no-worker"), expected);
});

test("a result is shown without WebAssembly, in its own styles and the host's theme", async (t) => {
  const page = await host(t, STRICT);
  await embed(page, { result: await evaluate({ ...PLAIN, report: true }) });
  assert.ok(await page.getByRole("heading", { name: "Promote: every check passed." }).isVisible());
  assert.equal(await page.locator(".verdict > .icon").evaluate((icon) => getComputedStyle(icon).color), "rgb(1, 2, 3)");
  assert.match((await embed(page, { request: PLAIN }, "no-worker")).message, /wasm-unsafe-eval/);
});

test("the stored reports of released versions are shown whole, with their charts", async (t) => {
  const page = await host(t, STRICT);
  for (const { name, stored } of RELEASED_CASES) {
    await page.evaluate(() => document.body.replaceChildren());
    assert.deepEqual(await embed(page, { result: stored }), stored);
    const shown = await page.locator("shadow-gate").evaluate((gate) => gate.shadowRoot.textContent);
    for (const text of essentialsOf(stored)) assert.ok(shown.includes(text), `${name}: ${text}`);
    assert.doesNotMatch(shown, /\bundefined\b|NaN/);
    assert.ok((await page.getByRole("img").count()) >= Object.keys(stored.report.charts).length, name);
  }
});

test("the example portal gates its sign-off on the verdict", async (t) => {
  const files = [
    "portal/index.html",
    "portal/portal.js",
    "portal/portal.css",
    "logs/production.csv",
    "logs/shadow.csv",
  ];
  const bodies = Object.fromEntries(
    files.map((file) => [`/examples/${file}`, fs.readFileSync(new URL(`../../examples/${file}`, import.meta.url))]),
  );
  const server = await serve({ ...bodies, "/dist/web/shadow-gate.js": script });
  t.after(server.close);
  const page = await watchedPage(t, browser, { mayFetch: (url) => url.startsWith(server.url) });
  await page.goto(`${server.url}examples/portal/index.html`);
  await page.getByRole("button", { name: "Sign off" }).click();
  await page.getByText("Signed off").waitFor();
  await assertAccessible(page);
  await page.getByLabel("Release").selectOption({ index: 1 });
  await page.getByRole("heading", { name: /Do not promote/ }).waitFor();
  assert.ok(await page.getByRole("button", { name: "Sign off" }).isDisabled());
});
