// Touching a run: fields, keys, time, throws and the camera.
import { expect } from "@playwright/test";
import { takeOverFrames, test, withoutWebGl } from "./page.js";
import {
  centreOf,
  expectRunning,
  fact,
  openGalleryScene,
  openPlayground,
  picture,
  playground,
  press,
  selectNamed,
  setNumber,
  showTab,
  smallAndStill,
  step,
  typeScene,
} from "./studio.js";

test.use(smallAndStill);

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const rewind = (page, to) => page.getByRole("slider", { name: "Timeline" }).fill(String(to));

/** With no frame between them. */
const pressAtOnce = (page, ...keys) =>
  page.evaluate((all) => all.map((key) => dispatchEvent(new KeyboardEvent("keydown", { key }))), keys);

/** Where the playground's crate is. */
async function middleOf(page) {
  await picture(page);
  const { x, y } = await centreOf(page.locator("#view"));
  return [x, y - 45];
}

test("a mass that is typed goes to its own body when another is clicked", async ({ page }) => {
  await openPlayground(page);
  await selectNamed(page, "ball");
  await field(page, "Mass").fill("50");
  await page.mouse.click(...(await middleOf(page)), { delay: 50 });
  await expect(page.locator("#selected")).toContainText("crate");
  await expect(field(page, "Mass")).toHaveValue("1");
  await selectNamed(page, "ball");
  await expect(field(page, "Mass")).toHaveValue("50");
});

test("a bouncy body that is held to the floor stays there when it is let go", async ({ page }) => {
  await openPlayground(page, playground.replace('"physics": {}', '"physics": { "reflectCoef": 1.8 }'));
  const [x, y] = await middleOf(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 120);
  await step(page, 30);
  await page.mouse.up();
  await step(page, 8);
  expect((await fact(page, "Position"))[1]).toBeLessThan(0.55);
});

test("colours in any CSS form show, and each finish looks different", async ({ page }) => {
  await openPlayground(page);
  const hashes = new Set();
  for (const finish of ["matte", "metal", "glass", "wood"]) {
    await typeScene(
      page,
      playground
        .replace("Playground", finish)
        .replace('"arg": "box"', `$&, "color": "rgb(255 0 0)", "finish": "${finish}"`),
    );
    await expectRunning(page, finish);
    const { hash, red } = await picture(page);
    if (finish === "matte") expect(red).toBeGreaterThan(100);
    hashes.add(hash);
  }
  expect(hashes.size).toBe(4);
});

test("the camera swings round behind the car", async ({ page }) => {
  await page.setViewportSize({ width: 400, height: 430 });
  await openGalleryScene(page, "car");
  await press(page, "Panel");
  await selectNamed(page, "car.body");
  // All in one task, as a driving key starts the clock.
  await page.evaluate(() => {
    const send = (type, key, code) => dispatchEvent(new KeyboardEvent(type, { key, code }));
    for (const code of ["KeyW", "KeyA"]) send("keydown", "", code);
    for (let step = 0; step < 110; step++) send("keydown", ".");
    for (const code of ["KeyW", "KeyA"]) send("keyup", "", code);
  });
  await step(page, 40);
  const [vx, , vz] = await fact(page, "Velocity");
  expect(Math.abs(Math.atan2(vx, vz))).toBeGreaterThan(0.7);
  // A ball leaves from the camera, so it shows which way that looks.
  await pressAtOnce(page, "t", ".", ...Array(40).fill("]"));
  await selectNamed(page, "Thrown ball");
  const [bx, , bz] = await fact(page, "Velocity");
  expect((vx * bx + vz * bz) / Math.hypot(vx, vz) / Math.hypot(bx, bz)).toBeGreaterThan(0.9);
});

