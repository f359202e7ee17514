import type { Recipe, SourceName } from "../engine/recipe.js";
import type { Dialect } from "./dialects.js";
import { type Branch, choose, select, when } from "./expressions.js";

export interface Stacked {
  name: SourceName;
  /** Those that it fills, of the columns that the sources share. */
  columns: string[];
}

const isLogged = (column: string) => !/^(source|time|fault|id_\d+)$/.test(column);

/** Tells apart rows that have the same id and time. */
export const contentOf = (dialect: Dialect, columns: Record<string, string>) =>
  `CAST(${dialect.hash(["1", ...Object.entries(columns).flatMap(([name, value]) => (isLogged(name) ? `(${value})` : []))])} AS DOUBLE)`;

/**
 * One row for each id, with each source's values beside each other. Grouping the stacked tables pairs them, chooses
 * among repeats and counts what is left over, all in one shuffle.
 */
export function requestsIn(stack: string, sources: Stacked[], recipe: Recipe, dialect: Dialect): string {
  const ids = recipe.production.id.map((_, place) => `id_${place + 1}`);
  const columns: Record<string, string> = { id: `concat_ws('/', ${ids.join(", ")})` };
  const faults: Branch[] = [["min(fault) IS NOT NULL", "min(fault)"]];
  for (const [index, { name, columns: own }] of sources.entries()) {
    const ofSource = (value: string) => when(`source = ${index + 1}`, value);
    const rows = `count(${ofSource("1")})`;
    const isTimed = recipe.duplicates !== "error" && own.includes("time");
    const rank = `coalesce(${recipe.duplicates === "last" ? "-" : ""}time, 0)`;
    columns[`${name}_rows`] = rows;
    columns[`${name}_excluded`] = recipe.filters.length > 0 ? `count(${when(`source = -${index + 1}`, "1")})` : "0";
    for (const column of own.filter((column) => isLogged(column) && column !== "content"))
      columns[`${name}_${column}`] = isTimed
        ? dialect.leastBy(column, ofSource(rank))
        : dialect.anyValue(ofSource(column));

    const contentOfFirst = (order: string) => dialect.leastBy("content", ofSource(dialect.array([rank, order])));
    faults.push(
      [isTimed && `${rows} > 1 AND count(${ofSource("time")}) < ${rows}`, `'${name} untimed time'`],
      [isTimed && `${contentOfFirst("content")} <> ${contentOfFirst("-content")}`, `'${name} tied time'`],
      [!isTimed && `${rows} > 1`, `'${name} repeated id'`],
    );
  }
  columns.row_fault = choose(faults);
  return select(columns, `FROM ${stack}\nGROUP BY ${ids.join(", ")}`);
}
