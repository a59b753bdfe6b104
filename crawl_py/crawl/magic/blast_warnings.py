"""Asking before a hero ends an action where their own prism, charge or inner flame may burst."""

from collections.abc import Iterator

from attrs import evolve

from crawl_py.content.magic import Blink, Magic
from crawl_py.core.words import listed
from crawl_py.crawl.charge_marks import cells_that_hurt
from crawl_py.crawl.commands import Cast, Invoke, Move, Strike, Technique, Use, Wait
from crawl_py.crawl.components import ChargedCast, Charging
from crawl_py.crawl.magic.delayed import charges
from crawl_py.crawl.magic.delayed.carriers import Charge
from crawl_py.crawl.magic.delayed.prisms import Prism, blast_cells
from crawl_py.crawl.magic.stride_steps import stride_steps
from crawl_py.crawl.making_views import figure_of, true_board
from crawl_py.crawl.rules.dungeon.movement import seen_foe_at
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.crawl.rules.items.identification import as_seen
from crawl_py.crawl.rules.items.inventory import carried
from crawl_py.engine.commands import Command
from crawl_py.engine.components import Identity, Statuses
from crawl_py.engine.creatures import effective_stats, sees
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import active
from crawl_py.engine.walking import can_stand
from crawl_py.engine.world import Handler, World
from crawl_py.geometry.point import Point


@needs(Prism, Statuses, Charging)
def warn_of_blasts(handler: Handler, world: World, command: Command) -> int:
    """Each blast is asked about once, and spares a hero who never was."""
    hero = command.actor
    cell = _destination(world, command)
    blasts = dict(_unheeded_blasts(world, hero, cell)) if cell else {}
    casts = _unheeded_charges(world, hero, cell) if cell else []
    if names := [*blasts.values(), *(world.content.cause_name(cast.cause) for cast in casts)]:
        asking = "stay in" if cell == world.at(hero) else "move into"
        world.confirm(f"Really {asking} the blast of your {listed(dict.fromkeys(names))}?")
    aut = handler(world, command)
    for bomb in blasts:
        _accept_risk(world, hero, bomb)
    for cast in casts:
        charges.accept_risk(world, hero, cast)
    return aut


def _destination(world: World, command: Command) -> Point | None:
    """Where the hero expects to be after a step, a wait, an attack or magic, if that is known."""
    here = world.at(command.actor)
    match command:
        case Move():
            cell = here.plus(command.step)
            terrain = world.level.grid[cell]
            if terrain.opens_to or seen_foe_at(world, command.actor, cell) is not None:
                return here
            return (
                cell if can_stand(effective_stats(world, command.actor).traits, terrain) else None
            )
        case Cast(step=Point() as step) | Technique(step=step):
            steps = stride_steps(effective_stats(world, command.actor).traits)
            return here.plus(step) if step in steps else None
        case Cast() | Invoke() | Use():
            magic = _magic_as_seen(world, command)
            if magic and Blink() in magic.effects:
                return command.aim if magic.shape.is_destination else None
            return here
        case Wait() | Strike():
            return here
    return None


def _magic_as_seen(world: World, command: Cast | Invoke | Use) -> Magic | None:
    if isinstance(command, Use):
        item = as_seen(world, command.actor, carried(world, command.actor, command.letter))
        return world.content.items[item.kind].use
    spells = content_of(world, command.actor).spells
    return spells.get(command.spell if isinstance(command, Cast) else command.ability)


def _unheeded_blasts(world: World, hero: int, cell: Point) -> Iterator[tuple[int, str]]:
    """The creatures that would burst over the cell, each with the name of what does it."""
    entities = world.entities
    for prism in entities.ids(Prism):
        charge = entities.get(prism, Charge)
        unheeded = charge.maker.id == hero and hero not in charge.risked
        if unheeded and cell in blast_cells(world, prism):
            yield prism, entities.get(prism, Identity).name
    for creature in entities.ids(Statuses):
        for status in active(world, creature):
            is_own = status.source is not None and status.source.id == hero != creature
            if not (is_own and world.content.statuses[status.id].on_death):
                continue
            is_beside = world.metric.distance(cell, world.at(creature)) <= 1
            if is_beside and hero not in status.risked and sees(world, hero, creature):
                yield creature, world.content.cause_name(status.id)


def _unheeded_charges(world: World, hero: int, cell: Point) -> list[ChargedCast]:
    return [
        cast
        for cast in charges.casts_of(world, hero)
        if hero not in cast.risked
        if cell in cells_that_hurt(true_board(world, hero), figure_of(world, hero), cast)
    ]


def _accept_risk(world: World, hero: int, bomb: int) -> None:
    if charge := world.entities.find(bomb, Charge):
        world.entities.put(bomb, evolve(charge, risked=(*charge.risked, hero)))
    if statuses := active(world, bomb):
        heeded = (evolve(status, risked=(*status.risked, hero)) for status in statuses)
        world.entities.put(bomb, Statuses(tuple(heeded)))
