"""Picking up, dropping and wearing. A carried item keeps its letter unless it is relettered."""

import re
from collections.abc import Mapping
from string import ascii_letters
from typing import TypeVar

from attrs import evolve

from crawl_py.content.items import LONGEST_INSCRIPTION, Item
from crawl_py.crawl.commands import Drop, Equip, Inscribe, PickUp, Reletter, Unequip
from crawl_py.crawl.components import Character, Inventory, Purse, Spellbook
from crawl_py.crawl.events import GoldTaken, ItemHandled, Moved, SpellsChanged, SteppedOn
from crawl_py.crawl.rules.hero.creation import refresh
from crawl_py.crawl.rules.hero.experience import start_training
from crawl_py.crawl.rules.hero.setting_preferences import picks_up
from crawl_py.crawl.rules.hero.stats import displaced_by, fits, wearing
from crawl_py.crawl.rules.items.identification import as_seen, identify
from crawl_py.crawl.rules.items.pack_slots import has_room, letter_for
from crawl_py.crawl.rules.items.shop_signs import sign_over
from crawl_py.crawl.rules.items.taking_prizes import claim_prize
from crawl_py.engine.commands import Refusal
from crawl_py.engine.components import TURN, Controlled
from crawl_py.engine.creatures import who
from crawl_py.engine.world import World

T = TypeVar("T")

_QUICK = TURN // 2
_DRESSING = 3 * TURN
# Controls, line breaks, changes of writing direction, and halves of a surrogate pair.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def carried(world: World, actor: int, letter: str) -> Item:
    item = world.entities.get(actor, Inventory).items.get(letter)
    if item is None:
        raise Refusal("You have no such item. i lists your pack.")
    return item


def replace_item(world: World, actor: int, letter: str, item: Item | None) -> None:
    pack = world.entities.get(actor, Inventory)
    items = {key: old for key, old in pack.items.items() if key != letter}
    if item:
        items[letter] = item
    in_order = {key: items[key] for key in ascii_letters if key in items}
    world.entities.put(actor, Inventory(in_order, tuple(k for k in pack.equipped if k in items)))
    refresh(world, actor)


def pick_up(world: World, command: PickUp) -> int:
    pile = world.level.items.get(world.at(command.actor), ())
    if not 0 <= command.index < len(pile):
        raise Refusal("There is nothing here to pick up. Stand on an item first.")
    actor, item = command.actor, pile[command.index]
    if not has_room(world.content, world.entities.get(actor, Inventory), item):
        raise Refusal("Your pack is full. Drop something with d.")
    take(world, actor, claim_prize(world, actor, item) if item.prize else item)
    return _QUICK


def hand_over(world: World, hero: int, item: Item) -> None:
    """Give a hero an item, by its true name. What does not fit in the pack is left underfoot."""
    identify(world, hero, item.kind)
    world.level.add_item(world.at(hero), item)
    take(world, hero, item)


def take(world: World, actor: int, item: Item) -> None:
    """Move an item from underfoot to the pack, the library or the purse, if there is room."""
    pack, kind = world.entities.get(actor, Inventory), world.content.items[item.kind]
    if not has_room(world.content, pack, item):
        return
    letter = letter_for(world.content, pack, item)
    pile = list(world.level.items[world.at(actor)])
    pile.remove(item)
    world.level.set_items(world.at(actor), tuple(pile))
    if kind.category == "gold":
        total = (world.entities.find(actor, Purse) or Purse()).gold + item.count
        world.entities.put(actor, Purse(total))
        world.emit(GoldTaken(who(world, actor), item.count, total))
    elif letter is None or kind.spells:
        book = world.entities.get(actor, Spellbook)
        new = tuple(s for s in kind.spells if s not in (*book.library, *book.memorised.values()))
        world.entities.change(actor, Spellbook, library=book.library + new)
        world.emit(SpellsChanged(who(world, actor), new, "found"))
    else:
        stack = evolve(item, discarded=False)
        if held := pack.items.get(letter):
            inscription = held.inscription or item.inscription
            stack = evolve(stack, count=item.count + held.count, inscription=inscription)
        replace_item(world, actor, letter, stack)
        seen = as_seen(world, actor, stack)
        world.emit(ItemHandled(who(world, actor), seen, letter, "picked-up"))


def look_underfoot(world: World, event: Moved) -> None:
    """A hero who arrives on a cell takes what is always wanted, for free, and notes the rest."""
    hero, level = event.actor.id, world.level
    if not world.entities.has(hero, Controlled):
        return
    for item in level.items.get(event.to, ()):
        if picks_up(world, hero, item):
            take(world, hero, item)
    left, terrain = level.items.get(event.to, ()), level.grid[event.to]
    feature = terrain.id if (terrain.stairs or terrain.notable) and event.gait != "arrive" else None
    if left or feature:
        seen = tuple(as_seen(world, hero, item) for item in left)
        sign = sign_over(world.seed, level.place, level.storefronts, event.to, terrain.id)
        world.emit(SteppedOn(event.actor, seen, feature, sign))


