"""Records the README's moving picture: `make picture`.

A scene is played by keys in the real interface, and each frame that the terminal shows is written
out, cell for cell, as an SVG that CSS animates. Its text is in the reader's own monospace font.
"""

import sys
import tempfile
from collections import defaultdict
from html import escape
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from tests.ui.seat import in_scene

HALL = """
    ##############
    ####.......###
    ###.....a...##
    ##.........b.#
    #............#
    #.##.........#
    #...c.......d#
    +......@.....+
    #............#
    #.##.......e.#
    #............#
    ##.......~~~##
    ###.....~~~###
    ##############
"""
FOES = {"a": "orc-wizard", "b": "orc-warrior", "c": "hound", "d": "ogre", "e": "gnoll"}
HERO = {"hp": 64, "mp": 21, "power": 90, "spells": ["starburst"]}
# The keys, their caption, and the milliseconds for which their last frame stays.
SCRIPT = (
    ("za", "z a   From here, Starburst hits one foe.", 2400),
    ("u", "u     From one step north-east, it hits five.", 2400),
    ("f", "f     Step and cast, in one action.", 2200),
)
ANIMATION_MS = 110  # Slower than in play, for a reader who does not know where to look.
COLUMNS, ROWS = 100, 28
CELL_WIDTH, CELL_HEIGHT, BASELINE, MARGIN = 9, 18, 14, 10


class Frame(NamedTuple):
    rows: list  # Of pyte's cells.
    caption: str
    ms: int


def seated(home):
    legend = {letter: {"monster": kind} for letter, kind in FOES.items()}
    seat = in_scene(home, HALL, {"unicode": True, "colours": "truecolor"}, player=HERO, **legend)
    seat.resize(COLUMNS, ROWS)
    return seat


def record(seat):
    def cells():
        return [[seat.screen.buffer[y][x] for x in range(COLUMNS)] for y in range(ROWS)]

    frames = []
    for keys, caption, ms in SCRIPT:
        seat.show(seat.terminal.receive(keys.encode()))
        while seat.terminal.timeout is not None:
            frames.append(Frame(cells(), caption, ANIMATION_MS))
            seat.show(seat.terminal.wake())
        frames.append(Frame(cells(), caption, ms))
    return frames


def runs(row, key):
    """Each stretch of cells that are alike by `key`: that value, its first column and its text."""
    column = 0
    for value, cells in groupby(row, key):
        text = "".join(cell.data for cell in cells)
        yield value, column, text
        column += len(text)


def backgrounds(frame):
    for y, row in enumerate(frame.rows):
        for colour, x, text in runs(row, lambda cell: cell.bg):
            if colour != "000000":
                place = f'x="{x * CELL_WIDTH}" y="{y * CELL_HEIGHT}"'
                size = f'width="{len(text) * CELL_WIDTH}" height="{CELL_HEIGHT}"'
                yield f'<rect {place} {size} fill="#{colour}"/>'


def texts(frame):
    for y, row in enumerate(frame.rows):
        for colour, x, text in runs(row, lambda cell: cell.fg):
            if text.strip():
                yield text_at(x + len(text) - len(text.lstrip()), y, text.strip(), colour)
    yield text_at(0, -1, frame.caption, "ffd75f")


def text_at(x, y, text, colour):
    """It is given its length, so that the columns hold in any font."""
    place = f'x="{x * CELL_WIDTH}" y="{y * CELL_HEIGHT + BASELINE}"'
    length = f' textLength="{len(text) * CELL_WIDTH}"' if text[1:] else ""
    return f'<text {place}{length} fill="#{colour}">{escape(text, quote=False)}</text>'


def by_showing(frames, shapes_of):
    """Each shape once, grouped by whether it shows in each frame."""
    shapes = [dict.fromkeys(shapes_of(frame)) for frame in frames]
    groups = defaultdict(list)
    for shape in dict.fromkeys(shape for of_frame in shapes for shape in of_frame):
        groups[tuple(shape in of_frame for of_frame in shapes)].append(shape)
    return groups


def animation(name, showing, frames):
    """Where nothing may move, the second frame stays: the ghost's."""
    *starts, total = accumulate((frame.ms for frame in frames), initial=0)
    stops = "".join(
        f"{100 * start / total:.1f}%{{opacity:{shows:d}}}"
        for start, shows, showed in zip(starts, showing, (None, *showing), strict=False)
        if shows != showed
    )
    return (
        f".{name}{{opacity:{showing[1]:d};animation:{name} {total}ms step-end infinite}}"
        f"@keyframes {name}{{{stops}}}"
    )


def svg(frames):
    groups = [*by_showing(frames, backgrounds).items(), *by_showing(frames, texts).items()]
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, (ROWS + 1) * CELL_HEIGHT + 2 * MARGIN
    top = -MARGIN - CELL_HEIGHT  # The caption is above the screen.
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" xml:space="preserve" '
        f'viewBox="{-MARGIN} {top} {width} {height}">',
        "<style>",
        'text{font:15px "DejaVu Sans Mono",Menlo,Consolas,monospace;white-space:pre}',
        "g rect{shape-rendering:crispEdges}",
        *(animation(f"g{n}", showing, frames) for n, (showing, _) in enumerate(groups)),
        "@media (prefers-reduced-motion){g{animation:none!important}}",
        "</style>",
        f'<rect x="{-MARGIN}" y="{top}" width="{width}" height="{height}" rx="6"/>',
        *(f'<g class="g{n}">{"".join(shapes)}</g>' for n, (_, shapes) in enumerate(groups)),
        "</svg>\n",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        Path(sys.argv[1]).write_text(svg(record(seated(Path(home)))), "utf-8")
