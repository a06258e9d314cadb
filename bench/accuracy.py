"""Scores engines against closed-form mechanics, at their default settings and 60 steps a second.

Each COMMAND is a program with the command line of `hazumi run`. A case must hold for every seed.
Exits with 1 if the first engine misses any.
"""

from __future__ import annotations

import argparse
import random
import shlex
import sys
import tempfile
from pathlib import Path

import cases  # noqa: F401 (importing it fills CASES)
from lab import CASES, Check, Lab, Refused
from report import engine, print_table, write_chart


def worst_check(name: str, command: list[str], seeds: list[int]) -> Check | None:
    """The check that comes nearest to its limit, or goes farthest past it. None if the engine cannot run the case."""
    checks: list[Check] = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            try:
                checks += CASES[name][1](Lab(shlex.join(command), Path(folder, name), random.Random(f"{name}{seed}")))
            except Refused:
                return None
    return max(checks, key=lambda check: (not check.holds, check.error / check.limit if check.limit else 0))


def verdict(check: Check | None) -> str:
    return "not run" if check is None else "holds" if check.holds else "misses"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="+", type=engine, metavar="NAME=COMMAND")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    args = parser.parse_args()

    names = [name for name, _ in args.engines]
    worst = {case: [worst_check(case, command, args.seeds) for _, command in args.engines] for case in CASES}
    print_table(
        ["case", f"nearest its limit, for {names[0]}", *names],
        ([f"`{case}`", str(checks[0]), *map(verdict, checks)] for case, checks in worst.items()),
    )
    held = {name: sum(verdict(checks[i]) == "holds" for checks in worst.values()) for i, name in enumerate(names)}
    print(", ".join(f"{name} {count} of {len(CASES)}" for name, count in held.items()))
    if args.chart:
        write_chart(args.chart, f"Closed-form cases that hold, of {len(CASES)}", {"cases": held})
    return int(held[names[0]] < len(CASES))


if __name__ == "__main__":
    sys.exit(main())
