// Imported first, so that another thread checks the WebAssembly while this one loads the rest of the command.
import { pool } from "../engine/shared-pool.js";

// A fault shows when the engine is asked for.
pool.compiled().catch(() => {});
