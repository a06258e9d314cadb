import { defineConfig } from "@playwright/test";

const port = Number(process.env.HAZUMI_TEST_PORT ?? 4317);

// The tests use the built site, served under a sub-path: go to "./" or "game/", not to "/".
const baseURL = `http://127.0.0.1:${port}/hazumi/`;

export default defineConfig({
  testDir: "web",
  testMatch: "**/*.spec.{js,ts}",
  outputDir: "build/browser-tests",
  // Drawing in software on a busy machine takes many times as long as usual.
  timeout: 900_000,
  expect: { timeout: 90_000 },
  workers: 1,
  reporter: "list",
  use: {
    baseURL,
    deviceScaleFactor: 0.5, // a quarter of the pixels to draw, with the same layout
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--enable-unsafe-swiftshader"],
    },
  },
  webServer: {
    command: `vite build --logLevel warn && vite preview --base /hazumi/ --port ${port} --strictPort`,
    url: baseURL,
    timeout: 300_000,
  },
});
