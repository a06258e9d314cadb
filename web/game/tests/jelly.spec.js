import { expect } from "@playwright/test";
import { test } from "../../studio/tests/page.js";
import { open, phone, reload, stored } from "./support.js";

test.use(phone);

test("only Jelly fetches the engine with soft bodies, and its game is kept", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => /soft/.test(request.url()) && fetched.push(request.url()));
  const wait = await open(page);
  const isShown = (mode) =>
    expect.poll(() => wait(0.25).then(() => page.locator("#game").getAttribute("data-mode"))).toBe(mode);
  await page.locator("#mode-3d").dispatchEvent("click");
  await isShown("3d");
  expect(fetched).toEqual([]);

  await page.locator("#mode-jelly").dispatchEvent("click");
  await isShown("jelly");
  expect(fetched).toHaveLength(1);
  await page.keyboard.press("Space");
  const { seed } = await stored(page, "jelly");
  // A press that comes before the engine does nothing.
  await page.route(/soft/, (route) => page.keyboard.press("Space").then(() => route.continue()));
  await reload(page, wait);
  await isShown("jelly");
  await wait(0.5);
  await page.keyboard.press("Space");
  expect(await stored(page, "jelly")).toMatchObject({
    seed,
    moves: ["drop", "resume", "drop"].map((type) => ({ type })),
  });
});
