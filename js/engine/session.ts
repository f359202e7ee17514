import { type ErrorData, ShadowgateError } from "../api/errors.js";
import type { Options, Progress } from "../api/types.js";
import { Cancellation } from "../input/cancellation.js";
import { toJson } from "../input/row-arrays.js";
import type { Core, Evaluation, LoneTable, Start, TableStart } from "./bindings.js";
import type { CorePool } from "./core-pool.js";

/** An object of the core, as embind presents it. */
type Handle = { delete(): void } & Record<string, (...args: unknown[]) => unknown>;

const LONGEST_TURN_MS = 50;

/** One use of the core, which owns every object that it makes there. */
export class Session {
  readonly cancellation: Cancellation;
  readonly #core: Core;
  readonly #options: Options;
  readonly #handles: Handle[] = [];
  #turnStart = Date.now();

  constructor(core: Core, options: Options) {
    this.#core = core;
    this.#options = options;
    this.cancellation = new Cancellation(options.signal);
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
      session.cancellation.end();
      if (!pool.release(core, hasCrashed)) for (const handle of session.#handles.reverse()) handle.delete();
    }
  }

  beginEvaluation({ request, ...settings }: Start): Evaluation {
    return this.#checked(this.#core.beginEvaluation(request, toJson(settings)));
  }

  openTable(start: TableStart): LoneTable {
    return this.#checked(this.#core.openTable(start));
  }

  /** Throws a fault that the core has returned. An object of the core is kept, and its methods are checked in turn. */
  #checked<Reply>(reply: Reply): Reply {
    if (typeof reply !== "object" || reply === null) return reply;
    const { error } = reply as { error?: ErrorData };
    if (error) throw new ShadowgateError(error.code, error.message, error.location);
    if (!("delete" in reply)) return reply;
    const handle = reply as Handle;
    this.#handles.push(handle);
    const methods = Object.entries<Handle[string]>(Object.getPrototypeOf(handle));
    for (const [name, method] of methods) handle[name] = (...args) => this.#checked(method.apply(handle, args));
    return reply;
  }

  /** Reports progress, lets other work run now and then, and stops if the caller has cancelled. */
  async pause(progress: Progress): Promise<void> {
    this.#options.onProgress?.(progress);
    if (Date.now() - this.#turnStart > LONGEST_TURN_MS) {
      await new Promise((resolve) => setTimeout(resolve));
      this.#turnStart = Date.now();
    }
    this.#options.signal?.throwIfAborted();
  }
}
