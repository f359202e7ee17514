import { execFile } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { build } from "./build.mjs";
import { fail, filesIn, installPackages, root, run } from "./run.mjs";
import { condaPrefix, toolchain } from "./toolchain.mjs";

const writes = process.argv.includes("--write");
const { prefix, libraries, emscripten } = toolchain();
const linters = path.join(condaPrefix("linters", ["clang-tools=22.1.0", "ruff=0.16.9"]), "bin");
installPackages(".");

const cpp = ["src", "tests"].flatMap((folder) => filesIn(folder, /\.[ch]pp$/));
run(path.join(linters, "clang-format"), [...(writes ? ["-i"] : ["--dry-run", "--Werror"]), ...cpp]);
run("node_modules/.bin/biome", ["check", "--error-on-warnings", ...(writes ? ["--write"] : [])]);
run(path.join(linters, "ruff"), ["format", ...(writes ? [] : ["--check"])]);
run(path.join(linters, "ruff"), ["check"]);
if (writes) process.exit();
// The types are generated from the built core.
await build();
run("node_modules/.bin/tsc", []);

// Every file is parsed as the product's build sees it.
const systemFolders = ["lib/libcxx/include", "include/compat", "include", "lib/libc/musl/include"];
const flags = [
  ...["-std=c++23", "-Isrc", "-Itests", "-Wno-c23-extensions", "-DBOOST_MATH_STANDALONE", "-DJSON_NO_IO"],
  ...["--target=wasm32-unknown-emscripten", "-msimd128", "-nostdlibinc", `-isystem${path.join(libraries, "include")}`],
  ...[...systemFolders, "lib/libc/musl/arch/emscripten", "lib/libc/musl/arch/generic"].map(
    (folder) => `-isystem${path.join(emscripten, "system", folder)}`,
  ),
  `-idirafter${path.join(prefix, "lib/clang/21/include")}`,
];
const waiting = cpp.filter((file) => file.endsWith(".cpp") && new RegExp(process.argv[2] ?? "").test(file));
let faults = 0;
const tidy = async () => {
  for (let file = waiting.pop(); file; file = waiting.pop()) {
    await promisify(execFile)(path.join(linters, "clang-tidy"), ["--quiet", file, "--", ...flags], {
      cwd: root,
      maxBuffer: 1 << 26,
    }).catch((error) => {
      faults++;
      console.error(error.stdout || error.message);
    });
  }
};
await Promise.all(Array.from({ length: os.availableParallelism() }, tidy));
if (faults > 0) fail(`clang-tidy found faults in ${faults} files`);
