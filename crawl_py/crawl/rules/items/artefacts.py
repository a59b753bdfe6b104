"""Bringing fixed artefacts into a game, each at most once.

Levels are built from the seed alone, so they may repeat one. That is put right on arrival.
"""

from collections.abc import Iterable

from attrs import evolve

from crawl_py.content.items import ANY_ARTEFACT, Item
from crawl_py.content.terms import Slot
from crawl_py.core.records import frozen
from crawl_py.core.rng import Rng
from crawl_py.crawl.components import Character, Inventory
from crawl_py.crawl.events import Travelled
from crawl_py.crawl.route.drawing import route_in
from crawl_py.crawl.rules.dungeon.stairs import open_cells
from crawl_py.crawl.rules.hero.stats import fits
from crawl_py.engine.creatures import are_foes, heroes
from crawl_py.engine.world import Rulebook, World

# One artefact lies about at some depth of each span, counted from the surface.
SPANS = ((2, 4), (5, 8), (9, 13))


@frozen
class Artefacts:
    """The ids of those that are in the game, and the depths at which one has been left lying."""

    made: tuple[str, ...] = ()
    depths: tuple[int, ...] = ()


def draw_artefact(world: World, rng: Rng, depth: int, slot: Slot | None = None) -> Item | None:
    """One that is not in this game yet, fits its hero, and from now on is. None if none is left.

    It is from no deeper than `depth` below the surface, unless all of those are gone.
    """
    content, made = world.content, _record(world).made
    species = [content.species[c.species] for c in world.entities.table(Character).values()]
    left = [
        kind
        for _, kind in sorted(content.items.items())
        if kind.artefact and kind.id not in made and slot in (None, kind.slot)
        if all(fits(each, kind) for each in species)
    ]
    if not left:
        return None
    return _make(world, rng.choice([kind for kind in left if kind.depth <= depth] or left).id)


def item_for(world: World, spec: str) -> Item | None:
    """What a monster drops or a god gives: an item as kits write it, or `any artefact`."""
    return _draw_here(world) if spec == ANY_ARTEFACT else claim(world, world.content.item(spec))


def claim(world: World, item: Item) -> Item | None:
    """The item itself; but for a fixed artefact that is in the game already, another."""
    kind = world.content.items[item.kind]
    if not kind.artefact:
        return item
    if kind.id not in _record(world).made:
        return evolve(_make(world, kind.id), prize=item.prize)
    other = _draw_here(world, kind.slot) or _draw_here(world)
    return evolve(other, prize=item.prize) if other else None


def claim_each(world: World, items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(kept for item in items if (kept := claim(world, item)))


def claim_all_here(world: World) -> None:
    """On the floor and in the shops of a level that is new."""
    level = world.level
    for cell, pile in sorted(level.items.items()):
        if (kept := claim_each(world, pile)) != pile:
            level.set_items(cell, kept)
    for cell, shop in sorted(level.storefronts.items()):
        if shop.wares:
            level.storefronts[cell] = evolve(shop, wares=claim_each(world, shop.wares))


def claim_at_start(world: World, hero: int) -> None:
    for item in world.entities.get(hero, Inventory).items.values():
        claim(world, item)
    claim_all_here(world)


def furnish_with_artefacts(world: World, event: Travelled) -> None:
    if event.first_visit:
        claim_all_here(world)
        _leave_one_lying(world)


def _leave_one_lying(world: World) -> None:
    """On the first level that is seen at each chosen depth, beside a monster."""
    level, rng = world.level, Rng(world.seed, "artefacts/depths")
    depth = route_in(world).below_surface(level.place)
    if depth not in [rng.between(*span) for span in SPANS] or depth in _record(world).depths:
        return
    hero = heroes(world)[0]
    foes = (cell for cell, body in level.bodies.items() if are_foes(world, hero, body))
    guarded = {cell for foe in foes for cell in world.metric.neighbours(foe)}
    spots = [cell for cell in open_cells(level) if cell in guarded and not level.grid[cell].notable]
    if spots and (item := _draw_here(world)):
        level.add_item(rng.choice(spots), item)
        world.keep(evolve(_record(world), depths=(*_record(world).depths, depth)))


def _draw_here(world: World, slot: Slot | None = None) -> Item | None:
    rng = Rng(world.seed, f"artefacts/{len(_record(world).made)}")
    return draw_artefact(world, rng, route_in(world).below_surface(world.level.place), slot)


def _make(world: World, kind: str) -> Item:
    world.keep(evolve(_record(world), made=(*_record(world).made, kind)))
    return world.content.item(kind)


def _record(world: World) -> Artefacts:
    return world.record(Artefacts) or Artefacts()


ARTEFACTS = Rulebook(reactions=((Travelled, furnish_with_artefacts),), saved_types=(Artefacts,))
