import { type Batch, type Choose, MixedColumn } from "./columns.js";

const ROWS_PER_BATCH = 8192;

type Row = Record<string, unknown>;

/** Whether each is an object that JSON would spell key by key. */
export function arePlainRows(rows: readonly unknown[]): rows is readonly Row[] {
  const isOdd = (row: unknown) =>
    typeof row !== "object" || row === null || Array.isArray(row) || (row as Row).toJSON !== undefined;
  return !rows.some(isOdd) && !rows.includes(undefined);
}

interface Field {
  name: string;
  isWanted: boolean;
  column?: MixedColumn;
}

function fill(rows: readonly Row[], fieldNamed: (name: string) => Field): void {
  // Most rows have the keys of the row before, in the same order.
  const expected: Field[] = [];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as Row;
    let position = 0;
    for (const name in row) {
      const value = row[name];
      // biome-ignore lint/suspicious/noPrototypeBuiltins: V8 makes this form free inside for...in.
      if (value === undefined || !Object.prototype.hasOwnProperty.call(row, name)) continue;
      let field = expected[position++];
      if (field === undefined || field.name !== name) {
        field = fieldNamed(name);
        expected[position - 1] = field;
      }
      if (!field.isWanted) continue;
      field.column ??= new MixedColumn(rows.length);
      field.column.set(index, value);
    }
  }
}

/** The wanted fields of an array of rows. */
export function* batchesOfObjects(all: readonly Row[], choose: Choose): Generator<Batch> {
  const fields = new Map<string, Field>();
  const fieldNamed = (name: string) => {
    const field = fields.get(name) ?? { name, isWanted: choose([name]).length > 0, column: undefined };
    fields.set(name, field);
    return field;
  };
  for (let first = 0; first < all.length; first += ROWS_PER_BATCH) {
    const rows = all.slice(first, first + ROWS_PER_BATCH);
    fill(rows, fieldNamed);
    const columns = [...fields.values()].flatMap(({ name, column }) => column?.finish(name) ?? []);
    for (const field of fields.values()) field.column = undefined;
    yield { columns, rows: rows.length, first };
  }
}
