import { expect, test as plainTest } from "@playwright/test";
import { simulationVersion } from "hazumi";
import { test, touch, withoutWebGl } from "../../studio/tests/page.js";
import { writeLink } from "../src/rules/link.ts";
import { dealtKind } from "../src/rules/random.ts";
import { fruitAt, gameWith, lostGame, open, phone, ready, screenSpot, spot, store, stored } from "./support.js";

test.use(phone);

test("mouse, touch and keys each aim and drop, and two of a kind merge", async ({ page }) => {
  let seed = 0;
  while (dealtKind(seed, 0) !== 2 || dealtKind(seed, 1) !== 2) seed++;
  await store(page, gameWith({ seed }));
  const wait = await open(page);
  const left = await spot(page, 0.3);

  await page.mouse.click(left.x, left.y);
  await wait(1);
  await touch(page, [await spot(page, 0.8), await spot(page, 0.5), left]);
  await wait(1);
  await expect(page.locator("#score")).toHaveText("6");

  await page.keyboard.down("ArrowRight");
  await wait(1.5);
  await page.keyboard.up("ArrowRight");
  await page.keyboard.press("Space");
  const [byMouse, byTouch, byKeys] = (await stored(page)).moves.filter((move) => move.type === "drop");
  expect(byMouse.x).toBeLessThan(-200);
  expect(Math.abs(byTouch.x - byMouse.x)).toBeLessThan(10);
  expect(byKeys.x).toBeGreaterThan(500);

  await page.keyboard.press("p");
  const paused = await stored(page);
  await wait(0.5);
  await expect(page.getByRole("dialog")).toContainText("Paused");
  await page.reload();
  await ready(page);
  await page.keyboard.press("p");
  await wait(0.25);
  await expect(page.locator("#score")).toHaveText("6");
  expect((await stored(page)).fruits).toEqual(paused.fruits);

  await page.getByRole("button", { name: "New game" }).dispatchEvent("click");
  await page.getByRole("button", { name: "Yes, start a new game" }).dispatchEvent("click");
  await wait(0.25);
  await expect(page.locator(".scores dd")).toHaveText(["0", "6"]);
});

test("a lost game keeps its best score, and its link replays to the same score", async ({ page }) => {
  // Node plays all but the last drops, so the replay also shows that Node and the browser agree.
  const saves = await lostGame();
  await store(page, saves.at(-6));
  const wait = await open(page);
  const menu = page.getByRole("dialog");
  let warned = false;
  for (let drop = 0; drop < 150 && !(await menu.isVisible()); drop++) {
    await page.keyboard.press("Space");
    await wait(0.5);
    warned ||= await page.locator("#warning").isVisible();
  }
  expect(warned).toBe(true);
  await expect(menu).toContainText("The jar is full");
  await expect(page.locator("#new-best")).toBeVisible();
  const score = await page.locator("#menu-score").textContent();
  await page.locator("#share").dispatchEvent("click");
  const link = await page.locator("#link").inputValue();

  await page.reload();
  await ready(page);
  await wait(0.25);
  await expect(page.locator(".scores dd")).toHaveText([score, score]);

  await page.goto(link);
  await wait(1);
  await expect(page.locator("#replay-bar")).toBeVisible();
  await expect(page.locator("#notice")).toBeHidden();
  await page.locator("#skip").dispatchEvent("click");
  while (!(await menu.isVisible())) await wait(0.25);
  await expect(menu).toContainText("End of the replay");
  await expect(page.locator("#menu-score")).toHaveText(score);
});

test("the round jar is aimed at in two directions, as the camera sees them", async ({ page }) => {
  const wait = await open(page);
  await page.locator("#mode-3d").dispatchEvent("click");
  await wait(0.25);
  const backRight = await screenSpot(page, [2, 0, -2]);
  await page.mouse.click(backRight.x, backRight.y);
  for (let turn = 0; turn < 6; turn++) await page.keyboard.press("KeyQ");
  await wait(1.5);
  await page.mouse.click(backRight.x, backRight.y);
  const [first, second] = (await stored(page, "3d")).moves;
  expect(Math.hypot(first.x - 200, first.z + 200)).toBeLessThan(15);
  expect(Math.hypot(first.x + second.x, first.z + second.z)).toBeLessThan(5);
});

test("in the round jar, a fruit that is clicked gets the next one on top", async ({ page }) => {
  const fruits = [fruitAt(6, [-1.5, 2]), fruitAt(5, [2, -1.5])];
  await store(page, gameWith({ mode: "3d", fruits }));
  const wait = await open(page);
  for (const { position } of fruits) {
    const { x, y } = await screenSpot(page, position);
    await page.mouse.click(x, y);
    const drop = (await stored(page, "3d")).moves.at(-1);
    expect(Math.hypot(drop.x / 100 - position[0], drop.z / 100 - position[2])).toBeLessThan(0.1);
    await wait(0.5);
  }
});

test("a hidden tab pauses; the language and the mute switch are kept; odd links get a message", async ({ page }) => {
  const wait = await open(page, "game/#replay=1.classic.1.zz.0~5");
  await expect(page.locator("#notice")).toContainText("damaged");
  await page.goto(
    `game/#${writeLink({ mode: "classic", seed: 1, simulationVersion: simulationVersion + 1, moves: [] })}`,
  );
  await expect(page.locator("#notice")).toContainText("the outcome may differ");

  await page.locator("#language").dispatchEvent("click");
  await page.keyboard.press("m");
  await page.goto("game/");
  await ready(page);
  await wait(0.25);
  await expect(page).toHaveTitle("フルーツドロップ");
  await expect(page.locator("#mute")).toHaveAttribute("aria-pressed", "true");

  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect(page.getByRole("dialog")).toContainText("一時停止中");
});

test("it plays with storage blocked, and says that the game will not be kept", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("blocked", "SecurityError");
      },
    }),
  );
  const wait = await open(page);
  await expect(page.locator("#hint")).toBeVisible();
  await page.keyboard.press("Space");
  await wait(0.25);
  await expect(page.locator("#hint")).toBeHidden();
  await expect(page.locator("#notice")).toContainText("will be lost");
});

test("without WebGL the game says so", async ({ page }) => {
  await withoutWebGl(page);
  await page.goto("game/");
  await expect(page.locator("#notice")).toContainText("WebGL");
});

for (const [part, isLost, message] of [
  ["the engine", (script) => script.includes("WebAssembly.Instance"), "could not be loaded"],
  ["any script", () => true, "has not loaded"],
]) {
  // Not the shared test, since the browser rightly logs the failed download.
  plainTest(`if ${part} fails to download, the game says so`, async ({ page }) => {
    await page.route("**/*.js", async (route) => {
      const response = await route.fetch();
      await (isLost(await response.text()) ? route.abort() : route.fulfill({ response }));
    });
    await page.goto("game/");
    await expect(page.locator("#notice")).toContainText(message);
    await expect(page.locator("#notice")).toBeVisible();
  });
}
