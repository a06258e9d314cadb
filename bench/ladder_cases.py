"""Problems whose answer for rigid bodies is the same at every size, mass ratio or speed."""

from __future__ import annotations

import itertools
import math

from lab import (
    Check,
    Json,
    Lab,
    Vec,
    below,
    body,
    box,
    floor,
    joint,
    ladder,
    material,
    moved,
    near,
    norm,
    shape,
    sphere,
    sub,
    widest_gap,
)

GRIP = material(0, 0.8)


@ladder("cubes", 10, 15, 20, 25, 30, 40, 60)
def tower(lab: Lab, count: int) -> list[Check]:
    cubes = [
        body(f"c{i}", box(1, 1, 1), (lab.pick(-0.01, 0.01), i + 0.5, lab.pick(-0.01, 0.01)), **GRIP)
        for i in range(count)
    ]
    return [below("top moved", moved(lab.run([floor(GRIP), *cubes], 30, every=30)[f"c{count - 1}"]), 0.1, "m")]


@ladder("books", 3, 6, 12, 24, 48)
def overhang(lab: Lab, count: int) -> list[Check]:
    """The k-th book from the top juts out by 90% of the 1/2k of its length that would tip it."""
    ends = list(itertools.accumulate(0.9 / (2 * k) for k in range(count - 1, 0, -1)))
    books = [
        body(f"b{i}", box(1, 0.1, 0.7), (x, 0.05 + 0.1 * i, lab.pick(-0.005, 0.005)), **GRIP)
        for i, x in enumerate([0.0, *ends])
    ]
    return [below("top moved", moved(lab.run([floor(GRIP), *books], 15, every=30)[f"b{count - 1}"]), 0.03, "m")]


@ladder("thickness / radius", 0.3, 0.2, 0.15, 0.13, 0.12)
def arch(lab: Lab, thickness: float) -> list[Check]:
    """A round arch of loose stones stands if it is thicker than 0.1075 of its radius (Milankovitch)."""
    radius, count, depth = lab.pick(2.5, 3.5), 21, 1.5

    def stone(i: int) -> Json:
        middle = math.pi * (i + 0.5) / count
        centre = (radius * math.cos(middle), radius * math.sin(middle), 0)
        corners = [
            sub((r * math.cos(a), r * math.sin(a), z), centre)
            for r in (radius * (1 - thickness / 2), radius * (1 + thickness / 2))
            for a in (math.pi * i / count, math.pi * (i + 1) / count)
            for z in (-depth / 2, depth / 2)
        ]
        return body(f"s{i}", shape("free", vertices=corners), centre, **GRIP)

    tracks = lab.run([floor(GRIP), *map(stone, range(count))], 15, every=30)
    return [below("keystone moved", moved(tracks[f"s{count // 2}"]), 0.02, "m")]


@ladder("edge, m", 1, 0.3, 0.1, 0.03, 0.01, 0.003)
def small_stack(lab: Lab, edge: float) -> list[Check]:
    cubes = [
        body(
            f"c{i}",
            box(edge, edge, edge),
            (edge * lab.pick(-0.05, 0.05), edge * (i + 0.5), 0),
            weight=1000 * edge**3,
            **GRIP,
        )
        for i in range(6)
    ]
    return [
        Check("top moved", 100 * moved(lab.run([floor(GRIP), *cubes], 10, every=6)["c5"]) / edge, 10, "% of an edge")
    ]


@ladder("mass ratio", 1, 3, 10, 30, 100, 1_000, 10_000)
def heavy_lands_on_light(lab: Lab, ratio: float) -> list[Check]:
    """With no restitution it stops dead."""
    track = lab.run(
        [
            floor(GRIP),
            body("light", box(1, 1, 1), (0, 0.5, 0), **GRIP),
            body("heavy", box(1, 1, 1), (lab.pick(-0.1, 0.1), 1.5 + lab.pick(0.2, 0.4), 0), weight=ratio, **GRIP),
        ],
        3,
    )["heavy"]
    return [
        below("sank", max(0, 1.5 - min(s.pos[1] for s in track)), 0.01, "m"),
        below("rebound", max(0, max(s.vel[1] for s in track)), 0.1, "m/s"),
    ]


@ladder("mass ratio", 3, 10, 30, 100, 1_000, 10_000)
def heavy_on_a_pile(lab: Lab, ratio: float) -> list[Check]:
    """A slab lies on a block of 4 x 4 x 4 crates, and is that many times as heavy as the 16 that it touches."""
    crates = [
        body(f"c{x}{y}{z}", box(1, 1, 1), (1.05 * x + lab.pick(-0.01, 0.01), y + 0.5, 1.05 * z), **GRIP)
        for x, y, z in itertools.product(range(4), repeat=3)
    ]
    slab = body("slab", box(4, 0.5, 4), (1.575, 4.25, 1.575), weight=16 * ratio, **GRIP)
    return [below("slab moved", moved(lab.run([floor(GRIP), *crates, slab], 8, every=2)["slab"]), 0.02, "m")]


