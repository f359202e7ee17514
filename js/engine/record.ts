import { createSha256 } from "#platform/sha256";
import { version } from "../../package.json";
import type { InputRecord, Report, Result } from "../api/types.js";
import type { Chunk } from "../input/streams.js";

const encoder = new TextEncoder();

/** The SHA-256 and size of one input, taken from the very bytes that are judged. */
export class Fingerprint {
  readonly #hash = createSha256();
  readonly #place: Pick<InputRecord, "log" | "part">;
  #bytes = 0;

  constructor(log: string, part = "") {
    this.#place = part ? { log, part } : { log };
  }

  add(chunk: Chunk): this {
    const bytes = typeof chunk === "string" ? encoder.encode(chunk) : chunk;
    this.#hash.update(bytes);
    this.#bytes += bytes.length;
    return this;
  }

  finish(): InputRecord {
    const sha256 = Array.from(this.#hash.digest(), (byte) => byte.toString(16).padStart(2, "0")).join("");
    return { ...this.#place, sha256, bytes: this.#bytes };
  }
}

// Tools that store JSON may reorder its keys.
function inKeyOrder(_key: string, value: unknown): unknown {
  const isObject = value instanceof Object && !Array.isArray(value);
  return isObject ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** A digest of the whole result but the seal itself. It shows edits even to settings that changed no number. */
export function sealOf(result: Result): string {
  const unsealed = { ...result, report: { ...result.report, record: { ...result.report?.record, seal: undefined } } };
  return new Fingerprint("report").add(JSON.stringify(unsealed, inKeyOrder)).finish().sha256;
}

export function withRecord(result: Result, inputs: InputRecord[]): Result {
  const record = { version, inputs, seal: "" };
  const recorded = { ...result, report: { ...(result.report as Report), record } };
  record.seal = sealOf(recorded);
  return recorded;
}
