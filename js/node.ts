import type { Result } from "./api/types.js";
import { pool } from "./engine/shared-pool.js";
import type { ScoreOptions, ScoreRequest } from "./score/types.js";

export { openLog, readPolicy } from "./platform/node/read-files.js";

/** As `score` of the main module, and a model can also be a file or a loader. */
export async function score(request: ScoreRequest, options?: ScoreOptions): Promise<Result> {
  const { scoreWithFiles } = await import("./score/with-files.js");
  return (await scoreWithFiles(pool, request, options)).result;
}
