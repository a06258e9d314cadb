import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { test, touch, withoutWebGl } from "./page.js";

// With reduced motion a scene waits to be played, so nothing is drawn unless a test asks for it.
test.use({ viewport: { width: 800, height: 460 }, reducedMotion: "reduce" });

const names = readdirSync("scenes").flatMap((file) => (file.endsWith(".json") ? file.slice(0, -5) : []));
const titleOf = (name) => JSON.parse(readFileSync(`scenes/${name}.json`, "utf8")).title;

/** A crate on the floor at the middle of the view, and a ball that falls from 20 m beside it. */
const playground = `{
  "title": "Playground",
  "camera": { "position": [0, 2, 8], "target": [0, 0.1, 0] },
  "objects": [
    { "name": "floor", "initPos": [0, -0.5, 0],
      "physics": { "fixed": true, "shape": { "type": "box", "meta": { "size": [30, 1, 30] } } } },
    { "name": "<img src=x>crate", "type": "primitive", "arg": "box", "initPos": [0, 0.5, 0], "physics": {} },
    { "name": "ball", "type": "primitive", "arg": "sphere", "initPos": [3, 20, 0], "physics": { "weight": 2 } }
  ]
}`;

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** The title names the file while it is still loading. */
async function expectRunning(page, title) {
  await expect(page.locator("#title")).toContainText(title);
  await expect(page.locator("#stage-message")).toBeHidden();
}

async function openPlayground(page) {
  await page.goto("./#v=1&scene=bouncing");
  await expect(page.locator("#time")).toHaveText("0.00 s");
  await drop(page, { "playground.json": playground });
  await expect(page.locator("#title")).toHaveText("Playground");
}

/** Presses "." many times within one frame. */
const step = (page, steps) =>
  page.evaluate((count) => {
    for (let done = 0; done < count; done++) dispatchEvent(new KeyboardEvent("keydown", { key: "." }));
  }, steps);

/** The view's pixels alone, as the next frame draws them: a hash, and how many are bright green. */
const picture = (page) =>
  page.evaluate(async () => {
    const view = document.querySelector("#view");
    view.dispatchEvent(new Event("webglcontextrestored"));
    await new Promise(requestAnimationFrame);
    const pen = new OffscreenCanvas(view.width, view.height).getContext("2d");
    pen.drawImage(view, 0, 0);
    const { data } = pen.getImageData(0, 0, view.width, view.height);
    const isGreen = (red, at) => at % 4 === 0 && red < 70 && data[at + 1] > 130 && data[at + 2] < 70;
    return { hash: data.reduce((hash, byte) => Math.imul(hash, 31) + byte, 0), green: data.filter(isGreen).length };
  });

async function fact(page, name) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const text = await page.locator(`dd[aria-label=${name}]`).textContent();
  return text.replaceAll("−", "-").split(",").map(Number.parseFloat);
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function setNumber(page, name, value) {
  await page.getByRole("spinbutton", { name }).fill(String(value));
  await page.keyboard.press("Enter");
}

async function selectNamed(page, name) {
  const presses = await page.evaluate(async (wanted) => {
    for (let press = 0; press < 100; press++) {
      document.querySelector("[aria-label='Next body']").click();
      await new Promise(requestAnimationFrame);
      if (document.querySelector("#selected").textContent === wanted) return press;
    }
  }, name);
  expect(presses).toBeDefined();
}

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
    await page.goto(`./#v=1&scene=${name}`);
    await expect(page.locator("#title")).toHaveText(titleOf(name));
    const before = await picture(page);
    await step(page, 30);
    expect((await picture(page)).hash, name).not.toBe(before.hash);
    await expect(page.locator("#notice")).toBeHidden();
  }
});

