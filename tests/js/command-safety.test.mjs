import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";
import { COMMAND, scratch } from "../support/command.mjs";
import { csv, jsonl, PRODUCTION, rows, SHADOW } from "../support/requests.mjs";

const FILES = { "p.csv": csv(PRODUCTION), "s.json": jsonl(SHADOW), "gate.json": { comparison: {} } };
const SCORE = "score --target-col actual --champion-col prediction --model-col prediction";

// Every way of printing, with its exit code.
const PRINTING = {
  "p.csv s.json --min-accuracy-gain 0": 0,
  "p.csv s.json --min-accuracy-gain 1": 1,
  "p.csv s.json": 2,
  "verify r.json s.json p.csv": 1,
  [`${SCORE} --data p.csv --min-accuracy-gain 1`]: 1,
  "rows p.csv s.json --which fixes": 0,
  "inspect p.csv": 0,
  "init -o -": 0,
  "sql a b --dialect duckdb": 0,
  "--help": 0,
  "rows --help": 0,
  "--version": 0,
};

function withRecord(t) {
  const place = scratch(t, FILES);
  place.shadowgate("p.csv s.json --record -o r.json");
  return place;
}

function opened(t, path, flags) {
  const descriptor = fs.openSync(path, flags);
  t.after(() => fs.closeSync(descriptor));
  return descriptor;
}

