import type { Policy } from "../api/types.js";

export interface CoreChannel {
  send(message: string): string;
  reserve(bytes: number): number;
  commit(bytes: number): string;
  delete(): void;
}

/** One instance of the WebAssembly, as embind presents it. */
export interface Core {
  evaluate(request: Uint8Array): string;
  Channel: new () => CoreChannel;
  HEAPU8: Uint8Array;
}

export interface Start {
  request: Uint8Array;
  logs: string[];
  file?: string;
  overrides?: Policy;
  plain?: boolean;
  /** For the recipe of a table of counts. */
  counted?: boolean;
  report?: boolean;
}

/** A table on its way between two instances of the core. */
export interface Parcel {
  shape: string;
  bytes: ArrayBuffer;
}
