"""What goes where in a pack. Explore asks the same questions as the rules."""

from string import ascii_letters

from crawl_py.content.catalogue import Content
from crawl_py.content.items import Item
from crawl_py.crawl.components import Inventory


def has_room(content: Content, pack: Inventory, item: Item) -> bool:
    """Books and gold take no slot."""
    kind = content.items[item.kind]
    return bool(kind.spells) or kind.category == "gold" or bool(letter_for(content, pack, item))


def letter_for(content: Content, pack: Inventory, item: Item) -> str | None:
    """The stack that the item joins, else the first free letter, else None."""
    if content.items[item.kind].stacks:
        for letter, held in pack.items.items():
            if held.kind == item.kind:
                return letter
    return next((letter for letter in ascii_letters if letter not in pack.items), None)
