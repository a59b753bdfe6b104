"""The help page: the choices that are open now, the keys, and the rules in brief."""

from collections.abc import Sequence
from typing import Any

from crawl_py.delve.screens.choices import note_of, refusal
from crawl_py.delve.screens.rebinding import Rebinding
from crawl_py.delve.screens.wording import figure
from crawl_py.delve.view import Barred, Choice, Menu
from crawl_py.ui.app import App
from crawl_py.ui.key_table import KeyTable
from crawl_py.ui.keys import NOTHING
from crawl_py.ui.paint import Text
from crawl_py.ui.skipped_options import skipped_options_key
from crawl_py.ui.widgets import Page

_MOST_DENOMINATOR = 6**4  # Four dice.
_RULES = {
    "The goal": "Explore tile by tile, slay the final boss, and walk out. The party then rests "
    "in town and goes on to the next dungeon, until it retires or all four have fallen.",
    "Dice": "Only the heroes roll. A roll succeeds if the die plus the hero's bonus reaches the "
    "level of the foe, trap or door. A high die explodes: it is rolled again and added. A d6 "
    "explodes on 6, a d8 on 7+, a d10 on 8+ and a d12 on 9+.",
    "A round": "Each hero attacks, and then defends against each blow. Each multiple of a foe's "
    "level slays a minor one, or wounds a major one. A first die of 1 always fails a defence. In "
    "a corridor only the front two fight hand to hand. Give any orders, spells and potions "
    "before you fight the round. If you flee, each foe strikes once, and your dead are lost.",
    "Blows and Risk": "The party's table shows how many blows are aimed at each hero, and the risk "
    "that they kill, should the foe live to strike them all. It counts luck. A + says that it "
    "leaves out something else, such as breath or venom. ! marks a heavy blow, which a boss "
    "readies a round ahead. Have another take it, guard, change places or heal. A stun, or an "
    "attack of twice the foe's level, spoils it.",
    "Healing": "Between fights, the first choice tends any hero who is at half Life or less.",
    "Rest": "Once a dungeon, for 1 Food. A retreat to town mends all, but forfeits the win.",
    "The walk out": "Each tile between the party and the entrance is an ambush, 1 time in 6.",
    "Plots": "Each has a villain. Do its deeds, and the villain is the next final boss.",
    "Parley": "You may strike first, or parley to see what a foe does: it may flee, help, give "
    "a quest or ask a bribe, but if it fights, it has the first blow. x shows its table.",
    "Growing": "Bosses, weird foes and every ten minor fights earn XP rolls. Spend one on a hero, "
    "who gains a level by rolling above it. Each new tier brings a larger die and skills.",
    "Clues": "Searching may find Clues. They buy secrets, open doors and track vampires.",
    "Afflictions": "A hero whose Madness passes their limit is lost. Plague, drain and "
    "lycanthropy each have a cure, which the hero's sheet or the town's professionals name.",
}


def help_page(
    app: App,
    keys: KeyTable[Any],
    entries: Sequence[Choice | Menu] = (),
    barred: Sequence[Barred] = (),
    rebinding: Rebinding | None = None,
) -> Page:
    lines: Text = [("Your choices now", "heading")] if entries else []
    for entry in entries:
        lines.append((f"{entry.key} - {entry.label}{_exact(entry)}", "white"))
        lines += [f"    {note}"] if (note := note_of(entry)) else []
    lines += [(f"{each.key} - {refusal(each)}", "darkgrey") for each in barred]
    if entries:
        lines.append("")
    for title, rows in keys.help.items():
        lines += [(title, "heading"), *(f"  {label:<11}{text}" for label, text in rows.items())]
    if rebinding and (own := _own_keys(rebinding)):
        lines += ["", ("Your bindings", "heading"), own]
    for title, text in _RULES.items():
        lines += ["", (title, "heading"), text]
    return Page(app, "How to play Delve", lines, skipped_options_key(app))


def _own_keys(rebinding: Rebinding) -> str:
    meanings = {key: rebinding.meaning_of(key) for key in rebinding.bound}
    return ", ".join(
        f"{key} {'is unbound' if does == NOTHING else f'stands for {does}'}"
        for key, does in meanings.items()
        if does != key
    )


def _exact(entry: Choice | Menu) -> str:
    """A choice's odds, with the exact fraction where that is short enough to read."""
    parts = [
        f"{odds.label} {figure(odds)}"
        + (f" = {odds.chance}" if 1 < odds.chance.denominator <= _MOST_DENOMINATOR else "")
        for odds in (entry.odds if isinstance(entry, Choice) else ())
    ]
    return f" ({', '.join(parts)})" if parts else ""
