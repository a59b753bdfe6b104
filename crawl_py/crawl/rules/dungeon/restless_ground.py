"""Ground that gives way when it is left or used, and vents that blow on a beat."""

from crawl_py.content.magic import Magic
from crawl_py.core.records import frozen
from crawl_py.crawl.components import Asleep, Conjured, Worth
from crawl_py.crawl.events import ItemUsed, Moved, SpellCast, TechniqueUsed
from crawl_py.crawl.rules.combat.damage import is_alive
from crawl_py.crawl.rules.combat.odds import is_harmed_by
from crawl_py.crawl.rules.dungeon.ground import (
    gives_way_behind,
    is_focused,
    vents_blowing,
)
from crawl_py.crawl.rules.dungeon.hazards import lay_patch, suffer
from crawl_py.crawl.rules.dungeon.perception import foes_in_view
from crawl_py.crawl.rules.hero.experience import share_xp
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine.commands import Command
from crawl_py.engine.components import Blame, Stats
from crawl_py.engine.creatures import are_foes, effective_stats, side_of
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import Handler, Rulebook, World
from crawl_py.geometry.point import Point


@frozen
class Loosened:
    """The cells that give way when this action ends. Until then, its plan and preview hold."""

    cells: tuple[Point, ...] = ()


def loosen(world: World, *cells: Point) -> None:
    world.keep(Loosened((*(world.record(Loosened) or Loosened()).cells, *cells)))


def _loosen_behind(world: World, event: Moved) -> None:
    ground, mover = world.level.grid[event.origin], event.actor.id
    is_here = ground.gives_way and event.gait != "arrive" and world.entities.has(mover, Stats)
    if is_here and gives_way_behind(ground, effective_stats(world, mover).traits):
        loosen(world, event.origin)


def spend_focus(world: World, cell: Point, magic: Magic | None = None) -> None:
    """If the ground there has made this magic strong. No magic is a technique."""
    ground = world.level.grid[cell]
    is_spent_by_use = ground.gives_way and ground.gives_way.when == "used"
    if is_spent_by_use and (magic is None or any(is_focused(ground, s) for s in magic.stages)):
        loosen(world, cell)


def _spend_on_spell(world: World, event: SpellCast) -> None:
    if world.level.grid[event.at].focuses:
        spend_focus(world, event.at, content_of(world, event.actor.id).spells[event.spell])


def _spend_on_item(world: World, event: ItemUsed) -> None:
    if magic := world.content.items[event.item].use:
        spend_focus(world, event.at, magic)


def _spend_on_technique(world: World, event: TechniqueUsed) -> None:
    spend_focus(world, event.at)


def _give_way(world: World) -> None:
    loosened: Loosened | None = world.records.pop(Loosened, None)
    for cell in loosened.cells if loosened else ():
        if change := world.level.grid[cell].gives_way:
            bears_weight = can_stand((), world.content.terrain[change.terrain])
            if bears_weight or cell not in world.level.bodies:
                lay_patch(world, cell, change.terrain, change.turns, None)


def _blow_vents(handler: Handler, world: World, command: Command) -> int:
    """Just those that the hero was shown, and before any foe can move: so a preview is a fact."""
    level, hero = world.level, command.actor
    waking = [world.at(f) for f in foes_in_view(world, hero) if not level.entities.has(f, Asleep)]
    if not waking:
        return handler(world, command)
    shown = vents_blowing(level.grid, level.grid.outlook(world.at(hero)), world.turn, waking)
    aut = handler(world, command)
    if aut and world.level is level:
        for cell in sorted(shown.intersection(level.bodies)):
            _blast(world, hero, cell)
    return aut


def _blast(world: World, hero: int, cell: Point) -> None:
    """A foe that dies of it was led or pushed there, and so counts as the hero's kill."""
    victim, vent = world.level.bodies[cell], world.level.grid[cell].vent
    if vent and is_alive(world, victim):
        if is_harmed_by(effective_stats(world, victim), vent.blast):
            suffer(world, victim, vent.blast, Blame(None, vent.blast.cause))
        is_kill = not is_alive(world, victim) and are_foes(world, hero, victim)
        worth = None if world.entities.has(victim, Conjured) else world.entities.find(victim, Worth)
        if is_kill and worth:
            share_xp(world, side_of(world, hero), worth.xp)


RESTLESS_GROUND = Rulebook(
    wrappers=(_blow_vents,),
    after_deaths=(_give_way,),
    reactions=(
        (Moved, _loosen_behind),
        (SpellCast, _spend_on_spell),
        (ItemUsed, _spend_on_item),
        (TechniqueUsed, _spend_on_technique),
    ),
    saved_types=(Loosened,),
)
