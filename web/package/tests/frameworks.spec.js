// The packed tarball under webpack and Next.js, which are installed for this test alone.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { execute, root, temporaryFolder } from "./support.js";

const tools = ["webpack@5", "webpack-cli@6", "next@16", "react@19", "react-dom@19", "three", "@react-three/fiber@9"];

const files = {
  "package.json": '{ "private": true }',
  // After a second of free fall, a ball's speed is g.
  "fall.mjs": `import { createWorld } from "hazumi";
import { parseScene } from "hazumi/scene";
export async function fall() {
  const world = await createWorld();
  const [ball] = world.addScene(parseScene('{ "arg": "sphere", "physics": {} }')).bodies;
  for (let step = 0; step < 60; ++step) world.step();
  return (-world.state(ball).velocity[1]).toFixed(2);
}`,
  "src/index.js": 'import { fall } from "../fall.mjs"; fall().then((speed) => document.body.append(speed));',
  "webpack.html": '<!doctype html><body><script src="dist/main.js"></script>',
  "next.config.mjs": 'export default { output: "export" };',
  "app/layout.js": "export default ({ children }) => <html><body>{children}</body></html>;",
  "app/page.js": `import { fall } from "../fall.mjs";
import { InBrowser } from "./in-browser.js";
export default async () => <main>server {await fall()}, browser <InBrowser /></main>;`,
  // A server component, so nothing but the package itself marks its components as the client's.
  "app/fiber/page.js": `import { Physics } from "hazumi/react";
import { Ball, Stage } from "./parts.js";
export default () => <Stage><Physics><Ball /></Physics></Stage>;`,
  "app/fiber/parts.js": `"use client";
import { Canvas } from "@react-three/fiber";
import { BallCollider, RigidBody } from "hazumi/react";
export const Stage = ({ children }) => <Canvas>{children}</Canvas>;
export const Ball = () => <>
  <RigidBody position={[0, 2, 0]}><BallCollider args={[0.5]} /></RigidBody>
  <BallCollider args={[0.5]} onCollisionEnter={() => { document.title = "landed"; }} />
</>;`,
  "app/in-browser.js": `"use client";
import { useEffect, useState } from "react";
import { fall } from "../fall.mjs";
export function InBrowser() {
  const [speed, setSpeed] = useState("");
  useEffect(() => void fall().then(setSpeed), []);
  return speed;
}`,
};

let folder;

test.beforeAll(() => {
  folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const [{ filename }] = JSON.parse(
    execute(root, "npm", "pack", "--ignore-scripts", "--json", "--pack-destination", folder),
  );
  execute(folder, "npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", `./${filename}`, ...tools);
});

test.afterAll(() => rmSync(folder, { recursive: true }));

async function open(page, site, name) {
  await page.route("**/*", (route) =>
    route.fulfill({ path: join(folder, site, new URL(route.request().url()).pathname) }),
  );
  await page.goto(`/${name}`);
}

test("it runs bundled by webpack, with no configuration", async ({ page }) => {
  execute(folder, "node_modules/.bin/webpack", "--mode", "production");
  await open(page, ".", "webpack.html");
  await expect(page.locator("body")).toHaveText("9.81");
});

test("it runs in Next.js, on the server and in the browser", async ({ page }) => {
  execute(folder, "env", "NEXT_TELEMETRY_DISABLED=1", "node_modules/.bin/next", "build");
  await open(page, "out", "index.html");
  await expect(page.locator("main")).toHaveText("server 9.81, browser 9.81");
  await page.goto("/fiber.html");
  await expect(page).toHaveTitle("landed");
});
