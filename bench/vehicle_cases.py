"""Closed-form cases of vehicles, water, air and machines. The peers' drivers do not read these keys."""

from __future__ import annotations

import math
from typing import Any

from lab import G, Check, Json, Lab, State, Track, Vec, acceleration, at, below, body, box, case, near, norm, rotate
from lab import shape, sphere, sub, unrotate

HEIGHT, WHEELBASE, RADIUS = 0.55, 2.6, 0.33  # m; of a car's centre of mass, its axles and its wheels
ROAD = body("road", shape("plane"), (0, 0, 0), fixed=True)
SEA = body("sea", box(400, 100, 400), (0, -50, 0), fixed=True, actions=[{"type": "fluid"}])
AHEAD = (0, 0, 1)


def car(mass: float, speed: float = 0, wheel: Json | None = None, **vehicle: Any) -> Json:
    places = [[x, RADIUS - HEIGHT, z] for z in (WHEELBASE / 2, -WHEELBASE / 2) for x in (0.8, -0.8)]
    wheels = [{"pos": place, **(wheel or {})} for place in places]
    chassis = body("car", box(1.7, 0.5, 4), (0, HEIGHT, 0), vel=(0, 0, speed), weight=mass)
    return chassis | {"vehicle": {"wheels": wheels, **vehicle}}


def drive(lab: Lab, vehicle: Json, seconds: float, rate: int) -> State:
    """Where it ends, at so many steps a second."""
    return lab.run([ROAD, vehicle], seconds * rate / 60, every=600, world={"deltaTime": 1 / rate})["car"][-1]


def period_of(track: Track, level: float) -> float:
    times = [
        a.time + (b.time - a.time) * (a.pos[1] - level) / (a.pos[1] - b.pos[1])
        for a, b in zip(track, track[1:])
        if a.pos[1] > level >= b.pos[1]
    ]
    return (times[-1] - times[0]) / (len(times) - 1) if len(times) > 1 else 0


@case("vehicles")
def locked_wheels(lab: Lab) -> list[Check]:
    mass, speed, grip = lab.pick(800, 2000), lab.pick(15, 35), lab.pick(0.6, 0.9)
    skidder = car(mass, speed, {"tyre": {"slidingGrip": grip}}, assists=False, input={"brake": 1})
    checks = []
    for rate in (30, 60, 120):
        end = drive(lab, skidder, 8, rate)
        checks.append(near(f"distance at {rate} Hz", end.pos[2], speed**2 / (2 * grip * G), 3))
    return checks


@case("vehicles")
def fastest_circle(lab: Lab) -> list[Check]:
    """Cars with ever more lock settle into circles. The one that pulls most g is as fast as its circle allows."""
    mass, grip = lab.pick(800, 2000), lab.pick(0.7, 1)
    tyres = {"tyre": {"grip": grip, "slidingGrip": 0.8 * grip}}
    engine = {"maxRpm": 2600, "gears": [1], "torque": mass / 3}  # at its limit, the tread runs at 22 m/s
    cars = [
        car(mass, 20, tyres, assists=False, drivetrain=engine, input={"throttle": 1, "steering": lock / 100})
        | {"name": f"car{lock}", "initPos": [500 * lock, HEIGHT, 0]}
        for lock in range(8, 22)
    ]
    checks = []
    for rate in (30, 60, 120):
        tracks = lab.run([ROAD, *cars], 30 * rate / 60, every=5 * rate, world={"deltaTime": 1 / rate}).values()
        steady = [end for *_, before, end in tracks if abs(end.spin[1] / before.spin[1] - 1) < 0.002]
        best = max(steady, key=lambda end: norm(end.vel) * abs(end.spin[1]))
        radius = norm(best.vel) / abs(best.spin[1])
        checks.append(near(f"speed at {rate} Hz", norm(best.vel), math.sqrt(grip * G * radius), 5))
    return checks


@case("vehicles")
def load_transfer(lab: Lab) -> list[Check]:
    """The load that braking moves forward shows in how far the springs let the nose dive."""
    mass, stiffness = lab.pick(800, 2000), lab.pick(30_000, 60_000)
    braking = car(mass, 40, {"suspension": {"stiffness": stiffness}}, input={"brake": lab.pick(0.1, 0.2), "gear": 0})
    track = lab.run([ROAD, braking], 4)["car"]
    moved = 2 * stiffness * -rotate(track[-1].rot, AHEAD)[1] * WHEELBASE / 2
    return [near("load", moved, -mass * acceleration(track, AHEAD, 3, 4) * HEIGHT / WHEELBASE, 3)]


