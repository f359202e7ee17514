import type { Sharing } from "./bindings.js";

/** Copies between the buffer and the next of the bytes that the core has offered ("out") or expects ("in"). */
export function copy(direction: "in" | "out", sharing: Sharing, buffer: ArrayBuffer): ArrayBuffer {
  for (let rest = new Uint8Array(buffer); ; ) {
    const inCore = sharing.nextBytes(rest.length);
    if (inCore.length === 0) return buffer;
    if (direction === "out") rest.set(inCore);
    else inCore.set(rest.subarray(0, inCore.length));
    rest = rest.subarray(inCore.length);
  }
}
