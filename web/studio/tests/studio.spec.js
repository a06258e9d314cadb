import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test, touch, withoutWebGl } from "./page.js";
import {
  centreOf,
  downloaded,
  expectRunning,
  fact,
  openGalleryScene,
  openPlayground,
  picture,
  playground,
  press,
  selectNamed,
  setNumber,
  smallAndStill,
  step,
  typeScene,
} from "./studio.js";

test.use(smallAndStill);

const names = readdirSync("scenes").flatMap((file) => (file.endsWith(".json") ? file.slice(0, -5) : []));
const titleOf = (name) => JSON.parse(readFileSync(`scenes/${name}.json`, "utf8")).title;

test("the gallery has a card for every scene, renders pictures, and links to the game", async ({ page }) => {
  await page.goto("./");
  await expect(page.locator(".cards h3")).toHaveCount(names.length);
  expect((await page.locator(".cards h3").allTextContents()).sort()).toEqual(names.map(titleOf).sort());
  await expect(page.getByRole("link", { name: /Fruit Drop/ })).toHaveAttribute("href", "./game/");
  const card = page.locator(".cards a").first();
  await card.scrollIntoViewIfNeeded();
  await expect(card.locator("img")).toHaveJSProperty("naturalWidth", 600);
  const title = await card.locator("h3").textContent();
  await card.click();
  await expect(page.locator("#title")).toHaveText(title);
  expect(page.url()).toContain("#v=1&scene=");
});

test("every scene opens at its address, and moves", async ({ page }) => {
  await page.setViewportSize({ width: 280, height: 360 });
  for (const name of names) {
    await openGalleryScene(page, name);
    const before = await picture(page);
    await step(page, 30);
    expect((await picture(page)).hash, name).not.toBe(before.hash);
    await expect(page.locator("#notice")).toBeHidden();
  }
});

test("an unknown scene and a later address each get a message, as text", async ({ page }) => {
  await page.goto("./#v=1&scene=<b>nothing</b>");
  await expect(page.locator("#notice")).toContainText("no scene called “<b>nothing</b>”");
  await page.goto("./#v=3&scene=pyramid");
  await expect(page.locator("#notice")).toContainText("newer studio");
});

test("time can be played, stepped, wound back and reset, under any gravity and step", async ({ page }) => {
  await openPlayground(page);
  await selectNamed(page, "ball");
  await step(page, 60);
  expect((await fact(page, "Position"))[1]).toBeCloseTo(20 - 9.81 / 2, 1);

  await page.getByRole("slider", { name: "Timeline" }).fill("30");
  await expect(page.locator("#time")).toHaveText("0.50 s");
  expect((await fact(page, "Position"))[1]).toBeCloseTo(20 - 9.81 / 8, 1);
  await setNumber(page, "Gravity", 0);
  await setNumber(page, "Time step", 100);
  await page.getByRole("button", { name: "Single step" }).click();
  await expect(page.locator("#time")).toHaveText("0.60 s");
  expect((await fact(page, "Velocity"))[1]).toBeCloseTo(-9.81 / 2, 1);
  await expect(page.locator("#timeline")).toHaveAttribute("max", "31");

  await page.getByRole("button", { name: "Reset" }).click();
  await expect(page.locator("#time")).toHaveText("0.00 s");
  await page.keyboard.press("m");
  await expect(page.getByLabel("Speed")).toHaveValue("0.5");
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.locator("#time")).not.toHaveText("0.00 s");
  await page.keyboard.press("Space");
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
});

test("a body can be selected, changed, dragged and thrown at", async ({ page }) => {
  await openPlayground(page);
  await picture(page);
  const centre = await centreOf(page.locator("#view"));
  const [x, y] = [centre.x, centre.y - 45];
  await page.mouse.click(x, y);
  await expect(page.locator("#selected")).toHaveText("<img src=x>crate");
  await setNumber(page, "Mass", 10);
  await step(page, 10);
  await expect(page.locator("dd[aria-label=Touching]")).toContainText(/98(\.\d)? N/);
  await setNumber(page, "Mass", -1);
  await expect(page.locator("#body .complaint:visible")).toContainText("Mass");
  for (const name of ["Bounce", "Static friction", "Sliding friction"]) await setNumber(page, name, 0.25);
  await step(page, 1);
  await fact(page, "Position");
  expect(await page.locator("#body .number").evaluateAll((all) => all.map((field) => field.value))).toEqual([
    "10",
    "0.25",
    "0.25",
    "0.25",
  ]);

  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 60, y - 80);
  await step(page, 60);
  expect((await fact(page, "Position"))[1]).toBeGreaterThan(1);
  await page.mouse.up();

  await page.keyboard.press("r");
  await page.keyboard.press("t");
  await step(page, 90);
  expect((await fact(page, "Position"))[2]).toBeLessThan(-0.5);
});

