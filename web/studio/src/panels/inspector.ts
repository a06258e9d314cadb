// The Inspect tab: the selected body's state, and what can be changed while the world runs.

import type { BodyDef, BodyId, Input, Vec3, World } from "hazumi";
import { element, find } from "../common/dom.ts";
import { count, fixed, short } from "../common/numbers.ts";
import type { Run } from "../simulation/run.ts";
import type { Display, Player } from "../viewer/player.ts";
import { quantities, Slider } from "./slider.ts";

const factNames = ["State", "Position", "Velocity", "Spin", "Touching"] as const;

export class Inspector implements Display {
  private readonly name = element("strong", { id: "selected" });
  private readonly hint = element("p", { className: "aside" }, "Click a body to see its state, or drag it about.");
  private readonly details = element("div");
  private readonly facts = new Map(factNames.map((name) => [name, element("dd", { ariaLabel: name })]));
  private readonly census = element("p", { className: "aside figure" });

  private readonly mass = new Slider(quantities.mass);
  private readonly material = {
    restitution: new Slider(quantities.restitution),
    staticFriction: new Slider({ ...quantities.friction, label: "Static friction" }),
    dynamicFriction: new Slider({ ...quantities.friction, label: "Sliding friction" }),
  };
  private readonly gravity = new Slider({ label: "Gravity", unit: "m/s²", limits: [-1e6, 1e6], min: -10, max: 30 });
  private readonly timeStep = new Slider({
    label: "Time step",
    unit: "ms",
    limits: [0.001, 1000],
    min: 1,
    max: 100,
    logarithmic: true,
  });

  constructor(private readonly player: Player) {
    const picker = (direction: 1 | -1, ariaLabel: string, sign: string) =>
      element(
        "button",
        { type: "button", ariaLabel, title: ariaLabel, onclick: () => player.selectAlong(direction) },
        sign,
      );
    const rows = [...this.facts].map(([name, value]) => element("div", {}, element("dt", {}, name), value));
    const sliders = [this.mass, ...Object.values(this.material)].map((slider) => slider.row);
    this.details.append(element("dl", { className: "facts" }, ...rows), ...sliders);
    const head = element(
      "div",
      { className: "picker" },
      this.name,
      picker(-1, "Previous body", "‹"),
      picker(1, "Next body", "›"),
    );
    find("#body").append(head, this.hint, this.details);
    find("#world").append(this.gravity.row, this.timeStep.row, this.census);
  }

  onRun({ scene }: Run): void {
    find("#description").textContent = scene.description;
    find("#description").hidden = scene.description === "";
  }

  onFrame(run: Run): void {
    if (!find("#inspect").offsetParent) return;
    const { gravity, deltaTime } = run.world.settings();
    const { bodies, awakeBodies, contacts, joints } = run.world.statistics();
    this.gravity.show(-gravity[1], run, (down) =>
      this.change(run, (world) => world.setSettings({ gravity: [gravity[0], -down, gravity[2]] })),
    );
    this.timeStep.show(deltaTime * 1000, run, (ms) =>
      this.change(run, (world) => world.setSettings({ deltaTime: ms / 1000 })),
    );
    const counts = [count(bodies, "body", "bodies"), count(awakeBodies, "awake", "awake"), count(contacts, "contact")];
    this.census.textContent = [...counts, ...(joints > 0 ? [count(joints, "joint")] : [])].join(" · ");

    const body = this.player.selected;
    this.hint.hidden = body !== undefined;
    this.details.hidden = body === undefined;
    this.name.textContent = body === undefined ? "Nothing selected" : run.nameOf(body);
    if (body !== undefined) this.showBody(run, body);
  }

  private showBody(run: Run, body: BodyId): void {
    const { world, things } = run;
    const { position, velocity, angularVelocity, asleep } = world.state(body);
    const { motion, material } = world.describe(body);
    const contacts = world.contacts(body);
    const force = contacts.reduce((sum, contact) => sum + contact.normalForce, 0);
    const triple = (vector: Vec3, unit: string) => `${vector.map(fixed).join(",  ")} ${unit}`;
    const values = {
      State: motion === "dynamic" ? (asleep ? "asleep" : "awake") : motion,
      Position: triple(position, "m"),
      Velocity: triple(velocity, "m/s"),
      Spin: triple(angularVelocity, "rad/s"),
      Touching: contacts.length === 0 ? "nothing" : `${count(contacts.length, "contact")}, ${short(force)} N`,
    };
    for (const [name, cell] of this.facts) cell.textContent = values[name];

    const isCharacter = "character" in (things.get(body) ?? {});
    this.mass.row.hidden = motion !== "dynamic";
    // A thrown ball may be gone when the change is made again.
    const changeBody = (changes: Input<BodyDef>) =>
      this.change(run, () => world.contains(body) && world.changeBody(body, changes));
    this.mass.show(world.massProperties(body).mass, body, (mass) => changeBody({ mass }));
    for (const [key, slider] of Object.entries(this.material)) {
      slider.row.hidden = isCharacter;
      slider.show(material[key as keyof typeof this.material], body, (value) =>
        changeBody({ material: { [key]: value } }),
      );
    }
  }

  private change(run: Run, act: (world: World) => void): void {
    if (run === this.player.run) run.change(act);
    this.player.refresh();
  }
}
