import { type ErrorData, ShadowgateError } from "../api/errors.js";
import type { Options, Preview, Progress, Result, RowValue } from "../api/types.js";
import { toJson } from "../input/row-arrays.js";
import type { Core, CoreChannel, Parcel, Start } from "./bindings.js";
import type { Buffers } from "./buffers.js";
import type { CorePool } from "./core-pool.js";
import type { Recipe } from "./recipe.js";

/** Each message to the core (src/session/channel.cpp), and its reply. Some speak of bytes that were just written. */
interface Messages {
  /** The bytes are the request. */
  begin: [Omit<Start, "request">, { encoding: string; plain: boolean; resamples: boolean }];
  open: [{ log: string; name: string }, object];
  preview: [{ log: string; name: string }, object];
  file: [{ name: string; constants: [string, string][]; text: boolean }, object];

  wanted: [{ names: string[] }, { names: string[] }];
  column: [{ name: string; type: string; values: number; picks: boolean }, object];
  rows: [{ rows: number; first: number }, { full: boolean }];
  /** A table that is read for scoring, outside any evaluation. */
  table: [{ log: string; name: string; fields: string[] }, object];
  /** The reply has the fields of a preview, and the rows of a preview or a table. */
  close: [object, Preview];
  export: [{ which: string }, { columns: string[]; total: number }];
  export_rows: [{ count: number }, { rows: RowValue[][] }];
  export_field: [{ name: string; setting: string }, { values: RowValue[] }];
  /** With `log`, a table to copy out; with `shape`, one to fill. */
  share_table: [{ log: string } | { shape: string }, Buffers & { shape: string }];
  share_as: [{ partner: boolean }, object];
  /** With `bytes`, room for the partner's; without, this instance's own. */
  share_resamples: [{ bytes?: number }, Buffers];
  share_merge: [object, object];
  pair: [object, { is_heavy: boolean }];
  step: [object, { progress: number }];
  result: [object, Result];
  recipe: [object, Recipe];
  out_of_memory: [object, never];
}

const LONGEST_TURN_MS = 50;

function parseReply<Reply>(json: string): Reply {
  const reply = JSON.parse(json);
  const error: ErrorData | undefined = reply.error;
  if (error) throw new ShadowgateError(error.code, error.message, error.location);
  return reply;
}

function joinInto(room: (size: number) => Uint8Array, pieces: ArrayBufferView[]): Uint8Array {
  const bytes = room(pieces.reduce((size, piece) => size + piece.byteLength, 0));
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of pieces) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += byteLength;
  }
  return bytes;
}

/** One conversation with the core. */
export class Session {
  readonly #core: Core;
  readonly #channel: CoreChannel;
  readonly #options: Options;
  #turnStart = Date.now();

  constructor(core: Core, options: Options) {
    this.#core = core;
    this.#channel = new core.Channel();
    this.#options = options;
  }

  /** Frees everything afterwards, however the work ends. */
  static async run<T>(pool: CorePool, options: Options, work: (session: Session) => Promise<T>): Promise<T> {
    options.signal?.throwIfAborted();
    const core = await pool.acquire();
    const session = new Session(core, options);
    let hasCrashed = false;
    try {
      return await work(session);
    } catch (error) {
      hasCrashed = error instanceof WebAssembly.RuntimeError;
      if (!hasCrashed) throw error;
      throw new ShadowgateError("INTERNAL", `Internal fault, please report it: ${error}`);
    } finally {
      if (!pool.release(core, hasCrashed)) session.#channel.delete();
    }
  }

  get signal(): AbortSignal | undefined {
    return this.#options.signal;
  }

  send<K extends keyof Messages>(command: K, message: Messages[K][0] = {}): Messages[K][1] {
    return parseReply(this.#channel.send(toJson({ do: command, ...message })));
  }

  /** Scans text that was just written. True once a preview has all the rows that it wants. */
  commit(size: number): boolean {
    return parseReply(this.#channel.commit(size));
  }

  /** Room in the core's memory, which lasts until the next call into it. */
  reserve(size: number): Uint8Array {
    const address = this.#channel.reserve(size);
    if (address === 0) this.send("out_of_memory");
    return this.#core.HEAPU8.subarray(address, address + size);
  }

  /** The bytes that the next message speaks of. */
  write(pieces: ArrayBufferView[]): void {
    joinInto((size) => this.reserve(size), pieces);
  }

  begin({ request, ...start }: Start): Messages["begin"][1] {
    this.write([request]);
    return this.send("begin", start);
  }

  #views({ buffers }: Buffers): Uint8Array[] {
    return buffers.flatMap((address, index) =>
      index % 2 === 0 ? this.#core.HEAPU8.subarray(address, address + (buffers[index + 1] ?? 0)) : [],
    );
  }

  copyOut(from: Buffers, reused?: ArrayBuffer): ArrayBuffer {
    return joinInto((size) => new Uint8Array(reused ?? new ArrayBuffer(size)), this.#views(from)).buffer as ArrayBuffer;
  }

  copyIn(bytes: ArrayBuffer, to: Buffers): void {
    let offset = 0;
    for (const view of this.#views(to)) {
      view.set(new Uint8Array(bytes, offset, view.length));
      offset += view.length;
    }
  }

  pack(log: string): Parcel {
    const reply = this.send("share_table", { log });
    return { shape: reply.shape, bytes: this.copyOut(reply) };
  }

  unpack({ shape, bytes }: Parcel): void {
    this.copyIn(bytes, this.send("share_table", { shape }));
  }

  /** Reports progress, lets other work run now and then, and stops if the caller has cancelled. */
  async pause(progress: Progress): Promise<void> {
    this.#options.onProgress?.(progress);
    if (Date.now() - this.#turnStart > LONGEST_TURN_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      this.#turnStart = Date.now();
    }
    this.signal?.throwIfAborted();
  }
}
