"""A world and its events, in the oracle's terms."""

from crawl_py.crawl import events
from crawl_py.crawl.components import (
    Conjured,
    Graded,
    Inventory,
    Mana,
    Poison,
    Repertoire,
    Spellbook,
)
from crawl_py.crawl.rules.dungeon.restless_ground import Loosened
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine import events as engine_events
from crawl_py.engine.components import Health, Identity, Position, Stats, Statuses, Who
from crawl_py.engine.events import Event
from crawl_py.engine.grid import Grid
from crawl_py.engine.world import World
from crawl_py.tools.fuzz.loaded_dice import LoadedDice
from crawl_py.tools.fuzz.oracle import deeds, turns
from crawl_py.tools.fuzz.oracle.deeds import NOBODY, Deed
from crawl_py.tools.fuzz.oracle.state import (
    Blame,
    Build,
    Creature,
    Laid,
    Source,
    State,
    Status,
    glyph_of,
)

_PARTS = (Identity, Position, Health, Stats, Statuses, Poison, Mana, Conjured, Repertoire)


def state_of(world: World, hero: int) -> State:
    """Its dice must be loaded."""
    assert isinstance(world.rng, LoadedDice)
    level, content = world.level, content_of(world, hero)
    pack = world.entities.get(hero, Inventory)
    worn = [pack.items[letter] for letter in pack.equipped]
    return State(
        content,
        world.rng.luck,
        hero,
        world.time,
        world.turn,
        world.last_id,
        ground_of(level.grid),
        creatures={each: _creature(world, each) for each in world.entities.ids(Position)},
        clouds={
            cell: Laid(it.until, source_of(it.owner), frozenset(it.risked), it.kind, it.fuel)
            for cell, it in level.clouds.items()
        },
        patches={
            cell: Laid(it.until, source_of(it.owner), frozenset(it.risked), under=it.under)
            for cell, it in level.patches.items()
        },
        corpses={cell: corpse.until for cell, corpse in level.corpses.items()},
        dying={
            each: Blame(source_of(blame.source), blame.cause, manner=blame.manner)
            for each, blame in world.dying.items()
        },
        known_spells=tuple(world.entities.get(hero, Spellbook).memorised.values()),
        pluses={str(content.items[item.kind].slot): item.plus for item in worn if not item.title},
        loose=list((world.record(Loosened) or Loosened()).cells),
        after_move=turns.after_move,
    )


def ground_of(grid: Grid) -> list[list[str]]:
    names = [kind.id for kind in grid.palette.kinds]
    return [list(map(names.__getitem__, row)) for row in grid.codes.tolist()]


def rows_of(grid: Grid) -> list[str]:
    glyphs = [glyph_of(kind) for kind in grid.palette.kinds]
    return ["".join(glyphs[code] for code in row) for row in grid.codes.tolist()]


def source_of(who: Who | None) -> Source | None:
    return Source(who.id, who.kind, who.side) if who else None


def _creature(world: World, each: int) -> Creature:
    who, place, health, stats, statuses, poison, mana, made, lent = world.entities.parts(
        each, _PARTS
    )
    numbers = (
        stats.hd,
        stats.ac,
        stats.ev,
        stats.mr,
        stats.speed,
        stats.regeneration,
        stats.accuracy,
    )
    blows = tuple([blow.damage for blow in stats.blows])
    build = Build(*numbers, blows, stats.resist, stats.resist_scale, stats.traits, stats.heroic)
    creature = Creature(each, who.kind, who.side, place.cell, health.hp, health.maximum, build)
    if statuses:
        kinds = world.content.statuses
        creature.statuses = {
            it.id: Status(
                kinds[it.id],
                it.until,
                it.power,
                source_of(it.source),
                it.since,
                frozenset(it.risked),
            )
            for it in statuses.active
        }
    if poison:
        creature.poison, creature.poisoner = poison.amount, source_of(poison.blame.source)
    if mana:
        creature.mp, creature.max_mp = mana.mp, mana.maximum
    if made:
        creature.owner, creature.until, creature.outlives_owner = (
            made.owner,
            made.until,
            made.outlives,
        )
    if graded := world.entities.find(each, Graded):
        creature.grades = graded.grades
    if lent:
        creature.lent_spells = lent.spells
    return creature


def deed_of(event: Event) -> Deed | None:
    """None for what only tells of something, such as a foe that comes into view."""
    match event:
        case events.Moved():
            return deeds.moved(event.actor.id, event.origin, event.to, event.gait)
        case engine_events.Damaged():
            by, via = (who.id if who else NOBODY for who in (event.source, event.via))
            wound = event.amount, event.element, event.cause
            return deeds.hurt(event.target.id, event.at, *wound, by, via, event.weapon)
        case events.SpellCast():
            return deeds.cast(event.actor.id, event.spell, event.cells, event.flight, event.strong)
        case engine_events.Missed():
            return deeds.missed(event.target.id, event.cause, event.manner)
        case events.Flared():
            return deeds.flared(event.cause, event.manner, event.at, event.cells)
        case engine_events.Restored():
            return deeds.restored(event.target.id, event.hp, event.mp)
        case engine_events.StatusBegan():
            return deeds.status_began(event.target.id, event.status)
        case engine_events.StatusEnded():
            return deeds.status_ended(event.target.id, event.status, event.expired)
        case events.Poisoned():
            return deeds.poisoned(event.target.id, event.again)
        case events.PoisonEnded():
            return deeds.cured(event.target.id)
        case engine_events.Died():
            return deeds.died(event.target.id, event.at, event.cause, event.manner)
        case engine_events.Faded():
            return deeds.faded(event.target.id, event.at)
        case engine_events.Summoned():
            return deeds.summoned(event.ally.id, event.ally.kind)
        case engine_events.Transformed():
            return deeds.transformed(event.target.id, event.into.kind)
        case events.Thwarted(reason=events.UNSEEN_IN_THE_WAY):
            return deeds.obstructed(event.actor.id)
        case events.ItemHandled(manner="enchanted"):
            return deeds.enchanted(event.actor.id, event.item.plus)
        case events.TrapSprung():
            return deeds.trapped(event.actor.id, event.trap)
        case events.Mapped():
            return deeds.MAPPED
    return None
