// My scenes, storage and links. None of it needs a picture, so these run without WebGL.
import { expect } from "@playwright/test";
import { test, withoutWebGl } from "./page.js";
import {
  downloaded,
  drop,
  expectOwnScenes,
  expectRunning,
  expectSaved,
  gemMtl,
  gemObj,
  openBlank,
  openGalleryScene,
  openPlayground,
  playground,
  press,
  sceneText,
  smallAndStill,
  typeScene,
} from "./studio.js";

test.use(smallAndStill);
test.beforeEach(({ context }) => withoutWebGl(context));

const titled = (title) => playground.replace("Playground", title);

async function retitle(page, title) {
  await typeScene(page, titled(title));
  await expectRunning(page, title);
}

test("a new scene can be renamed, duplicated, deleted and brought back", async ({ page }) => {
  await page.goto("./");
  await press(page, "New scene");
  await page.getByRole("button", { name: "Tower" }).click();
  await expectSaved(page);
  await expectOwnScenes(page, ["Tower"]);
  await press(page, "Rename Tower");
  await page.getByLabel("Name", { exact: true }).fill("<b>塔");
  await page.keyboard.press("Enter");
  await press(page, "Duplicate <b>塔");
  await press(page, "Delete <b>塔 copy");
  await expectOwnScenes(page, ["<b>塔"]);
  await press(page, "Undo");
  await expectOwnScenes(page, ["<b>塔", "<b>塔 copy"]);

  for (const name of ["<b>塔", "<b>塔 copy"]) await press(page, `Delete ${name}`);
  await expectOwnScenes(page, []);
  await page.reload();
  await page.getByText("2 deleted scenes").click();
  await press(page, "Delete for good <b>塔 copy");
  await press(page.getByRole("dialog"), "Delete");
  await press(page, "Restore <b>塔");
  await expect(page.locator("#deleted")).toBeHidden();
  await page.getByRole("link", { name: "<b>塔" }).click();
  await expectRunning(page, "<b>塔");
});

test("opening another file, even an empty one, leaves the first and its edits", async ({ page }) => {
  await openPlayground(page);
  await retitle(page, "Edited");
  await drop(page, { "empty.json": "" });
  await expect(page.locator("#verdict")).toContainText("the file is empty");
  await expectSaved(page);
  await page.reload();
  await expectOwnScenes(page, ["Edited", "empty.json"]);
  await page.getByRole("link", { name: "Edited" }).click();
  await expectRunning(page, "Edited");
});

test("an edited gallery scene is marked, and can become one's own", async ({ page }) => {
  await openGalleryScene(page, "bouncing");
  await retitle(page, "Mine now");
  await page.goto("./#v=1");
  await page.locator(".cards a", { has: page.locator("mark:visible") }).click();
  await expectRunning(page, "Mine now");
  await press(page, "Keep in My scenes");
  await expectSaved(page);
  await expectOwnScenes(page, ["Mine now"]);
  await expect(page.locator("mark:visible")).toHaveCount(0);
});

for (const [kind, open] of [
  ["an own", openPlayground],
  ["a gallery", (page) => openGalleryScene(page, "bouncing")],
]) {
  test(`two tabs that edit ${kind} scene each keep their work`, async ({ page, context }) => {
    await open(page);
    const other = await context.newPage();
    await other.goto(page.url());
    await expect(other.locator("#verdict")).toContainText("Running");
    await retitle(page, "First");
    await typeScene(other, titled("Second"));
    await expect(other.locator("#notice")).toContainText("Another tab changed this scene");
    await expectRunning(other, "Second");
    await expectSaved(other);
    for (const [tab, title] of [
      [page, "First"],
      [other, "Second"],
    ]) {
      await tab.reload();
      await expectRunning(tab, title);
    }
  });
}

