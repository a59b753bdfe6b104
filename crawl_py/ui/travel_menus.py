"""The keys for stairs, altars, shops, doors and going to another level."""

from functools import partial
from string import ascii_letters
from typing import Literal

from crawl_py.engine.commands import CloseDoor, TakeStairs
from crawl_py.engine.features import Place
from crawl_py.pilot.activities import Journey
from crawl_py.ui.god_pages import show_altar
from crawl_py.ui.keys import STEPS
from crawl_py.ui.play import Play, Prompt
from crawl_py.ui.shop import show_shop
from crawl_py.ui.widgets import Entry, Menu


def use_stairs(play: Play, direction: Literal["up", "down"]) -> None:
    view, underfoot = play.view, play.view.grid[play.view.hero.at]
    if god := next((god for god in view.content.gods.values() if god.altar == underfoot.id), None):
        show_altar(play, god)
        return
    if view.wares is not None:
        show_shop(play)
        return
    if underfoot.stairs != direction:
        key = "<" if direction == "up" else ">"
        play.hint = f"G, then {key}, walks to the nearest stairs {direction} and takes them."
    play.do(TakeStairs(play.hero, direction))


def choose_destination(play: Play) -> None:
    view, content = play.view, play.view.content

    def entry(key: str, text: str, goal: Place | None) -> Entry:
        return Entry(key, text, partial(play.begin, Journey(goal)))

    entries = [
        entry(">", "one level down", view.place.below(content)),
        entry("<", "one level up", view.place.above(content)),
        entry("0", "the surface", None),
    ]
    levels = sorted(view.visited, key=lambda p: (Place(p.branch, 1).below_surface(content), p))
    for key, place in zip(ascii_letters, levels, strict=False):
        entries.append(entry(key, place.title(content) + " (here)" * (place == view.place), place))
    play.app.push(Menu(play.app, "Travel where?", lambda: entries, "travels"))


def close_door(play: Play) -> None:
    view = play.view
    steps = [s for s in view.board.metric.steps if view.grid[view.hero.at.plus(s)].closes_to]
    if len(steps) > 1:

        def answer(key: str) -> None:
            if key in STEPS:
                play.do(CloseDoor(play.hero, STEPS[key]))

        play.app.push(Prompt(play, ["Close the door in which direction?"], answer))
    elif steps:
        play.do(CloseDoor(play.hero, steps[0]))
    else:
        play.game.say("No open door is beside you.")
