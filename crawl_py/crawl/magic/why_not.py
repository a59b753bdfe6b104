"""Why a hero cannot cast a spell. The rule and the screen both ask here, and so always agree.

Each function is pure, and returns the sentence to show, or an empty string if all is well.
"""

from crawl_py.content.catalogue import Content
from crawl_py.content.gods import Boon
from crawl_py.content.magic import Cure, Spell
from crawl_py.crawl.board import Board, Figure
from crawl_py.crawl.components import Faith
from crawl_py.crawl.magic.immunity import immunity_note
from crawl_py.crawl.magic.outcome import Plan, immune_foes
from crawl_py.crawl.magic.plan import plan
from crawl_py.crawl.rules.combat.odds import overdraft
from crawl_py.geometry.point import Point

TOO_BERSERK = "You are too berserk for magic or items. Fight on until it passes."


def too_confused(deed: str) -> str:
    return f"You are too confused to {deed}. Wait it out, or drink curing (q)."


def why_not_begin(caster: Figure, mp: int, spell: Spell) -> str:
    """The reasons for which the spell's preview does not even open."""
    if "confused" in caster.stats.traits:
        return too_confused("cast")
    if mp < spell.level and "overdraws" not in caster.stats.traits:
        lack = f"{spell.name} takes {spell.level} MP, and you have {mp}."
        return f"{lack} Rest, drink (q) or strike (v)."
    return ""


def why_not(
    board: Board,
    caster: Figure,
    mp: int,
    spell: Spell,
    power: int,
    aim: Point | None = None,
    *,
    forced: bool = False,
) -> str:
    """`board` holds only what the caster can see. A `forced` cast need not reach a foe."""
    if reason := why_not_begin(caster, mp, spell):
        return reason
    if caster.hp <= (hp := spell.hp_cost + overdraft(caster.stats, mp, spell)):
        return f"{spell.name} takes {hp} HP, which would kill you. Heal first."
    if "raging" in caster.stats.traits:
        return TOO_BERSERK
    if forced or not spell.hostile:
        return ""
    return why_hits_no_foe(board, caster, spell, aim, plan(board, caster, spell, power, aim))


def why_hits_no_foe(
    board: Board, caster: Figure, spell: Spell, aim: Point | None, outcome: Plan
) -> str:
    if outcome.foes_of(caster):
        return ""
    lacks_aim = spell.aimed and aim is None  # The plan's problem would only be that.
    if outcome.problem and not lacks_aim:
        return outcome.problem
    if immune := immune_foes(board, caster, spell, outcome):
        return f"{immunity_note(immune)}. Z casts it anyway."
    return f"No foe is in reach of {spell.name}. Get nearer, or Z casts it anyway."


def why_not_invoke(content: Content, hero: Figure, mp: int, faith: Faith, boon: Boon) -> str:
    """Of a boon that has an ability. One that cures works even for the confused."""
    spell = content.spells[boon.ability or ""]
    if "confused" in hero.stats.traits and not any(isinstance(e, Cure) for e in spell.effects):
        return too_confused(f"invoke {spell.name}")
    if boon.barred_by and boon.barred_by in hero.statuses:
        state = content.statuses[boon.barred_by].adjective
        return f"You cannot invoke {spell.name} while {state}. Wait until that passes."
    if mp < spell.level or faith.piety < boon.cost:
        remedy = "Rest (5) for MP." if mp < spell.level else "^ tells how to earn piety."
        return f"{spell.name} takes {spell.level} MP and {boon.cost} piety. {remedy}"
    return ""
