const ROWS_PER_CHUNK = 2000;

// Spelt as text, which the core reads back as the number.
function keepAllValues(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value === Number.POSITIVE_INFINITY || value === Number.NEGATIVE_INFINITY) return String(value);
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}

/** JSON.stringify that keeps big integers, infinities and typed arrays. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, keepAllValues);
}

// The replacer is several times slower, so it is used only where the plain text may have lost something.
export function arrayToJson(rows: readonly unknown[]): string {
  try {
    const text = JSON.stringify(rows);
    return text.includes("null") || text.includes('{"0":') ? toJson(rows) : text;
  } catch {
    return toJson(rows);
  }
}

export function* inChunks<T>(rows: readonly T[]): Generator<readonly T[]> {
  for (let first = 0; first < rows.length; first += ROWS_PER_CHUNK) yield rows.slice(first, first + ROWS_PER_CHUNK);
}

export async function* gatherChunks<T>(first: T, rest: AsyncIterable<T>): AsyncGenerator<readonly T[]> {
  let chunk = [first];
  for await (const row of rest) {
    if (chunk.push(row) < ROWS_PER_CHUNK) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

/** The text of one JSON array, a piece at a time. */
export async function* rowsAsText(
  chunks: Iterable<readonly unknown[]> | AsyncIterable<readonly unknown[]>,
): AsyncGenerator<string> {
  let opener = "[";
  for await (const chunk of chunks) {
    yield opener;
    yield arrayToJson(chunk).slice(1, -1);
    opener = ",";
  }
  yield opener === "[" ? "[]" : "]";
}
