import type { CorePool } from "../engine/core-pool.js";
import type { Outcome } from "../engine/judge.js";
import { prepareFile } from "./files.js";
import { scoreModels } from "./score.js";
import type { ScoreOptions, ScoreRequest } from "./types.js";

/** Scoring as Node has it. It is a module of its own so that only those who score load it. */
export function scoreWithFiles(pool: CorePool, request: ScoreRequest, options?: ScoreOptions): Promise<Outcome> {
  const signal = options?.signal;
  return scoreModels(pool, request, options, (key, source) => prepareFile(key, source, signal)).catch((error) => {
    // A scorer that the signal killed is no fault of the model's.
    signal?.throwIfAborted();
    throw error;
  });
}
