"""Looking around with x, and over the whole level with X."""

from functools import partial
from string import ascii_letters

from tcod.console import Console

from crawl_py.core.words import a, sentence
from crawl_py.engine.view import View
from crawl_py.geometry.point import Point, bearing
from crawl_py.geometry.sight import SIGHT, cells_of
from crawl_py.pilot.activities import Travel
from crawl_py.ui.cursor import CursorScreen
from crawl_py.ui.descriptions import describe_cell
from crawl_py.ui.keys import Key
from crawl_py.ui.mapview import draw_map
from crawl_py.ui.paint import write
from crawl_py.ui.panel import condition
from crawl_py.ui.play import Play
from crawl_py.ui.widgets import Entry, Menu, Page, note

_FIXTURES = {"_": "_", "$": "|"}  # Altars and shops, by their glyphs.
_STAIRS = {">": "down", "<": "up"}


def contents(view: View, cell: Point) -> str:
    things = []
    for figure in view.board.figures:
        if figure.at == cell:
            facts = ", ".join([f"{figure.hp}/{figure.max_hp} HP", *condition(view, figure)])
            things.append("you" if figure.id == view.hero.id else f"{a(figure.name)} ({facts})")
    things += [view.content.clouds[view.clouds[cell]].name] if cell in view.clouds else []
    things += [view.content.item_name(item) for item in view.items.get(cell, ())]
    things += ["a corpse"] if cell in view.board.corpses else []
    things += ["marked for an attack"] if cell in view.marked else []
    return sentence("; ".join([*things, view.grid[cell].name])) + "."


def show_description(play: Play, cell: Point) -> None:
    play.app.push(Page(play.app, *describe_cell(play.view, play.game.saga, cell)))


class Looking(CursorScreen):
    def __init__(self, play: Play, radius: int | None = SIGHT + 1) -> None:
        super().__init__(play, play.view.hero.at, radius)

    def draw(self, console: Console) -> None:
        keys = "v describes, + - cycle, . walks there, Esc closes"
        prompt = contents(self.play.view, self.cell)
        self.play.draw_with(console, [(prompt, "white"), (keys, "cyan")], self.cursor())

    def press(self, key: Key) -> None:
        view = self.play.view
        if key in ("escape", "x", "X", " "):
            self.play.app.pop()
        elif key == "v":
            show_description(self.play, self.cell)
        elif key in (".", "enter", ","):
            self.play.app.pop()
            self.play.begin(Travel(self.cell))
        elif key in _STAIRS:
            stairs = cells_of(view.grid.where(lambda kind: kind.stairs == _STAIRS[key]))
            near = [cell for cell in stairs if view.distance(cell) <= (self.radius or 1000)]
            self.cycle(sorted(near, key=lambda c: (not view.grid[c].notable, view.distance(c))))
        elif key in _FIXTURES:
            found = cells_of(
                view.grid.where(lambda kind: kind.notable and kind.glyph == _FIXTURES[key])
            )
            self.cycle([cell for cell in found if view.distance(cell) <= (self.radius or 1000)])
        else:
            self.steer(key)


class LevelMap(Looking):
    def __init__(self, play: Play) -> None:
        super().__init__(play, radius=None)

    def draw(self, console: Console) -> None:
        view, size = self.play.view, Point(console.width, console.height - 2)

        def middle(cursor: int, span: int, extent: int) -> int:
            """Scroll only as far as the level's own edges."""
            return (
                extent // 2 if span >= extent else min(max(cursor, span // 2), extent - span // 2)
            )

        centre = Point(*map(middle, self.cell, size, (view.grid.width, view.grid.height)))
        draw_map(console, size, view, centre, self.cursor(), self.play.app.unicode)
        where = f"{view.place.title(view.content)}: {contents(view, self.cell)}"
        write(console, 0, size.y, where, "white")
        keys = "< > stairs   _ altars   $ shops   . walks there   v describes   Esc closes"
        write(console, 0, size.y + 1, keys, "cyan")


def list_in_view(play: Play) -> None:
    view = play.view
    in_sight = sorted((c for c in view.items if c in view.outlook.seen), key=view.distance)
    stairs = [cell for cell in sorted(view.outlook.seen) if view.grid[cell].stairs]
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
