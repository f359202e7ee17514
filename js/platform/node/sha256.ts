// Loaded on use, because it takes the command some milliseconds.
export const createSha256 = () => process.getBuiltinModule("node:crypto").createHash("sha256");
