"""Bends: what gear does to the spells and techniques of whoever wears it.

They are laid over the tables after the hero's refinements, so all that reads those follows.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, get_args

from attrs import evolve, field

from crawl_py.content.creatures import Trail
from crawl_py.content.magic import Effect, Inflict, Placed, Spell
from crawl_py.content.pictures import (
    MARK_OF,
    NORTH,
    NORTH_EAST,
    STRENGTHS,
    WEAK,
    Picture,
    beyond,
    eighth_turn,
    merged,
    regrading,
    rows_of,
)
from crawl_py.content.refinements import MARK
from crawl_py.content.shapes import Pattern, Shape
from crawl_py.content.techniques import Opening, TechniqueKind
from crawl_py.core.records import frozen
from crawl_py.core.schema import BadKey, within
from crawl_py.geometry.point import SQUARE, Point
from crawl_py.geometry.sight import SIGHT

# They are applied in this order, whatever the order of dressing.
Reshaping = Literal[
    "eight-ways",  # A picture that faces four ways gains the diagonals.
    "trailing",  # It also lands as it would from one cell back.
    "reversed",  # It is turned half way round.
    "twinned",  # It also lands turned half way round, weakly.
    "turned",  # It is turned 45 degrees clockwise.
    "outward",  # Each cell moves one farther from the hero.
    "fringed",  # Each cell gains a weak one beyond it.
    "inverted",  # Weak and strong cells trade places.
    "levelled",  # Weak cells are full.
    "sharpened",  # Full cells are strong.
    "blunted",  # Strong cells are only full.
]

_HERO = Point(0, 0)
_REGRADINGS: Mapping[Reshaping, Mapping[int, int]] = {
    "inverted": regrading("Xxo"),
    "levelled": regrading("xxX"),
    "sharpened": regrading("oXX"),
    "blunted": regrading("oxx"),
}
_REPLACING = ("strong_when", "inflicts", "gains", "leaves")


@frozen(kw_only=True, slots=True)
class OwnTechnique:
    """It takes the place of the picture of its weapon's family."""

    name: str
    description: str
    rows: tuple[str, ...]
    diagonal: tuple[str, ...]

    def __attrs_post_init__(self) -> None:
        # So that a faulty picture is refused as the content loads.
        TechniqueKind(id="", name="", description="", rows=self.rows, diagonal=self.diagonal)


@frozen(kw_only=True, slots=True)
class Bends:
    """`spells` reshape the anchored ones. The keys from `technique` on are a technique's."""

    spells: tuple[Reshaping, ...] = ()
    spares_allies: bool = False
    techniques: tuple[Reshaping, ...] = ()
    technique: OwnTechnique | None = None
    knockback: int = field(default=0, validator=within(0, 7))
    strong_when: Opening | None = None
    inflicts: Inflict | None = None
    gains: Inflict | None = None
    leaves: Trail | None = None

    def __attrs_post_init__(self) -> None:
        if "trailing" in self.spells:
            raise BadKey("spells", "trailing is only for techniques, which face their step")
        if "eight-ways" in self.techniques:
            raise BadKey("techniques", "eight-ways is only for spells: a technique has all eight")

    @property
    def replaced(self) -> list[str]:
        """The keys of a technique that it sets, whatever a refinement has made of them."""
        keys = [key for key in _REPLACING if getattr(self, key)]
        return [*keys, "rows", "diagonal"] if self.technique else keys


def combined(all_bends: Sequence[Bends]) -> Bends | None:
    """Of two that set the same key, the later counts."""
    if len(all_bends) < 2:
        return all_bends[0] if all_bends else None
    keys = (*_REPLACING, "technique")
    return Bends(
        spells=tuple(sorted({name for each in all_bends for name in each.spells})),
        spares_allies=any(each.spares_allies for each in all_bends),
        techniques=tuple(sorted({name for each in all_bends for name in each.techniques})),
        knockback=max(each.knockback for each in all_bends),
        **{key: value for each in all_bends for key in keys if (value := getattr(each, key))},
    )


