import { createWorld } from "hazumi";
import { parseScene, writeScene } from "hazumi/scene";
import { shapeFromGeometry } from "hazumi/three";
import { IcosahedronGeometry, PlaneGeometry } from "three";
import { expect, test } from "vitest";
import { parseNumber } from "../src/common/numbers.ts";
import { SceneReader } from "../src/simulation/reader.ts";
import { remove, setValue } from "../src/text/edits.ts";
import { addObject, duplicateEntry, entriesOf, removeEntry, setKey } from "../src/text/entries.ts";
import { withMeshFiles } from "../src/text/mesh-files.ts";
import { placeAt } from "../src/text/schema.ts";
import { starters } from "../src/text/starters.ts";
import { parseTree } from "../src/text/tree.ts";

const namesIn = (text) => parseScene(text).objects.map(({ name }) => name);
const box = { name: "new", physics: { shape: { type: "box" } } };

test("an edit changes only its value, and keeps comments and layout", () => {
  expect(setValue('{ "a": [1, /* up */ 2.0, 3] } // "a": 1', ["a"], [5, 2, 7])).toBe(
    '{ "a": [5, /* up */ 2.0, 7] } // "a": 1',
  );
  expect(setValue('{\n\t"a": "//" // one\n}', ["b", "c"], 1)).toBe('{\n\t"a": "//", // one\n\t"b": { "c": 1 }\n}');
  expect(setValue('{ "a": 1, }', ["b"], 2)).toBe('{ "a": 1, "b": 2, }');
  expect(setValue("{}", ["b"], 2)).toBe('{ "b": 2 }');
  expect(remove("[\n  1, // one\n  2,\n  3\n]", [1])).toBe("[\n  1, // one\n  3\n]");
  expect(remove("[\n  1, // one\n  2\n]", [1])).toBe("[\n  1 // one\n]");
  expect(remove('{ "a": 1, "b": 2 }', ["a"])).toBe('{ "b": 2 }');
});

test.each([
  ["[]", []],
  ["[ // none\n]", []],
  ['{"version": 1}', []],
  ['{"objects": [{"name": "a"},],}', ["a"]],
  ['// alone\n{"name": "a"} // the end', ["a"]],
])("an object can be added to %j, copied and removed", (text, names) => {
  const added = addObject(text, box);
  const copied = duplicateEntry(added, entriesOf(added).at(-1), "copy", [1, 0, 0]);
  expect(namesIn(copied)).toEqual([...names, "new", "copy"]);
  expect(namesIn(removeEntry(copied, entriesOf(copied).at(-2), new Set()))).toEqual([...names, "copy"]);
});

test("a removed entry takes its joints along, and leaves the others holding what they held", () => {
  const body = { arg: "box", physics: {} };
  const text = JSON.stringify({
    camera: { follow: "row.0" },
    objects: [{ name: "row", ...body, repeat: { count: 2, step: [2, 0, 0] } }, body, body],
    joints: [
      { type: "ball", a: "object1", b: "row.1" },
      { type: "hinge", a: "object1" },
    ],
    ignore: [["row.0", "object2"]],
  });
  const scene = parseScene(removeEntry(text, entriesOf(text)[0], new Set(["row.0", "row.1"])));
  expect(scene.joints.map(({ joint, a }) => [joint.type, a])).toEqual([["hinge", 0]]);
  expect(scene.ignoredPairs).toEqual([]);
});

test("a moved object takes its own end of a rope along", () => {
  const { text } = starters.find(({ name }) => name === "Pendulum");
  const [{ joint }] = parseScene(setKey(text, entriesOf(text)[1], ["initPos"], [1, 2, 3])).joints;
  expect([joint.anchor, joint.anchorB]).toEqual([
    [1, 2, 3],
    [0, 4, 0],
  ]);
});

test("a key takes the place of one that may not stand beside it", () => {
  const text = '{ "arg": "box", "initQuat": [0, 1, 0, 0], "physics": { "density": 5 } }';
  const [entry] = entriesOf(text);
  const edited = setKey(setKey(text, entry, ["initRot"], [0, 0, 0]), entry, ["physics", "weight"], 2);
  expect(parseScene(edited).objects[0].body).toMatchObject({ mass: 2, rotation: [0, 0, 0, 1] });
});

test("the schema gives the keys and the values that fit at the bar", () => {
  const offered = (marked) => {
    const text = marked.replace("|", "");
    const { keys, value } = placeAt(text, parseTree(text), marked.indexOf("|"));
    return keys?.map(({ key }) => key) ?? value.choices();
  };
  expect(offered('[{"physics": {"shape": {"meta": {"|"}, "type": "sphere"}}}]')).toEqual(["radius", "offset"]);
  expect(offered('{"look": {"type": "box", "meta": {"offset": [0, 0, 0], |')).toEqual(["size"]);
  expect(offered('{"objects": [{"fin|\n"name": "a"}]}')).toContain("finish");
  expect(offered('{"objects": [{"objects": [], |}]}')).not.toContain("physics");
  expect(offered('{"finish": |\n"name": "a"}')).toEqual(['"matte"', '"metal"', '"glass"', '"wood"']);
  expect(offered('{"physics": {"lockPos": ["|"]}}')).toEqual(['"x"', '"y"', '"z"']);
  expect(offered('{"physics": {"fixed": t|}}')).toEqual(["true", "false"]);
});

test("every starter loads without a warning", () => {
  for (const { text } of starters) expect(parseScene(text).warnings).toEqual([]);
});

test("a typed number is read as it was meant, or not at all", () => {
  expect(["0,5", " -2.5 ", "１２", "1e3", "0,125"].map(parseNumber)).toEqual([0.5, -2.5, 12, 1000, 0.125]);
  for (const text of ["", "abc", "1,000", "5 kg", "1.2.3", "0x10"]) expect(parseNumber(text)).toBeNaN();
});

test("a level's large meshes move into files, once each, and it runs to the same bits", async () => {
  const first = await createWorld();
  const ground = shapeFromGeometry(new PlaneGeometry(9, 9, 40, 40).rotateX(-1.5));
  const corners = new IcosahedronGeometry(0.5, 6).scale(1, 0.7, 1.2).attributes.position.array;
  const points = Array.from({ length: corners.length / 3 }, (_, at) => `${corners.subarray(3 * at, 3 * at + 3)}`);
  const rock = { type: "hull", vertices: [...new Set(points)].map((point) => point.split(",").map(Number)) };
  const rocks = [1, 2].map((y) => ({ name: `rock ${y}`, body: { shape: rock, position: [0, y, 0] } }));
  const objects = [{ name: "ground", body: { shape: ground, motion: "fixed" } }, ...rocks];
  const long = writeScene({ objects: objects.map((object) => ({ ...object, simulated: true })) });

  const { text, files } = withMeshFiles(long, "level");
  expect([text.length < 1000, ...files.keys()]).toEqual([true, "level-1.obj", "level-2.obj"]);
  const { scene } = await new SceneReader({ file: "level.json", text, files, looks: [] }).read(text);
  const second = await createWorld();
  first.addScene(parseScene(long));
  second.addScene(scene);
  for (const world of [first, second]) for (let step = 0; step < 90; ++step) world.step();
  expect(second.hash()).toBe(first.hash());
});
