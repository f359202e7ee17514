import type { RowTable, RowValue } from "../api/types.js";

// A spreadsheet takes a cell that starts like this for a formula, even in quotes. An apostrophe keeps it text.
function csvCell(value: RowValue): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvLines(rows: RowValue[][]): string {
  return rows.map((row) => `${row.map(csvCell).join(",")}\n`).join("");
}

export function jsonLines({ columns, rows }: RowTable): string {
  return rows
    .map((row) => `${JSON.stringify(Object.fromEntries(columns.map((name, index) => [name, row[index]])))}\n`)
    .join("");
}
