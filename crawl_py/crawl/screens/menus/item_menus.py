"""The pack, and all the keys that pick an item from it."""

from collections.abc import Callable
from functools import partial
from string import ascii_letters
from typing import get_args

from crawl_py.content.magic import Identify
from crawl_py.content.terms import Category
from crawl_py.core.records import frozen
from crawl_py.core.words import sentence
from crawl_py.crawl.assist.interruptions import threats
from crawl_py.crawl.commands import ASK, Drop, Equip, PickUp, Unequip, Use, Wait
from crawl_py.crawl.messages.character_sheet import item_line
from crawl_py.crawl.rules.combat.odds import item_power
from crawl_py.crawl.rules.hero.stats import displaced_by
from crawl_py.crawl.rules.items.enchanting import enchantable_letters, enchantment_of
from crawl_py.crawl.screens.info.descriptions import describe_item
from crawl_py.crawl.screens.info.item_pages import show_item
from crawl_py.crawl.screens.inscriptions import (
    ask_for_inscription,
    heeding_inscriptions,
    shortcut_digits,
)
from crawl_py.crawl.screens.map.mapview import ITEM_GLYPHS
from crawl_py.crawl.screens.menus.acquirement import show_acquirement
from crawl_py.crawl.screens.menus.spell_menus import preview
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.aiming import Aiming
from crawl_py.crawl.screens.targeting.striking import WeaponAiming
from crawl_py.crawl.view import View
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Text
from crawl_py.ui.prompts import ask_to_confirm
from crawl_py.ui.widgets import Action, Entry, Menu, Page, heading, note

_EVERYTHING: tuple[Category, ...] = get_args(Category)
_HEADINGS = {"armour": "Armour", "jewellery": "Jewellery"}


@frozen
class Verb:
    """Something to do with an item. `worn` limits it to worn items (True) or others (False).

    `keys` are the letters that stand for it in an inscription such as `@q1`.
    """

    name: str
    keys: str
    categories: tuple[Category, ...]
    act: Callable[[Play, str], None]
    worn: bool | None = None
    only_unknown: bool = False

    def letters(self, view: View) -> list[str]:
        return [letter for letter in view.pack.items if self.applies_to(view, letter)]

    def applies_to(self, view: View, letter: str) -> bool:
        kind = view.content.items[view.pack.items[letter].kind]
        if self.only_unknown and not kind.is_disguise:
            return False
        is_worn = letter in view.pack.equipped
        return kind.category in self.categories and self.worn in (None, is_worn)


def _use(play: Play, letter: str) -> None:
    heeding_inscriptions(play, Use(play.hero, letter), partial(_aim_and_use, play, letter))


def _aim_and_use(play: Play, letter: str) -> None:
    view = play.view
    kind = view.content.items[view.pack.items[letter].kind]
    if kind.use and (kind.use.aimed or kind.charges) and "confused" not in view.hero.stats.traits:
        power = item_power(view.hero.stats, view.talent, kind)
        fire = partial(Use, play.hero, letter)
        play.app.push(Aiming(play, sentence(kind.name), kind.use, power, fire))
    elif kind.use and Identify() in kind.use.effects and (subjects := _IDENTIFY.letters(view)):
        play.app.push(_SubjectMenu(play, "Identify", letter, subjects))
    elif (effect := enchantment_of(kind.use)) and (
        subjects := enchantable_letters(view.content, view.pack, effect)
    ):
        play.app.push(_SubjectMenu(play, "Enchant", letter, subjects))
    else:
        play.do(Use(play.hero, letter, on=ASK if kind.is_disguise else None))
        if play.view.half_used not in (None, view.half_used) and not play.view.ending:
            _aim_and_use(play, letter)  # Now that it is known, it waits for an aim or a subject.
        elif play.view.acquirement != view.acquirement:
            play.resume(partial(show_acquirement, play))


