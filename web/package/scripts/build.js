// Builds the package into dist/: the engine as WebAssembly, the scripts that hold it, and their types.
//   --set-up      install the toolchain if it is missing, instead of only naming it
//   --if-missing  do nothing if there is a package already
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { embeddedWasm, stamped } from "./binaries.js";

/** Standard output is left to whoever runs us. */
function run(command, ...words) {
  const { status, error } = spawnSync(command, words, { stdio: ["ignore", process.stderr, process.stderr] });
  if (error) console.error(`cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(1);
}

function compileEngine() {
  if (!existsSync("build/wasm/build.ninja")) {
    const options = ["--toolchain", "cmake/wasm32.cmake", "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_UNITY_BUILD=ON"];
    run("cmake", "-S", ".", "-B", "build/wasm", "-G", "Ninja", "--log-level=WARNING", ...options);
  }
  run("cmake", "--build", "build/wasm");
}

async function bundle() {
  mkdirSync("dist", { recursive: true });
  for (const name of readdirSync("dist")) rmSync(`dist/${name}`, { recursive: true });
  await build({
    entryPoints: ["index", "scene", "three", "react", "import", "soft", "cli"].map(
      (name) => `web/package/src/${name}.ts`,
    ),
    outdir: "dist",
    chunkNames: "shared-[hash]",
    bundle: true,
    splitting: true,
    minifyWhitespace: true,
    minifySyntax: true, // names are kept, for stack traces
    format: "esm",
    target: "es2022",
    packages: "external",
    plugins: [embeddedWasm],
  });
  writeFileSync("dist/engine.wasm", stamped("build/wasm/bin/engine.wasm").bytes);
  run(process.execPath, "node_modules/typescript/bin/tsc", "--project", "web/package");
}

const { values } = parseArgs({ options: { "set-up": { type: "boolean" }, "if-missing": { type: "boolean" } } });
process.chdir(fileURLToPath(new URL("../../..", import.meta.url)));
if (!values["if-missing"] || !existsSync("dist/index.js")) {
  run("bash", "scripts/setup", ...(values["set-up"] ? [] : ["--check"]), "wasm");
  compileEngine();
  await bundle();
}
