"""The window's font. We ship none, and so borrow the system's."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from unicodedata import normalize

import numpy as np
from tcod.tileset import Tileset

from crawl_py.core.errors import UserError
from crawl_py.ui.console import Console
from crawl_py.ui.theme import TO_ASCII
from crawl_py.ui.wide_letters import text_of

_ASCII = range(32, 127)
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO")  # Of a file that holds one font.
_DRAWER = Path(__file__).with_name("font_tiles.py")
_DRAWING_SECONDS = 30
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
        with suppress(OSError, subprocess.SubprocessError):
            if (font := _tileset_from(path)) and all(code in font for code in _ASCII):
                return font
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


def _tileset_from(path: Path) -> Tileset | None:
    with path.open("rb") as file:
        if file.read(4) not in _SIGNATURES:
            return None
    command = [sys.executable, "-P", str(_DRAWER), str(path)]
    drawn = subprocess.run(command, capture_output=True, timeout=_DRAWING_SECONDS, check=True)
    arrays = np.load(BytesIO(drawn.stdout))
    opacities = arrays["opacities"]
    tileset = Tileset(opacities.shape[2], opacities.shape[1])
    white = np.full_like(opacities, 255)
    tiles = np.stack([white, white, white, opacities], axis=-1)
    for code, tile in zip(arrays["codes"].tolist(), tiles, strict=True):
        tileset[code] = tile
    return tileset
