import { version } from "../../package.json";
import { ShadowgateError, usageError } from "../api/errors.js";
import type { Options, Report, ReportRecord, Result, Status, Verification } from "../api/types.js";
import type { CorePool } from "./core-pool.js";
import { judgeRequest } from "./judge.js";
import { sealOf } from "./record.js";
import { allDifferences, inputDifferences, measuredDifferences } from "./record-differences.js";
import type { EngineRequest } from "./request.js";

const MOST_DIFFERENCES = 12;
const BY_STRICTNESS: Status[] = ["PASS", "NEEDS_REVIEW", "BLOCKED"];

export function recordOf(result: Result): ReportRecord {
  const record = result?.report?.record;
  if (Array.isArray(record?.inputs)) return record;
  throw usageError(
    "This is not a JSON report with a record. Make one with: shadowgate ... --record --output report.json",
  );
}

/** Runs a recorded report again on its logs, or on the request that held them. */
export async function verifyRecord(
  pool: CorePool,
  stored: Result,
  inputs: Pick<EngineRequest, "logs"> & Partial<Pick<EngineRequest, "json">>,
  options: Options = {},
): Promise<Verification> {
  const record = recordOf(stored);
  const { policy, status } = stored.report as Report;
  const isSameVersion = record.version === version;
  let found =
    sealOf(stored) === record.seal
      ? []
      : ["The report was changed after it was made: its seal does not fit its content."];
  const request =
    inputs.json === undefined
      ? { json: JSON.stringify(policy) }
      : { json: inputs.json, overrides: policy, holdsLogs: true };
  let today: Status | undefined;
  try {
    const { result } = await judgeRequest(
      pool,
      { ...request, logs: inputs.logs, mayBePlain: false, record: true },
      options,
    );
    today = result.report?.status;
    found = found.concat(
      inputDifferences(record.inputs, recordOf(result).inputs),
      (isSameVersion ? allDifferences : measuredDifferences)(stored, result),
    );
  } catch (error) {
    if (!(error instanceof ShadowgateError) || error.code === "INTERNAL") throw error;
    found.push(`These inputs and this policy give no verdict now. ${error.message}`);
  }
  const rest = found.length - MOST_DIFFERENCES;
  const differences = [...found.slice(0, MOST_DIFFERENCES), ...(rest > 0 ? [`And ${rest} more.`] : [])];
  if (isSameVersion) return { matches: found.length === 0, differences };

  const rise = BY_STRICTNESS.indexOf(today ?? status) - BY_STRICTNESS.indexOf(status);
  const outcome = found.length > 0 ? "differs" : rise > 0 ? "stricter" : rise < 0 ? "laxer" : "same";
  if (outcome === "stricter") differences.push(`The verdict is ${status} in the report, but ${today} now.`);
  return {
    matches: differences.length === 0,
    differences,
    versions: { outcome, stored: { version: record.version, status }, today: { version, status: today } },
  };
}
