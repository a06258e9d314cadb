// On the smallest phones, nothing covers the jar or a button, and no word is cut or broken.
import { expect } from "@playwright/test";
import { test } from "../../studio/tests/page.js";
import { lostGame, open, store } from "./support.js";

/** Runs in the page. Names what is wrong with the parts under `root`. */
function faultsIn(root) {
  const parts = [...document.querySelectorAll(`${root} :is(button, a, h1, h2, dl, dt, dd, input, #replay-bar, #jar)`)];
  const shown = parts.filter((part) => part.checkVisibility());
  const name = (part) => part.id || part.textContent;
  const faults = [];
  for (const part of shown) {
    const box = part.getBoundingClientRect();
    if (box.left < 0 || box.top < 0 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5)
      faults.push(`${name(part)} is off the screen`);
    if (part.tagName !== "INPUT" && part.scrollWidth > part.clientWidth + 1) faults.push(`${name(part)} overflows`);
    if (part.tagName === "BUTTON" && Math.min(box.width, box.height) < 40) faults.push(`${name(part)} is too small`);

    const text = document.createRange();
    text.selectNodeContents(part);
    const lines = new Set([...text.getClientRects()].map((line) => Math.round(line.top)));
    if (part.children.length === 0 && lines.size > 1) faults.push(`${name(part)} is broken over lines`);

    for (const other of shown) {
      if (part.contains(other) || other.contains(part) || (other.id === "jar" && part.matches(".turn"))) continue;
      if (part.id === "jar") continue;
      const { left, right, top, bottom } = other.getBoundingClientRect();
      const overlap = Math.min(right - box.left, box.right - left, bottom - box.top, box.bottom - top);
      if (overlap > 1) faults.push(`${name(part)} covers ${name(other)}`);
    }
  }
  return faults;
}

const screens = [
  [320, 480],
  [320, 568],
  [390, 750],
  [568, 320],
  [667, 320],
  [844, 340],
  [1024, 700],
];

for (const locale of ["en-GB", "ja-JP"]) {
  test.describe(locale, () => {
    test.use({ locale, hasTouch: true, viewport: { width: 320, height: 480 } });

    test("each state of the game fits each screen", async ({ page }) => {
      await store(page, (await lostGame("3d")).at(-1), 3888);
      const wait = await open(page);
      const press = (id) => page.locator(`#${id}`).dispatchEvent("click");
      const check = async (state, root) => {
        await wait(0.25);
        await page.locator("#score").evaluate((score) => score.replaceChildren("2888"));
        for (const [width, height] of screens) {
          await page.setViewportSize({ width, height });
          expect.soft(await page.evaluate(faultsIn, root), `${state} at ${width} by ${height}`).toEqual([]);
          const jar = await page.locator("#jar").boundingBox();
          expect.soft(Math.min(jar.width, jar.height), `the jar at ${width} by ${height}`).toBeGreaterThan(210);
        }
        await page.setViewportSize({ width: 320, height: 480 });
      };

      await press("share");
      await check("the last card", "#menu");
      await press("watch");
      await check("a replay", "#game");
      await press("pause");
      await check("a paused replay", "#menu");
      await press("back");
      await wait(0.25);
      await press("restart");
      await page.keyboard.press("Space");
      await check("a game", "#game");
      await press("pause");
      await check("a paused game", "#menu");
      await press("restart");
      await check("the question", "#menu");
    });
  });
}
