"""What is true of every world between two commands, in any mode."""

from collections.abc import Iterator

from crawl_py.content.gods import TOP_PIETY
from crawl_py.crawl.components import ALL as SOLO_COMPONENTS
from crawl_py.crawl.components import (
    Asleep,
    Character,
    Conjured,
    Faith,
    Inventory,
    Mana,
    Poison,
    Purse,
)
from crawl_py.engine.components import (
    ALL,
    TURN,
    Brain,
    Controlled,
    Energy,
    Fallen,
    Health,
    Identity,
    Position,
    Stats,
    Statuses,
)
from crawl_py.engine.creatures import effective_stats
from crawl_py.engine.level import Level
from crawl_py.engine.step import awaited
from crawl_py.engine.walking import can_occupy
from crawl_py.engine.world import World

Faults = Iterator[str]


class Broken(AssertionError):
    """The world is in a state that the rules should never reach."""


class Inspector:
    """Call `check` after each command. Levels out of play are checked when the level changes."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._counters = _counters(world)
        self._place = None

    def check(self) -> None:
        world = self.world
        faults = [*self._running_back(), *(fault for law in _LAWS for fault in law(world))]
        if world.level.place != self._place:
            self._place = world.level.place
            faults += _the_levels_together(world)
        if faults:
            raise Broken(f"turn {world.turn}, {world.level.place}: {'; '.join(faults)}")

    def _running_back(self) -> Faults:
        before, self._counters = self._counters, _counters(self.world)
        for name, now in self._counters.items():
            if now < before[name]:
                yield f"{name} ran back from {before[name]} to {now}"


def _counters(world: World) -> dict[str, int]:
    return {"time": world.time, "turn": world.turn, "last_id": world.last_id}


def _name(level: Level, entity: int) -> str:
    identity = level.entities.find(entity, Identity)
    return f"{identity.kind if identity else 'entity'} #{entity}"


def _whole_creatures(level: Level) -> Faults:
    entities = level.entities
    creatures = set(entities.table(Identity))
    for kind in (Position, Stats, Health):
        for entity in creatures.difference(entities.table(kind)):
            yield f"{_name(level, entity)} has no {kind.__name__}"
    for kind in (*ALL, *SOLO_COMPONENTS):  # A party mode's own may also be of rooms or doors.
        if not creatures.issuperset(table := entities.table(kind)):
            yield f"a {kind.__name__} is left over from #{min(table.keys() - creatures)}"


def _one_body_a_cell(level: Level) -> Faults:
    stats, fallen = level.entities.table(Stats), level.entities.table(Fallen)
    bodies = {}
    for entity, position in level.entities.table(Position).items():
        if entity in stats and entity not in fallen and "intangible" not in stats[entity].traits:
            other = bodies.setdefault(position.cell, entity)
            if other != entity:
                yield f"{_name(level, entity)} and {_name(level, other)} share {position.cell}"
    if bodies != level.bodies:
        yield f"the index of bodies is wrong at {sorted(bodies.items() ^ level.bodies.items())}"


def _creatures(world: World) -> Faults:
    yield from _whole_creatures(world.level)
    yield from _one_body_a_cell(world.level)


def _footing(world: World) -> Faults:
    level = world.level
    for entity, position in level.entities.table(Position).items():
        ground = level.grid[position.cell]
        if (ground.solid or ground.water == "deep") and not level.entities.has(entity, Fallen):
            traits = _traits(world, entity)
            if ground.solid or not (
                "intangible" in traits or can_occupy(level.grid, traits, position.cell)
            ):
                yield f"{_name(level, entity)} is in {ground.id} at {position.cell}"


def _traits(world: World, entity: int) -> tuple[str, ...]:
    """A mode may keep some in a component of its own."""
    parts = [world.entities.find(entity, kind) for kind in world.entities.present]
    return tuple(
        t for part in (effective_stats(world, entity), *parts) for t in getattr(part, "traits", ())
    )


def _bounds(world: World) -> Faults:
    level, table = world.level, world.entities.table
    for entity, health in table(Health).items():
        is_down = world.ending or entity in table(Fallen)
        if health.hp > health.maximum or (health.hp < 1 and not is_down):
            yield f"{_name(level, entity)} has {health}"
    for kind, is_sound in (
        (Mana, lambda mana: 0 <= mana.mp <= mana.maximum),
        (Purse, lambda purse: purse.gold >= 0),
        (Faith, lambda faith: 0 <= faith.piety <= TOP_PIETY),
        (Poison, lambda poison: poison.amount > 0),
        (Character, lambda character: character.level >= 1 and character.xp >= 0),
    ):
        for entity, component in table(kind).items():
            if not is_sound(component):
                yield f"{_name(level, entity)} has {component}"


def _turns(world: World) -> Faults:
    level, table = world.level, world.entities.table
    if world.events or world.dying or world.confirmed:
        yield "a step left events, deaths or a confirmation behind"
    if world.ending:
        return
    if not awaited(world):
        yield "the game goes on, but waits for nobody"
    actors = table(Brain).keys() | table(Controlled).keys()
    for entity in actors - table(Energy).keys() - table(Asleep).keys():
        yield f"{_name(level, entity)} is awake, but gets no turns"
    for entity in table(Energy).keys() - actors:
        yield f"{_name(level, entity)} gets turns, but nothing decides them"
    for entity in table(Energy).keys() & table(Asleep).keys():
        yield f"{_name(level, entity)} gets turns in its sleep"


def _references(world: World) -> Faults:
    level, table = world.level, world.entities.table
    creatures = table(Identity)
    if max(creatures, default=0) > world.last_id:
        yield f"#{max(creatures)} was never given out"
    if world.pending and world.pending.command.actor not in table(Controlled):
        yield "a question waits for somebody who is gone"
    if world.ending:
        return
    for entity, conjured in table(Conjured).items():
        if conjured.owner not in creatures and not conjured.outlives:
            yield f"{_name(level, entity)} belongs to #{conjured.owner}, who is gone"
    for side in {creatures[hero].side for hero in table(Controlled) if hero in creatures}:
        for entity in set(level.memory(side).in_view) - creatures.keys():
            yield f"#{entity} is in view, but gone"


def _lingering(world: World) -> Faults:
    level, table = world.level, world.entities.table
    for cell, cloud in level.clouds.items():
        if level.grid[cell].solid:
            yield f"a {cloud.kind} is in {level.grid[cell].id} at {cell}"
    timed = [*level.clouds.values(), *level.patches.values(), *table(Conjured).values()]
    for entity, statuses in table(Statuses).items():
        timed += statuses.active
        if len({status.id for status in statuses.active}) != len(statuses.active):
            yield f"{_name(level, entity)} has a status twice"
    # Things end at the end of a turn, and on a level just entered, at the end of the next.
    arrival = max((left.left_at for left in world.elsewhere.values()), default=0) if timed else 0
    for thing in () if world.ending else timed:
        if thing.until is not None and max(thing.until, arrival) + TURN < world.time:
            yield f"{thing} has outlasted its time"


def _items(world: World) -> Faults:
    level, kinds = world.level, world.content.items
    for cell, pile in level.items.items():
        if not pile:
            yield f"an empty pile is at {cell}"
    for entity, pack in world.entities.table(Inventory).items():
        if len(pack.items.keys() & pack.equipped) != len(pack.equipped):
            yield f"{_name(level, entity)} has {pack.equipped} equipped, of {list(pack.items)}"
        for item in pack.items.values():
            if item.count < (0 if kinds[item.kind].charges else 1):
                yield f"{_name(level, entity)} carries {item}"


def _the_levels_together(world: World) -> Faults:
    if world.level.place in world.elsewhere:
        yield "the level in play is also put away"
    seen = set(world.entities.table(Identity))
    for place, level in world.elsewhere.items():
        yield from (
            f"on {place}, {f}" for f in (*_whole_creatures(level), *_one_body_a_cell(level))
        )
        for entity in level.entities.table(Controlled):
            yield f"{_name(level, entity)} was left behind on {place}"
        for entity, conjured in level.entities.table(Conjured).items():
            if not (conjured.outlives or level.entities.has(conjured.owner, Identity)):
                yield f"{_name(level, entity)} was left on {place} without its owner"
        for entity in seen & level.entities.table(Identity).keys():
            yield f"{_name(level, entity)} is on two levels"
        seen.update(level.entities.table(Identity))


_LAWS = (_creatures, _footing, _bounds, _turns, _references, _lingering, _items)
