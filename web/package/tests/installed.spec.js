// The packed tarball, installed outside the checkout and used as its users would.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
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
  mkdirSync(join(folder, "node_modules/@types"));
  for (const name of ["three", "@types/three"]) {
    symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name));
  }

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

/** Compiles programs, given by name, with a strict tsc against the package's types. Returns what each prints. */
function runTypeScript(programs) {
  const names = Object.keys(programs);
  for (const name of names) writeFileSync(join(folder, `${name}.ts`), programs[name]);
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022"];
  execute(folder, process.execPath, ...tsc, ...names.map((name) => `${name}.ts`));
  return Object.fromEntries(names.map((name) => [name, execute(folder, process.execPath, `${name}.js`)]));
}

const read = (path) => readFileSync(join(root, path), "utf8");
const filesIn = (path, ending) =>
  readdirSync(join(root, path)).flatMap((name) => (name.endsWith(ending) ? join(path, name) : []));

test("the manual's programs pass a strict tsc, and run", () => {
  const programs = [...filesIn(".", ".md"), ...filesIn("docs", ".md")].flatMap((page) =>
    [...read(page).matchAll(/```ts\n(.*?)```/gs)].map(([, code], index) => [`${basename(page, ".md")}-${index}`, code]),
  );
  expect(runTypeScript(Object.fromEntries(programs))).toMatchObject({
    "typescript-0": expect.stringMatching(/^hit at 8\.9 m\/s/),
    "typescript-1": "staleHandle\n",
    "typescript-2": "coin taken\n",
    "typescript-3": expect.stringMatching(/^2\.9/),
    "typescript-5": "true\n",
  });
});

test("the programs of earlier releases still compile and run, and between them use every name", () => {
  const programs = filesIn("tests/release", ".ts").map((path) => [basename(path, ".ts"), read(path)]);
  runTypeScript(Object.fromEntries(programs));

  const declarations = ["dist", "dist/types", "dist/three"].flatMap((path) => filesIn(path, ".d.ts")).map(read);
  const exportOrMethod = /(?<=^export (declare \w+|type|interface) )\w+|(?<=^ {4})(?!constructor)\w+(?=\()/gm;
  const names = declarations.join("\n").match(exportOrMethod);
  const used = new Set(programs.join().match(/\w+/g));
  expect(names.length).toBeGreaterThan(150);
  expect(names.filter((name) => !used.has(name))).toEqual([]);
});

/** Runs here in Node, and as text in Chromium. */
async function outcomeOf({ address, json, steps }) {
  const { createWorld } = await import(address);
  const { parseScene, sceneId } = await import(address.replace(/index\.js$/, "scene.js"));
  const world = await createWorld();
  const scene = parseScene(json);
  world.addScene(scene);
  while (world.stepCount() < steps) world.step();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", world.saveState(sceneId(scene))));
  const outcome = { hash: world.hash(), state: btoa(String.fromCharCode(...digest)) };
  world.dispose();
  return outcome;
}

test("every scene has its native hash and its native saved state, in Node and in Chromium", async ({ page }) => {
  await page.goto(served("plain.html"));
  const steps = 180;
  const stateFile = join(folder, "native.state");
  for (const name of scenes) {
    const { stdout } = nativeCommand(
      "run",
      `scenes/${name}`,
      "--steps",
      `${steps}`,
      "--json",
      "--save-state",
      stateFile,
    );
    const state = createHash("sha256").update(readFileSync(stateFile)).digest("base64");
    const native = { hash: JSON.parse(stdout).hash, state };
    const json = read(`scenes/${name}`);
    const outcomes = await Promise.all([
      page.evaluate(outcomeOf, { address: served(installed), json, steps }),
      outcomeOf({ address: join(folder, installed), json, steps }),
    ]);
    expect.soft(outcomes, name).toEqual([native, native]);
  }
});
