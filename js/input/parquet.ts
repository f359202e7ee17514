import {
  type AsyncBuffer,
  type ColumnData,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type RowGroup,
  type SchemaElement,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import type { BlobLike } from "../api/types.js";
import { type Batch, type Choose, type Column, MixedColumn } from "./columns.js";
import { plainTypeOf, readPages } from "./parquet-pages.js";
import { toJson } from "./row-arrays.js";

interface Place {
  file: AsyncBuffer;
  metadata: FileMetaData;
  group: RowGroup;
  first: number;
  rows: number;
}

async function readPlainColumn({ file, group, rows }: Place, element: SchemaElement): Promise<Column | undefined> {
  const type = plainTypeOf(element);
  const chunk = group.columns.find(({ meta_data }) => meta_data?.path_in_schema[0] === element.name);
  if (!type || !chunk?.meta_data || chunk.file_path) return undefined;
  const { dictionary_page_offset, data_page_offset, total_compressed_size } = chunk.meta_data;
  const start = Number(dictionary_page_offset || data_page_offset);
  const bytes = await file.slice(start, start + Number(total_compressed_size));
  return readPages(bytes, element, type, chunk.meta_data, rows);
}

/** A whole number with more digits than a double holds, such as a warehouse's id. */
const isLongDecimal = ({ converted_type, scale, precision = 0 }: SchemaElement) =>
  converted_type === "DECIMAL" && !scale && precision > 15;

function asInteger(value: unknown): unknown {
  if (!(value instanceof Uint8Array)) return value;
  return BigInt.asIntN(
    8 * value.length,
    value.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
  );
}

// Lists and structs go as text, as they would in a CSV file.
function asCell(value: unknown): unknown {
  if (value instanceof Date) return value.toISOString();
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return typeof value === "object" && value !== null ? toJson(value) : (value ?? null);
}

// A Date holds only milliseconds, and repeats are told apart by less.
function timeOf(nanoseconds: bigint): string {
  const rest = ((nanoseconds % 1_000_000n) + 1_000_000n) % 1_000_000n;
  const digits = String(rest).padStart(6, "0").replace(/0+$/, "");
  return new Date(Number((nanoseconds - rest) / 1_000_000n)).toISOString().replace("Z", `${digits}Z`);
}

const parsers = {
  timestampFromMicroseconds: (micros: bigint) => timeOf(micros * 1000n),
  timestampFromNanoseconds: timeOf,
};

async function readAnyColumn(
  { file, metadata, first, rows }: Place,
  { name }: SchemaElement,
  isInteger: boolean,
): Promise<Column> {
  const pieces: ColumnData[] = [];
  const range = { rowStart: first, rowEnd: first + rows };
  const onChunk = (piece: ColumnData) => pieces.push(piece);
  await parquetRead({ file, metadata, compressors, parsers, utf8: !isInteger, columns: [name], ...range, onChunk });
  const column = new MixedColumn(rows);
  let row = 0;
  for (const piece of pieces.sort((a, b) => a.rowStart - b.rowStart))
    for (const value of piece.columnData) column.set(row++, asCell(isInteger ? asInteger(value) : value));
  if (row !== rows) throw new Error("a column has too few values");
  return column.finish(name);
}

/** Reads only the columns that `choose` keeps, one row group at a time. */
export async function* batchesOfParquet(blob: BlobLike, choose: Choose): AsyncGenerator<Batch> {
  const file = {
    byteLength: blob.size,
    slice: (start: number, end = blob.size) => blob.slice(start, end).arrayBuffer(),
  };
  const metadata = await parquetMetadataAsync(file);
  const elements = parquetSchema(metadata).children.map((child) => child.element);
  const integers = new Set(elements.filter(isLongDecimal));
  // The library would round them. Without their type it gives them as they are stored.
  for (const element of integers) Object.assign(element, { converted_type: undefined, logical_type: undefined });
  const names = new Set(choose(elements.map(({ name }) => name)));
  let first = 0;
  for (const group of metadata.row_groups) {
    const rows = Number(group.num_rows);
    const place = { file, metadata, group, first, rows };
    const columns: Column[] = [];
    for (const element of elements.filter(({ name }) => rows > 0 && names.has(name)))
      columns.push(
        (await readPlainColumn(place, element)) ?? (await readAnyColumn(place, element, integers.has(element))),
      );
    yield { columns, rows, first, share: rows / Number(metadata.num_rows) };
    first += rows;
  }
}
