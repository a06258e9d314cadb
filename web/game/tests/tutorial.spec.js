// Runs the code of docs/tutorial.md as it is printed.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";

/** Each block's first line is a comment with its file's name. */
function tutorialFiles() {
  const files = {};
  for (const [, code, name] of readFileSync("docs/tutorial.md", "utf8").matchAll(
    /```(?:js|html)\n(\W+([\w.]+).*?)```/gs,
  )) {
    files[name] = (files[name] ?? "") + code;
  }
  // In place of the bundler that the tutorial uses.
  const imports = JSON.stringify({ imports: { hazumi: "./dist/index.js" } });
  files["index.html"] = files["index.html"].replace("<script", `<script type="importmap">${imports}</script><script`);
  return files;
}

test("the tutorial's game merges two cherries, and ends when the jar is full", async ({ page }) => {
  const files = tutorialFiles();
  await page.route("**/tutorial/**", (route) => {
    const name = route.request().url().split("/tutorial/")[1];
    const contentType = name.endsWith(".js") ? "text/javascript" : "text/html";
    return route.fulfill(name in files ? { body: files[name], contentType } : { path: name });
  });
  await page.goto("tutorial/index.html");
  await expect(page.locator("h1")).toHaveText("Score: 0");

  const play = (seconds) =>
    page.evaluate(async (frames) => {
      const { update } = await import("./rules.js");
      for (let frame = 0; frame < frames; frame++) update(1 / 60);
    }, seconds * 60);
  for (const x of [195, 200]) {
    await page.locator("canvas").click({ position: { x, y: 100 } });
    await play(2);
  }
  await expect(page.locator("h1")).toHaveText("Score: 1");
  // A grape of radius 0.7 now lies on the floor, drawn in purple.
  const floorHasGrape = () => {
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 549, 390, 1);
    return data.some((red, at) => at % 4 === 0 && red === 0x91 && data[at + 2] === 0xd9);
  };
  await expect.poll(() => page.evaluate(floorHasGrape)).toBe(true);

  await page.evaluate(async () => {
    const { drop, game, update } = await import("./rules.js");
    for (let turn = 0; turn < 2000 && !game.over; turn++) {
      drop(((turn * 5.3) % 13) - 6.5);
      for (let frame = 0; frame < 30; frame++) update(1 / 60);
    }
  });
  await expect(page.locator("h1")).toContainText("Game over");
});
