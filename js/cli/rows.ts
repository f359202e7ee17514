import { type Command, Option } from "commander";
import { usageError } from "../api/errors.js";
import type { Which } from "../api/types.js";
import { exportRows, WHICH } from "../engine/export-rows.js";
import { pool } from "../engine/shared-pool.js";
import { inert } from "../report/outline.js";
import { csvLines, jsonLines } from "../report/row-formats.js";
import { addRequestFlags } from "./gate.js";
import { checkOutput, writeFiles } from "./output-files.js";
import { print, terminal } from "./print.js";

export function defineRows(command: Command): void {
  command
    .description("List the requests behind a number. It takes the same logs, policy and flags as the verdict.")
    .addOption(new Option("--which <rows>", "Which requests to list.").choices(WHICH).makeOptionMandatory())
    .addOption(new Option("-f, --format <format>", "What to print.").choices(["csv", "jsonl"]).default("csv"))
    .option("-o, --output <file>", "Save them as .csv or .jsonl, and print nothing.");
  const readArguments = addRequestFlags(command);
  command.action(async () => {
    const { which, format, output } = command.opts<{ which: Which; format: string; output?: string }>();
    const { inputs, readRequest } = readArguments();
    const chosen = output === undefined ? format : /\.(csv|jsonl)$/i.exec(output)?.[1]?.toLowerCase();
    if (!chosen) throw usageError(`--output ${output}: the extension gives the format. Use .csv or .jsonl.`);
    if (output !== undefined) checkOutput(output, inputs);
    const saved: Uint8Array[] = [];
    let isFirst = true;
    const reader = new AbortController();
    await exportRows(pool, await readRequest(), which, { signal: reader.signal }, (page) => {
      const text = chosen === "jsonl" ? jsonLines(page) : csvLines(isFirst ? [page.columns, ...page.rows] : page.rows);
      isFirst = false;
      if (output !== undefined) saved.push(Buffer.from(text));
      else if (!print(terminal() ? text.split("\n").map(inert).join("\n") : text)) reader.abort();
    }).catch((error) => {
      if (!reader.signal.aborted) throw error;
    });
    if (output !== undefined) writeFiles([[output, Buffer.concat(saved)]]);
  });
}
