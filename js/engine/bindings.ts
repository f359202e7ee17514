// What src/wasm/bindings.cpp binds, as a Session presents it: a fault is thrown, and the objects are freed for you.
// A Uint8Array that a method gives lies in the core's memory, and lasts until the next call.
import type { Policy, Preview, Result, RowValue, Which } from "../api/types.js";
import type { Column } from "../input/columns.js";
import type { Recipe } from "./recipe.js";

/** One instance of the WebAssembly. */
export interface Core {
  evaluate(request: Uint8Array): string;
  /** `settings` is the rest of a Start, as JSON. */
  beginEvaluation(request: Uint8Array, settings: string): Evaluation;
  openTable(start: TableStart): LoneTable;
  HEAPU8: Uint8Array;
}

export interface Start {
  request: Uint8Array;
  logs: string[];
  file?: string;
  overrides?: Policy;
  plain?: boolean;
  /** For the recipe of a table of counts. */
  counted?: boolean;
  report?: boolean;
}

export interface Evaluation {
  traits(): { encoding: string; plain: boolean; resamples: boolean };
  /** The feed lasts until the log is closed or another is opened. */
  openLog(key: string, name: string): LogFeed;
  closeLog(): void;
  /** The share of the work that is done. At 1 the result is ready. */
  step(): number;
  result(): Result;
  recipe(): Recipe;
  exportRows(which: Which): RowExport;
  sharing(): Sharing;
}

/** `commit` and `appendRows` say whether a preview has all the rows that it wants. */
export interface LogFeed {
  startFile(name: string, constants: [string, string][]): void;
  reserve(bytes: number): Uint8Array;
  commit(bytes: number): boolean;
  wants(column: string): boolean;
  addColumn(column: Pick<Column, "name" | "type" | "values"> & { hasPicks: boolean }, bytes: number): Uint8Array;
  appendRows(rows: number, rowsBefore: number): boolean;
}

export interface RowExport {
  size(): number;
  columns(): string[];
  nextRows(most: number): RowValue[][];
}

export interface TableStart {
  key: string;
  name: string;
  fields: string[];
  preview: boolean;
}

export interface LoneTable {
  feed(): LogFeed;
  /** Gives the number of rows. */
  close(): number;
  describe(): Preview;
  /** `setting` is blamed if there is no such field. */
  column(name: string, setting: string): RowValue[];
}

export interface Sharing {
  offerTable(key: string): { shape: string; bytes: number };
  expectTable(shape: string): void;
  /** Of what was last offered or expected. Empty after the last. */
  nextBytes(most: number): Uint8Array;
  hasMuchToResample(): boolean;
  resampleAs(isPartner: boolean): void;
  /** Gives their size in bytes. */
  offerResamples(): number;
  expectResamples(bytes: number): void;
  mergeResamples(): void;
}
