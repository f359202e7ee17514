import { logError } from "../api/errors.js";
import type { Log, Options, RowValue } from "../api/types.js";
import type { CorePool } from "../engine/core-pool.js";
import { readAlone } from "../engine/preview-log.js";
import { Session } from "../engine/session.js";
import { partsOf } from "../input/parts.js";
import { chunksOf, collect, isBlob } from "../input/streams.js";

export interface Table {
  rows: number;
  names: string[];
  /** `setting` is blamed if there is no such field. */
  column(name: string, setting: string): RowValue[];
}

/** Reads a table with the core's own readers, and lends it to `work`. */
export function withTable<T>(
  pool: CorePool,
  log: Log,
  wanted: string[],
  encoding: string,
  options: Options,
  work: (table: Table, session: Session) => Promise<T>,
): Promise<T> {
  return Session.run(pool, options, async (session) => {
    const { name, parts } = partsOf("table", log);
    // It is read twice, first for its names, so a stream has to be kept.
    for (const part of parts) {
      if (!isBlob(part.content)) part.content = await collect(chunksOf(part.content, session.cancellation));
    }
    const read = (fields: string[], preview: boolean) =>
      readAlone(session, { key: "table", name, fields, preview }, parts, encoding);
    const names = (await read([], true)).table.describe().fields.map((field) => field.name);
    const { table, rows } = await read([...new Set([...names, ...wanted])], false);
    if (rows === 0) throw logError("INVALID_DATA", "table", name, "there are no rows. Give one row for each request.");
    const columns = new Map<string, RowValue[]>();
    const column = (field: string, setting: string) => {
      const values = columns.get(field) ?? table.column(field, setting);
      columns.set(field, values);
      return values;
    };
    return work({ rows, names, column }, session);
  });
}
