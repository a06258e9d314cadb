"""Random scenes of ordinary things, and what must hold in all of them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

from lab import (
    G,
    Check,
    Json,
    Lab,
    Track,
    Vec,
    add,
    below,
    body,
    box,
    box_inertia,
    dot,
    joint,
    material,
    moved,
    mul,
    norm,
    shape,
    sphere,
    unrotate,
    widest_gap,
)

Outcome = tuple[str, list[Check]]


class Prop(NamedTuple):
    """A round one has the size (diameter, length along y, diameter)."""

    kind: str
    size: Vec
    mass: float

    def scaled(self, factor: float) -> Prop:
        return Prop(self.kind, mul(self.size, factor), self.mass * factor**3)

    def form(self) -> Json:
        width, length, _ = self.size
        if self.kind in ("box", "sphere"):
            return box(*self.size) if self.kind == "box" else sphere(width / 2)
        return shape(self.kind, radius=width / 2, height=length - width * (self.kind == "capsule"))

    def inertia(self) -> Vec:
        m, r, length = self.mass, self.size[0] / 2, self.size[1]
        if self.kind in ("box", "sphere"):
            return box_inertia(m, self.size) if self.kind == "box" else [0.4 * m * r * r] * 3
        h = length - 2 * r * (self.kind == "capsule")
        caps = m * 4 * r / (4 * r + 3 * h) if self.kind == "capsule" else 0
        across = (m - caps) * (3 * r * r + h * h) / 12 + caps * (0.4 * r * r + h * h / 4 + 3 * h * r / 8)
        return [across, (m - caps) * r * r / 2 + 0.4 * caps * r * r, across]


PROPS = {
    "arrow": Prop("cylinder", (0.008, 0.75, 0.008), 0.03),
    "barrel": Prop("cylinder", (0.58, 0.88, 0.58), 120),
    "book": Prop("box", (0.16, 0.03, 0.24), 0.6),
    "bowling ball": Prop("sphere", (0.22, 0.22, 0.22), 7),
    "brick": Prop("box", (0.215, 0.065, 0.1025), 2.5),
    "broom handle": Prop("capsule", (0.024, 1.3, 0.024), 0.4),
    "can": Prop("cylinder", (0.066, 0.115, 0.066), 0.35),
    "chip": Prop("cylinder", (0.039, 0.0035, 0.039), 0.0115),
    "coin": Prop("cylinder", (0.024, 0.002, 0.024), 0.007),
    "crate": Prop("box", (0.8, 0.6, 0.7), 40),
    "die": Prop("box", (0.016, 0.016, 0.016), 0.004),
    "door": Prop("box", (0.8, 0.04, 2), 25),
    "lath": Prop("box", (0.015, 0.015, 1), 0.12),
    "marble": Prop("sphere", (0.016, 0.016, 0.016), 0.005),
    "pencil": Prop("cylinder", (0.007, 0.18, 0.007), 0.005),
    "phone": Prop("box", (0.07, 0.008, 0.15), 0.18),
    "plank": Prop("box", (0.14, 0.025, 2.4), 4),
    "plate": Prop("cylinder", (0.26, 0.015, 0.26), 0.6),
    "pole": Prop("capsule", (0.02, 2, 0.02), 1),
    "toy block": Prop("box", (0.075, 0.015, 0.025), 0.018),
}
FLOOR_HALF = 30


def pick_prop(lab: Lab, wanted: Callable[[Prop], bool] = lambda _: True) -> tuple[str, Prop]:
    name = lab.rng.choice([name for name, prop in PROPS.items() if wanted(prop)])
    return name, PROPS[name].scaled(lab.pick(0.8, 1.25))


def pick_ground(lab: Lab, stuff: Json) -> tuple[str, Json]:
    """Its top is at y = 0."""
    name = lab.rng.choice(["thick floor", "2 cm slab", "two triangles", "mesh"])
    if name in ("thick floor", "2 cm slab"):
        depth = 1 if name == "thick floor" else 0.02
        return name, body("ground", box(2 * FLOOR_HALF, depth, 2 * FLOOR_HALF), (0, -depth / 2, 0), fixed=True, **stuff)
    marks = [-FLOOR_HALF, *([i / 4 + 0.1 for i in range(-6, 7)] if name == "mesh" else []), FLOOR_HALF]
    n = len(marks)
    faces = [face for a in range(n * n - n) if a % n < n - 1 for face in ((a, a + n, a + 1), (a + 1, a + n, a + n + 1))]
    sheet = shape("free", vertices=[(x, 0, z) for z in marks for x in marks], faces=faces)
    return name, body("ground", sheet, (0, 0, 0), fixed=True, **stuff)


def any_vector(lab: Lab, most: float) -> Vec:
    way = [lab.rng.gauss(0, 1) for _ in range(3)]
    return mul(way, lab.pick(0, most) / norm(way))


def place(name: str, prop: Prop, pos: Vec, stuff: Json, **motion: Vec) -> Json:
    return body(name, prop.form(), pos, weight=prop.mass, **motion, **stuff)


def energy_gain(props: dict[str, Prop], tracks: dict[str, Track], lowest: float = 0) -> Check:
    """Over what the scene starts with, counting heights from `lowest`."""

    def energy(prop: Prop, track: Track) -> list[float]:
        inertia = prop.inertia()
        return [
            prop.mass * (G * (s.pos[1] - lowest) + dot(s.vel, s.vel) / 2)
            + sum(i * w * w for i, w in zip(inertia, unrotate(s.rot, s.spin))) / 2
            for s in track
        ]

    totals = [sum(moment) for moment in zip(*(energy(prop, tracks[name]) for name, prop in props.items()))]
    return Check("energy rose", 100 * (max(totals) / totals[0] - 1), 3, "%")


def lost(tracks: dict[str, Track]) -> Check:
    def went_under(track: Track) -> bool:
        over_floor = itertools.takewhile(lambda s: max(abs(s.pos[0]), abs(s.pos[2])) < FLOOR_HALF - 2, track)
        return any(s.pos[1] < -0.05 for s in over_floor)

    return below("bodies under the ground", sum(map(went_under, tracks.values())), 0, "")


def tossed(lab: Lab) -> Outcome:
    """One thing is thrown at the ground."""
    stuff = material(lab.rng.choice([0, 0, 0.3, 0.6]), lab.rng.choice([0, 0.3, 0.5, 0.8]))
    (name, prop), (where, ground) = pick_prop(lab), pick_ground(lab, stuff)
    item = place(
        "thing",
        prop,
        (0, norm(prop.size) / 2 + lab.pick(0.1, 2), 0),
        stuff,
        rot=any_vector(lab, 4),
        vel=any_vector(lab, 10),
        spin=any_vector(lab, 15),
    )
    tracks = lab.run([ground, item], 4)
    return f"{name} on {where}", [lost(tracks), energy_gain({"thing": prop}, tracks)]


def landed_on(lab: Lab) -> Outcome:
    """A heavy thing falls on a light one."""
    stuff = material(0, lab.pick(0.3, 0.8))
    (over, heavy), (under, light) = pick_prop(lab, lambda p: p.mass > 2), pick_prop(
        lab, lambda p: p.mass < 1 and p.size[1] < 0.12
    )
    where, ground = pick_ground(lab, stuff)
    above = (lab.pick(-0.03, 0.03), norm(heavy.size) / 2 + lab.pick(0.3, 1.5), lab.pick(-0.03, 0.03))
    tracks = lab.run(
        [
            ground,
            place("light", light, (0, light.size[1] / 2, 0), stuff),
            place("heavy", heavy, above, stuff, rot=any_vector(lab, 0.1)),
        ],
        2,
    )
    return f"{over} on {under} on {where}", [lost(tracks), energy_gain({"light": light, "heavy": heavy}, tracks)]


def stacked(lab: Lab) -> Outcome:
    """Something that a person could build stays as it is, with sleep off."""
    stuff = material(0, lab.pick(0.5, 0.8))
    where, ground = pick_ground(lab, stuff)
    build = lab.rng.choice(["column", "column", "wall", "crossed tower"])
    name = {"wall": "brick", "crossed tower": "toy block"}.get(build) or lab.rng.choice(
        ["book", "brick", "can", "chip", "coin", "crate", "die", "plank", "plate"]
    )
    prop = PROPS[name].scaled(lab.pick(0.8, 1.25))
    long, high, wide = prop.size
    levels = (
        lab.rng.randint(6, 18) if build != "column" else min(lab.rng.randint(5, 25), int(9 * min(long, wide) / high))
    )
    slop = 0.02 * min(long, wide)
    items: list[Json] = []
    half = Prop("box", (long / 2, high, wide), prop.mass / 2)
    for level in range(levels):
        turn, spots = 0.0, [(prop, 0.0, 0.0)]
        if build == "wall":
            spots = [(prop, (i + level % 2 / 2) * 1.1 * long, 0) for i in range(4 - level % 2)]
            spots += [(half, x * long, 0) for x in (-0.25, 3.55) if level % 2]
        elif build == "crossed tower":
            turn, shifts = level % 2 * math.pi / 2, [1.06 * wide * i for i in (-1, 0, 1)]
            spots = [(prop, shift, 0) if level % 2 else (prop, 0, shift) for shift in shifts]
        for piece, x, z in spots:
            at = (x + slop * lab.pick(-1, 1), high * (level + 0.5), z + slop * lab.pick(-1, 1))
            items.append(place(f"p{len(items)}", piece, at, stuff, rot=(0, turn, 0)))
    farthest = max(map(moved, lab.run([ground, *items], 12, every=20).values()))
    return f"{build} of {levels} levels of {name} on {where}", [
        below("moved", farthest, 0.001 + 0.02 * levels * high, "m")
    ]


def heaped(lab: Lab) -> Outcome:
    """A dozen flat-sided things fall in a heap, and go to sleep."""
    stuff = material(lab.rng.choice([0, 0.2]), lab.pick(0.4, 0.8))
    where, ground = pick_ground(lab, stuff)
    props, items, height = {}, [], 0.1
    for i in range(12):
        prop = props[f"p{i}"] = pick_prop(lab, lambda p: p.kind == "box" and norm(p.size) < 1.3)[1]
        items.append(
            place(
                f"p{i}",
                prop,
                (lab.pick(-0.1, 0.1), height + norm(prop.size) / 2, lab.pick(-0.1, 0.1)),
                stuff,
                rot=any_vector(lab, 4),
            )
        )
        height += norm(prop.size)
    tracks = lab.run([ground, *items], 12, sleep=True, every=6)
    awake = sum(norm(t[-1].vel) + norm(t[-1].spin) > 0 and t[-1].pos[1] > -1 for t in tracks.values())
    return f"heap on {where}", [
        lost(tracks),
        energy_gain(props, tracks),
        below("bodies awake after 12 s", awake, 0, ""),
    ]


def hung(lab: Lab) -> Outcome:
    """A mobile: things swing on ball joints and hinges, from a hanging frame or from each other."""
    count, on_frame = lab.rng.choice([3, 8, 20, 50, 100]), lab.rng.choice([0.1, 0.5, 1])
    half = 0.4 * math.sqrt(count)
    props = {"frame": Prop("box", (2 * half, 0.05, 2 * half), lab.pick(3, 30))}
    items, joints = [place("frame", props["frame"], (0, 0, 0), material(0, 0.5))], [
        joint("ball", "frame", None, (0, half, 0))
    ]
    places: list[Vec] = []
    while len(places) < count:
        parent = None if not places or lab.rng.random() < on_frame else lab.rng.randrange(len(places))
        hook = (
            (lab.pick(-half, half), 0, lab.pick(-half, half)) if parent is None else add(places[parent], (0, -0.2, 0))
        )
        at = add(hook, (lab.pick(-0.1, 0.1), lab.pick(-0.6, -0.25), lab.pick(-0.1, 0.1)))
        if any(math.dist(at, other) < 0.42 for other in places):
            continue
        name = f"p{len(places)}"
        props[name] = pick_prop(lab, lambda p: 0.3 < p.mass < 10 and norm(p.size) < 0.4)[1]
        places.append(at)
        items.append(place(name, props[name], at, material(0, 0.5), vel=any_vector(lab, 0.7)))
        kind, axis = lab.rng.choice(["ball", "ball", "hinge"]), [lab.rng.gauss(0, 1) for _ in range(3)]
        joints.append(joint(kind, name, "frame" if parent is None else f"p{parent}", hook) | {"axis": axis})
    tracks = lab.run(items, 4, joints=joints, every=6)
    checks = [
        energy_gain(props, tracks, min(at[1] for at in places)),
        below("widest joint", widest_gap(tracks, joints), 0.01, "m"),
    ]
    return f"mobile of {count}", checks


TRIALS: dict[str, Callable[[Lab], Outcome]] = {
    trial.__name__: trial for trial in (tossed, landed_on, stacked, heaped, hung)
}
