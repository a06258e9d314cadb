"""What the timed scenes are built from, and how the end state of each is judged."""

from __future__ import annotations

import itertools
import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Json = dict[str, Any]
Vec = Sequence[float]
Figures = dict[str, float]

FRICTION = {"staticFricCoef": 0.5, "dynamicFricCoef": 0.4}
PILE_BOUNCE = 0.2
WALL = 4.0  # thickness of floors and walls


class State(NamedTuple):
    """A body's row of the CSV."""

    position: Vec
    rotation: Vec
    velocity: Vec


States = dict[str, State]


@dataclass
class Benchmark:
    """A scene, how long it runs, and what is measured on its last step."""

    steps: int
    bounce: float = 0.0
    sleep: bool = False
    fixed: list[Json] = field(default_factory=list)
    bodies: list[Json] = field(default_factory=list)
    joints: list[Json] = field(default_factory=list)
    judges: list[Callable[[Benchmark, States], Figures]] = field(default_factory=list)

    def add(self, form: Json, position: Vec, physics: Json | None = None, **keys: Any) -> Json:
        physics = {"reflectCoef": self.bounce, **FRICTION, "shape": form, **(physics or {})}
        group, prefix = (self.fixed, "fixed") if physics.get("fixed") else (self.bodies, "b")
        group.append({"name": f"{prefix}{len(group)}", "initPos": list(position), **keys, "physics": physics})
        return group[-1]

    def scene(self) -> Json:
        world = {"deltaTime": 1 / 60, "sleep": self.sleep}
        return {"version": 1, "world": world, "objects": self.fixed + self.bodies, "joints": self.joints}

    def quality(self, end: States) -> Figures:
        return {name: value for judge in self.judges for name, value in judge(self, end).items()}


Maker = Callable[[random.Random], Benchmark]


# Judges. Every moving body has its centre of mass at its origin, or near it.


def jitter(_: Benchmark, end: States) -> Figures:
    return {"jitter mm/s": 1000 * math.sqrt(sum(math.hypot(*s.velocity) ** 2 for s in end.values()) / len(end))}


def height(bench: Benchmark, end: States) -> Figures:
    """Height of the centre of mass: a pile of bodies that sink into each other is lower."""
    weights = {body["name"]: body["physics"].get("weight", 1.0) for body in bench.bodies}
    return {"height m": sum(w * end[name].position[1] for name, w in weights.items()) / sum(weights.values())}


def overlap(bench: Benchmark, end: States) -> Figures:
    """Depth of the overlap between spheres, over the pairs that do overlap."""
    spheres = [(end[body["name"]].position, body["physics"]["shape"]["meta"]["radius"]) for body in bench.bodies]
    cell = 2 * max(radius for _, radius in spheres)
    grid: dict[tuple[int, ...], list[tuple[Vec, float]]] = defaultdict(list)
    depths: list[float] = []
    for centre, radius in spheres:
        home = tuple(math.floor(x / cell) for x in centre)
        for near in itertools.product(*((i - 1, i, i + 1) for i in home)):
            depths += (d for other, r in grid.get(near, ()) if (d := radius + r - math.dist(centre, other)) > 0)
        grid[home].append((centre, radius))
    return {
        "overlap mean mm": 1000 * sum(depths) / max(len(depths), 1),
        "overlap max mm": 1000 * max(depths, default=0),
    }


def displacement(bench: Benchmark, end: States) -> Figures:
    return {"moved max mm": 1000 * max(math.dist(b["initPos"], end[b["name"]].position) for b in bench.bodies)}


def rotate(q: Vec, v: Vec) -> Vec:
    def cross(b: Vec) -> Vec:
        return q[1] * b[2] - q[2] * b[1], q[2] * b[0] - q[0] * b[2], q[0] * b[1] - q[1] * b[0]

    once = cross(v)
    return [x + 2 * (q[3] * a + b) for x, a, b in zip(v, once, cross(once))]


def anchor_gap(bench: Benchmark, end: States) -> Figures:
    """How far apart the two ends of each joint are. The bodies must start unrotated."""
    start = {body["name"]: body["initPos"] for body in bench.bodies}

    def carried(anchor: Vec, name: str | None) -> Vec:
        if name is None:
            return anchor
        arm = rotate(end[name].rotation, [a - p for a, p in zip(anchor, start[name])])
        return [p + a for p, a in zip(end[name].position, arm)]

    gaps = [math.dist(carried(j["anchor"], j["a"]), carried(j["anchor"], j.get("b"))) for j in bench.joints]
    return {"gap mean mm": 1000 * sum(gaps) / len(gaps), "gap max mm": 1000 * max(gaps)}


