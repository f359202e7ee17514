// Turns a scenario into a request: two healthy logs, and then the scenario's accidents.
import { series } from "./worlds.mjs";

/** Each model's noise. A better shadow hides an accident from the main metric. */
export const BETTER = { production: 1, shadow: 0.4 };
export const FAR_BETTER = { production: 2, shadow: 0.3 };
export const EQUAL = { production: 0.25, shadow: 0.25 };

/** What an edit returns for a request that was never logged, and for one that failed. */
export const LOST = Symbol("lost");
export const failed = (latency_ms) => ({
  error: "upstream error",
  score: undefined,
  prediction: undefined,
  grade: undefined,
  latency_ms,
});

function columnsOf(fields) {
  const columns = {};
  for (const [role, value] of fields.flatMap((field) => Object.entries(field.columns)))
    columns[role] = Array.isArray(value) ? [...(columns[role] ?? []), ...value] : value;
  return columns;
}

/** Requests with the same value of the field `sharedBy` share a fifth of a model's noise. */
function noiseSource(random, size, sharedBy) {
  if (!sharedBy) return () => size * random.normal();
  const shared = new Map();
  return (request) => {
    const common = shared.getOrInsertComputed(request[sharedBy], random.normal);
    return size * (Math.sqrt(0.2) * common + Math.sqrt(0.8) * random.normal());
  };
}

function edited(row, edit, context) {
  const change = edit?.({ ...context, own: row });
  return change === LOST ? LOST : { ...row, ...change };
}

/**
 * `production`, `shadow` and `both` edit a row. They get the request's fields, the model's `own` row and production's
 * `old` one, and return the fields to change. `arrange` may then rebuild the whole request.
 */
export function requestOf(scenario, random) {
  const { world, rows = 5000, fields = [], noise = BETTER, samples = 1, arrange = (request) => request } = scenario;
  const noiseOf = {
    production: noiseSource(random, noise.production, scenario.noiseSharedBy),
    shadow: noiseSource(random, noise.shadow, scenario.noiseSharedBy),
  };
  const logs = { production: [], shadow: [] };

  function log(model, context, described) {
    const healthy = {
      input_id: context.index,
      ...described,
      ...world.answer(context.signal, () => noiseOf[model](context)),
      latency_ms: 40 * Math.exp(0.3 * random.normal()),
    };
    const row = edited(edited(healthy, scenario.both, context), scenario[model], context);
    if (row !== LOST) logs[model].push(row);
    return row;
  }

  for (let index = 0; index < rows; index++) {
    const place = { index, at: index / rows };
    const described = Object.assign({}, ...fields.map((field) => field.draw(random, place)));
    const { signal, actual } = world.draw(random, { ...place, ...described });
    const context = { ...place, ...described, signal, actual, random };
    for (let sample = 0; sample < samples; sample++) {
      const old = log("production", context, { ...described, actual });
      log("shadow", { ...context, old });
    }
  }
  const request = { production_log: logs.production, shadow_log: logs.shadow, columns: columnsOf(fields) };
  return arrange({ ...request, ...world.policy, ...scenario.policy }, random);
}

export const withShadowLog = (change) => (request, random) => ({
  ...request,
  shadow_log: change(request.shadow_log, random),
});

/** The rows as a folder of JSON Lines files. */
export function folderOf(rows, parts) {
  const size = Math.ceil(rows.length / parts);
  const lines = rows.map((row) => JSON.stringify(row));
  return {
    name: "shadow",
    parts: series(parts, (part) => ({
      path: `part-${String(part).padStart(3, "0")}.jsonl`,
      content: lines.slice(part * size, (part + 1) * size).join("\n"),
    })),
  };
}

/** Moves the outcomes to a log of labels, which has only the requests that `hasArrived`. */
export const withLateLabels = (hasArrived) => (request, random) => ({
  ...request,
  production_log: request.production_log.map(({ actual: _, ...row }) => row),
  labels: request.production_log
    .filter((row) => hasArrived(row, random))
    .map(({ input_id, actual }) => ({ input_id, actual })),
});

/** Both logs hold each request `times(row)` times, in the same order. */
export const withRepeats = (times) => (request) => {
  const repeated = (log) => log.flatMap((row) => series(times(row), () => row));
  return { ...request, production_log: repeated(request.production_log), shadow_log: repeated(request.shadow_log) };
};

/** One log, with the columns `old` and `new` for the models' `field`. */
export const wideLog = ({ production_log, shadow_log }, field) =>
  production_log.map((row, i) => ({ actual: row.actual, old: row[field], new: shadow_log[i][field] }));
