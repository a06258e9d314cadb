// Links and stored games are kept by players, so every version of each is pinned here for good.
import { readFileSync } from "node:fs";
import { loadEngine } from "hazumi";
import { describe, expect, test } from "vitest";
import { Store } from "../src/page/storage.ts";
import { preferredLanguage } from "../src/page/words.ts";
import { Game } from "../src/rules/game.ts";
import { readLink, writeLink } from "../src/rules/link.ts";

const link = "replay=1.3d.1.3f.0~-46~2s_1e_u~a.1mwqx2n";
const secondLink = "replay=2.3d.1.3f.0~-46~2s_1e_u~a.2.2s.45.2tkkos";
const record = {
  mode: "3d",
  edition: 1,
  simulationVersion: 1,
  seed: 123,
  moves: [
    { type: "drop", tick: 0, x: -150, z: 100 },
    { type: "resume", tick: 50 },
    { type: "drop", tick: 80, x: 10, z: 0 },
  ],
};

describe("a link", () => {
  test("of version 1 is read and written as it always was", () => {
    expect(readLink(link)).toEqual(record);
    expect(readLink(link.replaceAll("~", "%7E"))).toEqual(record);
    expect(writeLink(record)).toBe(link);
  });

  test("of version 2 also holds the edition of the rules, the last tick and the score", () => {
    const recording = { ...record, edition: 2, outcome: { tick: 100, score: 45 } };
    expect(readLink(secondLink)).toEqual(recording);
    expect(writeLink(recording)).toBe(secondLink);
    expect(readLink(writeLink({ ...recording, outcome: { tick: 79, score: 45 } }))).toBe("damaged");
    expect(readLink(writeLink({ ...recording, edition: 3 }))).toBe("newer");
  });

  test.each([".", "...", ").", ",", "!", "%22", "%E3%80%82", "%20and%20more", "_"])("may be followed by %s", (tail) => {
    expect(readLink(link + tail)).toEqual(record);
  });

  test.each([link, secondLink])("that is cut short or has a wrong character is refused: %s", (link) => {
    for (let at = "replay=1".length; at < link.length; at++) {
      expect(readLink(link.slice(0, at))).toBe("damaged");
      expect(readLink(`${link.slice(0, at)}z${link.slice(at + 1)}`.replace(link, ""))).toBe("damaged");
    }
  });

  test.each([
    { type: "drop", tick: 0, x: 9999, z: 0 },
    { type: "drop", tick: -5, x: 0, z: 0 },
    { type: "drop", tick: 1e12, x: 0, z: 0 },
  ])("with the impossible move %o is refused", (move) => {
    expect(readLink(writeLink({ ...record, moves: [move] }))).toBe("damaged");
  });

  test("of a later version says so", () => {
    expect(readLink("replay=3.whatever")).toBe("newer");
  });
});

describe("storage", () => {
  const pinned = JSON.parse(readFileSync(new URL("stored-version-1.json", import.meta.url), "utf8"));
  const gameKey = "hazumi.fruit-drop.game.classic";
  const storeOf = (texts) =>
    new Store(() => ({
      getItem: (key) => texts[key] ?? null,
      setItem: (key, text) => Object.assign(texts, { [key]: text }),
    }));
  const pinnedTexts = () =>
    Object.fromEntries(Object.entries(pinned).map(([key, entry]) => [key, JSON.stringify(entry)]));

  test("of version 1 gives back its preferences, its best scores and a game that goes on", async () => {
    await loadEngine();
    const store = storeOf(pinnedTexts());
    expect(store.preferences()).toEqual({ mode: "classic", muted: true, language: "ja" });
    expect([store.best("classic"), store.best("3d")]).toEqual([1200, 345]);
    const game = Game.resume(store.game("classic"));
    expect([game.score, game.drops, game.fruits.map((fruit) => fruit.kind)]).toEqual([1, 3, [1, 4]]);
    expect(game.fruits[1].position).toEqual([3, 1.1077, 0]);
    expect(game.drop(0)).toBe(true);
  });

  test("marks a game that two engines have played", async () => {
    await loadEngine();
    const saved = { ...pinned[gameKey].game, simulationVersion: 999 };
    expect(Game.resume(saved).record.simulationVersion).toBe(0);
  });

  test.each([
    ["cut short", (text) => text.slice(0, 50)],
    ["null", () => "null"],
    ["of a later version", (text) => text.replace('"version":1', '"version":3')],
    ["with an unknown fruit", (text) => text.replace('"kind":4', '"kind":11')],
    ["with a fruit outside the jar", (text) => text.replace("[3,1.1077,0]", "[30,1.1077,0]")],
    ["with no rotation", (text) => text.replace("[0,0,0,1]", "[0,0,0,0]")],
    ["with a missing move", (text) => text.replace('"moves":[', '"moves":[null,')],
  ])("drops a game that is %s, and keeps the best score", (_, damage) => {
    const texts = pinnedTexts();
    const store = storeOf({ ...texts, [gameKey]: damage(texts[gameKey]) });
    expect([store.game("classic"), store.best("classic")]).toEqual([undefined, 1200]);
  });

  test("keeps only a better score", () => {
    const store = storeOf({});
    for (const score of [10, 30, 20]) store.offerScore({ mode: "3d", seed: score }, score);
    expect([store.best("3d"), store.best("classic")]).toEqual([30, 0]);
  });

  test("of version 1 keeps a 3D game in its jar, which new games no longer get", async () => {
    await loadEngine();
    const { localStorage } = JSON.parse(readFileSync(new URL("stored-by-0.1.0.json", import.meta.url), "utf8"));
    const saved = storeOf(localStorage).game("3d");
    const game = Game.resume(saved);
    expect(game.jar).toEqual({ mode: "3d", halfWidth: 5, height: 15, dropHeight: 16.8 });
    expect(game.fruits.map((fruit) => fruit.position)).toEqual(saved.fruits.map((fruit) => fruit.position));
    expect(game.largest).toBe(Math.max(...saved.fruits.map((fruit) => fruit.kind)));
    expect(Game.start("3d", 1).jar).not.toEqual(game.jar);
  });

  test("of version 2 keeps a lost game as it was recorded, under any engine", async () => {
    await loadEngine();
    const game = { ...pinned[gameKey].game, simulationVersion: 999, edition: 2, largest: 7, over: true };
    const resumed = Game.resume(storeOf({ [gameKey]: JSON.stringify({ version: 2, game }) }).game("classic"));
    expect(resumed.save()).toMatchObject({ ...game, fruits: [{ kind: 1 }, { kind: 4 }] });
  });

  test("knows the score that a game had to beat, after that game has beaten it", () => {
    const store = storeOf({});
    const [first, second] = [1, 2].map((seed) => ({ mode: "classic", seed }));
    store.offerScore(first, 50);
    for (const score of [40, 60, 70]) store.offerScore(second, score);
    expect([store.bestOfOthers(first), store.bestOfOthers(second)]).toEqual([70, 50]);
  });

  test("that is blocked still serves for the visit", () => {
    const store = new Store(() => {
      throw new Error("blocked");
    });
    expect(store.best("classic")).toBe(0);
    store.offerScore({ mode: "classic", seed: 1 }, 7);
    expect(store.best("classic")).toBe(7);
  });
});

test("the language is the first of the browser's that the game speaks", () => {
  expect([["fr", "ja-JP", "en"], ["en-GB", "ja"], ["de"]].map(preferredLanguage)).toEqual(["ja", "en", "en"]);
});
