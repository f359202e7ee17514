import { usageError } from "../api/errors.js";
import type { LogFiles } from "../api/types.js";
import { collect } from "../input/streams.js";
import { openLog, readWholeFile } from "../platform/node/read-files.js";

let hasTakenInput = false;

function standardInput(): AsyncIterable<Uint8Array> {
  if (hasTakenInput)
    throw usageError('Only one input can be "-", since standard input is read once. Give a file for the other.');
  hasTakenInput = true;
  return process.stdin;
}

export async function openLogArgument(path: string): Promise<LogFiles> {
  return path === "-" ? { name: "standard input", parts: [{ path: "", content: standardInput() }] } : openLog(path);
}

export async function readArgument(path: string): Promise<Uint8Array> {
  if (path === "-") return new Uint8Array(await (await collect(standardInput())).arrayBuffer());
  return readWholeFile(path);
}
