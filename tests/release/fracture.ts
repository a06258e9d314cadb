// Things that break, and how they are drawn.
import type { Bonds, Breakable, Debris, DebrisFace, Fracture, FracturePattern, Input } from "hazumi";
import { createWorld } from "hazumi";
import { type DebrisLook, DebrisMeshes } from "hazumi/three";
import { BoxGeometry, Mesh, MeshBasicMaterial } from "three";

const pattern: FracturePattern = "splinters";
const bonds: Input<Bonds> = { tension: 1e6, compression: 2e7, shear: 1e6, cracks: [] };
const breakable: Input<Breakable> = { pieces: 4, speed: 3, strength: 1e6, pattern, grain: [0, 1, 0], depth: 2 };

const world = await createWorld({ maxDebris: 100 });
world.addBody({ shape: { type: "compound", parts: [{ shape: { type: "box" } }] }, breakable: { bonds } });
const log = world.addBody({ shape: { type: "box" }, breakable: { ...breakable, minSize: 0.01, lifetime: 5 } });
const look: DebrisLook = { outside: new Mesh(new BoxGeometry()), inside: new MeshBasicMaterial() };
const meshes = new DebrisMeshes(world, () => look);

const [piece = log] = world.breakBody(log, [0, 0, 0], 0);
const faces: DebrisFace[] = world.debrisFaces(piece);
world.cutBody(piece, world.state(piece).position, [0, 1, 0]);
world.step();
meshes.update();
const events: Fracture[] = world.fractures();
const debris: Debris[] = world.debris();
if (events.length !== 2 || debris.length !== 5 || !faces.some((face) => face.fresh) || meshes.pieceOf(meshes))
  throw new Error("the log did not break");
meshes.dispose();
