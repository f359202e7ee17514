import { writeFileSync } from "node:fs";
import type { Command } from "commander";
import { previewLog } from "../engine/preview-log.js";
import { pool } from "../engine/shared-pool.js";
import { onFile } from "../platform/node/file-error.js";
import { schemaAt, settingsOf } from "../policy/settings.js";
import { inert } from "../report/outline.js";
import { openLogArgument } from "./inputs.js";
import { checkOutput } from "./output-files.js";
import { print } from "./print.js";

// Shown for the settings that have no default.
const EXAMPLES: Record<string, string> = {
  "columns.weight": "exposure",
  "columns.count": "requests",
  "columns.cluster": "user_id",
  "columns.time": "timestamp",
  "columns.model": "model_name",
  "columns.segments": "[region, device]",
  "columns.protected": "[sex, age_band]",
  "columns.features": "[amount, country]",
  "comparison.metric": "accuracy",
  "comparison.margin": "0.005",
  "comparison.guardrails": "{ recall: 0.01 }",
  "comparison.dislocation": "{ move: 0.25, max_share: 0.1 }",
  "criteria.min_accuracy_gain": "0",
  "criteria.max_latency_p95": "50",
  "criteria.min_agreement_rate": "0.9",
  "data.where": "{ type: response }",
  "data.missing_label": "0",
  "data.decimal_mark": "comma",
};

/** A section with every setting commented out, each below its description. */
function section(name: string, purpose: string, isActive = false): string {
  const lines = Object.entries(settingsOf(schemaAt(name))).flatMap(([key, schema]) => {
    const value = schema.default ?? EXAMPLES[`${name}.${key}`];
    const choices = schema.enum ? ` One of: ${schema.enum.join(", ")}.` : "";
    if (value === undefined) return [];
    return [...(schema.description ? [`  ## ${schema.description}${choices}`] : []), `  # ${key}: ${value}`];
  });
  return [
    `## ${purpose}`,
    isActive ? `${name}:` : `# ${name}:`,
    ...(isActive ? ["  require: non_inferior"] : []),
    ...lines.filter((line) => !isActive || !line.startsWith("  # require:")),
  ].join("\n");
}

function starterPolicy(fieldsByLog: [path: string, fields: string[]][]): string {
  const blocks = [
    [
      "# yaml-language-server: $schema=node_modules/shadowgate/dist/policy.schema.json",
      "## Use it with: shadowgate PRODUCTION SHADOW --policy THIS_FILE",
      "## To change a setting, remove the # before it and before its section.",
    ].join("\n"),
    ...fieldsByLog.map(([path, fields]) => inert(`## Fields in ${path}: ${fields.join(", ")}`)),
    section("comparison", "Is the shadow as good as production, beyond noise?", true),
    section("columns", "Which field plays which role. production.columns and shadow.columns hold those that differ."),
    section("criteria", "Plain thresholds. Each blocks if it is missed."),
    section("data", "Which rows count."),
  ];
  return `${blocks.join("\n\n")}\n`;
}

export function defineInit(command: Command): void {
  command
    .description("Write a commented policy to start from.")
    .argument("[logs...]", "Logs whose fields to list in it.")
    .option("-o, --output <file>", "Where to write it; - prints it. It never overwrites.", "shadowgate.yaml")
    .option("--encoding <name>", "Of the logs, if not UTF-8.")
    .action(async (paths: string[], { output, encoding }: { output: string; encoding?: string }) => {
      if (output !== "-") checkOutput(output, paths);
      const fieldsByLog: [string, string[]][] = [];
      for (const path of paths) {
        const { fields } = await previewLog(pool, "log", await openLogArgument(path), { encoding });
        fieldsByLog.push([path, fields.map((field) => field.name)]);
      }
      if (output === "-") return void print(starterPolicy(fieldsByLog));
      onFile("write", output, () => writeFileSync(output, starterPolicy(fieldsByLog), { flag: "wx" }));
      console.error(
        `Wrote ${output}. Edit it, then run: shadowgate ${paths.join(" ") || "PRODUCTION SHADOW"} --policy ${output}`,
      );
    });
}
