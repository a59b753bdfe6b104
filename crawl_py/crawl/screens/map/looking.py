"""Looking around with x."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from string import ascii_letters

from crawl_py.content.places import Terrain
from crawl_py.core.words import a, sentence
from crawl_py.crawl.assist.activities import Travel
from crawl_py.crawl.assist.exclusions import excluded
from crawl_py.crawl.screens.info.descriptions import charge_note, describe_cell
from crawl_py.crawl.screens.map.creature_list import condition
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.screens.targeting.cursor import CursorScreen
from crawl_py.crawl.view import View
from crawl_py.geometry.point import Point, bearing
from crawl_py.geometry.sight import SIGHT, cells_of
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.widgets import Entry, Menu, Page, note

_FEATURES: Mapping[Key, Callable[[Terrain], object]] = {
    ">": lambda kind: kind.stairs == "down",
    "<": lambda kind: kind.stairs == "up",
    "_": lambda kind: kind.notable and kind.glyph == "_",
    "$": lambda kind: kind.id == "shop",
    "^": lambda kind: kind.trap or kind.snare,
}


def contents(view: View, cell: Point) -> str:
    things = []
    for figure in view.board.figures:
        if figure.at == cell:
            facts = ", ".join([f"{figure.hp}/{figure.max_hp} HP", *condition(view, figure)])
            things.append("you" if figure.id == view.hero.id else f"{a(figure.name)} ({facts})")
    things += [view.content.clouds[view.clouds[cell]].name] if cell in view.clouds else []
    things += [view.content.item_name(item) for item in view.items.get(cell, ())]
    things += ["a corpse"] if cell in view.board.corpses else []
    is_attacked = any(cell in figure.marks for figure in view.board.figures)
    things += ["marked for an attack"] if is_attacked else []
    things += ["about to blow"] if cell in view.venting else []
    things += [charge_note(view, charge) for charge in view.charges_on(cell)]
    things += [view.chart_of(view.place).sign(cell) or view.grid[cell].name]
    things += ["excluded from travel"] if cell in excluded(view) else []
    waypoints = view.preferences.waypoints
    things += [f"waypoint {w.number}" for w in waypoints if (w.place, w.cell) == (view.place, cell)]
    return sentence("; ".join(things)) + "."


def show_description(play: Play, cell: Point, view: View | None = None) -> None:
    play.app.push(Page(play.app, *describe_cell(view or play.view, play.game.saga, cell)))


class Looking(CursorScreen):
    def __init__(self, play: Play, radius: int | None = SIGHT + 1) -> None:
        super().__init__(play, play.view.hero.at, radius)

    def draw(self, console: Console) -> None:
        keys = "v describes, + - cycle creatures, * / items, . walks there, Esc closes"
        prompt = contents(self.view, self.cell)
        self.play.draw_with(console, [(prompt, "white"), self.play.key_row(keys)], self.cursor())

    def press(self, key: Key) -> None:
        view = self.view
        if key in ("escape", "x", "X", " "):
            self.play.app.pop()
        elif key == "v":
            show_description(self.play, self.cell, view)
        elif key in (".", "enter", ","):
            self.travel()
        elif key in _FEATURES:
            found = self._within_reach(cells_of(view.grid.where(_FEATURES[key])))
            self.cycle(sorted(found, key=lambda cell: not view.grid[cell].notable))
        elif key in ("*", "/"):
            self.cycle(self._within_reach(view.items), 1 if key == "*" else -1)
        else:
            self.steer(key)

    def confirm(self) -> None:
        is_creature = any(figure.at == self.cell for figure in self.view.board.figures)
        self.press("v" if is_creature else ".")

    def _within_reach(self, cells: Iterable[Point]) -> list[Point]:
        return sorted(filter(self.is_within_radius, cells), key=self.view.distance)

    def travel(self) -> None:
        self.play.app.pop()
        self.play.begin(Travel(self.cell))


def inspect_floor(play: Play) -> None:
    play.game.say(contents(play.view, play.view.hero.at).replace("You; ", "Here: ", 1))


def _is_landmark(terrain: Terrain) -> bool:
    return bool(terrain.stairs or terrain.notable or terrain.opens_to or terrain.trap)


def list_in_view(play: Play) -> None:
    view = play.view
    in_sight = sorted((c for c in view.items if c in view.outlook.seen), key=view.distance)
    stairs = [cell for cell in sorted(view.outlook.seen) if _is_landmark(view.grid[cell])]
    cells = dict.fromkeys([*(figure.at for figure in view.others), *in_sight, *stairs])
    entries = [
        Entry(
            key,
            f"{bearing(view.hero.at, cell):<17}{contents(view, cell)}",
            partial(show_description, play, cell),
        )
        for key, cell in zip(ascii_letters, cells, strict=False)
    ]
    entries = entries or [note("Nothing of note is in view.")]
    play.app.push(Menu(play.app, "In view", lambda: entries, "describes", stays_open=True))
