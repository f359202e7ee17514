import type { ColumnMetaData, SchemaElement } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readRleBitPackedHybrid } from "hyparquet/src/encoding.js";
import type { DataReader } from "hyparquet/src/types.js";
import { compressors } from "hyparquet-compressors";
import type { Column } from "./columns.js";

/** The type of a column of bare numbers or text, whose stored bytes the core can read as they are. */
export function plainTypeOf(element: SchemaElement): Column["type"] | undefined {
  const { type, converted_type: converted, logical_type: logical } = element;
  if (element.repetition_type === "REPEATED") return undefined;
  if (type === "BYTE_ARRAY") return converted === "UTF8" || logical?.type === "STRING" ? type : undefined;
  const isBare =
    (!converted || converted.startsWith("INT_")) && (!logical || ("isSigned" in logical && logical.isSigned));
  return isBare && (type === "INT32" || type === "INT64" || type === "FLOAT" || type === "DOUBLE") ? type : undefined;
}

const WIDTHS: Partial<Record<Column["type"], number>> = { INT32: 4, FLOAT: 4, INT64: 8, DOUBLE: 8 };

/** Some writers pad a page after its values. */
function sizeOfValues(type: Column["type"], count: number, { view, offset }: DataReader): number {
  const width = WIDTHS[type];
  if (width) return width * count;
  let size = 0;
  for (let value = 0; value < count; value++) size += 4 + view.getUint32(offset + size, true);
  return size;
}

function countOnes(levels: Uint8Array): number {
  return levels.includes(0) ? levels.reduce((sum, level) => sum + level, 0) : levels.length;
}

function countFrom(first: number, picks: Int32Array): void {
  for (let index = 0; index < picks.length; index++) picks[index] = first + index;
}

/** Moves the picks of the rows that have a value to those rows. */
function spread(picks: Int32Array, levels: Uint8Array, present: number): void {
  for (let row = levels.length - 1, next = present; next <= row; row--)
    picks[row] = levels[row] ? (picks[--next] as number) : -1;
}

/**
 * Unpacks a column's pages without making a JavaScript value of any cell, which would take most of the time.
 * Undefined if it has a page that is neither plain nor of a dictionary.
 */
export function readPages(
  bytes: ArrayBuffer,
  element: SchemaElement,
  type: Column["type"],
  { codec }: ColumnMetaData,
  rows: number,
): Column | undefined {
  const picks = new Int32Array(rows);
  const column: Column = { name: element.name, type, picks, values: 0, bytes: [] };
  const chunk = { view: new DataView(bytes), offset: 0 };
  for (let row = 0; row < rows; ) {
    const header = parquetHeader(chunk);
    const { num_values: count = 0, encoding = "" } = header.data_page_header ?? header.dictionary_page_header ?? {};
    const isDictionary = header.type === "DICTIONARY_PAGE";
    if (encoding !== "PLAIN" && !encoding.endsWith("_DICTIONARY")) return undefined;
    if (count < 0 || (isDictionary ? row > 0 : row + count > rows)) throw new Error("its pages do not add up");
    const packed = new Uint8Array(bytes, chunk.offset, header.compressed_page_size);
    chunk.offset += packed.length;
    const page = decompressPage(packed, header.uncompressed_page_size, codec, compressors);
    const reader = { view: new DataView(page.buffer, page.byteOffset, page.length), offset: 0 };

    const levels = isDictionary || element.repetition_type === "REQUIRED" ? undefined : new Uint8Array(count);
    if (levels) readRleBitPackedHybrid(reader, 1, levels);
    const present = levels ? countOnes(levels) : count;
    const own = picks.subarray(row, isDictionary ? row : row + present);
    if (isDictionary || encoding === "PLAIN") {
      const size = sizeOfValues(type, present, reader);
      if (reader.offset + size > page.length) throw new Error("a column has too few values");
      column.bytes.push(page.subarray(reader.offset, reader.offset + size));
      countFrom(column.values, own);
      column.values += present;
    } else if (present > 0) {
      const width = reader.view.getUint8(reader.offset++);
      if (width > 0) readRleBitPackedHybrid(reader, width, own, page.length - reader.offset);
    }
    if (levels) spread(picks.subarray(row, row + count), levels, present);
    if (!isDictionary) row += count;
  }
  return column;
}
