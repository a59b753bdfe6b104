"""Striking with a wielded weapon: at a distance, or with its technique."""

from crawl_py.content.refinements import MARK
from crawl_py.content.techniques import SEVERAL, WARY_HD, WARY_TURNS, TechniqueKind
from crawl_py.core.words import your
from crawl_py.crawl.board import Figure
from crawl_py.crawl.commands import Strike, Technique
from crawl_py.crawl.components import Inventory
from crawl_py.crawl.events import UNSEEN_IN_THE_WAY, Struck, TechniqueUsed, Thwarted
from crawl_py.crawl.magic.reach import parrying_foes, plan_strike, plan_technique, technique_of
from crawl_py.crawl.magic.strides import after_step, healing_echo_of, technique_aut, why_no_stride
from crawl_py.crawl.magic.why_not import too_confused
from crawl_py.crawl.making_views import figure_of, true_board, view_of
from crawl_py.crawl.rules.combat.damage import is_alive, restore
from crawl_py.crawl.rules.combat.displacement import push
from crawl_py.crawl.rules.combat.melee import BLOW_NOISE, attack, strike
from crawl_py.crawl.rules.combat.noise import make_noise
from crawl_py.crawl.rules.dungeon.hazards import lay_patch
from crawl_py.crawl.rules.dungeon.movement import confirm_hazard, stride_onto
from crawl_py.crawl.rules.hero.refining import content_of
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN
from crawl_py.engine.creatures import effective_stats, who
from crawl_py.engine.statuses import give_status, inflict
from crawl_py.engine.world import Rulebook, World
from crawl_py.geometry.point import Point

NO_TECHNIQUE = "You need a weapon for a technique. w wields one."


def strike_at(world: World, command: Strike) -> int:
    actor = command.actor
    attacker, board = figure_of(world, actor), true_board(world, actor)
    if attacker.stats.reach < 2:
        raise Refusal("Only a polearm or a bow strikes at a distance. Step up to the foe.")
    if "confused" in attacker.stats.traits:
        raise Refusal(too_confused("aim"))
    known = plan_strike(board.without_concealed(), attacker, command.aim)
    if known.problem:
        raise Refusal(known.problem)
    if friends := known.friends_of(attacker):
        world.confirm(f"Really hit {your(friends[0].name)}?")
    outcome = plan_strike(board, attacker, command.aim)
    world.emit(Struck(who(world, actor), outcome.flight, bool(outcome.victims)))
    if any(victim.concealed for victim in outcome.victims):
        world.emit(Thwarted(who(world, actor), UNSEEN_IN_THE_WAY))
    for victim in outcome.victims:
        attack(world, actor, victim.id)
    return effective_stats(world, actor).delay


def use_technique(world: World, command: Technique) -> int:
    """Like a hero's anchored spells, its blows never miss."""
    actor, step = command.actor, command.step
    technique = technique_of(content_of(world, actor), world.entities.get(actor, Inventory))
    if technique is None:
        raise Refusal(NO_TECHNIQUE)
    view = view_of(world, actor)
    if reason := why_no_stride(view.board, view.hero, step):
        raise Refusal(reason)
    board, attacker = after_step(view.board, view.hero, step)
    if not plan_technique(board, attacker, technique, step).victims:
        raise Refusal(f"That {technique.name.lower()} would hit no foe. Try another direction.")
    confirm_hazard(world, actor, attacker.at)
    if not stride_onto(world, actor, attacker.at):
        return TURN
    if is_alive(world, actor):
        leave_trail(world, actor, technique, view.hero.at)
        strike_all(world, actor, technique, step)
    return technique_aut(view.board, view.hero, step)


def leave_trail(world: World, actor: int, technique: TechniqueKind, cell: Point) -> None:
    if trail := technique.leaves:
        lay_patch(world, cell, trail.terrain, trail.turns.roll(world.rng, 0), who(world, actor))


def strike_all(
    world: World, actor: int, technique: TechniqueKind, step: Point, times: int = 1
) -> None:
    """The blows of a technique whose step has been taken, each at so many `times` its damage."""
    attacker, board = figure_of(world, actor), true_board(world, actor)
    outcome = plan_technique(board, attacker, technique, step)
    cells, strong = tuple(sorted(outcome.cells)), tuple(sorted(outcome.strong))
    parriers = tuple(who(world, foe.id) for foe in parrying_foes(attacker, outcome))
    user, name = who(world, actor), technique.name.rstrip(MARK)
    world.emit(TechniqueUsed(user, technique.id, attacker.at, cells, strong, parriers, name))
    is_several = len(outcome.victims) >= SEVERAL
    for victim in reversed(outcome.victims):  # Shoving the farthest first makes room for the rest.
        if is_alive(world, victim.id) and world.at(victim.id) == victim.at:
            strength = outcome.strength_at(victim.at) * times
            strike(world, actor, victim.id, attacker.stats.blows[0], strength, is_sure=True)
        if technique.knockback and is_alive(world, victim.id):
            push(world, victim.id, attacker.at, technique.knockback)
        if technique.inflicts and victim.at in outcome.strong and is_alive(world, victim.id):
            inflict(world, victim.id, technique.inflicts, source=who(world, actor))
        if is_several and is_alive(world, victim.id) and _turns_wary(world, victim):
            give_status(world, victim.id, "wary", WARY_TURNS)
    if technique.gains and is_several and is_alive(world, actor):
        inflict(world, actor, technique.gains)
    hp = healing_echo_of(board, attacker, technique.magic, outcome)
    if hp and is_alive(world, actor):
        restore(world, actor, hp=hp)
    if any(is_alive(world, victim.id) for victim in outcome.victims):
        make_noise(world, attacker.at, BLOW_NOISE)


def _turns_wary(world: World, victim: Figure) -> bool:
    return victim.stats.hd >= WARY_HD and not who(world, victim.id).is_hero


STRIKING = Rulebook(handlers={Strike: strike_at, Technique: use_technique})
