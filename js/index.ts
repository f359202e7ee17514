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
} from "./api/types.js";
import { exportRows } from "./engine/export-rows.js";
import { judgeRequest } from "./engine/judge.js";
import { type PreviewOptions, previewLog } from "./engine/preview-log.js";
import { splitRequest } from "./engine/request.js";
import { pool } from "./engine/shared-pool.js";
import { verifyRecord } from "./engine/verify.js";
import { toJson } from "./input/row-arrays.js";
import { scoreModels } from "./score/score.js";
import type { ScoreOptions, ScoreRequest } from "./score/types.js";
import { countingQuery } from "./sql/query.js";

export { type ErrorCode, type ErrorLocation, ShadowgateError } from "./api/errors.js";
export type * from "./api/types.js";
export { type Engine, loadEngine } from "./engine/json-engine.js";
export type { Answer, ModelFunction, ModelSource, ScoreOptions, ScoreRequest } from "./score/types.js";

/** Says whether to promote the shadow. Rejects with a ShadowgateError if the request or a log is at fault. */
export async function evaluate(request: Request, options?: EvaluateOptions): Promise<Result> {
  return (await judgeRequest(pool, { ...splitRequest(request), record: options?.record }, options)).result;
}

/** Runs a report that was made with `record: true` again, on these logs, and says what differs. */
export function verify(result: Result, logs: Logs, options?: Options): Promise<Verification> {
  return verifyRecord(pool, result, { logs }, options);
}

/** The requests behind a number of the report. */
export async function listRows(request: Request, which: Which, options: Options = {}): Promise<RowTable> {
  const pages: RowTable[] = [];
  await exportRows(pool, splitRequest(request), which, options, (page) => void pages.push(page));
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
  return countingQuery(pool, { json: toJson(policy) }, options);
}
