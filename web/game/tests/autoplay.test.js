import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

async function autoplay(...options) {
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--import",
    "tsx",
    "web/game/autoplay/main.ts",
    ...options,
  ]);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

test("a seed gives one line, the same each time", async () => {
  const [first, second] = await Promise.all([autoplay("--seed", "7"), autoplay("--seed", "7")]);
  expect(first.map(Object.keys)).toEqual([["score", "drops", "escaped", "maxOverlap"]]);
  expect(second).toEqual(first);
});

test("a seed that is no whole number is a wrong call", async () => {
  await expect(autoplay("--seed", "soon")).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--seed"),
  });
});

test.each(["classic", "3d"])("%s games end, with nothing escaped, unmerged or squashed", async (mode) => {
  const games = await autoplay("--mode", mode, "--games", "4", "--details");
  expect(games).toHaveLength(4);
  for (const game of games) {
    expect(game).toMatchObject({ ended: true, escaped: 0, unmerged: 0, restless: 0 });
    expect(game.rests, `seed ${game.seed}`).toBeGreaterThan(0);
    expect(game.maxOverlap, `seed ${game.seed}`).toBeLessThan(0.03);
  }
});

test("a careless game is about as long in 3D as in Classic", async () => {
  const meanDrops = async (mode) => {
    const games = await autoplay("--mode", mode, "--games", "12", "--careless");
    return games.reduce((sum, game) => sum + game.drops, 0) / games.length;
  };
  // A game's length varies by up to a quarter, so the ratio of two means of 12 varies by up to a tenth.
  // This allows three times that.
  const ratio = (await meanDrops("3d")) / (await meanDrops("classic"));
  expect(Math.abs(Math.log(ratio))).toBeLessThan(0.3);
});
