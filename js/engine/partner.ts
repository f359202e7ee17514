import { messageOf, ShadowgateError } from "../api/errors.js";
import type { Content } from "../api/types.js";
import type { Sharing, Start } from "./bindings.js";
import { copy } from "./buffers.js";
import type { CorePool } from "./core-pool.js";
import type { Advance } from "./feed-log.js";
import type { LogOrder, Partnering, PartnerReplies, Worker } from "./partner-protocol.js";

// A table crosses in reused pieces of this size, since fresh memory costs more than the copying.
const PIECE_BYTES = 2 ** 20;

/** A second instance of the engine, in a worker. It reads one log, and later takes some of the resamples. */
export class Partner {
  readonly #worker: Worker;
  readonly #portable: Partnering["portable"];
  readonly #closed = new AbortController();
  readonly #failed: Promise<never>;
  readonly #waiting = new Map<string, (reply: never) => void>();
  /** False if the worker could not start, as where a page's policy forbids it. */
  readonly isReady: Promise<boolean>;
  #advance: Advance | undefined;

  private constructor(worker: Worker, partnering: Partnering, signal: AbortSignal | undefined) {
    this.#worker = worker;
    this.#portable = partnering.portable;
    this.#failed = new Promise((_, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: this.#closed.signal });
      worker.onCrash((cause) =>
        reject(new ShadowgateError("INTERNAL", `Internal fault in a worker, please report it: ${messageOf(cause)}`)),
      );
      worker.listen(({ advanced, fault, ...replies }) => {
        if (fault) reject(new ShadowgateError(fault.code, fault.message, fault.location));
        if (advanced) this.#advance?.(advanced).catch(reject);
        for (const [name, reply] of Object.entries(replies)) this.#waiting.get(name)?.(reply as never);
      });
    });
    this.isReady = this.#reply("ready").catch(() => false);
  }

  static async start(pool: CorePool, begin: Start, signal: AbortSignal | undefined): Promise<Partner | undefined> {
    const worker = pool.partnering?.start();
    if (!worker || !pool.partnering) return undefined;
    const partner = new Partner(worker, pool.partnering, signal);
    const module = await pool.compiled().catch((error) => {
      partner.close();
      throw error;
    });
    worker.post({ begin, module });
    return partner;
  }

  #reply<K extends keyof PartnerReplies>(name: K): Promise<PartnerReplies[K]> {
    const reply = Promise.race([
      this.#failed,
      new Promise<PartnerReplies[K]>((resolve) => this.#waiting.set(name, resolve)),
    ]);
    // Its fault counts when it is awaited, which is after this thread's own work.
    reply.catch(() => {});
    return reply;
  }

  /** Undefined if the log cannot be handed over, as a stream cannot. */
  read(order: LogOrder, advance: Advance): Promise<PartnerReplies["read"]> | undefined {
    const parts = order.parts.map((part) => ({ ...part, content: this.#portable(part.content) as Content }));
    if (parts.some((part) => part.content === undefined)) return undefined;
    this.#advance = advance;
    this.#worker.post({ read: { ...order, parts } });
    return this.#reply("read");
  }

  /** Copies the table that it has read. It fills one piece while this thread empties the other. */
  async handOver({ shape, bytes }: PartnerReplies["read"], sharing: Sharing): Promise<void> {
    const fill = (piece: ArrayBuffer) => {
      this.#worker.post({ fill: piece }, [piece]);
      return this.#reply("filled");
    };
    let coming = fill(new ArrayBuffer(PIECE_BYTES));
    let emptied = new ArrayBuffer(PIECE_BYTES);
    sharing.expectTable(shape);
    for (let left = bytes; left > 0; left -= PIECE_BYTES) {
      const piece = await coming;
      coming = fill(emptied);
      copy("in", sharing, piece);
      emptied = piece;
    }
  }

  /** Sends it the tables that it lacks. */
  resample(lacks: string[], sharing: Sharing): Promise<ArrayBuffer> {
    const parcels = lacks.map((key) => {
      const { shape, bytes } = sharing.offerTable(key);
      return { shape, bytes: copy("out", sharing, new ArrayBuffer(bytes)) };
    });
    this.#worker.post(
      { resample: parcels },
      parcels.map((parcel) => parcel.bytes),
    );
    return this.#reply("resampled");
  }

  close(): void {
    this.#closed.abort();
    this.#worker.terminate();
  }
}
