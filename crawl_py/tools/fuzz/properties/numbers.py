"""Properties of a preview's numbers, on creatures whose own numbers are drawn at random."""

from typing import get_args

from attrs import evolve

from crawl_py.content import shapes
from crawl_py.content.guard import guard_picture
from crawl_py.content.magic import Magic, Spell, Summon
from crawl_py.content.terms import Skill
from crawl_py.core.rng import Rng
from crawl_py.crawl.board import Figure
from crawl_py.crawl.components import Spellbook, Talent
from crawl_py.crawl.magic.chances import Hit, wound_range
from crawl_py.crawl.magic.effects.summoning import spell_to_lend
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.victims import can_affect
from crawl_py.crawl.rules.combat.odds import miscast_chance
from crawl_py.geometry.point import Point
from crawl_py.tools.fuzz.cases import Violation
from crawl_py.tools.fuzz.oracle import area_effects, plans, promises
from crawl_py.tools.fuzz.oracle.defences import SURE, is_immune
from crawl_py.tools.fuzz.oracle.effects import require_known
from crawl_py.tools.fuzz.oracle.pictures import PERCENT
from crawl_py.tools.fuzz.oracle.spells import (
    Forecast,
    first_of,
    has_victims,
    is_spared,
    only_pulls,
    target_of,
)
from crawl_py.tools.fuzz.oracle.state import role_of
from crawl_py.tools.fuzz.properties import preview
from crawl_py.tools.fuzz.variety import Variety

_VICTIMS, _BOOKS, _SPELLS_IN_A_BOOK = 3, 8, 12


def check_numbers(varied: Variety, spell: Spell, power: int, aim: Point | None) -> None:
    """Each stage is tried on a few creatures, whether or not its shape would get to them."""
    require_known(spell)
    board, rng = varied.board, Rng(power, spell.id)
    if target_of(spell) or isinstance(spell.shape, shapes.Chain | shapes.Tainted):
        seen = plan(board, varied.hero, spell, power, aim)  # Where it lands depends on numbers.
        preview.check_oracle(varied.state, spell, power, aim, seen)
    for stage in filter(has_victims, plans.stages_of(spell)):
        for victim in rng.shuffled(board.figures)[:_VICTIMS]:
            _check_hit(varied, Hit(stage, board, victim, rng.choice([*PERCENT.values()])), power)
    if (summon := first_of(spell, Summon)) and summon.borrows_spell:
        for _ in range(_BOOKS):
            _check_lending(varied, rng)


def _check_hit(varied: Variety, hit: Hit, power: int) -> None:
    state, caster, magic, figure = varied.state, varied.hero, hit.magic, hit.victim
    hero, victim = state.creatures[caster.id], state.creatures[figure.id]
    role = role_of(victim, hero)
    is_passed = is_spared(magic, role) or (only_pulls(magic) and role.ally)
    is_affected = not (is_passed or is_immune(state, magic, power, victim))
    if is_affected != can_affect(hit.board, caster, magic, power, figure):
        message = f"it should {'' if is_affected else 'not '}be able to affect {_told(figure)}"
        raise Violation("immune", message, actual=[figure.at])
    struck = Forecast(hits=(victim.at,), percents={victim.at: hit.strength})
    alone = plans.Plan(state, hero, (plans.Stage(magic, state, struck, [victim], [victim], {}),))
    guard = _past_guard(magic, caster, figure)
    due = promises.wound_range(alone, power, victim, guard, is_whole_cast=False)
    shown = wound_range(hit.board, caster, magic, power, figure, hit.strength)
    preview.require_promise(
        (*due, promises.chance_to_land(alone, power, victim)),
        (*shown, hit.chance(caster, power)),
        figure,
        f"at {hit.strength}% on {_told(figure)}, from {_told(caster)}, ",
    )


def _past_guard(magic: Magic, caster: Figure, victim: Figure) -> int:
    """No guard stops what comes from the ground, or falls later."""
    has_no_direction = magic.charge or isinstance(magic.shape, shapes.Fringe | shapes.Ring)
    if victim.shield and not has_no_direction:
        is_in_a_gap = caster.at in [victim.at.plus(gap) for gap in victim.shield.gaps]
        return 100 if is_in_a_gap else victim.shield.percent
    if has_no_direction or not (victim.guard and victim.guard.facing):
        return 100
    return guard_picture(victim.guard.facing, ()).get(caster.at.minus(victim.at), 100)


def _told(figure: Figure) -> str:
    stats = figure.stats
    numbers = f"HD {stats.hd}, AC {stats.ac}, EV {stats.ev}, MR {stats.mr}, poison {figure.poison}"
    pips = "".join(f", {element} {each:+}" for element, each in stats.resist.items() if each)
    guard = ", a guard" if figure.guard else ", a shield" if figure.shield else ""
    return f"#{figure.id} (given {figure.hp} of {figure.max_hp} HP, {numbers}{pips}{guard})"


def _check_lending(varied: Variety, rng: Rng) -> None:
    """A scene's caster knows every spell and never fails, so has only one to lend."""
    world, hero = varied.world.copy(), varied.hero.id
    spells = world.content.spells
    book = rng.shuffled(spells)[:_SPELLS_IN_A_BOOK]
    skills = dict.fromkeys(get_args(Skill), rng.below(200))
    talent = Talent(skills=skills, intelligence=rng.between(10, 30))
    world.entities.put(hero, talent, Spellbook({name: name for name in book}))
    sound = tuple(name for name in book if 2 * miscast_chance(talent, spells[name]) < SURE)
    state = evolve(varied.state, known_spells=sound)
    due, lent = area_effects.spell_to_lend(state, state.creatures[hero]), spell_to_lend(world, hero)
    if due != (lent and lent.id):
        message = f"a caster who mostly succeeds with {', '.join(sound)} should lend {due}"
        raise Violation("effect", message)
