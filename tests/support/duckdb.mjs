import { DuckDBInstance } from "@duckdb/node-api";
import { toSql } from "shadowgate";
import { scratch } from "./command.mjs";
import { jsonl } from "./requests.mjs";

/** An empty database, closed after the test. */
export async function connectToDuckDb(t) {
  const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
  t.after(() => instance.closeSync());
  const connection = await instance.connect();
  await connection.run("SET TimeZone = 'UTC'");
  return connection;
}

/** A table for each log, named by its key. */
export async function loadTables(t, duckdb, logs) {
  const { at, write } = scratch(t);
  for (const [key, log] of Object.entries(logs)) {
    write(key, jsonl(log));
    await duckdb.run(`CREATE TABLE ${key} AS FROM read_ndjson($1, sample_size = -1, field_appearance_threshold = 0)`, [
      at(key),
    ]);
  }
}

/** The rows of the table of counts. */
export async function countInDuckDb(t, logs, policy, fineness) {
  const duckdb = await connectToDuckDb(t);
  await loadTables(t, duckdb, logs);
  const query = await toSql(policy, {
    production: "production_log",
    shadow: "shadow_log",
    labels: logs.labels && "labels",
    dialect: "duckdb",
    fineness,
  });
  return (await duckdb.runAndReadAll(query)).getRowObjectsJson();
}
