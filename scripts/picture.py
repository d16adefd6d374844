#!/usr/bin/env python3
"""Makes the README's picture, by playing the real client in tmux and drawing its screen as SVG.

    scripts/picture.py > docs/hunt.svg
"""

import html
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parents[1] / "build" / "bin"
GAME = "terrarium play hunt --mode rivals --seed 11"
TURN = 2
COLUMNS, ROWS = 124, 40
CELL_WIDTH, CELL_HEIGHT, MARGIN = 8, 16, 12
PAPER, INK = "#121212", "#d0d0d0"
BASIC_COLOURS = ("000000 cd3131 0dbc79 e5e510 2472c8 bc3fbc 11a8cd e5e5e5 "
                 "666666 f14c4c 23d18b f5f543 3b8eea d670d6 29b8db ffffff").split()

# Fonts leave gaps between blocks, so these are drawn as shapes: the top and height within a cell.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5)}


@dataclass(frozen=True)
class Style:
    ink: str = INK
    paper: str = PAPER
    bold: bool = False
    reverse: bool = False


def colour(number: int) -> str:
    """One of a terminal's 256 colours."""
    if number < 16:
        return f"#{BASIC_COLOURS[number]}"
    if number >= 232:
        return "#" + f"{8 + 10 * (number - 232):02x}" * 3
    levels = [(number - 16) // 6 ** place % 6 for place in (2, 1, 0)]
    return "#" + "".join(f"{55 + 40 * level if level else 0:02x}" for level in levels)


def restyle(style: Style, codes: list[int]) -> Style:
    while codes:
        code = codes.pop(0)
        if code in (38, 48):
            chosen, codes = colour(codes[1]), codes[2:]
            style = replace(style, ink=chosen) if code == 38 else replace(style, paper=chosen)
        elif code in range(30, 38) or code in range(90, 98):
            style = replace(style, ink=colour(code % 10 + 8 * (code >= 90)))
        elif code in range(40, 48):
            style = replace(style, paper=colour(code - 40))
        else:
            style = {0: Style(), 1: replace(style, bold=True), 7: replace(style, reverse=True),
                     39: replace(style, ink=INK), 49: replace(style, paper=PAPER)}.get(code, style)
    return style


def cells_of(screen: str) -> list[list[tuple[str, Style]]]:
    rows: list[list[tuple[str, Style]]] = [[]]
    style = Style()
    for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.|\n)", screen):
        if character == "\n":
            rows.append([])
        elif character:
            swapped = replace(style, ink=style.paper, paper=style.ink)
            rows[-1].append((character, swapped if style.reverse else style))
        else:
            style = restyle(style, [int(code or 0) for code in codes.split(";")])
    return rows


def box(column: int, row: float, columns: int, rows: float, fill: str) -> str:
    return (f'<rect x="{column * CELL_WIDTH}" y="{row * CELL_HEIGHT:g}" '
            f'width="{columns * CELL_WIDTH}" height="{rows * CELL_HEIGHT:g}" fill="{fill}"/>')


def draw_run(text: str, style: Style, column: int, row: int) -> str:
    shapes = box(column, row, len(text), 1, style.paper) if style.paper != PAPER else ""
    if text[0] in BLOCKS:
        top, height = BLOCKS[text[0]]
        return shapes + box(column, row + top, len(text), height, style.ink)
    if text.isspace():
        return shapes
    places = " ".join(str((column + i) * CELL_WIDTH) for i in range(len(text)))
    weight = ' font-weight="bold"' if style.bold else ""
    return (f'{shapes}<text x="{places}" y="{(row + 1) * CELL_HEIGHT - 4}" fill="{style.ink}"'
            f'{weight}>{html.escape(text)}</text>')


def draw(screen: str) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
             'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.3">',
             f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
             f'<g transform="translate({MARGIN} {MARGIN})" shape-rendering="crispEdges">']
    for row, cells in enumerate(cells_of(screen)):
        column, shapes = 0, ""
        for (_, style), run in groupby(
                cells, lambda cell: (cell[0] if cell[0] in (" ", *BLOCKS) else "", cell[1])):
            text = "".join(character for character, _ in run)
            shapes += draw_run(text, style, column, row)
            column += len(text)
        lines.append(shapes)
    return "\n".join([*lines, "</g></svg>"])


def play(home: str) -> str:
    """Lets the predators walk for a turn, and returns the screen."""
    def tmux(*arguments: str) -> str:
        environment = {"HOME": home, "USER": "ana", "LANG": "C.UTF-8",
                       "PATH": f"{PROGRAMS}:{os.environ['PATH']}"}
        return subprocess.run(["tmux", "-u", "-S", f"{home}/tmux", "-f", "/dev/null", *arguments],
                              env=environment, check=True, capture_output=True, text=True).stdout

    tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), f"TERM=tmux-256color {GAME}",
         ";", "set", "status", "off")
    try:
        for _ in range(200):
            time.sleep(0.4)
            screen = tmux("capture-pane", "-p")
            turn = re.search(r"turn (\d+)", screen)
            if turn and "Your move" in screen:
                if int(turn[1]) >= TURN:
                    return tmux("capture-pane", "-p", "-e", "-N")
                tmux("send-keys", "g")
        raise SystemExit(f"the game did not reach turn {TURN}")
    finally:
        tmux("kill-server")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(draw(play(folder)))
