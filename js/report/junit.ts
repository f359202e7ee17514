import type { Finding, Result } from "../api/types.js";
import { inCommandTerms, withAdvice } from "./advice.js";
import { inert, outline } from "./outline.js";

function escaped(text: string): string {
  return inert(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function testCase(name: string, body: string): string {
  return `    <testcase classname="shadowgate" name="${escaped(name)}">${body}</testcase>`;
}

function failure(type: string, message: string): string {
  return `<failure type="${escaped(type)}" message="${escaped(message)}">${escaped(message)}</failure>`;
}

function findingCase(finding: Finding): string {
  const name = finding.subject === null ? finding.name : `${finding.name}[${finding.subject}]`;
  // JUnit has no state for "needs review", and it must not look like a pass.
  if (finding.effect !== "none")
    return testCase(
      name,
      failure(finding.flag, `${finding.effect === "review" ? "Needs review. " : ""}${withAdvice(finding)}`),
    );
  if (finding.flag === "NOT_APPLICABLE") return testCase(name, `<skipped message="${escaped(withAdvice(finding))}"/>`);
  return testCase(name, `<system-out>${escaped(finding.detail)}</system-out>`);
}

/** One test case for each finding. */
export function toJUnit(result: Result): string {
  const { headline, notChecked, next, production, provenance } = outline(result);
  const notes = [headline, ...next.map(inCommandTerms), ...production, ...provenance].map(escaped).join("\n");
  const cases = result.report
    ? result.report.checks.map(findingCase)
    : [testCase("criteria", result.promote ? "" : failure("CRITERION_FAILED", headline))];
  const failures = result.report
    ? result.report.checks.filter((finding) => finding.effect !== "none").length
    : Number(!result.promote);
  const totals = `name="shadowgate" tests="${cases.length}" failures="${failures}" errors="0" skipped="${notChecked.length}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...cases,
    `    <system-out>${notes}</system-out>`,
    "  </testsuite>",
    "</testsuites>",
    "",
  ].join("\n");
}
