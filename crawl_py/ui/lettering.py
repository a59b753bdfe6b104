"""Large letters, for the title and the endings."""

from collections.abc import Mapping, Sequence

from crawl_py.ui.app import App
from crawl_py.ui.console import Console
from crawl_py.ui.paint import Line, write
from crawl_py.ui.theme import Ink

# Eight rows of pixels each, parted by spaces. There are only the letters that are used.
_LETTERS: Mapping[str, str] = {
    "a": ".... .... ###. ...# .### #..# .### ....",
    "c": "... ... .## #.. #.. #.. .## ...",
    "i": "# . # # # # # .",
    "l": "#. #. #. #. #. #. .# ..",
    "n": ".... .... ###. #..# #..# #..# #..# ....",
    "o": ".... .... .##. #..# #..# #..# .##. ....",
    "p": ".... .... ###. #..# #..# #..# ###. #...",
    "r": "... ... #.# ##. #.. #.. #.. ...",
    "s": ".... .... .### #... .##. ...# ###. ....",
    "t": "... .#. ### .#. .#. .#. ..# ...",
    "v": "..... ..... #...# #...# .#.#. .#.#. ..#.. .....",
    "w": "..... ..... #...# #...# #.#.# #.#.# .#.#. .....",
    "y": ".... .... #..# #..# #..# .### ...# ###.",
    "-": ".. .. .. .. ## .. .. ..",
}
_SOLID = "█"
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": _SOLID}  # By the upper and lower pixel.


def lettering(app: App, word: str, inks: Sequence[Ink], *, large: bool) -> list[Line]:
    """Shaded by `inks` from the top down. A pixel is square, but for a small one in ASCII."""
    pixels = [".".join(row) for row in zip(*(_LETTERS[c].split() for c in word), strict=True)]
    if large or not app.unicode:
        size = 2 if large else 1
        rows = [row.replace(".", " " * size).replace("#", _SOLID * size) for row in pixels]
    else:
        pairs = zip(pixels[::2], pixels[1::2], strict=True)
        rows = ["".join(_HALF_BLOCKS[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    shaded = [(row, inks[y * len(inks) // len(rows)]) for y, row in enumerate(rows)]
    return [line for line in shaded if line[0].strip()]


def draw_lettering(app: App, console: Console, left: int, top: int, rows: Sequence[Line]) -> None:
    """In ASCII a block is its own ground too, which makes it solid if there is colour."""
    is_grounded = app.has_colour and not app.unicode
    for y, (row, ink) in enumerate(rows, top):
        for x, block in enumerate(row, left):
            write(console, x, y, block, ink, ink if is_grounded and block != " " else "black")