@case("vehicles")
def top_speed(lab: Lab) -> list[Check]:
    """Above a quarter of its range, the engine's torque falls so that its power stays the same."""
    power, area, limit = lab.pick(60_000, 120_000), lab.pick(0.7, 1.2), 6500 * math.pi / 30
    engine = {"torque": 4 * power / limit, "torqueCurve": [min(1, 15 / max(k, 1)) for k in range(61)]}
    racer = car(1200, 30, {"tyre": {"rollingResistance": 0}}, dragArea=area, drivetrain=engine, input={"throttle": 1})
    end = lab.run([ROAD, racer], 120, every=600)["car"][-1]
    return [near("speed", norm(end.vel), (2 * power / (1.225 * area)) ** (1 / 3), 3)]


@case("vehicles")
def ride_frequency(lab: Lab) -> list[Check]:
    mass, stiffness = lab.pick(800, 2000), lab.pick(15_000, 50_000)
    bouncer = car(mass, 0, {"suspension": {"stiffness": stiffness, "dampingRatio": 0.02}}) | {"initVel": [0, -0.2, 0]}
    period = period_of(lab.run([ROAD, bouncer], 6)["car"], HEIGHT)
    return [near("period", period, 2 * math.pi * math.sqrt(mass / (4 * stiffness)), 3)]


@case("vehicles")
def parked_on_a_slope(lab: Lab) -> list[Check]:
    tilt = [math.radians(20), lab.pick(0, 6.28), 0]
    parked = car(lab.pick(800, 2000), input={"handbrake": 1}) | {"initRot": tilt}
    parked["initPos"] = [0, HEIGHT * math.cos(tilt[0]), HEIGHT * math.sin(tilt[0])]
    track = lab.run([ROAD | {"initRot": tilt}, parked], 64, every=60)["car"]
    return [below("creep in a minute, awake,", 1000 * norm(sub(track[-1].pos, at(track, 4).pos)), 1, "mm")]


@case("vehicles")
def flat_out_and_over_a_kerb(lab: Lab) -> list[Check]:
    swell = lab.pick(0.1, 0.3)
    heights = [swell * math.sin(0.08 * row) for row in range(401) for _ in range(9)]
    field = shape("heightField", columns=9, rows=401, spacing=2.5, heights=heights)
    hills = body("hills", field, (lab.pick(-1, 1), -0.05, 497), fixed=True)
    end = lab.run([hills, car(1200, 300 / 3.6, input={"gear": 0})], 10, every=60)["car"][-1]
    kerb = body("kerb", box(400, 0.24, 200), (0, 0, 105), rot=(0, lab.pick(-0.2, 0.2), 0), fixed=True)
    track = lab.run([ROAD, kerb, car(1200, 50 / 3.6)], 3)["car"]
    tilt = max(math.acos(min(rotate(state.rot, (0, 1, 0))[1], 1)) for state in track)
    return [below("drift in 830 m", end.pos[0], 0.5, "m"), below("tilt on the kerb", math.degrees(tilt), 10, "deg")]


@case("fluids")
def share_under_water(lab: Lab) -> list[Check]:
    share, size = lab.pick(0.1, 0.9), lab.pick(0.1, 3)
    slab = body("slab", box(size, size / 4, size), (0, size, 0), rot=(0.1, 0, 0.1), density=1000 * share)
    ball = body("ball", sphere(size), (20, size, 0), density=1000 * share)
    tracks = lab.run([SEA, slab, ball], 60, sleep=True, every=600)
    depth = 1 - tracks["ball"][-1].pos[1] / size
    return [
        near("a slab's", 0.5 - 4 * tracks["slab"][-1].pos[1] / size, share, 1),
        near("a ball's", depth**2 * (3 - depth) / 4, share, 1),
    ]


