import type { Dialect } from "./dialects.js";
import { isArray, isStruct } from "./expressions.js";

type Step = string | number;
/** The members and elements that are read of a value. */
type Shape = Map<Step, Shape>;

const PATH = /^[^.[\]]+(\.[^.[\]]+|\[\d+\])+$/;
const MOST_MIXED_GAPS = 2;

/** The name itself first. As in a raw log, a space, a hyphen and an underscore match, and an outer space is nothing. */
function spellingsOf(name: string): string[] {
  const [first = "", ...rest] = name.split(/[ _-]/);
  const gaps = ["_", " ", "-"];
  const spellings =
    rest.length > MOST_MIXED_GAPS
      ? gaps.map((gap) => [first, ...rest].join(gap))
      : rest.reduce((starts, word) => starts.flatMap((start) => gaps.map((gap) => start + gap + word)), [first]);
  return [...new Set([name, ...spellings, ` ${name}`, `${name} `])];
}

/**
 * Reads fields of a table whose columns are not known. A column outranks an alias of the same name, so each column that
 * may be there has a stand-in of NULLs, which is read only if the table lacks it.
 */
export class LoggedFields {
  readonly #dialect: Dialect;
  readonly #standIns = new Map<string, { name: string; shape: Shape }>();
  readonly #fields = new Map<string, { alias: string; value: string; strays: string[] }>();

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** An alias for the column of that name, or else for that path into structs and arrays. */
  aliasOf(field: string): string {
    const known = this.#fields.get(field);
    if (known) return known.alias;
    const [root, ...steps] = Array.from(field.matchAll(/\[(\d+)\]|[^.[\]]+/g), ([step, index]) =>
      index === undefined ? step : Number(index),
    );
    const strays: string[] = [];
    const candidates = [
      ...spellingsOf(field).map((name) => this.#column(name, [], strays)),
      ...(PATH.test(field) ? spellingsOf(String(root)).map((name) => this.#column(name, steps, strays)) : []),
    ];
    const alias = `sg_field_${this.#fields.size + 1}`;
    this.#fields.set(field, { alias, value: `coalesce(${candidates.join(", ")})`, strays });
    return alias;
  }

  /** Conditions under which the path leads into text, JSON or a map, where a wrong step gives no error. */
  straysOf(field: string): string[] {
    return this.#fields.get(field)?.strays ?? [];
  }

  /** The start of a SELECT list, after which the aliases can be used. */
  definitions(): string[] {
    return [
      ...Array.from(this.#standIns.values(), ({ name, shape }) => `${this.#nulls(shape)} AS ${name}`),
      ...Array.from(this.#fields.values(), ({ alias, value }) => `${value} AS ${alias}`),
    ];
  }

  #column(column: string, steps: Step[], strays: string[]): string {
    const { quoteName, element } = this.#dialect;
    const standIn = this.#standIns.get(column.toLowerCase()) ?? { name: quoteName(column), shape: new Map() };
    this.#standIns.set(column.toLowerCase(), standIn);
    let { name: sql, shape } = standIn;
    for (const step of steps) {
      strays.push(`NOT ${(typeof step === "number" ? isArray : isStruct)(sql)} AND ${sql} IS NOT NULL`);
      sql = typeof step === "number" ? element(sql, step) : `(${sql}).${quoteName(step)}`;
      // All elements of an array have one type.
      const key = typeof step === "number" ? 0 : step.toLowerCase();
      const inner: Shape = shape.get(key) ?? new Map();
      shape.set(key, inner);
      shape = inner;
    }
    return sql;
  }

  #nulls(shape: Shape): string {
    const { array, struct, quoteName } = this.#dialect;
    const elements = shape.get(0);
    if (elements) return array([this.#nulls(elements)]);
    const members = Array.from(shape, ([name, inner]): [string, string] => [quoteName(`${name}`), this.#nulls(inner)]);
    return members.length > 0 ? struct(members) : "NULL";
  }
}
