"""Stride hints: what an attack would hit from each cell beside the hero.

Nobody acts between a stride's step and its attack, so these are facts, and not forecasts.
"""

from collections.abc import Iterable

from crawl_py.content.magic import Magic, Spell
from crawl_py.content.techniques import TechniqueKind
from crawl_py.core.words import counted
from crawl_py.crawl.assist.foe_forecast import Stance
from crawl_py.crawl.assist.options import Footing, Options
from crawl_py.crawl.assist.step_hints import Hint, hint_from_plan
from crawl_py.crawl.assist.stride_advice import Attack, StrideAdvice
from crawl_py.crawl.magic.aiming import best_plan, facing_aim
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.magic.reach import plan_technique, technique_of
from crawl_py.crawl.magic.stride_steps import STRIDE_WAYS
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point

_LONGEST_STRIDE = 2
_WAYS = {step: way.upper() for way, step in STRIDE_WAYS.items()}


def compass(step: Point) -> str:
    """As in `NE`, or for a leap `2NE` or `NNE`; or nothing, for what is no stride."""
    return _WAYS.get(step, "")


def spell_hint(options: Options, spell: Spell, footing: Footing, aim: Point | None = None) -> Hint:
    """At its best facing, unless there is an `aim`."""
    board, hero, power = footing.board, footing.hero, options.view.power(spell)
    if aim:
        outcome = plan(board, hero, spell, power, aim)
    else:
        aim, outcome = best_plan(board, hero, spell, power)
    if spell.aimed and aim is None:
        return spell_hint(options, spell, footing, facing_aim(board, hero, spell))
    return footing_hint(options, footing, spell, power, aim, outcome)


def technique_hint(options: Options, technique: TechniqueKind, footing: Footing) -> Hint:
    step = footing.hero.at.minus(options.view.hero.at)
    outcome = plan_technique(footing.board, footing.hero, technique, step)
    return footing_hint(options, footing, technique.magic, 0, footing.hero.at.plus(step), outcome)


def footing_hint(
    options: Options, footing: Footing, magic: Magic, power: int, aim: Point | None, outcome: Plan
) -> Hint:
    # A wall only takes victims away, unless the magic works through walls.
    uses_walls = magic.shape.lies_in_wait or magic.shape.ricochets
    may_change = outcome.victims or outcome.landings or uses_walls
    is_sure = not may_change or options.is_sure(footing, magic, power, aim, outcome)
    stance, unsafe = Stance(footing.board, footing.hero), footing.unsafe
    return hint_from_plan(stance, magic, power, aim, outcome, is_sure=is_sure, unsafe=unsafe)


def spell_attack(options: Options, spell: Spell, footing: Footing) -> Attack:
    hint = spell_hint(options, spell, footing)
    return Attack(hint, options.cast(spell, footing, hint.aim, hint.outcome), spell.pushes)


def technique_attack(options: Options, technique: TechniqueKind, footing: Footing) -> Attack:
    hint = technique_hint(options, technique, footing)
    return Attack(hint, options.technique(technique, footing), bool(technique.knockback))


def spell_tip(view: View, spell: Spell) -> str:
    """A sentence on the best stride with the quivered spell; or nothing, if none would hit."""
    if not spell.shape.anchored or not spell.hostile:
        return ""
    options = Options(view)
    best = _best(options, (spell_attack(options, spell, footing) for footing in options.strides))
    return f"A stride {best}: f previews it." if best else ""


def technique_tip(view: View) -> str:
    """A sentence on the best use of the weapon's technique; or nothing, if none would hit."""
    technique = technique_of(view.content, view.pack)
    reach = technique.magic.shape.reach(0) + _LONGEST_STRIDE if technique else 0
    if not technique or not view.foes or view.distance(view.foes[0].at) > reach:
        return ""
    options = Options(view)
    best = _best(options, (technique_attack(options, technique, f) for f in options.strides))
    return f"{technique.name} with a stride {best}: v previews it." if best else ""


def _best(options: Options, strides: Iterable[Attack]) -> str:
    view = options.view
    idle = Attack(Hint(Stance(view.board, view.hero), None, Plan(), 0, 0), None)
    for hint in StrideAdvice(view, idle, strides).prudent:
        return f"{compass(hint.cell.minus(view.hero.at))} would hit {counted(hint.count, 'foe')}"
    return ""
