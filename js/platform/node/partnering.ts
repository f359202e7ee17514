import { availableParallelism } from "node:os";
import { startWorker } from "#assets";
import type { Partnering } from "../../engine/partner-protocol.js";
import type { FileContent } from "./file-content.js";

const partnering: Partnering = {
  start() {
    if (availableParallelism() < 2) return undefined;
    try {
      const worker = startWorker();
      return {
        post: (message, transfer) => worker.postMessage(message, transfer),
        listen: (onMessage) => worker.on("message", onMessage),
        onCrash: (listener) => worker.on("error", listener).on("exit", listener),
        terminate: () => void worker.terminate(),
      };
    } catch {
      // Node's permission model can forbid workers.
      return undefined;
    }
  },
  portable(content) {
    if (typeof content === "string" || content instanceof Uint8Array) return content;
    const { path, size } = content as Partial<FileContent>;
    return typeof path === "string" && "slice" in content ? { path, size } : undefined;
  },
};

export default partnering;
