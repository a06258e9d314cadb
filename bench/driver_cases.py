"""Checks that a driver passes a scene on rightly. The limits are wide enough for any engine's own errors."""

from __future__ import annotations

import math

from lab import (
    G,
    Check,
    Json,
    Lab,
    Slope,
    acceleration,
    apexes,
    below,
    body,
    box,
    box_inertia,
    case,
    floor,
    joint,
    material,
    moved,
    near,
    norm,
    shape,
    sphere,
    sub,
)

GRIP = material(0, 0.8)
SHEET = shape("free", vertices=[(-9, 0, -9), (-9, 0, 9), (9, 0, 9), (9, 0, -9)], faces=[(0, 1, 2, 3)])
# Each with the height of its origin at rest, and its moment of inertia about z for a unit mass.
FORMS: dict[str, tuple[Json, float, float]] = {
    "sphere": (sphere(0.5), 0.5, 0.1),
    "box": (box(2, 0.6, 1), 0.3, box_inertia(1, (2, 0.6, 1))[2]),
    "cylinder": (shape("cylinder", radius=0.8, height=0.6), 0.3, 0.19),
    "prism": (shape("prism", sides=4, radius=1, height=0.6), 0.3, box_inertia(1, (2**0.5, 0.6, 1))[2]),
    "compound": (
        shape("compound", shapes=[shape("box", size=(1, 1, 1), offset=(x, 0, 0)) for x in (-1, 1)]),
        0.5,
        7 / 6,
    ),
}


@case("bodies")
def falls_without_damping(lab: Lab) -> list[Check]:
    end = lab.run([body("ball", sphere(0.5), (0, 0, 0), vel=(3, 0, 0), spin=(0, 0, 2))], 2)["ball"][-1]
    return [near("fall", -end.vel[1], 2 * G, 0.1), near("speed", end.vel[0], 3, 0.1), near("spin", end.spin[2], 2, 0.5)]


@case("bodies")
def shapes_rest_at_their_sizes(lab: Lab) -> list[Check]:
    things = [body(name, form, (3.5 * i - 7, 0.8, 0), **GRIP) for i, (name, (form, _, _)) in enumerate(FORMS.items())]
    things.append(body("capsule", shape("capsule", radius=0.2, height=1), (0, 0.8, 4), rot=(0, 0, math.pi / 2), **GRIP))
    things.append(body("offset", shape("box", size=(1, 1, 1), offset=(0, -1, 0)), (0, 1.8, -4), **GRIP))
    heights = {name: height for name, (_, height, _) in FORMS.items()} | {"capsule": 0.2, "offset": 1.5}
    checks: list[Check] = []
    for ground in (floor(GRIP), body("sheet", SHEET, (0, 0, 0), fixed=True, **GRIP)):
        tracks = lab.run([ground, *things], 2, every=120)
        checks += (below(f"{name} off by", tracks[name][-1].pos[1] - y, 0.05, "m") for name, y in heights.items())
    return checks


@case("bodies")
def masses_share_momentum(lab: Lab) -> list[Check]:
    balls = [body("a", sphere(0.5), (0, 0, 0), vel=(2, 0, 0), weight=3), body("b", sphere(0.5), (2, 0, 0))]
    tracks = lab.run(balls, 2, gravity=0, every=120)
    return [
        near("momentum", 3 * tracks["a"][-1].vel[0] + tracks["b"][-1].vel[0], 6, 1),
        near("speed", tracks["b"][-1].vel[0], 1.5, 20),
    ]


@case("bodies")
def pendulums_show_their_inertia(lab: Lab) -> list[Check]:
    """Let go level with a hinge at a distance d, a body starts to turn at g d / (I / m + d^2)."""
    arm, forms = 0.3, {name: (form, moment) for name, (form, _, moment) in FORMS.items()} | {
        "given": (sphere(0.5), 2.0)
    }
    things = [body(name, form, (0, 0, 4 * i), weight=5) for i, (name, (form, _)) in enumerate(forms.items())]
    things[-1]["physics"]["inertia"] = (8, 9, 10)
    hinges = [joint("hinge", name, None, (arm, 0, 4 * i)) | {"axis": (0, 0, 1)} for i, name in enumerate(forms)]
    tracks = lab.run(things, 0.1, joints=hinges)
    return [
        near(name, tracks[name][-1].spin[2], 0.1 * G * arm / (moment + arm**2), 5)
        for name, (_, moment) in forms.items()
    ]


