import type { InputRecord } from "../api/types.js";
import { type Advance, feedLog } from "./feed-log.js";
import type { LogOrder } from "./partner-protocol.js";
import { Fingerprint } from "./record.js";
import type { Session } from "./session.js";

/** Reads one log of a request into the core, and gives its parts' hashes if it is recorded. */
export async function readLog(
  session: Session,
  { key, name, parts, isRecorded }: LogOrder,
  encoding: string,
  advance: Advance,
): Promise<InputRecord[]> {
  const witnessed = parts.map((part) => ({
    ...part,
    witness: isRecorded ? new Fingerprint(key, part.path) : undefined,
    maySkipText: !isRecorded,
  }));
  session.send("open", { log: key, name });
  await feedLog(session, key, witnessed, encoding, advance);
  return witnessed.flatMap(({ witness }) => witness?.finish() ?? []);
}
