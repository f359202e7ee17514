import type { Partnering } from "../js/engine/partner-protocol.js";

export const PARTNER_NAME = "partner";

function startWorker(script: Blob): Worker | undefined {
  // The first worker's own address will not do: on a page opened from a file, it counts as another origin's.
  const url = URL.createObjectURL(script);
  try {
    return new Worker(url, { name: PARTNER_NAME });
  } catch {
    return undefined;
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** Inside the page's worker: a second one, from the same script. */
export const partneringFrom = (script: Blob): Partnering => ({
  start() {
    const worker = navigator.hardwareConcurrency < 2 ? undefined : startWorker(script);
    if (!worker) return undefined;
    return {
      post: (message, transfer = []) => worker.postMessage(message, transfer),
      listen: (onMessage) => worker.addEventListener("message", ({ data }) => onMessage(data)),
      onCrash: (listener) => worker.addEventListener("error", (event) => listener(event.message)),
      terminate: () => worker.terminate(),
    };
  },
  portable: (content) =>
    typeof content === "string" || content instanceof Blob || content instanceof Uint8Array ? content : undefined,
});
