import { MODELS, type Recipe } from "../engine/recipe.js";
import { anyOf, type Branch, choose, double, select, when } from "./expressions.js";
import { type Grid, sideOfMove, sideOfScore } from "./grid.js";
import type { Stacked } from "./requests.js";

type Columns = Record<string, string>;

/** What the requests of one row have in common, what tells rows apart unseen, and what is summed or averaged. */
export interface Parts {
  keys: Columns;
  bins: Columns;
  amounts: Columns;
  sums: Columns;
}

const isPart = (part: string) => `part = '${part}'`;
const ofAnswers = (value: string) => when(`${isPart("answers")} AND fault IS NULL`, value);

/** The outcome of a regression, and whether the sources disagree on it. */
export function withOutcome(requests: string, sources: Stacked[], { regression }: Recipe): string {
  const versions = sources.flatMap(({ name, columns }) => (columns.includes("actual") ? `${name}_actual` : []));
  const listed = [...versions, "NULL", "NULL"].join(", ");
  const otherwise = typeof regression?.missingLabel === "number" ? double(regression.missingLabel) : "NULL";
  const conflict = when(`greatest(${listed}) <> least(${listed})`, "'production conflict actual'");
  const outcome = regression ? [`CAST(coalesce(${listed}, ${otherwise}) AS DOUBLE) AS outcome`] : [];
  const fault = regression ? `coalesce(row_fault, ${conflict})` : "row_fault";
  return select(["*", ...outcome, `${fault} AS fault`], `FROM ${requests}`);
}

function addAnswerBins({ bins, amounts }: Parts, recipe: Recipe, grid: Grid): Record<string, string> {
  const { regression } = recipe;
  const own: Record<string, string> = {};
  for (const model of MODELS) {
    const amount = `${model}_amount`;
    if (regression) {
      amounts[`${model}_error`] = ofAnswers(`${amount} - outcome`);
      bins[`${model}_side`] = ofAnswers(recipe.comparesMeans ? grid.bySize(amount, "amount") : `sign(${amount})`);
      own[model] = grid.bySize(`(${amount} - outcome)`, "error");
    } else {
      bins[`${model}_side`] = ofAnswers(sideOfScore(amount, recipe[model].answer.threshold));
      own[model] = grid.byScore(amount);
    }
  }
  if (regression) {
    amounts.actual = ofAnswers("outcome");
    bins.move = ofAnswers(sideOfMove("production_amount", "shadow_amount", regression.move));
    bins.is_labelled = ofAnswers("outcome IS NOT NULL");
  }
  return own;
}

/**
 * Each request takes part in up to four rows: for its answers, each model's latency, and both costs. Keeping these
 * apart makes the table's size their sum, and not their product.
 */
export function partsOf(sources: Stacked[], recipe: Recipe, grid: Grid): Parts & { from: string } {
  const has = (model: string, column: string) =>
    sources.some(({ name, columns }) => name === model && columns.includes(column));
  const or = (model: string, column: string) => (has(model, column) ? `${model}_${column}` : "CAST(NULL AS DOUBLE)");
  const kind = choose([["part IN ('production', 'shadow')", "'latency'"]], "part");
  const parts: Parts = {
    keys: { kind, fault: "fault", fault_id: when("fault IS NOT NULL", "id") },
    bins: {},
    amounts: {},
    sums: {},
  };
  const { keys, bins, amounts, sums } = parts;
  const answerBins = addAnswerBins(parts, recipe, grid);

  for (const model of MODELS) {
    const [latency, cost] = [or(model, "latency"), or(model, "cost")];
    const states: Branch[] = [
      [`${model}_rows = 0`, "'absent'"],
      [`${model}_failed = 1`, "'failed'"],
    ];
    keys[`${model}_state`] = choose([[isPart("answers"), choose(states, "'answered'")]], "'any'");
    const byPart = (answers: string, ofLatency: string, ofCost: string) =>
      choose([
        ["fault IS NOT NULL", "NULL"],
        [isPart("answers"), answers],
        [isPart(model), ofLatency],
        [isPart("cost"), ofCost],
      ]);
    amounts[model] = byPart(`${model}_amount`, latency, cost);
    bins[`${model}_bin`] = byPart(
      answerBins[model] ?? "NULL",
      grid.bySize(latency, "latency"),
      grid.bySize(cost, "cost"),
    );
  }
  if (recipe.latencyLimit !== null)
    bins.is_slow = when(isPart("shadow"), `${or("shadow", "latency")} > ${double(recipe.latencyLimit)}`);

  for (const { name, columns } of sources) {
    const labels = ["prediction", ...recipe.shared].filter((column) => column !== "actual" || !recipe.regression);
    for (const column of labels.filter((column) => columns.includes(column)))
      keys[`${name}_${column}`] = ofAnswers(`${name}_${column}`);
    if (name === "labels") sums.labels = "least(labels_rows, 1)";
    sums[`${name}_repeats`] = `greatest(${name}_rows - 1, 0)`;
    sums[`${name}_excluded`] = `${name}_excluded`;
  }
  const differ = ["amount", "latency", "cost"].map(
    (column) => `${or("production", column)} IS DISTINCT FROM ${or("shadow", column)}`,
  );
  sums.differing = choose([[anyOf(differ), "1"]], "0");
  sums.requests = choose([[anyOf(sources.map(({ name }) => `${name}_rows > 0`)), "1"]], "0");
  for (const [name, value] of Object.entries(sums))
    if (name !== "requests") sums[name] = choose([[isPart("answers"), value]], "0");

  const takesPart = anyOf([
    isPart("answers"),
    ...MODELS.map((model) => `${isPart(model)} AND ${or(model, "latency")} IS NOT NULL`),
    `${isPart("cost")} AND coalesce(${MODELS.map((model) => or(model, "cost")).join(", ")}) IS NOT NULL`,
  ]);
  const names = "(VALUES ('answers'), ('production'), ('shadow'), ('cost')) AS parts (part)";
  return { ...parts, from: `CROSS JOIN ${names}\nWHERE ${takesPart}` };
}

/** The columns of the table of counts, from the parts. */
export function summed({ keys, amounts, sums }: Parts): Columns {
  const columns: Columns = Object.fromEntries(Object.keys(keys).map((key) => [key, key]));
  for (const name of Object.keys(sums)) columns[name] = `CAST(sum(${name}) AS BIGINT)`;
  for (const name of Object.keys(amounts)) {
    if (name !== "actual") columns[`${name}_low`] = `min(${name})`;
    if (!name.endsWith("_error")) columns[`${name}_mean`] = `avg(${name})`;
    if (name !== "actual") columns[`${name}_high`] = `max(${name})`;
  }
  return columns;
}
