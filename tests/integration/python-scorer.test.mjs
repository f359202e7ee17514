import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { score } from "shadowgate/node";
import { modelsPython } from "../../scripts/toolchain.mjs";
import { COMMAND, scratch } from "../support/command.mjs";

const python = modelsPython();
const TABLE = "x,old,y\n1,0,1\n2,1,0\n";
const ARGS = "score --data t.csv --target-col y --champion-col old --model-loader model:load --python".split(" ");

// It and a process of its own hold the line open for as long as they live. The sum never gives up the interpreter's lock.
const ENDLESS = `import os, socket, subprocess
def load():
    def predict(table):
        line = socket.socket(socket.AF_UNIX)
        line.connect(os.path.join(os.path.dirname(__file__), "line"))
        subprocess.Popen(["sleep", "600"], pass_fds=[line.fileno()])
        line.sendall(str(os.getpid()).encode())
        sum(range(10**11))
    return predict
`;

/** `predicting` gives the scorer's id once it is in its prediction, and a promise that it and its child have ended. */
async function endlessModel(t) {
  const place = scratch(t, { "t.csv": TABLE, "model.py": ENDLESS });
  const server = net.createServer().listen(place.at("line"));
  t.after(() => server.close());
  await once(server, "listening");
  const predicting = once(server, "connection").then(async ([line]) => {
    const ended = once(line, "close");
    return { pid: Number(await once(line, "data")), ended };
  });
  return { ...place, predicting };
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"]) {
  test(`${signal} to the command ends its scorer in the middle of a prediction`, { timeout: 60_000 }, async (t) => {
    const { folder, at, predicting } = await endlessModel(t);
    fs.mkdirSync(at("tmp"));
    const env = { ...process.env, TMPDIR: at("tmp") };
    const command = spawn(process.execPath, [COMMAND, ...ARGS, python], { cwd: folder, env });
    const { ended } = await predicting;
    command.kill(signal);
    assert.deepEqual(await once(command, "exit"), [null, signal]);
    await ended;
    assert.deepEqual(fs.readdirSync(at("tmp")), [], "the private copy of the model is left");
  });
}

test("an abort signal ends the scorer too", { timeout: 60_000 }, async (t) => {
  const { folder, predicting } = await endlessModel(t);
  process.env.PYTHONPATH = folder;
  t.after(() => delete process.env.PYTHONPATH);
  const controller = new AbortController();
  const models = { production: { column: "old" }, shadow: { loader: "model:load", python } };
  const scored = score({ table: TABLE, target: "y", models }, { signal: controller.signal });
  const { ended } = await predicting;
  controller.abort(new Error("enough"));
  await assert.rejects(scored, { message: "enough" });
  await ended;
});

for (const [signal, cause] of Object.entries({
  SIGKILL: "memory ran out",
  SIGSEGV: "a crash",
  SIGTERM: "another program",
})) {
  test(`a scorer that ${signal} ends is reported with the likely cause`, { timeout: 60_000 }, async (t) => {
    const { folder, predicting } = await endlessModel(t);
    const command = spawn(process.execPath, [COMMAND, ...ARGS, python], { cwd: folder });
    const { pid, ended } = await predicting;
    process.kill(pid, signal);
    const [[status], stderr] = await Promise.all([once(command, "exit"), command.stderr.toArray(), ended]);
    assert.equal(status, 3);
    assert.match(stderr.join(""), new RegExp(`shadow model: .* was killed by ${signal}, most likely .*${cause}`));
  });
}

test("a scorer that exits by itself is reported with its code, and one that is done may clean up", (t) => {
  const { shadowgate, write, list } = scratch(t, { "t.csv": TABLE, "model.py": "import os\nos._exit(7)" });
  assert.match(shadowgate([...ARGS, python]).stderr, /stopped with the exit code 7\. Check/);
  write(
    "model.py",
    'import atexit\natexit.register(open, "clean", "w")\nload = lambda: lambda table: [1] * len(table)',
  );
  assert.equal(shadowgate([...ARGS, python]).stderr, "");
  assert.ok(list().includes("clean"));
});
