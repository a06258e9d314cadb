// One app on both libraries, with nothing changed but the import. Each is held to mechanics, not to the other.
import { expect, test } from "@playwright/test";
import * as esbuild from "esbuild";
import { root } from "../support.js";

const g = 9.81;

/** Serves a page that runs a script, bundled with `library` in the place of hazumi/react. */
async function open(page, entry, library) {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: [entry],
    alias: { "hazumi/react": library },
    define: { "process.env.NODE_ENV": '"development"' },
    jsx: "automatic",
    format: "esm",
    bundle: true,
    write: false,
    logLevel: "error",
  });
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.route("**/main.jsx", (route) =>
    route.fulfill({ contentType: "text/javascript", body: outputFiles[0].text }),
  );
  await page.route("**/yard", (route) => route.fulfill({ path: `${root}/examples/react/index.html` }));
  await page.goto("yard");
  return complaints;
}

const near = (value, tolerance) => ({
  asymmetricMatch: (found) => Math.abs(found - value) <= tolerance,
  toAsymmetricMatcher: () => `${value} ± ${tolerance}`,
  $$typeof: Symbol.for("jest.asymmetricMatcher"),
});

for (const library of ["./dist/react.js", "@react-three/rapier"]) {
  test(`the yard obeys mechanics on ${library}`, async ({ page }) => {
    const complaints = await open(page, "web/package/tests/react/yard-page.jsx", library);
    await page.waitForFunction(() => window.outcome);
    const { frames, news, crates } = await page.evaluate(() => window.outcome);
    const last = frames[600];
    const track = (name, axis, from, to) => frames.slice(from, to).map((frame) => frame[name][axis]);
    const angle = ({ quaternion }, axis) => 2 * Math.atan2(quaternion[axis], quaternion[3]);
    const crossings = track("pendulum", "z").flatMap((z, at, all) => (all[at - 1] > -4 && z <= -4 ? at / 60 : []));

    expect({
      crates,
      bounce: Math.max(...track("bouncer", "y", 60, 110)) - 0.5,
      slid: Math.hypot(frames[60].sledge.x - frames[0].sledge.x, frames[60].sledge.y - frames[0].sledge.y),
      glided: last.puck.x + 3,
      rider: last.rider.y,
      sails: angle(frames[120].sails, 2),
      hub: angle(frames[120].hub, 2),
      period: (crossings[2] - crossings[0]) / 2,
      hanging: [last.roped.y, last.sprung.y, last.slider.y],
      marble: [last.marble.x, last.marble.z],
      grains: [last["grain 1"].y, last["grain 2"].y],
      jump: Math.max(...track("hopper", "y")) - 0.7,
      turned: angle(frames[30].hopper, 1),
    }).toEqual({
      crates: [0.5, 0.5, 0.5, 1.5, 1.5, 2.5].map((height) => near(height, 0.02)),
      bounce: near(0.5 ** 2 * 4, 0.1), // e² h
      slid: near((g * (Math.sin(0.5) - 0.2 * Math.cos(0.5))) / 2, 0.05), // a t² / 2
      glided: near((4 / 0.5) * (1 - Math.exp(-5)), 0.15), // v / c (1 - exp(-c t))
      rider: near(1.2 - Math.cos(10) + 0.35, 0.02),
      sails: near(2, 0.05),
      hub: near(2, 0.05),
      period: near(2 * Math.PI * Math.sqrt((2 + (0.4 * 0.25 ** 2) / 2) / g) * (1 + 0.2 ** 2 / 16), 0.03),
      hanging: [4 - 2.5, 4 - 1 - (2 * g) / 20, 4 - 1.5].map((height) => near(height, 0.02)),
      marble: [near(8, 0.1), near(2.5, 0.1)],
      grains: [near(1.7, 0.02), near(0.2, 0.02)],
      jump: near(4 ** 2 / (2 * g), 0.05),
      turned: near(0.5, 0.05),
    });
    expect(news.filter((line) => line === "Puck took the coin")).toHaveLength(1);
    expect([frames[0].coin, last.coin]).toEqual([expect.anything(), undefined]);
    expect(news).toEqual(expect.arrayContaining(["bouncer hit floor", "bouncer fell asleep", "hopper jumped"]));
    expect(complaints).toEqual([]);
  });
}

test("the example draws in Strict Mode, with its colliders", async ({ page }) => {
  await page.setViewportSize({ width: 800, height: 500 });
  const complaints = await open(page, "examples/react/main.jsx", "./dist/react.js");
  await expect(page.locator("output")).toHaveText(/bouncer|Puck|hopper/);
  await page.getByLabel("Paused").check();
  const plain = await page.locator("canvas").screenshot();
  await page.getByLabel("Colliders").check();
  const lined = () => page.locator("canvas").screenshot();
  await expect.poll(async () => (await lined()).length).toBeGreaterThan(1.1 * plain.length);
  expect(complaints).toEqual([]);
});
