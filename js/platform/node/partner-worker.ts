import { parentPort } from "node:worker_threads";
import { serveAsPartner } from "../../engine/partner-service.js";
import { type FileContent, fileContent } from "./file-content.js";

serveAsPartner(
  {
    post: (message, transfer) => parentPort?.postMessage(message, { transfer }),
    listen: (onMessage) => parentPort?.on("message", onMessage),
  },
  (portable) => {
    if (typeof portable === "string" || portable instanceof Uint8Array) return portable;
    const { path, size } = portable as FileContent;
    return fileContent(path, size);
  },
);
