"""The rules of a rank of difficulty. A game gets only those of its own, so rank 0 pays nothing."""

from collections.abc import Callable, Mapping
from functools import partial, reduce
from operator import add

from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Inflict
from crawl_py.content.ranks import FoeTraits, Plight, RankRule
from crawl_py.core.rng import Rng
from crawl_py.core.words import the
from crawl_py.crawl.commands import TakeStairs
from crawl_py.crawl.components import Asleep, Character, Hunting, Worth
from crawl_py.crawl.events import Travelled
from crawl_py.crawl.levels.bands import natives
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.dungeon.perception import creatures_in_sight
from crawl_py.crawl.rules.dungeon.spawning import add_sleeper, free_cells_near
from crawl_py.engine.commands import Command, Refusal
from crawl_py.engine.components import Brain, Identity, Stats
from crawl_py.engine.creatures import are_foes, heroes, is_concealed, side_of
from crawl_py.engine.events import Died
from crawl_py.engine.statuses import end_status, give_status, has_status, inflict
from crawl_py.engine.world import Handler, Rulebook, World
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT

_CORRIDOR_WALLS = 6
_PLIGHT_TURNS = 1000  # It is ended as soon as the hero is out of it.


def rank_rules(content: Content, rank: int) -> Rulebook:
    if not rank:
        return Rulebook()
    arrivals = Rulebook(reactions=((Travelled, partial(_on_arrival, rank)),))
    return reduce(add, map(_rulebook_of, content.rules_at(rank)), arrivals)


def _rulebook_of(rule: RankRule) -> Rulebook:
    return Rulebook(
        wrappers=(_hold_stairs,) if rule.foes_hold_stairs else (),
        each_turn=(_keep_trails,) if rule.foes_keep_trail else (),
        after_deaths=(partial(_update_plight, rule.plight),) if rule.plight else (),
        reactions=((Died, partial(_avenge, rule.avengers)),) if rule.avengers else (),
    )


def begin_at_rank(world: World, hero: int, rank: int) -> None:
    """For a new world, whose rules have `rank_rules` among them."""
    world.entities.change(hero, Character, rank=rank)
    _harden_level(world, hero, rank)


def _on_arrival(rank: int, world: World, event: Travelled) -> None:
    if event.first_visit:
        _harden_level(world, event.actor.id, rank)


def _harden_level(world: World, hero: int, rank: int) -> None:
    rules = world.content.rules_at(rank)
    if sentries := sum(rule.sentries for rule in rules):
        _post_sentries(world, hero, sentries)
    for rule in rules:
        if rule.foes:
            _give_traits(world, hero, rule.foes)


def _post_sentries(world: World, hero: int, count: int) -> None:
    """None is in sight of the hero's arrival, or at stairs that the Hellspider bars."""
    level, place = world.level, world.level.place
    pool = natives(world.content, world.content.branches[place.branch], place.depth)
    rng = Rng(world.seed, f"sentries/{place.branch}/{place.depth}")
    for stairs in sorted(level.links) if pool else ():
        terrain = level.grid[stairs]
        is_far = world.metric.distance(stairs, world.at(hero)) > SIGHT + 2
        if terrain.stairs == "down" and terrain.notable and not terrain.barred and is_far:
            room = (cell for cell in free_cells_near(level, stairs) if cell not in level.links)
            for _, cell in zip(range(count), room, strict=False):
                add_sleeper(level, sentry := world.new_id(), rng.weighted(pool), cell, rng)
                level.entities.put(sentry, Worth(0))


def _give_traits(world: World, hero: int, rule: FoeTraits) -> None:
    entities = world.entities
    for foe in entities.ids(Brain):
        stats, kind = entities.get(foe, Stats), entities.get(foe, Identity).kind
        spells = world.content.monsters[kind].spells
        is_meant = {"all": True, "fighters": stats.blows, "casters": spells}[rule.of]
        if is_meant and are_foes(world, hero, foe) and "stationary" not in stats.traits:
            entities.change(foe, Stats, traits=tuple(dict.fromkeys(stats.traits + rule.traits)))


def _waking_foes_beside(world: World, hero: int) -> dict[Point, int]:
    """Only those that the hero sees, so that no rule gives an unseen one away."""
    bodies, entities = world.level.bodies, world.entities
    beside = {
        cell: bodies[cell] for cell in world.metric.neighbours(world.at(hero)) if cell in bodies
    }
    return {
        cell: foe
        for cell, foe in beside.items()
        if are_foes(world, hero, foe) and entities.has(foe, Brain)
        if not (entities.has(foe, Asleep) or is_concealed(world, foe, hero))
    }


def _hold_stairs(handler: Handler, world: World, command: Command) -> int:
    if isinstance(command, TakeStairs) and world.at(command.actor) in world.level.links:
        foe = next(iter(_waking_foes_beside(world, command.actor).values()), None)
        if foe is not None:
            name = world.entities.get(foe, Identity).name
            raise Refusal(f"You cannot take the stairs with {the(name)} beside you. Get clear.")
    return handler(world, command)


def _keep_trails(world: World) -> None:
    for hero in heroes(world):
        for foe in world.entities.ids(Hunting):
            if are_foes(world, hero, foe) and not is_concealed(world, hero, foe):
                world.entities.put(foe, Hunting(world.at(hero), world.time))


def _avenge(fury: Inflict, world: World, event: Died) -> None:
    if heroes(world, event.target.side):
        return
    for cell in world.metric.neighbours(event.at):
        friend = world.level.bodies.get(cell)
        if friend and is_alive(world, friend) and side_of(world, friend) == event.target.side:
            inflict(world, friend, fury)


def _is_between_foes(world: World, hero: int) -> bool:
    here, foes = world.at(hero), _waking_foes_beside(world, hero)
    return any(here.plus(here.minus(cell)) in foes for cell in foes)


def _is_between_walls(world: World, hero: int) -> bool:
    """Only with a foe in sight, or it would come and go all through an empty level."""
    walls = sum(world.level.grid[cell].solid for cell in world.metric.neighbours(world.at(hero)))
    return walls >= _CORRIDOR_WALLS and any(
        are_foes(world, hero, other) for other in creatures_in_sight(world, hero)
    )


_PLIGHTS: Mapping[str, Callable[[World, int], bool]] = {
    "between-foes": _is_between_foes,
    "between-walls": _is_between_walls,
}


def _update_plight(plight: Plight, world: World) -> None:
    for hero in heroes(world):
        if not _PLIGHTS[plight.when](world, hero):
            end_status(world, hero, plight.status)
        elif not has_status(world, hero, plight.status):
            give_status(world, hero, plight.status, _PLIGHT_TURNS)
