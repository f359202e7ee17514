import type { Command } from "commander";
import { usageError } from "../api/errors.js";
import type { Logs } from "../api/types.js";
import { judgeRequest } from "../engine/judge.js";
import type { EngineRequest } from "../engine/request.js";
import { pool } from "../engine/shared-pool.js";
import { decodePolicy, policyAsJson } from "../policy/policy-text.js";
import { addSettingFlags } from "./flags.js";
import { openLogArgument, readArgument } from "./inputs.js";
import type { InputPaths } from "./output-files.js";
import { withProgress } from "./progress.js";
import { addOutputFlags, type OutputOptions, prepareOutput } from "./verdict-output.js";

interface InputOptions {
  labels?: string;
  trainingLog?: string;
  policy?: string;
  request?: string;
}

export async function readPolicyArgument(path: string | undefined): Promise<string> {
  return path === undefined ? "{}" : policyAsJson(decodePolicy(await readArgument(path), path), path);
}

async function openLogArguments(paths: string[], options: InputOptions): Promise<Logs> {
  if (paths.length > 2) {
    throw usageError(
      `Give two logs, or one that holds both models, and not ${paths.length}. For a log in several files, give their folder.`,
    );
  }
  const [first, second] = await Promise.all(paths.map(openLogArgument));
  const [labels, training_log] = await Promise.all(
    [options.labels, options.trainingLog].map((path) => (path === undefined ? undefined : openLogArgument(path))),
  );
  return { ...(second ? { production_log: first, shadow_log: second } : { log: first }), labels, training_log };
}

/** Adds the arguments and flags that make a request, and returns what reads them, with the paths that they name. */
export function addRequestFlags(
  command: Command,
): () => { inputs: InputPaths; readRequest: () => Promise<EngineRequest> } {
  command
    .argument(
      "[logs...]",
      "Production's log and the shadow's, or one log of both. Each is a file or a folder of JSON, JSON Lines, CSV or Parquet, gzipped or not; - is standard input.",
    )
    .option("--labels <file>", "Outcomes that came later, joined by id.")
    .option("--training-log <file>", "The shadow's training rows, for the limits on overlap and drift.")
    .option("-p, --policy <file>", "Settings, in JSON or YAML. Flags beat them.")
    .option("--request <file>", "A whole request in JSON, with its logs inside.");
  const overrides = addSettingFlags(command);

  return () => {
    const options = command.opts<InputOptions>();
    const paths = command.args;
    const readRequest = async (): Promise<EngineRequest> => {
      if (options.request !== undefined && (paths.length > 0 || options.policy !== undefined)) {
        throw usageError("--request holds both the logs and the policy. Give it alone, or give logs and --policy.");
      }
      if (options.request === undefined && paths.length === 0) {
        throw usageError("Give two logs: shadowgate PRODUCTION SHADOW. See shadowgate --help.");
      }
      const logs = await openLogArguments(paths, options);
      const json =
        options.request === undefined ? await readPolicyArgument(options.policy) : await readArgument(options.request);
      return {
        json,
        file: options.request ?? options.policy,
        overrides: overrides(),
        logs,
        mayBePlain: paths.length === 0,
        wantsReport: true,
        holdsLogs: options.request !== undefined,
      };
    };
    return { inputs: [...paths, options.labels, options.trainingLog, options.policy, options.request], readRequest };
  };
}

export function defineGate(command: Command): void {
  const readArguments = addRequestFlags(addOutputFlags(command));
  command.action(async () => {
    const { inputs, readRequest } = readArguments();
    const finish = prepareOutput(command.opts<OutputOptions>(), inputs);
    const request = { ...(await readRequest()), record: command.opts<OutputOptions>().record };
    await finish(await withProgress((onProgress) => judgeRequest(pool, request, { onProgress })));
  });
}
