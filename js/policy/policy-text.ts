import { ShadowgateError } from "../api/errors.js";
import { toJson } from "../input/row-arrays.js";

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function policyError(file: string, line: number | undefined, causeAndRemedy: string): ShadowgateError {
  const place = `policy${file ? ` (${file})` : ""}${line ? `, line ${line}` : ""}`;
  return new ShadowgateError("INVALID_POLICY", `${place}: ${causeAndRemedy}`, { file, line });
}

export function decodePolicy(bytes: Uint8Array | ArrayBuffer, file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw policyError(file, undefined, "the text is not UTF-8. Save it as UTF-8.");
  }
}

async function yamlAsJson(text: string, file: string): Promise<string> {
  const { parseDocument } = await import("yaml");
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), { intAsBigInt: true, merge: true });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const cause = fault.message.replace(/[;:]?( at line \d+| please use)[\s\S]*/, "");
    throw policyError(file, fault.linePos?.[0].line, `this is neither JSON nor YAML (${cause}). Mend that line.`);
  }
  try {
    return toJson(document.toJS());
  } catch (error) {
    throw policyError(file, undefined, `its aliases cannot be resolved (${error}). Write the settings out.`);
  }
}

/** A policy in JSON or YAML, as JSON. JSON is left as it is, so that the core sees its repeated keys. */
export async function policyAsJson(text: string, file = ""): Promise<string> {
  const json = isJson(text) ? text : await yamlAsJson(text, file);
  if (json.trimStart().startsWith("{")) return json;
  throw policyError(file, undefined, 'it holds no settings. Give some, such as "comparison: {}".');
}
