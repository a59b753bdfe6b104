"""Drawing the diagram of a shape, with each cell tinted by how hard it is hit."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from crawl_py.ui.console import Console
from crawl_py.ui.paint import write
from crawl_py.ui.theme import WASHES, Ink

_FIXED_INKS: Mapping[str, tuple[Ink, Ink]] = {
    ".": ("frame", "black"),
    "@": ("white", "black"),
    "#": ("darkgrey", "grey-wash"),
    "m": ("lightgrey", "black"),
    "M": ("black", "victim"),
    "W": ("black", "victim-hard"),
}


class DiagramRow(NamedTuple):
    """A line of text that is part of a diagram. A space after a glyph makes its cell square."""

    text: str
    colour: Ink


def square_rows(picture: Iterable[str], colour: Ink) -> list[DiagramRow]:
    return [DiagramRow("".join(f"{glyph} " for glyph in row), colour) for row in picture]


def inks_of(glyph: str, colour: Ink) -> tuple[Ink, Ink]:
    """A cell's ink and ground, in a diagram of this colour."""
    strengths: Mapping[str, tuple[Ink, Ink]] = {
        ":": (colour, "prompt"),
        "*": (colour, WASHES.get(colour, "grey-wash")),
        "%": ("black", colour),
    }
    return _FIXED_INKS.get(glyph) or strengths.get(glyph, (colour, "black"))


def draw_diagram_row(console: Console, left: int, y: int, row: DiagramRow) -> None:
    for x, glyph in enumerate(row.text):
        if glyph != " ":
            cell = f"{glyph} " if row.text[x + 1 : x + 2] == " " else glyph
            write(console, left + x, y, cell, *inks_of(glyph, row.colour))
