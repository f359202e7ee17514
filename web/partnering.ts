import type { Partnering } from "../js/engine/partner-protocol.js";

export const PARTNER_NAME = "partner";

/** Inside the page's worker: a second one, from the same script. */
export const partneringFrom = (script: Blob): Partnering => ({
  start() {
    if (navigator.hardwareConcurrency < 2) return undefined;
    // The first worker's own address will not do: on a page opened from a file, it counts as another origin's.
    const url = URL.createObjectURL(script);
    try {
      const worker = new Worker(url, { name: PARTNER_NAME });
      return {
        post: (message, transfer = []) => worker.postMessage(message, transfer),
        listen: (onMessage) => worker.addEventListener("message", ({ data }) => onMessage(data)),
        onCrash: (listener) => worker.addEventListener("error", (event) => listener(event.message)),
        terminate: () => worker.terminate(),
      };
    } catch {
      return undefined;
    } finally {
      URL.revokeObjectURL(url);
    }
  },
  portable: (content) =>
    typeof content === "string" || content instanceof Blob || content instanceof Uint8Array ? content : undefined,
});
