"""Altars, the page about one's god, abilities and gifts."""

from functools import partial
from string import ascii_lowercase

from crawl_py.content.gods import Boon, God
from crawl_py.content.items import ANY_ARTEFACT
from crawl_py.content.magic import Spell
from crawl_py.core.columns import padded
from crawl_py.crawl.commands import AcceptGift, Invoke, Renounce, Worship
from crawl_py.crawl.messages import gods
from crawl_py.crawl.rules.combat.odds import divine_power
from crawl_py.crawl.rules.hero.boons import boons_of, gifts_due
from crawl_py.crawl.screens.info.descriptions import describe_item, describe_spell
from crawl_py.crawl.screens.info.gods import describe_god, describe_granted
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.aiming import Aiming
from crawl_py.ui.paint import Line, Text
from crawl_py.ui.widgets import Entry, Menu, Page, lettered, note

_GODLESS = "You follow no god. Press > on an altar (_) to hear what one offers."


def show_altar(play: Play, god: God) -> None:
    """J and Enter join too, as in DCSS. Leaving another god is asked about first."""
    faith = play.view.faith
    join = partial(play.do, Worship(play.hero))
    joining = {">": (f"joins {god.name}", join), "J": ("", join), "enter": ("", join)}
    actions = {} if faith and faith.god == god.id else joining
    play.app.push(Page(play.app, f"Altar of {god.name}", describe_god(play.view, god), actions))


def show_god(play: Play) -> None:
    view = play.view
    wraths: Text = [(f"{line}.", "lightred") for line in gods.wrath_lines(view)]
    if view.faith:
        god = view.content.gods[view.faith.god]
        play.app.push(Page(play.app, god.name, [*wraths, *describe_god(view, god)]))
    elif wraths:
        play.app.push(Page(play.app, "No god", [*wraths, "", _GODLESS]))
    else:
        play.game.say(_GODLESS)


def choose_ability(play: Play) -> None:
    view, faith = play.view, play.view.faith
    if faith is None:
        play.game.say(_GODLESS)
        return
    god, power = view.content.gods[faith.god], divine_power(view.character, faith)
    usable = [
        (view.content.spells[b.ability], b) for b in boons_of(view.content, faith) if b.ability
    ]
    entries = [
        Entry(
            key,
            f"{padded(spell.name, 17)}{spell.level} MP, {boon.cost} piety",
            partial(_invoke, play, boon, spell, power),
            details=partial(_show, play, spell.name, describe_granted(view, spell)),
            description=partial(describe_granted, view, spell),
        )
        for key, (spell, boon) in zip(ascii_lowercase, usable, strict=False)
    ] or [note("You have no ability yet. ^ shows the boons.")]
    if gifts_due(view.content, faith):
        entries.append(Entry("G", "Choose a gift", partial(_choose_gift, play, god), "lightgreen"))
    warning: Line = gods.price_of_leaving(god), "yellow"
    entries.append(
        Entry("X", f"Leave {god.name}", partial(play.do, Renounce(play.hero)), about=(warning,))
    )
    title = f"Use which ability? Your piety is {faith.piety}."
    play.app.push(Menu(play.app, title, lambda: entries, "uses"))


def _show(play: Play, title: str, lines: Text) -> None:
    play.app.push(Page(play.app, title, lines))


def _invoke(play: Play, boon: Boon, spell: Spell, power: int) -> None:
    """One that leaves terrain starts on the nearest foe, since whom it wounds matters less."""
    foes, fire = play.view.foes, partial(Invoke, play.hero, spell.id)
    aim = foes[0].at if foes and boon.leaves else None
    if spell.aimed or spell.hostile:
        play.app.push(Aiming(play, spell.name, spell, power, fire, aim=aim))
    else:
        play.do(fire())


def _choose_gift(play: Play, god: God) -> None:
    view = play.view
    entries = lettered(
        Entry(
            "",
            gods.boon_text(view.content, gift),
            partial(play.do, AcceptGift(play.hero, name)),
            details=partial(_show, play, f"A gift of {god.name}", _describe_gift(play, gift)),
            description=partial(_describe_gift, play, gift),
        )
        for name, gift in gifts_due(view.content, view.faith).items()
    )
    title = f"{god.name} offers one gift. Choosing takes no time."
    play.app.push(Menu(play.app, title, lambda: entries, "takes", escape="puts it off"))


def _describe_gift(play: Play, gift: Boon) -> Text:
    view, content = play.view, play.view.content
    lines: Text = [gift.text]
    for spell in (content.spells[each] for each in (gift.ability, gift.storm) if each):
        lines += ["", (spell.name, "heading"), *describe_granted(view, spell)]
    for spell in map(content.spells.__getitem__, gift.spells):
        lines += ["", (spell.name, "heading"), *describe_spell(view, spell)]
    for item in (content.item(spec) for spec in gift.items if spec != ANY_ARTEFACT):
        lines += ["", (content.item_name(item), "heading"), *describe_item(view, item)]
    if weapons := [f"  {content.item_name(content.item(spec))}" for spec in gift.weapons]:
        lines += ["", "Whichever of these you have most skill with:", *weapons]
    return lines