@case("fluids")
def square_log(lab: Lab) -> list[Check]:
    """Just past the densities at which it tips, tan^2 of its heel is 12 s (1 - s) - 2. Midway it is 45 degrees."""
    checks = []
    for low, high in ((0.1, 0.2), (0.22, 0.245), (0.35, 0.65), (0.755, 0.78), (0.8, 0.9)):
        share = lab.pick(low, high)
        log = body("log", box(0.4, 0.4, 4), (0, 0, 0), rot=(0, 0, 0.05), density=1000 * share)
        up = unrotate(lab.run([SEA, log], 90, sleep=True, every=600)["log"][-1].rot, (0, 1, 0))
        heel = math.atan2(*sorted([abs(up[0]), abs(up[1])]))
        expected = math.pi / 4 if low == 0.35 else math.atan(math.sqrt(max(12 * share * (1 - share) - 2, 0)))
        checks.append(below("heel off by", math.degrees(heel - expected), 2, "deg"))
    return checks


@case("fluids")
def bobbing(lab: Lab) -> list[Check]:
    share, height = lab.pick(0.3, 0.7), lab.pick(0.1, 1)
    level = height * (0.5 - share)
    raft = body("raft", box(4 * height, height, 3 * height), (0, level + 0.1 * height, 0), density=1000 * share)
    calm = body("sea", shape("plane"), (0, 0, 0), fixed=True, actions=[{"type": "fluid", "drag": 0.05}])
    period = period_of(lab.run([calm, raft], 8)["raft"], level)
    return [near("period", period, 2 * math.pi * math.sqrt(share * height / G), 3)]


@case("fluids")
def falling_through_air(lab: Lab) -> list[Check]:
    radius, density = lab.pick(0.02, 0.3), lab.pick(80, 400)
    air = {"name": "air", "physics": {"fixed": True, "actions": [{"type": "fluid", "density": 1.225}]}}
    end = lab.run([air, body("ball", sphere(radius), (0, 0, 0), density=density)], 60, every=600)["ball"][-1]
    return [near("speed", -end.vel[1], math.sqrt(2 * density * 4 * radius / 3 * G / (1.225 * 0.47)), 2)]


def hinge(name: str, anchor: Vec, **rest: Any) -> Json:
    return {"type": "hinge", "a": name, "anchor": anchor, "axis": AHEAD, **rest}


@case("machines")
def gears_for_an_hour(lab: Lab) -> list[Check]:
    discs = [body("a", sphere(0.1), (0, 0, 0)), body("b", sphere(0.4), (0.5, 0, 0), weight=lab.pick(10, 100))]
    joints = [
        hinge("a", (0, 0, 0), motor={"velocity": lab.pick(3, 10), "maxForce": 500}),
        hinge("b", (0.5, 0, 0), motor={"velocity": 0, "maxForce": lab.pick(50, 200)}),
        {"type": "gear", "a": "a", "b": "b", "axis": AHEAD, "ratio": 0.25},
    ]
    tracks = lab.run(discs, 3600, joints=joints, every=36_000)
    a, b = (2 * math.atan2(tracks[name][-1].rot[2], tracks[name][-1].rot[3]) for name in "ab")
    return [below("phase lost against a brake", math.degrees(math.remainder(a + 4 * b, 2 * math.pi)), 0.5, "deg")]


@case("machines")
def atwood_machine(lab: Lab) -> list[Check]:
    first, second = lab.pick(2, 20), lab.pick(0.5, 1.5)
    weights = [body("a", sphere(0.1), (-1, 0, 0), weight=first), body("b", sphere(0.1), (1, 0, 0), weight=second)]
    rope = {"type": "pulley", "a": "a", "b": "b", "points": [[-1, 20, 0], [1, 20, 0]]}
    track = lab.run(weights, 1.5, joints=[rope])["a"]
    return [near("acceleration", acceleration(track, (0, -1, 0), 0.5, 1.5), G * (first - second) / (first + second), 1)]


@case("machines")
def coaster(lab: Lab) -> list[Check]:
    """A lap takes about 20 s. The cart's centre is on the rail, and it is a ball, so its energy is simple."""
    hill = lab.pick(4, 7)
    angles = [2 * math.pi * k / 24 for k in range(24)]
    points = [[30 * math.cos(a), hill * (1 + math.cos(3 * a)), 20 * math.sin(a)] for a in angles]
    cart = body("cart", sphere(1), points[0], vel=(0, 0, lab.pick(3, 6)), weight=300)
    track = lab.run([cart], 21, joints=[{"type": "path", "a": "cart", "points": points, "closed": True}])["cart"]
    start, end = (G * s.pos[1] + norm(s.vel) ** 2 / 2 + 0.2 * norm(s.spin) ** 2 for s in (at(track, 1), track[-1]))
    return [near("energy", end, start, 1)]
