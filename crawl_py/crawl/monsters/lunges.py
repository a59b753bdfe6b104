"""Lunges: some monsters follow a hero who steps out of their reach, and strike twice."""

from crawl_py.crawl.commands import Cast, Move, Technique
from crawl_py.crawl.events import Moved, SpellCast, TechniqueUsed
from crawl_py.crawl.magic.reach import is_poised_to_lunge
from crawl_py.crawl.making_views import figure_of
from crawl_py.crawl.monsters.events import TrickPlayed
from crawl_py.crawl.monsters.steering import would_step_on
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.displacement import relocate
from crawl_py.crawl.rules.combat.melee import attack
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import are_foes, effective_stats, has_trait, is_concealed, who
from crawl_py.engine.needs import needs
from crawl_py.engine.world import Handler, World
from crawl_py.geometry.point import Point


@needs(Move, Cast, Technique)
def lunge_after_retreat(handler: Handler, world: World, command: Move | Cast | Technique) -> int:
    """It follows a whole stride, so a foe that is killed, shoved or on a strong cell has none."""
    if command.step is None:
        return handler(world, command)
    hero, origin, since = command.actor, world.at(command.actor), len(world.events)
    bodies = world.level.bodies
    beside = {c: bodies[c] for c in world.metric.neighbours(origin) if c in bodies}
    aut = handler(world, command)
    if beside and any(_is_walk_of(event, hero) for event in world.events[since:]):
        strikes = (e for e in world.events[since:] if isinstance(e, SpellCast | TechniqueUsed))
        strong = {cell for strike in strikes for cell in strike.strong}
        for cell, monster in beside.items():
            is_unmoved = world.level.bodies.get(cell) == monster
            if is_unmoved and cell not in strong and _can_lunge(world, monster, hero):
                _lunge(world, monster, hero, origin)
    return aut


def _is_walk_of(event: object, hero: int) -> bool:
    return isinstance(event, Moved) and event.actor.id == hero and event.gait == "walk"


def _can_lunge(world: World, monster: int, hero: int) -> bool:
    return (
        is_alive(world, monster)
        and is_alive(world, hero)
        and has_trait(world, monster, "lunges")
        and not has_trait(world, hero, "slippery")
        and are_foes(world, monster, hero)
        and not is_concealed(world, hero, monster)
        and is_poised_to_lunge(figure_of(world, monster))
        and world.metric.distance(world.at(monster), world.at(hero)) == 2
    )


def _lunge(world: World, monster: int, hero: int, vacated: Point) -> None:
    """Onto the cell that the hero left, or another beside the hero. It is the monster's action."""
    around = world.metric.neighbours(world.at(hero))
    between = [cell for cell in world.metric.neighbours(world.at(monster)) if cell in around]
    room = [
        c for c in between if would_step_on(world, monster, c) and not world.level.grid[c].solid
    ]
    if room:
        world.emit(TrickPlayed(who(world, monster), "lunge", who(world, hero)))
        relocate(world, monster, vacated if vacated in room else room[0], "leap")
        if is_alive(world, monster):
            attack(world, monster, hero, effective_stats(world, monster).blows * 2)
            world.rules.scheduler.spend(world, monster, TURN)
