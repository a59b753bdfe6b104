"""Carrying out a plan: at once, stage by stage, through a carrier, or when a charge falls."""

from collections.abc import Sequence

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.content import shapes as shape_kinds
from crawl_py.content.magic import Spell
from crawl_py.core.records import define
from crawl_py.tools.fuzz.arena import Cell
from crawl_py.tools.fuzz.oracle import carriers, combinations, deeds, ground, ice
from crawl_py.tools.fuzz.oracle.area_effects import MISSILES, affect_area, blink_cells
from crawl_py.tools.fuzz.oracle.effects import affect, refund, require_known, strike
from crawl_py.tools.fuzz.oracle.lines import as_the_crow_flies
from crawl_py.tools.fuzz.oracle.plans import Plan, Stage, foreseen_pulls, stages_of
from crawl_py.tools.fuzz.oracle.spells import (
    Forecast,
    has_victims,
    only_pulls,
    over,
)
from crawl_py.tools.fuzz.oracle.state import TURN, Blame, Casting, Creature, Ids, State


@define
class Charge:
    casting: Casting
    stages: tuple[Stage, ...]
    falls_at: int


class Charges(list[Charge]):
    """Those of one caster, the oldest first."""


def release(state: State, spell: Spell, power: int, followed: Plan, risked: Ids) -> None:
    casting = _casting(spell, power, followed.caster, risked)
    refund(state, casting, resolve(state, spell, power, followed, risked))


def _casting(spell: Spell, power: int, caster: Creature, risked: Ids) -> Casting:
    return Casting(caster.id, spell, power, Blame(caster.source, spell.id), caster.at, risked)


def opening_deed(spell: Spell, followed: Plan) -> deeds.Deed:
    whole = followed.whole
    strong = [] if spell.charge else whole.at_percent(150)
    return deeds.cast(followed.caster.id, spell.id, whole.cells, whole.path, strong)


def resolve(state: State, spell: Spell, power: int, followed: Plan, risked: Ids) -> list[Creature]:
    """Returns those on whom it lands at once."""
    caster, victims, struck = followed.caster, followed.victims, []
    require_known(spell)
    state.deeds.append(opening_deed(spell, followed))
    if any(ground.is_made_strong(state, caster.at, part) for part in stages_of(spell)):
        ground.note_use(state, caster.at)
    if followed.stages:
        can_be_told = caster.id == state.hero and not spell.charge
        if can_be_told and any(_is_obstructed(state, each, power) for each in followed.stages):
            state.deeds.append(deeds.obstructed(caster.id))
        if spell.needs_corpse:
            corpses = sorted(state.reach(caster.at).intersection(state.corpses))
            del state.corpses[min(corpses, key=lambda cell: as_the_crow_flies(caster.at, cell))]
        struck = _let_fly(state, _casting(spell, power, caster, risked), followed.stages)
    carriers.aim_sphere(state, caster, spell, victims)
    return struck


def _let_fly(state: State, casting: Casting, stages: tuple[Stage, ...]) -> list[Creature]:
    shape, expected = casting.magic.shape, stages[0].expected
    match shape:
        case _ if turns := casting.magic.charge:  # The turn of the cast does not count.
            falls_at = state.time - state.time % TURN + (turns + 1) * TURN
            charges = state.all(Charges).setdefault(casting.caster, Charges())
            charges.append(Charge(casting, stages, falls_at))
        case shape_kinds.Wisps():
            carriers.release_wisps(state, casting, shape, expected)
        case shape_kinds.Homing():
            carriers.launch_orb(state, casting, expected)
        case shape_kinds.Planted():
            carriers.plant_prism(state, casting, shape.radius, expected.path[0])
        case shape_kinds.Familiar():
            carriers.call_sphere(state, casting, shape, min(expected.cells))
        case shape_kinds.Fringe():
            ice.coat_walls(state, casting, shape, expected)
        case shape_kinds.Ring():
            ice.raise_ring(state, casting, shape, expected)
        case _:
            with combinations.around_stages(state, casting, stages):
                struck = _land(state, casting, stages[0], expected)
                return struck + _land_later_stages(state, casting, stages[1:])
    return []


