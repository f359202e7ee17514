import { pool } from "./shared-pool.js";

export interface Engine {
  /** A request as JSON in, and its result as JSON out. A fault comes back as `{"error": {...}}`. */
  evaluate(requestJson: string): string;
}

/** The WebAssembly's own entry point, for callers who hold a whole request as text. */
export async function loadEngine(): Promise<Engine> {
  let core = await pool.acquire();
  const encoder = new TextEncoder();
  return {
    evaluate(requestJson) {
      const used = core;
      try {
        // Bytes are copied in at once, where embind would encode a string a character at a time.
        return used.evaluate(encoder.encode(requestJson));
      } finally {
        if (pool.release(used)) {
          void pool.acquire().then((fresh) => {
            core = fresh;
          });
        }
      }
    },
  };
}
