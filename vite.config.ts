// The site: the studio at its root and the games in folders, with relative links so that any sub-path serves.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

const inProject = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Vite would put the studio's page under studio/, where its source is. */
const studioAtRoot: Plugin = {
  name: "studio-at-root",
  enforce: "post",
  configureServer(server) {
    server.middlewares.use((request, _response, next) => {
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      if (existsSync(inProject(`web/studio${pathname}`))) request.url = `/studio${request.url}`;
      next();
    });
  },
  generateBundle(_options, bundle) {
    const page = bundle["studio/index.html"];
    if (page?.type !== "asset") return;
    delete bundle[page.fileName];
    this.emitFile({ type: "asset", fileName: "index.html", source: `${page.source}`.replaceAll('="../', '="./') });
  },
};

export default defineConfig({
  root: inProject("web"),
  publicDir: inProject("web/studio/public"),
  base: "./",
  appType: "mpa",
  plugins: [studioAtRoot],
  // Vite would look ahead for the studio's script at the root, and log that it is missing.
  server: { host: "127.0.0.1", open: true, preTransformRequests: false },
  preview: { host: "127.0.0.1", open: false },
  worker: { format: "es" },
  build: {
    outDir: inProject("build/site"),
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500, // kB; the pages share one chunk, of three.js and the engine
    rolldownOptions: { input: ["studio", "game", "courtyard"].map((page) => inProject(`web/${page}/index.html`)) },
  },
});
