// Joins the game to the page.
import { createWorld } from "hazumi";
import { Controls } from "./controls.ts";
import { Game } from "./game.ts";
import { View } from "./view.ts";

const canvas = document.getElementById("view") as HTMLCanvasElement;
const status = document.getElementById("status") as HTMLElement;
const rewindRate = 90; // steps a second

function statusOf(game: Game): string {
  const { surface } = game.hero;
  const doing = game.state.hero.held ? "Carrying" : game.hero.crouches ? "Crouching" : "Standing";
  return `${surface ? `${doing} on ${surface}` : "In the air"} · ${game.guardsStanding} of ${game.guards.length} guards up`;
}

async function start(): Promise<void> {
  const game = new Game(await createWorld());
  const view = new View(canvas, game);
  const controls = new Controls(canvas);
  const orders = () => {
    const { shoots, ...intent } = controls.take();
    return shoots ? { ...intent, shot: view.sight() } : intent;
  };

  let last = performance.now();
  let rewound = 0; // steps, with a fraction left over from the last frame
  const frame = () => {
    const seconds = Math.min((performance.now() - last) / 1000, 0.1);
    last = performance.now();
    controls.look(seconds);
    if (document.body.classList.toggle("rewinding", controls.rewinds)) {
      rewound = (rewound % 1) + seconds * rewindRate;
      game.rewind(Math.floor(rewound));
    } else {
      game.advance(seconds, orders);
    }
    view.draw(controls.yaw, controls.pitch);
    status.textContent = statusOf(game);
    requestAnimationFrame(frame);
  };
  frame();
}

start().catch((error) => {
  status.textContent = "This needs WebAssembly and WebGL 2, and could not start.";
  console.info(error);
});