# Building blocks.


def shape(kind: str, **meta: Any) -> Json:
    return {"type": kind, "meta": meta}


def add_floor(bench: Benchmark, width: float, depth: float) -> None:
    bench.add(shape("box", size=[width + 2 * WALL, WALL, depth + 2 * WALL]), (0, -WALL / 2, 0), {"fixed": True})


def add_walls(
    bench: Benchmark, width: float, depth: float, ground: Callable[[float, float], float] = lambda x, z: 0.0
) -> None:
    """Four walls, and a count of the bodies that end beyond them or under the ground."""
    top = 60.0
    for side in (-1, 1):
        for size, x, z in (
            ([WALL, top + WALL, depth + 2 * WALL], side * (width + WALL) / 2, 0),
            ([width, top + WALL, WALL], 0, side * (depth + WALL) / 2),
        ):
            bench.add(shape("box", size=size), (x, (top - WALL) / 2, z), {"fixed": True})

    def escaped(_: Benchmark, end: States) -> Figures:
        inside = (abs(x) < width / 2 and abs(z) < depth / 2 and y > ground(x, z) for (x, y, z), _, _ in end.values())
        return {"escaped": len(end) - sum(inside)}

    bench.judges.insert(0, escaped)


def add_mesh(bench: Benchmark, xs: Vec, zs: Vec, ground: Callable[[float, float], float]) -> None:
    """A fixed sheet with two triangles to each cell of a grid."""
    row = len(xs)
    corners = [[x, ground(x, z), z] for z in zs for x in xs]
    firsts = [k * row + i for k in range(len(zs) - 1) for i in range(row - 1)]
    faces = [face for a in firsts for face in ([a, a + row, a + 1], [a + 1, a + row, a + row + 1])]
    bench.add(shape("free", vertices=corners, faces=faces), (0, 0, 0), {"fixed": True})


def marks(width: float, cells: int) -> Vec:
    return [width * (i / cells - 0.5) for i in range(cells + 1)]


def cloud(rng: random.Random, width: float, reach: float, bottom: float) -> Iterator[Vec]:
    """Endless places, layer upon layer, where bodies no larger than `reach` do not touch."""
    shake = 0.15 * reach
    pitch = 2 * (reach + shake) + 0.01
    count = int(width / pitch - 0.5)
    for layer in itertools.count():
        x, z = (rng.uniform(0, width - count * pitch) + (pitch - width) / 2 for _ in range(2))
        for i, k in itertools.product(range(count), repeat=2):
            place = (x + i * pitch, bottom + (layer + 0.5) * pitch, z + k * pitch)
            yield [round(c + rng.uniform(-shake, shake), 4) for c in place]


def any_rotation(rng: random.Random) -> Vec:
    """Euler angles of a uniformly distributed rotation."""
    angles = rng.uniform(-math.pi, math.pi), math.asin(rng.uniform(-1, 1)), rng.uniform(-math.pi, math.pi)
    return [round(angle, 4) for angle in angles]


def pour(bench: Benchmark, rng: random.Random, shapes: Sequence[Json], count: int, places: Iterator[Vec]) -> None:
    for place in itertools.islice(places, count):
        bench.add(rng.choice(shapes), place, initRot=any_rotation(rng))


def add_pyramid(bench: Benchmark, rng: random.Random, base: int, x: float, z: float) -> None:
    """Unit cubes on a square base, each resting on four below."""
    pitch = 1.1
    for layer in range(base):
        side = base - layer
        for i, k in itertools.product(range(side), repeat=2):
            dx, dz = (round((n - (side - 1) / 2) * pitch + rng.uniform(-0.01, 0.01), 4) for n in (i, k))
            bench.add(shape("box", size=[1, 1, 1]), (x + dx, layer + 0.5, z + dz))


def rock(rng: random.Random) -> Json:
    """A hull of twelve corners, in opposite pairs so that its centre of mass is its origin."""
    golden = (1 + math.sqrt(5)) / 2
    axes = [p for s in (-1, 1) for p in ((0, s, golden), (s, golden, 0), (golden, 0, s))]
    corners = [[round(0.25 * c + rng.uniform(-0.06, 0.06), 4) for c in axis] for axis in axes]
    return shape("free", vertices=corners + [[-c for c in corner] for corner in corners])
