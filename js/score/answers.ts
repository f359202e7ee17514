import { ShadowgateError } from "../api/errors.js";
import type { Label, ModelKey, ModelRecord } from "../api/types.js";
import type { Answer, LoadedModel, ModelFunction } from "./types.js";

export function modelError(key: ModelKey, causeAndRemedy: string): ShadowgateError {
  return new ShadowgateError("INVALID_MODEL", `${key} model: ${causeAndRemedy}`, { setting: `models.${key}` });
}

function asAnswer(value: Answer | Label | null): Answer {
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return { score: Array.from(value as ArrayLike<number>) };
  return value instanceof Object ? { prediction: value.prediction, score: value.score } : { prediction: value };
}

export function storedModel(loader: string, values: readonly (Answer | Label | null)[]): LoadedModel {
  return {
    record: { loader, pinned: false },
    isStored: true,
    predict: async () => ({ answers: Array.from(values, asAnswer) }),
  };
}

export function functionModel(predict: ModelFunction, record: ModelRecord): LoadedModel {
  return {
    record,
    async predict({ names, columns, rows }) {
      const objects = Array.from({ length: rows }, (_, row) =>
        Object.fromEntries(names.map((name, column) => [name, columns[column]?.[row] ?? null])),
      );
      const start = performance.now();
      const values = await predict(objects);
      return { ms: performance.now() - start, answers: Array.from(values ?? [], asAnswer) };
    },
  };
}
