"""The sets of accuracy measures, and how one engine is scored on one row of each."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import cases
import driver_cases
import game_cases
import ladder_cases  # noqa: F401 (importing it fills LADDERS)
import soft_cases
import vehicle_cases
from everyday_trials import TRIALS
from lab import CASES, LADDERS, Broke, Case, Check, Json, Lab, Unsupported


class Score(NamedTuple):
    cell: str
    share: float | None  # of the row that holds; None if it was not run
    detail: str


class Set(NamedTuple):
    """The words of a table, its rows with what is said of each, and how they are scored."""

    heading: str
    about: str
    rows: dict[str, str]
    seeds: int
    score: Callable[[str, list[str], range], Score]
    total: str
    summary: Callable[[Json], str]


def first_fault(case: Case, command: list[str], seed: str) -> str:
    """Empty if all of the case's checks hold."""
    try:
        return next((str(check) for check in case(Lab(command, random.Random(seed))) if not check.holds), "")
    except Broke as error:
        return f"broke: {error}"


def score_case(module: str, name: str, command: list[str], seeds: range) -> Score:
    """The detail is the check that comes nearest to its limit, or goes farthest past it."""
    _, case = CASES[module][name]
    checks: list[Check] = []
    try:
        for seed in seeds:
            if all(check.holds for check in checks):
                checks += case(Lab(command, random.Random(f"{name}{seed}")))
    except Unsupported as error:
        return Score("not run", None, str(error))
    except Broke as error:
        return Score("misses", 0, f"broke: {error}")
    worst = max(checks, key=lambda check: (not check.holds, check.error / check.limit if check.limit else 0))
    return Score("holds" if worst.holds else "misses", int(worst.holds), str(worst))


def score_ladder(name: str, command: list[str], seeds: range) -> Score:
    """The last rung up to which every rung holds."""
    ladder, reached = LADDERS[name], "none"
    for held, rung in enumerate(ladder.rungs):
        for seed in seeds:
            if fault := first_fault(lambda lab: ladder.case(lab, rung), command, f"{name}{rung}{seed}"):
                return Score(reached, round(held / len(ladder.rungs), 3), f"at {rung:,g}, seed {seed}: {fault}")
        reached = f"{rung:,g}"
    return Score(reached, 1, "")


def score_trials(name: str, command: list[str], seeds: range) -> Score:
    """The share of the seeds that fail. The detail is the first of them."""
    faults = {seed: first_fault(lambda lab: TRIALS[name](lab)[1], command, f"{name}{seed}") for seed in seeds}
    failed = [f"seed {seed}: {fault}" for seed, fault in faults.items() if fault]
    share = len(failed) / len(seeds)
    return Score(percent(share), round(1 - share, 6), failed[0] if failed else "")


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"


def count_held(scores: Json) -> str:
    shares = [score["share"] for score in scores.values() if score["share"] is not None]
    return f"{shares.count(1)} of {len(shares)}"


def mean_failed(scores: Json) -> str:
    return percent(1 - sum(score["share"] for score in scores.values()) / len(scores))


def case_set(module: str, seeds: int) -> Set:
    rows, score = dict.fromkeys(CASES[module], ""), partial(score_case, module)
    return Set("case", "nearest its limit, for {}", rows, seeds, score, "hold, of those run", count_held)


RUNGS = {name: f"{ladder.unit}, {ladder.rungs[0]:,g} to {ladder.rungs[-1]:,g}" for name, ladder in LADDERS.items()}
KINDS = {name: str(trial.__doc__) for name, trial in TRIALS.items()}
SETS = {
    "textbook": case_set(cases.__name__, 3),
    "ladders": Set("last rung that holds", "rungs", RUNGS, 1, score_ladder, "top rung reached", count_held),
    "everyday": Set("trials that fail", "what happens", KINDS, 100, score_trials, "all", mean_failed),
    "games": case_set(game_cases.__name__, 1),
    "vehicles": case_set(vehicle_cases.__name__, 3),
    "soft": case_set(soft_cases.__name__, 1),
    "drivers": case_set(driver_cases.__name__, 1),
}
