"""Reminders of what a player might not notice."""

from crawl_py.content.magic import Spell
from crawl_py.core.words import listed
from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.assist.stride_hints import technique_tip
from crawl_py.crawl.rules.combat.odds import UNTRAINED_PERCENT
from crawl_py.crawl.rules.hero.growth import free_spell_levels
from crawl_py.crawl.rules.hero.stats import wielded
from crawl_py.crawl.view import View


def is_caster(view: View) -> bool:
    """Whether spells are the hero's attack: whether it casts as well as it uses its weapon."""
    skills, weapon = view.talent.skills, wielded(view.content, view.pack)[1]
    is_apt = skills.get("spellcasting", 0) >= skills.get(weapon.skill, 0)
    return bool(view.book.memorised) and is_apt


def is_out_of_magic(view: View) -> bool:
    """Whether the hero has spells that attack, and can pay for none of them."""
    spells = map(view.content.spells.__getitem__, view.book.memorised.values())
    attacks = [spell for spell in spells if spell.hostile]
    return bool(attacks) and not any(map(view.can_pay_for, attacks))


def learnable_spells(view: View) -> list[Spell]:
    """Those of the library that the hero has the level for, and could cast well enough."""
    spells, level = map(view.content.spells.__getitem__, view.book.library), view.character.level
    return [s for s in spells if s.level <= level and view.failure(s) <= UNTRAINED_PERCENT]


def new_spells(before: View, now: View) -> str:
    """For a caster who has gained a level, the spells that it has put within reach."""
    old, level = before.character.level, now.character.level
    if level == old or not now.book.memorised:
        return ""
    free = free_spell_levels(now.content, level, now.talent, now.book)
    new = [spell for spell in learnable_spells(now) if spell.level > old]
    room = ", if you forget something (I)" if any(spell.level > free for spell in new) else ""
    return f"M can now memorise {listed(spell.name for spell in new)}{room}." if new else ""


def missed_technique(before: View, now: View) -> str:
    """After autofight: a technique that would hit where no plain blow can, now or a step ago."""
    if is_caster(now) and not is_out_of_magic(now):
        return ""
    if not any(Options(now).blows()) and (tip := technique_tip(now)):
        return tip
    if before.hero.at != now.hero.at and technique_tip(before):
        return "Tab only walks. With v, a stride could have struck as well."
    return ""


def waiting_offer(view: View) -> str:
    """For a game that opens with one, as in the Nest or after a choice was put off."""
    return "A refinement is on offer. Press +." if view.refinements.offer else ""
