import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { evaluate, verify } from "shadowgate";
import { openLog, readPolicy } from "shadowgate/node";
import { toHtml, toJson, toJUnit, toMarkdown, toText } from "shadowgate/report";
import { assertClose, fitsPolicySchema, fitsReportSchema, readJson } from "../support/cases.mjs";
import { scratch } from "../support/command.mjs";
import { essentialsOf, RELEASED_CASES } from "../support/released.mjs";
import { checkOf } from "../support/requests.mjs";

const TODAY = readJson("shadowgate/package.json").version;
const EXIT_CODES = { PASS: 0, BLOCKED: 1, NEEDS_REVIEW: 2 };

async function logsOf({ folder, logs = {} }) {
  const opened = Object.entries(logs).map(async ([key, file]) => [key, await openLog(path.join(folder, file))]);
  return Object.fromEntries(await Promise.all(opened));
}

// Each format escapes and wraps in its own way.
const lettersOf = (text) => text.replace(/&#?\w+;|[^\p{L}\d]/gu, "");

for (const released of RELEASED_CASES) {
  const { name, version, folder, stored, policy, request, logs } = released;

  test(`${name} of ${version}: the command judges its inputs, and verifies its record`, (t) => {
    const { shadowgate } = scratch(t);
    const judged = shadowgate(`${released.arguments} -f json`, { cwd: folder });
    assert.deepEqual([judged.status, judged.stderr], [EXIT_CODES[stored.report.status], ""]);
    assertClose(JSON.parse(judged.stdout).metrics, stored.metrics);
    const verified = shadowgate(["verify", `${name}.report.json`, ...Object.values(logs ?? [request])], {
      cwd: folder,
    });
    assert.equal(verified.status, 0, verified.stdout);
    assert.match(verified.stdout, /^MATCHES/);
  });

  test(`${name} of ${version}: the package applies every setting as it was applied`, async () => {
    const settings = await readPolicy(path.join(folder, policy ?? request));
    const inputs = await logsOf(released);
    const { metrics, report } = await evaluate({ ...settings, ...inputs });
    const applied = structuredClone(stored.report.policy);
    // It has no default any more, since giving it selects the strict rule.
    if (applied.comparison && settings.comparison?.max_fairness_widening === undefined)
      delete applied.comparison.max_fairness_widening;
    assertClose([metrics, report.data, report.policy], [stored.metrics, stored.report.data, applied]);
    if (!policy) return;
    assert.ok(fitsPolicySchema(settings) && fitsPolicySchema(stored.report.policy));
    const { status } = stored.report;
    assert.deepEqual(await verify(stored, inputs), {
      matches: true,
      differences: [],
      versions: { outcome: "same", stored: { version, status }, today: { version: TODAY, status } },
    });
  });

  test(`${name} of ${version}: its report fits the schema, and shows whole in every format`, () => {
    assert.ok(fitsReportSchema(stored), JSON.stringify(fitsReportSchema.errors));
    assert.equal(toJson(stored), fs.readFileSync(path.join(folder, `${name}.report.json`), "utf8"));
    for (const render of [toText, toMarkdown, toHtml]) {
      const shown = render(stored);
      assert.doesNotMatch(shown, /\bundefined\b|NaN/);
      for (const text of essentialsOf(stored)) assert.ok(lettersOf(shown).includes(lettersOf(text)), text);
    }
    const failures = stored.report.checks.filter(({ effect }) => effect !== "none");
    assert.equal(toJUnit(stored).split("<failure").length - 1, failures.length);
  });
}

const LIMITS = RELEASED_CASES.find(({ name }) => name === "limits");
const CLASSES = RELEASED_CASES.find(({ name }) => name === "classes");

/** The record that a version which judged otherwise would have made. */
function resealed({ stored }, edit) {
  const result = structuredClone(stored);
  edit(result, result.report);
  delete result.report.record.seal;
  const inKeyOrder = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  result.report.record.seal = createHash("sha256").update(JSON.stringify(result, inKeyOrder)).digest("hex");
  return result;
}

function verifyByCommand(t, { folder, logs }, result) {
  const { shadowgate, at } = scratch(t, { "r.json": result });
  return shadowgate(["verify", at("r.json"), ...Object.values(logs)], { cwd: folder });
}

test("a stored verdict that is laxer than today's does not match, and exits 2", async (t) => {
  const lax = resealed(LIMITS, (result, report) =>
    Object.assign(result, { promote: true }, { report: { ...report, status: "PASS" } }),
  );
  const { matches, differences, versions } = await verify(lax, await logsOf(LIMITS));
  assert.deepEqual(
    [matches, differences, versions.outcome],
    [false, ["The verdict is PASS in the report, but BLOCKED now."], "stricter"],
  );
  const { status, stdout } = verifyByCommand(t, LIMITS, lax);
  assert.equal(status, 2);
  assert.match(stdout, /^STRICTER.*\n +Stored +PASS, by shadowgate 0.1.0\n +Today +BLOCKED, by shadowgate /);
});

test("a stored verdict that is stricter than today's matches, and both are shown", (t) => {
  const strict = resealed(CLASSES, (result, report) =>
    Object.assign(result, { promote: false }, { report: { ...report, status: "BLOCKED" } }),
  );
  const { status, stdout } = verifyByCommand(t, CLASSES, strict);
  assert.equal(status, 0);
  assert.match(stdout, /^MATCHES.*laxer.*Stored +BLOCKED.*Today +PASS/s);
});

test("between versions, words, estimates and the list of findings may change", async () => {
  const reworded = resealed(LIMITS, (result, report) => {
    Object.assign(report, { headline: "No.", next: [], charts: {} });
    const { values } = Object.assign(checkOf(result, "challenger_performance"), { detail: "Other.", flag: "OTHER" });
    Object.assign(values, {
      ci_low: -1,
      p_value: 0.5,
      margin: 1,
      method: "other",
      shadow: values.shadow * (1 + 1e-11),
    });
    report.checks = [{ ...report.checks[0], name: "retired" }, ...report.checks.slice(1).reverse()];
  });
  assert.deepEqual((await verify(reworded, await logsOf(LIMITS))).differences, []);
  const ofToday = resealed({ stored: reworded }, (_, report) => Object.assign(report.record, { version: TODAY }));
  assert.match((await verify(ofToday, await logsOf(LIMITS))).differences[0], /^report.headline is "No."/);
});

test("between versions, a changed measurement, input or seal differs, whatever the verdict", async (t) => {
  const grow = (values, key) => Object.assign(values, { [key]: values[key] * (1 + 1e-7) });
  const edits = [
    [/^metrics.agreement_rate is/, (result) => grow(result.metrics, "agreement_rate")],
    [/^metrics.shadow_accuracy is null/, (result) => Object.assign(result.metrics, { shadow_accuracy: null })],
    [/^report.data.paired is/, (_, report) => report.data.paired++],
    [
      /^challenger_performance\[roc_auc\].delta is/,
      (result) => grow(checkOf(result, "challenger_performance").values, "delta"),
    ],
    [
      /^fairness_delta\[.*\].groups.f.shadow is/,
      (result) => grow(checkOf(result, "fairness_delta").values.groups.f, "shadow"),
    ],
    [
      /^champion_gate.metric_limit\[roc_auc\].value is/,
      (_, report) => grow(checkOf({ report: report.champion_gate }, "metric_limit", "roc_auc").values, "value"),
    ],
    [/^The production log differs/, (_, report) => report.record.inputs[0].bytes++],
    [/no verdict now/, (_, report) => Object.assign(report.policy, { of_a_later_version: 1 })],
  ];
  for (const [message, edit] of edits) {
    const edited = resealed(LIMITS, (result, report) => edit(result, Object.assign(report, { status: "PASS" })));
    const { matches, differences, versions } = await verify(edited, await logsOf(LIMITS));
    assert.deepEqual([matches, differences.length, versions.outcome], [false, 1, "differs"], String(message));
    assert.match(differences[0], message);
  }
  const unsealed = { ...LIMITS.stored, report: { ...LIMITS.stored.report, checks: [null] } };
  const { status, stdout } = verifyByCommand(t, LIMITS, unsealed);
  assert.equal(status, 1);
  assert.match(stdout, /^DIFFERS.*seal does not fit/s);
});
