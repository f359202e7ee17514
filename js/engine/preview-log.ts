import type { Log, Options, Preview } from "../api/types.js";
import { partsOf } from "../input/parts.js";
import type { CorePool } from "./core-pool.js";
import { feedLog } from "./feed-log.js";
import { Session } from "./session.js";

export interface PreviewOptions extends Options {
  /** As `data.encoding` in a policy. */
  encoding?: string;
}

export function previewLog(pool: CorePool, key: string, log: Log, options: PreviewOptions = {}): Promise<Preview> {
  return Session.run(pool, options, (session) => {
    const { name, parts } = partsOf(key, log);
    session.send("preview", { log: key, name });
    return feedLog(session, key, parts, options.encoding ?? "utf-8", () =>
      session.pause({ stage: "reading", log: key }),
    );
  });
}
