"""Which items can be enchanted. The menu and the bot ask the same questions as the rule."""

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.content.magic import Enchant, Magic
from crawl_py.crawl.components import Inventory

TOP_PLUS = 9
TOP_SMALL_PLUS = 2  # For armour other than the body's.


def enchantment_of(magic: Magic | None) -> Enchant | None:
    return next((e for e in magic.effects if isinstance(e, Enchant)), None) if magic else None


def enchantable_letters(content: Content, pack: Inventory, effect: Enchant) -> list[str]:
    return [
        letter
        for letter, item in pack.items.items()
        if _is_meant_for(content, effect, item) and _has_room(content, item)
    ]


def letter_to_enchant(
    content: Content, pack: Inventory, effect: Enchant, chosen: str | None
) -> str | None:
    """The chosen weapon or armour. If none is chosen, the one in use in the effect's slot."""
    letters = enchantable_letters(content, pack, effect)
    if chosen and chosen in pack.items and _is_meant_for(content, effect, pack.items[chosen]):
        return chosen if chosen in letters else None
    in_use = (k for k in pack.equipped if content.items[pack.items[k].kind].slot == effect.slot)
    return next((letter for letter in in_use if letter in letters), None)


def what_enchanting_needs(effect: Enchant) -> str:
    if effect.slot == "weapon":
        return f"That needs a weapon below +{TOP_PLUS}, and no artefact. Keep it for later."
    limits = f"body armour below +{TOP_PLUS}, or other armour below +{TOP_SMALL_PLUS}"
    return f"That needs {limits}, and no artefact. Keep it for later."


def _is_meant_for(content: Content, effect: Enchant, item: Item) -> bool:
    return content.items[item.kind].category == ("weapon" if effect.slot == "weapon" else "armour")


def _has_room(content: Content, item: Item) -> bool:
    is_large = content.items[item.kind].slot in ("weapon", "body")
    return not item.title and item.plus < (TOP_PLUS if is_large else TOP_SMALL_PLUS)
