import { type Command, Option } from "commander";
import type { Preview } from "../api/types.js";
import { previewLog } from "../engine/preview-log.js";
import { pool } from "../engine/shared-pool.js";
import { formatCount, inert } from "../report/outline.js";
import { alignColumns } from "../report/text.js";
import { openLogArgument } from "./inputs.js";
import { print } from "./print.js";

function toText(path: string, { rows, fields }: Preview): string {
  const table = alignColumns([
    ["Field", "Type", "Missing", "Different", "Examples"],
    ...fields.map(({ name, type, missing, distinct, examples }) =>
      [name, type, String(missing), String(distinct), examples.slice(0, 3).join(", ")].map(inert),
    ),
  ]);
  return [
    `${inert(path)}: the first ${formatCount(rows)} row${rows === 1 ? "" : "s"}`,
    ...table.map((line) => `  ${line}`),
    "",
  ].join("\n");
}

export function defineInspect(command: Command): void {
  command
    .description("Show the fields of logs, with their types and a few values.")
    .argument("<logs...>", "Files or folders; - is standard input.")
    .addOption(new Option("-f, --format <format>", "What to print.").choices(["text", "json"]).default("text"))
    .option("--encoding <name>", "Of the logs, if not UTF-8.")
    .action(async (paths: string[], { format, encoding }: { format: string; encoding?: string }) => {
      const previews = [];
      for (const path of paths)
        previews.push({ file: path, ...(await previewLog(pool, "log", await openLogArgument(path), { encoding })) });
      const text =
        format === "json"
          ? `${JSON.stringify(previews, null, 2)}\n`
          : previews.map((preview) => toText(preview.file, preview)).join("\n");
      print(text);
    });
}
