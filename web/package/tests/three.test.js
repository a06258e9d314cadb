import { loadEngine, World } from "hazumi";
import { parseScene } from "hazumi/scene";
import { colorFromCss, geometryFromShape, SceneMeshes, Synchronizer, shapeFromGeometry } from "hazumi/three";
import {
  BatchedMesh,
  BoxGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  Quaternion,
  Raycaster,
  TorusGeometry,
  Vector3,
} from "three";
import { expect, test } from "vitest";

await loadEngine();

test("a geometry weighs what its solid does, indexed or not", () => {
  const world = new World();
  const box = new BoxGeometry(1, 2, 3);
  for (const shape of [shapeFromGeometry(box), shapeFromGeometry(box.toNonIndexed()), shapeFromGeometry(box, "hull")]) {
    expect(world.massProperties(world.addBody({ shape, density: 10 })).mass).toBeCloseTo(60, 3);
  }
});

test("a ring keeps its hole, unless its hull is asked for", () => {
  const through = (type) => {
    const world = new World();
    world.addBody({ shape: shapeFromGeometry(new TorusGeometry(1, 0.2, 6, 12), type) });
    return world.castRay({ origin: [0, 0, 5], direction: [0, 0, -1] }) === undefined;
  };
  expect([through("mesh"), through("hull")]).toEqual([true, false]);
});

test("a shape's geometry has its size", () => {
  const geometry = geometryFromShape({ type: "box", size: [2, 4, 6], offset: [1, 0, 0] });
  geometry.computeBoundingBox();
  expect(geometry.boundingBox.max.toArray()).toEqual([2, 2, 3]);
});

test("meshes and instances follow their bodies, and are hidden with them", () => {
  const world = new World({ gravity: [0, 0, 0] });
  const synchronizer = new Synchronizer(world);
  const [first, second] = [0, 5].map((y) =>
    world.addBody({ position: [0, y, 0], velocity: [6, 0, 0], scale: [2, 2, 2] }),
  );
  const mesh = new Mesh();
  const instances = new InstancedMesh(new BoxGeometry(), undefined, 1);
  synchronizer.add(first, mesh);
  synchronizer.addInstance(second, instances, 0);
  world.step();
  synchronizer.update();
  expect(mesh.position.x).toBeCloseTo(0.1);

  world.removeBody(first);
  world.step();
  synchronizer.update();
  expect(mesh.visible).toBe(false);
  const matrix = new Matrix4();
  instances.getMatrixAt(0, matrix);
  expect(new Vector3(1, 0, 0).applyMatrix4(matrix).toArray()).toEqual([expect.closeTo(2.2), 5, 0]);
});

/** Where a body that starts at (0, y, 0), turned a quarter about z, has its point (1, 0, 0) after one step. */
function flyingBody(world, y) {
  const body = world.addBody({
    position: [0, y, 0],
    rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
    velocity: [60, 0, 0],
  });
  return { body, tip: [1, y + 1, 0].map((value) => expect.closeTo(value, 4)) };
}

const tipOf = (matrix) => new Vector3(1, 0, 0).applyMatrix4(matrix).toArray();

test("objects and instances are drawn at their bodies, whatever their parents do", () => {
  const world = new World({ gravity: [0, 0, 0] });
  const synchronizer = new Synchronizer(world);
  const [rider, carrier, instanced, batched] = [0, 3, 6, 9].map((y) => flyingBody(world, y));
  const [riderMesh, carrierMesh] = [new Mesh(), new Mesh()];
  const instances = new InstancedMesh(new BoxGeometry(), undefined, 1).translateZ(4);
  const batch = new BatchedMesh(1, 24, 36);
  const outer = new Group().add(new Group().rotateX(0.7).add(carrierMesh.add(riderMesh, instances), batch));
  carrierMesh.scale.setScalar(0.5);
  synchronizer.add(rider.body, riderMesh); // before its parent
  synchronizer.add(carrier.body, carrierMesh);
  synchronizer.addInstance(instanced.body, instances, 0);
  synchronizer.addInstance(batched.body, batch, batch.addInstance(batch.addGeometry(new BoxGeometry())));

  outer.translateX(10).rotateY(1).scale.setScalar(2);
  world.step();
  synchronizer.update();
  outer.updateMatrixWorld();
  expect([tipOf(riderMesh.matrixWorld), tipOf(carrierMesh.matrixWorld)]).toEqual([rider.tip, carrier.tip]);
  for (const [mesh, { tip }] of [
    [instances, instanced],
    [batch, batched],
  ]) {
    const matrix = new Matrix4();
    mesh.getMatrixAt(0, matrix);
    expect(tipOf(matrix.premultiply(mesh.matrixWorld))).toEqual(tip);
  }
});

