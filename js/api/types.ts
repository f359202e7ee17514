// The types of a policy and of a result are generated from their schemas, by scripts/generate.mjs.
import type { Policy } from "../generated/policy.js";
import type { Finding, FindingValues, Status } from "../generated/result.js";

export type { Policy } from "../generated/policy.js";
export type {
  Advice,
  Charts,
  Effect,
  Finding,
  FindingValues,
  GroupValues,
  InputRecord,
  Metrics,
  ModelRecord,
  Report,
  ReportRecord,
  Result,
  RowAccount,
  Status,
  Which,
} from "../generated/result.js";

/** A class or another value of a field. `1`, `"1"` and `true` are one label. */
export type Label = string | number | boolean;

/** The content of one file. A string is always content, never a path. */
export type Content =
  | string
  | ArrayBuffer
  | Uint8Array
  | BlobLike
  | ReadableStream<Uint8Array | string>
  | AsyncIterable<Uint8Array | string | object>;

/** A Blob or File, or anything else that can be read in order and at any offset. */
export interface BlobLike {
  readonly size: number;
  readonly name?: string;
  stream(): ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

/** A log in one or more named files. Folders in a part's path such as `model=v2/` give fields to its rows. */
export interface LogFiles {
  name: string;
  parts: { path: string; content: Content }[];
}

/** Rows, or JSON, JSON Lines, CSV or Parquet, gzipped or not. */
export type Log = readonly object[] | Content | LogFiles;

type Given<T> = Exclude<T, undefined>;

export type Columns = Given<Policy["columns"]>;
/** A field, a field whose values are translated, or null for none. */
export type Role = Given<Columns["prediction"]>;
export type Fields = Given<Columns["id"]>;
export type Model = Given<Policy["shadow"]>;
export type Task = Given<Policy["task"]>;
export type DataSettings = Given<Policy["data"]>;
export type Criteria = Given<Policy["criteria"]>;
export type Comparison = Exclude<Policy["comparison"], false | undefined>;
export type Limits = Given<Policy["limits"]>;

export interface Logs {
  production_log?: Log;
  shadow_log?: Log;
  /** Both models in one log, in place of the two. */
  log?: Log;
  labels?: Log;
  training_log?: Log;
}

export interface Request extends Policy, Logs {}

export interface SqlOptions {
  /** The names of tables or views, such as `logs.production`. */
  production: string;
  shadow: string;
  labels?: string;
  dialect: "spark" | "duckdb";
  /** Rounds so many times as finely, for a larger table. 1 by default. */
  fineness?: number;
}

/** The names that 0.1.0 had for a finding and its values. */
export type Check = Finding;
export type CheckValues = FindingValues;

export type ModelKey = "production" | "shadow";

export interface Verification {
  matches: boolean;
  differences: string[];
  /** Only for a record of another version, of which the seal, the inputs and the measured values are checked. */
  versions?: {
    /** `differs` if any of those does, and otherwise how today's verdict stands to the stored one. */
    outcome: "same" | "laxer" | "stricter" | "differs";
    stored: { version: string; status: Status };
    /** No status if the inputs give no verdict now. */
    today: { version: string; status?: Status };
  };
}

export type RowValue = string | number | null;

export interface RowTable {
  columns: string[];
  rows: RowValue[][];
}

export interface Progress {
  stage: "reading" | "scoring" | "timing" | "judging" | "listing";
  /** The key of the log being read, or of the model being scored. */
  log?: string;
  /** Of this stage, from 0 to 1; absent for a stream of unknown length. */
  fraction?: number;
}

export interface Options {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface EvaluateOptions extends Options {
  /** Adds the SHA-256 and size of each input to the report, so that it can be verified. */
  record?: boolean;
}

export interface FieldPreview {
  /** As a policy would name it. */
  name: string;
  type: "integer" | "number" | "boolean" | "time" | "text" | "empty";
  missing: number;
  distinct: number;
  examples: string[];
  /** Its values in the first rows. */
  first: (string | null)[];
}

export interface Preview {
  /** How many rows were looked at. */
  rows: number;
  fields: FieldPreview[];
}

export interface Schema {
  title?: string;
  description?: string;
  type?: string | string[];
  enum?: (string | boolean)[];
  default?: unknown;
  properties?: Record<string, Schema>;
  anyOf?: Schema[];
  $ref?: string;
  $defs?: Record<string, Schema>;
}

export interface Description {
  /** The JSON Schema of a policy. */
  schema: Schema;
  metrics: { name: string; title: string; higher_is_better: boolean }[];
}
