import type { Log, Options, Preview } from "../api/types.js";
import { type Part, partsOf } from "../input/parts.js";
import type { TableStart } from "./bindings.js";
import type { CorePool } from "./core-pool.js";
import { feedLog } from "./feed-log.js";
import { Session } from "./session.js";

export interface PreviewOptions extends Options {
  /** As `data.encoding` in a policy. */
  encoding?: string;
}

export async function readAlone(session: Session, start: TableStart, parts: Part[], encoding: string) {
  const table = session.openTable(start);
  const advance = () => session.pause({ stage: "reading", log: start.key });
  await feedLog({ session, feed: table.feed(), key: start.key, encoding, advance }, parts);
  return { table, rows: table.close() };
}

export function previewLog(pool: CorePool, key: string, log: Log, options: PreviewOptions = {}): Promise<Preview> {
  return Session.run(pool, options, async (session) => {
    const { name, parts } = partsOf(key, log);
    const start = { key, name, fields: [], preview: true };
    return (await readAlone(session, start, parts, options.encoding ?? "utf-8")).table.describe();
  });
}
