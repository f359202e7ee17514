import { ShadowgateError } from "../api/errors.js";
import type { Columns, ModelKey, Policy, Report, RowValue } from "../api/types.js";
import type { CorePool } from "../engine/core-pool.js";
import { judgeRequest, type Outcome } from "../engine/judge.js";
import { withLoaded } from "../engine/read-request.js";
import { withRecord } from "../engine/record.js";
import { toJson } from "../input/row-arrays.js";
import { functionModel, modelError, storedModel } from "./answers.js";
import type { FileSource } from "./files.js";
import { type Contender, scoreAll, timeInTurn } from "./scoring.js";
import { type Table, withTable } from "./table.js";
import type { Answer, LoadedModel, ModelSource, ScoreOptions, ScoreRequest } from "./types.js";

export type PrepareFile = (key: ModelKey, source: FileSource) => Promise<() => Promise<LoadedModel>>;

const KEYS: ModelKey[] = ["production", "shadow"];
// The logs' own fields. They start with "$", so that no column of the table is mistaken for one.
const OWN = { id: "$row", prediction: "$prediction", score: "$score", latency: "$latency_ms" };

function fieldsOf(role: Columns[keyof Columns]): string[] {
  return [role ?? []].flat().map((field) => (typeof field === "string" ? field : field.field));
}

const keyOf = (name: string) => name.trim().toLowerCase().replace(/[ -]/g, "_");

/** The table's fields that the policy speaks of, which go into the logs. */
function fieldsInPolicy({ columns, production, shadow, data }: Policy): string[] {
  const roles = [columns, production?.columns, shadow?.columns].flatMap((section) => Object.values(section ?? {}));
  return [...new Set([...roles.flatMap(fieldsOf), ...Object.keys(data?.where ?? {})])];
}

/** The policy for the logs that scoring writes. Where a model gives no scores or is not timed, that role is unused. */
function policyForLogs(
  policy: Policy,
  target: string,
  has: (key: ModelKey, role: keyof typeof OWN) => boolean,
): Policy {
  const forModel = (key: ModelKey) => {
    const answers = (["prediction", "score", "latency"] as const).map((role) => [
      role,
      has(key, role) ? OWN[role] : null,
    ]);
    return { ...policy[key], columns: { ...policy[key]?.columns, ...Object.fromEntries(answers) } };
  };
  const actual = policy.columns?.actual instanceof Object ? policy.columns.actual : target;
  const columns = { grade: null, cost: null, error: null, ...policy.columns, id: OWN.id, actual };
  return { ...policy, columns, production: forModel("production"), shadow: forModel("shadow") };
}

function chooseFeatures(key: ModelKey, model: LoadedModel, policy: Policy, unused: string[]): string[] {
  if (model.isStored) return [];
  const own = policy[key]?.columns?.features;
  const listed = fieldsOf(own ?? policy.columns?.features);
  const names = model.featureNames ?? (listed.length > 0 ? listed : unused);
  if (own && model.featureNames && String(listed.map(keyOf).sort()) !== String(names.map(keyOf).sort())) {
    throw modelError(
      key,
      `it was fitted on ${names.join(", ")}, but ${key}.columns.features lists ${listed.join(", ")}. Remove that list.`,
    );
  }
  if (model.featureCount !== undefined && model.featureCount !== names.length) {
    const given = `${names.length} (${names.slice(0, 15).join(", ")}${names.length > 15 ? ", …" : ""})`;
    throw modelError(
      key,
      `it takes ${model.featureCount} features, but would be given ${given}. List its own, in order, in ${key}.columns.features.`,
    );
  }
  return names;
}

function logText(
  answers: Answer[],
  latencies: Map<number, number> | undefined,
  carried: [string, RowValue[]][],
): string {
  const lineOf = ({ prediction, score }: Answer, row: number) => {
    const line: Record<string, unknown> = {
      [OWN.id]: row + 1,
      [OWN.prediction]: prediction,
      [OWN.score]: score,
      [OWN.latency]: latencies?.get(row),
    };
    for (const [name, values] of carried) line[name] = values[row];
    return `${toJson(line)}\n`;
  };
  return answers.map(lineOf).join("");
}

async function prepare(
  key: ModelKey,
  source: ModelSource,
  prepareFile: PrepareFile | undefined,
): Promise<(table: Table) => LoadedModel | Promise<LoadedModel>> {
  if (typeof source === "function") return () => functionModel(source, { loader: "function", pinned: false });
  if (Array.isArray(source)) return () => storedModel("array", source);
  if (source instanceof Object && "column" in source)
    return (table) => storedModel("column", table.column(source.column, `models.${key}`));
  if (!(source instanceof Object && ("file" in source || "loader" in source))) {
    throw modelError(key, "give a function, an array of predictions, or an object with a column, a file or a loader.");
  }
  if (!prepareFile) throw modelError(key, 'files and loaders need Node. Import score from "shadowgate/node".');
  return prepareFile(key, source);
}

