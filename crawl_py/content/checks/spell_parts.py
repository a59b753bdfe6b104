"""Parts of a spell that are each sound, but mean nothing together or cannot be previewed."""

from collections.abc import Iterator

from crawl_py.content import magic as kinds
from crawl_py.content import shapes
from crawl_py.content.checks.fault import Fault
from crawl_py.core.words import tag_of

NOTHING = "so it can do nothing"
_NOT_ON_ONESELF = (
    kinds.Knockback | kinds.Pull | kinds.Drain | kinds.Banish | kinds.Pacify | kinds.Polymorph
)
_UNFORESEEABLE = "no preview could say whom a later stage would hit"


def aim_faults(shape: shapes.Shape, power: int) -> Iterator[Fault]:
    if shape.target and isinstance(shape, shapes.Spot | shapes.Planted):
        yield Fault(("target",), f"aims at a foe, but {_name(shape)} needs an empty cell")
    if shape.min_range == 1:
        return
    is_only_pointed = shape.turns_to_face or isinstance(shape, shapes.Homing)
    if not shape.target and (is_only_pointed or not shape.aimed):
        yield Fault(("min_range",), "needs a target, or a shape that is aimed at a cell")
    if shape.min_range > shape.reach(power):
        yield Fault(("min_range",), f"is beyond its range, {shape.reach(power)}, {NOTHING}")


def effect_faults(stage: kinds.Magic, effect: kinds.Effect, power: int) -> Iterator[Fault]:
    """Of an effect on the shape that it has."""
    shape = stage.shape
    if isinstance(effect, kinds.Dig) and not isinstance(shape, shapes.Tunnel):
        yield Fault(("kind",), "dig needs the shape tunnel: no other reaches into rock")
    if isinstance(effect, _NOT_ON_ONESELF) and _falls_on_caster(stage):
        yield Fault(("kind",), f"{_name(effect)} would fall on its own caster, {NOTHING}")
    if stage.pull:
        yield from _beside_a_pull(stage, effect, power)
    if stage.charge and (
        isinstance(effect, kinds.CasterEffect)
        or (_falls_on_caster(stage) and not isinstance(effect, kinds.AreaEffect))
    ):
        yield Fault(("kind",), f"{_name(effect)} works on the caster, and a charge only on cells")


def _falls_on_caster(stage: kinds.Magic) -> bool:
    return not (stage.hostile or isinstance(stage.shape, shapes.Familiar))


def _beside_a_pull(stage: kinds.Magic, effect: kinds.Effect, power: int) -> Iterator[Fault]:
    shape = stage.shape
    match effect:
        case kinds.Pull() if effect is not stage.pull:
            yield Fault(("kind",), "is a second pull on the same shape; give the first more cells")
        case kinds.Pull(toward="middle") if not shape.has_middle:
            yield Fault(("toward",), 'needs a middle: a shape with a radius, or aim = "cell"')
        case kinds.Pull(toward="caster") if _touches_only_neighbours(shape, power):
            yield Fault(("kind",), f"pull reaches only the caster's neighbours, {NOTHING}")
        case kinds.Knockback():
            yield Fault(("kind",), "knockback would undo the pull on the same shape")
        case kinds.Damage(grows_with="nearness" | "open-cells"):
            yield Fault(("grows_with",), "is changed by the pull; give this damage its own shape")


def _touches_only_neighbours(shape: shapes.Shape, power: int) -> bool:
    goes_on = shape.has_middle or isinstance(shape, shapes.Chain | shapes.Familiar | shapes.Wisps)
    return shape.reach(power) <= 1 and not goes_on


def charge_faults(magic: kinds.Magic) -> Iterator[Fault]:
    if not magic.charge:
        return
    if magic.shape.delayed:
        yield Fault(("charge",), f"needs set cells to mark, and {_name(magic.shape)} has none")
    if any(isinstance(stage.shape, shapes.Caster) for stage in magic.stages):
        yield Fault(("charge",), "falls on cells, so nothing in it can work on the caster alone")
    if isinstance(magic, kinds.Spell) and magic.repeats:
        yield Fault(("repeats",), "cannot go with a charge, which marks its cells just once")


def stage_faults(magic: kinds.Magic) -> Iterator[Fault]:
    if not magic.is_staged:
        return
    if magic.shape.delayed:
        yield Fault(("shape", "kind"), _cannot_be_staged(magic.shape))
    if all(stage.shape != magic.shape for stage in magic.stages):
        yield Fault(("shape",), "is used by no effect; move one effect's shape here")
    last_stage = len(magic.effects) - len(magic.stages[-1].effects)
    for index, (stage, effect) in enumerate(staged_effects(magic)):
        if stage.shape != magic.shape:
            for fault in _own_shape_faults(magic.shape, stage.shape):
                yield fault.under("effects", index, "shape")
        if index < last_stage and (cause := _why_unforeseeable(stage, effect, index)):
            yield Fault(("effects", index, "kind"), f"{cause}: {_UNFORESEEABLE}")


def staged_effects(magic: kinds.Magic) -> list[tuple[kinds.Magic, kinds.Effect]]:
    """In the order in which they are written."""
    return [(stage, effect) for stage in magic.stages for effect in stage.effects]


def _own_shape_faults(spells: shapes.Shape, own: shapes.Shape) -> Iterator[Fault]:
    if own.delayed:
        yield Fault(("kind",), _cannot_be_staged(own))
    if own.target:
        yield Fault(("target",), "belongs in the spell's shape, whose aim every stage shares")
    if own.aimed and not spells.has_aim:
        yield Fault(("kind",), f"{_name(own)} needs an aim, and the spell's shape has none")
    if own.aimed and spells.turns_to_face and not own.turns_to_face:
        yield Fault(("kind",), f"{_name(own)} needs a cell, and the spell's aim is a direction")


def _why_unforeseeable(stage: kinds.Magic, effect: kinds.Effect, index: int) -> str:
    if isinstance(effect, kinds.Knockback | kinds.Blink | kinds.Teleport):
        return f"{_name(effect)} must be in the last stage"
    if isinstance(effect, kinds.Pull) and index:  # Those killed before it would stay put.
        return "pull must be the first effect, or in the last stage"
    may_fail = stage.hex or stage.glare or (stage.hit and not stage.shape.anchored)
    return "this pull can be dodged or resisted" if effect is stage.pull and may_fail else ""


def _cannot_be_staged(shape: shapes.Shape) -> str:
    return f"{_name(shape)} carries all of a spell's effects, so it cannot be one stage of several"


def _name(part: object) -> str:
    return tag_of(type(part))
