import { fstatSync, writeSync } from "node:fs";
import type { WriteStream } from "node:tty";
import { fileError } from "../platform/node/file-error.js";

const READER_HAS_GONE = ["EPIPE", "ECONNRESET"];

/** Standard output, if it is a terminal. Setting up that stream for a pipe or a file would take some milliseconds. */
export function terminal(): WriteStream | undefined {
  return fstatSync(1).isCharacterDevice() && process.stdout.isTTY ? process.stdout : undefined;
}

/**
 * Writes to standard output before it returns, so that a fault is thrown here and no exit can overtake it.
 * False if the reader has gone, as `head` does, which is no fault and must not change the exit code.
 */
export function print(text: string): boolean {
  const screen = terminal();
  screen?.write(text);
  for (let rest = Buffer.from(screen ? "" : text); rest.length > 0; ) {
    try {
      rest = rest.subarray(writeSync(1, rest));
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (READER_HAS_GONE.includes(code)) return false;
      if (code !== "EAGAIN") throw fileError("write", "standard output", error);
      // A full pipe that someone has made non-blocking.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return true;
}
