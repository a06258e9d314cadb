// Soft bodies.
import {
  createWorld,
  type SceneSoftBody,
  type SceneTie,
  type SoftBodyDef,
  type SoftBodyId,
  type SoftBodyState,
  type SoftEvent,
  type SoftHit,
  type SoftPoint,
  type SoftTie,
  type SoftTouch,
  type SoftType,
} from "hazumi";
import { loadSoftEngine } from "hazumi/soft";
import { SoftMesh } from "hazumi/three";

await loadSoftEngine();
const world = await createWorld();
const type: SoftType = "rope";
const tie: SoftTie = { point: 2, body: world.addBody({ position: [0, -2, 0] }) };
const rope: SoftBodyId = world.addSoftBody({ type, points: [0, 0, 0, 0, -1, 0, 0, -2, 0], pinned: [0], ties: [tie] });
world.movePoint(rope, 0, [0, 0, 0]);
world.releasePoint(rope, 2);
world.tiePoint(rope, 2, tie.body);
world.pushPoint(rope, 1, [0, 0, 0]);
world.setRopeLength(rope, 2);
world.setWind(rope, [0, 0, 0]);
world.step();
world.copyPoints(rope, new Float32Array(9));
new SoftMesh(world, rope).update();

const def: SoftBodyDef = world.describe(rope);
const state: SoftBodyState = world.state(rope);
const point: SoftPoint = world.softPoint(rope, 2);
const touches: SoftTouch[] = world.softTouches(rope);
const hit: SoftHit | undefined = world.castSoftRay({ origin: [1, -1, 0], direction: [-1, 0, 0] });
const events: SoftEvent[] = world.softEvents();
if (events.length > 0 || def.twisting !== 0 || def.shear !== undefined) throw new Error("the rope has met something");
const ties: SceneTie[] = [];
const entry: SceneSoftBody | undefined = world.captureScene().softBodies?.[0];
const sound = def.mass === 1 && state.points === 3 && point.held && touches.length === 1 && hit?.point === 1;
if (!sound || entry?.ties.concat(ties).length !== 1 || world.tears(rope).length > 0)
  throw new Error("the rope is amiss");
world.removeSoftBody(rope);
if (world.contains(rope) || world.softBodies().length > 0) throw new Error("the rope is still there");
