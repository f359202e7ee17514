// Writes examples/logs from the page's "A clear win" example.
import { EXAMPLES } from "../web/examples.ts";
import { write } from "./run.mjs";

for (const [key, text] of Object.entries(EXAMPLES[1]?.make().logs ?? {}))
  write(`examples/logs/${key.replace("_log", "")}.csv`, text);