def bent_spell(spell: Spell, bends: Bends) -> Spell:
    if spell.innate:
        return spell
    if bends.spares_allies and spell.hostile:
        spell = evolve(spell, spares_allies=True)
    if not (bends.spells and spell.shape.anchored):
        return spell

    def bent_effect(effect: Effect) -> Effect:
        if isinstance(effect, Placed) and effect.shape:
            return evolve(effect, shape=_bent_shape(effect.shape, bends.spells))
        return effect

    rings = (MARK_OF[_regraded(STRENGTHS[mark], bends.spells)] for mark in spell.by_distance)
    return evolve(
        spell,
        shape=_bent_shape(spell.shape, bends.spells),
        effects=tuple(map(bent_effect, spell.effects)),
        by_distance="".join(rings),
    )


def bent_technique(technique: TechniqueKind, bends: Bends) -> TechniqueKind:
    if own := bends.technique:
        name = own.name + MARK * technique.name.count(MARK)
        technique = evolve(
            technique, name=name, description=own.description, rows=own.rows, diagonal=own.diagonal
        )
    shape = _bent_shape(technique.magic.shape, bends.techniques)
    assert isinstance(shape, Pattern)
    return evolve(
        technique,
        rows=shape.rows,
        diagonal=shape.diagonal,
        knockback=max(technique.knockback, bends.knockback),
        **{key: value for key in _REPLACING if (value := getattr(bends, key))},
    )


def _bent_shape(shape: Shape, names: tuple[Reshaping, ...]) -> Shape:
    """Only a picture that is drawn around the hero has cells to move."""
    if not names or not isinstance(shape, Pattern) or shape.has_middle:
        return shape
    straight, slanted = shape.pictures[NORTH], shape.pictures.get(NORTH_EAST)
    if "eight-ways" in names and shape.has_aim and not slanted:
        slanted = _moved(straight, eighth_turn)
    return evolve(
        shape,
        rows=rows_of(_bent_picture(straight, NORTH, names)),
        diagonal=rows_of(_bent_picture(slanted, NORTH_EAST, names)) if slanted else (),
    )


def _bent_picture(picture: Picture, facing: Point, names: tuple[Reshaping, ...]) -> Picture:
    if "trailing" in names:
        picture = _merged(picture, _moved(picture, lambda cell: cell.minus(facing)))
    if "reversed" in names:
        picture = _moved(picture, _HERO.minus)
    if "twinned" in names:
        picture = _merged(picture, dict.fromkeys(map(_HERO.minus, picture), WEAK))
    if "turned" in names:
        picture = _moved(picture, eighth_turn)
    if "outward" in names:
        picture = _moved(picture, _farther)
    if "fringed" in names:
        picture = _merged(picture, dict.fromkeys(map(_farther, picture), WEAK))
    return {cell: _regraded(strength, names) for cell, strength in picture.items()}


def _regraded(strength: int, names: tuple[Reshaping, ...]) -> int:
    for name in get_args(Reshaping):
        if name in names and name in _REGRADINGS:
            strength = _REGRADINGS[name][strength]
    return strength


def _farther(cell: Point) -> Point:
    """At the edge of sight it stays where it is."""
    farther = beyond(cell, _HERO)
    return farther if SQUARE.distance(_HERO, farther) <= SIGHT else cell


def _moved(picture: Picture, move: Callable[[Point], Point]) -> Picture:
    return _merged(*({move(cell): strength} for cell, strength in picture.items()))


def _merged(*pictures: Picture) -> Picture:
    """Nothing lands on the hero, or out of sight."""
    marks = merged(*pictures).items()
    return {cell: strength for cell, strength in marks if 0 < SQUARE.distance(_HERO, cell) <= SIGHT}