test("full storage gets a warning, a download and a question before leaving, until there is room", async ({ page }) => {
  await openPlayground(page);
  await expectSaved(page);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...entry) {
      if (window.hasRoom) return put.apply(this, entry);
      throw new DOMException("", "QuotaExceededError");
    };
  });
  const asksFirst = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await retitle(page, "Too much");
  await expect(page.locator("#keeping")).toContainText("Not saved");
  expect((await downloaded(page, "Download it")).bytes.toString()).toBe(titled("Too much"));
  expect(await asksFirst()).toBe(true);
  await expectOwnScenes(page, ["Too much"]);
  await page.getByRole("link", { name: "Not saved" }).click();
  await expectRunning(page, "Too much");

  await page.evaluate(() => Object.assign(window, { hasRoom: true }) && undefined);
  await retitle(page, "Enough");
  await expectSaved(page);
  expect(await asksFirst()).toBe(false);
});

test("what the first release stored opens at its addresses, with its edits", async ({ page }) => {
  await page.route("**/elsewhere", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("./elsewhere");
  const model = playground.replace('"type": "primitive", "arg": "sphere"', '"type": "model", "arg": "gem.obj"');
  const edits = {
    own: { text: "{ broken", good: model.replace("Playground", "Old work") },
    "scene/car": { text: titled("Old car"), good: titled("Old car") },
    "scene/pyramid": undefined,
  };
  await page.evaluate(
    async ([text, obj, edits]) => {
      const files = new Map([["gem.obj", new TextEncoder().encode(obj)]]);
      const opened = { own: { key: "own", file: "old.json", text, files, looks: [] } };
      for (const [shelf, entries] of Object.entries({ opened, drafts: edits })) {
        const request = indexedDB.open(`hazumi.studio.${shelf}`);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore("entries");
          for (const [key, value] of Object.entries(entries)) store.put({ version: 1, value }, key);
        };
        await new Promise((done) => request.addEventListener("success", done));
      }
    },
    [model, gemObj.replace("mtllib", "#"), edits],
  );

  await page.goto("./#v=1&scene=car");
  await expectRunning(page, "Old car");
  await drop(page, { "new.json": playground });
  await expectRunning(page, "Playground");
  await page.goto("./#v=1&own");
  await expectRunning(page, "Old work");
  expect(await sceneText(page)).toBe("{ broken");
  await retitle(page, "Mended");
  await expectOwnScenes(page, ["Mended", "Playground"]);
  await expect(page.locator("mark:visible")).toHaveCount(1);
});

test("a link carries a scene and its model to another browser", async ({ page, browser }) => {
  await openBlank(page);
  await drop(page, { "gem.obj": gemObj, "gem.mtl": gemMtl });
  await expectRunning(page, "gem.obj");
  await press(page, "Share");
  const link = await page.getByLabel("Link").inputValue();

  const friend = await browser.newPage(smallAndStill);
  await withoutWebGl(friend);
  await friend.goto(link.slice(0, -30));
  await expect(friend.locator("#notice")).toContainText("damaged or cut short");
  await friend.goto(`${link}.`);
  await expectRunning(friend, "gem.obj");
  await expect(friend.locator("#keeping")).toContainText("Shared with you");
  await expect(friend.locator("#notice")).toBeHidden();
  await retitle(friend, "A reply");
  await expectSaved(friend);
  await friend.reload();
  await expectRunning(friend, "A reply");
  await friend.close();
});

test("a scene that is too large for a link is offered as a file, which opens again", async ({ page }) => {
  const noise = `# ${Buffer.from(crypto.getRandomValues(new Uint8Array(30_000))).toString("base64")}\n`;
  await openBlank(page);
  await drop(page, { "gem.obj": noise + gemObj, "gem.mtl": gemMtl });
  await expectRunning(page, "gem.obj");
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
  const { name, bytes } = await downloaded(page, "Download the file");
  await drop(page, { [name]: [...bytes] });
  await expectRunning(page, "gem.obj 2");
  await expect(page.locator("#notice")).toBeHidden();
});
