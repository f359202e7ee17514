// Modules that scripts/bundle.mjs takes from the WebAssembly build.

declare module "built:wasm" {
  export default function compile(): Promise<WebAssembly.Module>;
}

declare module "built:glue" {
  const createCore: (options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }) => Promise<import("./engine/bindings.js").Core>;
  export default createCore;
}

declare module "built:description" {
  const description: import("./api/types.js").Description;
  export default description;
}

declare module "built:version" {
  const version: string;
  export default version;
}

declare module "built:worker" {
  /** web/worker.ts, bundled. */
  const source: string;
  export default source;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "built:sha256" {
  /** Node's own, and a library's in browsers, whose own cannot take a stream. */
  export default function createSha256(): { update(bytes: Uint8Array): unknown; digest(): Uint8Array };
}

declare module "*.py" {
  const text: string;
  export default text;
}

declare module "built:partnering" {
  /** Node's. In a browser only the page's own worker has a partner. */
  const partnering: import("./engine/partner-protocol.js").Partnering | undefined;
  export default partnering;
}

declare module "built:node-worker" {
  /** Starts js/platform/node/partner-worker.ts. */
  export default function startWorker(): import("node:worker_threads").Worker;
}

declare module "built:gunzip" {
  /** gunzip.ts of js/platform/node or js/platform/browser. */
  export default function gunzip(chunks: AsyncGenerator<Uint8Array>): AsyncGenerator<Uint8Array>;
}
