import type { Advice, Finding, Metrics, Progress, Report, Result, Status } from "../api/types.js";
import { inCategories } from "./categories.js";

/** How a finding stands. `note` is a finding that has no effect on the verdict. */
export type Standing = "block" | "review" | "note" | "pass" | "skipped";

const STANDING_WORDS: Record<Standing, string> = {
  block: "Fail",
  review: "Review",
  note: "Note",
  pass: "Pass",
  skipped: "Not checked",
};

export const STATUS_WORDS: Record<Status, string> = { PASS: "Pass", NEEDS_REVIEW: "Needs review", BLOCKED: "Blocked" };
export const STATUS_STANDINGS: Record<Status, Standing> = { PASS: "pass", NEEDS_REVIEW: "review", BLOCKED: "block" };

export function standingOf({ effect, flag }: Finding): Standing {
  if (effect !== "none") return effect;
  if (flag === "NOT_APPLICABLE") return "skipped";
  return flag === "OK" ? "pass" : "note";
}

export function standingInWords(finding: Finding): string {
  return finding.flag === "UNCERTAIN" && finding.effect === "none" ? "Unsure" : STANDING_WORDS[standingOf(finding)];
}

/** Users' text with its control and direction characters spelt out, so that it cannot act on what shows it. */
export function inert(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function formatNumber(value: number, digits = 4): string {
  return Math.abs(value) >= 1000 && Math.abs(value) < 1e15
    ? formatCount(Math.round(value))
    : String(Number(value.toPrecision(digits)));
}

export function formatPercent(share: number, digits = 3): string {
  const percent = formatNumber(share * 100, digits);
  // As in the core, a share just short of the whole must not read as 100%.
  return share < 1 && percent === "100" && digits < 15 ? formatPercent(share, digits + 1) : `${percent}%`;
}

/** What every format shows, in the order in which it shows it. */
export interface Outline {
  status: Status;
  headline: string;
  /** Why: what blocks, then what needs review; for a pass, the checks of quality, or else the limits. */
  reasons: Finding[];
  /** Those that ran, gravest first. */
  checks: Finding[];
  /** How to read their values; empty if there is nothing to explain. */
  legend: string;
  notChecked: Finding[];
  next: Advice[];
  /** Production's own verdict under the limits, and then why. */
  production: string[];
  /** How the models were loaded, and what the record holds. */
  provenance: string[];
  metrics: { title: string; value: string }[];
  rows: string;
}

const METRIC_TITLES: Record<keyof Metrics, string> = {
  production_accuracy: "Production accuracy",
  shadow_accuracy: "Shadow accuracy",
  accuracy_gain: "Accuracy gain",
  agreement_rate: "Agreement rate",
  shadow_latency_p95: "Shadow P95 latency",
};

/** The rows that did not become an answered pair, each with its count. */
export function rowLosses({ data, policy }: Report): [words: string, count: number][] {
  const all: [string, number | undefined][] = [
    ["only in production's log", data.production_only],
    ["only in the shadow's log", data.shadow_only],
    ["failed in production", data.production_failed],
    ["failed in the shadow", data.shadow_failed],
    ["filtered out", data.excluded],
    [policy.data?.duplicates === "samples" ? "averaged in as further samples" : "repeats dropped", data.duplicates],
    ["labels matched no request", data.unmatched_labels],
    ["repeated labels dropped", data.duplicate_labels],
    ["labels filtered out", data.excluded_labels],
  ];
  return all.flatMap(([words, count]) => (count ? [[words, count]] : []));
}

function describeRows(report: Report): string {
  const { data, paired_by } = report;
  const how = { id: "by id", position: "by position, since the logs have no ids", row: "row by row" }[paired_by];
  const losses = rowLosses(report).map(([words, count]) => `; ${formatCount(count)} ${words}`);
  return `${formatCount(data.paired)} paired ${how}, ${formatCount(data.labelled)} of them labelled${losses.join("")}.`;
}

function describeProvenance({ models, record }: Report): string[] {
  const lines = Object.entries(models ?? {}).map(([key, { loader, saved_with, sha256, bytes = 0, pinned }]) => {
    const file = sha256 ? `, ${formatCount(bytes)} bytes, SHA-256 ${sha256} (${pinned ? "pinned" : "not pinned"})` : "";
    return `The ${key} model: ${loader}${saved_with ? `, saved with ${saved_with}` : ""}${file}`;
  });
  if (!record) return lines;
  const inputs = record.inputs.map(
    ({ log, part, bytes, sha256 }) =>
      `The ${log.replace("_", " ")}${part ? ` (${part})` : ""}: ${formatCount(bytes)} bytes, SHA-256 ${sha256}`,
  );
  const rest = inputs.length - 12;
  return [
    ...lines,
    ...inputs.slice(0, 12),
    ...(rest > 0 ? [`And ${rest} more, in the JSON report`] : []),
    `Made by shadowgate ${record.version}, with the seal ${record.seal}`,
  ];
}

/** One line for all the checks that looked for an accident and found none. */
function sharedLine(clear: Finding[]): Finding[] {
  const titles = clear.map(({ summary }) => summary.title);
  const summary = { title: `${titles.length} checks for accidents`, value: "nothing found", limit: "" };
  const [first, second] = clear;
  if (!first || !second) return clear;
  return [{ ...first, name: "", subject: null, values: {}, summary, detail: `${titles.join("; ")}.` }];
}

export function outline({ promote, metrics, report }: Result): Outline {
  const order: Standing[] = ["block", "review", "note", "pass"];
  const findings = report?.checks ?? [];
  // The outlook decides nothing, and where it has something to say it is among the next steps.
  const outlook = inCategories(findings, "outlook");
  const all = findings.filter((finding) => !outlook.includes(finding));
  const gate = report?.champion_gate;
  const lines = [
    ...all.filter(({ quiet }) => !quiet),
    ...sharedLine(all.filter(({ quiet, flag }) => quiet && flag === "OK")),
  ];
  const checks = order.flatMap((standing) => lines.filter((finding) => standingOf(finding) === standing));
  const grave = checks.filter((finding) => finding.effect !== "none");
  return {
    status: report?.status ?? (promote ? "PASS" : "BLOCKED"),
    headline: report?.headline ?? (promote ? "Promote: the criteria are met." : "Do not promote: a criterion failed."),
    reasons:
      [grave, inCategories(checks, "criteria", "quality"), inCategories(checks, "limits")].find(
        (some) => some.length > 0,
      ) ?? [],
    checks,
    legend: checks.some((finding) => finding.values.delta != null)
      ? "A change is positive if the shadow is better. Its whole interval must clear the limit."
      : "",
    next: report?.next.map((text) => findings.find(({ advice }) => advice?.text === text)?.advice ?? { text }) ?? [],
    production: gate
      ? [
          gate.headline,
          ...gate.checks.filter((finding) => finding.flag !== "NOT_APPLICABLE").map((finding) => finding.detail),
        ]
      : [],
    provenance: report ? describeProvenance(report) : [],
    notChecked: all.filter((finding) => standingOf(finding) === "skipped"),
    metrics: Object.entries(METRIC_TITLES).flatMap(([key, title]) => {
      const value = metrics[key as keyof Metrics];
      return value === null ? [] : [{ title, value: formatNumber(value) }];
    }),
    rows: report ? describeRows(report) : "",
  };
}

export function describeProgress({ stage, log = "", fraction }: Progress): string {
  const activity = {
    reading: `Reading the ${log.replace("_", " ")}`,
    scoring: `Scoring the ${log} model`,
    timing: "Timing the models",
    judging: "Comparing the models",
    listing: "Listing the requests",
  }[stage];
  return `${activity}…${fraction === undefined ? "" : ` ${Math.floor(fraction * 100)}%`}`;
}
