"""What can be done just now, and with which key."""

from collections.abc import Iterator, Sequence

from crawl_py.core.words import counted
from crawl_py.expedition import commands as do
from crawl_py.expedition import siege
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.offers import menus
from crawl_py.expedition.offers.floor import hint_lines, unrest_text
from crawl_py.expedition.offers.offer import Offer
from crawl_py.expedition.offers.party import level_price
from crawl_py.expedition.screens import wording
from crawl_py.expedition.screens.panel import WIDTH
from crawl_py.expedition.screens.panel_rows import clipped
from crawl_py.expedition.screens.siege_panel import fronts_in_words
from crawl_py.expedition.tactics.board import Unit
from crawl_py.expedition.view import View
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import packed

_WIDTH = 80
_DEALERS = ("stranger", "merchant", "artifact", "switch")


def any_open(offers: Sequence[Offer]) -> bool:
    return any(not offer.closed for offer in offers)


def can_level(view: View) -> list[int]:
    prices = {hero: level_price(member) for hero, member in view.members.items()}
    return [hero for hero, price in prices.items() if price and price <= view.stores.food]


def can_power(view: View) -> int:
    dark = sum(not room.powered for room in view.rooms.values())
    return min(dark, view.free_dust // catalogue().economy.room_dust)


def can_build(view: View, hero: int) -> bool:
    return any(any_open(menus.modules(view, hero, room)) for room in view.rooms)


def dealers(view: View) -> list[int]:
    """The strangers, merchants, artifacts and switches found so far, the latest first."""
    known = (n for n, find in view.finds.items() if find.room in view.rooms)
    return [n for n in known if view.finds[n].kind in _DEALERS][::-1]


def agenda(view: View, hero: int, door: int | None) -> list[Row]:
    """The panel's list of things to do, shown while no foe is about."""
    rows: list[Row] = []
    for key, text in _suggestions(view, hero, door):
        rows.append([(f"{key or ' '} ", "key"), (text, "value" if key else "label")])
    return rows or [[]]


def _suggestions(view: View, hero: int, door: int | None) -> Iterator[tuple[str, str]]:
    if siege.is_due(view):
        yield "o", "Meet the siege"
        for place, band in fronts_in_words(view):
            yield from (("", place), ("", clipped(f" {band}", WIDTH - 2)))
        yield "P", "Post a hero at a front"
    elif door:
        room, more = view.doors[door].room, len(view.doors) - 1
        gains = view.door_yield(room)
        yield "o", f"Open the {wording.door_name(view.doors[door])}"
        yield "", f"+{gains.food} Food, +{gains.industry} Industry"
        yield from (("", clipped(line, WIDTH - 2)) for line in hint_lines(view, door))
        yield "", unrest_text(view, room)
        yield from [("O", counted(more, "other door"))] if more else ()
    seers = [hero for hero in view.battle.heroes if "shadowsense" in hero.kit.by_id]
    if spent := [hero for hero in view.battle.heroes if hero.acted]:
        yield "", f"Space readies {spent[0].name} again"
    elif view.humming and seers:
        yield _rune_hunt(view, hero, max(seers, key=lambda seer: seer.id == hero))
    if count := can_power(view):
        yield "p", f"Power {counted(count, 'room')}"
    if can_build(view, hero):
        yield "b", "Build"
    if ready := can_level(view):
        yield "L", f"Level up {view.hero(ready[0]).name if len(ready) == 1 else 'a hero'}"
    if kinds := [view.finds[find].kind for find in dealers(view)]:
        names = ", ".join(dict.fromkeys(kinds))
        yield "t", names.capitalize() if len(names) <= 28 else f"{kinds[0].capitalize()} and others"
    if view.progress.pack:
        yield "i", f"{len(view.progress.pack)} gear in the pack"
    if view.exit and not siege.is_due(view):
        yield ">", "Lift the crystal and leave"


def _rune_hunt(view: View, hero: int, seer: Unit) -> tuple[str, str]:
    """The key is offered only when pressing it would find the rune."""
    near = view.runes_in_reach(seer)
    room = view.rooms[(near or view.humming)[0]].name
    if near and seer.id == hero:
        return str(list(seer.kit.by_id).index("shadowsense") + 1), f"Find the {room}'s rune"
    return "", f"Rune: Tab to {seer.name}" if near else f"Rune in {room}: too far"


def keys(view: View, unit: Unit, done: Sequence[int]) -> str:
    """The bottom row: the keys that matter most at this moment."""
    if view.calm:
        hints = [
            "o siege" if siege.is_due(view) else "o door" if view.doors else "> leave",
            "Tab hero",
            "1-6 abilities",
            "P post",
            "@ hero's page",
            "x look",
        ]
    else:
        hints = list(_battle_keys(view, unit, done))
    return f"{packed(hints, _WIDTH - len('  ? help'))[0]}  ? help"


def _battle_keys(view: View, unit: Unit, done: Sequence[int]) -> Iterator[str]:
    if view.crystal.bearer and not menus.quote(view, do.Leave(unit.id)).closed:
        yield "> LEAVES THE FLOOR"
    elif view.crystal.carried is not None and not view.crystal.bearer:
        yield "c lifts the crystal"
    if all(not hero.can_act or hero.id in done for hero in view.battle.heroes):
        yield "All have acted: Space ends the phase"
    elif not view.battle.foes and not view.crystal.bearer:
        yield "None in sight: F makes for the crystal, Space waits"
    else:
        yield "Space ends phase"
    if view.battle.board.grip_on(unit) == "engaged" and unit.can_act:
        yield "Engaged: moving costs the ability"
    if unit.hp * 2 <= unit.max_hp and not (offer := menus.quote(view, do.Heal(unit.id))).closed:
        yield f"H heals ({offer.price})"
    yield from ["u undo"] if view.battle.undo else ()
    yield from ["a skill"] if any_open(menus.skills(view, unit.id)) else ()
    yield from ["1-6 ability"] if unit.can_act else ()
    yield from ("Tab hero", "arrows move", "f fight", ". done", "x look")
