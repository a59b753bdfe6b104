"""Casting spells: check, step if it is a stride, pay, resolve, and return the echo."""

from attrs import evolve

from crawl_py.content.magic import Spell
from crawl_py.crawl.board import Board
from crawl_py.crawl.commands import Cast
from crawl_py.crawl.components import Mana, Spellbook, Talent
from crawl_py.crawl.events import Miscast, Thwarted
from crawl_py.crawl.magic.casting import Casting
from crawl_py.crawl.magic.channelling import hold_channel, open_channel
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.refusals import check_casting
from crawl_py.crawl.magic.resolving import release
from crawl_py.crawl.magic.strides import (
    after_step,
    cast_aut,
    echo_of,
    healing_echo_of,
    why_no_stride,
)
from crawl_py.crawl.magic.why_not import why_hits_no_foe, why_not, why_not_begin
from crawl_py.crawl.making_views import figure_of, true_board, view_of
from crawl_py.crawl.rules.combat.damage import is_alive, restore
from crawl_py.crawl.rules.combat.odds import (
    CERTAIN,
    backlash,
    miscast_chance,
    overdraft,
    spell_power,
)
from crawl_py.crawl.rules.dungeon.movement import confirm_hazard, stride_onto
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN, Blame, Health
from crawl_py.engine.creatures import who
from crawl_py.engine.world import World
from crawl_py.geometry.point import Point


def cast(world: World, command: Cast) -> int:
    caster, entities, step = command.actor, world.entities, command.step
    if command.spell not in entities.get(caster, Spellbook).memorised.values():
        raise Refusal("You have not memorised that spell. I lists your spells.")
    spell, mp = content_of(world, caster).spells[command.spell], entities.get(caster, Mana).mp
    figure = hero = figure_of(world, caster)
    power = spell_power(entities.get(caster, Talent), spell, figure.stats.power)
    if step is None:
        board = true_board(world, caster).without_concealed()
    else:
        board = view_of(world, caster).board  # The new cell has lines over ground not yet seen.
        if reason := why_not_begin(figure, mp, spell) or why_no_stride(board, figure, step, spell):
            raise Refusal(reason)
        board, figure = after_step(board, figure, step)
    if reason := why_not(board, figure, mp, spell, power, forced=True):
        raise Refusal(reason)
    known = plan(board, figure, spell, power, command.aim)
    needs_a_foe = spell.hostile and not command.forced
    if needs_a_foe and (reason := why_hits_no_foe(board, figure, spell, command.aim, known)):
        raise Refusal(reason)
    casting = Casting(caster, spell, power, Blame(who(world, caster), spell.id), figure.at)
    casting = check_casting(world, casting, command.aim, (figure, known))
    if step is not None:
        confirm_hazard(world, caster, figure.at)
        if not stride_onto(world, caster, figure.at):
            return TURN
    if is_alive(world, caster):
        _pay_and_release(world, board, casting, spell, command.aim)
    return cast_aut(board, hero, spell, step)


def _pay_and_release(
    world: World, board: Board, checked: Casting, spell: Spell, aim: Point | None
) -> None:
    caster, entities = checked.caster, world.entities
    casting = evolve(checked, blame=Blame(who(world, caster), spell.id), origin=world.at(caster))
    mp = entities.get(caster, Mana).mp
    entities.change(caster, Mana, mp=max(0, mp - spell.level))
    if hp := overdraft(figure_of(world, caster).stats, mp, spell):
        restore(world, caster, hp=-min(hp, entities.get(caster, Health).hp - 1))
    if world.rng.chance(miscast_chance(entities.get(caster, Talent), spell), CERTAIN):
        world.emit(Miscast(who(world, caster), spell.id))
        restore(world, caster, hp=-backlash(spell, entities.get(caster, Health).hp))
        return
    restore(world, caster, hp=-spell.hp_cost)
    channel = open_channel(world, casting, spell.repeats, aim) if spell.repeats else None
    figure = figure_of(world, caster)
    outcome = release(world, casting, aim)
    if outcome.problem and spell.shape.anchored:  # It lay out of sight until the step was taken.
        world.emit(Thwarted(who(world, caster), outcome.problem))
    echo = echo_of(board, figure, spell, outcome)
    # A foe that had overreached may have returned some MP already.
    if is_alive(world, caster) and (echo := min(echo, mp - 1 - entities.get(caster, Mana).mp)) > 0:
        restore(world, caster, mp=echo)
    if is_alive(world, caster) and (hp := healing_echo_of(board, figure, spell, outcome)):
        restore(world, caster, hp=hp)
    if channel:
        hold_channel(world, caster, channel)
