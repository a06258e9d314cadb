// What the studio's browser tests do to its pages.
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";

/** With reduced motion a scene waits to be played, so nothing is drawn unless a test asks for it. */
export const smallAndStill = { viewport: { width: 800, height: 460 }, reducedMotion: "reduce" };

/** A crate on the floor at the middle of the view, and a ball that falls from 20 m beside it. */
export const playground = `{
  "title": "Playground",
  "camera": { "position": [0, 2, 8], "target": [0, 0.1, 0] },
  "objects": [
    { "name": "floor", "initPos": [0, -0.5, 0],
      "physics": { "fixed": true, "shape": { "type": "box", "meta": { "size": [30, 1, 30] } } } },
    { "name": "<img src=x>crate", "type": "primitive", "arg": "box", "initPos": [0, 0.5, 0], "physics": {} },
    { "name": "ball", "type": "primitive", "arg": "sphere", "initPos": [3, 20, 0], "physics": { "weight": 2 } }
  ]
}`;

/** Each file is a text, or a list of bytes. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, data] of entries) transfer.items.add(new File([data.map ? new Uint8Array(data) : data], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

/** The title names the file while it is still loading. */
export async function expectRunning(page, title) {
  await expect(page.locator("#viewer")).toBeVisible();
  await expect(page.locator("#title")).toContainText(title);
  await expect(page.locator("#stage-message")).not.toHaveText(/Loading|cannot run/);
}

export async function openGalleryScene(page, name) {
  await page.goto(`./#v=1&scene=${name}`);
  await expectRunning(page, JSON.parse(readFileSync(`scenes/${name}.json`, "utf8")).title);
}

/** A page that listens for files, and draws nothing yet. */
export async function openBlank(page) {
  await page.goto("./#v=2&format");
  await expect(page.locator("#format h1")).toBeVisible();
}

export async function openPlayground(page, text = playground) {
  await openBlank(page);
  await drop(page, { "playground.json": text });
  await expectRunning(page, "Playground");
}

export const showTab = (page, name) => page.getByRole("tab", { name }).click();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const expectSaved = (page) => expect(page.locator("#keeping")).toHaveText("Saved in My scenes");

export async function typeScene(page, text) {
  await showTab(page, "JSON");
  await page.getByLabel("Scene JSON").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/** Presses a button that saves a file. */
export async function downloaded(page, button = "Download") {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export const sceneText = async (page) => (await downloaded(page)).bytes.toString();

/** The names on the cards of My scenes. */
export async function expectOwnScenes(page, names) {
  await page.goto("./#v=1");
  await expect.poll(async () => (await page.locator("#own-scenes h3").allTextContents()).sort()).toEqual(names);
}

/** Presses "." many times within one frame. */
export const step = (page, steps) =>
  page.evaluate((count) => {
    for (let done = 0; done < count; done++) dispatchEvent(new KeyboardEvent("keydown", { key: "." }));
  }, steps);

/** The view's pixels alone, as the next frame draws them: a hash, and how many are bright green and bright red. */
export const picture = (page) =>
  page.evaluate(async () => {
    const view = document.querySelector("#view");
    view.dispatchEvent(new Event("webglcontextrestored"));
    await new Promise(requestAnimationFrame);
    const pen = new OffscreenCanvas(view.width, view.height).getContext("2d");
    pen.drawImage(view, 0, 0);
    const { data } = pen.getImageData(0, 0, view.width, view.height);
    const isGreen = (red, at) => at % 4 === 0 && red < 70 && data[at + 1] > 130 && data[at + 2] < 70;
    const isRed = (red, at) => at % 4 === 0 && red > 130 && data[at + 1] < 50 && data[at + 2] < 50;
    const hash = data.reduce((sum, byte) => Math.imul(sum, 31) + byte, 0);
    return { hash, green: data.filter(isGreen).length, red: data.filter(isRed).length };
  });

export async function fact(page, name) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const text = await page.locator(`dd[aria-label=${name}]`).textContent();
  return text.replaceAll("−", "-").split(",").map(Number.parseFloat);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function setNumber(page, name, value) {
  await page.getByRole("textbox", { name, exact: true }).fill(String(value));
  await page.keyboard.press("Enter");
}

export async function selectNamed(page, name) {
  const presses = await page.evaluate(async (wanted) => {
    for (let press = 0; press < 100; press++) {
      document.querySelector("[aria-label='Next body']").click();
      await new Promise(requestAnimationFrame);
      if (document.querySelector("#selected").textContent === wanted) return press;
    }
  }, name);
  expect(presses).toBeDefined();
}

const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];

export const gemObj =
  "mtllib gem.mtl\nusemtl green\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
export const gemMtl = "newmtl green\nKd 0 1 0\n";

export const gemBytes = Buffer.concat(
  [new Float32Array(corners), new Uint16Array(faces)].map(({ buffer }) => Buffer.from(buffer)),
);

/** A green tetrahedron that falls, with its mesh at `uri`. */
export const gemLevel = (uri) =>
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
