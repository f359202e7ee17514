import type { InputRecord } from "../api/types.js";
import type { Evaluation } from "./bindings.js";
import { type Advance, feedLog } from "./feed-log.js";
import type { LogOrder } from "./partner-protocol.js";
import { Fingerprint } from "./record.js";
import type { Session } from "./session.js";

/** Reads one log of a request into the core, and gives its parts' hashes if it is recorded. */
export async function readLog(
  session: Session,
  evaluation: Evaluation,
  { key, name, parts, isRecorded }: LogOrder,
  advance: Advance,
): Promise<InputRecord[]> {
  const witnessed = parts.map((part) => ({
    ...part,
    witness: isRecorded ? new Fingerprint(key, part.path) : undefined,
    maySkipText: !isRecorded,
  }));
  const { encoding } = evaluation.traits();
  await feedLog({ session, feed: evaluation.openLog(key, name), key, encoding, advance }, witnessed);
  evaluation.closeLog();
  return witnessed.flatMap(({ witness }) => witness?.finish() ?? []);
}
