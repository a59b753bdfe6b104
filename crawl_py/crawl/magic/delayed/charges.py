"""Magic with a `charge`: its cells are marked at once, and it falls on them some turns later."""

from collections.abc import Iterator

from attrs import evolve

from crawl_py.crawl.components import ChargedCast, Charging, MarkedStage
from crawl_py.crawl.events import Travelled
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine.components import TURN
from crawl_py.engine.world import World


def casts_of(world: World, caster: int) -> tuple[ChargedCast, ...]:
    charging = world.entities.find(caster, Charging)
    return charging.casts if charging else ()


def mark(world: World, casting: Casting, plans: list[Plan]) -> None:
    """The turn of the cast does not count, so that everybody has time to step off."""
    falls_at = (world.time // TURN + casting.magic.charge + 1) * TURN
    stages = tuple(map(as_marked, plans))
    cast = ChargedCast(
        casting.cause, casting.power, casting.origin, falls_at, stages, casting.risked
    )
    world.entities.put(casting.caster, Charging((*casts_of(world, casting.caster), cast)))


def as_marked(part: Plan) -> MarkedStage:
    cells, weak, strong, arrivals = (
        tuple(sorted(each)) for each in (part.cells, part.weak, part.strong, part.arrivals)
    )
    return MarkedStage(cells, weak, strong, part.flight, arrivals, part.middle)


def as_plan(stage: MarkedStage) -> Plan:
    return Plan(
        frozenset(stage.cells),
        flight=stage.flight,
        weak=frozenset(stage.weak),
        strong=frozenset(stage.strong),
        arrivals=frozenset(stage.arrivals),
        middle=stage.middle,
    )


def take_those_due(world: World) -> Iterator[tuple[Casting, list[Plan]]]:
    """Each with the cells of its stages. One whose caster has just been killed is lost."""
    for caster in world.entities.ids(Charging):
        casts = casts_of(world, caster)
        if waiting := tuple(cast for cast in casts if cast.falls_at > world.time):
            world.entities.put(caster, Charging(waiting))
        else:
            world.entities.drop(caster, Charging)
        for cast in casts:
            if cast.falls_at <= world.time and is_alive(world, caster):
                magic = content_of(world, caster).magic(cast.cause)
                casting = Casting.by(world, caster, magic, cast.cause, cast.power)
                casting = evolve(casting, origin=cast.origin, risked=cast.risked)
                yield casting, [as_plan(stage) for stage in cast.stages]


def accept_risk(world: World, hero: int, heeded: ChargedCast) -> None:
    risked = evolve(heeded, risked=(*heeded.risked, hero))
    if casts := casts_of(world, hero):
        world.entities.put(hero, Charging(tuple(risked if c == heeded else c for c in casts)))


def lift_all(world: World, event: Travelled) -> None:
    """Those brought by the stairs are for another level. Those found here are from a last visit."""
    for caster in world.entities.ids(Charging):
        world.entities.drop(caster, Charging)
