import type { Command } from "commander";
import { usageError } from "../api/errors.js";
import type { Logs, Result, Verification } from "../api/types.js";
import { pool } from "../engine/shared-pool.js";
import { recordOf, verifyRecord } from "../engine/verify.js";
import { inert } from "../report/outline.js";
import { openLogArgument, readArgument } from "./inputs.js";
import { print } from "./print.js";
import { withProgress } from "./progress.js";

async function readReport(path: string): Promise<Result> {
  const text = new TextDecoder().decode(await readArgument(path));
  try {
    return JSON.parse(text);
  } catch {
    throw usageError(`${path} is not JSON. Give the JSON report that --record --output report.json wrote.`);
  }
}

const HEADLINES = {
  same: "MATCHES  The seal, the inputs and the measured values hold, and so does the verdict.",
  laxer: "MATCHES  The seal, the inputs and the measured values hold. Today's verdict is laxer.",
  stricter:
    "STRICTER  The seal, the inputs and the measured values hold, but today's verdict is stricter. Judge the logs again to see why.",
  differs: "DIFFERS  The report cannot be confirmed.",
};

function linesOf({ matches, differences, versions }: Verification, stored: Result): string[] {
  const listed = differences.map((text) => `  - ${text}`);
  const exact = `MATCHES  These inputs and its policy give exactly this report: ${stored.report?.status}.`;
  if (!versions) return [matches ? exact : HEADLINES.differs, ...listed];
  return [
    HEADLINES[versions.outcome],
    `  Stored  ${versions.stored.status}, by shadowgate ${versions.stored.version}`,
    `  Today   ${versions.today.status ?? "no verdict"}, by shadowgate ${versions.today.version}`,
    ...(versions.outcome === "differs" ? listed : []),
  ];
}

export function defineVerify(command: Command): void {
  command
    .description(
      "Run a recorded report again, and say whether it matches. Exits 0 if it does, 1 if not, and 2 if it is of another version and today's verdict is stricter.",
    )
    .argument("<report>", "A JSON report that was made with --record.")
    .argument("<logs...>", "Its inputs: the logs or the request, then any labels, then any training log.")
    .option("--labels <file>", "The labels, if they are not among the arguments.")
    .option("--training-log <file>", "The same for the training log.")
    .action(async (reportPath: string, paths: string[], options: { labels?: string; trainingLog?: string }) => {
      const stored = await readReport(reportPath);
      const flagged: Record<string, string | undefined> = { labels: options.labels, training_log: options.trainingLog };
      const keys = [...new Set(recordOf(stored).inputs.map((input) => input.log))].filter((key) => !flagged[key]);
      if (keys.length !== paths.length)
        throw usageError(`This report rests on ${keys.join(", ").replaceAll("_", " ")}. Give these, in that order.`);
      const { request, ...logPaths } = {
        ...flagged,
        ...Object.fromEntries(keys.map((key, index) => [key, paths[index]])),
      };
      const logs: Logs = {};
      for (const [key, path] of Object.entries(logPaths))
        if (path !== undefined) logs[key as keyof Logs] = await openLogArgument(path);
      const inputs = { logs, json: request === undefined ? undefined : await readArgument(request) };
      const verification = await withProgress((onProgress) => verifyRecord(pool, stored, inputs, { onProgress }));
      print(`${linesOf(verification, stored).map(inert).join("\n")}\n`);
      process.exitCode = verification.matches ? 0 : verification.versions?.outcome === "stricter" ? 2 : 1;
    });
}