test.describe("with pixels fine enough for thin lines", () => {
  test.use({ deviceScaleFactor: 1 });

  test("the camera, each layer and the plots change what is shown", async ({ page }) => {
    await openPlayground(page);
    await step(page, 60);
    const seen = new Set([(await picture(page)).hash]);
    const expectNewPicture = async (what) => {
      const { hash } = await picture(page);
      expect(seen.has(hash), what).toBe(false);
      seen.add(hash);
    };
    const { x, y } = await centreOf(page.locator("#view"));
    await page.mouse.move(x - 150, y - 100);
    await page.mouse.down();
    await page.mouse.move(x - 130, y - 90);
    await page.mouse.up();
    await expectNewPicture("orbit");
    for (const key of ["ArrowLeft", "+"]) {
      await page.keyboard.press(key);
      await expectNewPicture(key);
    }

    await page.getByRole("tab", { name: "Plots" }).click();
    // After 1 s the ball of 2 kg has m g^2 / 2 of kinetic energy.
    await expect(page.locator(".u-series", { hasText: "Kinetic" })).toContainText("96.2");
    await expect(page.locator("#plots canvas")).toHaveCount(3);

    // The first picture of each group has only the veil, so that each later one differs by its layer's lines.
    await page.getByRole("tab", { name: "Pipeline" }).click();
    await page.getByLabel("Joints").check();
    await expectNewPicture("veil");
    await page.keyboard.press("r");
    await step(page, 5);
    await expectNewPicture("awake");
    for (const layer of ["Bounding boxes", "Candidate pairs", "Contact points", "Contact forces", "Sticking"]) {
      await page.getByLabel(layer).check();
      await expectNewPicture(layer);
    }
    await step(page, 55);
    await expectNewPicture("asleep");
    await page.keyboard.press("8");
    await expectNewPicture("islands");
    await openGalleryScene(page, "force-fields");
    await expectNewPicture("fields off");
    await page.keyboard.press("1");
    await expectNewPicture("fields");
  });
});

test("a good edit runs; a bad one is marked, and both outlast a reload", async ({ page }) => {
  await openPlayground(page);
  const good = playground.replace("Playground", "<i>Edited</i>");
  await typeScene(page, good);
  await expect(page.locator("#title")).toHaveText("<i>Edited</i>");
  const bad = good.replace("[30, 1, 30]", "[30, 1]");
  await typeScene(page, bad);

  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await expectRunning(page, "Edited");
    await expect(page.locator("#verdict")).toContainText(/^Line 6: .*floor/);
    await expect(page.locator(".cm-lintRange-error")).toHaveText("[30, 1]");
    await expect(page.locator("#title")).toHaveText("<i>Edited</i>");
    await step(page, 6);
    await expect(page.locator("#time")).toHaveText("0.10 s");
  }
  expect(await downloaded(page)).toEqual({ name: "playground.json", bytes: Buffer.from(bad) });

  await press(page, "Revert");
  await press(page.getByRole("dialog"), "Revert");
  await expect(page.locator("#title")).toHaveText("Playground");
});

test("the keys drive the car", async ({ page }) => {
  await openGalleryScene(page, "car");
  await selectNamed(page, JSON.parse(readFileSync("scenes/car.json", "utf8")).camera.follow);
  await page.locator("#view").focus();
  await page.keyboard.down("w");
  await step(page, 90);
  const [sideways, , forward] = await fact(page, "Velocity");
  expect(forward).toBeGreaterThan(3);
  await page.keyboard.down("ArrowLeft");
  await step(page, 30);
  // Facing +z, left is +x.
  expect((await fact(page, "Velocity"))[0]).toBeGreaterThan(sideways + 0.5);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("buttons walk the character and make it jump, and nothing overflows", async ({ page }) => {
    await openGalleryScene(page, "character");
    await page.keyboard.press("[");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await selectNamed(page, "player");
    const [startX] = await fact(page, "Position");
    const hold = async (name, steps) =>
      touch(page, [await centreOf(page.getByRole("button", { name, exact: true }))], () => step(page, steps));
    await hold("Right", 20);
    expect((await fact(page, "Position"))[0]).toBeGreaterThan(startX + 0.5);
    await hold("Jump", 15);
    expect((await fact(page, "Position"))[1]).toBeGreaterThan(0.5);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

test("without WebGL the studio says so", async ({ page }) => {
  await withoutWebGl(page);
  await page.goto("./");
  await expect(page.locator("#gallery")).toContainText("needs WebGL");
  await page.goto("./#v=1&scene=bouncing");
  await expect(page.locator("#stage-message")).toContainText("WebGL");
});
