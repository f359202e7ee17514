import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { root } from "../scripts/run.mjs";
import { referencePython } from "../scripts/toolchain.mjs";

export const CRITERIA = { min_accuracy_gain: 0, max_latency_p95: 100, min_agreement_rate: 0.5 };

// Extra certificates add tens of milliseconds to every start of Node, which would flatter the ratios.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

const WITH_PEAK = `import atexit, os, resource, runpy, sys
atexit.register(lambda: print("peak", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (1024 if sys.platform == "darwin" else 1), file=sys.stderr))
sys.argv.pop(0); sys.path.insert(0, os.path.dirname(sys.argv[0])); runpy.run_path(sys.argv[0], run_name="__main__")`;

/** A whole process. Its first run also gives its peak memory and its answer. */
function wholeProcess(program, args, memoryArgs) {
  return (isFirst) => {
    // A direct child would report this process's peak if that is higher, so a shell stands between.
    const [file, ...words] = isFirst
      ? ["sh", "-c", '"$@"; exit', "sh", program, ...memoryArgs, ...args]
      : [program, ...args];
    const { status, stdout, stderr } = spawnSync(file, words, {
      cwd: root,
      env,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    assert.ok(status !== null && status <= 2 && (status === 0 || stdout), stderr);
    return isFirst
      ? { answer: JSON.parse(stdout || "{}"), megabytes: Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024 }
      : {};
  };
}

export const node = (...args) =>
  wholeProcess(process.execPath, args, ["--require", path.join(root, "bench/peak-memory.cjs")]);
export const python = (...args) => wholeProcess(referencePython(), args, ["-c", WITH_PEAK]);
export const shadowgate = (...args) => node("dist/command/shadowgate.js", ...args, "--format", "json");

/** Runs the contenders in turn, after one run each to warm the caches, and gives each one's median. */
export async function race(contenders, runs = 5) {
  const entries = [];
  for (const [name, run] of Object.entries(contenders)) entries.push({ name, run, times: [], ...(await run(true)) });
  for (let round = 0; round < runs; round++) {
    for (const { run, times } of entries) {
      const start = performance.now();
      await run(false);
      times.push((performance.now() - start) / 1000);
    }
  }
  return entries.map(({ name, times, answer, megabytes }) => ({
    name,
    answer,
    megabytes,
    seconds: times.sort((a, b) => a - b)[runs >> 1],
  }));
}

/** A race is void unless all got the same answer. */
export function requireSameMetrics([ours, ...peers]) {
  for (const { name, answer } of peers) {
    for (const [key, value] of Object.entries(answer.metrics)) {
      assert.ok(
        Math.abs(ours.answer.metrics[key] - value) < 1e-9,
        `${name} gives ${key} = ${value}, not ${ours.answer.metrics[key]}`,
      );
    }
  }
}

function cell({ seconds, megabytes, note }) {
  const time = seconds < 0.1 ? `${(seconds * 1000).toPrecision(3)} ms` : `${seconds.toPrecision(3)} s`;
  return `${time}${megabytes ? `, ${Math.round(megabytes)} MB` : ""}${note ? ` (${note})` : ""}`;
}

/** One line of a Markdown table: ours, the others, and how many times faster we are than the fastest of them. */
export function printRow(work, [ours, ...others]) {
  const ratio = Math.min(...others.map((other) => other.seconds)) / ours.seconds;
  const verdict =
    others.length === 0
      ? ""
      : ratio >= 1
        ? `${ratio.toPrecision(3)}× faster`
        : `${(1 / ratio).toPrecision(3)}× the time`;
  console.log(
    `| ${work} | ${cell(ours)} | ${others.map((other) => `${other.name} ${cell(other)}`).join("; ")} | ${verdict} |`,
  );
}
