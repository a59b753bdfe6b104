"""Orders that concern a room: power, modules, posts, and going there."""

from functools import partial

from crawl_py.core.words import listed
from crawl_py.expedition import commands as do
from crawl_py.expedition.catalogue import catalogue
from crawl_py.expedition.components import Room
from crawl_py.expedition.offers import menus
from crawl_py.expedition.offers.offer import Offer
from crawl_py.expedition.screens import suggestions, wording
from crawl_py.expedition.screens.map_menu import MapEntry, MapMenu, map_entry
from crawl_py.expedition.screens.menus import about, close_menus
from crawl_py.expedition.screens.moving import go_to
from crawl_py.expedition.screens.play import Play
from crawl_py.expedition.siege import fronts
from crawl_py.expedition.view import View
from crawl_py.geometry.point import DIAMOND, Point


def _tag(room: Room) -> Point:
    """Where a room's letter goes: on its top wall, clear of any door."""
    return room.corner.plus(Point(1, -1))


def _row(view: View, number: int) -> str:
    room, is_front = view.rooms[number], any(front.room == number for front in fronts(view))
    return f"{room.name:<11}{'powered' if room.powered else 'dark'}{', front' * is_front}"


def _offer_row(play: Play, order: do.Power | do.Post) -> MapEntry:
    room = play.view.rooms[order.room]
    return map_entry(
        play, menus.quote(play.view, order), _row(play.view, order.room), label=_tag(room)
    )


def choose_power(play: Play) -> None:
    """Dark rooms come first, the nearest to the crystal's at the top."""
    view = play.view
    if len(view.rooms) == 1:
        play.hint = "The crystal powers its own room, and no other is open."
        return
    hero, others = play.display.hero, list(view.rooms)[1:]
    others.sort(key=lambda n: (view.rooms[n].powered, len(view.way_home(n))))
    rows = [_offer_row(play, do.Power(hero, n, not view.rooms[n].powered)) for n in others]
    # The habit of `pp` must never darken a room.
    again = "enter" if view.rooms[others[0]].powered else "p"
    menu = MapMenu(play, "Power or darken a room", rows, "switches", again)
    menu.selected = 0
    play.app.push(menu)


class BuildMenu(MapMenu):
    """It stays open, so that a room can be fitted out in one go. Tab changes room."""

    def __init__(self, play: Play) -> None:
        super().__init__(play, "", [], "builds")
        view, hero = play.view, play.display.hero
        self.rooms = [n for n, room in view.rooms.items() if room.powered]
        self.more_keys = "Tab next room   " if len(self.rooms) > 1 else ""
        buildable = [n for n in self.rooms if suggestions.any_open(menus.modules(view, hero, n))]
        fit = buildable or self.rooms
        self._show(min(fit, key=lambda n: DIAMOND.distance(view.at(hero), view.rooms[n].centre)))
        self.select_first_open()

    def turn(self, way: int) -> None:
        self._show(self.rooms[(self.rooms.index(self.room) + way) % len(self.rooms)])
        self.select_first_open()

    def _show(self, room: int) -> None:
        view, rows = self.play.view, []
        offers = menus.modules(view, self.play.display.hero, room)
        for module, offer in zip(view.buildable, offers, strict=True):
            size, glyph = catalogue().modules[module].size, catalogue().units[module].glyph
            text = f"{glyph} {offer.title:<15}{size} {offer.price.industry:>2}"
            cells, build = tuple(view.empty_sockets(room, size)[:1]), partial(self._build, offer)
            rows.append(MapEntry(text, about(offer), build, cells, is_open=not offer.closed))
        self.room, self.title, self.rows = room, f"Build in the {view.rooms[room].name}", rows

    def _build(self, offer: Offer) -> None:
        if offer.closed:
            return
        self.play.do(offer.command)
        self._show(self.room)
        if not suggestions.can_build(self.play.view, self.play.display.hero):
            close_menus(self.play)
        elif not self.rows[self.selected].is_open:
            self.select_first_open()  # Else its refusal would read as the order's outcome.


def choose_post(play: Play) -> None:
    view, unit = play.view, play.display.unit
    recall = menus.quote(view, do.Recall(unit.id))
    rows = [] if recall.closed else [map_entry(play, recall, recall.title)]
    rows += [_offer_row(play, do.Post(unit.id, room)) for room in view.rooms]
    play.app.push(MapMenu(play, f"Post {unit.name} where?", rows, "orders"))


def room_text(view: View, number: int) -> str:
    room, data = view.rooms[number], catalogue()
    things = [
        u.name for u in view.battle.board.units.values() if room.holds(u.at) and not u.is_structure
    ]
    things += [data.modules[m.kind].name for m in view.modules.values() if m.room == number]
    things += [f.kind for f in view.finds.values() if f.room == number and f.unit is None]
    things += [wording.door_name(door) for door in view.doors.values() if door.room == number]
    major, minor = (len(view.empty_sockets(number, size)) for size in ("major", "minor"))
    state = f"The {room.name} is {'powered' if room.powered else 'dark'}"
    holds = f" Here: {listed(things)}." if things else ""
    return f"{state}, with {major} major and {minor} minor sockets free.{holds}"


def _middle(view: View, room: Room) -> Point:
    free = [cell for cell in room.cells if view.battle.board.has_room(cell)] or [room.centre]
    return min(free, key=lambda cell: DIAMOND.distance(cell, room.centre))


def travel(play: Play) -> None:
    view = play.view

    def go(room: Room) -> None:
        close_menus(play)
        play.do(go_to(play, _middle(view, room)))

    rows = [
        MapEntry(
            _row(view, n), ((room_text(view, n), "white"),), partial(go, room), label=_tag(room)
        )
        for n, room in view.rooms.items()
    ]
    play.app.push(MapMenu(play, "The rooms", rows, "goes there"))
