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
  signal?: AbortSignal;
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

function causeOfSignal(signal: NodeJS.Signals): string {
  if (signal === "SIGKILL") return "most likely because memory ran out. Give it more memory, or use a smaller model";
  if (/SEGV|BUS|ABRT|ILL|FPE/.test(signal))
    return "most likely by a crash in a native library. Give --python the versions that saved the model";
  return "most likely by another program or a time limit. Run it again, with more time";
}

/** Starts scorer.py in the given interpreter, and keeps it until the model is closed. */
export async function loadInPython(key: ModelKey, source: PythonSource, record: ModelRecord): Promise<LoadedModel> {
  const { python, format = null, factory = null, name = null, bytes = new Uint8Array() } = source;
  const child = spawn(python, ["-c", script], { signal: source.signal, killSignal: "SIGKILL" });
  let complaint = "";
  const ended = new Promise<string>((resolve) => {
    child.on("error", ({ message }) => resolve(`could not be run (${message}). Check --python`));
    child.on("close", (code, signal) => {
      const lastWords = complaint.trim() && ` (${complaint.trim()})`;
      resolve(
        signal
          ? `was killed by ${signal}${lastWords}, ${causeOfSignal(signal)}`
          : `stopped with the exit code ${code}${lastWords}. Check --python, and that the model runs there`,
      );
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
    if (typeof line === "string" || line.done) throw modelError(key, `${python} ${await ended}.`);
    const reply = JSON.parse(line.value);
    if (reply.error) throw modelError(key, `${reply.error}.`);
    return reply;
  };
  const close = async () => {
    // Not the end of its input, on which it is killed at once.
    child.stdin.write("\n");
    const timer = setTimeout(() => child.kill("SIGKILL"), 2000);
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
