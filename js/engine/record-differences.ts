import type { Finding, InputRecord, Result } from "../api/types.js";

// What a later version may compute better. Every other number among a finding's values is a fact of the logs.
const ESTIMATED_VALUES =
  /(^|_)ci_|rounding$|_needed$|^worst_case_|^(p_value|limit|margin|harm_allowed|undefined_resamples|searched)$/;
const RELATIVE_TOLERANCE = 1e-9;
// A difference of two equal values is rounding error alone, which no relative tolerance covers.
const ABSOLUTE_TOLERANCE = 1e-14;

function difference(path: string, stored: unknown, fresh: unknown): string {
  const show = (value: unknown) => JSON.stringify(value)?.slice(0, 120) ?? "absent";
  return `${path} is ${show(stored)} in the report, but ${show(fresh)} now.`;
}

function exactDifferences(stored: unknown, fresh: unknown, path: string): string[] {
  if (!(stored instanceof Object && fresh instanceof Object))
    return stored === fresh ? [] : [difference(path, stored, fresh)];
  return [...new Set([...Object.keys(stored), ...Object.keys(fresh)])].flatMap((key) =>
    exactDifferences(Reflect.get(stored, key), Reflect.get(fresh, key), path ? `${path}.${key}` : key),
  );
}

/** Within one version, every word and digit must come again. */
export function allDifferences(stored: Result, fresh: Result): string[] {
  // How the models were loaded is not in the logs. The seal covers it.
  const judged = ({ report, ...rest }: Result) => ({
    ...rest,
    report: { ...report, record: undefined, models: undefined },
  });
  return exactDifferences(judged(stored), judged(fresh), "");
}

/** Of the numbers that both sides have. */
function numberDifferences(stored: unknown, fresh: unknown, path: string): string[] {
  if (stored instanceof Object && fresh instanceof Object)
    return Object.entries(stored).flatMap(([key, value]) =>
      numberDifferences(value, Reflect.get(fresh, key), `${path}.${key}`),
    );
  if (fresh === undefined || (typeof stored !== "number" && typeof fresh !== "number")) return [];
  const isClose =
    typeof stored === "number" &&
    typeof fresh === "number" &&
    Math.abs(stored - fresh) <= RELATIVE_TOLERANCE * Math.abs(fresh) + ABSOLUTE_TOLERANCE;
  return isClose ? [] : [difference(path, stored, fresh)];
}

function findingDifferences(stored: Finding[] | undefined, fresh: Finding[] | undefined, prefix: string): string[] {
  const nameOf = (finding: Finding) => (finding?.subject ? `${finding.name}[${finding.subject}]` : finding?.name);
  const freshByName = Map.groupBy(fresh ?? [], nameOf);
  // The stored report is only JSON that someone has kept, and may have any shape.
  return (Array.isArray(stored) ? stored : []).flatMap((finding) => {
    const measured = Object.entries(finding?.values ?? {}).filter(([key]) => !ESTIMATED_VALUES.test(key));
    const byNamesake = (freshByName.get(nameOf(finding)) ?? []).map(({ values }) =>
      numberDifferences(Object.fromEntries(measured), values, prefix + nameOf(finding)),
    );
    return byNamesake.sort((a, b) => a.length - b.length)[0] ?? [];
  });
}

/** Between versions, only what was measured in the logs must come again. */
export function measuredDifferences(stored: Result, fresh: Result): string[] {
  const [before, now] = [stored.report, fresh.report];
  const all = [
    ...numberDifferences(stored.metrics, fresh.metrics, "metrics"),
    ...numberDifferences(before?.data, now?.data, "report.data"),
    ...findingDifferences(before?.checks, now?.checks, ""),
    ...findingDifferences(before?.champion_gate?.checks, now?.champion_gate?.checks, "champion_gate."),
  ];
  // Version 0.1.0 let quick failures lower a percentile.
  const hadFailures = before?.record?.version === "0.1.0" && (now?.data.production_failed || now?.data.shadow_failed);
  return hadFailures ? all.filter((text) => !/^\S*latency_p95/.test(text)) : all;
}

export function inputDifferences(stored: InputRecord[], fresh: InputRecord[]): string[] {
  const nameOf = ({ log, part }: InputRecord) => `${log.replace("_", " ")}${part ? ` (${part})` : ""}`;
  const show = (input?: InputRecord) =>
    input ? `${input.bytes} bytes with SHA-256 ${input.sha256.slice(0, 16)}…` : "absent";
  return [...new Set([...stored, ...fresh].map(nameOf))].flatMap((name) => {
    const [before, now] = [stored, fresh].map((inputs) => inputs.find((input) => nameOf(input) === name));
    const isSame = before?.sha256 === now?.sha256 && before?.bytes === now?.bytes;
    return isSame ? [] : `The ${name} differs: it was ${show(before)}, and is ${show(now)}.`;
  });
}
