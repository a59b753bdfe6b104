"""The keys for stairs, doors and going to another level."""

from functools import partial
from string import ascii_lowercase
from typing import Literal

from crawl_py.engine.commands import CloseDoor, TakeStairs
from crawl_py.pilot.activities import Journey
from crawl_py.ui.keys import STEPS
from crawl_py.ui.play import Play, Prompt
from crawl_py.ui.widgets import Entry, Menu


def use_stairs(play: Play, direction: Literal["up", "down"]) -> None:
    if play.view.grid[play.view.hero.at].stairs != direction:
        key = "<" if direction == "up" else ">"
        play.hint = f"G, then {key}, walks to the nearest stairs {direction} and takes them."
    play.do(TakeStairs(play.hero, direction))


def choose_destination(play: Play) -> None:
    view = play.view
    depth = view.place.below_surface(view.content)

    def entry(key: str, text: str, goal: int) -> Entry:
        return Entry(key, text, partial(play.begin, Journey(goal)))

    entries = [entry(">", "one level down", depth + 1), entry("<", "one level up", depth - 1)]
    entries.append(entry("0", "the surface", 0))
    levels = sorted((place.below_surface(view.content), place) for place in view.visited)
    for key, (goal, place) in zip(ascii_lowercase, levels, strict=False):
        entries.append(entry(key, place.title(view.content) + " (here)" * (goal == depth), goal))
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
