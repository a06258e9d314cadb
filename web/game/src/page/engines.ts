// Only Jelly needs the engine with soft bodies, so that is fetched when it is first asked for.

import type { Mode } from "../rules/fruits.ts";

export async function loadEngineFor(mode: Mode): Promise<void> {
  if (mode !== "jelly") return;
  const { loadSoftEngine } = await import("hazumi/soft");
  await loadSoftEngine();
}
