// The ways to load the engine from a file, and a Synchronizer with a root.
import { loadEngine, loadEngineFrom, World } from "hazumi";
import { Synchronizer } from "hazumi/three";
import { Group } from "three";

await loadEngine();
// The engine is loaded already, so neither of these is fetched.
await loadEngine(new URL("file:///engine.wasm"));
await loadEngineFrom("engine.wasm");
new Synchronizer(new World(), new Group().clone()).update();
