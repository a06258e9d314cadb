import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { simulationVersion } from "hazumi";
import { test } from "../../studio/tests/page.js";
import { writeLink } from "../src/rules/link.ts";
import { dealtKind } from "../src/rules/random.ts";
import { copyLink, fruitAt, gameWith, open, phone, skipToEnd, store, tap } from "./support.js";

test.use(phone);

const oneDrop = { ...gameWith({}), moves: [{ type: "drop", tick: 0, x: 0, z: 0 }], outcome: { tick: 60, score: 0 } };

test("a link copied in mid-fall ends on the card's score, also with a full stop behind it", async ({ page }) => {
  let seed = 0;
  while (dealtKind(seed, 0) !== dealtKind(seed, 1)) seed++;
  await store(page, gameWith({ seed }));
  const wait = await open(page);
  await page.keyboard.press("Space");
  await wait(1.5);
  await page.keyboard.press("Space");
  await wait(0.25);
  await page.keyboard.press("p");
  await expect(page.locator("#menu-score")).toHaveText("0");
  const link = await copyLink(page);
  await page.keyboard.press("p");
  await wait(1);
  await expect(page.locator("#score")).not.toHaveText("0");

  await page.goto(`${link}.`);
  await skipToEnd(page, wait);
  await expect(page.getByRole("dialog")).toContainText("End of the replay");
  await expect(page.locator("#menu-score")).toHaveText("0");
  await expect(page.locator("#remark")).toBeHidden();
});

test("Back to my game leads there from a replay of the other mode, by the bar or the card", async ({ page }) => {
  await store(page, gameWith({ mode: "3d", score: 77, fruits: [fruitAt(5, [0, 0])] }));
  const wait = await open(page);
  for (const button of ["#leave-replay", "#back"]) {
    await page.goto(`game/#${writeLink(oneDrop)}`);
    await expect(page).toHaveURL(/replay/);
    await expect.poll(() => wait(0.25).then(() => page.locator("#game").getAttribute("data-mode"))).toBe("classic");
    if (button === "#back") await skipToEnd(page, wait);
    await expect(page.locator(button)).toHaveText("Back to my game");
    await tap(page, button);
    await wait(0.25);
    await expect(page.locator("#score")).toHaveText("77");
    await expect(page.locator("#mode-3d")).toHaveAttribute("aria-pressed", "true");
  }
});

test("a replay from another engine shows the score that was recorded", async ({ page }) => {
  const link = writeLink({ ...oneDrop, simulationVersion: simulationVersion + 1, outcome: { tick: 60, score: 321 } });
  const wait = await open(page, `game/#${link}`);
  await skipToEnd(page, wait);
  await expect(page.locator("#remark")).toHaveText("Recorded score: 321");
  await expect(page.locator("#menu-note")).toContainText("the outcome may differ");
  expect(await copyLink(page)).toContain(link);
});

test("a link from 0.1.0 plays to its score, or says that the outcome may differ", async ({ page }) => {
  const { replay } = JSON.parse(readFileSync(new URL("stored-by-0.1.0.json", import.meta.url), "utf8"));
  const wait = await open(page, `game/${replay.link}`);
  await skipToEnd(page, wait);
  await expect(page.getByRole("dialog")).toContainText("End of the replay");
  if (simulationVersion === 1) await expect(page.locator("#menu-score")).toHaveText(String(replay.finalScore));
  else await expect(page.locator("#menu-note")).toContainText("the outcome may differ");
  expect(await copyLink(page)).toContain(replay.link);
});
