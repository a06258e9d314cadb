import { expect } from "@playwright/test";
import { test } from "./page.js";
import { openGalleryScene, picture, smallAndStill, step } from "./studio.js";

test.use(smallAndStill);

test("the timeline takes a broken window back to the whole", async ({ page }) => {
  await openGalleryScene(page, "window");
  const whole = await picture(page);
  await step(page, 70);
  expect((await picture(page)).hash).not.toBe(whole.hash);
  await page.getByRole("slider", { name: "Timeline" }).fill("0");
  expect((await picture(page)).hash).toBe(whole.hash);
  await expect(page.locator("#notice")).toBeHidden();
});
