"""Identifying what is in the pack."""

from crawl_py.content.magic import Identify
from crawl_py.engine.components import Inventory
from crawl_py.engine.identification import identify, is_unknown
from crawl_py.engine.world import World
from crawl_py.geometry.point import Cells
from crawl_py.magic.working import Working


def unknown_letters(world: World, hero: int) -> list[str]:
    items = (world.entities.find(hero, Inventory) or Inventory()).items
    return [letter for letter, item in items.items() if is_unknown(world, hero, item.kind)]


def name_item(world: World, working: Working, effect: Identify, _: Cells) -> None:
    """The item chosen; or with none chosen, the unknown one that there are most of."""
    hero = working.caster
    if letters := unknown_letters(world, hero):
        items = world.entities.get(hero, Inventory).items
        letter = max(letters, key=lambda letter: (letter == working.subject, items[letter].count))
        identify(world, hero, items[letter].kind)
