"""Scores engines against mechanics, at their default settings and 60 steps a second.

Each COMMAND is a program with the command line of `hazumi run`. A score does not depend on the machine's speed or
load, so with --store the engines that were run replace their own columns there, and the tables show all the stored
ones. With no engine, it only prints those. Exits with 3 if the first engine that was run falls short anywhere.
"""

from __future__ import annotations

import argparse
import json
import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path

from lab import Json
from report import engine, print_table, write_chart
from scoring import SETS, Set


def run(kind: Set, command: list[str], count: int, pool: Executor) -> Json:
    """An engine's column: a score for each row, over the seeds from 1 to `count`."""
    scores = {row: pool.submit(kind.score, row, command, range(1, count + 1)) for row in kind.rows}
    return {"seeds": count, "rows": {row: score.result()._asdict() for row, score in scores.items()}}


def print_set(name: str, columns: Json, tables: Path | None) -> None:
    kind = SETS[name]
    scores = {label: column["rows"] for label, column in columns.items()}
    first = next(iter(scores.values()))

    def cells(row: str) -> list[str]:
        return [column[row]["cell"] if row in column else "" for column in scores.values()]

    def about(row: str) -> str:
        return kind.rows[row] or first.get(row, {}).get("detail", "")

    header = [kind.heading, kind.about.format(next(iter(scores))), *scores]
    rows = [[f"`{row}`", about(row), *cells(row)] for row in kind.rows]
    rows.append([f"**{kind.total}**", "", *(f"**{kind.summary(column)}**" for column in scores.values())])
    rows.append(["seeds", "", *(f"{column['seeds']:,}" for column in columns.values())])
    print_table(header, rows, tables and tables / f"{name}.md")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="*", type=engine, metavar="NAME=COMMAND")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=[name for name in SETS if name != "drivers"])
    parser.add_argument("--seeds", type=int, help="how many, instead of each set's own number")
    parser.add_argument("--store", type=Path, metavar="DIR", help="where each set's scores are kept")
    parser.add_argument("--tables", type=Path, metavar="DIR", help="leave each table, and the chart, here too")
    parser.add_argument("--jobs", type=int, help="by default, all cores")
    args = parser.parse_args()

    short = False
    with ProcessPoolExecutor(args.jobs) as pool:
        for name in args.sets:
            kind, stored = SETS[name], args.store and args.store / f"{name}.json"
            columns = json.loads(stored.read_text()) if stored and stored.exists() else {}
            for i, (label, command) in enumerate(args.engines):
                print(f"{name}: {label}", file=sys.stderr)
                columns[label] = run(kind, command, args.seeds or kind.seeds, pool)
                faults = {row: s["detail"] for row, s in columns[label]["rows"].items() if s["share"] != 1}
                for row, detail in faults.items():
                    print(f"  {row}: {detail}", file=sys.stderr)
                short |= i == 0 and bool(faults)
                if stored:
                    stored.write_text(json.dumps(columns, indent=1) + "\n")
            if not columns:
                parser.error(f"name an engine, or a store that has the set {name}")
            print_set(name, columns, args.tables)
            if args.tables and name == "textbook":
                held = {label: sum(s["share"] == 1 for s in c["rows"].values()) for label, c in columns.items()}
                title = f"Closed-form cases that hold, of {len(kind.rows)}"
                write_chart(args.tables / "accuracy.svg", title, {"cases": held})
    return 3 if short else 0


if __name__ == "__main__":
    sys.exit(main())
