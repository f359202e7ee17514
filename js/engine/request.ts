import { ShadowgateError } from "../api/errors.js";
import type { Logs, Policy, Request } from "../api/types.js";
import { toJson } from "../input/row-arrays.js";

export const LOG_KEYS = ["production_log", "shadow_log", "log", "labels", "training_log"] as const;

/** A request in the pieces that the command and the page hold it in. */
export interface EngineRequest {
  /** JSON: a policy, or a whole request with its logs inline. */
  json: string | Uint8Array;
  file?: string;
  overrides?: Policy;
  logs: Logs;
  /** False if two logs and criteria alone are not to count as a plain request. */
  mayBePlain?: boolean;
  /** Adds a report to a plain request's result, for display. */
  wantsReport?: boolean;
  /** Adds a report with a record. */
  record?: boolean;
  /** Whether `json` has logs inside, and so is an input of the record. */
  holdsLogs?: boolean;
}

export function splitRequest(request: Request): EngineRequest {
  if (typeof request !== "object" || request === null || Array.isArray(request)) {
    throw new ShadowgateError(
      "INVALID_POLICY",
      "A request is an object, such as { production_log, shadow_log, criteria }.",
    );
  }
  const entries = Object.entries(request);
  const isLog = ([key]: [string, unknown]) => LOG_KEYS.some((name) => name === key);
  return {
    json: toJson(Object.fromEntries(entries.filter((entry) => !isLog(entry)))),
    logs: Object.fromEntries(entries.filter(isLog)),
  };
}
