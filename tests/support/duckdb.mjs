import { DuckDBInstance } from "@duckdb/node-api";

/** An empty database, closed after the test. */
export async function connectToDuckDb(t) {
  const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
  t.after(() => instance.closeSync());
  return instance.connect();
}
