import fs from "node:fs";
import path from "node:path";

export const RELEASED = path.join(import.meta.dirname, "../fixtures/released");

/** Each case of each released version, with its `folder` and the `stored` result. */
export const RELEASED_CASES = fs.readdirSync(RELEASED).flatMap((version) => {
  const folder = path.join(RELEASED, version);
  const read = (file) => JSON.parse(fs.readFileSync(path.join(folder, file), "utf8"));
  return Object.entries(read("cases.json")).map(([name, given]) => ({
    ...given,
    name,
    version,
    folder,
    stored: read(`${name}.report.json`),
  }));
});

/** What a reader must find in any view of a result: the headline, and the title of each finding that has a number or an effect. */
export function essentialsOf({ report }) {
  const weighty = report.checks.filter(
    ({ name, summary, effect }) => effect !== "none" || (summary.value && name !== "label_free_bound"),
  );
  return [report.headline, ...weighty.map(({ summary }) => summary.title.replace(" (limit)", ""))];
}
