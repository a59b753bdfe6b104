"""Gods whose keys contradict each other or the rules."""

from collections.abc import Iterator

from crawl_py.content.catalogue import Content
from crawl_py.content.checks.entries import HELPLESS_FOR_GOOD, item_list_faults
from crawl_py.content.checks.fault import Fault
from crawl_py.content.checks.magic import part_faults
from crawl_py.content.checks.spell_parts import NOTHING
from crawl_py.content.gods import Boon, God, Punishment
from crawl_py.content.items import ANY_ARTEFACT
from crawl_py.content.magic import Blink, Inflict, Torment
from crawl_py.content.pictures import FULL
from crawl_py.geometry.point import Point


def faults(content: Content, god: object) -> Iterator[Fault]:
    if not isinstance(god, God):
        return
    altar = content.terrain[god.altar]
    if altar.solid or altar.stairs or altar.water == "deep" or altar.trap or altar.snare:
        yield Fault(("altar",), f"nobody can stand and pray on {altar.id}", altar)
    holder = next(other for other in content.gods.values() if other.altar == god.altar)
    if holder is not god:
        yield Fault(("altar",), f"{god.altar} is the altar of {holder.id} too", holder)
    for index, boon in enumerate(god.boons):
        yield from (fault.under("boons", index) for fault in _boon(content, god, boon))
        if boon.suits != "all":
            yield Fault(("boons", index, "suits"), "is only for a gift")
    for name, gift in god.gifts.items():
        yield from (fault.under("gifts", name) for fault in _boon(content, god, gift))
        if not (gift.lasts or gift.is_given_once):
            yield Fault(("gifts", name), "gives nothing")
    for index, punishment in enumerate(god.wrath):
        yield from (fault.under("wrath", index) for fault in _punishment(content, punishment))


def _boon(content: Content, god: God, boon: Boon) -> Iterator[Fault]:
    if "helpless" in boon.traits:
        yield Fault(("traits",), HELPLESS_FOR_GOOD)
    yield from item_list_faults(content, boon.items, "items")
    yield from item_list_faults(content, boon.weapons, "weapons")
    if ANY_ARTEFACT in boon.weapons:
        yield Fault(("weapons",), f"{ANY_ARTEFACT} may be no weapon")
    for kind in (content.items[content.item(spec).kind] for spec in boon.weapons):
        if not kind.weapon:
            yield Fault(("weapons",), f"{kind.id} is no weapon", kind)
    for name in ("cost", "barred_by", "leaves", "fills_zeal"):
        if getattr(boon, name) and not boon.ability:
            yield Fault((name,), "is only for a boon with an ability")
    if boon.leaves:
        yield from (fault.under("leaves") for fault in part_faults(content, boon.leaves, 0))
    needs_zeal = {
        "storm": boon.storm,
        "fills_zeal": boon.fills_zeal,
        "grades": any(grade.when != "always" for grade in boon.grades),
    }
    for name, is_needed in needs_zeal.items():
        if is_needed and not god.zeal:
            yield Fault((name,), f"needs zeal, and {god.id} has none")
    for index, grade in enumerate(boon.grades):
        if all(old == new for old, new in grade.strengths.items()):
            yield Fault(("grades", index, "marks"), f"changes no cell, {NOTHING}")
    if boon.storm and (storm := content.spells[boon.storm]):
        shape = storm.shape
        if shape.has_aim or shape.delayed or storm.charge or not storm.hostile:
            yield Fault(("storm",), f"{storm.id} must strike at once, and take no aim", storm)


def _punishment(content: Content, punishment: Punishment) -> Iterator[Fault]:
    if Point(0, 0) not in punishment.picture:
        yield Fault(("rows",), "needs a mark in the middle, where the hero stands")
    if set(punishment.picture.values()) != {FULL}:
        yield Fault(("rows",), "takes only the mark x: wrath has no weak or strong cells")
    if not punishment.effects:
        yield Fault(("effects",), f"is empty, {NOTHING}")
    for index, effect in enumerate(punishment.effects):
        if not isinstance(effect, Torment | Inflict | Blink):
            cause = "wrath must not kill, so it takes only torment, inflict and blink"
            yield Fault(("effects", index, "kind"), cause)
        yield from (fault.under("effects", index) for fault in part_faults(content, effect, 0))
