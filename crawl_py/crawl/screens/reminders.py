"""Reminders of what a player might not notice."""

from crawl_py.core.words import listed
from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.assist.stride_hints import technique_tip
from crawl_py.crawl.magic.reach import technique_of
from crawl_py.crawl.rules.combat.odds import UNTRAINED_PERCENT
from crawl_py.crawl.rules.hero.growth import free_spell_levels
from crawl_py.crawl.view import View


def new_spells(before: View, now: View) -> str:
    """For a caster who has gained a level, the spells that it has put within reach."""
    old, level = before.character.level, now.character.level
    if level == old or not now.book.memorised:
        return ""
    free = free_spell_levels(now.content, level, now.talent, now.book)
    spells = map(now.content.spells.__getitem__, now.book.library)
    new = [s for s in spells if old < s.level <= level and now.failure(s) <= UNTRAINED_PERCENT]
    room = ", if you forget something (I)" if any(spell.level > free for spell in new) else ""
    return f"M can now memorise {listed(spell.name for spell in new)}{room}." if new else ""


def first_technique(before: View, now: View) -> str:
    """For a hero of level 1 with no spells, as a fight begins."""
    if now.character.level > 1 or now.book.memorised or before.foes or not now.foes:
        return ""
    technique = technique_of(now.content, now.pack)
    return f"v previews {technique.name}: a step and a sure strike in one." if technique else ""


def missed_technique(before: View, now: View) -> str:
    """After autofight: a technique that would hit where no plain blow can, now or a step ago."""
    if not any(Options(now).blows()) and (tip := technique_tip(now)):
        return tip
    if before.hero.at != now.hero.at and technique_tip(before):
        return "Tab only walks. With v, a stride could have struck as well."
    return ""


def waiting_offer(view: View) -> str:
    """For a game that opens with one, as in the Nest or after a choice was put off."""
    return "A refinement is on offer. Press +." if view.refinements.offer else ""
