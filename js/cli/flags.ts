import { type Command, Option } from "commander";
import { usageError } from "../api/errors.js";
import type { Policy } from "../api/types.js";
import { FLAG_GROUPS, type Flag } from "../policy/flags.js";
import { parseSetting, schemaAt, withSetting } from "../policy/settings.js";

const HELP_OVERRIDES: Record<string, string> = {
  "comparison.guardrails": "Another metric that must not get worse by 1%.",
  "production.columns.score": "The field of production's scores.",
  "shadow.columns.score": "The field of the shadow's scores.",
  "production.name": "With one log: production's column, or its value of --model-col.",
  "shadow.name": "With one log: the shadow's column, or its value of --model-col.",
};

/** The parser of every flag that may be given more than once. */
export const repeatable = (value: string, earlier: string[] = []) => [...earlier, value];

/** Commander would silently keep the last value of any other flag. */
export function refuseRepeatedFlags(command: Command): void {
  for (const option of command.options.filter(({ required, parseArg }) => required && parseArg !== repeatable)) {
    let first: string | undefined;
    command.on(`option:${option.name()}`, (value: string) => {
      if (first !== undefined)
        throw usageError(`${option.long} takes one value, but was given "${first}" and "${value}". Give it once.`);
      first = value;
    });
  }
}

function optionFor({ usage, setting, isRepeatable }: Flag): Option {
  const { description, enum: choices, default: usual } = schemaAt(setting);
  const notes = [
    choices && `One of: ${choices.join(", ")}.`,
    usual !== undefined && usual !== false && `Default: ${usual}.`,
    isRepeatable && "Repeatable.",
  ];
  const option = new Option(usage, [HELP_OVERRIDES[setting] ?? description, ...notes].filter(Boolean).join(" "));
  return isRepeatable ? option.argParser(repeatable) : option;
}

/** Adds the flags that stand for settings, and returns a function that gives those that were used. */
export function addSettingFlags(command: Command, except?: RegExp): () => Policy {
  const options = Object.entries(FLAG_GROUPS).flatMap(([heading, flags]) =>
    flags.flatMap((flag) =>
      except?.test(flag.setting) ? [] : { ...flag, option: optionFor(flag).helpGroup(heading) },
    ),
  );
  for (const { option } of options) command.addOption(option);
  const heading = Object.keys(FLAG_GROUPS)[1] ?? "";
  command.addOption(new Option("--compare", "Run the comparison as well as the criteria.").helpGroup(heading));
  command.addOption(
    new Option("--criteria-only", "Judge by the criteria alone.")
      .conflicts(["compare", "metric", "margin", "require", "guardrail", "sequential"])
      .helpGroup(heading),
  );

  return () => {
    const given = command.opts();
    let policy: Policy = {};
    if (given.compare) policy.comparison = {};
    if (given.criteriaOnly) policy.comparison = false;
    for (const { setting, option } of options) {
      const value: unknown = given[option.attributeName()];
      if (value !== undefined)
        policy = withSetting(policy, setting, typeof value === "string" ? parseSetting(setting, value) : value);
    }
    return policy;
  };
}
