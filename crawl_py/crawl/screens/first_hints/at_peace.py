"""The hints for when no foe is in view."""

from collections.abc import Collection, Mapping

from crawl_py.crawl.rules.hero.growth import free_spell_levels
from crawl_py.crawl.screens.first_hints.moment import Moment, Wording
from crawl_py.crawl.screens.map.panel import sheet_of
from crawl_py.crawl.screens.reminders import learnable_spells
from crawl_py.crawl.view import View
from crawl_py.geometry.point import COMPASS

_FIRST_TURNS = 5


def sources_of(view: View, found: Collection[str]) -> tuple[object, ...]:
    """All that decides whether a hint is due while no foe is in view. Few steps change it."""
    here = view.hero.at
    return (
        view.grid[here].id, here in view.items, view.wares, view.turn > _FIRST_TURNS,
        view.refinements.offer, found, sheet_of(view),
    )  # fmt: skip


def _refinement(now: Moment) -> str:
    if not now.view.refinements.offer:
        return ""
    return (
        "You have earned a refinement, which changes one of your attacks for good. "
        f"{now.keys.of('+')} shows the choice, and it waits until you make it."
    )


def _shop(now: Moment) -> str:
    if now.view.wares is None:
        return ""
    return (
        f"This is a shop. {now.keys.of('>')} shows its wares, and looking is free. "
        f"You have {now.view.gold} gold."
    )


def _altar(now: Moment) -> str:
    view, keys = now.view, now.keys
    if view.faith:
        return ""
    underfoot = view.grid[view.hero.at].id
    for god in view.content.gods.values():
        if god.altar == underfoot:
            return f"{keys.of('>')} tells what {god.name} gives and asks. You then choose freely."
        if god.altar in now.found:
            return (
                f"An altar (_) lets you join a god, who gives you powers. {keys.of('_')} offers to "
                f"take you to it. There, {keys.of('>')} tells what {god.name} offers."
            )
    return ""


def _rest(now: Moment) -> str:
    view, keys = now.view, now.keys
    if view.hero.hp >= view.hero.max_hp and view.mp >= view.max_mp:
        return ""
    return (
        f"No foe is in view, so press {keys.of('5')} to rest until your health and magic are "
        f"full. Then {keys.of('o')} explores on."
    )


def _memorise(now: Moment) -> str:
    view = now.view
    if not (spells := learnable_spells(view)):
        return ""
    free = free_spell_levels(view.content, view.character.level, view.talent, view.book)
    name = next((spell.name for spell in spells if spell.level <= free), "")
    return name and (
        f"You can learn {name} now. Press {now.keys.of('M')} and choose it from your library. "
        f"{now.keys.of('z')} then casts it."
    )


def _stairs(now: Moment) -> str:
    view, keys = now.view, now.keys
    if view.grid[view.hero.at].stairs == "down":
        return f"These stairs lead down, to harder foes. Press {keys.of('>')} to take them."
    if "stairs-down" not in now.found:
        return ""
    return (
        f"Stairs (>) lead down, to harder foes. Explore with {keys.of('o')} first, to grow "
        f"stronger. Then {keys.of('G')}, then >, walks to the stairs and takes them."
    )


def _pick_up(now: Moment) -> str:
    view = now.view
    if not (pile := view.items.get(view.hero.at)):
        return ""
    name = view.content.item_name(pile[0])
    return f"{now.keys.of('g', ',')} picks up {name}, and {now.keys.of('i')} lists your pack."


def _unknown_item(now: Moment) -> str:
    if not (unknown := now.carried(lambda kind: kind.is_disguise)):
        return ""
    return (
        "You learn what a potion or a scroll is by using one, best with no foe near. "
        f"{now.how_to_use(next(iter(unknown)))}."
    )


def _explore(now: Moment) -> str:
    keys = now.keys
    if now.view.turn > _FIRST_TURNS:
        return ""
    straight, diagonal = (
        " ".join(keys.toward(COMPASS[way]) for way in ways.split())
        for ways in ("w s n e", "nw ne sw se")
    )
    if straight == "Left Down Up Right":
        straight = "The arrows"
    return (
        f"You are the @. {straight} step, and {diagonal} go diagonally. Press {keys.of('o')} to "
        "explore until something turns up. The main menu has lessons."
    )


# The most urgent come first. The ids are stored.
AT_PEACE: Mapping[str, Wording] = {
    "explore": _explore,
    "refinement": _refinement,
    "shop": _shop,
    "rest": _rest,
    "altar": _altar,
    "memorise": _memorise,
    "stairs": _stairs,
    "pick-up": _pick_up,
    "unknown-item": _unknown_item,
}
