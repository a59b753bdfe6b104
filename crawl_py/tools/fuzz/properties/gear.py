"""Properties of what the caster wears. The rest of the oracle reads the shapes as they are bent."""

from collections.abc import Collection, Iterable

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Spell
from crawl_py.content.shapes import Pattern
from crawl_py.content.terms import Trait
from crawl_py.crawl.events import TechniqueUsed
from crawl_py.crawl.monsters.events import TrickPlayed
from crawl_py.engine.events import Event
from crawl_py.tools.fuzz.cases import Violation
from crawl_py.tools.fuzz.oracle.gear import marks_of, regraded, reshaped, turned
from crawl_py.tools.fuzz.oracle.pictures import NORTH, NORTH_EAST
from crawl_py.tools.fuzz.oracle.spells import is_anchored


def check_bent_spell(content: Content, spell: Spell) -> None:
    if not content.bends:
        return
    plain = content.bent(None).spells[spell.id]
    names = content.bends.spells if is_anchored(plain) and not plain.innate else ()
    if spell.by_distance != regraded(plain.by_distance, names):
        raise Violation("oracle", f"gear makes its rings {spell.by_distance}")
    for before, after in zip((plain, *plain.effects), (spell, *spell.effects), strict=True):
        _check_shape(getattr(before, "shape", None), getattr(after, "shape", None), names)


def check_bent_technique(content: Content, skill: str) -> None:
    if bends := content.bends:
        plain = bends.technique or content.bent(None).techniques[skill]
        shape = Pattern(plain.rows, "direction", plain.diagonal)
        _check_shape(shape, content.techniques[skill].magic.shape, bends.techniques)


def _check_shape(before: object, after: object, names: Collection[str]) -> None:
    if not (isinstance(before, Pattern) and isinstance(after, Pattern) and before.aim != "cell"):
        if before != after:
            raise Violation("oracle", "gear changes a shape that is not drawn around the caster")
        return
    straight, slanted = marks_of(before.rows), marks_of(before.diagonal)
    if "eight-ways" in names and before.aim == "direction" and not slanted:
        slanted = {turned(cell): mark for cell, mark in straight.items()}
    for marks, ahead, rows in (
        (straight, NORTH, after.rows),
        (slanted, NORTH_EAST, after.diagonal),
    ):
        if reshaped(marks, ahead, names) != marks_of(rows):
            raise Violation("oracle", f"gear wrongly makes its picture {' '.join(rows)}")


def check_replies(traits: Collection[Trait], events: Iterable[Event]) -> None:
    """`traits` are the hero's."""
    for event in events:
        if isinstance(event, TrickPlayed) and event.trick == "lunge" and "slippery" in traits:
            raise Violation("stride", "a foe lunges after a hero who is slippery")
        if isinstance(event, TechniqueUsed) and event.parried_by and "unparried" in traits:
            raise Violation("technique", "a foe parries a hero who is unparried")
