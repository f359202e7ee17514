import { closeSync, openSync, readSync } from "node:fs";
import type { BlobLike } from "../../api/types.js";

// Small enough to be still in the processor's cache when it is scanned.
const READ_BYTES = 256 * 1024;
// A large buffer starts 16 bytes into a page, and to just there the kernel copies five times as slowly on AMD's Zen.
const READ_OFFSET = 48;

/** A file on disk. Its reads are synchronous, because a thread pool would compete with the workers for the cores. */
export interface FileContent extends BlobLike {
  path: string;
}

async function* readChunks(path: string, bufferSize: number): AsyncGenerator<Uint8Array> {
  const file = openSync(path, "r");
  try {
    const buffer = new Uint8Array(READ_OFFSET + bufferSize).subarray(READ_OFFSET);
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

async function readRange(path: string, start: number, end: number): Promise<ArrayBuffer> {
  const file = openSync(path, "r");
  try {
    const bytes = new Uint8Array(end - start);
    const size = readSync(file, bytes, 0, bytes.length, start);
    return size === bytes.length ? bytes.buffer : bytes.buffer.slice(0, size);
  } finally {
    closeSync(file);
  }
}

export function fileContent(path: string, size: number): FileContent {
  return {
    path,
    size,
    stream: () => readChunks(path, Math.min(READ_BYTES, size + 1)),
    slice: (start, end) => ({ arrayBuffer: () => readRange(path, start, end) }),
  };
}
