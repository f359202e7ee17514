import { arrayToJson } from "./row-arrays.js";

/** One field of a batch of rows, laid out as BatchColumn in the core describes. */
export interface Column {
  name: string;
  type: "INT32" | "INT64" | "FLOAT" | "DOUBLE" | "BYTE_ARRAY" | "mixed";
  /** For each row the index of its value, or -1. Without it each row has one, in order. */
  picks?: Int32Array;
  values: number;
  bytes: ArrayBufferView[];
}

/** Gathers JavaScript values: numbers as they are, which spares spelling them, and all else as JSON. */
export class MixedColumn {
  readonly #numbers: Float64Array;
  readonly #others: unknown[] = [];

  constructor(rows: number) {
    this.#numbers = new Float64Array(rows).fill(Number.NaN);
  }

  /** In the order of the rows. */
  set(row: number, value: unknown): void {
    if (typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER) this.#numbers[row] = value;
    else if (value !== null) {
      this.#numbers[row] = Number.POSITIVE_INFINITY;
      this.#others.push(value);
    }
  }

  finish(name: string): Column {
    const json = new TextEncoder().encode(arrayToJson(this.#others));
    return { name, type: "mixed", values: this.#numbers.length, bytes: [this.#numbers, json] };
  }
}

export interface Batch {
  columns: Column[];
  rows: number;
  /** The number of rows before it. */
  first: number;
  /** Of its file's rows. */
  share?: number;
}

/** Of these fields, the ones that the policy needs. */
export type Choose = (names: string[]) => string[];