@ladder("mass ratio", 1, 3, 10, 30, 100, 1_000, 10_000)
def shove(lab: Lab, ratio: float) -> list[Check]:
    """A box is driven into a row of ten on ice. All go on together, with the momentum that it had."""
    ice, speed = material(0, 0), lab.pick(0.5, 4)
    row = [body(f"c{i}", box(1, 1, 1), (1.2 + 1.01 * i, 0.5, 0), **ice) for i in range(10)]
    tracks = lab.run(
        [floor(ice), body("ram", box(1, 1, 1), (0, 0.5, 0), vel=(speed, 0, 0), weight=ratio, **ice), *row], 5, every=60
    )
    ends = [track[-1].vel[0] for name, track in tracks.items() if name != "ram"]
    together = ratio * speed / (ratio + 10)
    return [
        near("momentum", ratio * tracks["ram"][-1].vel[0] + sum(ends), ratio * speed, 0.01),
        near("front box's speed", ends[-1], together, 5),
    ]


@ladder("mass ratio", 10, 100, 1_000, 10_000, 50_000)
def pendulum_of_links(lab: Lab, ratio: float) -> list[Check]:
    """A ball on 50 links is pushed sideways. It swings back as high."""
    links = [body(f"l{i}", shape("capsule", radius=0.03, height=0.1), (0, -0.2 * i - 0.1, 0)) for i in range(50)]
    joints = [joint("ball", f"l{i}", f"l{i - 1}" if i else None, (0, -0.2 * i, 0)) for i in range(50)]
    joints.append(joint("ball", "ball", "l49", (0, -10, 0)))
    tracks = lab.run(
        [*links, body("ball", sphere(0.3), (0, -10.3, 0), vel=(lab.pick(4, 6), 0, 0), weight=ratio)],
        13,
        joints=joints,
        every=3,
    )
    reach = [s.pos[0] for s in tracks["ball"]]
    checks = [below("widest joint", widest_gap(tracks, joints), 0.005, "m")]
    if ratio >= 1_000:  # below that the links take a share of the swing
        checks.append(near("second swing", max(reach[len(reach) // 2 :]), max(reach[: len(reach) // 2]), 3))
    return checks


@ladder("mass ratio", 10, 100, 1_000, 10_000)
def loaded_net(lab: Lab, ratio: float) -> list[Check]:
    """A curtain of 14 x 14 beads, with a swinging weight on one bead of its hem."""
    side, beads, joints = 14, [], []
    for i, k in itertools.product(range(side), repeat=2):
        beads.append(body(f"b{i}_{k}", sphere(0.1), (0.5 * i, -0.5 * k - 0.25, 0)))
        joints.append(joint("ball", f"b{i}_{k}", f"b{i}_{k - 1}" if k else None, (0.5 * i, -0.5 * k, 0)))
        if i:
            joints.append(joint("ball", f"b{i}_{k}", f"b{i - 1}_{k}", (0.5 * i - 0.25, -0.5 * k - 0.25, 0)))
    joints.append(joint("ball", "weight", f"b6_{side - 1}", (3, -0.5 * side, 0)))
    weight = body("weight", sphere(0.3), (3, -0.5 * side - 0.4, 0), vel=(0, 0, lab.pick(1, 2)), weight=ratio)
    return [below("widest joint", widest_gap(lab.run([*beads, weight], 5, joints=joints, every=10), joints), 0.01, "m")]


@ladder("cubes long", 2, 4, 8, 16, 32)
def welded_beam(lab: Lab, length: int) -> list[Check]:
    """A beam of 3 x 3 cubes, each welded to its neighbours, juts out from a wall."""
    edge, cubes, joints = lab.pick(0.4, 0.6), [], []
    for cell in itertools.product(range(length), range(3), range(3)):
        centre = [edge * (c + 0.5) for c in cell]
        cubes.append(body(f"c{cell}", box(*[0.98 * edge] * 3), centre))
        for axis in range(3):
            before = tuple(c - (i == axis) for i, c in enumerate(cell))
            if cell[axis] or axis == 0:
                face = [c - edge / 2 * (i == axis) for i, c in enumerate(centre)]
                joints.append(joint("fixed", f"c{cell}", f"c{before}" if cell[axis] else None, face))
    tip = lab.run(cubes, 4, joints=joints, every=10)[f"c{(length - 1, 1, 1)}"]
    return [Check("tip moved", 100 * moved(tip) / (edge * length), 0.5, "% of the length")]


@ladder("mass ratio", 1, 10, 30, 100, 1_000)
def chain_of_rings(lab: Lab, ratio: float) -> list[Check]:
    """Twelve square rings hang through each other, with no joints. The last is the heavy one."""

    def ring(i: int) -> Json:
        bars: list[tuple[Vec, Vec]] = [((0.08, 0.6, 0.08), (side * 0.16, 0, 0)) for side in (-1, 1)]
        bars += [((0.24, 0.08, 0.08), (0, side * 0.26, 0)) for side in (-1, 1)]
        form = shape("compound", shapes=[shape("box", size=size, offset=offset) for size, offset in bars])
        kind: Json = (
            {"fixed": True} if i == 0 else {"weight": ratio, "vel": (lab.pick(0.5, 1), 0, 0)} if i == 11 else {}
        )
        return body(f"r{i}", form, (0, -0.44 * i, 0), rot=(0, i % 2 * math.pi / 2, 0), **kind, **GRIP)

    end = lab.run([ring(i) for i in range(12)], 8, every=2)["r11"]
    return [Check("longer by", 100 * (max(norm(s.pos) for s in end) / (0.44 * 11) - 1), 2, "%")]


@ladder("m/s", 10, 30, 100, 300, 1_000)
def ricochet(lab: Lab, speed: float) -> list[Check]:
    """An elastic ball in a closed box of 2 m with walls of 2 cm, in eight directions."""
    walls = [
        body(
            f"wall{axis}{side}",
            box(*(0.02 if i == axis else 2.2 for i in range(3))),
            [side * (i == axis) for i in range(3)],
            fixed=True,
            **material(1),
        )
        for axis in range(3)
        for side in (-1, 1)
    ]
    reach, error = 0.0, 0.0
    for _ in range(8):
        way = [lab.rng.gauss(0, 1) for _ in range(3)]
        ball = body("ball", sphere(0.05), (0, 0, 0), vel=[speed * c / norm(way) for c in way], **material(1))
        track = lab.run([*walls, ball], 3, gravity=0)["ball"]
        reach = max(reach, *(abs(c) for s in track for c in s.pos))
        error = max(error, abs(norm(track[-1].vel) / speed - 1))
    return [below("reach", reach, 1, "m"), Check("speed off by", 100 * error, 2, "%")]


@ladder("m/s", 3, 10, 30, 60, 100)
def rolling_wheel(lab: Lab, speed: float) -> list[Check]:
    """A cylinder of a car wheel's size rolls on, neither slowing nor hopping."""
    road = body("road", box(2000, 2, 20), (0, -1, 0), fixed=True, **GRIP)
    radius = lab.pick(0.28, 0.35)
    track = lab.run(
        [
            road,
            body(
                "wheel",
                shape("cylinder", radius=radius, height=0.25),
                (0, radius, 0),
                rot=(math.pi / 2, 0, 0),
                vel=(speed, 0, 0),
                spin=(0, 0, -speed / radius),
                **GRIP,
            ),
        ],
        5,
    )["wheel"]
    return [near("speed", track[-1].vel[0], speed, 1), below("hop", max(s.pos[1] for s in track) - radius, 0.005, "m")]


@ladder("mass ratio", 10, 100, 1_000, 10_000, 100_000)
def crushed_on_a_mesh(lab: Lab, ratio: float) -> list[Check]:
    """A slab falls on small things that lie on a single sheet of triangles. None goes through."""
    marks = range(-4, 5)
    sheet = shape(
        "free",
        vertices=[(x, 0, z) for z in marks for x in marks],
        faces=[f for a in range(72) if a % 9 < 8 for f in ((a, a + 9, a + 1), (a + 1, a + 9, a + 10))],
    )
    forms = [sphere(0.05), box(0.2, 0.03, 0.1), shape("capsule", radius=0.04, height=0.2)]
    things = [
        body(
            f"t{x}{z}",
            forms[(x + z) % 3],
            (0.5 * x - 1 + lab.pick(-0.05, 0.05), 0.2, 0.5 * z - 1),
            rot=[lab.pick(0, 3) for _ in range(3)],
            **GRIP,
        )
        for x, z in itertools.product(range(5), repeat=2)
    ]
    tracks = lab.run(
        [
            body("sheet", sheet, (0, 0, 0), fixed=True, **GRIP),
            *things,
            body("slab", box(3, 0.5, 3), (0, 3, 0), weight=ratio, **GRIP),
        ],
        3,
        every=2,
    )
    over_sheet = [s for track in tracks.values() for s in track if max(abs(s.pos[0]), abs(s.pos[2])) < 3.5]
    return [below("a centre under the sheet by", min(0, *(s.pos[1] for s in over_sheet)), 0, "m")]
