import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { root } from "../../scripts/run.mjs";

export const COMMAND = path.join(root, "dist/command/shadowgate.js");

/** A folder with these files, removed after the test. Objects are written as JSON. */
export function scratch(t, files = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shadowgate-"));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  const at = (name) => path.join(folder, name);
  const write = (name, content) => {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(
      at(name),
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const run = (program, args, options) =>
    spawnSync(program, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28, ...options });
  return {
    folder,
    at,
    write,
    run,
    read: (name) => fs.readFileSync(at(name), "utf8"),
    list: () => fs.readdirSync(folder).sort(),
    shadowgate: (args, options) =>
      run(process.execPath, [COMMAND, ...(Array.isArray(args) ? args : args.split(" "))], options),
  };
}
