"""Opening doors, and carrying the crystal out by the last of them."""

from attrs import evolve

from crawl_py.expedition import commands as do
from crawl_py.expedition import obvious
from crawl_py.expedition.offers import menus
from crawl_py.expedition.offers.offer import Offer, in_battle
from crawl_py.expedition.screens import wording
from crawl_py.expedition.screens.map_menu import MapMenu, map_entry
from crawl_py.expedition.screens.menus import confirm, take
from crawl_py.expedition.screens.play import Play
from crawl_py.expedition.screens.siege_panel import siege_lines
from crawl_py.expedition.siege import is_due


def _offer(play: Play, door: int) -> Offer:
    return menus.quote(play.view, do.OpenDoor(play.display.hero, door))


def open_next(play: Play) -> None:
    view = play.view
    door = obvious.next_door(view, play.display.hero, play.door)
    if is_due(view):
        offer = menus.quote(view, do.MeetSiege(play.display.hero))
        confirm(play, evolve(offer, text=" ".join([*siege_lines(view), offer.text])))
    elif door is None:
        play.hint = in_battle(view) or _why_no_door(play)
    elif view.doors[door].webbed:
        ask_to_open(play, door)
    else:
        take(play, _offer(play, door))


def _why_no_door(play: Play) -> str:
    if play.view.exit:
        return "No more doors will open. > lifts the crystal."
    if play.view.found("switch"):
        return "The gate is barred. t throws the switch."
    return next((_offer(play, door).closed for door in play.view.doors), "No door is left.")


def ask_to_open(play: Play, door: int) -> None:
    play.door = None if _offer(play, door).closed else door
    confirm(play, _offer(play, door))


def choose_door(play: Play) -> None:
    view, rows = play.view, []
    if not (view.doors and view.calm) or is_due(view):
        open_next(play)
        return
    for number in obvious.doors_in_order(view, play.display.hero):
        door = view.doors[number]
        text = f"{view.rooms[door.room].name}: {wording.door_name(door)}"
        rows.append(map_entry(play, _offer(play, number), text, door.cells, door.cells[0]))
    play.app.push(MapMenu(play, "Open which door?", rows, "opens", again="o"))


def leave_floor(play: Play) -> None:
    """The next thing that leaving takes: lifting the crystal, making for the exit, or going."""
    view, hero = play.view, play.display.hero
    leave, escort = (menus.quote(view, order(hero)) for order in (do.Leave, do.Escort))
    if not view.crystal.bearer:
        confirm(play, menus.quote(view, do.Lift(hero)), lambda: _escort(play))
    elif not leave.closed:
        take(play, leave)
    elif not all(m.standing and m.standing.kind == "escort" for m in view.members.values()):
        take(play, escort)
    else:
        play.hint = f"{leave.closed} Space moves the party on."


def _escort(play: Play) -> None:
    if play.view.crystal.bearer and not play.view.ending:
        play.do(do.Escort(play.display.hero))


def crystal_orders(play: Play) -> None:
    offers = menus.crystal(play.view, play.display.hero)
    rows = [map_entry(play, offer, offer.title) for offer in offers]
    play.app.push(MapMenu(play, f"The crystal, and {play.display.unit.name}", rows, "orders"))
