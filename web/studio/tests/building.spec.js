// The Build tab, and the JSON tab's help.
import { expect } from "@playwright/test";
import { parseScene } from "hazumi/scene";
import { test, withoutWebGl } from "./page.js";
import {
  centreOf,
  expectRunning,
  expectSaved,
  openPlayground,
  picture,
  playground,
  press,
  sceneText,
  setNumber,
  showTab,
  smallAndStill,
  typeScene,
} from "./studio.js";

test.use(smallAndStill);

const objectsOf = async (page) => parseScene(await sceneText(page)).objects;
const field = (page, name) => page.getByRole("textbox", { name, exact: true });

test("handles move, turn and scale a body, and the JSON follows with its comments", async ({ page }) => {
  const text = `{ "title": "Playground", "camera": { "position": [0, 0, 8] }, "objects": [
    { "name": "crate", "arg": "box", "initPos": [0, /* height */ 0, 0], "physics": {} } // the only one
  ] }`;
  await openPlayground(page, text);
  await showTab(page, "Build");
  await picture(page);
  const centre = await centreOf(page.locator("#view"));
  const [x, y] = [centre.x, centre.y - 24];
  await page.mouse.click(x, y);
  await expect(page.getByLabel("Object")).toHaveValue("crate");
  const drag = async (from, to) => {
    await picture(page);
    await page.mouse.move(x + from[0], y + from[1]);
    await page.mouse.down();
    await page.mouse.move(x + to[0], y + to[1]);
    await page.mouse.up();
  };

  await press(page, "Scale");
  await drag([0, -40], [0, -80]);
  await expect(field(page, "Scale y")).toHaveValue("2");
  await press(page, "Turn");
  await drag([34, -34], [-34, -34]);
  await expect(field(page, "Turn z")).toHaveValue("90");
  await press(page, "Move");
  await drag([40, 0], [100, 0]);
  await expect(field(page, "Place x")).not.toHaveValue("0");

  const built = await sceneText(page);
  expect(built).toMatch(
    /\[[\d.]+, \/\* height \*\/ 0, 0\].*"initScale": \[1, 2, 1\], "initRot": \[0, 0, [\d.]+\] } \/\/ the only one/,
  );
  for (let edit = 0; edit < 3; edit++) await press(page, "Undo");
  await expect(field(page, "Scale y")).toHaveValue("1");
  expect(await sceneText(page)).toBe(text);
});

test.describe("with nothing drawn", () => {
  test.beforeEach(({ page }) => withoutWebGl(page));

  test("a scene is built from buttons and fields, and is there after a restart", async ({ page }) => {
    await page.goto("./");
    await press(page, "New scene");
    await page.getByRole("button", { name: "Empty floor" }).click();
    await expectRunning(page, "Empty floor");
    const chosen = page.getByLabel("Object");
    for (const shape of ["Box", "Ball"]) {
      await press(page, shape);
      await expect(chosen).toHaveValue(shape.toLowerCase());
    }
    await page.getByLabel("Finish").selectOption("Metal");
    await setNumber(page, "Mass", 7);
    await press(page, "Duplicate");
    await expect(chosen).toHaveValue("ball 2");
    await page.getByLabel("Fixed").check();
    await chosen.selectOption("box");
    await press(page, "Delete");
    await expect(chosen).toHaveValue("");
    await expectSaved(page);

    await page.reload();
    await expectRunning(page, "Empty floor");
    expect((await objectsOf(page)).slice(1)).toMatchObject([
      { name: "ball", finish: "metal", body: { position: [0, 1.5, 0], mass: 7, motion: "dynamic" } },
      { name: "ball 2", finish: "metal", body: { motion: "fixed" } },
    ]);
  });

  test("the schema completes keys and values and explains them, and the format is a click away", async ({ page }) => {
    await openPlayground(page);
    await typeScene(page, '{ "arg": "box",  "physics": {} }');
    for (let back = 0; back < ' "physics": {} }'.length; back++) await page.keyboard.press("ArrowLeft");
    await page.keyboard.type('"fini');
    await page.getByRole("option", { name: "finish" }).click();
    await page.getByRole("option", { name: "wood" }).click();
    await expect(page.locator("#help")).toContainText("What its surface looks like");
    expect(await sceneText(page)).toBe('{ "arg": "box", "finish": "wood", "physics": {} }');

    const [format] = await Promise.all([
      page.context().waitForEvent("page"),
      page.getByText("Format", { exact: true }).click(),
    ]);
    await expect(format.getByRole("row", { name: "reflectCoef" })).toContainText("restitution");
    await expect(format.locator("#format")).not.toContainText(/`|\]\(|\| ---/);
  });

  test("slips are marked where they are, with advice that holds", async ({ page }) => {
    await openPlayground(page);
    const slips = [
      ['"weight": 2', '"mass": 2', /^Line 8: .*is called "weight"/],
      ['"weight": 2', '"restitution": 1', /^Line 8: .*is called "reflectCoef"/],
      ['"name": "ball"', '"fixed": true', /^Line 8: .*belongs inside "physics"/],
      ['"type": "box", "meta"', '"type": "box", "radius": 1, "meta"', /^Line 6: .*belongs inside "meta"/],
      ['"name": "ball"', '"color": "gren"', /^Line 8: .*did you mean "green"/],
      ['"Playground",', '"Playground"', /^Line 2: .*comma is missing/],
    ];
    for (const [right, wrong, advice] of slips) {
      await typeScene(page, playground.replace(right, wrong));
      await expect(page.locator("#verdict")).toHaveText(advice);
      await expect(page.locator(".cm-lintRange")).toHaveCount(1);
    }
  });
});
