import { messageOf, ShadowgateError } from "../../api/errors.js";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder. Check the path",
  ENOTDIR: "part of the path is a file, not a folder. Check the path",
  EISDIR: "it is a folder. Name a file",
  EACCES: "permission is denied. Check its permissions",
  EEXIST: "it exists already. Remove it, or choose another name",
  ELOOP: "its symbolic links form a circle. Mend them",
  EROFS: "the file system is read-only. Choose another place",
  EDQUOT: "the disk quota is used up. Free some space",
  ENOSPC: "the disk is full. Free some space",
};

export function fileError(action: "read" | "write", path: string, error: unknown): ShadowgateError {
  const cause = CAUSES[(error as { code?: string }).code ?? ""] ?? messageOf(error);
  return new ShadowgateError("UNREADABLE", `Cannot ${action} ${path}: ${cause}.`, { file: path });
}

/** Words any fault of the work as one of that file. */
export function onFile<T>(action: "read" | "write", path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw fileError(action, path, error);
  }
}
