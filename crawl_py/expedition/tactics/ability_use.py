"""Using an ability. It is checked on the board that the party knows, and run on the true one."""

from crawl_py.engine.commands import Refusal
from crawl_py.engine.world import World
from crawl_py.expedition.tactics.board import Board, Unit
from crawl_py.expedition.tactics.commands import UseAbility
from crawl_py.expedition.tactics.components import Light
from crawl_py.expedition.tactics.conditions import reveal
from crawl_py.expedition.tactics.damage import blame_on
from crawl_py.expedition.tactics.effects import Plan
from crawl_py.expedition.tactics.events import Acted
from crawl_py.expedition.tactics.movement import bump
from crawl_py.expedition.tactics.party import spend_action
from crawl_py.expedition.tactics.plans import plan
from crawl_py.expedition.tactics.resolving import relocate, resolve
from crawl_py.expedition.tactics.sight import known_board, true_board, who
from crawl_py.expedition.tactics.summoning import summon
from crawl_py.expedition.tactics.units import gain_resource, is_present, unit_of
from crawl_py.geometry.point import Point

_QUIET = ("stealth", "shadowsense")  # These do not bring their user out of hiding.


def use_ability(world: World, command: UseAbility) -> int:
    actor, ability, aim = command.actor, command.ability, command.aim
    expected = plan(known_board(world), actor, ability, aim)
    if expected.refusal:
        raise Refusal(expected.refusal)
    board = true_board(world)
    hero, actual = board.units[actor], plan(board, actor, ability, aim)
    spend_action(world, actor)
    if actual.refusal:
        _bump_into_unseen(world, board, hero, expected)
    else:
        _carry_out(world, hero, ability, aim or hero.at, actual)
    return 0


def _bump_into_unseen(world: World, board: Board, hero: Unit, expected: Plan) -> None:
    """Somebody unseen has a cell that was needed. That costs the action, and nothing else."""
    landings = [cell for effect in expected.effects for cell in effect.landings]
    for cell in (expected.site, *expected.path, *landings):
        if cell and (unit := board.bodies.get(cell)) and unit.id in board.unseen:
            bump(world, hero.id, unit)


def _carry_out(world: World, hero: Unit, ability: str, aim: Point, planned: Plan) -> None:
    numbers, blame = hero.kit.numbers[ability], blame_on(world, hero, ability)
    # Whether an assassination is paid for depends on how it turns out.
    if ability != "assassinate":
        _pay(world, hero, ability, planned)
    world.emit(Acted(who(world, hero), ability, aim, planned.cells, planned.flight))
    for effect in planned.effects:
        if effect.landings:
            relocate(world, effect.target, (world.rng.choice(effect.landings),), "push")
    relocate(world, hero.id, planned.path, "charge" if ability == "charge" else "teleport")
    slain = resolve(world, planned.effects, blame)
    if not is_present(world, hero.id):
        return
    if ability == "assassinate" and not numbers["free_if_killed" if slain else "free_if_failed"]:
        _pay(world, hero, ability, planned)
    if planned.site:
        summon(world, hero, ability, aim, planned)
    if "light" in numbers and planned.flight:
        turns = numbers["turns"]
        light = Light(planned.flight[-1], numbers["light"], turns, dims_at=turns // 2)
        world.entities.put(world.new_id(), light)


def _pay(world: World, hero: Unit, ability: str, planned: Plan) -> None:
    numbers = hero.kit.numbers[ability]
    for pool, amount in planned.cost.items():
        gain_resource(world, hero.id, -amount, pool)
    if "arrows" in numbers:
        _draw_arrows(world, hero.id, numbers["arrows"] - world.rng.chance(numbers["thrift"]))
    if ability not in _QUIET or unit_of(world, hero.id).pools["shadow"] == 0:
        reveal(world, hero.id)
    if ability not in _QUIET and "shadow" in planned.cost:
        gain_resource(world, hero.id, hero.kit.numbers["stealth"]["refund"])


def _draw_arrows(world: World, hero: int, count: int) -> None:
    for _ in range(count):
        pool = world.rng.weighted(sorted(unit_of(world, hero).pools.items()))
        gain_resource(world, hero, -1, pool)
