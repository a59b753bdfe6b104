"""Techniques: for each family of weapon, a step and a strike in one action."""

from functools import cached_property
from typing import Literal

from attrs import field

from crawl_py.content.creatures import Trail
from crawl_py.content.magic import Inflict, Magic
from crawl_py.content.shapes import Pattern
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within

Opening = Literal[
    "cornered",  # A wall is right behind the foe.
    "backed",  # A wall is right behind the wielder, as the wielder faces it.
    "crowded",  # It touches two other foes.
    "marking",  # It is marking cells.
    "hindered",  # It is held, lamed or frosted.
]

SEVERAL = 2  # Striking this many makes veterans wary, and earns a technique's `gains`.
WARY_TURNS = 3
WARY_HD = 6  # Of a veteran. Lesser foes meet young heroes, whose techniques need no curb.


@frozen(kw_only=True, slots=True)
class TechniqueKind:
    """Its id is its weapons' skill. In the pictures, `@` is the wielder after the step.

    `rows` is for a step north, and `diagonal` for one north-east. Any of its cells is strong for
    a foe that `strong_when` names. It `inflicts` a status on the foes on strong cells, its wielder
    `gains` one by striking several, and it `leaves` some terrain on the cell stepped from.
    """

    id: str
    name: str
    description: str
    rows: tuple[str, ...]
    diagonal: tuple[str, ...]
    knockback: int = field(default=0, validator=within(0, 7))
    strong_when: Opening | None = None
    inflicts: Inflict | None = None
    gains: Inflict | None = None
    leaves: Trail | None = None

    def __attrs_post_init__(self) -> None:
        if not self.diagonal:
            raise BadKey("diagonal", "is empty, but a step may be diagonal")
        _ = self.magic  # So that a faulty picture is refused as the content loads.

    @cached_property
    def shape(self) -> Pattern:
        return Pattern(self.rows, "direction", self.diagonal)

    @cached_property
    def magic(self) -> Magic:
        """It is planned as a spell of the same shape would be."""
        return Magic(shape=self.shape, effects=(), spares_allies=True, colour="brown")