class _SubjectMenu(Menu):
    """Asks which item a scroll is to be used on."""

    def __init__(self, play: Play, verb: str, scroll: str, subjects: list[str]) -> None:
        def choose(play: Play, letter: str) -> None:
            play.do(Use(play.hero, scroll, on=letter))

        entries = _entries(play, subjects, choose)
        escape = "waits" if play.view.half_used else "closes"
        super().__init__(play.app, f"{verb} which item?", lambda: entries, "chooses", escape=escape)
        self.play = play

    def press(self, key: Key) -> None:
        super().press(key)
        if key == "escape" and self.play.view.half_used:
            self.play.do(Wait(self.play.hero))


def _equip(play: Play, letter: str) -> None:
    view = play.view
    slots = {key: view.content.items[item.kind].slot for key, item in view.pack.items.items()}
    rings = sorted(key for key in view.pack.equipped if slots[key] == "ring")

    def swap(play: Play, old: str) -> None:
        def exchange() -> None:
            play.do(Unequip(play.hero, old))
            play.do(Equip(play.hero, letter))

        heeding_inscriptions(play, Equip(play.hero, letter), exchange, in_place_of=old)

    if slots[letter] == "ring" and displaced_by(view.content, view.pack, letter):
        entries = _entries(play, rings, swap)
        play.app.push(Menu(play.app, "In place of which ring?", lambda: entries, "chooses"))
    else:
        _change(play, Equip(play.hero, letter))


def _unequip(play: Play, letter: str) -> None:
    _change(play, Unequip(play.hero, letter))


def _change(play: Play, command: Equip | Unequip) -> None:
    view = play.view
    is_slow = view.content.items[view.pack.items[command.letter].kind].category == "armour"
    if is_slow and any(not foe.asleep for foe in threats(view)):
        question = "That takes three turns, with a foe awake in view. Go on? (capital Y, or n)"
        ask_to_confirm(play, [question], ("Y",), partial(heeding_inscriptions, play, command))
    else:
        heeding_inscriptions(play, command)


def _drop(play: Play, letter: str) -> None:
    heeding_inscriptions(play, Drop(play.hero, letter))


_IDENTIFY = Verb("identify", "", ("potion", "scroll"), _use, only_unknown=True)
EQUIP = Verb("equip", "ewWP", ("weapon", "armour", "jewellery"), _equip, worn=False)
UNEQUIP = Verb("unequip", "cTR", EQUIP.categories, _unequip, worn=True)
VERBS = {
    "q": Verb("drink", "q", ("potion",), _use),
    "r": Verb("read", "r", ("scroll",), _use),
    "V": Verb("zap", "vV", ("wand",), _use),
    "F": Verb("throw", "fF", ("missile",), _use),
    "w": Verb("wield", "w", ("weapon",), _equip, worn=False),
    "W": Verb("wear", "W", ("armour",), _equip, worn=False),
    "P": Verb("put on", "P", ("jewellery",), _equip, worn=False),
    "T": Verb("take off", "T", ("armour", "weapon"), _unequip, worn=True),
    "R": Verb("remove", "R", ("jewellery",), _unequip, worn=True),
    "d": Verb("drop", "d", _EVERYTHING, _drop),
    "i": Verb("inscribe", "", _EVERYTHING, ask_for_inscription),
}


def _entries(play: Play, letters: list[str], act: Callable[[Play, str], None]) -> list[Entry]:
    view, entries = play.view, []
    for category in _EVERYTHING:
        group = [
            k for k in letters if view.content.items[view.pack.items[k].kind].category == category
        ]
        name = _HEADINGS.get(category, f"{category.title()}s")
        entries += [heading(f"{name} {ITEM_GLYPHS[category]}")] if group else []
        entries += (_entry(play, letter, act) for letter in group)
    return entries


