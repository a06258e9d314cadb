// The binding works out where each field lies. Here the compiler is asked whether it is right.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as lists from "../src/binding/lists.ts";
import * as structs from "../src/binding/structs.ts";
import { root } from "./support.js";

const shout = (word) => word.replace(/(?<=.)[A-Z]/g, "_$&").toUpperCase();

function* claims({ name, size, align, members = [], item, words = [] }) {
  yield `sizeof(${name}) == ${size} && alignof(${name}) == ${align}`;
  for (const [key, { codec, offset }] of members) {
    const test =
      codec.name === "void*"
        ? `__is_pointer(decltype(${name}::${key}))`
        : `__is_same(decltype(${name}::${key}), ${codec.name})`;
    yield `offsetof(${name}, ${key}) == ${offset} && ${test}`;
  }
  if (item) yield `__is_same(decltype(${name}::items), ${item.name} const*)`;
  for (const [value, word] of words.entries())
    if (word) yield `${shout(name.replace(/Type$/, ""))}_${shout(word)} == ${value}`;
}

test("every offset, type and constant agrees with hazumi.h", () => {
  const codecs = new Set([lists, structs].flatMap(Object.values).filter((it) => it.size));
  for (const { members = [], item } of codecs) {
    for (const [, { codec }] of members) codecs.add(codec);
    if (item) codecs.add(item);
  }
  const assertions = [...codecs].flatMap((codec) => [...claims(codec)]).map((claim) => `static_assert(${claim});`);
  expect(assertions.length).toBeGreaterThan(400);

  const compiler = readFileSync(join(root, "build/wasm/CMakeFiles/rules.ninja"), "utf8").match(/\S*clang\+\+\S*/)[0];
  const { stderr, status } = spawnSync(compiler, ["--target=wasm32-wasi", "-Iinclude", "-fsyntax-only", "-xc++", "-"], {
    cwd: root,
    encoding: "utf8",
    input: ["#include <hazumi/hazumi.h>", ...assertions].join("\n"),
  });
  expect(stderr).toBe("");
  expect(status).toBe(0);
});

test("the C API and the package have every function of the C++ World", async () => {
  const { World } = await import("hazumi");
  const read = (path) => readFileSync(join(root, "include/hazumi", path), "utf8");
  const header = read("world.hpp").replace(/\/\/.*/g, "");
  const names = header
    .slice(header.indexOf("class World {"))
    .replace(/ \{\n {8}.*?\n {4}\}/gs, ";")
    .match(/(?<= )[a-z]\w+(?=\()/g);
  const c = readdirSync(join(root, "include/hazumi/c")).map((file) => read(`c/${file}`).toLowerCase());
  const elsewhere = {
    firstHit: "castRay",
    interpolatedPoints: "softPoint",
    set: "changeBody",
    interpolatedPoses: "interpolatedPose",
  }; // C++ names whose work another function does in C and TypeScript
  for (const [index, name] of names.entries()) names[index] = elsewhere[name] ?? name;
  expect(names.length).toBeGreaterThan(60);
  expect(names.filter((name) => !new RegExp(`hazumi(body)?${name.toLowerCase()}(body)?\\(`).test(c.join()))).toEqual(
    [],
  );
  expect(names.filter((name) => !(name in World.prototype))).toEqual(["host"]); // one thread, one instruction set
});
