import { compile } from "#assets";
import partnering from "#platform/partnering";
import { CorePool } from "./core-pool.js";

let compiled: Promise<WebAssembly.Module> | undefined;

export const pool = new CorePool(() => {
  compiled ??= compile();
  return compiled;
}, partnering);
