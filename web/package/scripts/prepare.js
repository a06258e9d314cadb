// npm runs this before it packs the package, and when it installs it from git: both need a build. It also runs it
// after `npm install` in a checkout, which must succeed without the toolchain.
import { realpathSync } from "node:fs";

const { npm_command: command = "", npm_config_local_prefix: project = "." } = process.env;
const installsInCheckout =
  realpathSync(project) === realpathSync(".") && !["pack", "publish", "run", "run-script"].includes(command);
if (!installsInCheckout) await import("./build.js");
