import partnering from "built:partnering";
import compile from "built:wasm";
import { CorePool } from "./core-pool.js";

let compiled: Promise<WebAssembly.Module> | undefined;

export const pool = new CorePool(() => {
  compiled ??= compile();
  return compiled;
}, partnering);