def drop(world: World, command: Drop) -> int:
    actor, letter = command.actor, command.letter
    item = carried(world, actor, letter)
    if world.content.items[item.kind].category == "rune":
        raise Refusal("You did not come all this way to drop that. Carry it out: G, then 0.")
    worn = letter in world.entities.get(actor, Inventory).equipped
    replace_item(world, actor, letter, None)
    world.level.add_item(world.at(actor), evolve(item, discarded=True))
    world.emit(ItemHandled(who(world, actor), as_seen(world, actor, item), letter, "dropped"))
    return _QUICK + (_time_to_change(world, item) if worn else 0)


def equip(world: World, command: Equip) -> int:
    actor, letter, content = command.actor, command.letter, world.content
    item, pack = carried(world, actor, letter), world.entities.get(actor, Inventory)
    kind = content.items[item.kind]
    if kind.slot is None:
        raise Refusal("You cannot wield or wear that. i tells what it is for.")
    if not fits(content.species[world.entities.get(actor, Character).species], kind):
        raise Refusal("That does not fit one of your kind. A tells what your body allows.")
    if letter in pack.equipped:
        raise Refusal("You are using that already. c takes it off.")
    for old in displaced_by(content, pack, letter):
        world.emit(ItemHandled(who(world, actor), pack.items[old], old, "unequipped"))
    world.entities.put(actor, wearing(content, pack, letter))
    if kind.weapon and not kind.enhances:
        start_training(world, actor, kind.weapon.skill)
    refresh(world, actor)
    world.emit(ItemHandled(who(world, actor), item, letter, "equipped"))
    return _time_to_change(world, item)


def unequip(world: World, command: Unequip) -> int:
    actor, letter = command.actor, command.letter
    item, pack = carried(world, actor, letter), world.entities.get(actor, Inventory)
    if letter not in pack.equipped:
        raise Refusal("You are not using that. e equips it.")
    world.entities.change(actor, Inventory, equipped=tuple(k for k in pack.equipped if k != letter))
    refresh(world, actor)
    world.emit(ItemHandled(who(world, actor), item, letter, "unequipped"))
    return _time_to_change(world, item)


def _time_to_change(world: World, item: Item) -> int:
    return _DRESSING if world.content.items[item.kind].category == "armour" else _QUICK


def inscribe(world: World, command: Inscribe) -> int:
    actor, letter, text = command.actor, command.letter, command.text
    item = carried(world, actor, letter)
    if len(text) > LONGEST_INSCRIPTION:
        raise Refusal(f"An inscription has at most {LONGEST_INSCRIPTION} letters. Shorten it.")
    if _NOT_TEXT.search(text):
        raise Refusal("An inscription cannot hold control characters. Leave them out.")
    if text == item.inscription:
        raise Refusal("The inscription is unchanged. Type another to replace it.")
    item, items = evolve(item, inscription=text), world.entities.get(actor, Inventory).items
    world.entities.change(actor, Inventory, items={**items, letter: item})
    world.emit(ItemHandled(who(world, actor), as_seen(world, actor, item), letter, "inscribed"))
    return 0


def reletter(world: World, command: Reletter) -> int:
    """Give an item or a spell another letter. Whatever had that one takes the old one."""
    actor, entities = command.actor, world.entities
    pack, book = entities.get(actor, Inventory), entities.get(actor, Spellbook)
    if command.old not in (pack.items if command.what == "item" else book.memorised):
        raise Refusal(f"You have no such {command.what}. Choose a letter that is in use.")
    if command.new not in tuple(ascii_letters):
        raise Refusal("That is not a letter. Choose from a to z, or A to Z.")
    if command.new == command.old:
        raise Refusal("It has that letter already. Choose another.")
    swap = {command.old: command.new, command.new: command.old}
    if command.what == "item":
        equipped = tuple(swap.get(letter, letter) for letter in pack.equipped)
        entities.change(actor, Inventory, items=_swapped(pack.items, swap), equipped=equipped)
    else:
        entities.change(actor, Spellbook, memorised=_swapped(book.memorised, swap))
    return 0


def _swapped(lettered: Mapping[str, T], swap: Mapping[str, str]) -> dict[str, T]:
    moved = {swap.get(letter, letter): thing for letter, thing in lettered.items()}
    return {key: moved[key] for key in sorted(moved, key=lambda key: (not key.islower(), key))}