test("an unknown scene and a later address each get a message, as text", async ({ page }) => {
  await page.goto("./#v=1&scene=<b>nothing</b>");
  await expect(page.locator("#notice")).toContainText("no scene called “<b>nothing</b>”");
  await page.goto("./#v=2&scene=pyramid");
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
  await expect(page.locator("#notice")).toContainText("mass");
  await page.getByRole("button", { name: "Dismiss" }).click();
  for (const name of ["Bounce", "Static friction", "Sliding friction"]) await setNumber(page, name, 0.25);
  await step(page, 1);
  await fact(page, "Position");
  expect(await page.locator("#body [type=number]").evaluateAll((all) => all.map((field) => field.value))).toEqual([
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
  await page.goto("./#v=1&scene=force-fields");
  await expect(page.locator("#title")).toHaveText(titleOf("force-fields"));
  await expectNewPicture("fields off");
  await page.keyboard.press("1");
  await expectNewPicture("fields");
});

test("a good edit runs; a bad one is marked, and both outlast a reload", async ({ page }) => {
  await openPlayground(page);
  await page.getByRole("tab", { name: "JSON" }).click();
  const type = async (text) => {
    await page.getByLabel("Scene JSON").press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
  };
  const good = playground.replace("Playground", "<i>Edited</i>");
  await type(good);
  await expect(page.locator("#title")).toHaveText("<i>Edited</i>");
  const bad = good.replace("[30, 1, 30]", "[30, 1]");
  await type(bad);

  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await expect(page.locator("#verdict")).toContainText(/^Line 6: .*floor/);
    await expect(page.locator(".cm-lintRange-error")).toHaveText("[30, 1]");
    await expect(page.locator("#title")).toHaveText("<i>Edited</i>");
    await step(page, 6);
    await expect(page.locator("#time")).toHaveText("0.10 s");
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel("Download").click()]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual(["playground.json", bad]);

  await page.getByRole("button", { name: "Revert" }).click();
  await expect(page.locator("#title")).toHaveText("Playground");
});

test("meshes and glTF levels are drawn with their own materials; what cannot be read is named", async ({ page }) => {
  await openPlayground(page);
  const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  const faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
  const obj = "mtllib gem.mtl\nusemtl green\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
  await drop(page, { "gem.obj": obj, "gem.mtl": "newmtl green\nKd 0 1 0\n" });
  await expectRunning(page, "gem");
  expect((await picture(page)).green).toBeGreaterThan(100);

  const bytes = Buffer.concat(
    [new Float32Array(corners), new Uint16Array(faces)].map(({ buffer }) => Buffer.from(buffer)),
  );
  const level = (uri) =>
    JSON.stringify({
      asset: { version: "2.0" },
      extensionsUsed: ["KHR_physics_rigid_bodies"],
      scenes: [{ nodes: [0] }],
      nodes: [
        {
          name: "gem",
          mesh: 0,
          extensions: {
            KHR_physics_rigid_bodies: { motion: { mass: 1 }, collider: { geometry: { mesh: 0, convexHull: true } } },
          },
        },
      ],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
      materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 1, 0, 1], metallicFactor: 0 } }],
      accessors: [
        { bufferView: 0, componentType: 5126, count: 4, type: "VEC3", min: [0, 0, 0], max: [1, 1, 1] },
        { bufferView: 1, componentType: 5123, count: 12, type: "SCALAR" },
      ],
      bufferViews: [
        { buffer: 0, byteLength: 48 },
        { buffer: 0, byteOffset: 48, byteLength: 24 },
      ],
      buffers: [{ byteLength: 72, uri }],
    });
  await drop(page, { "level.gltf": level(`data:application/octet-stream;base64,${bytes.toString("base64")}`) });
  await expectRunning(page, "level");
  await page.reload();
  await expectRunning(page, "level");
  expect((await picture(page)).green).toBeGreaterThan(100);
  // With no floor the gem falls out of sight, and takes its look along.
  await step(page, 180);
  expect((await picture(page)).green).toBe(0);

  await drop(page, { "other.gltf": level("lost.bin") });
  await expect(page.locator("#notice")).toContainText("lost.bin");
  await expectRunning(page, "level");
});

test("the keys drive the car", async ({ page }) => {
  await page.goto("./#v=1&scene=car");
  await expect(page.locator("#title")).toHaveText(titleOf("car"));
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
    await page.goto("./#v=1&scene=character");
    await expect(page.locator("#title")).toHaveText(titleOf("character"));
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
  await expect(page.locator("#notice")).toContainText("WebGL");
  await page.goto("./#v=1&scene=bouncing");
  await expect(page.locator("#stage-message")).toContainText("WebGL");
});
