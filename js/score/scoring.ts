import { messageOf, ShadowgateError } from "../api/errors.js";
import type { ModelKey, RowValue } from "../api/types.js";
import type { Session } from "../engine/session.js";
import { modelError } from "./answers.js";
import type { Answer, LoadedModel } from "./types.js";

const ROWS_PER_BATCH = 1024;
const WARM_UP_ROWS = 10;
const MOST_TIMED_ROWS = 200;

export interface Contender {
  key: ModelKey;
  model: LoadedModel;
  names: string[];
  columns: RowValue[][];
}

async function ask({ key, model, names, columns }: Contender, first: number, rows: number) {
  try {
    const reply = await model.predict({
      names,
      columns: columns.map((column) => column.slice(first, first + rows)),
      rows,
      first,
    });
    if (reply.answers.length !== rows)
      throw new Error(`it gave ${reply.answers.length} answers for ${rows} rows. Give one for each`);
    return reply;
  } catch (error) {
    throw error instanceof ShadowgateError ? error : modelError(key, `${messageOf(error)}.`);
  }
}

export async function scoreAll(contender: Contender, rows: number, session: Session): Promise<Answer[]> {
  const { isStored, takesSingleRows } = contender.model;
  const size = isStored ? rows : takesSingleRows ? 1 : ROWS_PER_BATCH;
  const batches: Answer[][] = [];
  for (let first = 0; first < rows; first += size) {
    batches.push((await ask(contender, first, Math.min(size, rows - first))).answers);
    await session.pause({ stage: "scoring", log: contender.key, fraction: Math.min(1, (first + size) / rows) });
  }
  return batches.flat();
}

/** Times single rows from across the table. The models take turns, and turns at going first, so that neither gets the quieter moments. */
export async function timeInTurn(
  contenders: Contender[],
  rows: number,
  session: Session,
  timesEveryRow: boolean,
): Promise<Map<number, number>[]> {
  const latencies = contenders.map(() => new Map<number, number>());
  const live = [...contenders.entries()].filter(([, { model }]) => !model.isStored);
  const timed = timesEveryRow ? rows : Math.min(rows, MOST_TIMED_ROWS);
  for (let turn = -WARM_UP_ROWS; turn < timed; turn++) {
    const row = turn < 0 ? -turn % rows : Math.floor((turn * rows) / timed);
    for (const [index, contender] of live.reverse()) {
      const { ms } = await ask(contender, row, 1);
      if (turn >= 0 && ms !== undefined) latencies[index]?.set(row, Number(ms.toPrecision(4)));
    }
    await session.pause({ stage: "timing", fraction: Math.max(0, turn + 1) / timed });
  }
  return latencies;
}
