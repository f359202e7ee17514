import type { EvaluateOptions, Label, Log, ModelKey, ModelRecord, Policy, RowValue } from "../api/types.js";

/** A decision or an amount; a binary score; or each class's probability, by label. */
export interface Answer {
  prediction?: Label | null;
  score?: number | number[] | Record<string, number> | null;
}

/** Gets a batch of rows, each holding the model's features, and gives one answer or plain prediction for each. */
export type ModelFunction = (
  rows: Record<string, RowValue>[],
) => ArrayLike<Answer | Label | null> | Promise<ArrayLike<Answer | Label | null>>;

export type ModelSource =
  | ModelFunction
  /** Predictions, in the order of the table's rows. */
  | readonly (Answer | Label | null)[]
  /** A column of the table, which is then no feature. */
  | { column: string }
  /** An ONNX, joblib, pickle, skops or Keras file. All but ONNX need `python`. Node only. */
  | { file: string; sha256?: string; python?: string }
  /** `module.mjs:factory`, or with `python` also `pkg.mod:factory`. The factory is given `file`, if there is one. Node only. */
  | { loader: string; file?: string; sha256?: string; python?: string };

export interface ScoreRequest extends Policy {
  /** The validation rows: the outcome, and both models' features. */
  table: Log;
  /** The outcome's column. */
  target: string;
  models: Record<ModelKey, ModelSource>;
  training_log?: Log;
}

export interface ScoreOptions extends EvaluateOptions {
  /** Gets the two logs as JSON Lines, before they are judged. */
  onLogs?: (logs: { production_log: string; shadow_log: string }) => void | Promise<void>;
}

/** The values of a model's features, by column. */
export interface Batch {
  names: string[];
  columns: RowValue[][];
  rows: number;
  /** The first row's place in the table, from zero. */
  first: number;
}

export interface LoadedModel {
  record: ModelRecord;
  /** The names that it was fitted on, or failing those how many features it takes. */
  featureNames?: string[];
  featureCount?: number;
  /** True if its answers were computed earlier, so that it needs no features and has no latency. */
  isStored?: boolean;
  /** True if it declares batches of one row. */
  takesSingleRows?: boolean;
  /** `ms` is the model's own time, where that is less than the call's. */
  predict(batch: Batch): Promise<{ answers: Answer[]; ms?: number }>;
  close?(): void | Promise<void>;
}
