// Has the bot play whole games without a screen, and prints a line of JSON for each.

import { parseArgs } from "node:util";
import { loadEngine } from "hazumi";
import { loadSoftEngine } from "hazumi/soft";
import { modes } from "../src/rules/fruits.ts";
import { aimAnywhere, autoplay, chooseAim } from "./bot.ts";

const usage = "usage: npm run -s autoplay -- [--seed N] [--mode classic|3d|jelly] [--games N] [--careless] [--details]";

function readArguments() {
  const { values } = parseArgs({
    options: {
      seed: { type: "string", default: "1" },
      mode: { type: "string", default: "classic" },
      games: { type: "string", default: "1" },
      careless: { type: "boolean", default: false },
      details: { type: "boolean", default: false },
    },
  });
  const mode = modes.find((name) => name === values.mode.toLowerCase());
  if (!mode) throw new Error(`--mode must be classic, 3d or jelly, not "${values.mode}"`);
  const aim = values.careless ? aimAnywhere : chooseAim;
  return { mode, aim, seed: whole("seed", values.seed), games: whole("games", values.games), details: values.details };
}

function whole(name: string, text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 0xffff_ffff) return Number(text);
  throw new Error(`--${name} must be a whole number from 0 to 4294967295, not "${text}"`);
}

let options: ReturnType<typeof readArguments>;
try {
  options = readArguments();
} catch (error) {
  console.error(`${(error as Error).message}\n${usage}`);
  process.exit(2);
}

await (options.mode === "jelly" ? loadSoftEngine() : loadEngine());
for (let seed = options.seed; seed < options.seed + options.games; seed++) {
  const { score, drops, escaped, maxOverlap, ...details } = autoplay(options.mode, seed, options.aim);
  console.log(JSON.stringify({ score, drops, escaped, maxOverlap, ...(options.details && { seed, ...details }) }));
}
