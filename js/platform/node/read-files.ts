import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { LogFiles, Policy } from "../../api/types.js";
import { isHidden } from "../../input/parts.js";
import { decodePolicy, policyAsJson } from "../../policy/policy-text.js";
import { fileContent } from "./file-content.js";
import { onFile } from "./file-error.js";

// A pipe has no size, and can be read only once.
async function* readPipe(path: string): AsyncGenerator<Uint8Array> {
  yield* createReadStream(path);
}

function partsBelow(root: string, path: string): LogFiles["parts"] {
  const full = path ? join(root, path) : root;
  const info = statSync(full);
  if (!info.isDirectory()) return [{ path, content: info.isFile() ? fileContent(full, info.size) : readPipe(full) }];
  return readdirSync(full).flatMap((name) => (isHidden(name) ? [] : partsBelow(root, path ? `${path}/${name}` : name)));
}

/** A file, or a folder of parts, as a log for `evaluate`. It is read only then, and never held whole. */
export async function openLog(path: string): Promise<LogFiles> {
  return { name: path.replace(/(?<=.)\/+$/, ""), parts: onFile("read", path, () => partsBelow(path, "")) };
}

export function readWholeFile(path: string): Uint8Array {
  return onFile("read", path, () => readFileSync(path));
}

/** A policy from a JSON or YAML file. */
export async function readPolicy(path: string): Promise<Policy> {
  return JSON.parse(await policyAsJson(decodePolicy(readWholeFile(path), path), path));
}
