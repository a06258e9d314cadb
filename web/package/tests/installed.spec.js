// The packed tarball, installed outside the checkout and used as its users would.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { execute, nativeCommand, root, scenes, temporaryFolder } from "./support.js";

// After a second of free fall, a ball's speed is g.
const fall = (from) => `import { createWorld } from "${from}";
const speed = createWorld().then((world) => {
  const ball = world.addBody({ shape: { type: "sphere" } });
  for (let step = 0; step < 60; ++step) world.step();
  return (-world.state(ball).velocity[1]).toFixed(2);
});\n`;

const withWorker = (from, worker) => `${fall(from)}
const worker = new Worker(new URL("./${worker}", import.meta.url), { type: "module" });
worker.onmessage = async ({ data }) => { document.body.textContent = \`page \${await speed}, worker \${data}\`; };`;

const html = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="./${script}"></script>`;
const installed = "./node_modules/hazumi/dist/index.js";

const files = {
  "package.json": '{ "type": "module" }',
  "node.js": `${fall("hazumi")}console.log(await speed);`,
  "index.html": html("main.js"),
  "main.js": withWorker("hazumi", "worker.js"),
  "worker.js": `${fall("hazumi")}speed.then((value) => postMessage(value));`,
  "plain.html": html("plain.js"),
  "plain.js": withWorker(installed, "plain-worker.js"),
  "plain-worker.js": `${fall(installed)}speed.then((value) => postMessage(value));`,
  "esbuild.html": html("bundled/main.js"),
};

let folder;
let server;
const served = (path) => `http://127.0.0.1:${server.address().port}/${path}`;

test.beforeAll(async () => {
  folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const [{ filename }] = JSON.parse(
    execute(root, "npm", "pack", "--ignore-scripts", "--json", "--pack-destination", folder),
  );
  execute(folder, "npm", "install", "--offline", "--no-audit", `./${filename}`);

  server = createServer(({ url }, response) => {
    const path = join(folder, new URL(url, "http://localhost").pathname);
    response.writeHead(existsSync(path) ? 200 : 404, {
      "content-type": url.endsWith(".js") ? "text/javascript" : "text/html",
    });
    response.end(existsSync(path) ? readFileSync(path) : "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
});

test.afterAll(() => {
  server?.close();
  rmSync(folder, { recursive: true });
});

async function expectFall(page, address) {
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  await page.goto(address);
  await expect(page.locator("body")).toHaveText("page 9.81, worker 9.81");
  expect(complaints).toEqual([]);
}

test("it installs with no dependency and no install script, and runs in Node", () => {
  const lock = JSON.parse(readFileSync(join(folder, "package-lock.json")));
  expect(Object.keys(lock.packages)).toEqual(["", "node_modules/hazumi"]);
  expect(lock.packages["node_modules/hazumi"].hasInstallScript).toBeUndefined();
  expect(execute(folder, process.execPath, "node.js")).toBe("9.81\n");
  const summary = execute(folder, "node_modules/.bin/hazumi", "run", join(root, "scenes/ramps.json"), "--json");
  expect(JSON.parse(summary)).toMatchObject({ steps: 600, threads: 1 });
});

test("it runs in a plain module script and its worker", ({ page }) => expectFall(page, served("plain.html")));

test("it runs bundled by esbuild", async ({ page }) => {
  await esbuild.build({
    absWorkingDir: folder,
    entryPoints: ["main.js", "worker.js"],
    bundle: true,
    format: "esm",
    outdir: "bundled",
  });
  await expectFall(page, served("esbuild.html"));
});

test("it runs built by Vite", async ({ page }) => {
  await vite.build({ root: folder, base: "./", logLevel: "error" });
  await expectFall(page, served("dist/index.html"));
});

test("it runs under Vite's development server", async ({ page }) => {
  const development = await vite.createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1" } });
  try {
    await development.listen();
    await expectFall(page, development.resolvedUrls.local[0]);
  } finally {
    await development.close();
  }
});

test("the manual's programs pass a strict tsc, and run", () => {
  mkdirSync(join(folder, "node_modules/@types"));
  for (const name of ["three", "@types/three"])
    symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name));
  const manual = readFileSync(join(root, "docs/typescript.md"), "utf8");
  const names = [...manual.matchAll(/```ts\n(.*?)```/gs)].map(([, program], index) => {
    writeFileSync(join(folder, `manual${index}.ts`), program);
    return `manual${index}`;
  });
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022"];
  execute(folder, process.execPath, ...tsc, ...names.map((name) => `${name}.ts`));
  const printed = names.map((name) => execute(folder, process.execPath, `${name}.js`));
  expect(printed).toEqual([
    expect.stringMatching(/^hit at 8\.9 m\/s/),
    "staleHandle\n",
    expect.stringMatching(/^2\.9/),
    "",
    "true\n",
  ]);
});

/** Runs here in Node, and as text in Chromium. */
async function hashAfter({ address, json, steps }) {
  const { createWorld } = await import(address);
  const { parseScene } = await import(address.replace(/index\.js$/, "scene.js"));
  const world = await createWorld();
  world.addScene(parseScene(json));
  while (world.stepCount() < steps) world.step();
  const hash = world.hash();
  world.dispose();
  return hash;
}

test("every scene has its native hash in Node and in Chromium", async ({ page }) => {
  test.setTimeout(600_000);
  await page.goto(served("plain.html"));
  const steps = 180;
  for (const name of scenes) {
    const { hash } = JSON.parse(nativeCommand("run", `scenes/${name}`, "--steps", `${steps}`, "--json").stdout);
    const json = readFileSync(join(root, "scenes", name), "utf8");
    const hashes = await Promise.all([
      page.evaluate(hashAfter, { address: served(installed), json, steps }),
      hashAfter({ address: join(folder, installed), json, steps }),
    ]);
    expect.soft(hashes, name).toEqual([hash, hash]);
  }
});
