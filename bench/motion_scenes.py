"""Timed scenes in which things keep moving, as in a game."""

from __future__ import annotations

import itertools
import math
import random

from parts import (
    Benchmark,
    Json,
    Maker,
    add_floor,
    add_mesh,
    add_walls,
    anchor_gap,
    any_rotation,
    cloud,
    height,
    jitter,
    marks,
    pour,
    rock,
    shape,
)
from scenes import BOX, HEXAGON, SPHERE, pile


def plough(rng: random.Random) -> Benchmark:
    """A turning bar stirs a shallow yard of rocks."""
    bench = Benchmark(240, judges=[height])
    add_floor(bench, 36, 36)
    add_walls(bench, 36, 36)
    bench.add(shape("box", size=[30, 3, 1]), (0, 1.5, 0), {"kinematic": True}, initAngVel=[0, 0.5, 0])
    places = (p for p in cloud(rng, 36, 0.6, 0) if abs(p[2]) > 1.3)
    pour(bench, rng, [rock(rng) for _ in range(5)], 2_000, places)
    return bench


def lottery(rng: random.Random) -> Benchmark:
    """Lively balls and dice that keep bouncing."""
    bench = Benchmark(240, 0.85, judges=[height])
    add_floor(bench, 20, 20)
    add_walls(bench, 20, 20)
    for place in itertools.islice(cloud(rng, 20, 0.62, 1), 1_500):
        push = [round(rng.uniform(-4, 4), 3) for _ in range(3)]
        bench.add(rng.choice([SPHERE, SPHERE, BOX]), place, initRot=any_rotation(rng), initVel=push)
    return bench


def planks(rng: random.Random) -> Benchmark:
    """Towers of crossed planks, and a heavy ball through each row."""
    bench = Benchmark(300, judges=[height])
    add_floor(bench, 200, 200)
    for x, z, level, i in itertools.product(range(-9, 10, 6), range(-9, 10, 6), range(30), range(3)):
        shift = i - 1 + rng.uniform(-0.01, 0.01)
        size, at = ([3, 0.3, 0.6], (x, z + shift)) if level % 2 else ([0.6, 0.3, 3], (x + shift, z))
        bench.add(shape("box", size=size), (at[0], 0.15 + 0.3 * level, at[1]))
    for z in range(-9, 10, 6):
        bench.add(shape("sphere", radius=1.2), (-20, 4, z + 0.4), {"weight": 300}, initVel=[25, 2, 0])
    return bench


def barrels(rng: random.Random) -> Benchmark:
    """A pile of cylinders and capsules, which roll."""
    kinds = [shape("cylinder", radius=0.35, height=0.9), shape("capsule", radius=0.2, height=0.8)]
    return pile(rng, 300, kinds, 1_500, width=14, reach=0.62)


def shrapnel(rng: random.Random) -> Benchmark:
    """Small fast spinning debris among pillars."""
    bench = Benchmark(240, 0.3, judges=[height])
    add_floor(bench, 80, 80)
    add_walls(bench, 80, 80)
    for x, z in itertools.product(range(-35, 36, 7), repeat=2):
        if math.hypot(x, z) > 12:
            bench.add(shape("box", size=[1.5, 8, 1.5]), (x, 4, z), {"fixed": True})
    bits = [shape("box", size=[0.3, 0.08, 0.2]), shape("prism", sides=3, radius=0.15, height=0.1)]
    for place in itertools.islice(cloud(rng, 12, 0.25, 0.3), 3_000):
        out = [round(place[0] * 4 + rng.uniform(-3, 3), 3), round(rng.uniform(2, 12), 3), round(place[2] * 4, 3)]
        spin = [round(rng.uniform(-20, 20), 2) for _ in range(3)]
        bench.add(rng.choice(bits), place, initRot=any_rotation(rng), initVel=out, initAngVel=spin)
    return bench


