import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { evaluate } from "shadowgate";
import { root } from "../../scripts/run.mjs";
import { sparkSubmit } from "../../scripts/toolchain.mjs";
import { scratch } from "../support/command.mjs";
import { assertAgrees, FAULTS, SCENARIOS, sqlArguments } from "../support/counting.mjs";
import { jsonl, PRODUCTION } from "../support/requests.mjs";

function submit({ run }, script, args) {
  const { program, options, env } = sparkSubmit({ executors: 2, megabytes: 1024 });
  const done = run(
    program,
    [...options, "--conf", "spark.sql.shuffle.partitions=4", path.join(root, script), ...args],
    { env },
  );
  assert.equal(done.status, 0, done.stdout + done.stderr.slice(-4000));
  return done.stdout;
}

const FAULTS_TRIED = [
  "a repeated id",
  "repeats at one time",
  "a word for a latency",
  "a latency with a unit",
  "a list for a prediction",
  "an index past every array",
  "amounts that differ",
  "a segment on no column",
];

test("counts from Spark, on two executors", async (t) => {
  const faulty = FAULTS_TRIED.map((name) => {
    const [shadow_log, policy, message] = FAULTS[name];
    return { name: `names ${name}`, logs: { production_log: PRODUCTION, shadow_log }, policy, message };
  });
  const sound = Object.entries(SCENARIOS).map(([name, make]) => ({
    name: `agree with the raw logs: ${name}`,
    ...make(),
  }));
  const cases = [...sound, ...faulty].map((scenario) => {
    const logs = Object.entries(scenario.logs).map(([key, log]) => [`${key}.jsonl`, jsonl(log)]);
    const place = scratch(t, { policy: scenario.policy, ...Object.fromEntries(logs) });
    assert.equal(place.shadowgate([...sqlArguments(scenario, "spark"), "-o", "query.sql"]).status, 0);
    return { scenario, place };
  });
  const folders = cases.map(({ place }) => place.folder);
  assert.match(submit(scratch(t), "tests/integration/run_queries.py", folders), /^executors 2$/m);

  for (const { scenario, place } of cases) {
    await t.test(scenario.name, async () => {
      const [parquet, csv] = ["parquet", "csv"].map((folder) => place.shadowgate(`${folder} --policy policy -f json`));
      if (scenario.message) return assert.match(parquet.stderr, scenario.message);
      assert.deepEqual([parquet.stderr, csv.stdout], ["", parquet.stdout]);
      assertAgrees(JSON.parse(parquet.stdout), await evaluate({ ...scenario.logs, ...scenario.policy }), scenario);
    });
  }
});

test("the PySpark example", (t) => {
  const place = scratch(t);
  const logs = ["production", "shadow"].map((name) => path.join(root, `examples/logs/${name}.csv`));
  place.shadowgate("sql production shadow --dialect spark --segment region -o query.sql");
  submit(place, "examples/spark/count.py", ["query.sql", ...logs, place.at("counts")]);
  const [counted, direct] = [["counts"], logs].map(
    (inputs) => JSON.parse(place.shadowgate([...inputs, "--segment", "region", "-f", "json"]).stdout).report,
  );
  assert.deepEqual([counted.status, counted.data], [direct.status, direct.data]);
});
