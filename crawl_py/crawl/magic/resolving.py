"""Carrying out a plan: at once, stage by stage, or through a rule in delayed/."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.content import shapes
from crawl_py.crawl.board import Figure
from crawl_py.crawl.components import Charging
from crawl_py.crawl.events import UNSEEN_IN_THE_WAY, Flared, SpellCast, Thwarted
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.delayed import charges, ice, orbs, prisms, spheres, wisps
from crawl_py.crawl.magic.effects.applying import (
    apply_area_effects,
    apply_effects,
    in_order,
    try_to_hit,
)
from crawl_py.crawl.magic.effects.combining import combining
from crawl_py.crawl.magic.outcome import Plan, Stage
from crawl_py.crawl.magic.plan import foresee_pull, plan, plan_at
from crawl_py.crawl.magic.refund import refund
from crawl_py.crawl.magic.victims import is_spared
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.rules.combat.displacement import landing_cells
from crawl_py.crawl.rules.combat.noise import make_noise
from crawl_py.engine.components import Controlled
from crawl_py.engine.creatures import is_concealed, sides_seeing, who
from crawl_py.engine.needs import needs
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells, Point, squared_distance

OWN_RULES: Mapping[type, Callable[[World, Casting, Any, Plan], None]] = {
    shapes.Wisps: wisps.release_wisps,
    shapes.Homing: orbs.launch_orb,
    shapes.Planted: prisms.plant_prism,
    shapes.Familiar: spheres.call_sphere,
    shapes.Fringe: ice.coat_walls,
    shapes.Ring: ice.raise_ring,
}


def true_plan(world: World, casting: Casting, aim: Point | None) -> Plan:
    board, caster = true_board(world, casting.caster), figure_of(world, casting.caster)
    if casting.magic.charge:  # Marks that stopped at an unseen foe would give it away.
        board = board.without_concealed()
    if casting.target:  # A foe that a stride brings into view does not draw the aim.
        return plan_at(board, caster, casting.magic, casting.power, casting.target)
    return plan(board, caster, casting.magic, casting.power, aim)


def release_spell(
    world: World, caster: int, spell: kinds.Spell, power: int, aim: Point | None
) -> None:
    """A monster's cast, which is neither checked nor paid for."""
    release(world, Casting.by(world, caster, spell, spell.id, power), aim)


def release(world: World, casting: Casting, aim: Point | None) -> Plan:
    """Cast a spell that has been checked and paid for. Returns the plan that it followed."""
    outcome, struck = resolve_spell(world, casting, aim)
    refund(world, casting, struck)
    return outcome


def resolve_spell(world: World, casting: Casting, aim: Point | None) -> tuple[Plan, list[Figure]]:
    """Plan a spell on the true board, emit `SpellCast`, and resolve it. Also gives whom it hit."""
    outcome = true_plan(world, casting, aim)
    caster, cells = who(world, casting.caster), tuple(sorted(outcome.cells))
    strong = tuple(sorted(outcome.strong_now))
    world.emit(SpellCast(caster, casting.cause, casting.origin, cells, outcome.flight, strong))
    struck = resolve(world, casting, outcome)
    spheres.take_aim(world, casting, outcome)
    return outcome, struck


def resolve(world: World, casting: Casting, outcome: Plan) -> list[Figure]:
    magic, struck = casting.magic, []
    if outcome.problem:
        return []
    plans = [stage.outcome for stage in outcome.stages] or [outcome]
    stages = _by_stage(casting, plans)
    is_previewed = world.entities.has(casting.caster, Controlled) and not magic.charge
    if is_previewed and _departs_from_preview(world, casting, outcome):
        world.emit(Thwarted(who(world, casting.caster), UNSEEN_IN_THE_WAY))
    if magic.needs_corpse:
        _spend_corpse(world, casting.origin)
    if magic.charge:
        charges.mark(world, casting, plans)
    elif rule := OWN_RULES.get(type(magic.shape)):
        rule(world, casting, magic.shape, outcome)
    else:
        with combining(world, stages):
            struck = _strike(world, *stages[0]) + _strike_later_stages(world, stages[1:])
    if magic.noise:
        make_noise(world, casting.origin, magic.noise)
    return struck


@needs(Charging)
def let_charges_fall(world: World) -> None:
    for casting, plans in charges.take_those_due(world):
        let_fall(world, casting, plans)


def let_fall(world: World, casting: Casting, plans: list[Plan]) -> None:
    """Magic that marked its cells earlier hits whoever is on them now."""
    _flare(world, casting, "fall", frozenset(c for part in plans for c in part.cells))
    first, *rest = _by_stage(casting, plans)
    with combining(world, [first, *rest]):
        _strike(world, first[0], _with_those_there(world, *first))
        _strike_later_stages(world, rest)


