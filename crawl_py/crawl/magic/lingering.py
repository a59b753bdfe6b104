"""The magic of statuses and traps: trails, damage each turn, bursts on death and on expiry."""

from crawl_py.content.magic import Magic
from crawl_py.core.dice import diminished
from crawl_py.crawl.events import Moved, TrapSprung
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.delayed.carriers import detonate
from crawl_py.crawl.magic.effects.applying import apply_area_effects, apply_effects
from crawl_py.crawl.rules.combat.damage import apply_armour_and_damage, is_alive
from crawl_py.crawl.rules.combat.noise import make_noise
from crawl_py.crawl.rules.dungeon.hazards import lay_cloud, lay_patch
from crawl_py.engine.components import Blame, Statuses
from crawl_py.engine.events import Damaged, Died, StatusEnded
from crawl_py.engine.needs import needs
from crawl_py.engine.statuses import active, end_status
from crawl_py.engine.world import World
from crawl_py.geometry.shapes import disc

_TIGHTENING = 50  # The aut after which a status's damage has doubled.


@needs(Statuses)
def leave_trail(world: World, event: Moved) -> None:
    for status in active(world, event.actor.id):
        trail = world.content.statuses[status.id].trail
        if trail and event.origin != event.to:
            turns = trail.turns.roll(world.rng, status.power)
            lay_patch(world, event.origin, trail.terrain, turns, event.actor)


@needs(Statuses)
def apply_status_damage(world: World) -> None:
    for creature in world.entities.ids(Statuses):
        for status in active(world, creature):
            damage = world.content.statuses[status.id].each_turn
            if damage and is_alive(world, creature):
                growth = _TIGHTENING + diminished(world.time - status.since, _TIGHTENING)
                amount = damage.dice.roll(world.rng, status.power) * growth // _TIGHTENING
                apply_armour_and_damage(
                    world, creature, damage, amount, Blame(status.source, status.id)
                )


def trigger_on_wound(world: World, event: Damaged) -> None:
    for status in active(world, event.target.id) if event.amount else ():
        kind = world.content.statuses[status.id]
        if fill := kind.on_wound:
            turns = fill.turns.roll(world.rng, status.power)
            lay_cloud(world, event.at, fill.cloud, turns, status.source, (event.target.id,))
        if kind.ends_on_wound:
            end_status(world, event.target.id, status.id)


def burst_on_death(world: World, event: Died) -> None:
    statuses = event.remnant(Statuses)
    for status in statuses.active if statuses and event.manner == "wounds" else ():
        if effects := world.content.statuses[status.id].on_death:
            blame = Blame(status.source, status.id, via=event.target)
            casting = Casting(
                event.target.id,
                Magic(effects=effects),
                status.power,
                blame,
                event.at,
                risked=status.risked,
            )
            detonate(world, casting, 1)


def apply_expiry_effects(world: World, event: StatusEnded) -> None:
    if event.expired and (effects := world.content.statuses[event.status].then):
        casting = Casting.by(world, event.target.id, Magic(effects=effects), event.status, 0)
        apply_effects(world, casting, casting.caster)
        apply_area_effects(world, casting, frozenset())


def spring_trap(world: World, event: Moved) -> None:
    """The level's own monsters know where its traps are."""
    hero, cell, grid = event.actor.id, event.to, world.level.grid
    terrain = grid[cell]
    if terrain.trap and event.actor.is_hero and world.at(hero) == cell:
        grid[cell] = "floor"
        world.emit(TrapSprung(event.actor, terrain.id))
        casting = Casting(hero, terrain.trap, 0, Blame(None, terrain.id), cell)
        apply_effects(world, casting, hero)
        apply_area_effects(world, casting, disc(cell, 1, world.metric))
        make_noise(world, cell, terrain.trap.noise)
