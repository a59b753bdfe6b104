"""Orders that concern a hero: levels, gear, skills, hiring and trade."""

from functools import partial

from attrs import evolve

from crawl_py.expedition import commands as do
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.offers import menus
from crawl_py.expedition.offers.party import level_price
from crawl_py.expedition.perks import skill_text
from crawl_py.expedition.screens import descriptions, suggestions
from crawl_py.expedition.screens.map_menu import MapMenu, map_entry
from crawl_py.expedition.screens.menus import OfferMenu, confirm, listing, take
from crawl_py.expedition.screens.play import Play
from crawl_py.expedition.tactics.talents import MASTERY_LEVEL, talents
from crawl_py.ui.paint import wrapped
from crawl_py.ui.widgets import Entry, note


def _who(play: Play) -> str:
    unit = play.display.unit
    return f"{unit.name}, level {unit.level} {unit.kit.calling.name}"


def choose_upgrade(play: Play) -> None:
    display = play.display

    def entries() -> list[Entry]:
        member = play.view.members[display.hero]
        if level_price(member) is None:
            return [note("There is no higher level.")]
        learned_at = play.view.hero(display.hero).skills
        coming = [skill for skill, level in learned_at.items() if level == member.level + 1]
        skills = (catalogue().skills[skill] for skill in coming)
        gains = [f"It also opens {skill.name}: {skill_text(skill)}." for skill in skills]
        talent = talents().get(play.view.hero(display.hero).talent)
        if talent and member.level + 1 == MASTERY_LEVEL:
            gains.append(f"It also masters {talent.name}. {talent.mastery.text}")
        kit, offers = display.unit.kit, menus.levels(play.view, display.hero)
        texts = {ability.name: kit.describe(ability.id) for ability in kit.abilities}
        return [note(text) for text, _ in wrapped(gains, play.app.console.width)] + [
            evolve(row, about=(*row.about, (f"Today: {texts[offer.title]}", "lightgrey")))
            for row, offer in zip(listing(play, offers), offers, strict=True)
        ]

    ready = suggestions.can_level(play.view)
    if play.view.calm and ready and display.hero not in ready:
        display.hero = ready[0]
    play.app.push(
        OfferMenu(
            play, lambda: f"{_who(play)}: the next level brings one of these", entries, "buys"
        )
    )


def choose_gear(play: Play) -> None:
    def entries() -> list[Entry]:
        offers = menus.gear(play.view, play.display.hero)
        packed = listing(play, [offer for offer in offers if isinstance(offer.command, do.Wear)])
        worn = listing(play, [offer for offer in offers if isinstance(offer.command, do.Stow)])
        nothing = [note(" Nothing. Chests and merchants have gear.", "lightgrey")]
        return [
            note("In the pack"),
            *(packed or nothing),
            note(""),
            note("Worn"),
            *(worn or nothing),
        ]

    play.app.push(OfferMenu(play, lambda: f"Gear for {_who(play)}", entries, "chooses"))


def choose_dealing(play: Play) -> None:
    """One list for everyone who trades on this floor, since walking to them is free."""

    def entries() -> list[Entry]:
        view, rows = play.view, []
        for number in suggestions.dealers(view):
            find = view.finds[number]
            details = None
            if find.kind == "stranger":
                hero = catalogue().heroes[find.goods[0]]
                details = partial(
                    descriptions.show_candidate, play.app, hero, view.floor.stranger_level
                )
            if offers := listing(play, menus.dealings(view, play.display.hero, number), details):
                rows += [note(f"The {find.kind} in the {view.rooms[find.room].name}"), *offers]
        return rows

    if entries():
        play.app.push(OfferMenu(play, lambda: f"Dealings for {_who(play)}", entries, "agrees"))
    else:
        play.hint = "No merchant, artifact, stranger or switch has been found on this floor."


def choose_skill(play: Play) -> None:
    offers = menus.skills(play.view, play.display.hero)
    if rows := [map_entry(play, offer, offer.title) for offer in offers]:
        play.app.push(MapMenu(play, f"{play.display.unit.name}'s skills", rows, "uses"))
    else:
        play.hint = f"{play.display.unit.name} has no skill that takes an order. @ lists them all."


def heal(play: Play) -> None:
    """Heal the selected hero; or, if that one is unhurt, the one who is worst off."""
    view, unit = play.view, play.display.unit
    if unit.hp == unit.max_hp:
        unit = min((unit, *view.battle.heroes), key=lambda hero: hero.hp / hero.max_hp)
    take(play, menus.quote(view, do.Heal(unit.id)))


def dismiss(play: Play) -> None:
    offer = menus.quote(play.view, do.Dismiss(play.display.hero))
    confirm(play, offer)
