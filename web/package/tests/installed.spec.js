// The packed tarball, installed outside the checkout and used as its users would.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";
import { brotliCompressSync } from "node:zlib";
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
  "empty.html": '<!doctype html><link rel="icon" href="data:,">',
  "strict.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="script-src 'self'">${html("strict.js")}`,
  "strict.js": `import { loadEngine } from "${installed}";
import { parseScene } from "./node_modules/hazumi/dist/scene.js";
const tries = [loadEngine, () => loadEngine("./node_modules/hazumi/dist/engine.wasm"), async () => parseScene("[]")];
for (const attempt of tries) document.body.appendChild(document.createElement("p")).append(await attempt().catch(String));`,
  "streamed.js": `import { loadEngineFrom, World } from "hazumi";
await loadEngineFrom("./node_modules/hazumi/dist/engine.wasm");
document.body.textContent = new World().settings().substeps > 0 ? "ready" : "broken";`,
  "streamed.html": html("bundled/streamed.js"),
  "compiled.js": `import { readFileSync } from "node:fs";
import { loadEngine } from "hazumi";
const module = await WebAssembly.compile(readFileSync(new URL(import.meta.resolve("hazumi/engine.wasm"))));
WebAssembly.compile = WebAssembly.compileStreaming = undefined;
await loadEngine(module);
await import("./node.js");`,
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

test("it takes a compiled module, and then compiles nothing", () => {
  expect(execute(folder, process.execPath, "compiled.js")).toBe("9.81\n");
});

test("it streams the engine from an address, and the bundle then holds no copy of it", async ({ page }) => {
  const options = {
    absWorkingDir: folder,
    entryPoints: ["streamed.js"],
    bundle: true,
    format: "esm",
    outdir: "bundled",
  };
  await esbuild.build(options);
  expect(readFileSync(join(folder, "bundled/streamed.js"), "utf8")).not.toMatch(/[\w+/]{1000}/);
  await page.goto(served("streamed.html"));
  await expect(page.locator("body")).toHaveText("ready");
});

test("a wrong address or a module of another build is named, and the next try may succeed", async ({ page }) => {
  await page.goto(served("empty.html"));
  const messages = await page.evaluate(async (address) => {
    const { loadEngine } = await import(address);
    const other = new WebAssembly.Module(new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]));
    const messages = [];
    for (const source of ["gone.wasm", "empty.html", other, undefined])
      messages.push(await loadEngine(source).catch(String));
    return messages;
  }, served(installed));
  const expected = [/gone\.wasm.*404/, /empty\.html: cannot load/, /not the engine\.wasm of this build/];
  expect(messages).toEqual([...expected.map((words) => expect.stringMatching(words)), undefined]);
});

test("a content security policy that forbids WebAssembly is named as the cause", async ({ page }) => {
  await page.goto(served("strict.html"));
  await expect(page.locator("p")).toContainText(Array(3).fill("add 'wasm-unsafe-eval' to the script-src"));
});

test("too many worlds are named as the cause, and disposing them makes room", async ({ page }) => {
  await page.goto(served("empty.html"));
  const outcome = await page.evaluate(async (address) => {
    const { createWorld } = await import(address);
    const worlds = [];
    try {
      while (worlds.length < 2000) worlds.push(await createWorld());
    } catch ({ code, message }) {
      for (const world of worlds) world.dispose();
      return { code, message, steps: (await createWorld()).stepCount() };
    }
  }, served(installed));
  expect(outcome).toEqual({ code: "limitExceeded", message: expect.stringContaining("dispose()"), steps: 0 });
});

test("the engine's download is at most 520 KB under brotli", async () => {
  const options = { absWorkingDir: folder, entryPoints: ["worker.js"], bundle: true, minify: true, write: false };
  const { outputFiles } = await esbuild.build(options);
  expect(brotliCompressSync(outputFiles[0].contents).length).toBeLessThanOrEqual(520_000);
});

test("every link in the tarball's manual leads to something that it ships", () => {
  const shipped = join(folder, "node_modules/hazumi");
  const pages = readdirSync(shipped, { recursive: true }).filter((name) => name.endsWith(".md"));
  const links = pages.flatMap((page) =>
    [...readFileSync(join(shipped, page), "utf8").matchAll(/\]\(([^):#\s]+)[#)]/g)].map(([, to]) =>
      join(dirname(page), to),
    ),
  );
  expect(links).toContain("docs/joints.md");
  expect(links.filter((link) => !existsSync(join(shipped, link)))).toEqual([]);
});

test("the worker example draws between the worker's steps", async ({ page }) => {
  const example = join(folder, "worker-example");
  cpSync(join(folder, "node_modules/hazumi/examples/worker"), example, { recursive: true });
  await vite.build({ root: example, base: "./", logLevel: "error" });
  await page.addInitScript(() => {
    window.steps = [];
    window.requestAnimationFrame = (draw) => Object.assign(window, { draw });
    CanvasRenderingContext2D.prototype.arc = (_x, y) => window.heights.push(y);
    window.Worker = class extends Worker {
      set onmessage(listener) {
        super.onmessage = (event) => window.steps.length < 2 && window.steps.push(event.data) && listener(event);
      }
    };
  });
  await page.goto(served("worker-example/dist/index.html"));
  await expect.poll(() => page.evaluate(() => window.steps.length)).toBe(2);
  const { from, to, drawn } = await page.evaluate(() => {
    const [from, to] = window.steps;
    window.heights = [];
    window.draw(((from.time + to.time) / 2 + 2 * from.deltaTime) * 1000 - performance.timeOrigin);
    return { from: from.poses[1], to: to.poses[1], drawn: window.heights[0] };
  });
  expect(to).toBeLessThan(from);
  expect((drawn - from) / (to - from)).toBeCloseTo(0.5, 2);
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
  const scene = parseScene(json);
  if (scene.softBodies.length > 0) await (await import(address.replace(/index\.js$/, "soft.js"))).loadSoftEngine();
  const world = await createWorld();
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