@case("bodies")
def locks_hold(lab: Lab) -> list[Check]:
    ball = body("ball", sphere(0.5), (0, 0, 0), vel=(1, 0, 0), spin=(0, 0, 1), lockPos=["y"], lockRot=["x", "y"])
    end = lab.run([ball], 1)["ball"][-1]
    return [below("off its line by", norm(sub(end.pos, (1, 0, 0))), 0.02, "m"), near("spin", end.spin[2], 1, 2)]


@case("bodies")
def a_box_sleeps(lab: Lab) -> list[Check]:
    track = lab.run([floor(GRIP), body("box", box(1, 1, 1), (0, 0.6, 0), **GRIP)], 6, sleep=True, every=360)["box"]
    return [below("speed", norm(track[-1].vel), 0, "m/s")]


@case("materials")
def friction_slows_a_box(lab: Lab) -> list[Check]:
    slope, stuff = Slope(0.6), material(0, 0.3)
    track = lab.run([slope.ground(stuff), slope.place("box", box(1, 0.4, 1), 0.2, **stuff)], 2)["box"]
    return [near("acceleration", acceleration(track, slope.down, 1, 2), G * (math.sin(0.6) - 0.3 * math.cos(0.6)), 3)]


@case("materials")
def balls_bounce(lab: Lab) -> list[Check]:
    """Some engines lose speed by where in a step the ball lands, so this takes the mean of eight heights."""
    balls = [body(f"b{i}", sphere(0.5), (2 * i, 5.5 + 0.02 * i, 0), **material(0.7)) for i in range(8)]
    tracks = lab.run([floor(material(0.7)), *balls], 2.5).values()
    return [near("height", sum(max(apexes(t), default=0.5) - 0.5 for t in tracks) / 8, 5.07 * 0.7**2, 20)]


@case("materials")
def a_sensor_stops_nothing(lab: Lab) -> list[Check]:
    zone = body("zone", box(4, 1, 4), (0, -2, 0), fixed=True, actions=[{"type": "sense"}])
    return [near("fall", -lab.run([zone, body("ball", sphere(0.5), (0, 0, 0))], 1)["ball"][-1].vel[1], G, 0.1)]


@case("kinematic")
def a_lift_carries_and_turns_a_box(lab: Lab) -> list[Check]:
    lift = body("lift", box(6, 1, 6), (0, -0.5, 0), vel=(0, 0.5, 0), spin=(0, 0.5, 0), kinematic=True, **GRIP)
    tracks = lab.run([lift, body("box", box(1, 1, 1), (0, 0.5, 0), **GRIP)], 2, every=120)
    end = tracks["box"][-1]
    return [
        near("height", end.pos[1], 1.5, 3),
        near("spin", end.spin[1], 0.5, 3),
        near("lift's turn", tracks["lift"][-1].rot[1], math.sin(0.5), 1),
    ]


@case("joints")
def a_slider_runs_along_its_axis(lab: Lab) -> list[Check]:
    rail = joint("slider", "cart", None, (1, 2, 3)) | {"axis": (0, -3, 4)}
    end = lab.run([body("cart", box(1, 1, 1), (1, 2, 3), rot=(0.3, 0.4, 0.5))], 1, joints=[rail])["cart"][-1]
    return [below("velocity off by", norm(sub(end.vel, (0, -0.36 * G, 0.48 * G))), 0.1, "m/s")]


@case("joints")
def a_weld_holds_and_its_bodies_do_not_collide(lab: Lab) -> list[Check]:
    things = [
        body("a", box(1, 1, 1), (1, 0, 0), rot=(0.3, 0.4, 0.5)),
        body("b", box(1, 1, 1), (1.5, 0, 0), rot=(1, 0, 2)),
    ]
    tracks = lab.run(things, 1, joints=[joint("fixed", "a", None, (0.8, 0, 0)), joint("fixed", "b", "a", (1.2, 0, 0))])
    return [below("moved", moved(tracks["b"]), 0.03, "m")]


@case("joints")
def a_ball_joint_swings_and_twists(lab: Lab) -> list[Check]:
    bob = body("bob", sphere(0.5), (0, -1, 0), vel=(1, 0, 1), spin=(-1, 2, 1))
    end = lab.run([bob], 0.25, joints=[joint("ball", "bob", None, (0, 0, 0))])["bob"][-1]
    rate = math.sqrt(G / 1.1)
    reach = math.sin(0.25 * rate) / rate
    return [
        near("swing", math.hypot(end.pos[0], end.pos[2]), math.sqrt(2) * reach, 5),
        near("twist", end.spin[1], 2, 15),
    ]
