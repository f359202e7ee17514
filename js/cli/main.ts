#!/usr/bin/env node
import "./compile-early.js";
import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { ShadowgateError } from "../api/errors.js";
import { inert } from "../report/outline.js";
import { refuseRepeatedFlags } from "./flags.js";
import { defineGate } from "./gate.js";
import { defineInit } from "./init.js";
import { defineInspect } from "./inspect.js";
import { print } from "./print.js";
import { defineRows } from "./rows.js";
import { defineScore } from "./score.js";
import { defineSql } from "./sql.js";
import { defineVerify } from "./verify.js";

const COMMANDS = {
  inspect: defineInspect,
  init: defineInit,
  rows: defineRows,
  score: defineScore,
  sql: defineSql,
  verify: defineVerify,
};

const BAD_INPUT = 3;
const INTERNAL_FAULT = 4;

const CLOSING_HELP = `
Examples:
  shadowgate production.jsonl shadow.jsonl
  shadowgate production.csv shadow.csv --min-accuracy-gain 0 --max-latency-p95 50
  shadowgate production/ shadow/ --labels labels.csv --segment region -o report.html
  shadowgate both.csv --production old_score --shadow new_score

Exit codes:
  0  pass: promote       2  needs review          4  internal fault
  1  blocked             3  bad input or usage`;

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (error instanceof ShadowgateError) {
    console.error(`shadowgate: ${inert(error.message)}`);
    return error.code === "INTERNAL" ? INTERNAL_FAULT : BAD_INPUT;
  }
  console.error("shadowgate: internal fault, please report it.\n", error);
  return INTERNAL_FAULT;
}

// Node's own exit code for a crash is 1, which would read as "blocked".
process.on("uncaughtException", (error: NodeJS.ErrnoException) => {
  // A model's loader may print to a reader that has gone.
  if (error.code !== "EPIPE") process.exit(exitCodeFor(error));
});

const program = new Command("shadowgate")
  .description("Reads the logs of a production model and its shadow, and says whether to promote the shadow.")
  .usage(
    "PRODUCTION SHADOW [options]\n       shadowgate LOG --production NAME --shadow NAME [options]\n       shadowgate --request FILE [options]",
  )
  .version(version)
  .enablePositionalOptions()
  .configureOutput({ writeOut: print, writeErr: (text) => console.error("%s", text.trimEnd()) })
  .exitOverride()
  .addHelpText("after", CLOSING_HELP);
// Setting up the others' flags would take a twentieth of a small run.
const isGiven = (word: string) => process.argv.includes(word, 2);
for (const [name, define] of Object.entries(COMMANDS)) {
  if ([name, "--help", "-h"].some(isGiven)) define(program.command(name));
}
defineGate(program);
for (const command of [program, ...program.commands]) refuseRepeatedFlags(command);

let hasFinished = false;
// Work that somehow stalls must not read as a pass.
process.on("beforeExit", () => {
  if (!hasFinished) process.exitCode = exitCodeFor(new Error("The work stopped before it was done."));
});
program
  .parseAsync()
  .catch((error) => {
    process.exitCode = exitCodeFor(error);
  })
  .finally(() => {
    hasFinished = true;
  });
