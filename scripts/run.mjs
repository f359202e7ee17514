import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

export const root = path.dirname(import.meta.dirname);

/** @param {string} file */
export const read = (file) => fs.readFileSync(path.join(root, file), "utf8");

/**
 * @param {string} file
 * @param {string} text
 */
export function write(file, text) {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), text);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program in the project's root, and ends this process if it fails.
 * Its output goes to standard error unless `stdio` says otherwise, because `npm pack --json` reads standard output.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) fail(`${path.basename(program)} failed${error ? `: ${error.message}` : ""}`);
}

/** @param {string[]} names the programs that would do, best first */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
}

/**
 * The files below a folder of the project, as paths from its root.
 * @param {string} folder
 * @param {RegExp} pattern
 */
export function filesIn(folder, pattern) {
  const names = fs.readdirSync(path.join(root, folder), { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => pattern.test(name) && !name.includes("node_modules"))
    .sort()
    .map((name) => path.join(folder, name));
}

/**
 * Whether a file is missing or older than one of the files that it is made from.
 * @param {string} product
 * @param {string[]} sources
 */
export function isStale(product, sources) {
  /** @param {string} file */
  const changed = (file) => fs.statSync(path.resolve(root, file), { throwIfNoEntry: false })?.mtimeMs ?? -1;
  return sources.some((source) => changed(source) > changed(product));
}

/** @param {string} folder holds a package.json and its lock file */
export function installPackages(folder) {
  const cwd = path.join(root, folder);
  if (!isStale(path.join(cwd, "node_modules/.package-lock.json"), [path.join(cwd, "package-lock.json")])) return;
  // The flags undo settings inherited from an outer `npm install --global` or `npm pack --dry-run`.
  const flags = ["--ignore-scripts", "--include=dev", "--no-audit", "--no-fund", "--no-global", "--no-dry-run"];
  run("npm", ["ci", ...flags], { cwd });
}
