import gunzip from "#platform/gunzip";
import { logError, messageOf, ShadowgateError } from "../api/errors.js";
import type { BlobLike } from "../api/types.js";
import type { Batch, Choose, Column } from "../input/columns.js";
import { arePlainRows, batchesOfObjects } from "../input/object-columns.js";
import type { Part } from "../input/parts.js";
import { type Chunk, chunksOf, collect, decode, isBlob, prepend, takeHead } from "../input/streams.js";
import type { LogFeed } from "./bindings.js";
import type { Session } from "./session.js";

// Small enough to stay in the processor's cache between the copy and the scan.
const CHUNK_BYTES = 256 * 1024;
const encoder = new TextEncoder();

/** Told how much more of the input has been read, in the units of its size. */
export type Advance = (amount: number) => Promise<void>;

/** A log that is open in the core. */
export interface OpenLog {
  session: Session;
  feed: LogFeed;
  key: string;
  encoding: string;
  advance: Advance;
}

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
  readonly #log: OpenLog;
  readonly #part: Part;
  readonly #decoder: TextDecoder;
  #isPacked = false;

  constructor(log: OpenLog, part: Part) {
    this.#log = log;
    this.#part = part;
    this.#decoder = decoderFor(log.encoding);
  }

  /** True once a preview has all the rows that it wants. */
  async run(): Promise<boolean> {
    const { rows, maySkipText } = this.#part;
    if (rows && maySkipText && arePlainRows(rows))
      return this.#batches(this.#explained(batchesOfObjects(rows, this.#choose), unreadable), 0);
    const chunks = this.#explained(this.#witnessed(), unreadable);
    const { done, value: first } = await chunks.next();
    if (done) return false;
    if (first instanceof Uint8Array) return this.#bytes(first, chunks as AsyncGenerator<Uint8Array>);
    return this.#text(prepend(first, chunks));
  }

  async *#witnessed(): AsyncGenerator<Chunk> {
    for await (const chunk of chunksOf(this.#part.content, this.#log.session.cancellation)) {
      this.#part.witness?.add(chunk);
      yield chunk;
    }
  }

  async *#explained<T>(chunks: AsyncIterable<T> | Iterable<T>, explain: (cause: string) => string): AsyncGenerator<T> {
    try {
      yield* chunks;
    } catch (error) {
      this.#log.session.cancellation.signal?.throwIfAborted();
      if (error instanceof ShadowgateError) throw error;
      throw logError("UNREADABLE", this.#log.key, this.#part.name, explain(messageOf(error)));
    }
  }

  // Progress is counted before decompression and decoding, where the total is known.
  async *#counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const isOutermost = !this.#isPacked;
    this.#isPacked = true;
    for await (const chunk of chunks) {
      yield chunk;
      if (isOutermost) await this.#log.advance(chunk.length);
    }
  }

  async #bytes(first: Uint8Array, rest: AsyncGenerator<Uint8Array>): Promise<boolean> {
    const head = await takeHead(first, rest);
    const chunks = prepend(head, rest);
    if (String.fromCharCode(...head.subarray(0, 4)) === "PAR1") {
      const { content } = this.#part;
      if (!isBlob(content) || this.#isPacked) return this.#parquet(await collect(chunks));
      // Only some columns are read, but a record is of the whole file.
      while (this.#part.witness && !(await rest.next()).done) await this.#log.advance(0);
      await rest.return(undefined);
      return this.#parquet(content);
    }
    if (head[0] === 0x1f && head[1] === 0x8b && !this.#isPacked) {
      const inflated = this.#explained(
        this.#log.session.cancellation.iterate(gunzip(this.#counted(chunks))),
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

  async #text(chunks: AsyncIterable<Chunk>): Promise<boolean> {
    this.#log.feed.startFile(this.#part.name, this.#part.constants);
    for await (const chunk of chunks) {
      for (let start = 0; start < chunk.length; ) {
        const { read, written } = this.#write(chunk, start);
        start += read;
        if (this.#log.feed.commit(written)) return true;
        await this.#log.advance(this.#isPacked ? 0 : read);
      }
    }
    return false;
  }

  #write(chunk: Chunk, start: number): { read: number; written: number } {
    if (typeof chunk === "string") {
      return encoder.encodeInto(chunk.slice(start), this.#log.feed.reserve(Math.min(CHUNK_BYTES, 3 * chunk.length)));
    }
    const piece = chunk.subarray(start, start + CHUNK_BYTES);
    this.#log.feed.reserve(piece.length).set(piece);
    return { read: piece.length, written: piece.length };
  }

  readonly #choose: Choose = (names) => {
    // A read that was abandoned may yet finish, when the feed has gone.
    this.#log.session.cancellation.signal?.throwIfAborted();
    return names.filter((name) => this.#log.feed.wants(name));
  };

  async #parquet(file: BlobLike): Promise<boolean> {
    const { batchesOfParquet } = await import("../input/parquet.js");
    const explain = (cause: string) => `the Parquet file is cut off or damaged (${cause}). Copy or export it again.`;
    const batches = this.#log.session.cancellation.iterate(batchesOfParquet(file, this.#choose));
    return this.#batches(this.#explained(batches, explain), this.#isPacked ? 0 : file.size);
  }

  async #batches(batches: AsyncIterable<Batch>, size: number): Promise<boolean> {
    const { feed, advance } = this.#log;
    feed.startFile(this.#part.name, this.#part.constants);
    for await (const { columns, rows, first, share = 0 } of batches) {
      for (const column of columns) addColumn(feed, column);
      if (feed.appendRows(rows, first)) return true;
      await advance(share * size);
    }
    return false;
  }
}

function addColumn(feed: LogFeed, { bytes, picks, ...column }: Column): void {
  const pieces = picks ? [picks, ...bytes] : bytes;
  const size = pieces.reduce((sum, piece) => sum + piece.byteLength, 0);
  const room = feed.addColumn({ ...column, hasPicks: picks !== undefined }, size);
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of pieces) {
    room.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += byteLength;
  }
}

export async function feedLog(log: OpenLog, parts: Part[]): Promise<void> {
  for (const part of parts) {
    if (await new PartFeed(log, part).run()) return;
  }
}
