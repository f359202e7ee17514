import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Label, ModelKey, ModelRecord } from "../api/types.js";
import { modelError } from "./answers.js";
import script from "./scorer.py";
import type { Answer, LoadedModel } from "./types.js";

export interface PythonSource {
  python: string;
  format?: string;
  factory?: string;
  name?: string;
  bytes?: Uint8Array;
}

interface Predictions {
  ms: number;
  outputs: (Label | null | number[])[];
  classes?: Label[];
  scores?: number[][];
}

function answersOf({ outputs, classes, scores }: Predictions): Answer[] {
  return outputs.map((output, row) => {
    if (Array.isArray(output) && output.length !== 1) return { score: output };
    const score = classes && Object.fromEntries(classes.map((label, index) => [label, scores?.[row]?.[index] ?? 0]));
    return { prediction: Array.isArray(output) ? output[0] : output, score };
  });
}

/** Starts scorer.py in the given interpreter, and keeps it until the model is closed. */
export async function loadInPython(key: ModelKey, source: PythonSource, record: ModelRecord): Promise<LoadedModel> {
  const { python, format = null, factory = null, name = null, bytes = new Uint8Array() } = source;
  const child = spawn(python, ["-c", script]);
  let complaint = "";
  const ended = new Promise<void>((resolve) => {
    child.on("close", () => resolve());
    child.on("error", (error) => {
      complaint = error.message;
      resolve();
    });
  });
  child.stderr.on("data", (text) => {
    complaint = `${complaint}${text}`.slice(-300);
  });
  // If it stops reading, the missing reply says why.
  child.stdin.on("error", () => {});
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  const ask = async (request: object, payload?: Uint8Array) => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    if (payload) child.stdin.write(payload);
    const line = await Promise.race([replies.next(), ended]);
    if (!line || line.done) {
      await ended;
      throw modelError(key, `${python} could not be run, or stopped (${complaint.trim()}). Check --python.`);
    }
    const reply = JSON.parse(line.value);
    if (reply.error) throw modelError(key, `${reply.error}.`);
    return reply;
  };
  const close = async () => {
    child.stdin.end();
    const timer = setTimeout(() => child.kill(), 2000);
    await ended.finally(() => clearTimeout(timer));
  };

  try {
    const { names, count, saved_with } = await ask({ format, factory, name, size: bytes.length }, bytes);
    return {
      record: { ...record, saved_with: saved_with ?? undefined },
      featureNames: names ?? undefined,
      featureCount: count ?? undefined,
      async predict(batch) {
        const predictions: Predictions = await ask({ names: batch.names, columns: batch.columns });
        return { ms: predictions.ms, answers: answersOf(predictions) };
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
