// npm run fuzz -- json|csv [SECONDS]: runs libFuzzer on a scanner, under the sanitizers.
import fs from "node:fs";
import path from "node:path";
import { fail, root, run } from "./run.mjs";
import { toolchain } from "./toolchain.mjs";

const [format, seconds = "600"] = process.argv.slice(2);
if (format !== "json" && format !== "csv") fail("Usage: npm run fuzz -- json|csv [SECONDS]");
toolchain().build("fuzz", `${format}_fuzzer`);
const corpus = path.join(root, "build/corpus", format);
fs.mkdirSync(corpus, { recursive: true });
const options = [
  `-max_total_time=${seconds}`,
  "-max_len=400",
  "-len_control=0",
  "-timeout=10",
  "-dict=tests/fuzz/tokens.dict",
  `-artifact_prefix=${corpus}-`,
];
run(`build/fuzz/tests/${format}_fuzzer`, [...options, corpus]);
