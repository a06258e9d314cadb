// No tab, tap or reload loses a game.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { simulationVersion } from "hazumi";
import { test } from "../../studio/tests/page.js";
import { words } from "../src/page/words.ts";
import { fruitNames } from "../src/rules/fruits.ts";
import {
  cardTakesTaps,
  copyLink,
  fruitAt,
  gameWith,
  keyOf,
  lostGame,
  open,
  phone,
  reload,
  skipToEnd,
  store,
  stored,
  storeTexts,
  tap,
} from "./support.js";

test.use(phone);

async function drop(page, wait, times) {
  for (let count = 0; count < times; count++) {
    await page.keyboard.press("Space");
    await wait(0.5);
  }
}

/** One fruit has been over the line for all but a few of the ticks that lose the game. */
function nearlyLost(score) {
  const tooHigh = { ...fruitAt(4, [0, 0]), position: [0, 17, 0], overLine: 125 };
  return gameWith({ score, largest: 8, fruits: [tooHigh], moves: [{ type: "drop", tick: 0, x: 0, z: 0 }] });
}

const drops = (game) => game.moves.filter((move) => move.type === "drop").length;

test("a tab that was left behind takes over the newer game, and never overwrites it", async ({ page, context }) => {
  const wait = await open(page);
  await drop(page, wait, 2);
  const other = await context.newPage();
  const otherWait = await open(other);
  await otherWait(0.5);
  await drop(other, otherWait, 3);
  const newer = await stored(other);
  expect(drops(newer)).toBe(5);

  await wait(2);
  await reload(page, wait);
  await wait(2);
  expect(await stored(page)).toEqual(newer);

  await drop(page, wait, 1);
  await drop(other, otherWait, 1);
  await expect(other.locator("#notice")).toContainText("another tab");
  expect(drops(await stored(other))).toBe(6);
  await drop(other, otherWait, 1);
  expect(drops(await stored(other))).toBe(7);
});

test("the last card compares with a best that another tab has set", async ({ page }) => {
  await store(page, nearlyLost(500), 100);
  const wait = await open(page);
  await page.evaluate((key) => localStorage.setItem(key, '{"version":1,"score":720}'), keyOf("best.classic"));
  await wait(0.25);
  await expect(page.locator("#remark")).toHaveText("220 short of your best");
  await expect(page.locator("#new-best")).toBeHidden();
  await expect(page.locator("#largest")).toHaveText(/Largest fruit\s*Pineapple/);
});

test("taps that go on as the jar fills do not reach the card", async ({ page }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await store(page, nearlyLost(500), 100);
  const wait = await open(page);
  await wait(0.25);
  for (const button of ["#restart", "#watch", "#share", "#restart", "#restart"]) {
    await page.clock.runFor(500);
    await tap(page, button);
    await page.keyboard.press("Space");
    await wait(0.25);
    await expect(page.getByRole("dialog")).toContainText("The jar is full");
  }
  await page.clock.runFor(1000);
  await tap(page, "#restart");
  await wait(0.25);
  await expect(page.locator(".scores dd")).toHaveText(["0", "500"]);
});

test("a result and its replay outlast a reload, and the next game", async ({ page }) => {
  const lost = (await lostGame()).at(-1);
  await store(page, lost, 10);
  const wait = await open(page);
  const link = await copyLink(page);
  await page.keyboard.press("p");
  await reload(page, wait);
  await expect(page.locator("#menu-score")).toHaveText(String(lost.score));
  await expect(page.locator("#new-best")).toBeVisible();
  await expect(page.locator("#largest-name")).toHaveText(words.en[fruitNames[lost.largest]]);
  expect(await copyLink(page)).toBe(link);

  await cardTakesTaps(page);
  await tap(page, "#restart");
  await drop(page, wait, 1);
  await page.keyboard.press("p");
  await tap(page, "#watch-last");
  await wait(0.25);
  await skipToEnd(page, wait);
  await expect(page.locator("#menu-score")).toHaveText(String(lost.score));
});

test("New game asks first", async ({ page }) => {
  const wait = await open(page);
  await drop(page, wait, 2);
  await page.keyboard.press("p");
  const before = await stored(page);
  await tap(page, "#restart");
  await expect(page.getByRole("dialog")).toContainText("Give up this game?");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await stored(page)).toEqual(before);
});

const release = JSON.parse(readFileSync(new URL("stored-by-0.1.0.json", import.meta.url), "utf8"));

// The second is what any later engine makes of them, whichever this one is.
for (const engine of [1, simulationVersion + 1]) {
  test(`the games that 0.1.0 stored open whole, as played on engine ${engine}`, async ({ page }) => {
    const texts = Object.entries(release.localStorage).map(([key, text]) => [
      key,
      text.replace('"simulationVersion":1', `"simulationVersion":${engine}`),
    ]);
    await storeTexts(page, Object.fromEntries(texts));
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const wait = await open(page);
    const first = JSON.parse(release.localStorage[keyOf("preferences")]).mode;

    for (const mode of [first, first === "3d" ? "classic" : "3d"]) {
      const before = await stored(page, mode);
      const { score, best, next } = release.expected[mode];
      await page.locator(`#mode-${mode}`).dispatchEvent("click");
      await page.evaluate(() => window.runFrames(1, 0));
      await expect(page.locator(".scores dd")).toHaveText([String(score), String(best)]);
      await expect(page.locator("#next canvas")).toHaveAccessibleName(next);
      await expect(page.locator("#notice", { hasText: "the outcome may differ" })).toBeVisible({
        visible: engine !== simulationVersion,
      });

      await wait(0.5);
      await drop(page, wait, 1);
      const after = await stored(page, mode);
      expect(after).toMatchObject({ edition: 1, seed: before.seed });
      expect(after.moves.slice(0, before.moves.length)).toEqual(before.moves);
      expect(drops(after)).toBe(drops(before) + 1);
    }
  });
}
