import type { Finding, Result } from "../api/types.js";
import { inCommandTerms, withAdvice } from "./advice.js";
import { inert, outline, STATUS_STANDINGS, type Standing, standingInWords, standingOf } from "./outline.js";

const MARKS: Record<Standing, string> = { block: "❌", review: "⚠️", note: "ℹ️", pass: "✅", skipped: "➖" };
// GitHub refuses a comment of more than 65,536 characters.
const MOST_ITEMS = 60;

// A zero-width space keeps a host from making a link, a mention or an issue reference out of a label.
function escaped(text: string): string {
  return inert(text)
    .replace(/[\\`*_[\]<>|~&$!#]/g, "\\$&")
    .replace(/[@#]|:(?=\S)|www(?=\.)/gi, "$&&#8203;");
}

function limited<T>(items: T[], line: (item: T) => string): string[] {
  const rest = items.length - MOST_ITEMS;
  return [...items.slice(0, MOST_ITEMS).map(line), ...(rest > 0 ? [`\nAnd ${rest} more in the full report.`] : [])];
}

function badge(finding: Finding): string {
  return `${MARKS[standingOf(finding)]} ${standingInWords(finding)}`;
}

/** For a pull request or a job summary. */
export function toMarkdown(result: Result): string {
  const { status, headline, reasons, checks, legend, notChecked, next, production, provenance, metrics, rows } =
    outline(result);
  const row = (finding: Finding) =>
    `| ${[badge(finding), ...[finding.summary.title, finding.summary.value, finding.summary.limit].map(escaped)].join(" | ")} |`;
  const list = (title: string, texts: string[]) =>
    texts.length > 0 ? [`### ${title}`, "", ...limited(texts, (text) => `- ${escaped(text)}`)] : [];
  const blocks = [
    [`## ${MARKS[STATUS_STANDINGS[status]]} ${escaped(headline)}`],
    limited(reasons, (finding) => `- **${badge(finding)}:** ${escaped(finding.detail)}`),
    list("What next", next.map(inCommandTerms)),
    checks.length > 0 ? ["| Result | Check | Value | Needs |", "|---|---|---|---|", ...limited(checks, row)] : [],
    legend ? [`_${legend}_`] : [],
    list("Production under the same limits", production),
    notChecked.length > 0
      ? [
          "### Not checked",
          "",
          ...limited(
            notChecked,
            (finding) => `- **${escaped(finding.summary.title)}.** ${escaped(withAdvice(finding))}`,
          ),
        ]
      : [],
    metrics.length > 0 ? [metrics.map(({ title, value }) => `${title}: **${value}**`).join(" · ")] : [],
    rows ? [`Requests: ${rows}`] : [],
    list("Record", provenance),
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
