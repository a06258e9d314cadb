"""Situations from games in which an engine easily goes wrong, with their right values."""

from __future__ import annotations

import itertools
import math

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
    case,
    cross,
    dot,
    floor,
    joint,
    material,
    mul,
    near,
    norm,
    rotate,
    shape,
    sphere,
    sub,
    unrotate,
    widest_gap,
)

GRIP, ICE, TYRE = material(0, 0.8), material(0, 0), material(0, 1.1, 0.95)
PLANE = body("ground", shape("plane"), (0, 0, 0), fixed=True, **TYRE)


def differs(a: Track, b: Track) -> Check:
    return below("steps that differ", sum(p != q for p, q in zip(a, b)), 0, "")


@case("local")
def sensors_change_nothing(lab: Lab) -> list[Check]:
    speed = lab.pick(15, 25)

    def run(count: int) -> Track:
        zones = [
            body(f"zone{i}", box(50, 50, 50), (0, 0, 0), fixed=True, actions=[{"type": "sense"}]) for i in range(count)
        ]
        rail = joint("slider", "cart", None, (0, 0, 0)) | {"motor": {"velocity": speed}}
        return lab.run([body("cart", box(1, 1, 1), (0, 0, 0)), *zones], 0.5, joints=[rail])["cart"]

    return [differs(run(0), run(40))]


@case("local")
def a_far_body_changes_nothing(lab: Lab) -> list[Check]:
    things = [
        floor(ICE),
        *(body(f"w{i}", box(1, 1, 1), (0, i + 0.5, 0), **ICE) for i in range(3)),
        body("ball", sphere(0.3), (-1.5, 0.3, 0), vel=(lab.pick(0.4, 0.8), 0, 0), **ICE),
    ]
    welds = [joint("fixed", f"w{i}", f"w{i + 1}", (0, i + 1, 0)) for i in range(2)]
    far = body("far", box(1, 1, 1), (90, 0.5, 90), weight=1000, **ICE)
    return [differs(*(lab.run(scene, 4, joints=welds)["w1"] for scene in (things, [*things, far])))]


@case("turning")
def crate_rides_a_turntable(lab: Lab) -> list[Check]:
    spin, radius = lab.pick(0.8, 1.2), lab.pick(2, 3.5)
    table = body(
        "table", shape("cylinder", radius=5, height=0.4), (0, -0.2, 0), spin=(0, spin, 0), kinematic=True, **GRIP
    )
    crate = body("crate", box(0.5, 0.5, 0.5), (radius, 0.25, 0), vel=(0, 0, -spin * radius), spin=(0, spin, 0), **GRIP)
    x, _, z = lab.run([table, crate], 30, every=60)["crate"][-1].pos
    return [below("crept by", math.hypot(x, z) - radius, 0.02, "m")]


@case("turning")
def glancing_blows_keep_angular_momentum(lab: Lab) -> list[Check]:
    sizes, masses, worst = {"a": (1.2, 1.8, 0.4), "b": (1.6, 0.6, 0.9)}, {"a": 2, "b": 3}, 0.0
    for _ in range(10):
        tracks = lab.run(
            [
                body(
                    name,
                    box(*sizes[name]),
                    (side * 2, lab.pick(-0.4, 0.4), 0),
                    vel=(-side * 4, 0, 0),
                    rot=[lab.pick(0, 3) for _ in range(3)],
                    weight=masses[name],
                    **material(0.4, 0.5),
                )
                for name, side in (("a", -1), ("b", 1))
            ],
            1,
            gravity=0,
            every=60,
        )

        def total(i: int) -> Vec:
            parts = []
            for name, track in tracks.items():
                s, inertia = track[i], box_inertia(masses[name], sizes[name])
                own = rotate(s.rot, [k * w for k, w in zip(inertia, unrotate(s.rot, s.spin))])
                parts.append(add(own, cross(s.pos, mul(s.vel, masses[name]))))
            return add(*parts)

        worst = max(worst, norm(sub(total(-1), total(0))))
    return [Check("changed by", 100 * worst / (3 * 4 * 1), 0.2, "% of the heavier box's momentum at 1 m")]


