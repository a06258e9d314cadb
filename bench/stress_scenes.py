"""Timed scenes that each press on one weak spot: a body on many triangles, thin shapes, a body with many contacts."""

from __future__ import annotations

import itertools
import math
import random

from parts import Benchmark, Json, Maker, add_floor, add_mesh, height, marks, shape


def on_a_fine_mesh(rng: random.Random, form: Json, half_height: float, width: float, cell: float) -> Benchmark:
    """One body of a tonne drops on a flat sheet, skids and comes to rest on every triangle under it."""
    bench = Benchmark(120, judges=[height])
    line = [round(x, 4) for x in marks(width, round(width / cell))]
    add_mesh(bench, line, line, lambda x, z: 0.0)
    turn = [0, round(rng.uniform(0.1, 0.5), 3), 0]
    bench.add(form, (-0.3, half_height + 0.2, 0), {"weight": 1000}, initRot=turn, initVel=[1.5, 0, 0], initAngVel=turn)
    return bench


def disc(rng: random.Random) -> Benchmark:
    return on_a_fine_mesh(rng, shape("cylinder", radius=2, height=0.2), 0.1, width=6, cell=0.06)


def car(rng: random.Random) -> Benchmark:
    return on_a_fine_mesh(rng, shape("box", size=[1.8, 1.4, 4.4]), 0.7, width=6, cell=0.03)


def sticks(rng: random.Random) -> Benchmark:
    """Sticks of 1 m by 1 cm fall on each other, crosswise."""
    bench = Benchmark(300, sleep=True, judges=[height])
    add_floor(bench, 32, 32)
    for i in range(200):
        x, z = (round(rng.uniform(-0.5, 0.5), 4) for _ in range(2))
        lying = [0, round(rng.uniform(0, math.pi), 4), math.pi / 2]
        bench.add(shape("box", size=[0.01, 1, 0.01]), (x, 1 + 0.02 * i, z), initRot=lying)
    return bench


def tray(rng: random.Random) -> Benchmark:
    """One layer of boxes rides a loose tray of their own mass, which falls for a second and lands."""
    bench = Benchmark(120, judges=[height])
    add_floor(bench, 60, 60)
    bench.add(shape("box", size=[49, 0.5, 31]), (0, 5.25, 0), {"weight": 4000})
    for place in itertools.product(marks(47.4, 79), marks(29.4, 49)):
        x, z = (round(c + rng.uniform(-0.02, 0.02), 4) for c in place)
        bench.add(shape("box", size=[0.5, 0.5, 0.5]), (x, 5.75, z))
    return bench


def raft(rng: random.Random) -> Benchmark:
    """One compound of 400 boxes drops on 200,000 triangles of gently uneven ground, and skids."""
    bench, phase = Benchmark(120, judges=[height]), rng.uniform(0, math.tau)

    def ground(x: float, z: float) -> float:
        return round(0.02 * math.sin(2 * x + phase) * math.cos(3 * z), 4)

    add_mesh(bench, [round(x, 4) for x in marks(20, 400)], [round(z, 4) for z in marks(12.5, 250)], ground)
    places = itertools.product(marks(7.6, 19), repeat=2)
    parts = [shape("box", size=[0.3, 0.3, 0.3], offset=[round(x, 4), 0, round(z, 4)]) for x, z in places]
    bench.add(shape("compound", shapes=parts), (-2, 0.5, 0), {"weight": 4000}, initVel=[4, 0, 0])
    return bench


STRESS: list[Maker] = [disc, car, sticks, tray, raft]
