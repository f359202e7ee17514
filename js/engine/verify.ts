import { version } from "../../package.json";
import { ShadowgateError } from "../api/errors.js";
import type { InputRecord, Options, Report, ReportRecord, Result, Verification } from "../api/types.js";
import type { CorePool } from "./core-pool.js";
import { judgeRequest } from "./judge.js";
import { sealOf } from "./record.js";
import type { EngineRequest } from "./request.js";

const MOST_DIFFERENCES = 12;

export function recordOf(result: Result): ReportRecord {
  const record = result?.report?.record;
  if (Array.isArray(record?.inputs)) return record;
  throw new ShadowgateError(
    "USAGE",
    "This is not a JSON report with a record. Make one with: shadowgate ... --record --output report.json",
  );
}

function* differences(stored: unknown, fresh: unknown, path: string): Generator<string> {
  if (stored instanceof Object && fresh instanceof Object) {
    for (const key of new Set([...Object.keys(stored), ...Object.keys(fresh)])) {
      yield* differences(Reflect.get(stored, key), Reflect.get(fresh, key), path ? `${path}.${key}` : key);
    }
  } else if (stored !== fresh) {
    const show = (value: unknown) => JSON.stringify(value)?.slice(0, 120) ?? "absent";
    yield `${path} is ${show(stored)} in the report, but ${show(fresh)} now.`;
  }
}

function* inputDifferences(stored: InputRecord[], fresh: InputRecord[]): Generator<string> {
  const nameOf = ({ log, part }: InputRecord) => `${log.replace("_", " ")}${part ? ` (${part})` : ""}`;
  for (const name of new Set([...stored, ...fresh].map(nameOf))) {
    const [before, now] = [stored, fresh].map((inputs) => inputs.find((input) => nameOf(input) === name));
    const show = (input?: InputRecord) =>
      input ? `${input.bytes} bytes with SHA-256 ${input.sha256.slice(0, 16)}…` : "absent";
    if (before?.sha256 !== now?.sha256 || before?.bytes !== now?.bytes)
      yield `The ${name} differs: it was ${show(before)}, and is ${show(now)}.`;
  }
}

/** Runs a recorded report again on its logs, or on the request that held them. */
export async function verifyRecord(
  pool: CorePool,
  stored: Result,
  inputs: Pick<EngineRequest, "logs"> & Partial<Pick<EngineRequest, "json">>,
  options: Options = {},
): Promise<Verification> {
  const record = recordOf(stored);
  const { policy } = stored.report as Report;
  const found =
    sealOf(stored) === record.seal
      ? []
      : ["The report was changed after it was made: its seal does not fit its content."];
  const request =
    inputs.json === undefined
      ? { json: JSON.stringify(policy) }
      : { json: inputs.json, overrides: policy, holdsLogs: true };
  try {
    const { result } = await judgeRequest(
      pool,
      { ...request, logs: inputs.logs, mayBePlain: false, record: true },
      options,
    );
    // How the models were loaded is not in the logs. The seal covers it.
    const judged = ({ report, ...rest }: Result) => ({
      ...rest,
      report: { ...report, record: undefined, models: undefined },
    });
    found.push(
      ...inputDifferences(record.inputs, recordOf(result).inputs),
      ...differences(judged(stored), judged(result), ""),
    );
  } catch (error) {
    if (!(error instanceof ShadowgateError) || error.code === "INTERNAL") throw error;
    found.push(`These inputs and this policy give no verdict now. ${error.message}`);
  }
  const rest = found.length - MOST_DIFFERENCES;
  const listed = [...found.slice(0, MOST_DIFFERENCES), ...(rest > 0 ? [`And ${rest} more.`] : [])];
  if (found.length > 0 && record.version !== version)
    listed.push(
      `The report is from shadowgate ${record.version}, and this is ${version}. Verify it with that version.`,
    );
  return { matches: found.length === 0, differences: listed };
}