def car(speed: float) -> tuple[list[Json], list[Json]]:
    """1,380 kg on four sprung cylinders, coasting along z."""
    parts = [
        body("chassis", box(1.7, 0.7, 4.2), (0, 0.66, 0), vel=(0, 0, speed), weight=1300, centerOfMass=(0, -0.2, 0.1))
    ]
    axles = []
    for i, (x, z) in enumerate(itertools.product((0.8, -0.8), (1.35, -1.35))):
        parts.append(
            body(
                f"wheel{i}",
                shape("cylinder", radius=0.33, height=0.22),
                (x, 0.33, z),
                rot=(0, 0, math.pi / 2),
                vel=(0, 0, speed),
                spin=(speed / 0.33, 0, 0),
                weight=20,
                **TYRE,
            )
        )
        axles.append(
            joint("wheel", f"wheel{i}", "chassis", (x, 0.33, z))
            | {
                "anchorB": (x, 0.24, z),
                "limit": {"min": -0.08, "max": 0.22},
                "spring": {"stiffness": 35000, "damping": 3500},
            }
        )
    return parts, axles


@case("turning")
def car_crosses_a_lip(lab: Lab) -> list[Check]:
    """With steps of 1 ms the chassis rises by about 0.2 m."""
    parts, axles = car(lab.pick(35, 45))
    lip = body("lip", box(400, 0.02, 400), (0, 0.01, lab.pick(262, 264)), fixed=True, **TYRE)
    chassis = lab.run([PLANE, lip, *parts], 4, joints=axles)["chassis"]
    return [below("rose by", max(s.pos[1] for s in chassis) - 0.66, 0.5, "m")]


@case("turning")
def fast_car_runs_straight(lab: Lab) -> list[Check]:
    parts, axles = car(lab.pick(65, 80))
    return [
        below("off its line by", lab.run([PLANE, *parts], 8, joints=axles, every=60)["chassis"][-1].pos[0], 0.5, "m")
    ]


@case("turning")
def wheel_rolls_over_a_flat_mesh(lab: Lab) -> list[Check]:
    speed = lab.pick(25, 40)
    road = shape(
        "free",
        vertices=[(x - 2, 0, z) for x in range(130) for z in (-3, 3)],
        faces=[face for a in range(0, 258, 2) for face in ((a, a + 1, a + 2), (a + 1, a + 3, a + 2))],
    )
    wheel = body(
        "wheel",
        shape("cylinder", radius=0.35, height=0.25),
        (0, 0.35, 0),
        rot=(math.pi / 2, 0, 0),
        vel=(speed, 0, 0),
        spin=(0, 0, -speed / 0.35),
        **GRIP,
    )
    track = lab.run([body("road", road, (0, 0, 0), fixed=True, **GRIP), wheel], 3)["wheel"]
    return [below("hop", max(s.pos[1] for s in track) - 0.35, 0.002, "m"), near("speed", track[-1].vel[0], speed, 1)]


@case("joints")
def a_weak_weld_hardly_slows_a_car(lab: Lab) -> list[Check]:
    """It can pass on no more than its rating times the step, which is under 2 N s here."""
    things = [
        floor(ICE),
        body("car", box(1.7, 0.7, 4.2), (0, 0.35, 0), vel=(0, 0, lab.pick(15, 25)), weight=1300, **ICE),
        body("post", box(0.1, 2, 0.1), (0, 1.02, 8), weight=10, **ICE),
    ]
    weld = joint("fixed", "post", None, (0, 0, 8)) | {"breakForce": 100, "breakTorque": 100}
    welded = lab.run(things, 1, joints=[weld], every=60)["car"][-1].vel[2]
    loose = lab.run(things, 1, every=60)["car"][-1].vel[2]
    return [near("speed", welded, loose, 0.5)]


@case("joints")
def a_mortared_wall_fires_no_bricks(lab: Lab) -> list[Check]:
    speed, places = lab.pick(15, 25), {
        (i, k): (0.5 * i - 2.25, 0.125 + 0.25 * k, 4) for i in range(10) for k in range(6)
    }
    bricks = [body(f"b{cell}", box(0.5, 0.25, 0.25), at, weight=15, **GRIP) for cell, at in places.items()]
    mortar = [
        joint("fixed", f"b{i, k}", f"b{other}", mul(add(at, places[other]), 0.5))
        | {"breakForce": 5000, "breakTorque": 2000}
        for (i, k), at in places.items()
        for other in ((i - 1, k), (i, k - 1))
        if other in places
    ]
    ram = body("car", box(1.7, 0.7, 4.2), (0, 0.66, 0), vel=(0, 0, speed), weight=1300, gravityScale=0, **GRIP)
    things = [floor(GRIP), ram, *bricks]
    tracks, loose = lab.run(things, 0.5, joints=mortar), lab.run(things, 0.5)
    fastest = max(norm(s.vel) for track in tracks.values() for s in track)
    return [
        below("fastest brick, over the car's first speed", fastest / speed, 1.6, "times"),
        near("car's speed, against that with no mortar,", tracks["car"][-1].vel[2], loose["car"][-1].vel[2], 15),
    ]


