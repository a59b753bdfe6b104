"""Effects that end a fight without a wound."""

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.engine.components import Brain, Health, Identity, Repertoire, Threat
from crawl_py.engine.creatures import current, who
from crawl_py.engine.displacement import banish, shrug_off
from crawl_py.engine.events import Missed, Transformed
from crawl_py.engine.gaits import can_stand
from crawl_py.engine.spawning import stats_of
from crawl_py.engine.world import World
from crawl_py.magic.chances import chance_to_pacify
from crawl_py.magic.working import Working

_HD_SPREAD = 2


def send_away(world: World, working: Working, effect: kinds.Banish, target: int) -> None:
    banish(world, target, working.blame)


def pacify(world: World, working: Working, effect: kinds.Pacify, target: int) -> None:
    stats, hp = current(world, target), world.entities.get(target, Health).hp
    if stats.heroic or "implacable" in stats.traits:
        shrug_off(world, target, working.blame)
    elif world.rng.chance(chance_to_pacify(effect, working.power, hp)):
        world.dying.setdefault(target, evolve(working.blame, manner="pacified"))
    elif source := working.blame.source:
        world.emit(Missed(source, who(world, target), working.cause, "resisted"))


def polymorph(world: World, working: Working, effect: kinds.Polymorph, target: int) -> None:
    """It keeps its share of its health, and its worth."""
    content, entities = world.content, world.entities
    before, stats, ground = (
        who(world, target),
        current(world, target),
        world.level.grid[world.at(target)],
    )
    wild = {spawn.monster for branch in content.branches.values() for spawn in branch.monsters}
    forms = [
        kind
        for kind in map(content.monsters.__getitem__, sorted(wild - {before.kind}))
        if abs(kind.hd - stats.hd) <= _HD_SPREAD and can_stand(kind.traits, ground) and kind.brain
    ]
    if stats.heroic or not forms or {"unchanging", "conjured"}.intersection(stats.traits):
        shrug_off(world, target, working.blame)
        return
    kind, health = world.rng.choice(forms), entities.get(target, Health)
    hp = max(1, kind.hp * health.hp // health.maximum)
    entities.change(
        target, Identity, kind=kind.id, name=kind.name, glyph=kind.glyph, colour=kind.colour
    )
    entities.put(target, stats_of(kind), Health(hp, kind.hp), Brain(kind.brain or "hunter"))
    entities.drop(target, Repertoire)
    entities.drop(target, Threat)
    world.emit(Transformed(before, who(world, target)))
