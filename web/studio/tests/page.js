// What the studio's and the game's browser tests share.
import { test as base, expect } from "@playwright/test";

/** A test that fails if the page throws, or writes a warning or an error to the console. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("console", (message) => {
      // The software renderer remarks on every picture that is read back.
      const isComplaint = ["warning", "error"].includes(message.type()) && !message.text().includes("GPU stall");
      if (isComplaint) complaints.push(message.text());
    });
    await use(page);
    expect(complaints).toEqual([]);
  },
});

/**
 * Puts the page's animation frames under the test's control, as drawing in software is slow.
 * Returns a function that runs `count` frames, each `ms` long.
 */
export async function takeOverFrames(page) {
  await page.addInitScript(() => {
    let waiting = [];
    let now = 0;
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.runFrames = (count, ms) => {
      for (let frame = 0; frame < count; frame++) {
        const due = waiting;
        waiting = [];
        now += ms;
        for (const callback of due) callback(now);
      }
    };
  });
  return (count = 1, ms = 100) => page.evaluate(([count, ms]) => window.runFrames(count, ms), [count, ms]);
}

export function withoutWebGl(page) {
  return page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...options);
    };
  });
}

/** Presses a finger at the first point, slides it through the rest, runs `whileDown`, and lifts it. */
export async function touch(page, points, whileDown = async () => {}) {
  const browser = await page.context().newCDPSession(page);
  for (const [index, point] of points.entries()) {
    await browser.send("Input.dispatchTouchEvent", {
      type: index === 0 ? "touchStart" : "touchMove",
      touchPoints: [point],
    });
  }
  await whileDown();
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
