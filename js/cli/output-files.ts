import fs from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { usageError } from "../api/errors.js";
import { isHidden } from "../input/parts.js";
import { onFile } from "../platform/node/file-error.js";

/** The paths that a command reads. "-" is standard input. */
export type InputPaths = (string | undefined)[];

const statOf = (path: string) => fs.statSync(path, { throwIfNoEntry: false });

/** The same for every name of one file or folder. Devices and pipes have none, since writing destroys nothing there. */
function identityOf(path: string): string | undefined {
  try {
    const info = path === "-" ? fs.fstatSync(0, { bigint: true }) : fs.statSync(path, { bigint: true });
    return info.isFile() || info.isDirectory() ? `${info.dev}:${info.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** Whether reading `input` reaches the file or folder that has this identity. */
function reaches(input: string, identity: string, seen = new Set<string>()): boolean {
  const own = identityOf(input);
  if (own === undefined || seen.has(own)) return false;
  if (own === identity) return true;
  seen.add(own);
  const names = input !== "-" && statOf(input)?.isDirectory() ? fs.readdirSync(input) : [];
  return names.some((name) => !isHidden(name) && reaches(`${input}/${name}`, identity, seen));
}

/** Where a write to this path lands: through every symbolic link, even one whose target does not exist yet. */
function targetOf(path: string): string {
  const info = statOf(path);
  if (info) return info.isFile() || info.isDirectory() ? fs.realpathSync.native(path) : path;
  if (!fs.lstatSync(path, { throwIfNoEntry: false })) return join(targetOf(dirname(path)), basename(path));
  const link = fs.readlinkSync(path);
  return targetOf(isAbsolute(link) ? link : `${dirname(path)}/${link}`);
}

const writing = <T>(path: string, work: () => T) => onFile("write", path, work);

/** Refuses a file or folder that is an input, or that the next run would read as a part of one. */
function refuseInput(path: string, inputs: InputPaths): void {
  let place = writing(path, () => targetOf(path));
  const isNew = !statOf(place);
  for (; !statOf(place); place = dirname(place)) if (isHidden(basename(place))) return;
  const identity = identityOf(place);
  const input = inputs.find((name) => name && identity && writing(path, () => reaches(name, identity)));
  if (input === undefined) return;
  throw usageError(
    isNew || statOf(place)?.isDirectory()
      ? `${path} is inside the input ${input}, and the next run would read it as a log. Choose a place outside that folder.`
      : `${path} is also an input (${input === "-" ? "standard input" : input}), and writing to it would destroy that. Choose another name.`,
  );
}

/** Refuses, before any work is done, an output that cannot be written or that would harm an input. */
export function checkOutput(path: string, inputs: InputPaths): void {
  writing(path, () => {
    const info = statOf(path);
    if (info?.isDirectory() || path.endsWith("/")) throw { code: "EISDIR" };
    fs.accessSync(info && !info.isFile() ? path : dirname(targetOf(path)), fs.constants.W_OK);
  });
  refuseInput(path, inputs);
}

export function makeOutputFolder(path: string, inputs: InputPaths): void {
  refuseInput(path, inputs);
  writing(path, () => fs.mkdirSync(path, { recursive: true }));
}

function writeDraft(draft: string, content: string | Uint8Array, replaced: fs.Stats | undefined): void {
  // Private until it has the owner and the mode of the file that it replaces.
  fs.writeFileSync(draft, content, { flag: "wx", mode: replaced && replaced.mode & 0o600 });
  if (!replaced) return;
  try {
    fs.chownSync(draft, process.getuid?.() === 0 ? replaced.uid : -1, replaced.gid);
  } catch {
    // Only a member of the group may give a file to it.
  }
  fs.chmodSync(draft, replaced.mode & 0o777);
}

/** Writes every file in full beside its place before any takes that place. A device or a pipe is just written to. */
export function writeFiles(files: [path: string, content: string | Uint8Array][]): void {
  using drafts = new DisposableStack();
  const finishes = files.map(([path, content], index) =>
    writing(path, () => {
      const [target, replaced] = [targetOf(path), statOf(path)];
      if (replaced && !replaced.isFile()) return () => writing(path, () => fs.writeFileSync(path, content));
      const draft = join(dirname(target), `.shadowgate-${process.pid}-${index}.tmp`);
      drafts.defer(() => fs.rmSync(draft, { force: true }));
      writeDraft(draft, content, replaced);
      return () => writing(path, () => fs.renameSync(draft, target));
    }),
  );
  for (const finish of finishes) finish();
}
