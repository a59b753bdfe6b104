"""What follows from a wound or a death: Rage, Spirit, Souls, and slimes that split."""

from crawl_py.engine.events import Damaged, Died
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.components import FOES, Hero, Origin, Summon
from crawl_py.expedition.tactics.damage import fade
from crawl_py.expedition.tactics.foes import spawn_offspring
from crawl_py.expedition.tactics.kinds import Kind
from crawl_py.expedition.tactics.spawning import dismiss_summons, free_cells_near
from crawl_py.expedition.tactics.summoning import on_summon_end
from crawl_py.expedition.tactics.terms import FALL, POISON
from crawl_py.expedition.tactics.units import gain_resource, heroes_of, is_present, unit_of


def on_damage(world: World, event: Damaged) -> None:
    source, target, rng = event.source, event.target, world.rng
    if not event.amount or not is_present(world, target.id):
        return
    if target.is_hero:
        hero = unit_of(world, target.id)
        gain_resource(world, hero.id, -hero.knack("loss_when_hurt"))
        if source and source.side == FOES and event.cause != POISON:
            luck = rng.divide(hero.knack("luck_when_hurt"), 100)
            gain_resource(world, hero.id, hero.knack("gain_when_hurt") + luck)
    is_spider = world.entities.get(target.id, Kind).family == "spider"
    if is_spider and source and world.entities.has(source.id, Hero):
        percent = unit_of(world, source.id).knack("spider_gain")
        gain_resource(world, source.id, rng.divide(percent, 100))


def on_death(world: World, event: Died) -> None:
    kind = event.remnant(Kind)
    if kind is None:
        return
    if event.target.is_hero:
        dismiss_summons(world, event.target.id)
    elif state := event.remnant(Summon):
        on_summon_end(world, state, event.target, event.at, kind.vision)
    elif event.target.side == FOES:
        _reward(world, event, kind)
        _split_and_dismiss_raised(world, event, kind)


def _reward(world: World, event: Died, kind: Kind) -> None:
    origin = event.remnant(Origin)
    # The raised have no Souls, or a necromancer would be worth keeping alive.
    souls = 0 if origin and origin.master else kind.souls
    for hero in heroes_of(world):
        if event.source and event.source.id == hero.id:
            gain_resource(world, hero.id, world.rng.divide(hero.knack("kill_gain"), 100))
        for _ in range(souls * hero.knack("reaps")):
            dire = kind.rank != "normal" or world.rng.divide(hero.knack("dire_luck"), 100)
            gain_resource(world, hero.id, 1, "dire" if dire else "souls")


def _split_and_dismiss_raised(world: World, event: Died, kind: Kind) -> None:
    cells = free_cells_near(world, event.at, 0 if event.cause == FALL else len(kind.splits_into))
    for child, cell in zip(kind.splits_into, cells, strict=False):
        spawn_offspring(world, child, cell, list(event.remains))
    for foe in world.entities.ids(Origin) if kind.raises else ():
        if world.entities.get(foe, Origin).master == event.target.id:
            fade(world, foe)
