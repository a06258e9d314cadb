// gem-draco.glb and gem-meshopt.glb hold the corner of a unit cube, green by its vertices. glTF-Transform packed them.
import { readFileSync } from "node:fs";
import { expect, test as plainTest } from "@playwright/test";
import { test, withoutWebGl } from "./page.js";
import { drop, expectRunning, openBlank, picture, smallAndStill } from "./studio.js";

test.use({ ...smallAndStill, viewport: { width: 640, height: 430 } });

for (const name of ["gem-draco.glb", "gem-meshopt.glb"]) {
  const bytes = readFileSync(new URL(name, import.meta.url));

  test(`${name} opens with its colours, also after a reload`, async ({ page }) => {
    await openBlank(page);
    await drop(page, { [name]: [...bytes] });
    await expectRunning(page, "gem");
    expect((await picture(page)).green).toBeGreaterThan(100);
    await page.reload();
    await expectRunning(page, "gem");
    expect((await picture(page)).green).toBeGreaterThan(100);
  });

  // Not the shared test, since Draco's decoder also logs its error.
  plainTest(`${name} is named when its data is damaged`, async ({ page }) => {
    await withoutWebGl(page);
    await openBlank(page);
    await drop(page, { [name]: [...Buffer.from(bytes).fill(7, 28 + bytes.readUInt32LE(12))] });
    await expect(page.locator("#notice")).toContainText(`${name} cannot be opened: its compressed meshes`);
  });
}