test("the exit code survives closed pipes", async (t) => {
  const { at, run, shadowgate } = withRecord(t);
  run("mkfifo", ["pipe"]);
  const reader = fs.openSync(at("pipe"), fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  const closed = opened(t, at("pipe"), "w");
  fs.closeSync(reader);
  for (const [args, code] of Object.entries({ ...PRINTING, "p.csv absent.csv": 3, "--unknown": 3, init: 0 }))
    assert.equal(shadowgate(args, { stdio: ["ignore", closed, closed] }).status, code, args);
});

test("rows ends quietly when its reader has enough, and waits for a slow one", async (t) => {
  const many = (prediction) => csv(rows({ prediction: Array(30_000).fill(prediction) }));
  // Merely setting up process.stdout makes a pipe non-blocking.
  const { folder, shadowgate } = scratch(t, { "p.csv": many(0), "s.csv": many(1), "touch.cjs": "process.stdout;" });
  const args = "rows p.csv s.csv --which disagreements -f jsonl".split(" ");
  const child = spawn(process.execPath, [COMMAND, ...args], { cwd: folder });
  child.stdout.once("data", () => child.stdout.destroy());
  assert.deepEqual(await Promise.all([once(child, "exit"), child.stderr.toArray()]), [[0, null], []]);
  const { stdout } = shadowgate(args, { env: { NODE_OPTIONS: "--require ./touch.cjs" } });
  assert.equal(stdout.trimEnd().split("\n").length, 30_000);
});

test("a full disk is one line and exit 3", { skip: !fs.existsSync("/dev/full") }, (t) => {
  const { shadowgate } = withRecord(t);
  const full = opened(t, "/dev/full", "w");
  for (const args of Object.keys(PRINTING)) {
    const { status, stderr } = shadowgate(args, { stdio: ["ignore", full, "pipe"] });
    assert.deepEqual(
      [status, stderr],
      [3, "shadowgate: Cannot write standard output: the disk is full. Free some space.\n"],
      args,
    );
  }
  assert.equal(shadowgate("p.csv s.json", { stdio: ["ignore", full, full] }).status, 3);
});

test("an output never replaces an input, nor lands inside one", (t) => {
  const { shadowgate, at, folder, read } = scratch(t, {
    ...FILES,
    "prod/day=1/b.json": jsonl(PRODUCTION),
    "outer/c.json": jsonl(SHADOW),
    "shadow/_SUCCESS": "",
  });
  fs.symlinkSync("prod/day=1/b.json", at("soft.json"));
  fs.linkSync(at("prod/day=1/b.json"), at("hard.json"));
  fs.symlinkSync("prod/new.json", at("dangling.json"));
  fs.symlinkSync("prod", at("alias"));
  fs.symlinkSync("../outer", at("shadow/linked"));
  const everything = () =>
    fs
      .globSync("**", { cwd: folder })
      .sort()
      .map((name) => [name, fs.lstatSync(at(name)).isFile() && read(name)]);
  const before = everything();
  const [same, inside] = [/is also an input/, /is inside the input/];
  const faults = {
    "prod s.json -o prod/day=1/b.json": same,
    "prod s.json -o soft.json": same,
    "prod s.json -o hard.json": same,
    "p.csv shadow -o outer/c.json": same,
    "p.csv - -o s.json": /is also an input \(standard input\)/,
    "prod s.json -o prod/report.md": inside,
    "prod s.json -o alias/day=1/report.md": inside,
    "prod s.json -o dangling.json": inside,
    "p.csv shadow -o outer/report.md": inside,
    "p.csv s.json --labels prod -o prod/report.md": inside,
    "rows prod s.json --which fixes -o prod/rows.csv": inside,
    "rows p.csv s.json --which fixes -o p.csv": same,
    "sql a b --dialect duckdb --policy - -o s.json": same,
    "init prod -o prod/gate.yaml": inside,
    [`${SCORE} --data prod --save-logs prod`]: inside,
    [`${SCORE} --data prod --save-logs prod/new/logs`]: inside,
  };
  for (const [args, message] of Object.entries(faults)) {
    const { status, stderr } = shadowgate(args, { stdio: [opened(t, at("s.json"), "r"), "pipe", "pipe"] });
    assert.equal(status, 3, args);
    assert.match(stderr, message, args);
  }
  assert.deepEqual(everything(), before);
  // No run reads a hidden name, so it may be written again and again.
  for (const _ of [1, 2]) assert.equal(shadowgate("prod s.json -o prod/_report.md -o prod.md").status, 2);
});

test("a replaced file keeps its mode, and a link is written through", (t) => {
  const { shadowgate, at, read, list } = scratch(t, {
    ...FILES,
    "private.md": "",
    "shared.md": "",
    "kept/target.md": "",
  });
  const modes = { "private.md": 0o600, "shared.md": 0o666, "kept/target.md": 0o640 };
  for (const [name, mode] of Object.entries(modes)) fs.chmodSync(at(name), mode);
  fs.symlinkSync("kept/target.md", at("link.md"));
  fs.symlinkSync("kept/new.md", at("dangling.md"));
  const before = list();
  const { stdout } = shadowgate(
    "p.csv s.json -f markdown -o private.md -o ./private.md -o shared.md -o link.md -o dangling.md",
  );
  assert.match(stdout, /Do not promote yet/);
  for (const [name, mode] of Object.entries(modes))
    assert.deepEqual([fs.statSync(at(name)).mode & 0o777, read(name)], [mode, stdout]);
  assert.deepEqual([fs.readlinkSync(at("link.md")), read("kept/new.md"), list()], ["kept/target.md", stdout, before]);
});

test("an output that is a pipe is written to, and not replaced", (t) => {
  const { shadowgate, at, run } = scratch(t, FILES);
  run("mkfifo", ["pipe.txt"]);
  const reader = opened(t, at("pipe.txt"), fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  const { stdout } = shadowgate("p.csv s.json -o pipe.txt");
  assert.equal(fs.readFileSync(reader, "utf8"), stdout);
  assert.ok(fs.statSync(at("pipe.txt")).isFIFO());
});

test("a flag that takes one value is refused twice, in every command", (t) => {
  const { shadowgate } = scratch(t, FILES);
  const faults = {
    "p.csv s.json --grade-col a --grade-col b": "--grade-col",
    "p.csv s.json -f json --format=text": "--format",
    "rows p.csv s.json --which fixes -o a.csv -o b.csv": "--output",
    "inspect p.csv --encoding latin1 --encoding utf-8": "--encoding",
    "init -o a.yaml -o b.yaml": "--output",
    "verify r.json p.csv --labels a --labels b": "--labels",
    "sql a b --dialect duckdb --fineness 1 --fineness 2": "--fineness",
    [`${SCORE} --data p.csv --data s.json`]: "--data",
  };
  for (const [args, flag] of Object.entries(faults)) {
    const { status, stderr } = shadowgate(args);
    assert.equal(status, 3, args);
    assert.ok(stderr.startsWith(`shadowgate: ${flag} takes one value`), stderr);
  }
  assert.equal(shadowgate("p.csv s.json --guardrail f1 --guardrail recall -o a.md -o b.md").stderr, "");
});
