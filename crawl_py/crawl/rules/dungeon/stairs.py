"""Going from one level to another. Only the level with the heroes on it is in play."""

from attrs import evolve

from crawl_py.crawl.commands import TakeStairs
from crawl_py.crawl.components import Asleep, Conjured, Hunting, Orders, Threat
from crawl_py.crawl.events import Moved, Travelled
from crawl_py.crawl.rules.combat.damage import regenerate
from crawl_py.crawl.rules.combat.death import dismiss_conjurations, fade
from crawl_py.crawl.rules.combat.status_sources import end_sourceless_statuses
from crawl_py.crawl.rules.dungeon.hazards import end_lingering
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN, Energy, Stats
from crawl_py.engine.creatures import effective_stats, heroes, who
from crawl_py.engine.features import Link, Place
from crawl_py.engine.grid import UNSEEN
from crawl_py.engine.level import Level
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import World
from crawl_py.geometry.paths import distance_map
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import cells_of

_CANNOT_FOLLOW = {"territorial", "stationary", "helpless", "held", "confused", "fleeing"}


def link_underfoot(world: World, command: TakeStairs) -> Link:
    cell = world.at(command.actor)
    terrain = world.level.grid[cell]
    if terrain.stairs != command.direction or cell not in world.level.links:
        way, key = command.direction, "<" if command.direction == "up" else ">"
        raise Refusal(f"There are no stairs {way} here. G, then {key}, takes the nearest.")
    if terrain.barred:
        raise Refusal(terrain.barred)
    if "held" in effective_stats(world, command.actor).traits:
        raise Refusal("You cannot take the stairs while held. Step to break free first.")
    return world.level.links[cell]


def take_stairs(world: World, command: TakeStairs) -> int:
    travel(world, command.actor, link_underfoot(world, command))
    return TURN


def travel(world: World, leader: int, link: Link) -> None:
    """All heroes go together, and so does every monster beside the one who leads."""
    if link.to is None:
        raise Refusal("These stairs lead nowhere. Find others.")
    old, departure = world.level, world.at(leader)
    terrain = old.grid[departure].id
    first_visit = link.to not in world.elsewhere
    if first_visit:
        world.elsewhere[link.to] = world.rules.build_level(world, link.to)
    party = [leader, *(hero for hero in heroes(world) if hero != leader)]
    for hero in party:
        dismiss_conjurations(world, hero)
    followers = [] if link.slot is None else _followers(world, leader, party)
    _leave_conjurations(world, followers)
    end_lingering(old, lambda thing: thing.owner is not None)
    travellers = {creature: old.remove(creature) for creature in party + followers}
    end_sourceless_statuses(world)
    old.left_at = world.time
    old.paths.clear()
    old.figures.clear()
    old.grid.sight.clear()

    world.elsewhere[old.place] = old
    world.level = world.elsewhere.pop(link.to)
    _catch_up(world)
    arrival = _arrival(world, old.place, link)
    _note_landings(old, departure, world.level, arrival, link)
    if (squatter := world.level.bodies.get(arrival)) is not None:
        world.level.put(squatter, next(free_cells_near(world.level, arrival), arrival))
    for creature, components in travellers.items():
        world.entities.put(creature, *components)
        for of_the_old_level in (Hunting, Orders, Threat):
            world.entities.drop(creature, of_the_old_level)
        room = free_cells_near(world.level, arrival, world.entities.get(creature, Stats).traits)
        world.level.put(creature, next(room, arrival))
    came = tuple(who(world, follower) for follower in followers)
    world.emit(Travelled(who(world, leader), old.place, link.to, terrain, first_visit, came))
    for hero in party:
        world.emit(Moved(who(world, hero), world.at(hero), world.at(hero), "arrive"))


def _note_landings(old: Level, departure: Point, new: Level, arrival: Point, link: Link) -> None:
    """Travel needs both ends of a staircase, to keep out of an exclusion at the far one."""
    back = new.links.get(arrival)
    if link.slot is not None and back:
        old.links[departure] = evolve(link, landing=arrival)
        if back.slot == link.slot:
            new.links[arrival] = evolve(back, landing=departure)


def _followers(world: World, leader: int, party: list[int]) -> list[int]:
    beside = (world.level.bodies.get(cell) for cell in world.metric.neighbours(world.at(leader)))
    able = sorted(
        creature
        for creature in beside
        if creature is not None
        and creature not in party
        and not world.entities.has(creature, Asleep)
        and not _CANNOT_FOLLOW.intersection(effective_stats(world, creature).traits)
    )
    followers: list[int] = []
    for creature in able:  # An owner is older than what it conjured, and so comes first.
        conjured = world.entities.find(creature, Conjured)
        if conjured is None or conjured.owner in followers:
            followers.append(creature)
    return followers


def _leave_conjurations(world: World, followers: list[int]) -> None:
    """What a follower has conjured ends, unless it follows too."""
    for creature in world.entities.ids(Conjured):
        conjured = world.entities.find(creature, Conjured)
        if conjured and conjured.owner in followers and creature not in followers:
            fade(world, creature)


def _catch_up(world: World) -> None:
    """A level stands still while no hero is on it, so catch up on healing and expiry."""
    regenerate(world, since=world.level.left_at)
    end_lingering(world.level, lambda thing: thing.until <= world.time)
    for memory in world.level.memories.values():
        memory.in_view = ()
    for actor in world.entities.ids(Energy):
        world.entities.drop(actor, Threat)
        world.rules.scheduler.enlist(world, actor)


def _arrival(world: World, origin: Place, link: Link) -> Point:
    level = world.level
    ways_back = sorted(cell for cell, back in level.links.items() if back.to == origin)
    stairs = [cell for cell in ways_back if level.links[cell].slot is not None]
    if link.slot is not None and stairs:
        return next((cell for cell in stairs if level.links[cell].slot == link.slot), stairs[0])
    if link.landing:  # The way out of a portal, whose way in has gone.
        return link.landing
    landings = teleport_cells(level) or open_cells(level) or ways_back or [*level.links]
    return world.rng.choice(landings)


def close_stairs(level: Level, places: list[Place], terrain: str) -> None:
    """The stairs to these places become the terrain, on the map as remembered too."""
    for cell in [cell for cell, link in level.links.items() if link.to in places]:
        level.grid[cell] = terrain
        del level.links[cell]
        for memory in level.memories.values():
            if memory.terrain[cell.y, cell.x] != UNSEEN:
                memory.terrain[cell.y, cell.x] = level.grid.codes[cell.y, cell.x]


def teleport_cells(level: Level) -> list[Point]:
    """Where a teleport, a hatch or a shaft may come out."""
    return [cell for cell in open_cells(level) if cell not in level.no_teleports]


def open_cells(level: Level) -> list[Point]:
    """The free, harmless cells from which a walker can get to some stairs."""
    walkable = level.grid.where(lambda kind: can_stand((), kind) or kind.opens_to)
    if level.links:
        walkable = distance_map(walkable.astype("int32"), level.links).reached
    plain = level.grid.where(
        lambda kind: can_stand((), kind) and not (kind.hazard or kind.snare or kind.trap)
    )
    return [cell for cell in cells_of(walkable & plain) if cell not in level.bodies]
