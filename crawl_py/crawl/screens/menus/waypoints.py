"""Ctrl-W, which numbers a cell so that G and that digit travel there."""

from collections.abc import Iterable
from string import digits

from crawl_py.crawl.commands import SetWaypoints
from crawl_py.crawl.rules.hero.preferences import Waypoint
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import packed
from crawl_py.ui.prompts import Prompt


def waypoint_labels(view: View, waypoints: Iterable[Waypoint]) -> list[str]:
    return [f"{point.number} {point.place.title(view.content)}" for point in waypoints]


def ask_to_set_waypoint(play: Play, place: Place, cell: Point) -> None:
    old = play.view.preferences.waypoints
    labels = waypoint_labels(play.view, old)
    listing = packed(["Waypoints:", *labels], play.app.console.width) if old else []

    def other_than(key: Key) -> tuple[Waypoint, ...]:
        return tuple(point for point in old if str(point.number) != key)

    def delete(key: Key) -> None:
        play.do(SetWaypoints(play.hero, () if key == "*" else other_than(key)))

    def answer(key: Key) -> None:
        if key in tuple(digits):
            play.do(SetWaypoints(play.hero, (*other_than(key), Waypoint(int(key), place, cell))))
        elif key in ("d", "D") and old:
            question = "Delete which waypoint? (* deletes all, Esc cancels)"
            play.app.push(Prompt(play, [*listing, question], delete))
        else:
            play.hint = "A waypoint's number is a digit. Ctrl-W asks again."

    question = (
        f"Which number for this waypoint? (0 to 9{', d deletes' if old else ''}, Esc cancels)"
    )
    play.app.push(Prompt(play, [*listing, question], answer))
