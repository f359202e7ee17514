import type { Result } from "../api/types.js";

/** The same bytes from the command, the package and the page. */
export function toJson(result: Result): string {
  return `${JSON.stringify(result, null, 2)}\n`;
}
