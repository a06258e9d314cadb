import { expect, test } from "@playwright/test";

test.use({ viewport: { width: 480, height: 300 } });

test("the courtyard opens from the studio, and answers its keys", async ({ page }) => {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto("./");
  await page.getByRole("link", { name: "third-person level" }).click();
  await expect(page.locator("#status")).toHaveText("Standing on paving · 3 of 3 guards up");
  await page.keyboard.down("KeyC");
  await expect(page.locator("#status")).toContainText("Crouching");
  await page.keyboard.down("KeyR");
  await expect(page.locator("#status")).not.toContainText("Crouching");
  expect(errors).toEqual([]);
});
