import type { Options, Result } from "../api/types.js";
import { copy } from "./buffers.js";
import type { CorePool } from "./core-pool.js";
import { type Loaded, withLoaded } from "./read-request.js";
import { withRecord } from "./record.js";
import type { EngineRequest } from "./request.js";

export interface Outcome {
  /** Just what `evaluate` returns. */
  result: Result;
  /** The same, with a report if the request wants one. */
  shown: Result;
}

async function judge({ session, evaluation, spare }: Loaded): Promise<Result> {
  // The partner starts on its own pairing at once, and is let go if there proves to be little to share.
  const sharing = spare && evaluation.sharing();
  const theirs = sharing && spare.partner.resample(spare.lacks, sharing);
  const shares = sharing && theirs && sharing.hasMuchToResample();
  if (shares) sharing.resampleAs(false);
  else spare?.partner.close();
  for (let fraction = 0; fraction < 1; ) {
    fraction = evaluation.step();
    await session.pause({ stage: "judging", fraction });
  }
  if (shares) {
    const bytes = await theirs;
    sharing.expectResamples(bytes.byteLength);
    copy("in", sharing, bytes);
    sharing.mergeResamples();
  }
  return evaluation.result();
}

export function judgeRequest(pool: CorePool, request: EngineRequest, options: Options = {}): Promise<Outcome> {
  return withLoaded(pool, request, options, async (loaded) => {
    const judged = await judge(loaded);
    const shown = request.record ? withRecord(judged, loaded.inputs) : judged;
    return {
      result: loaded.isPlain && !request.record ? { promote: shown.promote, metrics: shown.metrics } : shown,
      shown,
    };
  });
}
