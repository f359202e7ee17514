import type { Core } from "./bindings.js";

/** The JavaScript that Emscripten writes beside the WebAssembly. */
export default function createCore(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
}): Promise<Core>;
