import { accessSync, constants, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { ShadowgateError } from "../api/errors.js";
import type { LogFiles } from "../api/types.js";
import { collect } from "../input/streams.js";
import { fileError } from "../platform/node/file-error.js";
import { openLog, readWholeFile } from "../platform/node/read-files.js";

export function usageError(message: string): ShadowgateError {
  return new ShadowgateError("USAGE", message);
}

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

/** Refuses, before any work is done, an output that cannot be written or that is one of the inputs. */
export function checkOutput(path: string, inputs: (string | undefined)[]): void {
  const identify = (file: string) => {
    const info = statSync(file, { throwIfNoEntry: false });
    return info ? `${info.dev}:${info.ino}` : resolve(file);
  };
  try {
    accessSync(dirname(path), constants.W_OK);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw { code: "EISDIR" };
  } catch (error) {
    throw fileError("write", path, error);
  }
  if (inputs.some((input) => input !== undefined && identify(input) === identify(path))) {
    throw usageError(`${path} is also an input, and writing to it would destroy that. Choose another name.`);
  }
}

/** Writes every file in full beside its place before any takes that place. */
export function writeFiles(files: [path: string, content: string | Uint8Array][]): void {
  const draftOf = (path: string) => `${path}.${process.pid}.tmp`;
  const each = (action: (path: string, content: string | Uint8Array) => void) => {
    for (const [path, content] of files) {
      try {
        action(path, content);
      } catch (error) {
        for (const [other] of files) rmSync(draftOf(other), { force: true });
        throw fileError("write", path, error);
      }
    }
  };
  each((path, content) => writeFileSync(draftOf(path), content));
  each((path) => renameSync(draftOf(path), path));
}
