import { pool } from "./engine.js";
import { toJson } from "./input/row-arrays.js";
import { jobFor } from "./job.js";
import { exportRows } from "./rows.js";
import { type PreviewOptions, previewLog, runJob } from "./run.js";
import { scoreModels } from "./score/score.js";
import type { ScoreOptions, ScoreRequest } from "./score/types.js";
import { countingQuery } from "./sql/query.js";
import type {
  EvaluateOptions,
  Log,
  Logs,
  Options,
  Policy,
  Preview,
  Request,
  Result,
  RowTable,
  SqlOptions,
  Verification,
  Which,
} from "./types.js";
import { verifyRecord } from "./verify.js";

export { type Engine, loadEngine } from "./engine.js";
export { type ErrorCode, type ErrorLocation, ShadowgateError } from "./errors.js";
export type { Answer, ModelFunction, ModelSource, ScoreOptions, ScoreRequest } from "./score/types.js";
export type * from "./types.js";

/** Says whether to promote the shadow. Rejects with a ShadowgateError if the request or a log is at fault. */
export async function evaluate(request: Request, options?: EvaluateOptions): Promise<Result> {
  return (await runJob(pool, { ...jobFor(request), record: options?.record }, options)).result;
}

/** Runs a report that was made with `record: true` again, on these logs, and says what differs. */
export function verify(result: Result, logs: Logs, options?: Options): Promise<Verification> {
  return verifyRecord(pool, result, { logs }, options);
}

/** The requests behind a number of the report. */
export async function listRows(request: Request, which: Which, options: Options = {}): Promise<RowTable> {
  const pages: RowTable[] = [];
  await exportRows(pool, jobFor(request), which, options, (page) => void pages.push(page));
  return { columns: pages[0]?.columns ?? [], rows: pages.flatMap((page) => page.rows) };
}

/** Scores two models on one table, and judges the logs that this gives. For model files, see "shadowgate/node". */
export async function score(request: ScoreRequest, options?: ScoreOptions): Promise<Result> {
  return (await scoreModels(pool, request, options)).result;
}

/** The fields of a log, with their types and a few values, from its first rows. */
export function inspect(log: Log, options?: PreviewOptions): Promise<Preview> {
  return previewLog(pool, "log", log, options);
}

/** A SELECT that reduces large logs to a table of counts. Give its result to `evaluate` as `log`, with this policy. */
export async function toSql(policy: Policy, options: SqlOptions): Promise<string> {
  return countingQuery(pool, { request: toJson(policy) }, options);
}
