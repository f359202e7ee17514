import type { Log, LogFiles, Policy } from "../../js/api/types.js";
import type { EngineRequest } from "../../js/engine/request.js";
import { looksLikeAssignments, readAssignments } from "./assignments.js";

export type Mode = "two" | "one" | "request";
export type BoxKey = "production_log" | "shadow_log" | "log" | "labels" | "training_log" | "request";

/** What a box holds: text that can be edited there, or files and long pastes, which are only named. */
export type Entry = string | { name: string; size: number; log: LogFiles | string; text?: Uint8Array };

export interface Form {
  mode: Mode;
  entries: Partial<Record<BoxKey, Entry>>;
  policy: Policy;
  /** A whole request brings its own policy, to which only the comparison can be added. */
  addsComparison?: boolean;
  record?: boolean;
}

export const NEEDED_BOXES: Record<Mode, BoxKey[]> = {
  two: ["production_log", "shadow_log"],
  one: ["log"],
  request: ["request"],
};

const EXTRA_BOXES: BoxKey[] = ["labels", "training_log"];

// Beyond this a browser takes seconds to lay out a text box.
export const MOST_EDITABLE_CHARACTERS = 150_000;

export function entryOfText(text: string, name = "Pasted text"): Entry {
  return text.length <= MOST_EDITABLE_CHARACTERS ? text : { name, size: text.length, log: text };
}

export function logOf(entry: Entry | undefined): Log | undefined {
  if (typeof entry === "string") return entry.trim() ? entry : undefined;
  return entry?.log;
}

export function isComplete({ mode, entries }: Form): boolean {
  return NEEDED_BOXES[mode].every((key) => logOf(entries[key]) !== undefined);
}

export function sizeOf({ mode, entries }: Form): number {
  const sizes = [...NEEDED_BOXES[mode], ...EXTRA_BOXES].map((key) => entries[key] ?? "");
  return sizes.reduce((sum, entry) => sum + (typeof entry === "string" ? entry.length : entry.size), 0);
}

/** The request that the command would make of the same logs and policy. */
export function requestOf({ mode, entries, policy, addsComparison, record }: Form): EngineRequest {
  if (mode === "request") {
    const { request = "" } = entries;
    const text = typeof request === "string" ? request : (request.text ?? String(request.log));
    return {
      json: text,
      logs: {},
      overrides: addsComparison ? { comparison: {} } : {},
      wantsReport: true,
      holdsLogs: true,
      record,
    };
  }
  const logs = Object.fromEntries([...NEEDED_BOXES[mode], ...EXTRA_BOXES].map((key) => [key, logOf(entries[key])]));
  return { json: JSON.stringify(policy), logs, mayBePlain: false, record };
}

// Criteria that cannot be read stay text, which the core refuses by name.
function parseCriteria(text: string): Policy["criteria"] {
  try {
    return JSON.parse(text);
  } catch {
    return text as Policy["criteria"];
  }
}

/** The form after text is pasted or typed into a box. Assignments and whole requests find their own places. */
export function withText(form: Form, key: BoxKey, text: string, isPasted: boolean): Form {
  if (isPasted && looksLikeAssignments(text)) {
    const { criteria, ...logs } = readAssignments(text);
    const entries = Object.fromEntries(Object.entries(logs).map(([name, json]) => [name, entryOfText(json)]));
    const isWhole = logs.production_log !== undefined && logs.shadow_log !== undefined;
    const policy: Policy =
      criteria === undefined
        ? form.policy
        : { ...(!isWhole && form.policy), criteria: parseCriteria(criteria), comparison: false };
    return { mode: "two", entries: { ...(!isWhole && form.entries), ...entries }, policy };
  }
  if (isPasted && text.trimStart().startsWith("{") && /"(production|shadow)_log"\s*:/.test(text.slice(0, 2000))) {
    return {
      ...form,
      mode: "request",
      addsComparison: false,
      entries: { ...form.entries, request: entryOfText(text) },
    };
  }
  return { ...form, entries: { ...form.entries, [key]: entryOfText(text) } };
}
