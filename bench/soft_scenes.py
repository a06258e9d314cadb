"""Writes the timed scenes of soft bodies into a folder, each also at ten times the points. Time them with

    hazumi run FOLDER/cloth.json --steps 300 --threads 1 --json
"""

from __future__ import annotations

import json
import math
import sys
from pathlib import Path

from lab import Json, body, box, floor, material, sphere

GROUND = floor(material(static=0.5))


def cloth(times: int) -> Json:
    """A sheet of 128 x 128 falls over a ball and two boxes. Other engines' cloth does not meet itself."""
    side, half = round(128 * math.sqrt(times)), 2 * math.sqrt(times)
    corners = [(-half, 1.2, -half), (half, 1.2, -half), (half, 1.2, half), (-half, 1.2, half)]
    props = [body(f"box{x}", box(0.6, 0.6, 0.6), (x, 0.3, x), fixed=True) for x in (-1, 1)]
    sheet = {"type": "cloth", "vertices": corners, "grid": [side, side], "weight": 3 * times, "selfCollision": False}
    return {"objects": [GROUND, body("ball", sphere(0.5), (0, 0.5, 0), fixed=True), *props], "softBodies": [sheet]}


def ropes(times: int) -> Json:
    """200 ropes of 32 links swing down from their pins."""
    places = [(5 * (i // 20), i % 20 / 2) for i in range(200 * times)]
    keys = {"type": "rope", "divisions": 32, "pinned": [0], "selfCollision": False}
    return {"softBodies": [{"points": [(x, 3, z), (x + 2, 3, z)], **keys} for x, z in places]}


def solids(times: int) -> Json:
    """50 jellies fall in a heap."""
    keys = {"type": "solid", "shape": box(0.5, 0.5, 0.5), "weight": 125, "stiffness": 1e5, "resolution": 3}
    places = [
        (8 * (i // 50) + 0.6 * (i % 50 % 3) + 0.11 * (i % 50 // 9), 0.3 + 0.6 * (i % 50 // 9), 0.6 * (i % 50 // 3 % 3))
        for i in range(50 * times)
    ]
    return {"objects": [GROUND], "softBodies": [{"initPos": place, **keys} for place in places]}


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for make in (cloth, ropes, solids):
        for times, ending in ((1, ""), (10, "-x10")):
            scene = {"version": 1, "world": {"sleep": False}, **make(times)}
            (folder / f"{make.__name__}{ending}.json").write_text(json.dumps(scene))


if __name__ == "__main__":
    main()
