import type { Content, Progress } from "../js/api/types.js";
import { CorePool } from "../js/engine/core-pool.js";
import type { ToPartner } from "../js/engine/partner-protocol.js";
import { serveAsPartner } from "../js/engine/partner-service.js";
import { PARTNER_NAME, partneringFrom } from "./partnering.js";
import { type FromWorker, faultOf, perform, type ToWorker } from "./tasks.js";

const PROGRESS_EVERY_MS = 80;

const running = new Map<number, AbortController>();
let pool: CorePool | undefined;

function reply(message: FromWorker): void {
  postMessage(message);
}

async function onMessage({ data }: MessageEvent<ToWorker>): Promise<void> {
  const { id } = data;
  if ("cancel" in data) return running.get(id)?.abort();
  pool ??= new CorePool(async () => data.module, partneringFrom(data.script));
  const controller = new AbortController();
  running.set(id, controller);
  let nextReport = 0;
  const onProgress = (progress: Progress) => {
    if (performance.now() < nextReport) return;
    nextReport = performance.now() + PROGRESS_EVERY_MS;
    reply({ id, progress });
  };
  try {
    reply({ id, output: await perform(pool, data.task, data.input, { signal: controller.signal, onProgress }) });
  } catch (error) {
    reply({ id, fault: faultOf(error) });
  } finally {
    running.delete(id);
  }
}

if (self.name === PARTNER_NAME) {
  const listen = (listener: (message: ToPartner) => void) => addEventListener("message", ({ data }) => listener(data));
  serveAsPartner(
    { post: (message, transfer) => postMessage(message, { transfer }), listen },
    (portable) => portable as Content,
  );
} else {
  addEventListener("message", onMessage);
  postMessage("ready");
}
