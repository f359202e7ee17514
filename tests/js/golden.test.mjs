// These show what a change does to whole reports, and prove no number right. `npm run golden` writes them again.
import path from "node:path";
import { test } from "node:test";
import { evaluate } from "shadowgate";
import { toHtml, toJson, toJUnit, toMarkdown, toText } from "shadowgate/report";
import { countInDuckDb } from "../support/duckdb.mjs";
import { GOLDEN_REQUESTS, goldenCounts } from "../support/golden-requests.mjs";

// Styles are left out and lines are cut, so that a difference can be read.
const readableHtml = (result) =>
  toHtml(result)
    .replace(/<style>.*<\/style>/s, "")
    .replace(/<(section|li|tr)\b/g, "\n$&");
const readableJson = (result) =>
  toJson(result).replace(/"charts": \{\n.*?\n {4}\}/s, () => `"charts": ${JSON.stringify(result.report.charts)}`);

const FORMATS = { json: readableJson, txt: toText, md: toMarkdown, xml: toJUnit, html: readableHtml };

function assertGolden(t, name, result) {
  for (const [extension, render] of Object.entries(FORMATS)) {
    const file = path.join(import.meta.dirname, "../golden", `${name}.${extension}`);
    t.assert.fileSnapshot(result, file, { serializers: [render] });
  }
}

for (const [name, request] of Object.entries(GOLDEN_REQUESTS)) {
  test(`the report "${name}", in every format`, async (t) => assertGolden(t, name, await evaluate(request())));
}

test("the report of a table of counts, in every format", async (t) => {
  const { logs, policy, fineness } = goldenCounts();
  // The last digits of a mean depend on the order in which the engine adds.
  const steady = (_, value) => (typeof value === "number" ? Number(value.toPrecision(10)) : value);
  const log = JSON.stringify(await countInDuckDb(t, logs, policy, fineness), steady);
  assertGolden(t, "counts", await evaluate({ ...policy, log }));
});
