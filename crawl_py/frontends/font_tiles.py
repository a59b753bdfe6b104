"""A program that draws a font's letters, and writes them to its output as two NumPy arrays.

It is a process of its own because tcod's font loader trusts the file, and crashes on a damaged one.
"""

import sys
import unicodedata
from io import BytesIO

import numpy as np
import tcod.tileset
from numpy.typing import NDArray

_HEIGHT = 23
_FAINT = 127
_JOINING = "─│╭╮╰╯┌┐└┘├┤┬┴┼█▀▄"
_ASCII = range(32, 127)
_LETTERS = range(32, 0x2700)  # The alphabets, punctuation, and the symbols that the map draws.
_TALL = ord("É")


def _joining(character: str, height: int, width: int) -> NDArray[np.uint8]:
    """Drawn from its name, since tcod centres a font's own, which then fail to meet."""
    y, x = height // 2, width // 2
    parts: dict[str, tuple[int | slice, int | slice]] = {
        "UP": np.s_[: y + 1, x],
        "DOWN": np.s_[y:, x],
        "VERTICAL": np.s_[:, x],
        "LEFT": np.s_[y, : x + 1],
        "RIGHT": np.s_[y, x:],
        "HORIZONTAL": np.s_[y, :],
        "FULL": np.s_[:, :],
        "UPPER": np.s_[:y, :],
        "LOWER": np.s_[y:, :],
    }
    tile = np.zeros((height, width), np.uint8)
    for word in parts.keys() & unicodedata.name(character).split():
        tile[parts[word]] = 255
    return tile


def main(path: str) -> None:
    font = tcod.tileset.load_truetype_font(path, 0, _HEIGHT)
    # tcod sizes a tile for the font's widest glyph, which may be three cells wide.
    ink = np.max([font[code][..., 3] for code in (*_ASCII, _TALL) if code in font], axis=0)
    rows, columns = (np.flatnonzero((ink > _FAINT).any(axis=axis)) for axis in (1, 0))
    box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1), 3
    tiles = {code: font[code][box] for code in _LETTERS if code in font}
    tiles |= {ord(each): _joining(each, *ink[box[:2]].shape) for each in _JOINING}
    np.savez(arrays := BytesIO(), codes=list(tiles), opacities=list(tiles.values()))
    sys.stdout.buffer.write(arrays.getvalue())


if __name__ == "__main__":
    main(sys.argv[1])