test("an object whose matrix is set by hand moves too, at that matrix's scale", () => {
  const world = new World({ gravity: [0, 0, 0] });
  const synchronizer = new Synchronizer(world);
  const mesh = Object.assign(new Mesh(), { matrixAutoUpdate: false });
  mesh.matrix.compose(new Vector3(), new Quaternion(), new Vector3(3, 3, 3));
  synchronizer.add(flyingBody(world, 0).body, mesh);
  world.step();
  synchronizer.update();
  mesh.updateMatrixWorld();
  expect(tipOf(mesh.matrixWorld)).toEqual([1, 3, 0].map((value) => expect.closeTo(value, 4)));
});

test("a scene's meshes move with their group, and a clone shows them as they stood", () => {
  const scene = parseScene('{ "arg": "box", "initVel": [60, 0, 0], "physics": {} }');
  const world = new World();
  const meshes = new SceneMeshes(world, scene, world.addScene(scene)).translateX(10);
  const copy = new Group().add(meshes).clone().children[0];
  world.step();
  meshes.update();
  const xOf = (group) => group.position.x + group.children[0].instanceMatrix.array[12];
  expect([xOf(meshes), xOf(copy)]).toEqual([expect.closeTo(11), 10]);
});

test("a scene's equal shapes share a mesh, and a ray picks the one that has moved there", () => {
  const ball = (name, x, more) => ({ name, type: "primitive", arg: "sphere", initPos: [x, 0, 0], ...more });
  const objects = [
    ball("drawn", -5),
    ball("thrown", 5, { initVel: [600, 0, 0], physics: {} }),
    { type: "primitive", arg: "box" },
  ];
  const scene = parseScene(JSON.stringify({ world: { gravity: [0, 0, 0] }, objects }));
  const world = new World();
  const ids = world.addScene(scene);
  const meshes = new SceneMeshes(world, scene, ids);
  expect(meshes.children.map((mesh) => mesh.count)).toEqual([2, 1]);

  const pick = (x) =>
    meshes.pick(new Raycaster(new Vector3(x, 9, 0.1), new Vector3(0, -1, 0)).intersectObject(meshes)[0]);
  expect(pick(-5.1)).toEqual({ thing: scene.objects[0], body: undefined });
  world.step();
  meshes.update();
  expect(pick(15.1).body).toBe(ids.bodies[1]);
  meshes.dispose();
});

test("colours are read as CSS reads them, and an unknown one is the viewer's to choose", () => {
  const reds = ["Red", "#f00", "#f008", "#ff000080", "rgb(255 0 0)", "rgba(100%, 0%, 0%, .5)", "hsl(360deg 100% 50%)"];
  expect(reds.map((css) => colorFromCss(css).getHexString())).toEqual(reds.map(() => "ff0000"));
  expect(colorFromCss("rgb(18 52 86 / 1)").getHexString()).toBe("123456");
  for (const css of ["gren", "", "constructor", "#ff000", "rgb(1 2)"]) expect(colorFromCss(css)).toBeUndefined();
});

test("each finish of a scene has its own material", () => {
  const world = new World();
  const objects = ["matte", "metal", "glass", "wood", "wood"].map((finish) => ({ arg: "box", finish }));
  const scene = parseScene(JSON.stringify(objects));
  const { children } = new SceneMeshes(world, scene, world.addScene(scene));
  expect(children.map(({ count, material }) => [count, material.metalness, material.transparent])).toEqual([
    [1, 0, false],
    [1, 1, false],
    [1, 0, true],
    [2, 0, false],
  ]);
});

test("a mirrored object is simulated and drawn mirrored, with its faces outward", () => {
  const shape = { type: "box", meta: { offset: [3, 0, 0] } };
  const scene = parseScene(JSON.stringify({ initScale: [-1, 1, 1], physics: { fixed: true, shape } }));
  const world = new World();
  const meshes = new SceneMeshes(world, scene, world.addScene(scene));
  meshes.update();
  expect(world.castRay({ origin: [-3.1, 9, 0.2] }).distance).toBeCloseTo(8.5);
  const [drawn] = new Raycaster(new Vector3(-3.1, 9, 0.2), new Vector3(0, -1, 0)).intersectObject(meshes);
  expect(drawn.distance).toBeCloseTo(8.5);
  const matrix = new Matrix4();
  drawn.object.getMatrixAt(0, matrix);
  expect(matrix.determinant()).toBeGreaterThan(0); // or the graphics card would cull the near faces
});
