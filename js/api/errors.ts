export type ErrorCode =
  | "INVALID_POLICY"
  | "INVALID_SYNTAX"
  | "INVALID_DATA"
  | "INVALID_MODEL"
  | "UNPAIRED"
  | "LIMIT_EXCEEDED"
  | "UNREADABLE"
  | "USAGE"
  | "INTERNAL";

export interface ErrorLocation {
  /** The request's key, such as `shadow_log`. */
  log?: string;
  file?: string;
  line?: number;
  row?: number;
  field?: string;
  /** A path in the policy, such as `criteria.max_latency_p95`. */
  setting?: string;
}

export interface ErrorData {
  code: ErrorCode;
  message: string;
  location: ErrorLocation;
}

const BRAND = Symbol.for("shadowgate.error");

/** A fault in a request. The message names the place, the cause and the remedy. */
export class ShadowgateError extends Error implements ErrorData {
  override readonly name = "ShadowgateError";
  readonly code: ErrorCode;
  readonly location: ErrorLocation;

  constructor(code: ErrorCode, message: string, location: ErrorLocation = {}) {
    super(message);
    this.code = code;
    this.location = location;
    Object.defineProperty(this, BRAND, { value: true });
  }

  // A program can hold this class twice, as with the package and the element's script.
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && BRAND in value;
  }

  toJSON(): ErrorData {
    return { code: this.code, message: this.message, location: this.location };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const usageError = (message: string) => new ShadowgateError("USAGE", message);

/** Any error, in the form that can be posted. */
export function dataOf(error: unknown): ErrorData {
  if (error instanceof ShadowgateError) return error.toJSON();
  return { code: "INTERNAL", message: `Internal fault, please report it: ${messageOf(error)}`, location: {} };
}

/** An error about a log, worded as the core words its own. */
export function logError(code: ErrorCode, log: string, file: string, causeAndRemedy: string): ShadowgateError {
  const place = `${log.replace("_", " ")}${file ? ` (${file})` : ""}`;
  return new ShadowgateError(code, `${place}: ${causeAndRemedy}`, file ? { log, file } : { log });
}
