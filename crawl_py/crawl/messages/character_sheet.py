"""A character in words, for the character screen and the morgue."""

from crawl_py.content.magic import Damage, Spell
from crawl_py.content.ranks import RankRule
from crawl_py.core.columns import padded
from crawl_py.core.words import a, bare
from crawl_py.crawl.messages.gods import wrath_lines
from crawl_py.crawl.messages.spell_numbers import damage_bounds
from crawl_py.crawl.rules.combat.odds import backlash
from crawl_py.crawl.rules.hero.stats import fits, hero_stats
from crawl_py.crawl.view import View
from crawl_py.trackers.terms import ELEMENTS

_SCHOOLS = {
    "conjuration": "conj",
    "summoning": "summ",
    "necromancy": "necr",
    "translocation": "tloc",
    "transmutation": "tmut",
}
SCORE_PER_RANK = 10  # A percentage.
_WIN_BONUS = 250_000
_SPEED_BONUS = 1_000_000_000


def calling(view: View) -> str:
    """Such as `Human Conjurer`."""
    species = view.content.species[view.character.species]
    background = view.content.backgrounds[view.character.background]
    return f"{species.name} {background.name}"


def god_and_piety(view: View) -> str:
    return f"{view.content.gods[view.faith.god].name} {view.faith.piety}" if view.faith else ""


def attributes(view: View) -> tuple[int, int, int]:
    return hero_stats(view.content, view.character, view.talent.skills, view.pack).attributes


def score(view: View, fights_won: int) -> int:
    """XP earned, 1,000 for each win over the Hellspider, and a bonus for a quick victory.

    A rank adds to all of that.
    """
    has_escaped = view.ending == "won" and view.has_rune
    victory = _WIN_BONUS + _SPEED_BONUS // (1000 + view.turn) if has_escaped else 0
    earned = view.character.xp - view.character.head_start + 1000 * fights_won + victory
    return earned * (100 + SCORE_PER_RANK * view.character.rank) // 100


def rank_lines(view: View) -> list[str]:
    return [rule_line(rule) for rule in view.content.rules_at(view.character.rank)]


def rule_line(rule: RankRule) -> str:
    return f"{rule.rank:>2} {padded(rule.name, 12)}{rule.description}"


def fate(view: View) -> str:
    where = view.place.title(view.content)
    if view.killer:
        source, cause = view.killer.source, view.content.cause_name(view.killer.cause)
        if source is None:
            return f"Killed by {a(cause)} on {where}"
        if source.id == view.hero.id:
            return f"Killed by their own {bare(cause)} on {where}"
        means = "" if cause == "melee" else f" ({cause})"
        return f"Killed by {a(source.name)}{means} on {where}"
    return {
        "won": "Escaped with the gossamer rune" if view.has_rune else f"Won a fight on {where}",
        "left": "Left without the rune",
        "abandoned": f"Gave up on {where}",
    }.get(view.ending or "", f"Alive on {where}")


def stat_lines(view: View) -> list[str]:
    hero, stats, character = view.hero, view.hero.stats, view.character
    strength, intelligence, dexterity = attributes(view)
    resists = (f"{element} {stats.resist.get(element, 0):+}" for element in ELEMENTS)
    return [
        f"Health {hero.hp}/{hero.max_hp}   Magic {view.mana.mp}/{view.mana.maximum}   "
        f"XL {character.level} ({view.progress}% to the next)",
        f"AC {stats.ac}   EV {stats.ev}   MR {stats.mr}   "
        f"Str {strength}   Int {intelligence}   Dex {dexterity}",
        f"Melee: up to {stats.blows[0].damage} damage every {stats.delay / 10:.1f} turns",
        f"Resistances: {', '.join(resists)}",
        f"Gold {view.gold}   {god_and_piety(view) or 'No god'}",
        *wrath_lines(view),
    ]


def status_lines(view: View) -> list[str]:
    kinds = (view.content.statuses[status] for status in view.hero.statuses)
    lines = [f"{kind.label}: {kind.description}" for kind in kinds]
    if view.hero.poison:
        lines.append(f"Poison: you will lose {view.hero.poison} more HP. Curing ends it.")
    return lines


def item_line(view: View, letter: str) -> str:
    item = view.pack.items[letter]
    name = view.content.item_name(item)
    kind = view.content.items[item.kind]
    if kind.slot and not fits(view.content.species[view.character.species], kind):
        return f"{name} (does not fit)"
    if letter not in view.pack.equipped:
        return name
    return f"{name} ({'wielded' if kind.weapon else 'worn'})"


def damage_range(view: View, spell: Spell) -> str:
    effects = (effect for effect in spell.effects if isinstance(effect, Damage))
    spans = [damage_bounds(effect, view.power(spell)) for effect in effects]
    return f"{sum(low for low, _ in spans)}-{sum(high for _, high in spans)}" if spans else "-"


def spell_title(view: View, spell: Spell) -> str:
    """For its preview: any price in HP, the chance of a miscast, and what one would cost."""
    failure, cost = view.failure(spell), backlash(spell, view.hero.hp)
    price = f"{hp} HP, " if (hp := view.overdraft(spell)) else ""
    return f"{spell.name} ({price}{failure}% fail{f': -{cost} HP' if failure and cost else ''})"


SPELL_HEADING = f"{'Spell':<22}{'Schools':<19}{'Level':>6}{'Fail':>6}{'Power':>7}{'Damage':>9}"


def spell_line(view: View, spell: Spell) -> str:
    short = [_SCHOOLS.get(school, school) for school in spell.schools]
    schools = "/".join(short if len(short) > 1 else spell.schools).title()
    numbers = f"{spell.level:>6}{view.failure(spell):>5}%{view.power(spell):>7}"
    return f"{padded(spell.name, 22)}{padded(schools, 19)}{numbers}{damage_range(view, spell):>9}"
