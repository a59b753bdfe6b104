"""Casting spells and using items: check, pay, then resolve the plan."""

from attrs import evolve

from crawl_py.content.magic import Knockback, Spell, Wisps
from crawl_py.core.words import listed
from crawl_py.engine.board import Figure
from crawl_py.engine.commands import Cast, Refusal, Use
from crawl_py.engine.components import TURN, Mana, Spellbook, Talent
from crawl_py.engine.creatures import current, has_trait, who
from crawl_py.engine.damage import is_alive
from crawl_py.engine.events import ItemUsed, Miscast, SpellCast
from crawl_py.engine.inventory import carried, replace_item
from crawl_py.engine.noise import make_noise
from crawl_py.engine.odds import CERTAIN, device_power, miscast_chance, spell_power
from crawl_py.engine.viewing import figure_of, true_board
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point
from crawl_py.magic.effects import Working, affect, affect_area, check_possible, touch
from crawl_py.magic.plan import Plan, plan, range_of
from crawl_py.magic.refund import refund
from crawl_py.magic.wisps import release_wisps


def cast(world: World, command: Cast) -> int:
    caster, entities = command.actor, world.entities
    if command.spell not in entities.get(caster, Spellbook).memorised.values():
        raise Refusal("You have not memorised that spell.")
    spell, talent = world.content.spells[command.spell], entities.get(caster, Talent)
    mana = entities.get(caster, Mana)
    if has_trait(world, caster, "confused"):
        raise Refusal("You are too confused to cast.")
    if mana.mp < spell.level:
        raise Refusal(f"{spell.name} takes {spell.level} MP, and you have {mana.mp}.")
    power = spell_power(talent, spell, current(world, caster).power)
    working = Working(caster, spell, spell.id, power)
    if not command.forced and spell.hostile and not _foes_known(world, working, command.aim):
        raise Refusal(f"No foe is in reach of {spell.name}. Z casts it anyway.")
    _check(world, working, command.aim)

    entities.change(caster, Mana, mp=mana.mp - spell.level)
    if world.rng.chance(miscast_chance(talent, spell), CERTAIN):
        world.emit(Miscast(who(world, caster), spell.id))
    else:
        release(world, caster, spell, power, command.aim)
    return TURN


def release(world: World, caster: int, spell: Spell, power: int, aim: Point | None) -> None:
    """Let fly a spell that has been paid for. Monsters cast by this alone."""
    working = Working(caster, spell, spell.id, power)
    outcome = _true_plan(world, working, aim)
    cells = tuple(sorted(outcome.cells))
    world.emit(SpellCast(who(world, caster), spell.id, world.at(caster), cells, outcome.flight))
    refund(world, caster, spell, _resolve(world, working, outcome))


def use(world: World, command: Use) -> int:
    user = command.actor
    item = carried(world, user, command.letter)
    kind = world.content.items[item.kind]
    if kind.use is None:
        raise Refusal("You cannot use that.")
    if kind.category != "potion" and has_trait(world, user, "confused"):
        raise Refusal("You are too confused for that.")
    working = Working(user, kind.use, kind.id, device_power(current(world, user)))
    _check(world, working, command.aim)

    left = item.count - 1
    replace_item(world, user, command.letter, evolve(item, count=left) if left else None)
    outcome = _true_plan(world, working, command.aim)
    cells = tuple(sorted(outcome.cells))
    world.emit(ItemUsed(who(world, user), kind.id, world.at(user), cells, outcome.flight, left))
    _resolve(world, working, outcome)
    return TURN


def _known_plan(world: World, working: Working, aim: Point | None) -> tuple[Figure, Plan]:
    """Refusals and questions go only by what the caster can see."""
    caster = figure_of(world, working.caster)
    board = true_board(world, caster.id).without_concealed()
    return caster, plan(board, caster, working.magic, working.power, aim)


def _foes_known(world: World, working: Working, aim: Point | None) -> bool:
    caster, known = _known_plan(world, working, aim)
    return bool(known.foes_of(caster))


def _check(world: World, working: Working, aim: Point | None) -> None:
    caster, known = _known_plan(world, working, aim)
    if known.problem:
        raise Refusal(known.problem)
    check_possible(world, working)
    if friends := known.friends_of(caster):
        names = ("yourself" if f.id == caster.id else _possessed(f) for f in friends)
        world.confirm(f"Really hit {listed(dict.fromkeys(names))}?")


def _possessed(friend: Figure) -> str:
    return friend.name if friend.stats.heroic else f"your {friend.name}"


def _true_plan(world: World, working: Working, aim: Point | None) -> Plan:
    board, caster = true_board(world, working.caster), figure_of(world, working.caster)
    return plan(board, caster, working.magic, working.power, aim)


def _resolve(world: World, working: Working, outcome: Plan) -> list[Figure]:
    """Returns the victims on whom the magic landed."""
    magic, origin = working.magic, world.at(working.caster)
    struck: list[Figure] = []
    if isinstance(magic.shape, Wisps):
        steps = range_of(figure_of(world, working.caster), magic, working.power)
        release_wisps(world, working, outcome.cells, steps)
    elif magic.hostile:
        # Pushing the farthest first clears the way for the rest.
        pushes = any(isinstance(effect, Knockback) for effect in magic.effects)
        for victim in outcome.victims[:: -1 if pushes else 1]:
            if is_alive(world, victim.id) and touch(world, working, victim):
                struck.append(victim)
    else:
        affect(world, working, working.caster)
    affect_area(world, working, outcome.cells)
    if magic.noise:
        make_noise(world, origin, magic.noise)
    return struck