def _by_stage(casting: Casting, plans: list[Plan]) -> list[tuple[Casting, Plan]]:
    if not (casting.magic.is_staged or casting.magic.pull):
        return [(casting, plans[0])]
    stages = zip(casting.magic.stages, plans, strict=False)  # Content may change under a save.
    return [(evolve(casting, magic=magic, middle=part.middle), part) for magic, part in stages]


def _strike(world: World, casting: Casting, outcome: Plan) -> list[Figure]:
    """One stage. Returns whom it hit."""
    if outcome.problem:
        return []
    struck = [
        victim
        for victim in _each_hit(casting.magic, outcome)
        if try_to_hit(world, casting.at_strength(outcome.strength_at(victim.at)), victim)
    ]
    if not casting.magic.hostile:
        apply_effects(world, casting, casting.caster)
    apply_area_effects(world, casting, outcome.cells, outcome)
    return struck


def _strike_later_stages(world: World, stages: list[tuple[Casting, Plan]]) -> list[Figure]:
    """Each keeps the cells that were planned for it, and hits whoever is on them by then."""
    struck = []
    for casting, outcome in stages:
        if casting.magic.hostile and outcome.cells:
            _flare(world, casting, "stage", outcome.cells)
        struck += _strike(world, casting, _with_those_there(world, casting, outcome))
    return struck


def _with_those_there(world: World, casting: Casting, outcome: Plan) -> Plan:
    magic, bodies = casting.magic, world.level.bodies
    present = [bodies[cell] for cell in outcome.cells if cell in bodies and magic.hostile]
    victims = [
        figure_of(world, body, concealed=is_concealed(world, body, casting.caster))
        for body in present
    ]
    victims = [
        victim
        for victim in victims
        if not is_spared(victim, magic, casting.side)
        if not (magic.only_pulls and victim.side == casting.side)
    ]
    victims.sort(key=lambda victim: (world.metric.distance(casting.origin, victim.at), victim.id))
    return evolve(outcome, victims=tuple(victims))


def _flare(world: World, casting: Casting, manner: Literal["fall", "stage"], cells: Cells) -> None:
    seen_by = sides_seeing(world, cells)
    world.emit(Flared(casting.cause, manner, casting.origin, tuple(sorted(cells)), seen_by))


def _departs_from_preview(world: World, casting: Casting, outcome: Plan) -> bool:
    """Because of a foe that its caster cannot see, wherever earlier stages leave that."""
    caster = figure_of(world, casting.caster)
    stages = outcome.stages or [Stage(casting.magic, true_board(world, caster.id), outcome)]
    return any(
        _is_obstructed(world, caster.id, stage) or _is_pull_obstructed(caster, casting.power, stage)
        for stage in stages
    )


def _is_obstructed(world: World, caster: int, stage: Stage) -> bool:
    shape, outcome, cells = stage.magic.shape, stage.outcome, frozenset[Point]()
    if shape.seekers:
        cells = outcome.cells.union(outcome.flight)
    elif shape.stops_at_a_body or isinstance(shape, shapes.Planted):
        cells = frozenset(outcome.flight[-1:])
    elif isinstance(shape, shapes.Spot | shapes.Beside):
        cells = outcome.cells
    elif isinstance(shape, shapes.Caster) and kinds.Blink() in stage.magic.effects:
        expected = landing_cells(world, caster, as_seen=True)
        return bool(expected) and not landing_cells(world, caster)
    return any(body.concealed for cell, body in stage.board.bodies().items() if cell in cells)


def _is_pull_obstructed(caster: Figure, power: int, stage: Stage) -> bool:
    """Whether a foe will land elsewhere than was shown."""
    if not stage.magic.pull:
        return False
    known, landings = stage.board.without_concealed(), stage.outcome.landings
    shown = foresee_pull(known, caster, stage.magic, power, stage.outcome)
    return shown != tuple((foe, cell) for foe, cell in landings if not foe.concealed)


def _each_hit(magic: kinds.Magic, outcome: Plan) -> list[Figure]:
    victims = in_order(magic, outcome.victims, outcome.middle)
    return [*victims, *(victim for victim in victims if outcome.times_hit(victim) > 1)]


def _spend_corpse(world: World, origin: Point) -> None:
    corpses = world.level.grid.outlook(origin).reach.intersection(world.level.corpses)
    del world.level.corpses[min(corpses, key=lambda cell: (squared_distance(cell, origin), cell))]