function refuseAnswerRoles(policy: Policy): void {
  const sections = {
    columns: policy.columns,
    "production.columns": policy.production?.columns,
    "shadow.columns": policy.shadow?.columns,
  };
  for (const [section, columns] of Object.entries(sections)) {
    const role = ["prediction", "score", "latency", "grade", "model"].find((name) => name in (columns ?? {}));
    if (!role) continue;
    const setting = `${section}.${role}`;
    throw new ShadowgateError(
      "INVALID_POLICY",
      `${setting}: can have no effect, because scoring writes the models' answers itself. Remove it.`,
      { setting },
    );
  }
}

/** Scores both models on the table, which only produces two logs, and has the core judge those. */
export async function scoreModels(
  pool: CorePool,
  request: ScoreRequest,
  options: ScoreOptions = {},
  prepareFile?: PrepareFile,
): Promise<Outcome> {
  const { table: source, target, models, training_log, ...given } = request;
  if (typeof target !== "string")
    throw new ShadowgateError("INVALID_POLICY", "target: name the table's column of outcomes.", { setting: "target" });
  const keepsFeatures =
    (given.comparison !== false &&
      given.comparison?.metric !== "none" &&
      (given.comparison || given.criteria?.min_accuracy_gain === undefined)) ||
    given.limits?.validation ||
    given.limits?.compliance?.pii;
  const policy: Policy = JSON.parse(toJson(given));
  if (!keepsFeatures)
    for (const section of [policy, policy.production, policy.shadow]) delete section?.columns?.features;
  // A slip in the policy should not cost a long run.
  const announced = { production_log: "", shadow_log: "", training_log: training_log && "" };
  await withLoaded(pool, { json: toJson(policy), logs: announced, mayBePlain: false }, {}, async () => {});
  refuseAnswerRoles(policy);

  // Both hashes are checked before either model is loaded.
  const loaders = [
    await prepare("production", models?.production, prepareFile),
    await prepare("shadow", models?.shadow, prepareFile),
  ];
  const storedColumns = KEYS.flatMap((key) => ("column" in models[key] ? [models[key].column] : []));
  const wanted = [target, ...storedColumns, ...fieldsInPolicy(given)];
  const loaded: LoadedModel[] = [];
  const scored = await withTable(
    pool,
    source,
    wanted,
    given.data?.encoding ?? "utf-8",
    options,
    async (table, session) => {
      const carried = [...new Set([target, ...fieldsInPolicy(policy)])].map((name): [string, RowValue[]] => [
        name,
        table.column(name, name === target ? "target" : "columns"),
      ]);
      const { id = "input_id", weight, count, cluster, time } = given.columns ?? {};
      const noFeatures = [target, ...storedColumns, ...[id, weight, count, cluster, time].flatMap(fieldsOf)].map(keyOf);
      const unused = table.names.filter((name) => !noFeatures.includes(keyOf(name)));
      const contenders: Contender[] = [];
      for (const [index, key] of KEYS.entries()) {
        const model = await (loaders[index] as (typeof loaders)[0])(table);
        loaded.push(model);
        const names = chooseFeatures(key, model, given, unused);
        const absent = names.filter((name) => ![...table.names, ...wanted].map(keyOf).includes(keyOf(name)));
        if (absent.length > 0)
          throw modelError(
            key,
            `it needs ${absent.join(", ")}, which the table lacks. The table has ${table.names.slice(0, 20).join(", ")}.`,
          );
        if (names.map(keyOf).includes(keyOf(target)))
          throw modelError(
            key,
            `it would be given the outcome, ${target}, as a feature. Check the target and the features.`,
          );
        contenders.push({
          key,
          model,
          names,
          columns: names.map((name) => table.column(name, `${key}.columns.features`)),
        });
      }
      const answers = [];
      for (const contender of contenders) answers.push(await scoreAll(contender, table.rows, session));
      const latencies = await timeInTurn(
        contenders,
        table.rows,
        session,
        given.criteria?.max_latency_p95 !== undefined,
      );
      return { answers, latencies, carried };
    },
  ).finally(() => Promise.all(loaded.map((model) => model.close?.())));

  const [production_log = "", shadow_log = ""] = scored.answers.map((answers, index) =>
    logText(answers, scored.latencies[index], scored.carried),
  );
  await options.onLogs?.({ production_log, shadow_log });
  const has = (key: ModelKey, role: keyof typeof OWN) => {
    const index = KEYS.indexOf(key);
    return role === "latency"
      ? Boolean(scored.latencies[index]?.size)
      : (scored.answers[index] ?? []).some((answer) => answer[role as keyof Answer] !== undefined);
  };
  const scoredLogs = {
    json: toJson(policyForLogs(policy, target, has)),
    logs: { production_log, shadow_log, training_log },
    mayBePlain: false,
    record: options.record,
  };
  const { result: judged } = await judgeRequest(pool, scoredLogs, options);
  const { record, ...report } = judged.report as Report;
  const described = JSON.parse(
    JSON.stringify({
      ...judged,
      report: { ...report, models: { production: loaded[0]?.record, shadow: loaded[1]?.record } },
    }),
  );
  const result = record ? withRecord(described, record.inputs) : described;
  return { result, shown: result };
}