def _entry(play: Play, letter: str, act: Callable[[Play, str], None]) -> Entry:
    view = play.view
    return Entry(
        letter,
        item_line(view, letter),
        partial(act, play, letter),
        "lightgreen" if letter in view.pack.equipped else "lightgrey",
        details=None if act is _examine else partial(_show, play, letter, {}),
        description=partial(describe_item, view, view.pack.items[letter]),
    )


class _ItemMenu(Menu):
    """A digit chooses the first item that is inscribed for it."""

    def __init__(self, play: Play, verb: Verb) -> None:
        letters, items = verb.letters(play.view), play.view.pack.items
        entries = _entries(play, letters, verb.act)
        title = f"{sentence(verb.name)} which item?"
        super().__init__(play.app, title, lambda: entries, "chooses", description_rows=8)
        self._letter_for = {
            digit: letter
            for letter in reversed(letters)
            for digit in shortcut_digits(items[letter].inscription, verb.keys)
        }

    def press(self, key: Key) -> None:
        super().press(self._letter_for.get(key, key))


def choose_item(play: Play, verb: Verb) -> None:
    if verb.letters(play.view):
        play.app.push(_ItemMenu(play, verb))
    else:
        play.game.say(f"You have nothing to {verb.name}. i lists your pack.")


def show_pack(play: Play) -> None:
    letters = list(play.view.pack.items)
    entries = _entries(play, letters, _examine) or [note("You carry nothing.")]
    title = f"Inventory: {len(letters)} of {len(ascii_letters)} slots"
    play.app.push(Menu(play.app, title, lambda: entries, "examines", description_rows=26))


def _examine(play: Play, letter: str) -> None:
    verbs = {key: verb for key, verb in VERBS.items() if verb.applies_to(play.view, letter)}
    actions: dict[Key, tuple[str, Action]] = {
        key: (f"to {verb.name}", partial(verb.act, play, letter)) for key, verb in verbs.items()
    }
    _show(play, letter, actions)


def _show(play: Play, letter: str, actions: dict[Key, tuple[str, Action]]) -> None:
    title, item = f"{letter} - {item_line(play.view, letter)}", play.view.pack.items[letter]
    play.app.push(Page(play.app, title, describe_item(play.view, item), actions))


def pick_up(play: Play) -> None:
    view = play.view
    pile = view.items.get(view.hero.at, ())
    if len(pile) < 2:
        play.do(PickUp(play.hero))
        return
    entries = [
        Entry(
            key,
            view.content.item_name(item),
            partial(play.do, PickUp(play.hero, index)),
            details=partial(show_item, play, item),
            description=partial(describe_item, view, item),
        )
        for index, (key, item) in enumerate(zip(ascii_letters, pile, strict=False))
    ]
    play.app.push(Menu(play.app, "Pick up which item?", lambda: entries, "picks up"))


def preview_quivered(play: Play) -> None:
    """Aim the quivered spell; failing that, a bow; failing that, the first missile in the pack."""
    view = play.view
    missiles = VERBS["F"].letters(view)
    if view.book.quiver:
        preview(play, view.content.spells[view.book.quiver], forced=False)
    elif view.hero.stats.reach > 2:
        play.app.push(WeaponAiming(play))
    elif missiles:
        _use(play, missiles[0])
    else:
        remedy = "Q chooses a spell." if view.book.memorised else "v previews your weapon."
        play.game.say(f"You have no spell quivered, and nothing to throw. {remedy}")


def show_discoveries(play: Play) -> None:
    view, lines = play.view, Text()
    for category in ("potion", "scroll"):
        kinds = [
            k for k in view.content.items.values() if k.category == category and not k.is_disguise
        ]
        known = [k for k in kinds if view.known_items is None or k.id in view.known_items]
        for title, group in (
            ("Known", known),
            ("Not yet known", [k for k in kinds if k not in known]),
        ):
            names = sorted(kind.name.removeprefix(f"{category} of ") for kind in group)
            lines += [(f"{title}: {category}s", "heading"), ", ".join(names) or "none", ""]
    play.app.push(Page(play.app, "Discoveries", lines))
