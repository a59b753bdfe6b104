"""The effects that happen to each creature that a cast touches."""

from typing import assert_never

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.crawl.components import Poison
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.chances import grown, open_cells_around
from crawl_py.crawl.magic.effects.removing import pacify, polymorph
from crawl_py.crawl.magic.pulling import pulled_to
from crawl_py.crawl.making_views import true_board
from crawl_py.crawl.rules.combat.damage import (
    after_armour,
    apply_armour_and_damage,
    apply_damage,
    is_alive,
    restore,
)
from crawl_py.crawl.rules.combat.displacement import banish, push, relocate
from crawl_py.crawl.rules.combat.poison import cure_poison, envenom
from crawl_py.engine.components import Health
from crawl_py.engine.creatures import effective_stats, side_of
from crawl_py.engine.statuses import end_status, inflict
from crawl_py.engine.world import World


def apply(world: World, casting: Casting, effect: kinds.CreatureEffect, target: int) -> None:
    match effect:
        case kinds.Damage():
            _damage(world, casting, effect, target)
        case kinds.Drain():
            _drain(world, casting, effect, target)
        case kinds.Torment():
            _torment(world, casting, target)
        case kinds.Envenom():
            envenom(world, target, effect, casting.blame)
        case kinds.Inflict():
            inflict(world, target, effect, casting.power, casting.blame.source, casting.strength)
        case kinds.Cure():
            _cure(world, effect, target)
        case kinds.Restore():
            _restore(world, casting, effect, target)
        case kinds.Knockback():
            _knock_back(world, casting, effect, target)
        case kinds.Pull():
            _pull(world, casting, effect, target)
        case kinds.Banish():
            banish(world, target, casting.blame)
        case kinds.Pacify():
            pacify(world, casting, effect, target)
        case kinds.Polymorph():
            polymorph(world, casting, target)
        case _:
            assert_never(effect)


def _scaled(world: World, casting: Casting, amount: int) -> int:
    return world.rng.divide(amount * casting.strength, 100)


def _damage(world: World, casting: Casting, effect: kinds.Damage, target: int) -> None:
    cell, poison = world.at(target), world.entities.find(target, Poison)
    if effect.grows_with == "poison" and not poison:
        return
    room = len(world.metric.steps)
    if effect.grows_with == "open-cells" and is_alive(world, casting.caster):
        board = true_board(world, casting.caster)
        room = open_cells_around(board, world.at(casting.caster), cell)
    amount = grown(
        effect,
        effect.dice.roll(world.rng, casting.power),
        open_cells=room,
        distance=world.metric.distance(casting.origin, cell),
        poison=poison.amount if poison else 0,
    )
    amount = _scaled(world, casting, amount)
    thrown = (item := world.content.items.get(casting.cause)) and item.category == "missile"
    apply_armour_and_damage(
        world, target, effect, amount, casting.blame, "missile" if thrown else ""
    )


def _drain(world: World, casting: Casting, effect: kinds.Drain, target: int) -> None:
    if not is_alive(world, casting.caster):
        return
    own, theirs = (world.entities.get(creature, Health) for creature in (casting.caster, target))
    amount = _scaled(world, casting, effect.dice.roll(world.rng, casting.power))
    amount = min(amount, theirs.hp, own.maximum - own.hp)
    taken = apply_damage(world, target, casting.blame, 0, "negative", amount)
    restore(world, casting.caster, hp=world.rng.divide(taken, 2))


def _torment(world: World, casting: Casting, target: int) -> None:
    amount = _scaled(world, casting, max(0, world.entities.get(target, Health).hp // 2 - 1))
    apply_damage(world, target, casting.blame, 0, "negative", amount)


def _cure(world: World, effect: kinds.Cure, target: int) -> None:
    for status in effect.statuses:
        end_status(world, target, status)
    if effect.poison:
        cure_poison(world, target)


def _restore(world: World, casting: Casting, effect: kinds.Restore, target: int) -> None:
    hp, mp = (part.roll(world.rng, casting.power) if part else 0 for part in (effect.hp, effect.mp))
    restore(world, target, hp, mp)


def _knock_back(world: World, casting: Casting, effect: kinds.Knockback, target: int) -> None:
    """A push into a wall or a foe hurts. It never hurts a friend whom the preview did not name."""
    level = world.level
    obstacle = push(world, target, casting.origin, effect.cells.roll(world.rng, casting.power))
    if obstacle is None or not (obstacle in level.bodies or level.grid[obstacle].solid):
        return
    struck = level.bodies.get(obstacle)
    bystanders = [struck] if struck and side_of(world, struck) != casting.side else []
    for creature in (target, *bystanders):
        if is_alive(world, creature):
            rolled = effect.collision.roll(world.rng, casting.power)
            amount = after_armour(world, rolled, effective_stats(world, creature).ac)
            apply_damage(world, creature, evolve(casting.blame, cause="collision"), amount)


def _pull(world: World, casting: Casting, effect: kinds.Pull, target: int) -> None:
    if side_of(world, target) == casting.side:
        return
    goal, grid, start = casting.origin, world.level.grid, world.at(target)
    if effect.toward == "middle":
        goal = casting.middle or goal
    elif casting.blame.via and is_alive(world, casting.caster):  # Its origin is its carrier's.
        goal = world.at(casting.caster)
    reach, traits = grid.outlook(casting.origin).reach, effective_stats(world, target).traits
    cells = effect.cells.typical(casting.power)
    if (end := pulled_to(grid, reach, world.level.bodies, traits, start, goal, cells)) != start:
        relocate(world, target, end, "pull")
