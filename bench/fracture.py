"""Times what breaking costs: one break into 100 pieces, and the collapse of a structure of 5,000 blocks.

Usage: python3 bench/fracture.py build/release/bin/hazumi [--threads N]
"""

from __future__ import annotations

import itertools
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from lab import Json, shape
from report import figure, print_table
from scenes import pyramid

FLOOR: Json = {"name": "floor", "physics": {"fixed": True, "shape": shape("plane")}}
BLOCK = shape("box", size=[0.5, 0.5, 0.5])


def struck_block(breakable: bool) -> Json:
    """In empty space, so that the step holds nothing but the break."""
    block: Json = {"weight": 100, "shape": shape("box")} | ({"breakable": {"pieces": 100}} if breakable else {})
    ball = {"weight": 1, "shape": shape("sphere", radius=0.02)}
    objects = [{"physics": block}, {"initPos": [-1, 0.1, 0.2], "initVel": [400, 0, 0], "physics": ball}]
    return {"world": {"gravity": [0, 0, 0]}, "objects": objects}


def dropped_block() -> Json:
    """The step also holds the landing of the pieces."""
    block = {"weight": 100, "shape": BLOCK, "breakable": {"pieces": 100}}
    falling = {"initPos": [0, 0.42, 0], "initRot": [0.2, 0, 0.35], "initVel": [0, -6, 0], "physics": block}
    return {"objects": [FLOOR, falling]}


def hall(bonded: bool) -> Json:
    """A roof of 50 by 42 by 2 blocks, far too weak for its span, on a wall along each of two edges."""
    places = [[x / 2, 4.25 + y / 2, z / 2] for x, y, z in itertools.product(range(50), range(2), range(42))]
    places += [[x / 2, 0.25 + y / 2, z] for x, y, z in itertools.product(range(50), range(8), (0, 20.5))]
    if not bonded:
        loose = {"density": 2400, "shape": "block"}
        objects = [{"initPos": place, "physics": loose} for place in places]
    else:
        compound = shape("compound", shapes=[{"shape": "block", "pos": place} for place in places])
        breakable = {"pieces": 100, "bonds": {"tension": 1e6}}
        objects = [{"physics": {"fixed": True, "density": 2400, "shape": compound, "breakable": breakable}}]
    return {"world": {"sleep": False}, "shapes": {"block": BLOCK}, "objects": [FLOOR, *objects]}


def run(scene: Json, steps: int) -> Json:
    command = sys.argv[1:2] + ["run"]
    flags = sys.argv[2:] or ["--threads", "1"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.json")
        path.write_text(json.dumps(scene), encoding="utf-8")
        summary: Json = json.loads(subprocess.check_output([*command, path, "--json", "--steps", str(steps), *flags]))
    return summary


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    runs = {
        "pyramid": run(pyramid(random.Random(1)).scene(), 120),
        "a blow that breaks nothing": run(struck_block(False), 1),
        "a break into 100 pieces": run(struck_block(True), 1),
        "the same, as it hits a floor": run(dropped_block(), 1),
        "5,000 loose blocks": run(hall(False), 480),
        "a collapse of 5,000 blocks": run(hall(True), 480),
    }
    rows = [
        [name, str(result["bodies"]), *(figure(result["stepMs"][key]) for key in ("p50", "mean", "p99", "max"))]
        for name, result in runs.items()
    ]
    print_table(["scene", "bodies at the end", "median step, ms", "mean", "99th percentile", "slowest"], rows)


if __name__ == "__main__":
    main()
