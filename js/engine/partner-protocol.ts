import type { ErrorData } from "../api/errors.js";
import type { Content, InputRecord } from "../api/types.js";
import type { Part } from "../input/parts.js";
import type { Start } from "./bindings.js";

/** One end of the line to a worker. */
export interface Port<Out, In> {
  post(message: Out, transfer?: ArrayBuffer[]): void;
  listen(onMessage: (message: In) => void): void;
}

export interface Worker extends Port<ToPartner, FromPartner> {
  onCrash(listener: (cause: unknown) => void): void;
  terminate(): void;
}

/** How a platform gives a large request its second core. */
export interface Partnering {
  /** Undefined if there is only one core. */
  start(): Worker | undefined;
  /** The content in a form that can be posted, if it has one. */
  portable(content: Content): unknown;
}

export interface LogOrder {
  key: string;
  name: string;
  parts: Part[];
  isRecorded: boolean;
}

/** A table on its way between two instances of the core. */
export interface Parcel {
  shape: string;
  bytes: ArrayBuffer;
}

export type ToPartner =
  { begin: Start; module: WebAssembly.Module } | { read: LogOrder } | { fill: ArrayBuffer } | { resample: Parcel[] };

export interface PartnerReplies {
  ready: true;
  read: { shape: string; bytes: number; inputs: InputRecord[] };
  filled: ArrayBuffer;
  resampled: ArrayBuffer;
}

export type FromPartner = Partial<PartnerReplies> & { advanced?: number; fault?: ErrorData };
