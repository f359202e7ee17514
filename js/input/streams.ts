import type { BlobLike, Content } from "../api/types.js";
import { Cancellation } from "./cancellation.js";
import { gatherChunks, rowsAsText } from "./row-arrays.js";

export type Chunk = Uint8Array | string;

export function isBlob(content: unknown): content is BlobLike {
  return typeof (content as BlobLike | undefined)?.stream === "function";
}

// Not awaited: a branch of a tee is cancelled only once the other is.
const cancelling =
  (reader: ReadableStreamGenericReader, { signal }: Cancellation) =>
  () =>
    void reader.cancel(signal?.reason).catch(() => {});

// Safari cannot iterate a ReadableStream.
export function readAll<T>(stream: ReadableStream<T>, cancellation = new Cancellation()): AsyncGenerator<T> {
  const reader = stream.getReader();
  return cancellation.read(() => reader.read() as Promise<IteratorResult<T>>, cancelling(reader, cancellation));
}

const REUSED_BYTES = 2 ** 20;

const isLargeBlob = (content: BlobLike): content is Blob => content.size > REUSED_BYTES && content instanceof Blob;

/** Into one buffer where the stream allows it, since fresh memory for each chunk costs more than the reading. */
function readReusing(blob: Blob, cancellation: Cancellation): AsyncGenerator<Uint8Array> {
  const stream = blob.stream();
  let reader: ReadableStreamBYOBReader;
  try {
    reader = stream.getReader({ mode: "byob" });
  } catch {
    return readAll(stream, cancellation);
  }
  let buffer = new ArrayBuffer(REUSED_BYTES);
  let left = blob.size;
  const next = async (): Promise<IteratorResult<Uint8Array>> => {
    if (left <= 0) return { done: true, value: reader.cancel().catch(() => {}) };
    const { done, value } = await reader.read(new Uint8Array(buffer));
    if (done) throw new Error("it is shorter than it was when it was chosen");
    left -= value.length;
    buffer = value.buffer;
    return { value };
  };
  return cancellation.read(next, cancelling(reader, cancellation));
}

export function isContent(value: unknown): value is Content {
  if (typeof value === "string" || value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return true;
  return value instanceof Object && (isBlob(value) || "getReader" in value || Symbol.asyncIterator in value);
}

async function* only(chunk: Chunk): AsyncGenerator<Chunk> {
  yield chunk;
}

function itemsOf(content: Content, cancellation: Cancellation): AsyncGenerator<Chunk | object> {
  if (typeof content === "string") return only(content);
  if (content instanceof ArrayBuffer) return only(new Uint8Array(content));
  if (ArrayBuffer.isView(content)) return only(new Uint8Array(content.buffer, content.byteOffset, content.byteLength));
  if (isBlob(content))
    return isLargeBlob(content) ? readReusing(content, cancellation) : itemsOf(content.stream(), cancellation);
  return "getReader" in content ? readAll(content, cancellation) : cancellation.iterate(content);
}

/** A stream of rows comes as JSON text. A chunk's bytes may be overwritten once the next is asked for. */
export async function* chunksOf(content: Content, cancellation: Cancellation): AsyncGenerator<Chunk> {
  const items = itemsOf(content, cancellation);
  const { done, value: first } = await items.next();
  if (done) return;
  const isChunk = typeof first === "string" || first instanceof Uint8Array;
  yield* isChunk ? (prepend(first, items) as AsyncGenerator<Chunk>) : rowsAsText(gatherChunks(first, items));
}

export function sizeOf(content: Content): number | undefined {
  if (typeof content === "string") return content.length;
  if (isBlob(content)) return content.size;
  return "byteLength" in content ? content.byteLength : undefined;
}

export async function* prepend<T>(first: T, rest: AsyncGenerator<T>): AsyncGenerator<T> {
  try {
    yield first;
    yield* rest;
  } finally {
    await rest.return(undefined);
  }
}

/** The first chunk, made at least four bytes long if the input is, which is enough to tell the format. */
export async function takeHead(first: Uint8Array, rest: AsyncIterator<Uint8Array>): Promise<Uint8Array> {
  let head = first;
  while (head.length < 4) {
    const known = [...head];
    const next = await rest.next();
    if (next.done) return Uint8Array.from(known);
    head = new Uint8Array(known.length + next.value.length);
    head.set(known);
    head.set(next.value, known.length);
  }
  return head;
}

export async function* decode(chunks: AsyncIterable<Uint8Array>, decoder: TextDecoder): AsyncGenerator<string> {
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
  yield decoder.decode();
}

export async function collect(chunks: AsyncIterable<Chunk>): Promise<Blob> {
  const copies = [];
  for await (const chunk of chunks) copies.push(typeof chunk === "string" ? chunk : new Uint8Array(chunk));
  return new Blob(copies);
}
