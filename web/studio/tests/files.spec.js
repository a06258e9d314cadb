// Model files, as people really drop them.
import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test, withoutWebGl } from "./page.js";
import {
  downloaded,
  drop,
  expectOwnScenes,
  expectRunning,
  gemBytes,
  gemLevel,
  gemMtl,
  gemObj,
  openBlank,
  picture,
  press,
  sceneText,
  showTab,
  smallAndStill,
  step,
  typeScene,
} from "./studio.js";

test.use({ ...smallAndStill, viewport: { width: 640, height: 430 } });

const inlineLevel = gemLevel(`data:application/octet-stream;base64,${gemBytes.toString("base64")}`);

test("a small mesh lands in view, and a lost camera can be brought back", async ({ page }) => {
  await openBlank(page);
  await drop(page, { "gem.obj": gemObj.replace(/^v .*/gm, (line) => line.replace("1", "0.5")), "gem.mtl": gemMtl });
  await expectRunning(page, "gem");
  await step(page, 90);
  const landed = await picture(page);
  expect(landed.green).toBeGreaterThan(100);
  await page.mouse.move(20, 200);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(600, 200);
  await page.mouse.up({ button: "right" });
  expect((await picture(page)).green).toBe(0);
  await press(page, "Find the scene");
  expect((await picture(page)).green).toBeCloseTo(landed.green, -1);
});

test("a glTF level keeps its materials, and shows edits of colour and size", async ({ page }) => {
  await openBlank(page);
  await drop(page, { "level.gltf": inlineLevel });
  await expectRunning(page, "level");
  await page.reload();
  await expectRunning(page, "level");
  await showTab(page, "JSON");
  const { green } = await picture(page);
  expect(green).toBeGreaterThan(100);

  const scene = JSON.parse(await sceneText(page));
  const edit = async (title, changes) => {
    await typeScene(page, JSON.stringify({ ...scene, title, objects: [{ ...scene.objects[0], ...changes }] }));
    await expectRunning(page, title);
    return picture(page);
  };
  expect((await edit("Half", { initScale: [0.5, 0.5, 0.5] })).green).toBeLessThan(green / 3);
  const painted = await edit("Red", { color: "red" });
  expect([painted.green, painted.red > green / 2]).toEqual([0, true]);
  // With no floor the gem falls out of sight, and takes its look along.
  await step(page, 180);
  expect((await picture(page)).red).toBe(0);
});

test("an .obj without its picture keeps its colour, and says what is missing", async ({ page }) => {
  await openBlank(page);
  await drop(page, { "gem.obj": gemObj, "gem.mtl": `${gemMtl}map_Kd pictures\\skin.png\n` });
  await expect(page.locator("#notice")).toContainText("drawn without skin.png");
  await expectRunning(page, "gem");
  expect((await picture(page)).green).toBeGreaterThan(100);
});

test.describe("with nothing drawn", () => {
  test.beforeEach(({ page }) => withoutWebGl(page).then(() => openBlank(page)));

  test("a .gltf waits for its .bin, and a scene for its model", async ({ page }) => {
    await drop(page, { "level.gltf": gemLevel("the%20gem.bin") });
    await expect(page.locator("#notice p")).toHaveText("level.gltf needs the gem.bin. Drop or open that file now.");
    await drop(page, { "the gem.bin": [...gemBytes] });
    await expectRunning(page, "level.gltf");

    await drop(page, { "ring.json": '{ "type": "model", "arg": "models/gem.obj", "physics": {} }' });
    await expect(page.locator("#verdict")).toContainText("gem.obj is missing");
    await drop(page, { "gem.obj": gemObj });
    await expect(page.locator("#verdict")).toContainText("Running");
    await expectOwnScenes(page, ["level.gltf", "ring.json"]);
  });

  test("two meshes are two scenes, and what cannot be read is named plainly", async ({ page }) => {
    await drop(page, { "a.obj": gemObj, "b.obj": gemObj, "gem.mtl": gemMtl, "c.gltf": "{\n  oops", "d.fbx": "" });
    const notice = page.locator("#notice p");
    await expect(notice).toContainText("2 scenes were opened");
    await expect(notice).toContainText("c.gltf cannot be opened: expected a key in double quotes (line 2).");
    await expect(notice).toContainText("Not opened: d.fbx.");
    await expectOwnScenes(page, ["a.obj", "b.obj"]);
  });

  test("a dropped folder opens", async ({ page }, info) => {
    mkdirSync(info.outputPath("level/data"), { recursive: true });
    writeFileSync(info.outputPath("level/level.gltf"), gemLevel("data/gem.bin"));
    writeFileSync(info.outputPath("level/data/gem.bin"), gemBytes);
    writeFileSync(info.outputPath("level/.DS_Store"), "");
    const browser = await page.context().newCDPSession(page);
    const data = { items: [], files: [info.outputPath("level")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await browser.send("Input.dispatchDragEvent", { type, x: 99, y: 99, data });
    await expectRunning(page, "level.gltf");
    await expect(page.locator("#notice")).toBeHidden();
  });

  test("a mesh of many triangles gets a short text that names its file", async ({ page }) => {
    const sides = 500;
    const rim = Array.from({ length: sides }, (_, at) => [at, (2 * Math.PI * at) / sides]);
    const lines = rim.map(([at, angle]) => [
      `v ${Math.sin(angle)} 0 ${Math.cos(angle)}`,
      at + 3,
      ((at + 1) % sides) + 3,
    ]);
    const top = [
      "v 0 1 0",
      "v 0 -1 0",
      ...lines.map(([vertex]) => vertex),
      ...lines.map(([, a, b]) => `f 1 ${a} ${b}\nf 2 ${b} ${a}`),
    ];
    await drop(page, { "top.obj": top.join("\n") });
    await expectRunning(page, "top.obj");
    await showTab(page, "JSON");
    await expect(page.getByLabel("Scene JSON")).toContainText('"type": "model", "arg": "top.obj"');
    expect(await page.locator(".cm-line").count()).toBeLessThan(25);
    expect((await downloaded(page)).name).toBe("top.zip");
  });
});
