"""Markdown tables and SVG bar charts."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path

COLORS = ["#e4572e", "#4c7fb8", "#7aa874", "#9a8bc2", "#c9a227", "#5bb5b0", "#8c8c8c"]


def engine(text: str) -> tuple[str, list[str]]:
    """Reads NAME=COMMAND."""
    name, command = text.split("=", 1)
    return name, shlex.split(command)


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def print_table(header: list[str], rows: Iterable[list[str]], copy: Path | None = None) -> None:
    table = "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))
    print(table, flush=True)
    if copy:
        copy.write_text(table, encoding="utf-8")


def write_chart(path: Path, title: str, groups: Mapping[str, Mapping[str, float]]) -> None:
    """A group of bars for each key, with a colour for each name within the groups."""
    names = list(dict.fromkeys(name for bars in groups.values() for name in bars))
    scale = 520 / max(value for bars in groups.values() for value in bars.values())
    marks = [f'<text x="16" y="26" font-size="15" font-weight="600">{title}</text>']
    for i, name in enumerate(names):
        marks.append(f'<rect x="{110 + 80 * i}" y="40" width="11" height="11" fill="{COLORS[i]}"/>')
        marks.append(f'<text x="{126 + 80 * i}" y="50">{name}</text>')
    y = 66
    for group, bars in groups.items():
        marks.append(f'<text x="100" y="{y + 7 * len(bars) + 4}" text-anchor="end">{group}</text>')
        for name, value in bars.items():
            width, color = value * scale, COLORS[names.index(name)]
            marks.append(f'<rect x="110" y="{y}" width="{width:.1f}" height="12" fill="{color}"/>')
            marks.append(f'<text x="{115 + width:.1f}" y="{y + 10}" font-size="11">{figure(value)}</text>')
            y += 14
        y += 10
    frame = f'viewBox="0 0 680 {y}" width="680" font-family="sans-serif" font-size="13" fill="#222"'
    paper = '<rect width="100%" height="100%" fill="#fff"/>'
    path.write_text("\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', paper, *marks, "</svg>\n"]))
