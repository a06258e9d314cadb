"""Ropes, cloth and soft solids whose outcome mechanics gives. Only Hazumi's command reads their keys."""

from __future__ import annotations

import math
from collections.abc import Callable

from lab import G, Check, Json, Lab, Track, Vec, body, box, case, floor, material, near, shape, sphere
from lab import add, cross, dot, mul, norm, sub


def rope(links: int, place: Callable[[float], Vec], **keys: object) -> Json:
    return {"name": "soft", "type": "rope", "points": [place(i / links) for i in range(links + 1)], **keys}


def cloth(corners: list[Vec], side: int, **keys: object) -> Json:
    return {"name": "soft", "type": "cloth", "vertices": corners, "grid": [side, side], "weight": 0.2, **keys}


def points(tracks: dict[str, Track]) -> list[Track]:
    return [track for name, track in tracks.items() if name.startswith("soft.")]


def stretch(a: Track, b: Track) -> float:
    """In percent, at its worst."""
    return 100 * (max(norm(sub(p.pos, q.pos)) for p, q in zip(a, b)) / norm(sub(a[0].pos, b[0].pos)) - 1)


@case("ropes")
def catenary(lab: Lab) -> list[Check]:
    a = lab.pick(0.5, 3)
    dip = a * math.sqrt(math.sinh(1) ** 2 - 1)
    soft = rope(40, lambda t: (2 * a * t, dip * (abs(2 * t - 1) - 1), 0), pinned=[0, 40])
    middle = lab.run([], 20, every=600, softBodies=[soft])["soft.20"][-1]
    return [near("sag", -middle.pos[1], a * (math.cosh(1) - 1), 1)]


@case("ropes")
def heavy_load(lab: Lab) -> list[Check]:
    x, y = lab.pick(0.5, 2), -lab.pick(1, 2)
    soft = rope(40, lambda t: (x * t, y * t, 0), weight=0.1, pinned=[0], ties=[{"points": [40], "to": "load"}])
    line = points(lab.run([body("load", sphere(0.1), (x, y, 0), weight=100)], 5, softBodies=[soft]))
    return [Check("stretch", max(map(stretch, line, line[1:])), 1, "%")]


@case("ropes")
def hanging_swing(lab: Lab) -> list[Check]:
    length = lab.pick(0.5, 3)
    soft = rope(30, lambda t: (length * t * math.sin(0.05), -length * t * math.cos(0.05), 0), pinned=[0])
    sides = [sum(state.pos[0] for state in moment) for moment in zip(*points(lab.run([], 12, softBodies=[soft])))]
    zeros = [(step + a / (a - b)) / 60 for step, (a, b) in enumerate(zip(sides, sides[1:])) if a * b < 0][:8]
    return [near("frequency", 7 * math.pi / (zeros[7] - zeros[0]), 1.2024 * math.sqrt(G / length), 2)]


@case("ropes")
def capstan(lab: Lab) -> list[Check]:
    friction, bend = lab.pick(0.2, 0.5), 0.21
    wrap, grip = math.pi * bend, material(static=friction)

    def place(t: float) -> Vec:
        way = t * (2 + wrap) - 1
        angle = min(max(way, 0), wrap) / bend
        return (-bend * math.cos(angle), bend * math.sin(angle) + min(way, wrap - way, 0), 0)

    def speed(share: float) -> float:
        post = body("post", shape("cylinder", radius=0.2), (0, 0, 0), rot=(math.pi / 2, 0, 0), fixed=True, **grip)
        light = body("light", sphere(0.05), place(0), weight=5)
        heavy = body("heavy", sphere(0.05), place(1), weight=5 * share * math.exp(friction * math.pi))
        soft = rope(
            60, place, weight=0.1, ties=[{"points": [0], "to": "light"}, {"points": [60], "to": "heavy"}], **grip
        )
        return lab.run([post, light, heavy], 1, every=60, softBodies=[soft])["light"][-1].vel[1]

    return [Check("speed at 90%", abs(speed(0.9)), 0.01, " m/s"), Check("held at 110%", speed(1.1) < 0.1, 0.5, "")]


@case("ropes")
def cantilever(lab: Lab) -> list[Check]:
    load, bending, checks = lab.pick(0.3, 1), 100, []
    for links in (8, 32):
        soft = rope(links + 1, lambda t: (t * (1 + 1 / links) - 1 / links, 0, 0), weight=0.001, bending=bending)
        soft |= {"pinned": [0, 1], "ties": [{"points": [links + 1], "to": "load"}]}
        end = lab.run([body("load", sphere(0.02), (1, 0, 0), weight=load)], 8, every=480, softBodies=[soft])["load"][-1]
        checks.append(near("deflection", -end.pos[1], load * G / (3 * bending), 5))
    return checks


@case("solids")
def squeezed_block(lab: Lab) -> list[Check]:
    young, checks = lab.pick(1e5, 3e5), []
    weight, ice = 0.02 * young * 0.04 / G, material()
    load = body(
        "load", box(0.4, 0.1, 0.4), (0, 0.452, 0), weight=weight, lockPos=["x", "z"], lockRot=list("xyz"), **ice
    )
    for resolution in (2, 6):
        soft = {"type": "solid", "shape": box(0.2, 0.4, 0.2), "initPos": (0, 0.201, 0), "radius": 0.001, **ice}
        soft |= {"stiffness": young, "resolution": resolution}
        end = lab.run([floor(ice), load], 3, every=180, softBodies=[soft])["load"][-1]
        checks.append(near("shortening", 0.452 - end.pos[1], (weight + 0.5) * G * 0.4 / (young * 0.04), 5))
    return checks


