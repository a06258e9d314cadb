import { expect } from "@playwright/test";
import { loadEngine } from "hazumi";
import { takeOverFrames, test, touch, withoutWebGl } from "../../studio/tests/page.js";
import { Game } from "../src/rules/game.ts";
import { writeLink } from "../src/rules/link.ts";
import { dealtKind } from "../src/rules/random.ts";

test.use({ viewport: { width: 360, height: 600 }, hasTouch: true, locale: "en-GB" });

const keyOf = (mode) => `hazumi.fruit-drop.game.${mode}`;
const stored = (page, mode = "classic") => page.evaluate((key) => JSON.parse(localStorage[key]).game, keyOf(mode));

/** Opens the game. Returns a function that lets some seconds pass, in frames as long as the game allows. */
async function open(page, address = "game/") {
  const frames = await takeOverFrames(page);
  const wait = (seconds) => frames(Math.ceil(seconds * 4), 250);
  await page.goto(address);
  await ready(page);
  await frames(1);
  return wait;
}

const ready = (page) => expect(page.locator("#order canvas")).toHaveCount(11);

/** Leaves a game in storage for the page's first load. */
function store(page, game) {
  const entry = [keyOf(game.mode), JSON.stringify({ version: 1, game })];
  return page.addInitScript(([key, text]) => key in localStorage || localStorage.setItem(key, text), entry);
}

async function spot(page, across, down = 0.5) {
  const { x, y, width, height } = await page.locator("#jar").boundingBox();
  return { x: x + across * width, y: y + down * height };
}

test("mouse, touch and keys each aim and drop, and two of a kind merge", async ({ page }) => {
  let seed = 0;
  while (dealtKind(seed, 0) !== 2 || dealtKind(seed, 1) !== 2) seed++;
  await store(page, { mode: "classic", seed, simulationVersion: 1, moves: [], tick: 0, score: 0, fruits: [] });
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
  await wait(0.25);
  await expect(page.locator(".scores dd")).toHaveText(["0", "6"]);
});

test("a lost game keeps its best score, and its link replays to the same score", async ({ page }) => {
  // Node plays all but the last drops, so the replay also shows that Node and the browser agree.
  await loadEngine();
  const game = Game.start("classic", 3);
  const saves = [];
  while (!game.over) {
    if (game.drop((game.drops % 2 ? 1 : -1) * (game.drops % 6))) saves.push(game.save());
    game.step();
  }
  await store(page, saves.at(-5));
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
  await expect(page.locator(".scores dd")).toHaveText(["0", score]);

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
  const backRight = await spot(page, 0.65, 0.3);
  await page.mouse.click(backRight.x, backRight.y);
  for (let turn = 0; turn < 6; turn++) await page.keyboard.press("KeyQ");
  await wait(1);
  await page.mouse.click(backRight.x, backRight.y);
  const [first, second] = (await stored(page, "3d")).moves;
  expect([Math.sign(first.x), Math.sign(first.z)]).toEqual([1, -1]);
  expect(Math.hypot(first.x + second.x, first.z + second.z)).toBeLessThan(5);
});

test("a hidden tab pauses; the language and the mute switch are kept; odd links get a message", async ({ page }) => {
  const wait = await open(page, "game/#replay=1.classic.1.zz.0~5");
  await expect(page.locator("#notice")).toContainText("damaged");
  await page.goto(`game/#${writeLink({ mode: "classic", seed: 1, simulationVersion: 999, moves: [] })}`);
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

test("it plays with storage blocked", async ({ page }) => {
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
});

test("without WebGL the game says so", async ({ page }) => {
  await withoutWebGl(page);
  await page.goto("game/");
  await expect(page.locator("#notice")).toContainText("WebGL");
});
