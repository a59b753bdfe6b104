"""Sleep, and the sounds and sights that end it."""

from collections.abc import Callable, Iterable
from functools import partial

from crawl_py.crawl.commands import Shout
from crawl_py.crawl.components import Asleep, Hunting
from crawl_py.crawl.events import Shouted
from crawl_py.engine.components import TURN, Brain, Energy, Identity, Position, Stats
from crawl_py.engine.creatures import are_foes, heroes, is_concealed, who
from crawl_py.engine.world import World
from crawl_py.geometry.paths import distance_map, window_around
from crawl_py.geometry.point import Point

_SHOUT = 10
_STIR = 3  # Even a silent monster rouses its own pack.
UPROAR = 14  # An alarm or the like, which nothing drowns.
_FULL_FIGHT = 3  # So many monsters on the hunt nearby.
_WAKE_CHANCE = 65
_LEAST_WAKE_CHANCE = 8


def alert(world: World, monster: int, goal: Point) -> None:
    """Wake a monster if need be, and send it to look at `goal`."""
    if not world.entities.has(monster, Brain):
        return
    world.entities.put(monster, Hunting(goal, world.time))
    if world.entities.has(monster, Asleep):
        world.entities.drop(monster, Asleep)
        world.rules.scheduler.enlist(world, monster)


def fall_asleep(world: World, monster: int) -> None:
    world.entities.drop(monster, Hunting)
    world.entities.drop(monster, Energy)
    world.entities.put(monster, Asleep())


def make_noise(world: World, origin: Point, loudness: int) -> None:
    """Sound goes round walls and doors, not through them, and fades by one with each step.

    The din of a full fight drowns it, so that a second band seldom joins the first.
    """
    if _STIR < loudness < UPROAR and _is_a_full_fight(world, origin):
        loudness = _STIR
    for hearer, strength in _hearers(world, origin, loudness).items():
        if world.entities.has(hearer, Brain):
            alert(world, hearer, origin)
        else:
            world.loudest = max(world.loudest, strength)


def _hearers(world: World, origin: Point, loudness: int) -> dict[int, int]:
    """The monsters and heroes that a noise reaches, and how much of it is left when it does."""
    places, distance = world.entities.table(Position), world.metric.distance
    near = {
        hearer: at
        for hearer in (*world.entities.ids(Brain), *heroes(world))
        if distance(origin, at := places[hearer].cell) <= loudness
    }
    steps_to = _steps_from(world, origin, loudness, near.values())
    strengths = {hearer: loudness - steps_to(at) for hearer, at in near.items()}
    return {hearer: strength for hearer, strength in strengths.items() if strength >= 0}


def _steps_from(
    world: World, origin: Point, radius: int, cells: Iterable[Point]
) -> Callable[[Point], int]:
    """Through open air. If no wall stands among `cells` and the origin, that needs no search."""
    grid, (xs, ys) = world.level.grid, zip(origin, *cells, strict=True)
    among = grid.codes[min(ys) : max(ys) + 1, min(xs) : max(xs) + 1]
    if not grid.palette.solid[among].any():
        return partial(world.metric.distance, origin)
    corner, window = window_around(origin, radius)
    open_air = (~grid.palette.solid[grid.codes[window]]).astype("int32")
    return distance_map(open_air, [origin], world.metric, corner).at


def _is_a_full_fight(world: World, origin: Point) -> bool:
    hunters, distance = world.entities.table(Hunting), world.metric.distance
    return sum(distance(origin, world.at(monster)) <= _SHOUT for monster in hunters) >= _FULL_FIGHT


def shout(world: World, command: Shout) -> int:
    world.emit(Shouted(who(world, command.actor)))
    make_noise(world, world.at(command.actor), _SHOUT)
    return TURN


def notice_heroes(world: World) -> None:
    """Each turn, a sleeper in a hero's sight may wake and raise the alarm."""
    for hero in heroes(world):
        seen = world.level.grid.outlook(world.at(hero)).seen
        chance = max(_LEAST_WAKE_CHANCE, _WAKE_CHANCE - world.entities.get(hero, Stats).stealth)
        bodies = world.level.bodies
        for monster in sorted(bodies[cell] for cell in seen.intersection(bodies)):
            if not world.entities.has(monster, Asleep) or not are_foes(world, monster, hero):
                continue
            if not is_concealed(world, hero, monster) and world.rng.chance(chance):
                _raise_alarm(world, monster, world.at(hero))


def _raise_alarm(world: World, monster: int, foe: Point) -> None:
    shouts = world.content.monsters[world.entities.get(monster, Identity).kind].shout
    if shouts:
        world.emit(Shouted(who(world, monster)))
    make_noise(world, world.at(monster), _SHOUT if shouts else _STIR)
    alert(world, monster, foe)
