import { usageError } from "../api/errors.js";
import type { SqlOptions } from "../api/types.js";
import type { CorePool } from "../engine/core-pool.js";
import { MODELS, type Recipe, type SourceName } from "../engine/recipe.js";
import type { EngineRequest } from "../engine/request.js";
import { Session } from "../engine/session.js";
import { partsOf, summed, withOutcome } from "./cells.js";
import { DIALECTS, type Dialect } from "./dialects.js";
import { select, tableName, when } from "./expressions.js";
import { Grid } from "./grid.js";
import { contentOf, requestsIn } from "./requests.js";
import { SourceRows } from "./source-rows.js";

const FINENESS = { least: 0.1, most: 1000 };

function stacked(sources: { name: string; rows: SourceRows }[]): string {
  const names = new Set(sources.flatMap(({ rows }) => Object.keys(rows.columns)));
  const selects = sources.map(({ name, rows }) =>
    select(
      Object.fromEntries([...names].map((column) => [column, rows.columns[column] ?? "NULL"])),
      `FROM shadowgate_${name}`,
    ),
  );
  return selects.join("\nUNION ALL\n");
}

function writeQuery(recipe: Recipe, dialect: Dialect, tables: [SourceName, string][], grid: Grid): string {
  const sources = tables.map(([name, table], index) => {
    const rows = new SourceRows(dialect, recipe, name, index);
    if (rows.columns.time) rows.columns.content = contentOf(dialect, rows.columns);
    return { name, table, rows, columns: Object.keys(rows.columns) };
  });
  const { from, ...parts } = partsOf(sources, recipe, grid);
  const cells = summed(parts);
  const groups = Object.keys({ ...parts.keys, ...parts.bins }).join(", ");
  const steps = {
    ...Object.fromEntries(sources.map(({ name, table, rows }) => [name, rows.fieldsOf(table)])),
    stack: stacked(sources),
    requests: requestsIn("shadowgate_stack", sources, recipe, dialect),
    checked: withOutcome("shadowgate_requests", sources, recipe),
    parts: select(
      { ...parts.keys, ...parts.bins, ...parts.amounts, ...parts.sums },
      `FROM shadowgate_checked\n${from}`,
    ),
    cells: select(cells, `FROM shadowgate_parts\nGROUP BY ${groups}`),
    numbered: select(
      ["*", "row_number() OVER (PARTITION BY fault ORDER BY fault_id, kind) AS place"],
      "FROM shadowgate_cells",
    ),
  };
  const result = select(
    {
      shadowgate_counts: `'${recipe.marker}'`,
      table_rows: "count(*) OVER ()",
      ...Object.fromEntries(Object.keys(cells).map((column) => [column, column])),
      ...Object.fromEntries(
        sources.map(({ name, rows }) => [`${name}_fields`, when("place = 1", rows.foundIn(`shadowgate_${name}`))]),
      ),
    },
    // One example of each fault is enough.
    "FROM shadowgate_numbered\nWHERE fault IS NULL OR place = 1",
  );
  const named = Object.entries(steps).map(
    ([name, sql]) => `shadowgate_${name} ${dialect.as} (\n${sql.replace(/^/gm, "  ")}\n)`,
  );
  return `WITH ${named.join(",\n")}\n${result}\n`;
}

/** The SELECT that reduces two tables of logs to a table of counts, which the same policy can then judge. */
export async function countingQuery(
  pool: CorePool,
  { json, file, overrides }: Omit<EngineRequest, "logs">,
  options: SqlOptions,
): Promise<string> {
  const { dialect, labels, fineness = 1 } = options;
  if (!Object.hasOwn(DIALECTS, dialect)) throw usageError(`The dialect must be ${Object.keys(DIALECTS).join(" or ")}.`);
  if (!(typeof fineness === "number" && fineness >= FINENESS.least && fineness <= FINENESS.most))
    throw usageError(`The fineness must be a number from ${FINENESS.least} to ${FINENESS.most}.`);
  const tables = [...MODELS, ...(labels === undefined ? [] : (["labels"] as const))].map(
    (name): [SourceName, string] => {
      const table = options[name];
      if (typeof table !== "string") throw usageError(`Give the name of the ${name} table.`);
      return [name, tableName(DIALECTS[dialect], table)];
    },
  );
  const [production, shadow] = tables.map(([, table]) => table.toLowerCase());
  const logs = production === shadow ? ["log"] : ["production_log", "shadow_log"];
  const start = {
    request: typeof json === "string" ? new TextEncoder().encode(json) : json,
    logs: labels === undefined ? logs : [...logs, "labels"],
    file,
    overrides,
    plain: false,
    counted: true,
  };
  const recipe = await Session.run(pool, {}, async (session) => session.beginEvaluation(start).recipe());
  return writeQuery(recipe, DIALECTS[dialect], tables, new Grid(fineness));
}
