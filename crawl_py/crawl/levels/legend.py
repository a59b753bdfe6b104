"""What a vault's glyphs, feature names and colours mean in our content."""

from functools import cache
from typing import get_args

from crawl_py.content.catalogue import Content
from crawl_py.content.ids import TerrainId
from crawl_py.content.terms import Colour
from crawl_py.core.errors import unknown
from crawl_py.core.words import to_id
from crawl_py.crawl.route.model import names_of

UP_STAIRS, DOWN_STAIRS = "{([", "})]"
TEMPLE_ALTAR, ANY_ALTAR, ANY_TRAP = "B", "C", "^"

_TERRAIN_BY_GLYPHS: dict[str, TerrainId] = {
    ".@": "floor", "x": "rock", "X": "permarock", "c": "stone", "v": "metal", "b": "crystal",
    "t": "tree", "mno": "glass", "+=": "closed-door", "W": "shallow-water", "w": "deep-water",
    "l": "lava", UP_STAIRS: "stairs-up", DOWN_STAIRS: "stairs-down", "<": "hatch-up",
    ">": "hatch-down", "A": "arch", "G": "statue", "I": "idol", "T": "fountain",
    "U": "sparkling-fountain", "V": "dry-fountain", "Y": "blood-fountain",
}  # fmt: skip
TERRAIN_GLYPHS = {glyph: kind for glyphs, kind in _TERRAIN_BY_GLYPHS.items() for glyph in glyphs}

# DCSS's names for what we have under another. Each stands for a glyph or a terrain.
_SYNONYMS = {
    "rock-wall": "x", "permarock-wall": "X", "stone-wall": "c", "metal-wall": "v",
    "crystal-wall": "b", "clear-rock-wall": "m", "clear-stone-wall": "n",
    "clear-permarock-wall": "o", "mangrove": "t", "petrified-tree": "t", "runed-door": "=",
    "granite-statue": "G", "orcish-idol": "I", "stone-arch": "A", "abandoned-shop": "A",
    "fountain-blue": "T", "fountain-sparkling": "U", "fountain-blood": "Y",
    "stone-stairs-up-i": "{", "stone-stairs-up-ii": "(", "stone-stairs-up-iii": "[",
    "stone-stairs-down-i": "}", "stone-stairs-down-ii": ")", "stone-stairs-down-iii": "]",
    "exit-dungeon": "{", "escape-hatch-up": "<", "escape-hatch-down": ">",
    "any-trap": "^", "random-trap": "^", "web-trap": "web", "shaft-trap": "shaft",
    "permanent-teleport-trap": "teleport-trap", "enter-spider-nest": "nest-entrance",
}  # fmt: skip

_COLOURS: dict[str, Colour] = {colour: colour for colour in get_args(Colour)}


def plain_feature(content: Content, feature: str) -> str:
    """A KFEAT's name as a legend glyph or a terrain id. Raises ValueError if we lack it."""
    if len(feature) == 1:
        return feature
    names, name = _feature_names(content), to_id(feature.replace("no_mimic", ""))
    if name not in names and "shop" in feature.partition(";")[0].split():
        return "shop"
    if name not in names:
        raise ValueError(unknown("feature", feature, names))
    return names[name]


def is_shop_spec(content: Content, feature: str) -> bool:
    """Whether its words are for `parse_shop_spec`, as those of `weapon shop count:3` are."""
    return "shop" in feature.split(";")[0].split() and plain_feature(content, feature) == "shop"


def terrain_of(plain: str) -> str:
    """A glyph with no meaning of its own is floor."""
    return TERRAIN_GLYPHS.get(plain, "floor") if len(plain) == 1 else plain


@cache
def _feature_names(content: Content) -> dict[str, str]:
    names = dict(_SYNONYMS)
    for branch in content.branches.values():
        if branch.parent or branch.instead_of:
            names |= {f"enter-{name}": branch.entrance for name in names_of(branch)}
    names |= {altar.replace("-of-", "-"): altar for altar in altars(content)}
    return names | {terrain: terrain for terrain in content.terrain if terrain != "unseen"}


def altars(content: Content) -> list[str]:
    return sorted(terrain for terrain in content.terrain if terrain.startswith("altar-"))


def traps(content: Content) -> list[str]:
    return sorted(terrain for terrain in content.terrain if terrain.endswith("-trap"))


def colour_named(name: str) -> Colour:
    if (colour := _COLOURS.get(name.lower().replace("gray", "grey"))) is None:
        raise ValueError(unknown("colour", name, _COLOURS))
    # Black on black would hide a wall or a monster.
    return "darkgrey" if colour == "black" else colour
