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

/** A field, a field whose values are translated, or null for none. */
export type Role = string | null | { field: string; map?: Record<string, Label | null>; default?: Label | null };

export type Fields = string | string[] | null;

export interface Columns {
  id?: Fields;
  prediction?: Role;
  score?: Role | string[];
  actual?: Role;
  grade?: Role;
  latency?: Role;
  cost?: Role;
  error?: Role;
  weight?: Role;
  count?: Role;
  cluster?: Fields;
  time?: Role;
  model?: Role;
  segments?: Fields;
  protected?: Fields;
  features?: Fields;
}

export interface Model {
  name?: string | number;
  threshold?: number;
  columns?: Columns;
}

export interface DataSettings {
  where?: Record<string, Label | null | (Label | null)[] | { min?: number | string; max?: number | string }>;
  missing_label?: Label;
  min_coverage?: number;
  min_labelled?: number;
  duplicates?: "error" | "first" | "last";
  label_case?: "error" | "ignore" | "keep";
  decimal_mark?: "point" | "comma";
  encoding?: string;
}

export interface Criteria {
  min_accuracy_gain?: number;
  max_latency_p95?: number;
  min_agreement_rate?: number;
}

export interface Comparison {
  metric?: string;
  margin?: number;
  require?: "non_inferior" | "superior";
  min_improvement?: number;
  on_uncertain?: "review" | "block" | "point";
  guardrails?: string[] | Record<string, number>;
  confidence?: number;
  resamples?: number;
  seed?: number;
  min_segment_size?: number;
  max_fairness_widening?: number;
  max_break_rate?: number;
  max_latency_ratio?: number;
  max_cost_ratio?: number;
  dislocation?: { move?: number; max_share?: number };
  gate_champion?: boolean;
  sequential?: boolean;
}

export interface Limits {
  /** A floor for a metric where more is better, and otherwise a ceiling. */
  metrics?: Record<string, number>;
  max_cost?: number;
  max_error_rate?: number;
  fairness?: Partial<
    Record<
      "demographic_parity" | "equalised_odds" | "calibration_gap" | "impact_ratio" | "mean_gap" | "error_parity",
      number
    >
  >;
  validation?: { max_feature_power?: number; max_train_overlap?: number; max_drift?: number };
  compliance?: { required_fields?: string[]; pii?: boolean };
}

export type Task = "binary" | "multiclass" | "regression" | "graded";
export type Effect = "none" | "review" | "block";
export type Status = "PASS" | "NEEDS_REVIEW" | "BLOCKED";

export interface Policy {
  columns?: Columns;
  label_columns?: Columns;
  production?: Model;
  shadow?: Model;
  task?: Task;
  positive_label?: Label;
  classes?: Label[];
  data?: DataSettings;
  criteria?: Criteria;
  comparison?: Comparison | false;
  limits?: Limits;
  model_card?: Record<string, unknown>;
  effects?: Record<string, Effect>;
  report?: true;
}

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

/** Each is null where the data cannot give it. */
export interface Metrics {
  shadow_accuracy: number | null;
  production_accuracy: number | null;
  accuracy_gain: number | null;
  shadow_latency_p95: number | null;
  agreement_rate: number | null;
}

export interface GroupValues {
  rows: number;
  production: number | null;
  shadow: number | null;
  in_gap: boolean;
}

/** Which of these a check has depends on its name. */
export interface FindingValues {
  production?: number | null;
  shadow?: number | null;
  /** Positive means that the shadow is better. */
  delta?: number | null;
  ci_low?: number | null;
  ci_high?: number | null;
  margin?: number | null;
  outcome?: "improved" | "non_inferior" | "uncertain" | "worse";
  rows?: number;
  method?: string;
  p_value?: number | null;
  value?: number | null;
  limit?: number;
  /** From a table of counts: the most by which this could differ from the result of the raw logs. */
  rounding?: number;
  fixes?: number;
  breaks?: number;
  both_right?: number;
  both_wrong?: number;
  groups?: Record<string, GroupValues>;
  [other: string]: unknown;
}

/** What one check found. A report lists them as `checks`. */
export interface Finding {
  name: string;
  subject: string | null;
  flag: string;
  effect: Effect;
  detail: string;
  values: FindingValues;
  /** For a table: what was measured, its number, and what that number has to be. */
  summary: { title: string; value: string; limit: string };
}

/** The names that 0.1.0 had for a finding and its values. */
export type Check = Finding;
export type CheckValues = FindingValues;

export interface RowAccount {
  production_rows: number;
  shadow_rows: number;
  excluded: number;
  duplicates: number;
  paired: number;
  production_only: number;
  shadow_only: number;
  production_failed: number;
  shadow_failed: number;
  labelled: number;
  unmatched_labels: number;
  duplicate_labels?: number;
  excluded_labels?: number;
}

export type ModelKey = "production" | "shadow";

export interface Charts {
  timeline?: { is_date: boolean; points: Record<"time" | "rows" | "delta" | "ci_low" | "ci_high", number>[] };
  roc?: Record<ModelKey, [falsePositiveRate: number, truePositiveRate: number][]>;
  calibration?: Record<ModelKey, { score: number; outcome: number; share: number }[]>;
  latency?: { edges: number[]; limit: number | null } & Partial<Record<ModelKey, { p95: number; shares: number[] }>>;
  dislocation?: { move: number; bars: { from: number | null; to: number | null; share: number }[] };
}

export interface Report {
  schema_version: 1;
  status: Status;
  headline: string;
  task: Task;
  paired_by: "id" | "position" | "row";
  /** As applied. Run again, it gives the same result. */
  policy: Policy;
  data: RowAccount;
  checks: Finding[];
  /** What to do next, a sentence each. */
  next: string[];
  /** The limits, held against production. It never changes the verdict. */
  champion_gate?: { status: Status; headline: string; checks: Finding[] };
  charts: Charts;
  /** If shadowgate scored the models itself. */
  models?: Record<ModelKey, ModelRecord>;
  record?: ReportRecord;
}

export interface ModelRecord {
  loader: string;
  sha256?: string;
  bytes?: number;
  /** Whether the hash was checked against one that the user gave. */
  pinned: boolean;
  /** The library that saved the model and its version, where the file says. */
  saved_with?: string;
}

export interface InputRecord {
  /** The log's key, or `request`. */
  log: string;
  /** Its path within a folder of parts. */
  part?: string;
  sha256: string;
  bytes: number;
}

export interface ReportRecord {
  version: string;
  inputs: InputRecord[];
  /** A SHA-256 of the rest of the result. It shows an edit, but it is no signature. */
  seal: string;
}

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

export type Which = "breaks" | "fixes" | "disagreements" | "unlabelled-disagreements" | "lost";
export type RowValue = string | number | null;

export interface RowTable {
  columns: string[];
  rows: RowValue[][];
}

export interface Result {
  promote: boolean;
  metrics: Metrics;
  /** Absent for a request that holds only two logs and criteria, unless it says `report: true`. */
  report?: Report;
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
