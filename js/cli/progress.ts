import type { Progress } from "../api/types.js";
import { describeProgress } from "../report/outline.js";

const QUIET_MS = 500;
const REDRAW_MS = 100;

/** Shows progress on a terminal once the work has taken a while, and clears it afterwards. */
export async function withProgress<T>(work: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> {
  const clear = "\r\x1b[K";
  let nextDraw = Date.now() + QUIET_MS;
  let hasDrawn = false;
  try {
    return await work((progress) => {
      // Node sets up standard error on first use, which a quick run is spared.
      if (Date.now() < nextDraw || !process.stderr.isTTY) return;
      nextDraw = Date.now() + REDRAW_MS;
      hasDrawn = true;
      process.stderr.write(clear + describeProgress(progress));
    });
  } finally {
    if (hasDrawn) process.stderr.write(clear);
  }
}