test.describe("with nothing drawn", () => {
  test.beforeEach(({ page }) => withoutWebGl(page));

  test("the keys work after a speed is chosen, a layer is ticked or a number is typed", async ({ page }) => {
    await openGalleryScene(page, "character");
    const uses = [
      () =>
        page
          .getByLabel("Speed")
          .focus()
          .then(() => page.getByLabel("Speed").selectOption("0.5")),
      () => setNumber(page, "Gravity", 9),
      () => showTab(page, "Pipeline"),
      () => page.getByLabel("Joints").check(),
    ];
    for (const use of uses) {
      await use();
      for (const [key, name] of [
        ["ArrowLeft", "Left"],
        ["Space", "Jump"],
      ]) {
        await page.keyboard.down(key);
        await expect(page.getByRole("button", { name, exact: true })).toHaveAttribute("aria-pressed", "true");
        await page.keyboard.up(key);
      }
      await page.keyboard.press("p");
      await expect(page.locator("#play")).toHaveAccessibleName("Play");
    }
  });

  test("after a rewind a change stays, a throw comes again, and the plots are right", async ({ page }) => {
    await openPlayground(page);
    await step(page, 20);
    await setNumber(page, "Gravity", 0);
    await pressAtOnce(page, "t", ".");
    await expect(page.locator("#world")).toContainText("4 bodies");
    await rewind(page, 12);
    await expect(page.locator("#world")).toContainText("3 bodies");
    await expect(field(page, "Gravity")).toHaveValue("0");
    await showTab(page, "Plots");
    // After 0.2 s the ball of 2 kg has m (0.2 g)^2 / 2 of kinetic energy, and with no gravity it keeps that.
    for (const steps of [0, 5]) {
      await step(page, steps);
      await expect(page.locator("#timeline")).toHaveValue(String(12 + steps));
      await expect(page.locator(".u-series", { hasText: "Kinetic" })).toContainText("3.85");
    }
    await step(page, 5);
    await showTab(page, "Inspect");
    await expect(page.locator("#world")).toContainText("4 bodies");
  });

  test("at the pyramid a step back is one step, and Throw shifts even its top by half a cube", async ({ page }) => {
    await openGalleryScene(page, "pyramid");
    await step(page, 7);
    await page.keyboard.press(",");
    await expect(page.locator("#timeline")).toHaveValue("6");
    await page.keyboard.press("r");
    await pressAtOnce(page, "t", "[", "[", "[", "[", "[", ".");
    // The scene's own ball is still on its way.
    await step(page, 99);
    await expect(page.locator("#selected")).toHaveText("cube.649");
    const [x, y, z] = await fact(page, "Position");
    expect(Math.hypot(x, y - 8.05, z)).toBeGreaterThan(0.35);
  });

  test("a ball that misses everything leaves the world and the plots", async ({ page }) => {
    await openPlayground(page, playground.replace("[30, 1, 30]", "[2, 1, 2]").replace("[3, 20, 0]", "[0, 2, 0]"));
    await page.locator("#view").dblclick({ position: { x: 20, y: 200 } });
    await expect(page.locator("#play")).toHaveAccessibleName("Pause");
    await step(page, 180);
    await expect(page.locator("#world")).toContainText("3 bodies");
  });

  test("a field says what it takes in its own unit, until that is mended", async ({ page }) => {
    await openPlayground(page);
    const complaint = page.locator(".complaint:visible");
    for (const typed of ["2000", "abc"]) {
      await setNumber(page, "Time step", typed);
      await expect(complaint).toHaveText("Time step takes a number from 0.001 to 1000 ms.");
      await expect(field(page, "Time step")).toHaveValue("16.67");
    }
    await setNumber(page, "Time step", "0,5");
    await expect(complaint).toHaveCount(0);
    await step(page, 20);
    await expect(page.locator("#time")).toHaveText("0.01 s");
  });

  test.describe("when scenes play at once", () => {
    test.use({ reducedMotion: "no-preference" });

    test("a repeat with no step gets a warning and waits, after a reload too", async ({ page }) => {
      await openPlayground(page, playground.replace('"name": "ball",', '$& "repeat": { "count": 1000 },'));
      for (const reload of [false, true]) {
        if (reload) await page.reload();
        await expect(page.locator("#verdict")).toContainText("all 1000 copies are in one place");
        await expect(page.locator("#notice")).toContainText("Paused");
        await expect(page.locator("#play")).toHaveAccessibleName("Play");
        await expect(page.locator("#time")).toHaveText("0.00 s");
      }
    });

    test("a very slow step pauses the scene", async ({ page }) => {
      const runFrames = await takeOverFrames(page);
      await openPlayground(page);
      await page.evaluate(() => {
        let now = 0;
        performance.now = () => (now += 1000);
      });
      await runFrames(2);
      await expect(page.locator("#notice")).toContainText("Paused: one step took");
      await expect(page.locator("#play")).toHaveAccessibleName("Play");
    });
  });

  for (const [width, height, locale] of [
    [320, 568, "en"],
    [320, 568, "ja"],
    [568, 320, "en"],
    [568, 320, "ja"],
  ]) {
    test.describe(`at ${width} by ${height} in ${locale}`, () => {
      test.use({ viewport: { width, height }, locale, hasTouch: true, isMobile: true });

      test("every control is whole and uncovered, and the timeline can be used", async ({ page }) => {
        const title = { en: "a rather long name of a scene", ja: "とても長い名前のついた遊び場の場面" }[locale];
        await openPlayground(
          page,
          playground
            .replace("Playground", `$& ${title}`)
            .replace('"objects"', '"characters": [{ "playable": true }], $&'),
        );
        await page.evaluate(() => document.querySelector("#stage-message").toggleAttribute("hidden", true));
        expect(await hiddenControls(page)).toEqual([]);
        await press(page, "Panel");
        for (const tab of ["Inspect", "Build", "JSON"]) {
          await showTab(page, tab);
          expect(await hiddenControls(page), tab).toEqual([]);
          expect((await page.locator("#timeline").boundingBox()).width).toBeGreaterThan(120);
        }
        await page.goto("./#v=1");
        await expect(page.locator("#own-scenes h3")).toContainText(title);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      });
    });
  }
});

/** The controls that are cut off, or lie under something. */
function hiddenControls(page) {
  return page.evaluate(() => {
    const controls = document.querySelectorAll(
      ":is(.bar, #stage, [role=tablist], #source footer) :is(a, button, input, select)",
    );
    const isWhole = (control) => {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const points = [left + 6, right - 6].flatMap((x) =>
        [top + 6, bottom - 6].map((y) => document.elementFromPoint(x, y)),
      );
      return points.every((found) => control.contains(found)) && control.scrollWidth <= control.clientWidth + 1;
    };
    return [...controls]
      .filter((each) => each.offsetParent && !isWhole(each))
      .map((each) => each.ariaLabel ?? each.textContent);
  });
}
