import { join } from "node:path";
import type { Command } from "commander";
import { usageError } from "../api/errors.js";
import type { Policy } from "../api/types.js";
import { pool } from "../engine/shared-pool.js";
import { withSetting } from "../policy/settings.js";
import type { ModelSource } from "../score/types.js";
import { addSettingFlags } from "./flags.js";
import { readPolicyArgument } from "./gate.js";
import { openLogArgument } from "./inputs.js";
import { checkOutput, makeOutputFolder, writeFiles } from "./output-files.js";
import { withProgress } from "./progress.js";
import { addOutputFlags, type OutputOptions, prepareOutput } from "./verdict-output.js";

type Given = Record<string, string | undefined>;

function sourceOf(given: Given, prefix: "champion" | "model"): ModelSource {
  const [file, column, loader, sha256, python] = ["", "Col", "Loader", "Sha256", "Python"].map(
    (suffix) => given[prefix + suffix],
  );
  if (column !== undefined && (file ?? loader ?? sha256 ?? python) !== undefined)
    throw usageError(`--${prefix}-col is the whole model. Remove the other --${prefix} flags.`);
  if (column !== undefined) return { column };
  if (loader !== undefined) return { loader, file, sha256, python: python ?? given.python };
  if (file !== undefined) return { file, sha256, python: python ?? given.python };
  throw usageError(`Give --${prefix} FILE, --${prefix}-col NAME or --${prefix}-loader MODULE:FACTORY.`);
}

function withOverrides(policy: Policy, overrides: object, path = ""): Policy {
  const apply = (merged: Policy, [key, value]: [string, unknown]) => {
    if (!(value instanceof Object) || Array.isArray(value)) return withSetting(merged, path + key, value);
    return withOverrides(
      key === "comparison" && !merged.comparison ? { ...merged, comparison: {} } : merged,
      value,
      `${path}${key}.`,
    );
  };
  return Object.entries(overrides).reduce(apply, policy);
}

export function defineScore(command: Command): void {
  command
    .description("Score two models on the same validation rows, and judge the logs that this gives.")
    .requiredOption("--data <file>", "The table: the outcome, and both models' features.")
    .requiredOption("--target-col <name>", "Its column of outcomes.");
  for (const [prefix, whose] of [
    ["model", "The shadow"],
    ["champion", "Production"],
  ]) {
    command
      .option(`--${prefix} <file>`, `${whose}: .onnx, .joblib, .pkl, .pickle, .skops, .keras or .h5.`)
      .option(`--${prefix}-col <name>`, "Or a column that holds its predictions.")
      .option(
        `--${prefix}-loader <module:factory>`,
        "Or a factory in module.mjs or in Python. It is given the file, if there is one.",
      )
      .option(`--${prefix}-sha256 <hex>`, "Refuse any other file.")
      .option(`--${prefix}-python <path>`, "Its own interpreter, in place of --python.");
  }
  command
    .option("--python <path>", "The interpreter for Python models.")
    .option("-p, --policy <file>", "Settings, in JSON or YAML. Flags beat them.")
    .option("--training-log <file>", "The shadow's training rows, for the limits on overlap and drift.")
    .option("--save-logs <folder>", "Keep the two logs there, with the policy that reads them.");
  const overrides = addSettingFlags(
    addOutputFlags(command),
    /^(production|shadow)\.(name|columns)|^columns\.(prediction|score|actual|grade|latency|cost|error|model)$/,
  );

  command.action(async () => {
    const given = command.opts<Given>();
    const { data = "", targetCol: target = "", saveLogs, trainingLog } = given;
    const models = { production: sourceOf(given, "champion"), shadow: sourceOf(given, "model") };
    const modules = [given.modelLoader, given.championLoader].map((loader) => loader?.replace(/:\w+$/, ""));
    const inputs = [data, given.policy, given.model, given.champion, ...modules, trainingLog];
    const options = command.opts<OutputOptions>();
    const finish = prepareOutput(options, inputs);
    const saved = (name: string) => join(saveLogs ?? "", name);
    if (saveLogs !== undefined) {
      makeOutputFolder(saveLogs, inputs);
      for (const name of ["production.jsonl", "shadow.jsonl", "policy.json"]) checkOutput(saved(name), inputs);
    }
    const policy = withOverrides(JSON.parse(await readPolicyArgument(given.policy)), overrides());
    const request = {
      ...policy,
      table: await openLogArgument(data),
      target,
      models,
      training_log: trainingLog === undefined ? undefined : await openLogArgument(trainingLog),
    };
    const onLogs = (logs: { production_log: string; shadow_log: string }) => {
      if (saveLogs !== undefined)
        writeFiles([
          [saved("production.jsonl"), logs.production_log],
          [saved("shadow.jsonl"), logs.shadow_log],
        ]);
    };
    const { scoreWithFiles } = await import("../score/with-files.js");
    const outcome = await withProgress((onProgress) =>
      scoreWithFiles(pool, request, { onProgress, onLogs, record: options.record }),
    );
    if (saveLogs !== undefined)
      writeFiles([[saved("policy.json"), `${JSON.stringify(outcome.result.report?.policy, null, 2)}\n`]]);
    await finish(outcome);
  });
}
