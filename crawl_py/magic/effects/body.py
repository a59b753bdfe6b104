"""Effects on one creature's body."""

from attrs import evolve

from crawl_py.content import magic as kinds
from crawl_py.engine.components import Health, Poison
from crawl_py.engine.creatures import current, side_of
from crawl_py.engine.damage import after_armour, is_alive, restore, suffer, wound
from crawl_py.engine.displacement import push
from crawl_py.engine.poison import cure_poison, envenom
from crawl_py.engine.statuses import end_status, inflict
from crawl_py.engine.viewing import true_board
from crawl_py.engine.world import World
from crawl_py.magic.chances import grown, open_cells_around
from crawl_py.magic.working import Working


def damage(world: World, working: Working, effect: kinds.Damage, target: int) -> None:
    cell, poison = world.at(target), world.entities.find(target, Poison)
    if effect.grows_with == "poison" and not poison:
        return
    room = len(world.metric.steps)
    if effect.grows_with == "open-cells" and is_alive(world, working.caster):
        board = true_board(world, working.caster)
        room = open_cells_around(board, world.at(working.caster), cell)
    amount = grown(
        effect,
        effect.dice.roll(world.rng, working.power),
        open_cells=room,
        distance=world.metric.distance(working.origin, cell),
        poison=poison.amount if poison else 0,
    )
    thrown = (item := world.content.items.get(working.cause)) and item.category == "missile"
    suffer(world, target, effect, amount, working.blame, "missile" if thrown else "")


def drain(world: World, working: Working, effect: kinds.Drain, target: int) -> None:
    if not is_alive(world, working.caster):
        return
    own, theirs = (world.entities.get(creature, Health) for creature in (working.caster, target))
    amount = min(effect.dice.roll(world.rng, working.power), theirs.hp, own.maximum - own.hp)
    taken = wound(world, target, working.blame, 0, "negative", amount)
    restore(world, working.caster, hp=world.rng.divide(taken, 2))


def torment(world: World, working: Working, effect: kinds.Torment, target: int) -> None:
    amount = max(0, world.entities.get(target, Health).hp // 2 - 1)
    wound(world, target, working.blame, 0, "negative", amount)


def poison(world: World, working: Working, effect: kinds.Envenom, target: int) -> None:
    envenom(world, target, effect, working.blame)


def afflict(world: World, working: Working, effect: kinds.Inflict, target: int) -> None:
    inflict(world, target, effect, working.power, working.blame.source)


def cure(world: World, working: Working, effect: kinds.Cure, target: int) -> None:
    for status in effect.statuses:
        end_status(world, target, status)
    if effect.poison:
        cure_poison(world, target)


def refresh(world: World, working: Working, effect: kinds.Restore, target: int) -> None:
    hp, mp = (part.roll(world.rng, working.power) if part else 0 for part in (effect.hp, effect.mp))
    restore(world, target, hp, mp)


def knock_back(world: World, working: Working, effect: kinds.Knockback, target: int) -> None:
    """A push into a wall or a foe hurts. It never hurts a friend whom the preview did not name."""
    level = world.level
    obstacle = push(world, target, working.origin, effect.cells.roll(world.rng, working.power))
    if obstacle is None or not (obstacle in level.bodies or level.grid[obstacle].solid):
        return
    struck = level.bodies.get(obstacle)
    bystanders = [struck] if struck and side_of(world, struck) != working.side else []
    for creature in (target, *bystanders):
        if is_alive(world, creature):
            rolled = effect.collision.roll(world.rng, working.power)
            amount = after_armour(world, rolled, current(world, creature).ac)
            wound(world, creature, evolve(working.blame, cause="collision"), amount)
