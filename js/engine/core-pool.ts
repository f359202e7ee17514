import createCore from "#glue";
import type { Core } from "./bindings.js";
import type { Partnering } from "./partner-protocol.js";

// WebAssembly memory never shrinks, so an instance that has grown past this is dropped after its request.
const MOST_BYTES_KEPT = 64 * 2 ** 20;

/** Hands out an instance of a compiled module, and a new one when the last has grown large or has crashed. */
export class CorePool {
  #current: Promise<Core> | undefined;
  readonly compiled: () => Promise<WebAssembly.Module>;
  readonly partnering: Partnering | undefined;

  constructor(compiled: () => Promise<WebAssembly.Module>, partnering?: Partnering) {
    this.compiled = compiled;
    this.partnering = partnering;
  }

  acquire(): Promise<Core> {
    this.#current ??= this.compiled().then(instantiate);
    return this.#current;
  }

  /** Says whether the instance was dropped. */
  release(core: Core, hasCrashed = false): boolean {
    const isSpent = hasCrashed || core.HEAPU8.length > MOST_BYTES_KEPT;
    if (isSpent) this.#current = undefined;
    return isSpent;
  }
}

function instantiate(module: WebAssembly.Module): Promise<Core> {
  // Emscripten's hook has no way to report a failure.
  return new Promise((resolve, reject) => {
    createCore({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, imports).then(done, reject);
        return {};
      },
    }).then(resolve, reject);
  });
}
