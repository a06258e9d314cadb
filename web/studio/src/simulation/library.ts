// Every file of scenes/, each fetched when it is first wanted.

import type { Source } from "./source.ts";

const texts = import.meta.glob<string>("../../../../scenes/*.json", { query: "?raw", import: "default" });
const models = import.meta.glob<string>("../../../../scenes/**/*.{obj,mtl,stl,gltf,glb,bin}", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

const fileOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
const loaders = new Map(Object.entries(texts).map(([path, load]) => [fileOf(path).replace(/\.json$/, ""), load]));

export const sceneNames = [...loaders.keys()];

export async function librarySource(name: string): Promise<Source> {
  const load = loaders.get(name);
  if (!load) throw new Error(`There is no scene called “${name}”.`);
  const text = await load();
  const named = Object.entries(models).filter(([path]) => text.includes(fileOf(path).replace(/\w+$/, "")));
  const contents = named.map(async ([path, url]) => {
    const response = await fetch(url);
    return [fileOf(path), new Uint8Array(await response.arrayBuffer())] as const;
  });
  return { key: `scene/${name}`, file: `${name}.json`, text, files: new Map(await Promise.all(contents)), looks: [] };
}
