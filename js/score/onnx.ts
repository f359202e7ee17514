import type * as Ort from "onnxruntime-web";
import { messageOf } from "../api/errors.js";
import type { Label, ModelKey, ModelRecord, RowValue } from "../api/types.js";
import { modelError } from "./answers.js";
import { readOnnxHeader } from "./onnx-header.js";
import type { Answer, Batch, LoadedModel } from "./types.js";

type Runtime = typeof Ort;
type TensorInput = Ort.InferenceSession.TensorValueMetadata;

// A variable, so that bundlers leave this optional package alone.
const RUNTIME = "onnxruntime-web";

async function loadRuntime(key: ModelKey): Promise<Runtime> {
  try {
    const runtime: Runtime = await import(/* @vite-ignore */ /* webpackIgnore: true */ `${RUNTIME}`);
    runtime.env.wasm.numThreads = 1;
    return runtime;
  } catch (error) {
    throw modelError(
      key,
      `ONNX files need the package ${RUNTIME}. Install it with: npm install ${RUNTIME} (${messageOf(error).slice(0, 80)})`,
    );
  }
}

/** How many features an input takes; undefined if the model leaves that open. */
function widthOf({ shape }: TensorInput): number | undefined {
  const width = shape.length === 1 ? 1 : shape[1];
  return typeof width === "number" && width > 0 ? width : undefined;
}

function tensorOf(runtime: Runtime, input: TensorInput, batch: Batch, columns: number[]): Ort.Tensor {
  const { type, shape } = input;
  const isWhole = type.includes("int") || type === "bool";
  const values: RowValue[] = [];
  for (let row = 0; row < batch.rows; row++) {
    for (const column of columns) {
      const value = batch.columns[column]?.[row] ?? null;
      const fits = type === "string" ? value !== null : isWhole ? Number.isInteger(value) : typeof value !== "string";
      if (!fits) {
        const place = `row ${batch.first + row + 1} of the table has ${JSON.stringify(value)} for "${batch.names[column]}"`;
        throw new Error(
          `${place}, but the input "${input.name}" takes ${type}. Correct the value, or check the features`,
        );
      }
      values.push(type === "string" ? String(value) : (value ?? Number.NaN));
    }
  }
  const data =
    type === "bool" ? values.map(Boolean) : type.endsWith("int64") ? values.map((value) => BigInt(value ?? 0)) : values;
  return new runtime.Tensor(type, data as number[], shape.length === 1 ? [batch.rows] : [batch.rows, columns.length]);
}

function valuesOf(tensor: Ort.Tensor): Label[] {
  return Array.from(tensor.data as ArrayLike<Label | bigint>, (value) =>
    typeof value === "bigint" ? Number(value) : value,
  );
}

function answersOf(outputs: Ort.Tensor[], rows: number, classes: Label[] | undefined): Answer[] {
  const isNumbers = (tensor: Ort.Tensor) => tensor.type.startsWith("float");
  const [labels, ...moreLabels] = outputs.filter((tensor) => !isNumbers(tensor)).map(valuesOf);
  const [numbers, ...moreNumbers] = outputs.filter(isNumbers).map(valuesOf);
  const width = (numbers?.length ?? 0) / rows;
  if (moreLabels.length + moreNumbers.length > 0 || !Number.isInteger(width) || (labels && labels.length !== rows)) {
    throw new Error(
      "its outputs are not one label and one set of scores for each row. Write a loader that picks them (--model-loader)",
    );
  }
  return Array.from({ length: rows }, (_, row): Answer => {
    const scores = numbers?.slice(row * width, (row + 1) * width) as number[] | undefined;
    if (width === 1) return labels ? { prediction: labels[row], score: scores?.[0] } : { prediction: scores?.[0] };
    const score =
      classes?.length === width
        ? Object.fromEntries(classes.map((label, index) => [label, scores?.[index] ?? 0]))
        : scores;
    return { prediction: labels?.[row], score };
  });
}

export async function loadOnnx(key: ModelKey, bytes: Uint8Array, record: ModelRecord): Promise<LoadedModel> {
  const runtime = await loadRuntime(key);
  const session = await runtime.InferenceSession.create(bytes, { logSeverityLevel: 4 }).catch((error) => {
    throw modelError(key, `it cannot be loaded as ONNX (${messageOf(error).slice(0, 300)}). Export it again.`);
  });
  const refuse = async (causeAndRemedy: string) => {
    await session.release();
    return modelError(key, causeAndRemedy);
  };
  if (session.outputMetadata.some((output) => !output.isTensor)) {
    throw await refuse(
      'it has a ZipMap output, which cannot be read here. Export it again with to_onnx(model, X, options={"zipmap": False}).',
    );
  }
  const inputs = session.inputMetadata.filter((input) => input.isTensor);
  const isByName = inputs.length > 1;
  if (
    inputs.length !== session.inputNames.length ||
    inputs.some((input) => ![1, 2].includes(input.shape.length) || (isByName && widthOf(input) !== 1))
  ) {
    throw await refuse(
      "its inputs are neither one table nor one column each. Write a loader that shapes them (--model-loader).",
    );
  }
  const { producer, classes } = readOnnxHeader(bytes);
  const run = async (batch: Batch) => {
    const feeds = inputs.map((input, index) => [
      input.name,
      tensorOf(runtime, input, batch, isByName ? [index] : batch.names.map((_, column) => column)),
    ]);
    const start = performance.now();
    const outputs = await session.run(Object.fromEntries(feeds));
    return { ms: performance.now() - start, answers: answersOf(Object.values(outputs), batch.rows, classes) };
  };
  return {
    record: { ...record, saved_with: producer },
    featureNames: isByName ? inputs.map((input) => input.name) : undefined,
    featureCount: inputs[0] && !isByName ? widthOf(inputs[0]) : undefined,
    takesSingleRows: inputs[0]?.shape[0] === 1,
    predict: run,
    close: () => session.release(),
  };
}
