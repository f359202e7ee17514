import { extname } from "node:path";
import { type Command, Option } from "commander";
import { usageError } from "../api/errors.js";
import type { Status } from "../api/types.js";
import type { Outcome } from "../engine/judge.js";
import { toJson } from "../report/json.js";
import { toJUnit } from "../report/junit.js";
import { toMarkdown } from "../report/markdown.js";
import { outline } from "../report/outline.js";
import { type TextOptions, toText } from "../report/text.js";
import { repeatable } from "./flags.js";
import { checkOutput, type InputPaths, writeFiles } from "./output-files.js";
import { print, terminal } from "./print.js";

type Render = (outcome: Outcome, options?: TextOptions) => string | Promise<string>;

const FORMATS = {
  text: ({ shown }, options) => toText(shown, options),
  json: ({ result }) => toJson(result),
  markdown: ({ shown }) => toMarkdown(shown),
  junit: ({ shown }) => toJUnit(shown),
  html: async ({ shown }) => (await import("../report/html.js")).toHtml(shown),
} satisfies Record<string, Render>;

type Format = keyof typeof FORMATS;

const EXTENSIONS: Record<string, Format> = {
  ".txt": "text",
  ".json": "json",
  ".md": "markdown",
  ".xml": "junit",
  ".html": "html",
};
const EXTENSION_LIST = Object.keys(EXTENSIONS).join(" ");
const EXIT_CODES: Record<Status, number> = { PASS: 0, BLOCKED: 1, NEEDS_REVIEW: 2 };

export interface OutputOptions {
  format: Format;
  output?: string[];
  record?: boolean;
}

export function addOutputFlags(command: Command): Command {
  return command
    .addOption(new Option("-f, --format <format>", "What to print.").choices(Object.keys(FORMATS)).default("text"))
    .option("--record", "Add the SHA-256 of each input to the report, for shadowgate verify.")
    .option(
      "-o, --output <file>",
      `Also save a report, in the format of its extension: ${EXTENSION_LIST}. Repeatable.`,
      repeatable,
    );
}

/** Checks the outputs now, and returns the function that writes them, prints the result and sets the exit code. */
export function prepareOutput(options: OutputOptions, inputs: InputPaths): (outcome: Outcome) => Promise<void> {
  const files = [...new Set(options.output)].map((path): [string, Render] => {
    const format = EXTENSIONS[extname(path).toLowerCase()];
    if (!format) throw usageError(`--output ${path}: the extension gives the format. Use one of ${EXTENSION_LIST}.`);
    checkOutput(path, inputs);
    return [path, FORMATS[format]];
  });
  return async (outcome) => {
    const screen = terminal();
    const printed = await FORMATS[options.format](
      outcome,
      screen ? { colour: screen.hasColors(), width: Math.min(screen.columns || 100, 120) } : {},
    );
    writeFiles(
      await Promise.all(files.map(async ([path, render]): Promise<[string, string]> => [path, await render(outcome)])),
    );
    print(printed);
    process.exitCode = EXIT_CODES[outline(outcome.shown).status];
  };
}