def chains(rng: random.Random) -> Benchmark:
    """Weighted chains that swing into each other."""
    bench = Benchmark(300, judges=[anchor_gap])
    for x, z in itertools.product(range(10), repeat=2):
        above: Json = {}
        for k in range(20):
            last, push = k == 19, [round(rng.uniform(-3, 3), 3) if k == 19 else 0 for _ in range(3)]
            form = shape("sphere", radius=0.3) if last else shape("capsule", radius=0.08, height=0.25)
            name = bench.add(form, (x, 20 - 0.5 * k, z), {"weight": 20 if last else 1}, initVel=push)["name"]
            bench.joints.append({"type": "ball", "a": name, "anchor": [x, 20.25 - 0.5 * k, z], **above})
            above = {"b": name}
    return bench


def add_hills(bench: Benchmark, width: float, cells: int) -> None:
    def ground(x: float, z: float) -> float:
        return round(0.8 * math.sin(x / 3) * math.cos(z / 4), 4)

    add_mesh(bench, marks(width, cells), marks(width, cells), ground)
    add_walls(bench, width, width, ground)


def fallen(rng: random.Random) -> Benchmark:
    """Figures of nine capsules rain on a fine mesh, with sleep on."""
    bench = Benchmark(480, sleep=True, judges=[jitter, anchor_gap])
    add_hills(bench, 40, 100)
    chest, limb = shape("capsule", radius=0.17, height=0.25), shape("capsule", radius=0.07, height=0.26)
    for x, y, z in itertools.islice(cloud(rng, 36, 1.6, 2), 200):
        push = [round(rng.uniform(-2, 2), 3) for _ in range(3)]
        trunk = bench.add(chest, (x, y + 0.3, z), {"weight": 30}, initVel=push)["name"]
        for side, top, weight in ((-0.3, 0.55, 3), (0.3, 0.55, 3), (-0.11, 0, 8), (0.11, 0, 8)):
            parent = trunk
            for k, kind in enumerate(("ball", "hinge")):
                name = bench.add(limb, (x + side, y + top - 0.2 - 0.4 * k, z), {"weight": weight})["name"]
                anchor = [x + side, y + top - 0.4 * k, z]
                bench.joints.append({"type": kind, "a": name, "b": parent, "anchor": anchor, "axis": [1, 0, 0]})
                parent = name
    return bench


def chairs(rng: random.Random) -> Benchmark:
    """Chairs of six boxes tumble on a mesh."""
    bench = Benchmark(300, 0.1, judges=[jitter, height])
    add_hills(bench, 20, 50)
    legs = [shape("box", size=[0.06, 0.45, 0.06], offset=[x, -0.26, z]) for x in (-0.22, 0.22) for z in (-0.22, 0.22)]
    back = shape("box", size=[0.5, 0.45, 0.06], offset=[0, 0.26, -0.22])
    chair = shape("compound", shapes=[shape("box", size=[0.5, 0.07, 0.5]), back, *legs])
    pour(bench, rng, [chair], 700, cloud(rng, 18, 0.62, 1.2))
    return bench


def warehouse(rng: random.Random) -> Benchmark:
    """A pile of props that is left to fall asleep."""
    bench = Benchmark(900, 0.1, sleep=True, judges=[jitter, height])
    add_floor(bench, 16, 16)
    add_walls(bench, 16, 16)
    pour(bench, rng, [BOX, HEXAGON, rock(rng)], 1_000, cloud(rng, 16, 0.62, 0.5))
    return bench


def jumble(rng: random.Random) -> Benchmark:
    """Crates and barrels with a few things of a thousandth of their mass, and a few of twenty times, among them."""
    bench = Benchmark(300, 0.1, judges=[height])
    add_floor(bench, 14, 14)
    add_walls(bench, 14, 14)
    common: list[tuple[Json, float]] = [(BOX, 40), (shape("cylinder", radius=0.3, height=0.85), 60)]
    rare: list[tuple[Json, float]] = [
        (shape("box", size=[0.07, 0.01, 0.15]), 0.05),
        (shape("capsule", radius=0.015, height=1), 0.3),
        (BOX, 1000),
    ]
    for place in itertools.islice(cloud(rng, 14, 0.62, 0.5), 1_000):
        form, weight = rng.choice(rare if rng.random() < 0.05 else common)
        bench.add(form, place, {"weight": weight}, initRot=any_rotation(rng))
    return bench


MOTION: list[Maker] = [plough, lottery, planks, barrels, shrapnel, chains, fallen, chairs, warehouse, jumble]
