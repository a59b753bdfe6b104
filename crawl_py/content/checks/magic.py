"""Magic that could never do anything, wherever it is written."""

from collections.abc import Iterator
from typing import Any

from crawl_py.content import magic as kinds
from crawl_py.content import shapes
from crawl_py.content.catalogue import Content
from crawl_py.content.checks import spell_parts
from crawl_py.content.checks.fault import Fault
from crawl_py.content.checks.limits import TOP_POWER
from crawl_py.content.checks.spell_parts import NOTHING
from crawl_py.content.combinations import Combination
from crawl_py.content.creatures import Blow, Monster, StatusKind
from crawl_py.content.items import ItemKind
from crawl_py.content.origins import FollowThrough, Species
from crawl_py.content.places import CloudKind, Hazard, Terrain
from crawl_py.content.techniques import TechniqueKind
from crawl_py.core.dice import Formula

# The formulas of shapes and effects that must be able to roll more than 0.
_AMOUNTS = ("range", "steps", "arcs", "shots", "turns", "dice", "cells", "strength")


def faults(content: Content, entry: Any) -> Iterator[Fault]:
    match entry:
        case kinds.Spell():
            yield from _magic(content, entry, entry.cap)
        case ItemKind() if entry.use and not entry.is_disguise:
            if entry.use.effects or not (entry.offers or entry.refines):
                yield from _under(_magic(content, entry.use, TOP_POWER), "use")
        case Terrain() | CloudKind():
            yield from _place(content, entry)
        case StatusKind():
            yield from _status(content, entry)
        case Combination():
            yield from _combination(content, entry)
        case TechniqueKind():
            for name in ("inflicts", "gains", "leaves"):
                if part := getattr(entry, name):
                    yield from _under(part_faults(content, part, 0), name)
        case Monster() | Species():
            for index, blow in enumerate(entry.blows):
                yield from _under(_blow(content, blow), "blows", index)
    if isinstance(entry, Species) and entry.follow_through:
        yield from _under(_follow_through(content, entry.follow_through), "follow_through")


def _follow_through(content: Content, rule: FollowThrough) -> Iterator[Fault]:
    for name in ("gains", "leaves"):
        if part := getattr(rule, name):
            yield from _under(part_faults(content, part, 0), name)
    if rule.swipe:
        yield from _under(_blow(content, rule.swipe.blow), "swipe", "blow")


def _under(found: Iterator[Fault], *key: str | int) -> Iterator[Fault]:
    return (fault.under(*key) for fault in found)


def _magic(content: Content, magic: kinds.Magic, power: int) -> Iterator[Fault]:
    if not (magic.effects or magic.noise or isinstance(magic.shape, shapes.Ring | shapes.Fringe)):
        yield Fault(("effects",), f"is empty, {NOTHING}")
    if magic.only in magic.spares:
        yield Fault(("only",), f"is also a trait that it spares, {NOTHING}")
    yield from _under(_shape(content, magic.shape, power), "shape")
    yield from spell_parts.stage_faults(magic)
    yield from spell_parts.charge_faults(magic)
    for index, (stage, effect) in enumerate(spell_parts.staged_effects(magic)):
        if shape := kinds.own_shape(magic.effects[index]):
            yield from _under(_shape(content, shape, power), "effects", index, "shape")
        yield from _under(_effect(content, stage, effect, power), "effects", index)


def _shape(content: Content, shape: shapes.Shape, power: int) -> Iterator[Fault]:
    yield from part_faults(content, shape, power)
    yield from spell_parts.aim_faults(shape, power)


def _effect(
    content: Content, magic: kinds.Magic, effect: kinds.Effect, power: int
) -> Iterator[Fault]:
    yield from part_faults(content, effect, power)
    yield from spell_parts.effect_faults(magic, effect, power)
    if isinstance(effect, kinds.Inflict) and effect.only in magic.spares:
        yield Fault(("only",), f"is a trait that the magic spares, {NOTHING}")


