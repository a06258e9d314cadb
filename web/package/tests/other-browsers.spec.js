// Firefox and WebKit give the native bits, play a replay link to its score, and start the studio.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, test } from "@playwright/test";
import { writeLink } from "../../game/src/rules/link.ts";
import { recordingOf } from "../../game/src/rules/record.ts";
import { lostGame } from "../../game/tests/support.js";
import { execute, nativeCommand, root, scenes, temporaryFolder } from "./support.js";

const steps = 60;
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Each gives the command that opens an address, with `home` for its files. */
const browsers = {
  Firefox(address, home) {
    const preferences = {
      // Whatever it would ask of other hosts goes to the test's server, which has none of it.
      "network.proxy.type": 1,
      "network.proxy.http": address.hostname,
      "network.proxy.http_port": Number(address.port),
      "network.proxy.ssl": address.hostname,
      "network.proxy.ssl_port": Number(address.port),
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.dns.disabled": true,
      "network.connectivity-service.enabled": false,
      "webgl.force-enabled": true, // in software
      "browser.aboutwelcome.enabled": false,
      "browser.preonboarding.enabled": false,
      "datareporting.policy.dataSubmissionEnabled": false,
    };
    const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`);
    writeFileSync(join(home, "user.js"), lines.join("\n"));
    return [process.env.FIREFOX ?? "firefox-esr", "--no-remote", "--profile", home, address.href];
  },
  WebKit(address) {
    const debian = () => execute(root, "sh", "-c", "echo /usr/lib/*/webkit2gtk-4.1/MiniBrowser").trim();
    return [process.env.MINIBROWSER ?? debian(), address.href];
  },
};

/** Serves the checkout and the page's tasks. It emits "report" with what the page posts. */
async function serve(tasks) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(root, pathname);
    if (pathname === "/report") server.emit("report", await json(request));
    const page = '<!doctype html><body><script type="module" src="/web/package/tests/other-browsers-page.js"></script>';
    const own = { "/start.html": page, "/tasks": JSON.stringify(tasks), "/report": "" }[pathname];
    const body = own ?? (extname(file) && existsSync(file) ? readFileSync(file) : undefined);
    response.writeHead(body === undefined ? 404 : 200, { "content-type": types[extname(file)] ?? "text/plain" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

let tasks;
let expected;

test.beforeAll(async () => {
  const game = (await lostGame("3d")).at(-1);
  const hashOf = (name) =>
    JSON.parse(nativeCommand("run", `scenes/${name}`, "--steps", `${steps}`, "--json").stdout).hash;
  tasks = { scenes, steps, link: writeLink(recordingOf(game)), scene: "ramps" };
  expected = {
    hashes: Object.fromEntries(scenes.map((name) => [name, hashOf(name)])),
    score: game.score,
    title: JSON.parse(readFileSync(join(root, "scenes/ramps.json"), "utf8")).title,
  };
});

/** Undoes what a test started, also after a time-out. */
let tidyUp;
test.afterEach(() => tidyUp?.());

for (const [name, commandFor] of Object.entries(browsers)) {
  test(`${name} has the native hashes, replays a game to its score, and runs the studio`, async () => {
    const server = await serve(tasks);
    const home = temporaryFolder();
    const command = commandFor(new URL(`http://127.0.0.1:${server.address().port}/start.html`), home);
    // WebKit takes the locale C for English, but from C.UTF-8 it makes a language tag that Intl refuses.
    const env = { ...process.env, HOME: home, TMPDIR: home, LC_ALL: "C" };
    const browser = spawn("xvfb-run", ["--auto-servernum", ...command], { env, detached: true, stdio: "ignore" });
    const ended = once(browser, "exit").then(([status]) => [{ failure: `${command[0]} ended with status ${status}` }]);
    tidyUp = async () => {
      if (browser.exitCode === null) process.kill(-browser.pid); // its whole group, with the X server
      await ended;
      server.close().closeAllConnections();
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    };
    expect(await Promise.race([once(server, "report"), ended])).toEqual([expected]);
  });
}
