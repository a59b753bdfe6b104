"""The page about a god: what it likes, gives and costs, and what its follower has of that."""

from crawl_py.content.gods import FIRST_PIETY, GIFTS_OFFERED, TOP_PIETY, Boon, God
from crawl_py.content.magic import Spell
from crawl_py.content.terms import Colour
from crawl_py.crawl.components import Faith
from crawl_py.crawl.messages import gods
from crawl_py.crawl.rules.combat.odds import divine_power
from crawl_py.crawl.rules.hero.boons import boons_of
from crawl_py.crawl.screens.info.descriptions import describe_magic
from crawl_py.crawl.view import View
from crawl_py.ui.paint import Text


def describe_god(view: View, god: God) -> Text:
    own = view.faith if view.faith and view.faith.god == god.id else None
    held = boons_of(view.content, own)

    def row(boon: Boon) -> tuple[str, Colour]:
        text = (
            f"{boon.piety:>4}{'*' if boon in held else ' '}  {gods.boon_text(view.content, boon)}"
        )
        return text, "white" if boon in held else "lightgrey"

    lines: Text = []
    if own:
        lines.append(
            (f"Your piety is {own.piety} of {TOP_PIETY}. A * marks what you have.", "white")
        )
    lines += [god.description, gods.likes(view.content, god), gods.costs(god)]
    lines += [(gods.price_of_leaving(god), "yellow")]
    lines += ["", gods.zeal_rule(god.zeal)] if god.zeal else []
    lines += [gods.GRADES] if any(boon.grades for boon in god.boons) else []
    lines += ["", ("Piety  Boon", "heading"), *map(row, god.boons)]
    if gifts := _gifts_shown(god, own):
        heading = f"Piety  Gift (at each piety, you choose one of {GIFTS_OFFERED} that are drawn)"
        lines += ["", (heading, "heading"), *map(row, gifts)]
    for storm in [boon.storm for boon in held or god.boons if boon.storm][-1:]:
        spell = view.content.spells[storm]
        lines += ["", (spell.name, "heading"), *describe_granted(view, spell)]
    return lines


def _gifts_shown(god: God, own: Faith | None) -> list[Boon]:
    """For a follower, those that were passed over or never drawn are left out."""
    height = own.heights.get(god.id, -1) if own else -1
    kept = {name for names in (own.gifts, *own.offers) for name in names} if own else set()
    shown = (gift for name, gift in god.gifts.items() if gift.piety > height or name in kept)
    return sorted(shown, key=lambda gift: gift.piety)


def describe_granted(view: View, spell: Spell) -> Text:
    """An ability or a storm, at the hero's piety or else at that of a new follower."""
    power = divine_power(view.character, view.faith or Faith("", FIRST_PIETY, {}))
    return [spell.description, *describe_magic(view, spell, power)]
