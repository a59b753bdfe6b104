"""How the bot compares gear, and which of it it enchants."""

from crawl_py.content.items import Item, ItemKind
from crawl_py.content.terms import Trait
from crawl_py.crawl.bot.gear_rules import GearRules
from crawl_py.crawl.bot.policy import is_caster
from crawl_py.crawl.components import Inventory
from crawl_py.crawl.rules.combat.odds import CERTAIN, miscast_chance
from crawl_py.crawl.rules.hero.stats import fits, hero_stats, trying_on
from crawl_py.crawl.rules.items.enchanting import enchantable_letters, enchantment_of
from crawl_py.crawl.view import View

_TRAIT_SCORES: dict[Trait, int] = {
    "sees-invisible": 10, "anchored": -80, "web-walker": 20, "far-casting": 5,
}  # fmt: skip
_PERCENT_SCORE = 5  # For each percent that the gear's rules add to the bot's best attacks.


def gear_gain(view: View, item: Item, rules: GearRules) -> int:
    if not fits(view.content.species[view.character.species], view.content.items[item.kind]):
        return 0
    now, then = (
        _gear_score(view, pack) + _PERCENT_SCORE * rules.gain(view, pack)
        for pack in (view.pack, trying_on(view.content, view.pack, item))
    )
    return then - now


def _gear_score(view: View, pack: Inventory) -> int:
    """How good the hero would be with this gear. The weights are rules of thumb."""
    body = hero_stats(view.content, view.character, view.talent.skills, pack)
    stats, blow = body.stats, body.stats.blows[0]
    melee = blow.damage * (100 + blow.extra + blow.venom) * stats.accuracy // stats.delay // 30
    score = 12 * stats.ac + 10 * stats.ev + 8 * sum(stats.resist.values()) + stats.regeneration // 3
    score += 50 * stats.resist.get("poison", 0)
    score += sum(worth for trait, worth in _TRAIT_SCORES.items() if trait in stats.traits)
    melee = melee * (100 + 15 * ("cleaves" in stats.traits) + 8 * min(stats.reach, 5)) // 100
    if not is_caster(view):
        known = (view.content.spells[spell] for spell in view.book.memorised.values())
        failure = sum(miscast_chance(body.talent, spell) for spell in known)
        return score + melee * 3 // 2 - 150 * failure // CERTAIN
    spells = [view.content.spells[s] for s in (*view.book.memorised.values(), *view.book.library)]
    failure = sum(miscast_chance(body.talent, spell) for spell in spells) * 400 // len(spells)
    enhanced = sum(school in body.talent.enhancers for spell in spells for school in spell.schools)
    casting = 5 * body.max_mp + 8 * body.talent.intelligence + 25 * enhanced - body.talent.penalty
    return score + melee // 6 + casting - failure // CERTAIN


def letter_worth_enchanting(view: View, scroll: ItemKind) -> str | None:
    """Gear in use. Small armour comes first, since body armour is sooner replaced."""
    if not (effect := enchantment_of(scroll.use)):
        return None
    pack, kinds = view.pack, view.content.items
    letters = [k for k in enchantable_letters(view.content, pack, effect) if k in pack.equipped]
    return min(letters, key=lambda k: kinds[pack.items[k].kind].slot == "body", default=None)
