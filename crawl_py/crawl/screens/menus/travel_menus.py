"""The keys for stairs, altars, shops, doors and going to another level."""

from functools import partial
from string import ascii_uppercase
from typing import Literal

from attrs import evolve

from crawl_py.core.words import sentence
from crawl_py.crawl.assist import discoveries
from crawl_py.crawl.assist.activities import TravelToLevel
from crawl_py.crawl.commands import CloseDoor, Move, TakeStairs
from crawl_py.crawl.messages.ways import way_lines
from crawl_py.crawl.screens.menus.god_pages import show_altar
from crawl_py.crawl.screens.menus.shop import show_shop
from crawl_py.crawl.screens.menus.waypoints import waypoint_labels
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.ui.keys import STEPS, Key
from crawl_py.ui.paint import packed, wrapped
from crawl_py.ui.prompts import LinePrompt, Prompt
from crawl_py.ui.widgets import Entry, Menu, lettered, note


def use_stairs(play: Play, direction: Literal["up", "down"]) -> None:
    view, underfoot = play.view, play.view.grid[play.view.hero.at]
    if god := next((god for god in view.content.gods.values() if god.altar == underfoot.id), None):
        show_altar(play, god)
    elif view.wares is not None:
        show_shop(play)
    else:
        play.do(TakeStairs(play.hero, direction))


def choose_destination(play: Play) -> None:
    """Ask for a waypoint, or a branch and then a depth. < and > go one level up or down at once."""
    view, content = play.view, play.view.content
    branches = _branches_by_key(view)
    # With the rune, 0 is the way out whatever else it was, as the messages say.
    waypoints = {
        str(w.number): w for w in view.preferences.waypoints if w.number or not view.has_rune
    }

    def answer(key: Key) -> None:
        last = play.last_journey
        if key == ">":
            _go_down(play)
        elif key == "<":
            _go(play, view.route.above(view.place))
        elif key in waypoints:
            _go(play, waypoints[key].place, waypoints[key].cell)
        elif key == "0":
            _go(play, None)
        elif key in ("enter", "tab") and last:
            play.begin(TravelToLevel(last.goal, cell=last.cell))
        elif key in ("?", "*"):
            _list_levels(play)
        elif key == "_":
            play.bindings["_"](play)
        elif key.upper() in branches or key in ("enter", "."):
            _ask_depth(play, branches.get(key.upper(), view.place.branch))
        elif key.isdecimal():
            play.hint = "You have no such waypoint. Ctrl-W sets one."
        else:
            play.hint = "You know no such branch. Ctrl-O lists them."

    choices = [f"{key} {content.branches[branch].name}" for key, branch in branches.items()]
    choices += ["> down", "< up", *([] if "0" in waypoints else ["0 surface"])]
    choices += [*waypoint_labels(view, waypoints.values()), "? lists"]
    if last := play.last_journey:
        choices.append(f"Enter {last.goal.title(content) if last.goal else 'surface'}")
    rows = packed(["Where to?", *choices], play.app.console.width)
    play.app.push(Prompt(play, rows, answer))


def _branches_by_key(view: View) -> dict[str, str]:
    """The known branches. Letters are dealt to all, so that none changes as more are found."""
    known = {place.branch for place in discoveries.levels_seen(view)}
    known |= discoveries.branches_found(view) | {portal.branch for portal in view.portals}
    keys: dict[str, str] = {}
    for branch in sorted(view.content.branches.values(), key=lambda each: bool(each.portal)):
        letters = (c for c in branch.name.upper() + ascii_uppercase if c in ascii_uppercase)
        keys[next((letter for letter in letters if letter not in keys), "")] = branch.id
    return {key: branch for key, branch in keys.items() if key and branch in known}


def _ask_depth(play: Play, branch: str) -> None:
    view, kind = play.view, play.view.content.branches[branch]
    deepest = max((place.depth for place in view.visited if place.branch == branch), default=1)
    usual = view.place.depth if view.place.branch == branch else deepest
    named = {"": usual, "$": deepest, "^": 1, "<": usual - 1, ">": usual + 1}

    def answer(text: str) -> None:
        depth = int(text) if text.isdecimal() else named.get(text)
        if depth is None or depth > deepest + 1:
            play.hint = f"You know the way to levels 1 to {deepest} of {kind.title}. Choose one."
        else:
            _go(play, Place(branch, depth) if depth else view.route.above(Place(branch, 1)))

    if kind.depth == 1:
        answer("")
    else:
        question = f"Which level of {kind.title}? (Enter {usual}, $ deepest, 0 leaves)"
        play.app.push(LinePrompt(play, question, answer, at_once="$^<>"))


def _go(play: Play, goal: Place | None, cell: Point | None = None) -> None:
    if goal == play.view.place and cell in (None, play.view.hero.at):
        play.game.say("You are already here. G, then >, goes on down.")
    else:
        play.begin(TravelToLevel(goal, cell=cell))


def _go_down(play: Play) -> None:
    view, entries = play.view, []
    for gate in view.route.fork_on(view.place):
        title = sentence(view.content.branches[gate.inner.branch].title)
        entries.append(Entry("", title, partial(_go, play, gate.inner)))
        lines = (f"     {line}" for line in way_lines(view, gate))
        entries += [note(*row) for row in wrapped(lines, play.app.console.width)]
    if entries:
        rows = lettered(entries)
        play.app.push(Menu(play.app, "Which way? One closes the other", lambda: rows, "travels"))
    else:  # With no level below, travel says that it knows no way down.
        _go(play, view.route.below(view.place) or evolve(view.place, depth=view.place.depth + 1))


def _list_levels(play: Play) -> None:
    view = play.view
    entries = lettered(
        Entry("", place.title(view.content), partial(_go, play, place))
        for place in discoveries.levels_seen(view)
    )
    play.app.push(Menu(play.app, "Travel where?", lambda: entries, "travels"))


def use_door(play: Play, *, opening: bool) -> None:
    view, state = play.view, "closed" if opening else "open"

    def is_door(step: Point) -> bool:
        terrain = view.grid[view.hero.at.plus(step)]
        return bool(terrain.opens_to if opening else terrain.closes_to)

    def use(step: Point) -> None:
        if is_door(step):
            play.do((Move if opening else CloseDoor)(play.hero, step))
        else:
            play.game.say(f"No {state} door is there. Choose a side with a door.")

    def answer(key: Key) -> None:
        if key in STEPS:
            use(STEPS[key])

    steps = list(filter(is_door, view.board.metric.steps))
    if len(steps) > 1:
        question = f"{'Open' if opening else 'Close'} the door in which direction?"
        play.app.push(Prompt(play, [question], answer, "target"))
    elif steps:
        use(steps[0])
    else:
        play.game.say(f"No {state} door is beside you. Stand next to one.")
