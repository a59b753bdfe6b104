"""What the bot does in quiet moments: gear, scrolls and spells."""

from collections.abc import Iterator

from attrs import define, field

from crawl_py.content.items import Item, ItemKind
from crawl_py.content.magic import Spell, Summon
from crawl_py.content.terms import Trait
from crawl_py.crawl.bot.gear_rules import GearRules
from crawl_py.crawl.bot.identifying import identify_something
from crawl_py.crawl.bot.policy import is_caster
from crawl_py.crawl.commands import Drop, Equip, Forget, Memorise, PickUp, Train, Use
from crawl_py.crawl.components import Inventory
from crawl_py.crawl.rules.combat.odds import CERTAIN, miscast_chance
from crawl_py.crawl.rules.hero.growth import free_spell_levels, outgrown_for
from crawl_py.crawl.rules.hero.stats import fits, hero_stats, trying_on
from crawl_py.crawl.rules.items.enchanting import enchantable_letters, enchantment_of
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Command
from crawl_py.geometry.point import Point

_TRAIT_SCORES: dict[Trait, int] = {
    "sees-invisible": 10, "anchored": -80, "web-walker": 20, "far-casting": 5,
}  # fmt: skip
_PERCENT_SCORE = 5  # For each percent that the gear's rules add to the bot's best attacks.
_FULL_PACK = 48
_MOST_FAILURE_TO_LEARN = 50  # That of an untrained school, which memorising starts to train.
_MOST_FAILURE_TO_SWAP = 25
OUTGROWN_AT = 4  # A spell is outgrown at so many times its level.


@define
class Upkeep:
    """Comparing gear is costly, so answers are kept until the hero's gear, spells or XL change."""

    is_better: dict[Item, bool] = field(factory=dict)
    judged_with: object = None
    rules: GearRules = field(factory=GearRules)
    attempted: set[Command] = field(factory=set)
    belongings: object = None
    idle_with: object = None  # All that the chores went by, when there was last none to do.

    def chore(self, view: View) -> Command | None:
        """The next thing to do. One that changed nothing was refused, and is not tried again."""
        hero = view.character.level, view.talent, view.training, view.refinements
        facts = hero, view.pack, view.book, view.items.get(view.hero.at), bool(view.foes)
        if facts == self.idle_with:
            return None
        if (belongings := (view.pack, view.book)) != self.belongings:
            self.belongings, self.attempted = belongings, set()
        chore = next((c for c in self._chores(view) if c not in self.attempted), None)
        if chore:
            self.attempted.add(chore)
        self.idle_with = None if chore else facts
        return chore

    def _chores(self, view: View) -> Iterator[Command]:
        hero, pack, kinds = view.hero.id, view.pack, view.content.items
        spare = [k for k, i in pack.items.items() if kinds[i.kind].slot and k not in pack.equipped]
        yield from (Equip(hero, key) for key in spare if self._wants(view, pack.items[key]))
        if spare and len(pack.items) > _FULL_PACK:
            yield Drop(hero, spare[0])
        pile = enumerate(view.items.get(view.hero.at, ()))
        yield from (PickUp(hero, index) for index, item in pile if self._wants(view, item))
        carried = ((key, kinds[item.kind]) for key, item in pack.items.items())
        yield from (Use(hero, key) for key, kind in carried if kind.offers or kind.refines)
        yield from filter(
            None, (_enchant(view), _memorise(view), None if view.foes else identify_something(view))
        )

    def better_gear(self, view: View) -> list[Point]:
        piles = view.items.items()
        return [cell for cell, pile in piles if any(self._wants(view, item) for item in pile)]

    def _wants(self, view: View, item: Item) -> bool:
        if item.prize or not view.content.items[item.kind].slot:
            return False
        worn = [view.pack.items[letter] for letter in view.pack.equipped]
        if (judged_with := (worn, view.book, view.character.level)) != self.judged_with:
            self.judged_with, self.is_better = judged_with, {}
        if item not in self.is_better:
            self.is_better[item] = gear_gain(view, item, self.rules) > 0
        return self.is_better[item]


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


def _enchant(view: View) -> Command | None:
    for letter, item in view.pack.items.items():
        if subject := letter_worth_enchanting(view, view.content.items[item.kind]):
            return Use(view.hero.id, letter, on=subject)
    return None


def is_attack_spell(spell: Spell) -> bool:
    summons = any(isinstance(effect, Summon) for effect in spell.effects)
    return (spell.hostile and not spell.only) or summons or "poison" in spell.schools


def _memorise(view: View) -> Command | None:
    """Learn the biggest attack spell that is not hopeless. A reliable one may displace others."""
    if not is_caster(view):
        return None
    content, level = view.content, view.character.level
    free = free_spell_levels(content, level, view.talent, view.book)
    refined = (content.refinements[each].spell for each in view.refinements.taken)
    kept = [spell for spell in refined if spell and not _is_outgrown(content.spells[spell], level)]
    spells = [content.spells[spell] for spell in view.book.library]
    for spell in sorted(spells, key=lambda spell: -spell.level):
        if not is_attack_spell(spell) or spell.level > level or _is_outgrown(spell, level):
            continue
        failure = view.failure(spell)
        if spell.level <= free and failure <= _MOST_FAILURE_TO_LEARN:
            return Memorise(view.hero.id, spell.id)
        if not view.foes and failure <= _MOST_FAILURE_TO_SWAP:
            if lesser := outgrown_for(content, spell, free, view.book, kept):
                return Forget(view.hero.id, lesser[0].id)
        elif command := _train_for(view, spell):
            return command
    return None


def _is_outgrown(spell: Spell, level: int) -> bool:
    return spell.level * OUTGROWN_AT <= level


def _train_for(view: View, spell: Spell) -> Command | None:
    """The one school that it lacks, for a spell higher than any that the hero knows."""
    highest = max(view.content.spells[known].level for known in view.book.memorised.values())
    lacking = [school for school in spell.schools if school not in view.training]
    is_worth_it = spell.level > highest and len(lacking) == 1 and len(spell.schools) > 1
    return Train(view.hero.id, lacking[0], 1) if is_worth_it else None
