// The rally stage under fingers and a gamepad.
import { expect } from "@playwright/test";
import { test, withoutWebGl } from "./page.js";
import { centreOf, fact, openGalleryScene, selectNamed, step } from "./studio.js";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, reducedMotion: "reduce" });

test("two fingers drive the rally car to the left, and a gamepad sets it going and turns it right", async ({
  page,
}) => {
  await withoutWebGl(page);
  await openGalleryScene(page, "rally");
  await selectNamed(page, "car");
  const speed = async () => Math.hypot(...(await fact(page, "Velocity")).with(1, 0));
  const leftSpin = async () => (await fact(page, "Spin"))[1];

  const browser = await page.context().newCDPSession(page);
  const finger = async (name, id) => ({ id, ...(await centreOf(page.getByRole("button", { name, exact: true }))) });
  const touchPoints = await Promise.all(["Accelerate", "Left"].map(finger));
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await step(page, 60);
  expect(await speed()).toBeGreaterThan(2);
  expect(await leftSpin()).toBeGreaterThan(0.3);
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.keyboard.press("r");
  await expect(page.locator("#pad [aria-pressed=true]")).toHaveCount(0);

  // A page that embeds the studio may forbid gamepads.
  await page.evaluate(() => {
    navigator.getGamepads = () => {
      throw new DOMException("Not allowed", "SecurityError");
    };
  });
  await step(page, 20);
  await expect(page.locator("#timeline")).toHaveValue("20");
  expect(await speed()).toBeLessThan(0.5);

  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ value: index === 7 ? 1 : 0 }));
    navigator.getGamepads = () => [null, { mapping: "standard", buttons, axes: [0.8, 0] }];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await expect(page.locator("#play")).toHaveAccessibleName("Pause");
  await page.keyboard.press("r");
  await step(page, 60);
  expect(await speed()).toBeGreaterThan(2);
  expect(await leftSpin()).toBeLessThan(-0.3);
  await expect(page.locator("#play")).toHaveAccessibleName("Play");
});
