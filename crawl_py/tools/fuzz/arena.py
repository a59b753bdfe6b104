"""A map and its creatures as a picture, in which each glyph has one fixed meaning."""

import textwrap
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType

from attrs import evolve, field

from crawl_py.content.gods import Grade
from crawl_py.content.terms import Element, Trait
from crawl_py.core.records import frozen

Cell = tuple[int, int]

HERO = "@"
OPAQUE = "#%+"  # Rock, metal and a closed door.
SOLID = OPAQUE + "="
METAL = "%"
DEEP_WATER = "_"
GROUND = SOLID + ".~>" + DEEP_WATER
STILL_CREATURES = "mmeaaiiwlyufsbdpvnoh"  # As often as each should come.
CHOSEN = "k"  # The letter of whichever monster a run is about.


@frozen
class Role:
    """What a letter stands for. All but the chasers stay where they are put."""

    meaning: str
    traits: tuple[Trait, ...] = ()
    ally: bool = False
    hp: int = 1000
    monster: str = "dummy"
    resists: tuple[Element, ...] = ()
    pips: int = 3  # Against each that it `resists`.
    ac: int | None = None
    ev: int | None = None
    mr: int | None = None


ELEMENTS: tuple[Element, ...] = ("fire", "cold", "electricity", "poison", "negative")
_PROOFS: tuple[Trait, ...] = ("unbanishable", "implacable", "unchanging", "nonliving")
ROLES: Mapping[str, Role] = MappingProxyType(
    {
        "m": Role("foe"),
        "a": Role("ally", ally=True),
        "i": Role("invisible foe", ("invisible",)),
        "w": Role("foe with 1 HP", hp=1),
        "y": Role("icy foe", ("icy",)),
        "u": Role("undead foe", ("undead",)),
        "f": Role("flying foe", ("flying",)),
        "s": Role("stationary foe", ("stationary",)),
        "b": Role("conjured ally", ("conjured",), ally=True),
        "e": Role("evasive foe", ev=20, mr=60),
        "l": Role("foe with 15 HP", ("cold-blooded",), hp=15),
        "d": Role("armoured foe that clings to walls", ("clings",), ac=7),
        "q": Role("foe that clings, jumps clear and lunges", ("clings", "jumps-clear", "lunges")),
        "p": Role("foe that resists the elements", resists=ELEMENTS, pips=1, ev=5),
        "v": Role("foe that is weak to the elements", resists=ELEMENTS, pips=-1),
        "n": Role("foe immune to all that it can be", _PROOFS, resists=ELEMENTS, mr=1000),
        "o": Role("foe that has overreached", ("overreached",)),
        "h": Role("ogre that cannot act", ("helpless",), monster="ogre"),
        "c": Role("foe that gives chase", hp=40, monster="chaser"),
        "r": Role("chaser immune to the elements", monster="chaser", resists=ELEMENTS),
        "j": Role("chaser that flies and evades", ("flying",), monster="chaser", ev=12),
        CHOSEN: Role("monster", hp=200),
        "g": Role("ally that fights", ally=True, monster="chaser"),
    }
)


def _rows(picture: str | Iterable[str]) -> tuple[str, ...]:
    rows = textwrap.dedent(picture).split() if isinstance(picture, str) else list(picture)
    glyphs = "".join(rows)
    if strange := sorted(set(glyphs).difference(GROUND, ROLES, HERO)):
        raise ValueError(f"{strange[0]!r} is not one of {HERO}{GROUND}{''.join(ROLES)}")
    if glyphs.count(HERO) != 1:
        raise ValueError(f"an arena has one {HERO}, not {glyphs.count(HERO)}")
    width = max(map(len, rows))
    return tuple(row.ljust(width, "#") for row in rows)


@frozen
class Arena:
    """Everything outside the picture is rock. `seed` is that of the game's dice.

    `refinements` are those that the caster has taken, `worn` is its gear, and `grades` are a god's.
    """

    rows: tuple[str, ...] = field(converter=_rows)
    vehumet: bool = False
    seed: int = 0
    refinements: tuple[str, ...] = ()
    worn: tuple[str, ...] = ()
    species: str = "human"
    grades: tuple[Grade, ...] = ()

    @cached_property
    def glyphs(self) -> dict[Cell, str]:
        return {(x, y): glyph for y, row in enumerate(self.rows) for x, glyph in enumerate(row)}

    @cached_property
    def caster(self) -> Cell:
        return next(cell for cell, glyph in self.glyphs.items() if glyph == HERO)

    @cached_property
    def creatures(self) -> dict[Cell, Role]:
        """Everyone but the caster, in reading order."""
        return {cell: ROLES[glyph] for cell, glyph in self.glyphs.items() if glyph in ROLES}

    def glyph(self, cell: Cell) -> str:
        return self.glyphs.get(cell, "#")

    def is_open(self, cell: Cell) -> bool:
        return self.glyphs.get(cell, "#") not in SOLID

    def repainted(self, changes: Mapping[Cell, str]) -> "Arena":
        return evolve(self, rows=painted(self.rows, changes))


def painted(rows: Iterable[str], changes: Mapping[Cell, str]) -> list[str]:
    return [
        "".join(changes.get((x, y), glyph) for x, glyph in enumerate(row))
        for y, row in enumerate(rows)
    ]