@case("joints")
def a_universal_joint_gains_no_speed(lab: Lab) -> list[Check]:
    """One twist is locked, and the body goes through the half turn at which that twist has no meaning."""
    spin = lab.pick(1.5, 3)
    lock: Json = {"limit": {"min": 0, "max": 0}}
    limits = [{"axes": ["x", "y", "z"], **lock}, {"axes": ["y"], "angular": True, **lock}]
    track = lab.run(
        [body("cube", box(1, 1, 1), (0, 0, 0), spin=(spin, 0, 0.1))],
        6,
        gravity=0,
        joints=[joint("sixAxis", "cube", None, (0, 0, 0)) | {"limits": limits}],
    )["cube"]
    return [below("fastest spin, over the first", max(norm(s.spin) for s in track) / spin, 1.02, "times")]


@case("joints")
def a_cradle_swings_for_five_minutes(lab: Lab) -> list[Check]:
    angle, stuff = lab.pick(0.5, 0.8), material(1)
    places = [(-2.4 * math.sin(angle), -2.4 * math.cos(angle), 0), *((0.601 * i, -2.4, 0) for i in range(1, 5))]
    hinges = [joint("hinge", f"ball{i}", None, (0.601 * i, 0, 0)) | {"axis": (0, 0, 1)} for i in range(5)]
    tracks = lab.run(
        [body(f"ball{i}", sphere(0.3), at, **stuff) for i, at in enumerate(places)], 300, joints=hinges, every=60
    )
    energy = [
        sum(G * (s.pos[1] + 2.4) + dot(s.vel, s.vel) / 2 + 0.018 * dot(s.spin, s.spin) for s in moment)
        for moment in zip(*tracks.values())
    ]
    return [
        Check(
            "largest change in a second", 100 * max(abs(b - a) for a, b in zip(energy, energy[1:])) / energy[0], 2, "%"
        )
    ]


def ragdoll(lab: Lab, height: float, push: float) -> tuple[list[Json], list[Json]]:
    """70 kg in 13 parts, with cones and hinges."""
    parts, joints = [], []

    def part(
        name: str,
        at: Vec,
        radius: float,
        length: float,
        mass: float,
        parent: str = "",
        pivot: float = 0,
        **keys: object,
    ) -> None:
        place, nudge = add(at, (0, height, 0)), [lab.pick(-push, push) for _ in range(3)]
        parts.append(
            body(
                name,
                shape("capsule", radius=radius, height=length),
                place,
                vel=nudge,
                weight=mass,
                angularDamping=0.5,
                **GRIP,
            )
        )
        if parent:
            kind = {"axis": (0, 1, 0), "limit": {"min": -0.5, "max": 0.5}} if "cone" in keys else {"axis": (1, 0, 0)}
            joints.append(
                joint("ball" if "cone" in keys else "hinge", name, parent, (at[0], pivot + height, 0)) | kind | keys
            )

    part("hips", (0, 1.02, 0), 0.13, 0.05, 12)
    part("chest", (0, 1.33, 0), 0.14, 0.1, 22, "hips", 1.15, cone=0.5)
    part("head", (0, 1.66, 0), 0.1, 0.03, 5, "chest", 1.53, cone=0.6)
    for s in (-1, 1):
        part(f"arm{s}", (0.22 * s, 1.32, 0), 0.05, 0.2, 2, "chest", 1.47, cone=1.5)
        part(f"forearm{s}", (0.22 * s, 1.02, 0), 0.04, 0.22, 1.3, f"arm{s}", 1.17, limit={"min": -2.4, "max": 0})
        part(f"hand{s}", (0.22 * s, 0.8, 0), 0.035, 0.07, 0.45, f"forearm{s}", 0.87, cone=0.7)
        part(f"thigh{s}", (0.1 * s, 0.7, 0), 0.07, 0.28, 8, "hips", 0.92, cone=1)
        part(f"shin{s}", (0.1 * s, 0.25, 0), 0.055, 0.34, 4, f"thigh{s}", 0.48, limit={"min": 0, "max": 2.4})
    return parts, joints


