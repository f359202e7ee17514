import type { Finding, Result } from "../api/types.js";
import { inCommandTerms, withAdvice } from "./advice.js";
import {
  inert,
  outline,
  STATUS_STANDINGS,
  STATUS_WORDS,
  type Standing,
  standingInWords,
  standingOf,
} from "./outline.js";

export interface TextOptions {
  colour?: boolean;
  width?: number;
}

const COLOURS: Record<Standing | "heading", string> = {
  block: "1;31",
  review: "1;33",
  note: "36",
  pass: "32",
  skipped: "2",
  heading: "1",
};
const MARK_WIDTH = 8;

function wrap(text: string, width: number, firstIndent: string, indent: string): string {
  const lines = [];
  let line = "";
  for (const word of inert(text).split(" ")) {
    if (line && indent.length + line.length + word.length >= width) {
      lines.push(line);
      line = "";
    }
    line += line ? ` ${word}` : word;
  }
  return firstIndent + [...lines, line].join(`\n${indent}`);
}

/** Pads each cell to its column's width. */
export function alignColumns(rows: string[][]): string[] {
  const widthOf = (column: number) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = (rows[0] ?? []).map((_, column) => Math.min(widthOf(column), 44));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("   ")
      .trimEnd(),
  );
}

/** For a terminal or a CI log. */
export function toText(result: Result, { colour = false, width = 100 }: TextOptions = {}): string {
  const { status, headline, reasons, checks, legend, notChecked, next, production, provenance, metrics, rows } =
    outline(result);
  const paint = (style: keyof typeof COLOURS, text: string) =>
    colour ? `\x1b[${COLOURS[style]}m${text}\x1b[0m` : text;
  const mark = (finding: Finding) =>
    paint(standingOf(finding), standingInWords(finding).toUpperCase().padEnd(MARK_WIDTH));
  const item = (text: string) => wrap(text, width, "  - ", "    ");
  const section = (title: string, lines: string[]) =>
    lines.length === 0 ? [] : [[paint("heading", title), ...lines].join("\n")];
  const table = alignColumns(checks.map(({ summary }) => [summary.title, summary.value, summary.limit].map(inert)));

  const blocks = [
    [
      `${paint(STATUS_STANDINGS[status], STATUS_WORDS[status].toUpperCase())}  ${inert(headline)}`,
      ...reasons.map((finding) => item(finding.detail)),
    ].join("\n"),
    ...section("What next", next.map(inCommandTerms).map(item)),
    ...section("Checks", [
      ...checks.map((finding, index) => `  ${mark(finding)}${table[index]}`),
      ...(legend ? [paint("skipped", wrap(legend, width, "  ", "  "))] : []),
    ]),
    ...section("Production under the same limits", production.map(item)),
    ...section(
      "Not checked",
      notChecked.map((finding) => item(`${finding.summary.title}. ${withAdvice(finding)}`)),
    ),
    ...section("Metrics", alignColumns(metrics.map(({ title, value }) => [`  ${title}`, value]))),
    ...section("Requests", rows ? [wrap(rows, width, "  ", "  ")] : []),
    ...section("Record", provenance.map(item)),
  ];
  return `${blocks.join("\n\n")}\n`;
}
