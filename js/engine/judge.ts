import type { Options, Result } from "../api/types.js";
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

async function judge({ session, spare }: Loaded): Promise<Result> {
  // The partner starts on its own pairing at once, and is let go if there proves to be little to share.
  const theirs = spare?.partner.resample(spare.lacks.map((key) => session.pack(key)));
  const shares = theirs && session.send("pair").is_heavy;
  if (shares) session.send("share_as", { partner: false });
  else spare?.partner.close();
  for (let fraction = 0; fraction < 1; ) {
    fraction = session.send("step").progress;
    await session.pause({ stage: "judging", fraction });
  }
  if (shares) {
    const bytes = await theirs;
    session.copyIn(bytes, session.send("share_resamples", { bytes: bytes.byteLength }));
    session.send("share_merge");
  }
  return session.send("result");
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
