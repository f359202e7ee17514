import { ShadowgateError } from "../api/errors.js";

/** All that differs between the engines. Each function takes and gives SQL, but for those that quote. */
export interface Dialect {
  textType: string;
  /** Introduces a step of WITH that is never stored, even if it is read twice. */
  as: string;
  quoteName(name: string): string;
  /** A text of any characters, from the hexadecimal of its UTF-8. */
  fromHex(hex: string): string;
  /** Counting from zero; NULL past the end. */
  element(array: string, index: number): string;
  seconds(text: string): string;
  /** Any that is not NULL. */
  anyValue(value: string): string;
  /** The value, even if NULL, of the row with the least key. Rows without a key do not count. */
  leastBy(value: string, key: string): string;
  /** Arrays sort by their first element, and then by the next. */
  array(elements: string[]): string;
  struct(members: [quotedName: string, value: string][]): string;
  asText(value: string): string;
  hash(values: string[]): string;
  /** The first group of a pattern that matches the whole text, or else the text. */
  firstGroup(text: string, pattern: string): string;
}

function refuseName(name: string, reason: string): never {
  const message = `The name ${JSON.stringify(name)} cannot be written in this SQL, because ${reason}. Rename it in a view.`;
  throw new ShadowgateError("INVALID_POLICY", message);
}

function quoted(name: string, mark: string): string {
  if (name === "" || /[\p{Cc}\p{Cs}]/u.test(name)) refuseName(name, "it is empty or has a control character");
  return mark + name.replaceAll(mark, mark + mark) + mark;
}

export const DIALECTS = {
  spark: {
    textType: "STRING",
    as: "AS",
    // Spark fills in its variables before it parses, even inside quotes.
    quoteName: (name) =>
      /\$\{/.test(name) ? refuseName(name, "Spark would take it for a variable") : quoted(name, "`"),
    fromHex: (hex) => `CAST(X'${hex}' AS STRING)`,
    element: (array, index) => `get(${array}, ${index})`,
    seconds: (text) => `unix_micros(TRY_CAST(${text} AS TIMESTAMP)) / 1e6`,
    anyValue: (value) => `any_value(${value}, TRUE)`,
    leastBy: (value, key) => `min_by(${value}, ${key})`,
    array: (elements) => `array(${elements.join(", ")})`,
    struct: (members) => `struct(${members.map(([name, value]) => `${value} AS ${name}`).join(", ")})`,
    asText: (value) => `CAST(${value} AS STRING)`,
    // Its hash skips NULLs, so that a value could move to the next column unseen.
    hash: (values) => `xxhash64(${values.map((value) => `${value} IS NULL, ${value}`).join(", ")})`,
    firstGroup: (text, pattern) => `regexp_replace(${text}, '${pattern}', '$1')`,
  },
  duckdb: {
    textType: "VARCHAR",
    as: "AS NOT MATERIALIZED",
    quoteName: (name) => quoted(name, '"'),
    fromHex: (hex) => `decode(from_hex('${hex}'))`,
    element: (array, index) => `${array}[${index + 1}]`,
    seconds: (text) => `epoch_us(TRY_CAST(${text} AS TIMESTAMPTZ)) / 1e6`,
    anyValue: (value) => `any_value(${value})`,
    leastBy: (value, key) => `arg_min_null(${value}, ${key})`,
    array: (elements) => `[${elements.join(", ")}]`,
    struct: (members) => `struct_pack(${members.map(([name, value]) => `${name} := ${value}`).join(", ")})`,
    // Its JSON reader gives that type to a field of mixed types, and a cast would keep the quotes.
    asText: (value) =>
      `CASE WHEN typeof(${value}) = 'JSON' THEN CAST(${value} AS VARCHAR) ->> '$' ELSE CAST(${value} AS VARCHAR) END`,
    hash: (values) => `hash(${values.join(", ")})`,
    firstGroup: (text, pattern) => `regexp_replace(${text}, '${pattern}', '\\1')`,
  },
} satisfies Record<string, Dialect>;
