"""What an item is worth to the bot, in gold. The figures are rules of thumb."""

from collections.abc import Mapping

from crawl_py.content.ids import ItemId
from crawl_py.content.items import Item, ItemKind
from crawl_py.content.terms import NEST
from crawl_py.crawl.bot.gear_rules import GearRules
from crawl_py.crawl.bot.gear_scores import gear_gain, letter_worth_enchanting
from crawl_py.crawl.bot.learning_spells import is_attack_spell
from crawl_py.crawl.bot.policy import is_caster
from crawl_py.crawl.view import View

_PER_GEAR_POINT = 6
_PER_SPELL_LEVEL = 12
_CHOICE = 400  # Of acquirement, or of a refinement.
_ENCHANTMENT = 75
_CHARGE = 40
# Those that the bot knows how to use: the worth of the first to a warrior, and to a caster.
_SUPPLIES: Mapping[ItemId, tuple[int, int]] = {
    "potion-of-heal-wounds": (80, 80),
    "potion-of-curing": (40, 40),
    "potion-of-haste": (85, 75),
    "potion-of-might": (65, 0),
    "potion-of-brilliance": (0, 60),
    "potion-of-magic": (0, 70),
    "scroll-of-teleportation": (70, 70),
    "scroll-of-blinking": (55, 55),
    "scroll-of-fear": (60, 60),
    "scroll-of-summoning": (45, 45),
}
_HALVED_AT = 6  # With so many in the pack, another is worth half of the first.


def is_in_the_nest(view: View) -> bool:
    return view.place.branch == NEST


def gold_percent(view: View) -> int:
    """What gold is still worth. It is for later shops, and down the Nest those run out."""
    return max(10, 80 - 20 * view.place.depth) if is_in_the_nest(view) else 100


def item_worth(view: View, item: Item, rules: GearRules) -> int:
    kind = view.content.items[item.kind]
    if kind.category == "gold":
        return item.count * gold_percent(view) // 200  # Shops may have nothing that it wants.
    if kind.slot:
        return max(0, gear_gain(view, item, rules)) * _PER_GEAR_POINT
    if kind.spells:
        return _book_worth(view, kind)
    if kind.offers or kind.refines:
        return _CHOICE * item.count
    if letter_worth_enchanting(view, kind):
        return _ENCHANTMENT * item.count
    if kind.category == "wand":
        each = _CHARGE if kind.use and kind.use.damage else 0
    else:
        each = sum(pair[is_caster(view)] for name, pair in _SUPPLIES.items() if name == kind.id)
    held = sum(own.count for own in view.pack.items.values() if own.kind == kind.id)
    return each * item.count * _HALVED_AT // (_HALVED_AT + held)


def _book_worth(view: View, book: ItemKind) -> int:
    """By its two highest new attack spells, of the schools in training."""
    known, spells = {*view.spells.values(), *view.library}, view.content.spells
    new = (spells[spell] for spell in book.spells if spell not in known)
    levels = [s.level for s in new if is_attack_spell(s) and {*s.schools} <= view.training.keys()]
    return sum(sorted(levels)[-2:]) * _PER_SPELL_LEVEL if is_caster(view) else 0
