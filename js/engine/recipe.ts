/** What a policy needs of the query, as the core works it out (src/counts/recipe.cpp). */
export interface Recipe {
  marker: string;
  duplicates: "error" | "first" | "last";
  labelCase: "error" | "ignore" | "keep";
  filters: Filter[];
  regression: { move: number; missingLabel: number | string | null } | null;
  isGraded: boolean;
  latencyLimit: number | null;
  /** Whether groups' mean predictions are compared, for which the predictions' own ranges must be narrow too. */
  comparesMeans: boolean;
  /** The columns of the fields that describe a request. */
  shared: string[];
  production: Source & { answer: Answer };
  shadow: Source & { answer: Answer };
  labels: Source;
}

/** A value as a log's would be read. Null is a missing one. */
export type Label = number | string | null;

export interface Filter {
  field: string;
  allowed?: Label[];
  range?: { low: number | null; high: number | null; isTime: boolean };
}

export interface Source {
  id: string[];
  time: string | null;
  /** The field for each shared column that this source may have. */
  shared: Record<string, string>;
  mapsActual: boolean;
  answer?: Answer;
}

export interface Answer {
  prediction: string | null;
  mapsPrediction: boolean;
  score: string | null;
  /** Even beside a prediction. */
  needsScore: boolean;
  threshold: number;
  grade: string | null;
  latency: string | null;
  cost: string | null;
  error: string | null;
  errorMap: { entries: { value: Label; fails: boolean }[]; rest: boolean | null } | null;
}

export const MODELS = ["production", "shadow"] as const;
export type SourceName = (typeof MODELS)[number] | "labels";
