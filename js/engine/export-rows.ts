import type { Options, RowTable, Which } from "../api/types.js";
import type { CorePool } from "./core-pool.js";
import { withLoaded } from "./read-request.js";
import type { EngineRequest } from "./request.js";

export const WHICH: Which[] = ["breaks", "fixes", "disagreements", "unlabelled-disagreements", "lost"];

const ROWS_PER_PAGE = 5000;

/** Calls `onPage` at least once, with the rows in the order of production's log. */
export function exportRows(
  pool: CorePool,
  request: EngineRequest,
  which: Which,
  options: Options,
  onPage: (page: RowTable) => void | Promise<void>,
): Promise<void> {
  return withLoaded(pool, request, options, async ({ session, evaluation, spare }) => {
    spare?.partner.close();
    const listing = evaluation.exportRows(which);
    const [columns, total] = [listing.columns(), listing.size()];
    let done = 0;
    do {
      const rows = listing.nextRows(ROWS_PER_PAGE);
      done += rows.length;
      await onPage({ columns, rows });
      await session.pause({ stage: "listing", fraction: total === 0 ? 1 : done / total });
    } while (done < total);
  });
}
