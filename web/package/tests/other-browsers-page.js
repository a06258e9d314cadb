// Runs in Firefox and WebKit, which no driver steers: it does its tasks, and posts what it found.

async function until(find) {
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 100));
  return find();
}

async function hashes({ scenes, steps }) {
  const { createWorld } = await import("/dist/index.js");
  const { parseScene } = await import("/dist/scene.js");
  const found = {};
  for (const name of scenes) {
    const scene = parseScene(await (await fetch(`/scenes/${name}`)).text());
    if (scene.softBodies.length > 0) await (await import("/dist/soft.js")).loadSoftEngine();
    const world = await createWorld();
    world.addScene(scene);
    while (world.stepCount() < steps) world.step();
    found[name] = world.hash();
    world.dispose();
  }
  return found;
}

/** Opens a page of the site in a frame, and hands `use` a way to its elements. */
async function inFrame(address, use) {
  const frame = Object.assign(document.createElement("iframe"), {
    src: `/build/site/${address}`,
    width: 360,
    height: 480,
  });
  document.body.append(frame);
  const byId = (id) => frame.contentDocument.getElementById(id);
  const watch = setInterval(() => {
    const notice = byId("notice");
    if (notice?.dataset.word?.startsWith("no")) report({ failure: notice.textContent });
  }, 100);
  await until(() => frame.contentDocument.URL !== "about:blank");
  frame.contentWindow.addEventListener("error", ({ message }) => report({ failure: message }));
  frame.contentWindow.addEventListener("unhandledrejection", ({ reason }) => report({ failure: String(reason) }));
  const found = await use(byId);
  clearInterval(watch);
  frame.remove();
  return found;
}

async function replayScore(byId) {
  await until(() => byId("replay-bar")?.hidden === false);
  byId("skip").click();
  await until(() => byId("menu").open);
  return Number(byId("menu-score").textContent);
}

async function studioTitle(byId) {
  await until(() => Number(byId("timeline")?.max) > 0);
  return byId("title").textContent;
}

function report(found) {
  return fetch("/report", { method: "POST", body: JSON.stringify(found) });
}

try {
  const tasks = await (await fetch("/tasks")).json();
  await report({
    hashes: await hashes(tasks),
    score: await inFrame(`game/index.html#${tasks.link}`, replayScore),
    title: await inFrame(`index.html#v=1&scene=${tasks.scene}`, studioTitle),
  });
} catch (error) {
  await report({ failure: String(error) });
}
