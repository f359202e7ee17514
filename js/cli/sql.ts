import { type Command, Option } from "commander";
import type { SqlOptions } from "../api/types.js";
import { pool } from "../engine/shared-pool.js";
import { DIALECTS } from "../sql/dialects.js";
import { addSettingFlags } from "./flags.js";
import { readPolicyArgument } from "./gate.js";
import { checkOutput, writeFiles } from "./output-files.js";
import { print } from "./print.js";

interface Flags extends Pick<SqlOptions, "dialect" | "labels" | "fineness"> {
  policy?: string;
  output?: string;
}

export function defineSql(command: Command): void {
  command
    .description("Write a query that reduces logs too large for one machine to a table of counts.")
    .argument("<production-table>", "A table or view, such as logs.production.")
    .argument("<shadow-table>", "The same for the shadow. For a wide log, give its name again.")
    .addOption(
      new Option("--dialect <engine>", "Where it will run.").choices(Object.keys(DIALECTS)).makeOptionMandatory(),
    )
    .option("--labels <table>", "Outcomes that came later, joined by id.")
    .option("-p, --policy <file>", "Settings, in JSON or YAML. Flags beat them.")
    .option("--fineness <factor>", "Rounds so many times as finely, for a larger table. Default: 1.", Number)
    .option("-o, --output <file>", "Save the query, and print nothing.")
    .addHelpText(
      "after",
      "\nSave the query's result as CSV or Parquet, and judge it with the same policy and flags:\n  shadowgate counts.parquet --policy gate.yaml",
    );
  const overrides = addSettingFlags(command, /^columns\.(model|count|cluster|features)$|encoding/);
  command.action(async (production: string, shadow: string) => {
    const { policy, output, dialect, labels, fineness } = command.opts<Flags>();
    if (output !== undefined) checkOutput(output, [policy]);
    const request = { json: await readPolicyArgument(policy), file: policy, overrides: overrides() };
    const { countingQuery } = await import("../sql/query.js");
    const query = await countingQuery(pool, request, { production, shadow, labels, dialect, fineness });
    if (output === undefined) print(query);
    else writeFiles([[output, query]]);
  });
}