def part_faults(content: Content, part: Any, power: int) -> Iterator[Fault]:
    """A shape, an effect or a trail."""
    yield from _stray_shape(part)
    for name in _AMOUNTS:
        amount = getattr(part, name, None)
        if amount and not _most(part, name, amount, power) and not _works_at_zero(content, part):
            yield Fault((name,), f"is always 0 here, {NOTHING}")
    match part:
        case shapes.Annulus() if part.inner > part.outer:
            yield Fault(("inner",), f"is beyond outer, {part.outer}, {NOTHING}")
        case kinds.Cure(statuses=(), poison=False):
            yield Fault((), f"has neither statuses nor poison, {NOTHING}")
        case kinds.Restore() if not any(f.bounds(power)[1] for f in (part.hp, part.mp) if f):
            yield Fault((), f"gives neither hp nor mp, {NOTHING}")
    if terrain := content.terrain.get(getattr(part, "terrain", "")):
        if terrain.stairs or terrain.id == "unseen" or terrain.opens_to or terrain.closes_to:
            yield Fault(("terrain",), f"{terrain.id} cannot be laid for a time", terrain)
        if isinstance(part, shapes.Fringe) and not terrain.solid:
            yield Fault(("terrain",), f"{terrain.id} must be solid, to coat walls", terrain)


def _stray_shape(part: Any) -> Iterator[Fault]:
    """The effects of a stage have given their shape to it."""
    if kinds.own_shape(part):
        yield Fault(("shape",), "is only for an effect of a spell or an item")


def _most(part: Any, name: str, amount: Formula, power: int) -> int:
    """Lengths and strengths are not rolled, but take the middle of their formula."""
    is_rolled = name not in ("range", "steps", "strength") and not isinstance(part, kinds.Pull)
    return amount.bounds(power)[1] if is_rolled else amount.typical(power)


def _works_at_zero(content: Content, part: Any) -> bool:
    if isinstance(part, kinds.Inflict):
        return bool(content.statuses[part.status].then)
    return isinstance(part, kinds.Damage) and part.grows_with == "open-cells"


def _place(content: Content, kind: Terrain | CloudKind) -> Iterator[Fault]:
    """Terrain and clouds have no caster, so P is 0."""
    if kind.hazard:
        yield from _under(_hazard(content, kind.hazard), "hazard")
    if isinstance(kind, Terrain) and kind.vent:
        yield from _under(_hazard(content, kind.vent.blast), "vent", "blast")
    if isinstance(kind, Terrain) and kind.snare:
        yield from _under(part_faults(content, kind.snare, 0), "snare")
    if isinstance(kind, Terrain) and kind.trap:
        if kind.trap.shape != shapes.Caster() or kind.trap.is_staged:
            yield Fault(("trap", "shape"), "a trap has no shape: it works on whoever steps on it")
        yield from _under(_magic(content, kind.trap, 0), "trap")


def _combination(content: Content, combination: Combination) -> Iterator[Fault]:
    for name in ("leaves", "inflicts"):
        if part := getattr(combination, name):
            yield from _under(part_faults(content, part, TOP_POWER), name)
    if not combination.becomes:
        return
    if not combination.terrain:
        yield Fault(("becomes",), "needs terrain: a cloud may lie over stairs or a door")
    for ground in map(content.terrain.__getitem__, (*combination.terrain, combination.becomes)):
        key = "becomes" if ground.id == combination.becomes else "terrain"
        if ground.is_fixture or ground.solid or (key == "becomes" and ground.water == "deep"):
            yield Fault((key,), f"changing {ground.id} could cut a level in two", ground)


def _hazard(content: Content, hazard: Hazard) -> Iterator[Fault]:
    for name in ("damage", "poison"):
        yield from _under(_stray_shape(getattr(hazard, name)), name)
    if hazard.inflicts:
        yield from _under(part_faults(content, hazard.inflicts, 0), "inflicts")
    elif not hazard.poison:
        yield from _under(part_faults(content, hazard.damage, 0), "damage")


def _status(content: Content, status: StatusKind) -> Iterator[Fault]:
    for name in ("trail", "each_turn", "on_wound"):
        if part := getattr(status, name):
            yield from _under(part_faults(content, part, TOP_POWER), name)
    blast = kinds.Magic(shape=shapes.Annulus(1), effects=())
    for index, effect in enumerate(status.on_death):
        yield from _under(_effect(content, blast, effect, TOP_POWER), "on_death", index)
    for index, effect in enumerate(status.then):
        if isinstance(effect, kinds.Fill | kinds.Summon | kinds.Dig | kinds.Knockback | kinds.Pull):
            yield Fault(("then", index, "kind"), f"has no cells to work on here, {NOTHING}")
        yield from _under(part_faults(content, effect, 0), "then", index)


def _blow(content: Content, blow: Blow) -> Iterator[Fault]:
    if blow.extra and not blow.brand:
        yield Fault(("extra",), "needs a brand, to say of which element it is")
    if blow.inflicts:
        yield from _under(part_faults(content, blow.inflicts, 0), "inflicts")
