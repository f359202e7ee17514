import { mkdtemp, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "../api/errors.js";
import type { ModelKey, ModelRecord } from "../api/types.js";
import { Fingerprint } from "../engine/record.js";
import { fileError } from "../platform/node/file-error.js";
import { functionModel, modelError } from "./answers.js";
import { loadOnnx } from "./onnx.js";
import { loadInPython } from "./python.js";
import type { LoadedModel } from "./types.js";

export interface FileSource {
  file?: string;
  loader?: string;
  sha256?: string;
  python?: string;
}

const PYTHON_FORMATS: Record<string, string> = {
  ".joblib": "joblib",
  ".pkl": "joblib",
  ".pickle": "joblib",
  ".skops": "skops",
  ".keras": "keras",
  ".h5": "keras",
};
const FLAGS: Record<ModelKey, string> = { production: "--champion", shadow: "--model" };

function refuseFormat(key: ModelKey, file: string, what: string): Error {
  return modelError(
    key,
    `${file} is ${what}, which does not say what type and shape its input has. Write a loader: in my_model.py, ` +
      `"def load(path): ..." returns a function from a NumPy table to predictions. Then add ${FLAGS[key]}-loader my_model:load --python PYTHON.`,
  );
}

async function readModelFile(key: ModelKey, file: string): Promise<Uint8Array> {
  try {
    if (!(await stat(file)).isDirectory()) return await readFile(file);
  } catch (error) {
    throw fileError("read", file, error);
  }
  throw refuseFormat(key, file, "a folder, such as a SavedModel");
}

async function loadFromModule(
  key: ModelKey,
  loader: string,
  copy: { name: string; bytes: Uint8Array } | undefined,
  record: ModelRecord,
): Promise<LoadedModel> {
  const colon = loader.lastIndexOf(":");
  const folder = await mkdtemp(join(tmpdir(), "shadowgate-"));
  const close = () => rm(folder, { recursive: true, force: true });
  try {
    const factory = (await import(/* webpackIgnore: true */ pathToFileURL(resolve(loader.slice(0, colon))).href))[
      loader.slice(colon + 1)
    ];
    // The factory gets a private copy, since the original could have changed since it was hashed.
    if (copy) await writeFile(join(folder, copy.name), copy.bytes);
    const predict = await factory(copy && join(folder, copy.name));
    if (typeof predict !== "function") throw new Error("the factory did not return a function");
    return { ...functionModel(predict, record), close };
  } catch (error) {
    await close();
    throw modelError(
      key,
      `${loader} failed (${messageOf(error)}). It must export a factory that returns a function of rows.`,
    );
  }
}

/** Reads and checks a model's file now. Nothing is deserialised or run until the returned function is called. */
export async function prepareFile(
  key: ModelKey,
  { file, loader, sha256, python }: FileSource,
  signal?: AbortSignal,
): Promise<() => Promise<LoadedModel>> {
  const copy = file === undefined ? undefined : { name: basename(file), bytes: await readModelFile(key, file) };
  const print = copy && new Fingerprint(key).add(copy.bytes).finish();
  if (sha256 !== undefined && sha256.trim().toLowerCase() !== print?.sha256) {
    if (!print)
      throw modelError(key, `a hash needs a file to check. Give ${FLAGS[key]} FILE, which the loader is then given.`);
    throw modelError(
      key,
      `${file} has the SHA-256 ${print.sha256}, not ${sha256}, so it was not loaded. Check that it is the file you mean.`,
    );
  }
  const recordFor = (name: string): ModelRecord => ({
    loader: name,
    sha256: print?.sha256,
    bytes: print?.bytes,
    pinned: sha256 !== undefined,
  });
  if (loader !== undefined && !/.:\w+$/.test(loader))
    throw modelError(key, `the loader "${loader}" must be module.mjs:factory or pkg.mod:factory.`);
  if (loader !== undefined && /\.[cm]?js:\w+$/.test(loader))
    return () => loadFromModule(key, loader, copy, recordFor(loader));

  const extension = extname(file ?? "").toLowerCase();
  const format = PYTHON_FORMATS[extension];
  if (loader === undefined && copy && extension === ".onnx") return () => loadOnnx(key, copy.bytes, recordFor("onnx"));
  if (loader === undefined && !format) {
    throw refuseFormat(
      key,
      file ?? "the model",
      [".pt", ".pth"].includes(extension) ? "a PyTorch file" : "of an unknown format",
    );
  }
  if (python === undefined)
    throw modelError(key, `${loader ?? file} needs Python. Name an interpreter that has its libraries, with --python.`);
  return () =>
    loadInPython(key, { python, format, factory: loader, signal, ...copy }, recordFor(loader ?? format ?? ""));
}
