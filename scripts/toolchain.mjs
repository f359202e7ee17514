import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fail, findOnPath, root, run } from "./run.mjs";

const COMPILERS = ["emscripten=4.0.9", "cmake=4.4.4", "ninja=1.13.2"];

// Apart from the compilers, whose native system headers must not reach the WebAssembly build.
const LIBRARIES = [
  "nlohmann_json=3.12.0",
  "catch2=3.16.0",
  "fast_float=8.1.0",
  "libboost-headers=1.91.0",
  "unordered_dense=4.8.1",
  "utfcpp=4.09",
];

// Emscripten's package pins Binaryen 117, which fails an optimised link.
const BINARYEN = ["binaryen=121"];

export const cache =
  process.env.SHADOWGATE_CACHE ??
  path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache"), "shadowgate");

/**
 * Installs conda-forge packages once, in a folder named after their pins, and returns that folder.
 * @param {string} name
 * @param {string[]} packages
 */
export function condaPrefix(name, packages) {
  const pins = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  const prefix = path.join(cache, `${name}-${pins}`);
  const complete = path.join(prefix, ".complete");
  if (fs.existsSync(complete)) return prefix;

  const conda = findOnPath(["micromamba", "mamba", "conda"]) ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!conda) {
    fail(
      "Building shadowgate needs micromamba or conda on PATH, to install its compilers.\n" +
        "Install micromamba (https://mamba.readthedocs.io, or `brew install micromamba`), then run this again.",
    );
  }
  console.error(`Installing ${name} in ${prefix}. This happens once.`);
  fs.rmSync(prefix, { recursive: true, force: true });
  run(conda, [
    "create",
    "--yes",
    "--quiet",
    "--prefix",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    ...packages,
  ]);
  fs.writeFileSync(complete, "");
  return prefix;
}

/** The machine's own GCC if it is new enough, and otherwise conda-forge's. */
function findGcc() {
  const { stdout } = spawnSync("g++", ["-dumpfullversion"], { encoding: "utf8" });
  return Number.parseInt(stdout, 10) >= 16 ? "g++" : path.join(condaPrefix("gcc", ["gxx=16.2.0"]), "bin/g++");
}

/** The pinned compilers, installed on first use. */
export function toolchain() {
  if (Number.parseInt(process.versions.node, 10) < 26) {
    fail(`shadowgate needs Node.js 26 or later, and this is ${process.version}. Install it from https://nodejs.org.`);
  }
  const prefix = condaPrefix("compilers", COMPILERS);
  const libraries = condaPrefix("libraries", LIBRARIES);
  const emscripten = path.join(prefix, fs.globSync("lib/emscripten-*", { cwd: prefix })[0] ?? "");
  const env = {
    ...process.env,
    PATH: `${path.join(prefix, "bin")}${path.delimiter}${process.env.PATH}`,
    EM_BINARYEN_ROOT: condaPrefix("binaryen", BINARYEN),
    EMSCRIPTEN: emscripten,
    SHADOWGATE_LIBRARIES: libraries,
  };

  /**
   * Builds a preset of CMakePresets.json, afresh if the tools or the folder have changed.
   * @param {"wasm" | "native" | "fuzz"} preset
   * @param {string} [target]
   */
  function build(preset, target = "all") {
    const folder = path.join(root, "build", preset);
    const stamp = path.join(folder, ".toolchain");
    const tools = prefix + libraries + root;
    if (!fs.existsSync(stamp) || fs.readFileSync(stamp, "utf8") !== tools) {
      fs.rmSync(folder, { recursive: true, force: true });
      const compiler = preset === "native" ? { SHADOWGATE_GCC: findGcc() } : {};
      run("cmake", ["--preset", preset, "--log-level=WARNING"], { env: { ...env, ...compiler } });
      fs.writeFileSync(stamp, tools);
    }
    run("cmake", ["--build", folder, "--target", target, "--parallel", String(os.availableParallelism())], { env });
  }

  return { prefix, libraries, emscripten, build };
}

/** Python with the libraries that the reference answers and the benchmark's peers come from. */
export function referencePython() {
  const packages = ["python=3.12", "scikit-learn=1.9.1", "scipy=1.18.1", "numba=0.68.0", "polars=1.44.2"];
  return path.join(condaPrefix("reference-python", packages), "bin/python");
}

/** Python with the libraries whose models the integration tests score. */
export function modelsPython() {
  const packages = [
    "python=3.12",
    "scikit-learn=1.9.1",
    "pandas",
    "skops=0.13.0",
    "skl2onnx=1.20.0",
    "keras=3.15.1",
    "jax=0.10.2",
    "jaxlib=0.10.2=cpu*",
    "h5py",
  ];
  return path.join(condaPrefix("models-python", packages), "bin/python");
}

/**
 * How to run a PySpark script on executors that are processes of their own, on the loopback address.
 * @param {{ executors: number, megabytes: number }} cluster
 */
export function sparkSubmit({ executors, megabytes }) {
  const prefix = condaPrefix("spark-python", ["python=3.12", "pyspark=4.1.2", "openjdk=21"]);
  const home = path.join(prefix, "lib/python3.12/site-packages/pyspark");
  const settings = {
    "spark.executor.memory": `${megabytes}m`,
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.log.level": "WARN",
  };
  return {
    program: path.join(home, "bin/spark-submit"),
    options: [
      ...["--master", `local-cluster[${executors},1,${megabytes}]`],
      ...Object.entries(settings).flatMap(([key, value]) => ["--conf", `${key}=${value}`]),
    ],
    env: {
      ...process.env,
      JAVA_HOME: path.join(prefix, "lib/jvm"),
      PYSPARK_PYTHON: path.join(prefix, "bin/python"),
      SPARK_HOME: home,
      SPARK_LOCAL_IP: "127.0.0.1",
      SPARK_SCALA_VERSION: "2.13",
    },
  };
}
