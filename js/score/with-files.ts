import type { CorePool } from "../engine/core-pool.js";
import type { Outcome } from "../engine/judge.js";
import { prepareFile } from "./files.js";
import { scoreModels } from "./score.js";
import type { ScoreOptions, ScoreRequest } from "./types.js";

/** Scoring as Node has it. It is a module of its own so that only those who score load it. */
export function scoreWithFiles(pool: CorePool, request: ScoreRequest, options?: ScoreOptions): Promise<Outcome> {
  return scoreModels(pool, request, options, prepareFile);
}
