"""The keys that arrange things to the player's liking, and the one that repeats."""

from functools import partial
from string import ascii_letters
from typing import Literal

from attrs import evolve

from crawl_py.chronicle.summary import item_line
from crawl_py.content.items import Item
from crawl_py.engine.commands import Equip, Quiver, Reletter, SetPickups
from crawl_py.engine.view import View
from crawl_py.pilot.repeating import Deed
from crawl_py.ui.keys import Key
from crawl_py.ui.play import Play
from crawl_py.ui.prompts import Prompt
from crawl_py.ui.widgets import Entry, Menu

_Lettered = Literal["item", "spell"]


def repeat(play: Play) -> None:
    last = play.last_deed
    if last is None:
        play.game.say("There is nothing to repeat.")
    elif isinstance(last, Deed):
        play.do(last.again(play.view))
    elif callable(last):
        last(play)
    else:
        play.begin(last)
    play.last_deed = last


def ask_what_to_adjust(play: Play) -> None:
    def answer(key: Key) -> None:
        if key in ("i", "s"):
            _choose(play, "item" if key == "i" else "spell")

    play.app.push(Prompt(play, ["Reletter an (i)tem or a (s)pell? Esc cancels."], answer))


def _names(view: View, what: _Lettered) -> dict[str, str]:
    if what == "item":
        return {letter: item_line(view, letter) for letter in view.pack.items}
    return {letter: view.content.spells[s].name for letter, s in view.book.memorised.items()}


def _choose(play: Play, what: _Lettered) -> None:
    names = _names(play.view, what)

    def ask(old: str) -> None:
        question = f"{old} - {names[old]}. To which letter?"
        play.app.push(Prompt(play, [question], partial(_reletter, play, what, old)))

    entries = [Entry(letter, name, partial(ask, letter)) for letter, name in names.items()]
    if entries:
        play.app.push(Menu(play.app, f"Move which {what}?", lambda: entries, "chooses"))
    else:
        play.game.say(f"You have no {what}s.")


def _reletter(play: Play, what: _Lettered, old: str, new: Key) -> None:
    play.do(Reletter(play.hero, what, old, new))
    names = _names(play.view, what)
    if new in tuple(ascii_letters):
        play.game.say(
            " ".join(f"{k} - {names[k]}." for k in dict.fromkeys(new + old) if k in names)
        )


def swap_weapon(play: Play) -> None:
    pack, kinds = play.view.pack, play.view.content.items
    spare = (k for k in "ab" if k in pack.items and k not in pack.equipped)
    if letter := next((k for k in spare if kinds[pack.items[k].kind].weapon), None):
        play.do(Equip(play.hero, letter))
    else:
        play.game.say("This swaps the weapons lettered a and b. = changes letters.")


def cycle_quiver(play: Play, way: int) -> None:
    book = play.view.book
    if spells := list(book.memorised.values()):
        index = spells.index(book.quiver) + way if book.quiver in spells else 0
        play.do(Quiver(play.hero, spells[index % len(spells)]))
    else:
        play.game.say("You have no spells.")


def toggle_autopickup(play: Play) -> None:
    pickups = play.view.preferences.pickups
    play.do(SetPickups(play.hero, evolve(pickups, enabled=not pickups.enabled)))
    play.game.say(f"Autopickup is now {'off' if pickups.enabled else 'on'}.")


def adopt_options(play: Play) -> None:
    """Tell the rules what the options say of autopickup, if they do not know it already."""
    view, options = play.view, play.app.options
    old, rules = view.preferences.pickups, options.autopickup_exceptions

    def judged(wanted: bool) -> tuple[str, ...]:
        """The first rule that finds a kind's name decides."""
        names = {kind: view.content.item_name(Item(kind)) for kind in sorted(view.content.items)}
        return tuple(
            kind
            for kind, name in names.items()
            if next((rule.wanted for rule in rules if rule.pattern.finds(name)), None) is wanted
        )

    new = evolve(old, categories=options.autopickup, always=judged(True), never=judged(False))
    if not view.turn and not options.default_autopickup:
        new = evolve(new, enabled=False)
    if new != old and play.idle:
        play.do(SetPickups(play.hero, new))
