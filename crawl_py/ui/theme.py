"""The colours of every screen, by name, and how each terminal shows them. The data is in themes/.

Screens draw in the standard theme, whatever the player has chosen. A frontend then looks each
colour up in the player's own, so that one picture serves a player and all who watch.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

import tomli

from crawl_py.content.terms import Colour
from crawl_py.core.records import frozen

ThemeName = Literal["standard", "colour-blind"]
Colours = Literal["truecolor", "256", "16", "8", "none"]  # How many a terminal shows.
Rgb = tuple[int, int, int]

Tint = Literal[
    "heading", "label", "value", "key", "frame", "faded",
    "pane", "prompt", "chosen",
    "track", "health", "wounded", "dying", "poisoned", "magic", "boss", "foe-health", "loss",
    "memory", "memory-wall", "mark", "threat", "shape", "victim-weak", "victim", "victim-hard",
    "shape-cold", "shape-electricity", "shape-poison",
    "best", "ghost", "stride", "charge", "aura", "storm", "reach", "lamp", "lamp-wall",
    "red-wash", "yellow-wash", "green-wash", "cyan-wash", "blue-wash", "magenta-wash", "grey-wash",
]  # fmt: skip
Ink = Colour | Tint

# In the order of the ANSI colour numbers.
SIXTEEN: tuple[Colour, ...] = (
    "black", "red", "green", "brown", "blue", "magenta", "cyan", "lightgrey",
    "darkgrey", "lightred", "lightgreen", "yellow", "lightblue", "lightmagenta", "lightcyan",
    "white",
)  # fmt: skip

# The dark tint of each colour's hue, over which any glyph can still be read.
WASHES: Mapping[Ink, Tint] = {
    "red": "red-wash", "lightred": "red-wash", "brown": "yellow-wash", "yellow": "yellow-wash",
    "green": "green-wash", "lightgreen": "green-wash", "cyan": "cyan-wash",
    "lightcyan": "cyan-wash", "blue": "blue-wash", "lightblue": "blue-wash",
    "magenta": "magenta-wash", "lightmagenta": "magenta-wash", "black": "grey-wash",
    "darkgrey": "grey-wash", "lightgrey": "grey-wash", "white": "grey-wash",
}  # fmt: skip

_OPAQUE = 255


@frozen
class Look:
    """One colour, as each kind of terminal shows it. The last two are for one with no colour."""

    rgb: Rgb
    in_16: Colour
    as_text: Literal["plain", "dim", "bold"] = "plain"
    as_ground: Literal["plain", "inverted", "underline"] = "inverted"


@cache
def _tables(name: ThemeName) -> Mapping[str, Any]:
    return tomli.loads((Path(__file__).parent / "themes" / f"{name}.toml").read_text("utf-8"))


def rgb_of(text: str) -> Rgb:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


@cache
def looks(theme: ThemeName) -> Mapping[Ink, Look]:
    """A theme gives only what differs from the standard one."""
    changes, found = _tables(theme)["inks"], {}
    for ink, standard in _tables("standard")["inks"].items():
        entry = {"in_16": ink} | standard | changes.get(ink, {})
        found[ink] = Look(**entry | {"rgb": rgb_of(entry["rgb"])})
    return found


def word_for(rgb: Rgb, alpha: int = _OPAQUE) -> int:
    return int.from_bytes((*rgb, alpha), "little")


RGB: Mapping[Ink, Rgb] = {ink: look.rgb for ink, look in looks("standard").items()}
# Each ink as a Console holds it.
WORDS: Mapping[Ink, int] = {ink: word_for(rgb) for ink, rgb in RGB.items()}
_INKS = {word: ink for ink, word in WORDS.items()}
# For `str.translate`: each ornament's stand-in where there is no Unicode.
TO_ASCII: Mapping[int, str] = {ord(c): plain for c, plain in _tables("standard")["ascii"].items()}


def shade(rgb: Rgb, in_16: Colour) -> int:
    """A colour from content, as a Console holds it.

    No theme knows it, so it carries its own stand-in, in the place of its alpha.
    """
    return word_for(rgb, SIXTEEN.index(in_16))


def look_of(word: int, theme: ThemeName) -> Look:
    """How to show a colour that a Console holds."""
    if word in _INKS:
        return looks(theme)[_INKS[word]]
    red, green, blue, alpha = word.to_bytes(4, "little")
    in_16 = SIXTEEN[alpha % len(SIXTEEN)]
    stand_in = looks(theme)[in_16]
    return Look((red, green, blue), stand_in.in_16, stand_in.as_text, stand_in.as_ground)
