"""Monsters with names: where each turns up, what it says, and what it leaves."""

from collections.abc import Mapping
from functools import lru_cache

from crawl_py.content.catalogue import Content
from crawl_py.content.ids import UNIQUES_POST
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Asleep, Conjured
from crawl_py.crawl.events import Travelled
from crawl_py.crawl.monsters.events import Spoke
from crawl_py.crawl.rules.dungeon.spawning import add_sleeper, free_cells_near
from crawl_py.crawl.rules.dungeon.stairs import open_cells
from crawl_py.crawl.rules.items.artefacts import item_for
from crawl_py.engine.components import Identity
from crawl_py.engine.creatures import teams, who
from crawl_py.engine.events import Died
from crawl_py.engine.features import Place
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import SIGHT


@frozen
class Introduced:
    """It has said its line."""


@frozen
class UniquesMet:
    """Those that are not to be placed again, whatever a later release or new content would deal."""

    kinds: tuple[str, ...]


def home_tag(unique: str) -> str:
    """That of the vaults which are cut for its trick. It starts on their trodden ground."""
    return f"{unique.replace('-', '_')}_home"


@lru_cache(maxsize=8)
def deal_uniques(content: Content, seed: int) -> Mapping[Place, str]:
    """Who is in this game, and where. Nobody is dealt twice, and no level has two."""
    rng, dealt = Rng(seed, "uniques"), dict[Place, str]()
    entries = [(b.id, entry) for _, b in sorted(content.branches.items()) for entry in b.uniques]
    for branch, entry in rng.shuffled(entries):
        places = (Place(branch, depth) for depth in range(entry.first, entry.last + 1))
        vacant = [place for place in places if place not in dealt]
        if vacant and entry.monster not in dealt.values() and rng.chance(entry.chance):
            dealt[rng.choice(vacant)] = entry.monster
    return dealt


def place_unique(world: World, event: Travelled) -> None:
    """On a level's first visit, put its unique and its band to sleep far from every way in."""
    kind = event.first_visit and deal_uniques(world.content, world.seed).get(event.to)
    world.keep(met := world.record(UniquesMet) or _perhaps_met(world))
    if not kind or kind in met.kinds:
        return
    world.keep(UniquesMet((*met.kinds, kind)))
    level, monsters = world.level, world.content.monsters
    rng = Rng(world.seed, f"unique/{kind}")
    stairs = [cell for cell in level.links if level.grid[cell].stairs == "up"]

    def is_secluded(cell: Point) -> bool:
        is_far = all(world.metric.distance(cell, stair) > SIGHT + 1 for stair in stairs)
        return is_far and cell not in level.no_monsters

    spots = [cell for cell in open_cells(level) if is_secluded(cell)]
    if spots := level.grid.cells_with(UNIQUES_POST) or spots:
        room = filter(is_secluded, free_cells_near(level, rng.choice(spots)))
        band = [f.monster for f in monsters[kind].band for _ in range(f.count.roll(rng))]
        for member, cell in zip([kind, *band], room, strict=False):
            add_sleeper(level, world.new_id(), monsters[member], cell, rng)


def _perhaps_met(world: World) -> UniquesMet:
    """An earlier release kept no list, so it may have dealt any that lives on a visited level."""
    kinds = {
        entry.monster
        for place in world.elsewhere
        for entry in world.content.branches[place.branch].uniques
        if entry.first <= place.depth <= entry.last
    }
    return UniquesMet(tuple(sorted(kinds)))


def say_first_words(world: World) -> None:
    """A monster with a line says it once, when it is first seen awake."""
    entities = world.entities
    for side in teams(world):
        for creature in world.level.memory(side).in_view:
            identity = entities.find(creature, Identity)
            kind = world.content.monsters.get(identity.kind) if identity else None
            if not (kind and kind.speech):
                continue
            if not (entities.has(creature, Asleep) or entities.has(creature, Introduced)):
                entities.put(creature, Introduced())
                world.emit(Spoke(who(world, creature), kind.speech))


def drop_loot(world: World, event: Died) -> None:
    """What it carried falls on the nearest ground, unless it was banished with its owner."""
    kind = world.content.monsters.get(event.target.kind)
    if kind is None or event.manner == "banished":
        return
    drops = list(kind.loot)
    if kind.spoils and not event.remnant(Conjured) and world.rng.chance(1, 3):
        drops.append(world.rng.choice(kind.spoils))
    for spec in drops:
        cell = next(free_cells_near(world.level, event.at), event.at)
        if item := item_for(world, spec):
            world.level.add_item(cell, item)