def let_charges_fall(state: State) -> None:
    for caster, charges in sorted(state.all(Charges).items()):
        due = [charge for charge in charges if charge.falls_at <= state.time]
        charges[:] = [charge for charge in charges if charge.falls_at > state.time]
        if not charges:
            del state.all(Charges)[caster]
        for charge in (charge for charge in due if state.is_alive(caster)):
            source, (first, *later) = state.creatures[caster].source, charge.stages
            casting = evolve(charge.casting, blame=evolve(charge.casting.blame, source=source))
            cells = sorted({cell for stage in charge.stages for cell in stage.expected.cells})
            state.deeds.append(deeds.flared(casting.blame.cause, "fall", casting.origin, cells))
            with combinations.around_stages(state, casting, charge.stages):
                _land(state, casting, first, _with_those_there(state, casting, first))
                _land_later_stages(state, casting, later)


def _land_later_stages(state: State, casting: Casting, stages: Sequence[Stage]) -> list[Creature]:
    struck = []
    for stage in stages:
        if has_victims(stage.magic) and (cells := sorted(stage.expected.cells)):
            state.deeds.append(deeds.flared(casting.blame.cause, "stage", casting.origin, cells))
        struck += _land(state, casting, stage, _with_those_there(state, casting, stage))
    return struck


def _with_those_there(state: State, casting: Casting, stage: Stage) -> Forecast:
    """A stage keeps the cells that were planned for it, whoever has come or gone."""
    caster, expected = state.creatures[casting.caster], stage.expected
    cells = [cell for cell in expected.cells for _ in range(max(1, expected.path.count(cell)))]
    hits = (
        over(state.situation(caster), stage.magic, cells).hits if has_victims(stage.magic) else ()
    )
    foes = tuple(cell for cell in hits if state.bodies[cell].side != caster.side)
    return evolve(expected, hits=foes if only_pulls(stage.magic) else hits)


def _land(state: State, whole: Casting, stage: Stage, expected: Forecast) -> list[Creature]:
    if expected.refused:
        return []
    casting = evolve(whole, magic=stage.magic, middle=expected.middle)
    struck = strike(state, casting, expected)
    if not has_victims(stage.magic):
        affect(state, casting, state.creatures[casting.caster])
    affect_area(state, casting, expected)
    return struck


def _is_obstructed(state: State, stage: Stage, power: int) -> bool:
    """The hero is told when somebody unseen makes a cast depart from its preview."""
    hero, shape, expected = state.creatures[state.hero], stage.magic.shape, stage.expected
    hidden = {c: body.id for c, body in stage.state.bodies.items() if body.is_hidden_from(hero)}
    if not hidden:
        return False
    landings = {each: to for each, to in stage.landings.items() if each not in hidden.values()}
    known = stage.state.situation(stage.state.creatures[hero.id]).as_known()
    if landings != foreseen_pulls(stage, known, hero, power):
        return True
    cells: list[Cell] = []
    goes_on = isinstance(shape, shape_kinds.Bolt) and (shape.pierces or shape.bounces)
    if isinstance(shape, shape_kinds.Wisps | shape_kinds.Spot | shape_kinds.Beside):
        cells = [*expected.cells, *expected.path]
    elif isinstance(shape, MISSILES | shape_kinds.Planted) and not goes_on:
        cells = [*expected.path[-1:]]
    elif isinstance(shape, shape_kinds.Caster) and kinds.Blink() in stage.magic.effects:
        return bool(blink_cells(state, hero, as_seen=True)) and not blink_cells(state, hero)
    return not hidden.keys().isdisjoint(cells)
