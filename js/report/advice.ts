import type { Advice, Finding } from "../api/types.js";
import { FLAG_GROUPS } from "../policy/flags.js";

function flagFor(setting: string | undefined): string | undefined {
  if (setting === "comparison") return "--compare";
  const flags = Object.values(FLAG_GROUPS).flat();
  return flags.find((flag) => flag.setting === setting)?.usage.split(" ")[0];
}

/** With the command or the flag that follows it. */
export function inCommandTerms({ text, rows, setting, fineness }: Advice): string {
  const sentence = text.replace(/\.$/, "");
  if (rows) return `${sentence}: shadowgate rows --which ${rows}.`;
  if (fineness) return `${sentence}: shadowgate sql --fineness ${fineness}.`;
  return flagFor(setting) ? `${sentence} (${flagFor(setting)}).` : text;
}

/** For where a finding stands apart from the next steps. */
export function withAdvice({ detail, advice }: Finding): string {
  return advice ? `${detail} ${inCommandTerms(advice)}` : detail;
}
