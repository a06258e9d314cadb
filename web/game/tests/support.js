// What the game's browser tests share.
import { expect } from "@playwright/test";
import { loadEngine, simulationVersion } from "hazumi";
import { Vector3 } from "three";
import { takeOverFrames } from "../../studio/tests/page.js";
import { jarOf, latestEdition, radiusOf } from "../src/rules/fruits.ts";
import { Game } from "../src/rules/game.ts";
import { JarCamera } from "../src/view/camera.ts";

export const phone = { viewport: { width: 360, height: 600 }, hasTouch: true, locale: "en-GB" };

export const keyOf = (name) => `hazumi.fruit-drop.${name}`;

export const stored = (page, mode = "classic") =>
  page.evaluate((key) => JSON.parse(localStorage[key]).game, keyOf(`game.${mode}`));

export const ready = (page) => expect(page.locator("#order canvas")).toHaveCount(11);

/** Opens the game. Returns a function that lets some seconds pass, in frames as long as the game allows. */
export async function open(page, address = "game/") {
  const frames = await takeOverFrames(page);
  const wait = (seconds) => frames(Math.ceil(seconds * 4), 250);
  await page.goto(address);
  await ready(page);
  await frames(1);
  return wait;
}

export async function reload(page, wait) {
  await page.reload();
  await ready(page);
  await wait(0.25);
}

/** Leaves texts in storage for the page's first load. */
export function storeTexts(page, texts) {
  return page.addInitScript((texts) => {
    for (const [key, text] of Object.entries(texts)) if (!(key in localStorage)) localStorage.setItem(key, text);
  }, texts);
}

/** Leaves a game in storage, as the one that was played last. */
export function store(page, game, best = 0) {
  return storeTexts(page, {
    [keyOf(`game.${game.mode}`)]: JSON.stringify({ version: 2, game }),
    [keyOf(`best.${game.mode}`)]: JSON.stringify({ version: 1, score: best }),
    [keyOf("preferences")]: JSON.stringify({ version: 1, mode: game.mode }),
  });
}

export function gameWith(fields) {
  const record = { mode: "classic", edition: latestEdition, seed: 1, simulationVersion, moves: [] };
  return { ...record, tick: 0, score: 0, largest: 0, over: false, fruits: [], ...fields };
}

/** At rest on the floor. */
export function fruitAt(kind, [x, z]) {
  const still = { rotation: [0, 0, 0, 1], velocity: [0, 0, 0], angularVelocity: [0, 0, 0], swelling: 0, overLine: 0 };
  return { ...still, kind, position: [x, radiusOf(kind), z] };
}

/** Plays a game in Node until it is lost. Gives it as it was after each drop, and at its end. */
export async function lostGame(mode = "classic") {
  await loadEngine();
  const game = Game.start(mode, 3);
  const saves = [];
  while (!game.over) {
    if (game.drop((game.drops % 2 ? 1 : -1) * (game.drops % 6), (game.drops % 5) - 2)) saves.push(game.save());
    game.step();
  }
  return [...saves, game.save()];
}

export async function spot(page, across, down = 0.5) {
  const { x, y, width, height } = await page.locator("#jar").boundingBox();
  return { x: x + across * width, y: y + down * height };
}

/** Where a point of the round jar is drawn, before the jar is turned. */
export async function screenSpot(page, point, jar = jarOf("3d")) {
  const { width, height } = await page.locator("#jar").boundingBox();
  const camera = Object.assign(new JarCamera(), { jar });
  camera.frame(width / height);
  return spot(page, ...camera.toScreen(new Vector3(...point)));
}

/** A real tap, which meets whatever is on top there. Playwright's own would wait for frames. */
export async function tap(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
}

export const cardTakesTaps = (page) => expect(page.locator("#choices")).toHaveCSS("pointer-events", "auto");

export async function copyLink(page) {
  await page.locator("#share").dispatchEvent("click");
  return page.locator("#link").inputValue();
}

export async function skipToEnd(page, wait) {
  await page.locator("#skip").dispatchEvent("click");
  while (!(await page.getByRole("dialog").isVisible())) await wait(0.25);
}
