#!/usr/bin/env node
// The hazumi command of the npm package: the native one's `run`, on WebAssembly.
import { parseCall, usage, WrongCall } from "./cli/options.js";
import { run } from "./cli/run.js";
import { version } from "./index.js";

process.stdout.on("error", (error) => {
  console.error(`error: cannot write to standard output: ${error.message}`);
  process.exitCode = 1;
});

try {
  const call = parseCall(process.argv.slice(2));
  if (call === "help") process.stdout.write(usage);
  else if (call === "version") process.stdout.write(`hazumi ${version}\n`);
  else process.stdout.write(await run(call));
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error(error instanceof WrongCall ? `${message}\nRun with --help for more information.` : message);
  process.exitCode = error instanceof WrongCall ? 2 : 1;
}
