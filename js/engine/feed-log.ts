import gunzip from "#platform/gunzip";
import { logError, messageOf, ShadowgateError } from "../api/errors.js";
import type { BlobLike, Preview } from "../api/types.js";
import type { Batch, Choose } from "../input/columns.js";
import { arePlainRows, batchesOfObjects } from "../input/object-columns.js";
import type { Part } from "../input/parts.js";
import { type Chunk, chunksOf, collect, decode, isBlob, prepend, takeHead } from "../input/streams.js";
import type { Session } from "./session.js";

// Small enough to stay in the processor's cache between the copy and the scan.
const CHUNK_BYTES = 256 * 1024;
const encoder = new TextEncoder();

/** Told how much more of the input has been read, in the units of its size. */
export type Advance = (amount: number) => Promise<void>;

export function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    const message = `data.encoding: "${encoding}" is not known. Use a name such as windows-1252, utf-16le or shift_jis.`;
    throw new ShadowgateError("INVALID_POLICY", message, { setting: "data.encoding" });
  }
}

const unreadable = (cause: string) => `it cannot be read (${cause}).`;

/** Moves one file of a log into the core, as its content says that it has to be read. */
class PartFeed {
  readonly #session: Session;
  readonly #key: string;
  readonly #part: Part;
  readonly #decoder: TextDecoder;
  readonly #advance: Advance;
  #isPacked = false;

  constructor(session: Session, key: string, part: Part, encoding: string, advance: Advance) {
    this.#session = session;
    this.#key = key;
    this.#part = part;
    this.#decoder = decoderFor(encoding);
    this.#advance = advance;
  }

  /** True once a preview has all the rows that it wants. */
  async run(): Promise<boolean> {
    const { rows, maySkipText } = this.#part;
    if (rows && maySkipText && arePlainRows(rows)) return this.#objects(rows);
    const chunks = this.#explained(this.#witnessed(), unreadable);
    const { done, value: first } = await chunks.next();
    if (done) return false;
    if (first instanceof Uint8Array) return this.#bytes(first, chunks as AsyncGenerator<Uint8Array>);
    return this.#text(prepend(first, chunks));
  }

  async *#witnessed(): AsyncGenerator<Chunk> {
    for await (const chunk of chunksOf(this.#part.content)) {
      this.#part.witness?.add(chunk);
      yield chunk;
    }
  }

  async *#explained<T>(chunks: AsyncIterable<T> | Iterable<T>, explain: (cause: string) => string): AsyncGenerator<T> {
    try {
      yield* chunks;
    } catch (error) {
      this.#session.signal?.throwIfAborted();
      if (error instanceof ShadowgateError) throw error;
      throw logError("UNREADABLE", this.#key, this.#part.name, explain(messageOf(error)));
    }
  }

  // Progress is counted before decompression and decoding, where the total is known.
  async *#counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const isOutermost = !this.#isPacked;
    this.#isPacked = true;
    for await (const chunk of chunks) {
      yield chunk;
      if (isOutermost) await this.#advance(chunk.length);
    }
  }

  async #bytes(first: Uint8Array, rest: AsyncGenerator<Uint8Array>): Promise<boolean> {
    const head = await takeHead(first, rest);
    const chunks = prepend(head, rest);
    if (String.fromCharCode(...head.subarray(0, 4)) === "PAR1") {
      const { content } = this.#part;
      if (!isBlob(content) || this.#isPacked) return this.#parquet(await collect(chunks));
      // Only some columns are read, but a record is of the whole file.
      while (this.#part.witness && !(await rest.next()).done) await this.#advance(0);
      await rest.return(undefined);
      return this.#parquet(content);
    }
    if (head[0] === 0x1f && head[1] === 0x8b && !this.#isPacked) {
      const inflated = this.#explained(
        gunzip(this.#counted(chunks)),
        () => "the gzip data is cut off or damaged. Copy or export it again.",
      );
      const { done, value } = await inflated.next();
      return done ? false : this.#bytes(value, inflated);
    }
    // The core checks UTF-8 as it scans, and can name the line.
    const { encoding } = this.#decoder;
    if (encoding === "utf-8") return this.#text(chunks);
    return this.#text(
      this.#explained(
        decode(this.#counted(chunks), this.#decoder),
        () => `the text is not ${encoding}. Check data.encoding.`,
      ),
    );
  }

  #start(text: boolean): void {
    this.#session.send("file", { name: this.#part.name, constants: this.#part.constants, text });
  }

  async #text(chunks: AsyncIterable<Chunk>): Promise<boolean> {
    this.#start(true);
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length; ) {
        const { read, written } = this.#write(chunk, start);
        start += read;
        if (this.#session.commit(written)) return true;
        await this.#advance(this.#isPacked ? 0 : read);
      }
    }
    return false;
  }

  #write(chunk: Chunk, start: number): { read: number; written: number } {
    if (typeof chunk === "string") {
      return encoder.encodeInto(chunk.slice(start), this.#session.reserve(Math.min(CHUNK_BYTES, 3 * chunk.length)));
    }
    const piece = chunk.subarray(start, start + CHUNK_BYTES);
    this.#session.reserve(piece.length).set(piece);
    return { read: piece.length, written: piece.length };
  }

  readonly #choose: Choose = (names) => this.#session.send("wanted", { names }).names;

  async #objects(rows: readonly Record<string, unknown>[]): Promise<boolean> {
    this.#start(false);
    for await (const batch of this.#explained(batchesOfObjects(rows, this.#choose), unreadable)) {
      if (sendBatch(this.#session, batch)) return true;
      await this.#advance(0);
    }
    return false;
  }

  async #parquet(file: BlobLike): Promise<boolean> {
    const { batchesOfParquet } = await import("../input/parquet.js");
    this.#start(false);
    const explain = (cause: string) => `the Parquet file is cut off or damaged (${cause}). Copy or export it again.`;
    for await (const batch of this.#explained(batchesOfParquet(file, this.#choose), explain)) {
      if (sendBatch(this.#session, batch)) return true;
      await this.#advance(this.#isPacked ? 0 : batch.share * file.size);
    }
    return false;
  }
}

/** Feeds the parts to the log that is open, and closes it. */
export async function feedLog(
  session: Session,
  key: string,
  parts: Part[],
  encoding: string,
  advance: Advance,
): Promise<Preview> {
  for (const part of parts) {
    if (await new PartFeed(session, key, part, encoding, advance).run()) break;
  }
  return session.send("close");
}

/** True once a preview has all the rows that it wants. */
function sendBatch(session: Session, { columns, rows, first }: Batch): boolean {
  for (const { bytes, picks, ...column } of columns) {
    session.write(picks ? [picks, ...bytes] : bytes);
    session.send("column", { ...column, picks: picks !== undefined });
  }
  return session.send("rows", { rows, first: first + 1 }).full;
}
