"""Runs an engine on a scene, and reads its times, its peak memory and the soundness of its result."""

from __future__ import annotations

import csv
import json
import math
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

from parts import Benchmark, Json, State, States

# A child's peak memory starts at that of its parent, so engines are started from this small one.
# It follows the engine's output with a line of its own: exit status, peak RSS, wall seconds.
LAUNCHER = """
import os, sys, time
start = time.monotonic()
try:
    pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)
except OSError as error:
    sys.exit(str(error))
_, status, usage = os.wait4(pid, 0)
print(f"\\n{os.waitstatus_to_exitcode(status)} {usage.ru_maxrss} {time.monotonic() - start}")
"""
RSS_PER_MIB = 1024**2 if sys.platform == "darwin" else 1024


class RunFailed(Exception):
    """An engine gave no usable result on a scene."""


def read_end(path: Path, bench: Benchmark) -> States:
    end: States = {}
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if int(row["step"]) == bench.steps:
                groups = (("p", "xyz"), ("q", "xyzw"), ("v", "xyz"))
                end[row["name"]] = State(*([float(row[key + axis]) for axis in axes] for key, axes in groups))
    if end.keys() != {body["name"] for body in bench.bodies}:
        raise RunFailed("the CSV's last step does not list the scene's bodies")
    if not all(math.isfinite(x) for state in end.values() for vector in state for x in vector):
        raise RunFailed("the last step has numbers that are not finite")
    return end


def run_once(command: list[str], bench: Benchmark, scene: Path) -> Json:
    out = scene.with_suffix(".csv")
    out.unlink(missing_ok=True)
    call = [command[0], "run", scene, "--steps", bench.steps, *(command[1:] or ["--threads", "1"])]
    call += ["--out", out, "--every", bench.steps, "--json"]
    launch = [sys.executable, "-I", "-S", "-c", LAUNCHER, *map(str, call)]
    done = subprocess.run(launch, capture_output=True, text=True, check=False)
    complaint = done.stderr.strip().rpartition("\n")[2][:120]
    if done.returncode:
        raise RunFailed(complaint)
    printed, _, usage = done.stdout.rstrip().rpartition("\n")
    status, rss, wall = usage.split()
    if status != "0":
        raise RunFailed(f"exit {status}: {complaint}")
    try:
        summary = json.loads(printed)
        mean, p99 = (float(summary["stepMs"][key]) for key in ("mean", "p99"))
        if not 0 < mean * bench.steps / 1000 <= float(wall):
            raise RunFailed("stepMs does not fit the wall time")
        quality = bench.quality(read_end(out, bench))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise RunFailed(f"unreadable output: {error!r}") from error
    stages = summary.get("stageMs", {}) | ({"serial share": summary["serialShare"]} if "serialShare" in summary else {})
    return {"meanMs": mean, "p99Ms": p99, "rssMiB": int(rss) / RSS_PER_MIB, "quality": quality, "stages": stages}


def medians(runs: list[Json]) -> Json:
    def middle(values: list[Any]) -> Any:
        return medians(values) if isinstance(values[0], dict) else statistics.median(values)

    return {key: middle([run[key] for run in runs]) for key in runs[0]}
