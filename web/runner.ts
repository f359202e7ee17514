import { ShadowgateError } from "../js/api/errors.js";
import type { Options } from "../js/api/types.js";
import { pool } from "../js/engine/shared-pool.js";
import workerSource from "../js/generated/page-worker.js.txt";
import { type FromWorker, perform, type TaskInput, type TaskName, type TaskOutput, type ToWorker } from "./tasks.js";

let builtScript: Blob | undefined;

function workerScript(): Blob {
  builtScript ??= new Blob([workerSource], { type: "text/javascript" });
  return builtScript;
}

/** Undefined where the host's policy forbids workers. */
function startWorker(): Promise<Worker | undefined> {
  const url = URL.createObjectURL(workerScript());
  return new Promise<Worker>((resolve, reject) => {
    const worker = new Worker(url);
    worker.addEventListener("message", () => resolve(worker), { once: true });
    worker.addEventListener("error", reject, { once: true });
  })
    .catch(() => undefined)
    .finally(() => URL.revokeObjectURL(url));
}

/** Runs tasks in a worker that starts on first use, or on this thread, in short turns, if there can be none. */
export class Runner {
  readonly #mayUseWorker: boolean;
  readonly #closed = new AbortController();
  #worker: Promise<Worker | undefined> | undefined;
  #lastId = 0;

  constructor(mayUseWorker: boolean) {
    this.#mayUseWorker = mayUseWorker;
  }

  async run<K extends TaskName>(task: K, input: TaskInput<K>, options: Options = {}): Promise<TaskOutput<K>> {
    const signal = AbortSignal.any([this.#closed.signal, ...(options.signal ? [options.signal] : [])]);
    signal.throwIfAborted();
    if (this.#mayUseWorker) this.#worker ??= startWorker();
    const [worker, module] = await Promise.all([this.#worker, pool.compiled()]);
    signal.throwIfAborted();
    const id = ++this.#lastId;
    if (!worker || !this.#post(worker, { id, task, input, module, script: workerScript() }))
      return perform(pool, task, input, { ...options, signal });

    const settled = new AbortController();
    return new Promise<TaskOutput<K>>((resolve, reject) => {
      const onMessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.id !== id) return;
        if ("progress" in data) options.onProgress?.(data.progress);
        else if ("output" in data) resolve(data.output as TaskOutput<K>);
        else reject(new ShadowgateError(data.fault.code, data.fault.message, data.fault.location));
      };
      const onAbort = () => {
        this.#post(worker, { id, cancel: true });
        reject(signal.reason);
      };
      worker.addEventListener("message", onMessage, { signal: settled.signal });
      worker.addEventListener("error", (event) => reject(new Error(event.message)), { signal: settled.signal });
      signal.addEventListener("abort", onAbort, { signal: settled.signal });
    }).finally(() => settled.abort());
  }

  /** False for what cannot be sent to a worker, such as a stream. */
  #post(worker: Worker, message: ToWorker): boolean {
    try {
      worker.postMessage(message);
      return true;
    } catch {
      return false;
    }
  }

  close(): void {
    this.#closed.abort();
    void this.#worker?.then((worker) => worker?.terminate());
  }
}
