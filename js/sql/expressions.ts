import { usageError } from "../api/errors.js";
import type { Label } from "../engine/recipe.js";
import type { Dialect } from "./dialects.js";

/** A condition and its result. Those without a condition are left out. */
export type Branch = [condition: string | false | null | undefined, result: string];

export function choose(branches: Branch[], otherwise = "NULL"): string {
  const cases = branches.flatMap(([condition, result]) => (condition ? `WHEN ${condition} THEN ${result}` : []));
  if (cases.length === 0) return otherwise;
  return `CASE ${cases.join(" ")}${otherwise === "NULL" ? "" : ` ELSE ${otherwise}`} END`;
}

export const when = (condition: string, result: string) => choose([[condition, result]]);
export const anyOf = (conditions: string[]) => (conditions.length === 0 ? "FALSE" : `(${conditions.join(" OR ")})`);

/** With an exponent, since either engine takes 0.1 for a decimal. */
export const double = (value: number) => value.toExponential();

/** One SELECT, with a line for each column. */
export function select(columns: Record<string, string> | string[], rest: string): string {
  const lines = Array.isArray(columns)
    ? columns
    : Object.entries(columns).map(([name, value]) => (name === value ? name : `${value} AS ${name}`));
  return `SELECT\n${lines.map((line) => `  ${line}`).join(",\n")}\n${rest}`;
}

/** Never as bare SQL: escapes differ between engines, and with their settings. */
export function text(dialect: Dialect, value: string): string {
  if (/^[\w .,:/@+=-]*$/.test(value)) return `'${value}'`;
  const hex = Array.from(new TextEncoder().encode(value), (byte) => byte.toString(16).padStart(2, "0"));
  return dialect.fromHex(hex.join(""));
}

const TABLE_PART = /"((?:[^"]|"")+)"|`((?:[^`]|``)+)`|([^."`][^.]*)/y;

/** Parts between dots, each of which may be in double quotes or backticks. */
export function tableName(dialect: Dialect, name: string): string {
  const parts: string[] = [];
  for (let start = 0; start <= name.length; start = TABLE_PART.lastIndex + 1) {
    TABLE_PART.lastIndex = start;
    const [whole, inQuotes, inBackticks, bare] = TABLE_PART.exec(name) ?? [];
    if (whole === undefined || (name[TABLE_PART.lastIndex] ?? ".") !== ".") {
      const remedy = "Give a table or a view, as in logs.production, and put a part that has dots in double quotes.";
      throw usageError(`${JSON.stringify(name)} is not the name of a table. ${remedy}`);
    }
    parts.push(bare ?? inQuotes?.replaceAll('""', '"') ?? inBackticks?.replaceAll("``", "`") ?? "");
  }
  return parts.map(dialect.quoteName).join(".");
}

// What follows reads text as the core does: see "Values" in docs/logs.md.

const hasType = (value: string, types: string) => `lower(typeof(${value})) IN (${types})`;

export const isArray = (value: string) => `(typeof(${value}) LIKE '%]' OR typeof(${value}) LIKE 'array<%')`;
export const isStruct = (value: string) => `(lower(typeof(${value})) LIKE 'struct%' AND NOT ${isArray(value)})`;

const isJsonLike = (dialect: Dialect, value: string, pattern: string) =>
  `(typeof(${value}) = 'JSON' AND CAST(${value} AS ${dialect.textType}) LIKE '${pattern}')`;

export const isList = (dialect: Dialect, value: string) => anyOf([isArray(value), isJsonLike(dialect, value, "[_%]")]);

export const isNested = (dialect: Dialect, value: string) =>
  anyOf([
    isList(dialect, value),
    isStruct(value),
    `lower(typeof(${value})) LIKE 'map%'`,
    isJsonLike(dialect, value, "{%}"),
  ]);

export function trimmed(dialect: Dialect, value: string): string {
  const spelt = dialect.asText(value);
  const spaces = text(dialect, " \t\n\v\f\r\u00a0");
  return choose([[hasType(value, "'int', 'integer', 'bigint'"), spelt]], `trim(BOTH ${spaces} FROM ${spelt})`);
}

export const isMissing = (dialect: Dialect, value: string) =>
  `(${value} IS NULL OR length(${value}) < 5 AND (lower(${value}) IN ('', 'null', 'nan') OR ${value} = ${text(dialect, "\\N")}))`;

/** These are missing in a column of numbers, and labels among other words. */
export const mayBeMissing = (value: string) => `lower(${value}) IN ('na', 'n/a', 'none', '#n/a', '<na>', 'nat')`;

export const isMissingNumber = (dialect: Dialect, value: string) =>
  `(${isMissing(dialect, value)} OR ${mayBeMissing(value)})`;

/** Of a text. DuckDB would take 1_0 for a number, and Spark 1d. */
export const asNumber = (value: string) =>
  when(`regexp_extract(${value}, '[_dDfFxX]', 0) = ''`, `TRY_CAST(${value} AS DOUBLE)`);

/** Of a column of any type. */
export const loggedNumber = (dialect: Dialect, value: string) =>
  choose(
    [[hasType(value, "'string', 'varchar', 'json', 'boolean'"), asNumber(dialect.asText(value))]],
    `TRY_CAST(${value} AS DOUBLE)`,
  );

/** NULL for NaN and the infinities. In both engines NaN is above every number. */
export const finite = (number: string) => when(`abs(${number}) <= ${double(Number.MAX_VALUE)}`, number);

export function isLabel(dialect: Dialect, value: string, label: Label, ignoresCase: boolean): string {
  if (label === null) return isMissing(dialect, value);
  if (typeof label === "string")
    return ignoresCase ? `lower(${value}) = lower(${text(dialect, label)})` : `${value} = ${text(dialect, label)}`;
  // "007" is text.
  const isEqual = `${asNumber(value)} = ${double(label)} AND regexp_extract(${value}, '^[-+]?0[0-9]', 0) = ''`;
  return label === 0 || label === 1 ? `(${isEqual} OR lower(${value}) = '${label === 1}')` : `(${isEqual})`;
}

/** Never NULL. */
export const isOneOf = (dialect: Dialect, value: string, labels: Label[], ignoresCase: boolean) =>
  `coalesce(${anyOf(labels.map((label) => isLabel(dialect, value, label, ignoresCase)))}, FALSE)`;