@case("cloth")
def hanging_cloth(lab: Lab) -> list[Check]:
    side = lab.pick(1, 3)
    soft = cloth([(0, 0, 0), (side, 0, 0), (side, -side, 0), (0, -side, 0)], 64, pinned=[0, 63])
    grid = points(lab.run([], 2, every=60, softBodies=[soft]))
    edges = [(i, i + 64) for i in range(63 * 64)] + [(i, i + 1) for i in range(64 * 64) if i % 64 < 63]
    return [Check("stretch", max(stretch(grid[a], grid[b]) for a, b in edges), 1, "%")]


@case("cloth")
def ball_into_cloth(lab: Lab) -> list[Check]:
    weight = lab.pick(0.2, 2)
    ball = body("ball", sphere(lab.pick(0.04, 0.15)), (0.01, 0.02, -1), vel=(0, 0, 30), weight=weight)
    soft = cloth([(-0.5, -0.5, 0), (0.5, -0.5, 0), (0.5, 0.5, 0), (-0.5, 0.5, 0)], 21)
    tracks = lab.run([ball], 0.2, gravity=0, every=12, softBodies=[soft])
    # A point has a third of each triangle that it is a corner of. The diagonals of the grid alternate.
    inner = [sum(0 <= k < 20 for k in (i - 1, i)) for i in range(21)]
    thirds = [inner[i % 21] * inner[i // 21] * (2 - i % 2) for i in range(21 * 21)]
    caught = sum(share * track[-1].vel[2] for share, track in zip(thirds, points(tracks))) * 0.2 / sum(thirds)
    end = tracks["ball"][-1]
    lead = end.pos[2] - max(track[-1].pos[2] for track in points(tracks))
    return [near("momentum", caught + weight * end.vel[2], 30 * weight, 0.1), Check("ball's lead", lead, 0.001, " m")]


def piercings(places: list[Vec], faces: list[tuple[int, int, int]]) -> int:
    """How many times an edge goes through a triangle that it has no corner of."""

    def volume(a: int, b: int, c: int, d: int) -> float:
        return dot(sub(places[d], places[a]), cross(sub(places[b], places[a]), sub(places[c], places[a])))

    def pierces(p: int, q: int, a: int, b: int, c: int) -> bool:
        if {p, q} & {a, b, c} or math.dist(places[p], places[a]) > 3 * math.dist(places[p], places[q]):
            return False
        sides = [volume(p, q, a, b), volume(p, q, b, c), volume(p, q, c, a)]
        return volume(a, b, c, p) * volume(a, b, c, q) < -1e-24 and (min(sides) > 0 or max(sides) < 0)

    edges = {(min(pair), max(pair)) for face in faces for pair in zip(face, face[1:] + face[:1])}
    return sum(pierces(*edge, *face) for edge in edges for face in faces)


@case("cloth")
def cloth_in_folds(lab: Lab) -> list[Check]:
    lean = lab.pick(0.05, 0.15)
    vertices = [(0.3 * x / 7, 0.1 + 0.03 * x / 7 + y / 23, lean * y / 23) for y in range(24) for x in range(8)]
    faces = [face for i in range(8, 8 * 24) if i % 8 for face in ((i - 9, i - 8, i), (i - 9, i, i - 1))]
    soft = {"name": "soft", "type": "cloth", "vertices": vertices, "faces": faces, "weight": 0.06}
    grid = points(lab.run([floor(material(static=0.5))], 10, sleep=True, every=120, softBodies=[soft]))
    crossed = max(piercings([state.pos for state in moment], faces) for moment in zip(*grid))
    speed = max(norm(track[-1].vel) for track in grid)
    return [Check("edges through triangles", crossed, 0.5, ""), Check("speed after 10 s", speed, 1e-9, " m/s")]


def writhe(line: list[Vec]) -> float:
    """Gauss's integral of a line with itself. It jumps by 2 when the line goes through itself."""

    def solid_angle(*corners: Vec) -> float:
        a, b, c = (mul(corner, 1 / norm(corner)) for corner in corners)
        return 2 * math.atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a))

    links = list(zip(line, line[1:]))
    return sum(
        solid_angle(sub(r, p), sub(r, q), sub(s, q)) + solid_angle(sub(r, p), sub(s, q), sub(s, p))
        for i, (p, q) in enumerate(links)
        for r, s in links[i + 2 :]
    ) / (2 * math.pi)


@case("ropes")
def tight_knot(lab: Lab) -> list[Check]:
    turns = [0.1 + (2 * math.pi - 0.2) * i / 44 for i in range(45)]
    line = [
        mul(((2 + math.cos(3 * t)) * math.cos(2 * t), (2 + math.cos(3 * t)) * math.sin(2 * t), math.sin(3 * t)), 0.03)
        for t in turns
    ]
    for _ in range(6):
        line = [add(line[0], (0.02, 0.004, 0.004)), *line, add(line[-1], (0.012, -0.016, -0.004))]
    load = body("load", sphere(0.002), line[-1], weight=lab.pick(1, 3), inertia=(1, 1, 1))
    soft = {"name": "soft", "type": "rope", "points": line, "radius": 0.008, "weight": 0.1, "pinned": [0]}
    soft |= {"ties": [{"points": [56], "to": "load"}]}
    end = [track[-1].pos for track in points(lab.run([load], 1, every=60, softBodies=[soft]))]
    # A tight trefoil has a writhe of about 3.4, and one that has slipped through itself at most 1.4.
    return [Check("writhe off by", abs(abs(writhe(end)) - 3.4), 1, "")]
