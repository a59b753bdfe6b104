"""Refinements: changes that a hero chooses, each laid over the entry of a spell or a technique."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from attrs import evolve, field

from crawl_py.content.creatures import Trail
from crawl_py.content.magic import Blink, Effect, Inflict, Knockback, Spell, Teleport, own_shape
from crawl_py.content.pictures import overlaid, read_picture
from crawl_py.content.shapes import Shape
from crawl_py.content.techniques import Opening, TechniqueKind
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within

MARK = "+"  # A refined spell's or technique's name ends in one for each refinement.

# These take the place of the entry's own keys of the same names.
_SPELL_KEYS = ("shape", "by_distance", "effects", "charge", "repeats", "spares_allies")
_TECHNIQUE_KEYS = ("rows", "diagonal", "knockback", "strong_when", "inflicts", "gains", "leaves")


@frozen(slots=True)
class AddedCells:
    """Drawn as a technique is, to be laid over whichever picture it has."""

    rows: tuple[str, ...]
    diagonal: tuple[str, ...]

    def __attrs_post_init__(self) -> None:
        for key in ("rows", "diagonal"):
            read_picture(key, getattr(self, key), has_caster=True)

    def laid_over(self, technique: TechniqueKind) -> TechniqueKind:
        rows, diagonal = technique.rows, technique.diagonal
        return evolve(
            technique, rows=overlaid(rows, self.rows), diagonal=overlaid(diagonal, self.diagonal)
        )

    def enlarge(self, technique: TechniqueKind) -> bool:
        """Whether it lacks any of them, or is weaker there."""
        return self.laid_over(technique).shape.pictures != technique.shape.pictures


@frozen(kw_only=True, slots=True)
class Refinement:
    """It is for one `spell`, or for all of some `techniques`.

    The effects in `before` and `after` go around the spell's own. The cells that it `adds` join a
    technique's own.
    """

    id: str
    name: str
    description: str
    spell: str | None = None
    techniques: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()

    shape: Shape | None = None
    by_distance: str | None = None
    effects: tuple[Effect, ...] | None = None
    charge: int | None = field(default=None, validator=within(0, 9))
    repeats: int | None = field(default=None, validator=within(0, 9))
    spares_allies: bool | None = None
    before: tuple[Effect, ...] = ()
    after: tuple[Effect, ...] = ()

    rows: tuple[str, ...] | None = None
    diagonal: tuple[str, ...] | None = None
    knockback: int | None = field(default=None, validator=within(0, 7))
    strong_when: Opening | None = None
    inflicts: Inflict | None = None
    gains: Inflict | None = None
    leaves: Trail | None = None
    adds: AddedCells | None = None

    def __attrs_post_init__(self) -> None:
        if (self.spell is None) == (not self.techniques):
            raise BadKey("spell", "a refinement needs either spell or techniques, and not both")
        given = [
            *self.replaced,
            *(key for key in ("before", "after", "adds") if getattr(self, key)),
        ]
        for key in given:
            if (key in (*_TECHNIQUE_KEYS, "adds")) != bool(self.techniques):
                raise BadKey(key, f"is only for {'a spell' if self.techniques else 'techniques'}")
        if (self.rows is None) != (self.diagonal is None):
            missing = "rows" if self.rows is None else "diagonal"
            raise BadKey(missing, "is missing: rows and diagonal go together")

    @cached_property
    def replaced(self) -> dict[str, Any]:
        values = {key: getattr(self, key) for key in (*_SPELL_KEYS, *_TECHNIQUE_KEYS)}
        return {key: value for key, value in values.items() if value is not None}

    @property
    def subjects(self) -> tuple[str, ...]:
        return (self.spell,) if self.spell else self.techniques

    def clashes_with(self, other: "Refinement") -> bool:
        """Two that set the same key of one entry do, so that the order of taking never matters."""
        if other.id == self.id:
            return False
        if other.id in self.excludes or self.id in other.excludes:
            return True
        shares_entry = self.spell == other.spell and not {*self.subjects}.isdisjoint(other.subjects)
        return shares_entry and not self.replaced.keys().isdisjoint(other.replaced)


def refined_spell(spell: Spell, refinements: Iterable[Refinement]) -> Spell:
    own = sorted((each for each in refinements if each.spell == spell.id), key=_place_in_spell)
    keys = {key: value for each in own for key, value in each.replaced.items()}
    keys["effects"] = (
        *(effect for each in own for effect in each.before),
        *keys.get("effects", spell.effects),
        *(effect for each in own for effect in each.after),
    )
    return evolve(spell, name=spell.name + MARK * len(own), **keys)


def _place_in_spell(refinement: Refinement) -> tuple[bool, bool, str]:
    """Effects that join the spell's own stage go first. What moves anybody has to be last."""
    moves = any(isinstance(effect, Knockback | Blink | Teleport) for effect in refinement.after)
    return moves, any(map(own_shape, refinement.after)), refinement.id


def refined_technique(technique: TechniqueKind, refinements: Iterable[Refinement]) -> TechniqueKind:
    own = [each for each in refinements if technique.id in each.techniques]
    keys = {key: value for each in own for key, value in each.replaced.items()}
    technique = evolve(technique, name=technique.name + MARK * len(own), **keys)
    for cells in (each.adds for each in own if each.adds):
        technique = cells.laid_over(technique)
    return technique