@case("joints")
def a_shot_ragdoll_stays_whole(lab: Lab) -> list[Check]:
    parts, joints = ragdoll(lab, 0, 0)
    next(p for p in parts if p["name"] == "forearm1")["initVel"] = (lab.pick(20, 40), 0, lab.pick(-50, 50))
    return [below("widest joint", widest_gap(lab.run(parts, 1, gravity=0, joints=joints), joints), 0.02, "m")]


@case("rest")
def ragdolls_fall_asleep(lab: Lab) -> list[Check]:
    awake = 0
    for _ in range(10):
        parts, joints = ragdoll(lab, lab.pick(0.1, 1), 2)
        end = lab.run([floor(GRIP), *parts], 8, sleep=True, joints=joints, every=60)["hips"][-1]
        awake += norm(end.vel) + norm(end.spin) > 0
    return [below("of ten, awake after 8 s", awake, 1, "")]


@case("rest")
def an_uneven_seesaw_does_not_sleep(lab: Lab) -> list[Check]:
    beam = body("beam", box(4, 0.1, 0.3), (lab.pick(0.002, 0.004), 0, 0), weight=20)
    hinge = joint("hinge", "beam", None, (0, 0, 0)) | {"axis": (0, 0, 1)}
    asleep, awake = (
        lab.run([beam], 10, sleep=sleep, joints=[hinge], every=60)["beam"][-1].rot[2] for sleep in (True, False)
    )
    return [near("turn", asleep, awake, 5)]


@case("rest")
def a_slow_belt_keeps_carrying(lab: Lab) -> list[Check]:
    speed = lab.pick(0.002, 0.005)
    belt = body("belt", box(10, 1, 10), (0, -0.5, 0), fixed=True, surfaceVel=(speed, 0, 0), **GRIP)
    end = lab.run([belt, body("crate", box(1, 1, 1), (0, 0.5, 0), **GRIP)], 20, sleep=True, every=60)["crate"][-1]
    return [near("carried", end.pos[0], 20 * speed, 5)]


@case("characters")
def a_lift_does_not_push_a_character_through_the_floor(lab: Lab) -> list[Check]:
    things = [
        body("floor", box(40, 0.2, 40), (0, -0.1, 0), fixed=True),
        body("lift", box(6, 0.5, 6), (0, 2.5, 0), vel=(0, -lab.pick(0.9, 1.1), 0), kinematic=True),
    ]
    track = lab.run(things, 4, characters=[{"name": "hero", "initPos": (0.5, 0, 0.5)}])["hero"]
    return [below("feet under the floor by", min(0, *(s.pos[1] for s in track)), 0.01, "m")]


@case("characters")
def a_door_does_not_push_a_character_through_a_wall(lab: Lab) -> list[Check]:
    things = [
        PLANE,
        body("wall", box(8, 8, 0.2), (0, 0, 0), fixed=True),
        body("door", box(4, 3, 0.5), (0, 1.5, 2), vel=(0, 0, -lab.pick(0.9, 1.1)), kinematic=True),
    ]
    track = lab.run(things, 3, characters=[{"name": "hero", "initPos": (0, 0, 1)}])["hero"]
    return [below("in the wall by", max(0, *(0.4 - s.pos[2] for s in track)), 0.01, "m")]


@case("characters")
def passengers_keep_their_places(lab: Lab) -> list[Check]:
    train = body("train", box(20, 0.2, 4), (0, -0.1, 0), vel=(lab.pick(20, 40), 0, 0), kinematic=True)
    tracks = lab.run(
        [train], 3, every=60, characters=[{"name": f"p{i}", "initPos": (0.65 * i, 0, 0)} for i in range(4)]
    )
    aboard = [[tracks[f"p{i}"][k].pos[0] - tracks["train"][k].pos[0] for k in (1, -1)] for i in range(4)]
    return [
        below("moved along the train by", max(abs(b - a) for a, b in aboard), 0.02, "m"),
        near("spacing", aboard[3][1] - aboard[0][1], 1.95, 2),
    ]
