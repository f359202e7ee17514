import { sha256 } from "@noble/hashes/sha2.js";

// A browser's own digest cannot take a stream.
export const createSha256 = () => sha256.create();
