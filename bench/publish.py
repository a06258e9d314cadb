"""Puts the tables and charts that scripts/bench left in a folder into the docs.

NAME.md replaces the table that follows the line `<!-- bench: NAME -->`. Tables that were not measured stay as they are.
"""

from __future__ import annotations

import argparse
import re
import shutil
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
MARKED_TABLE = re.compile(r"(^<!-- bench: ([\w-]+) -->\n\n)(?:\|.*\n)*", re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder

    def measured(match: re.Match[str]) -> str:
        table = folder / f"{match[2]}.md"
        if not table.exists():
            return match[0]
        print(f"put in {table.name}")
        return match[1] + table.read_text(encoding="utf-8")

    for page in DOCS.glob("*.md"):
        page.write_text(MARKED_TABLE.sub(measured, page.read_text(encoding="utf-8")), encoding="utf-8")
    for chart in folder.glob("*.svg"):
        shutil.copy(chart, DOCS / "images")


if __name__ == "__main__":
    main()
