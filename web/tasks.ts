import { dataOf, type ErrorData } from "../js/api/errors.js";
import type { Log, Options, Progress, RowValue, Which } from "../js/api/types.js";
import type { CorePool } from "../js/engine/core-pool.js";
import { exportRows } from "../js/engine/export-rows.js";
import { judgeRequest } from "../js/engine/judge.js";
import { previewLog } from "../js/engine/preview-log.js";
import type { EngineRequest } from "../js/engine/request.js";
import { csvLines } from "../js/report/row-formats.js";

const ROWS_SHOWN = 20;

async function listRows(
  pool: CorePool,
  { request, which }: { request: EngineRequest; which: Which },
  options: Options,
) {
  const list = { columns: [] as string[], rows: [] as RowValue[][], total: 0 };
  const lines: string[] = [];
  await exportRows(pool, request, which, options, ({ columns, rows }) => {
    if (lines.length === 0) Object.assign(list, { columns, rows: rows.slice(0, ROWS_SHOWN) });
    lines.push(csvLines(lines.length === 0 ? [columns, ...rows] : rows));
    list.total += rows.length;
  });
  return { ...list, csv: new Blob(lines) };
}

/** The work that the page asks for, the same in a worker and outside one. */
const TASKS = {
  rows: listRows,
  judge: judgeRequest,
  preview: (pool: CorePool, { key, log, encoding }: { key: string; log: Log; encoding?: string }, options: Options) =>
    previewLog(pool, key, log, { ...options, encoding }),
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<K extends TaskName> = Parameters<(typeof TASKS)[K]>[1];
export type TaskOutput<K extends TaskName> = Awaited<ReturnType<(typeof TASKS)[K]>>;

export function perform<K extends TaskName>(
  pool: CorePool,
  task: K,
  input: TaskInput<K>,
  options: Options,
): Promise<TaskOutput<K>> {
  return TASKS[task](pool, input as never, options) as Promise<TaskOutput<K>>;
}

export type ToWorker =
  | { id: number; task: TaskName; input: TaskInput<TaskName>; module: WebAssembly.Module; script: Blob }
  | { id: number; cancel: true };

export type FromWorker =
  { id: number; progress: Progress } | { id: number; output: unknown } | { id: number; fault: ErrorData };

export function faultOf(error: unknown): ErrorData {
  if (!(error instanceof WebAssembly.CompileError)) return dataOf(error);
  const message =
    "This page may not run WebAssembly. Add 'wasm-unsafe-eval' to the script-src of its Content Security Policy.";
  return { code: "INTERNAL", message, location: {} };
}
