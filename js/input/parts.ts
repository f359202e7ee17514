import { logError } from "../api/errors.js";
import type { Content, Log, LogFiles } from "../api/types.js";
import { inChunks, rowsAsText } from "./row-arrays.js";
import { isBlob, isContent } from "./streams.js";

export interface Part {
  name: string;
  content: Content;
  /** The content, if it is an array. */
  rows?: readonly unknown[];
  /** Not for a record, which hashes the text, nor for a preview, which lists nested fields in its order. */
  maySkipText?: boolean;
  /** Fields that its folders' names give to every row. */
  constants: [string, string][];
  /** Its place within its log's folder. */
  path?: string;
  /** Sees every chunk that is read. */
  witness?: { add(chunk: Uint8Array | string): unknown };
}

/** Spark's `_SUCCESS` and `_temporary`, checksums and other hidden files hold no rows. */
export function isHidden(name: string): boolean {
  return name.startsWith(".") || (name.startsWith("_") && !name.includes("="));
}

function constantsOf(path: string): [string, string][] {
  const unescaped = (text: string) => text.replace(/(%[0-7][0-9A-F])+/gi, decodeURIComponent);
  return path
    .split("/")
    .slice(0, -1)
    .flatMap((folder): [string, string][] => {
      const [, key, value] = /^([^=]+)=(.*)$/.exec(folder) ?? [];
      if (key === undefined || value === undefined) return [];
      return [[unescaped(key), value === "__HIVE_DEFAULT_PARTITION__" ? "" : unescaped(value)]];
    });
}

function isLogFiles(log: unknown): log is LogFiles {
  return Array.isArray((log as LogFiles | undefined)?.parts);
}

export function partsOf(key: string, log: Log): { name: string; parts: Part[] } {
  if (Array.isArray(log))
    return { name: "", parts: [{ name: "", content: rowsAsText(inChunks(log)), rows: log, constants: [] }] };
  if (isContent(log)) {
    const name = (isBlob(log) && log.name) || "";
    return { name, parts: [{ name, content: log, constants: [] }] };
  }
  if (!isLogFiles(log)) {
    throw logError("INVALID_DATA", key, "", "it must be an array of rows, text, bytes, a Blob or a stream.");
  }
  const parts = log.parts
    .filter(({ path }) => !path.split("/").some(isHidden))
    // By number, so that part-10 follows part-9 where order pairs the rows.
    .sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }))
    .map(({ path, content }) => ({
      name: [log.name, path].filter(Boolean).join("/"),
      content,
      path,
      constants: constantsOf(path),
    }));
  return { name: log.name, parts };
}
