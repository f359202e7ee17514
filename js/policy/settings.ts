import type { Description, Policy, Schema } from "../api/types.js";
import described from "../generated/description.json";

const description: Description = described;

export const { metrics } = description;

function resolve(schema: Schema): Schema {
  const target = schema.$ref && description.schema.$defs?.[schema.$ref.split("/").at(-1) ?? ""];
  return target ? { ...resolve(target), ...schema } : schema;
}

/** The settings inside a section. */
export function settingsOf(section: Schema): Record<string, Schema> {
  return section.properties ?? section.anyOf?.find((branch) => branch.properties)?.properties ?? {};
}

/** What the core says about a setting, by a path such as "comparison.margin". */
export function schemaAt(path: string): Schema {
  return path.split(".").reduce((section, key) => resolve(settingsOf(section)[key] ?? {}), description.schema);
}

type Section = Record<string, unknown>;

export function settingAt(policy: Policy, path: string): unknown {
  return path.split(".").reduce<unknown>((section, key) => (section as Section | undefined)?.[key], policy);
}

/** A copy with one setting changed, or removed if the value is undefined. Sections left empty go too. */
export function withSetting(policy: Policy, path: string, value: unknown): Policy {
  const change = (section: unknown, [key = "", ...rest]: string[]): Section => {
    const copy: Section = section instanceof Object ? { ...section } : {};
    const changed = rest.length === 0 ? value : change(copy[key], rest);
    // An empty comparison still asks for the comparison.
    const isEmptied = rest.length > 0 && key !== "comparison" && Object.keys(changed as Section).length === 0;
    if (changed === undefined || isEmptied) delete copy[key];
    else copy[key] = changed;
    return copy;
  };
  return change(policy, path.split("."));
}

/** Text typed for a setting, as its value. What is no number stays text, for the core to refuse by name. */
export function parseSetting(path: string, text: string): unknown {
  const { type } = schemaAt(path);
  const isNumber =
    ["number", "integer", "number,string"].includes(String(type)) &&
    /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text.trim());
  return isNumber ? Number(text) : text;
}
