"""The window's font. We ship none, and so borrow the system's."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

import numpy as np
import tcod.tileset
from tcod.console import Console
from tcod.tileset import Tileset

from crawl_py.core.errors import UserError
from crawl_py.ui.theme import TO_ASCII
from crawl_py.ui.wide_letters import text_of

_HEIGHT = 28
_ASCII = range(32, 127)
_ALPHABETS = range(32, 0x2100)  # Latin, Greek, Cyrillic and the rest, and punctuation.
_TALL = ord("É")
_FIXED_SPACING = ("90", "100", "110")  # fontconfig's dual, mono and charcell.
_USUAL = (
    "/System/Library/Fonts/Monaco.ttf",
    "/System/Library/Fonts/SFNSMono.ttf",
    "/System/Library/Fonts/Supplemental/Andale Mono.ttf",
    "/System/Library/Fonts/Supplemental/Courier New.ttf",
    "C:/Windows/Fonts/consola.ttf",
    "C:/Windows/Fonts/cour.ttf",
)


def system_tileset() -> Tileset:
    """From the first font that tcod can read. It cannot read a collection, such as Menlo.ttc."""
    for path in filter(Path.is_file, map(Path, _candidates())):
        if path.suffix.lower() in (".ttc", ".otc"):
            continue  # libtcod would print an error of its own.
        try:
            font = tcod.tileset.load_truetype_font(path, 0, _HEIGHT)
        except (OSError, RuntimeError):
            continue
        if all(code in font for code in _ASCII):
            return _cropped(font)
    raise UserError(
        "--window needs a monospace font in a .ttf file, such as DejaVu Sans Mono, and found none"
    )


def within_font(console: Console, tileset: Tileset) -> Console:
    """A letter that the font lacks loses its marks, or else becomes a question mark."""
    codes = console.ch
    for code in set(codes[codes >= _ASCII.stop].tolist()):
        letter = normalize("NFC", text_of([code]))[:1] or "?"
        codes[codes == code] = ord(letter if ord(letter) in tileset else TO_ASCII.get(code, "?"))
    return console


def _candidates() -> Iterator[str]:
    """The system's own choice, and then the other fonts of fixed width, the best first."""
    if finder := shutil.which("fc-match"):
        query = [finder, "--all", "--format=%{spacing} %{file}\n", "monospace"]
        found = subprocess.run(query, capture_output=True, text=True, errors="replace", check=False)
        for rank, line in enumerate(found.stdout.splitlines()):
            spacing, _, path = line.partition(" ")
            if rank == 0 or spacing in _FIXED_SPACING:
                yield path
    yield from _USUAL


def _cropped(font: Tileset) -> Tileset:
    """tcod sizes a tile for the font's widest glyph, which may be three cells wide."""
    ink = np.max([font[code][..., 3] for code in (*_ASCII, _TALL) if code in font], axis=0)
    rows, columns = (np.flatnonzero(ink.any(axis=axis)) for axis in (1, 0))
    box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    tileset = Tileset(*ink[box].shape[::-1])
    for code in (*_ALPHABETS, *TO_ASCII):
        if code in font:
            tileset[code] = np.ascontiguousarray(font[code][box])
    return tileset
