"""The map of a whole level, this one or another, for travel, exclusions and waypoints."""

from crawl_py.crawl.assist import discoveries, exclusions
from crawl_py.crawl.assist.activities import TravelToLevel
from crawl_py.crawl.commands import SetExclusions
from crawl_py.crawl.screens.map.looking import Looking, contents
from crawl_py.crawl.screens.map.mapview import draw_map
from crawl_py.crawl.screens.menus.waypoints import ask_to_set_waypoint
from crawl_py.crawl.screens.play import Play
from crawl_py.crawl.view import View
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.geometry.sight import cells_of
from crawl_py.ui.console import Console
from crawl_py.ui.key_names import KeyNames
from crawl_py.ui.key_rows import write_key_rows
from crawl_py.ui.keys import Key
from crawl_py.ui.map_drawing import Glyph
from crawl_py.ui.paint import Line, write
from crawl_py.ui.viewport import Viewport, cell_width, switch_cells

_FINDING_KEYS = "<>_$IW"


class LevelMap(Looking):
    key_context = "map"
    wheel_keys = ("shift-up", "shift-down")

    def __init__(self, play: Play, place: Place | None = None, cell: Point | None = None) -> None:
        super().__init__(play, radius=None)
        self.place, self.cell = place or play.view.place, cell or self.cell
        self._held_centre: Point | None = None  # The map must not slide under the pointer.

    @property
    def view(self) -> View:
        return discoveries.remembered_view(self.play.view, self.place)

    @property
    def viewport(self) -> Viewport:
        """It follows the cursor, but only as far as the level's own edges."""
        console, grid, width = self.play.app.console, self.view.grid, cell_width(self.play.app)
        size = Point(console.width // width, console.height - 2)

        def middle(cursor: int, span: int, extent: int) -> int:
            if span >= extent:
                return extent // 2
            return min(max(cursor, span // 2), extent - span // 2)

        centre = Point(
            *map(middle, self._held_centre or self.cell, size, (grid.width, grid.height))
        )
        return Viewport.around(centre, size, width)

    def cell_at(self, x: int, y: int) -> Point | None:
        return self.viewport.cell_at(x, y)

    def point_at(self, cell: Point) -> bool:
        self._held_centre = self._held_centre or self.cell
        return super().point_at(cell)

    def draw(self, console: Console) -> None:
        view = self.view
        where = f"{view.place.title(view.content)}: {contents(view, self.cell)}"
        if self.play.app.options.screen_reader:
            cursor = self.cursor() if view is self.play.view else {}
            self.play.draw_with(console, [(where, "white"), self._key_row()], cursor)
            return
        digits = self._waypoint_digits()
        overlay = digits | self.cursor(digits.get(self.cell))
        draw_map(console, self.viewport, view, overlay, self.play.app.unicode)
        write(console, 0, console.height - 2, where, "white")
        write_key_rows(self.play.app, console, 0, console.height - 1, [self._key_row()])

    def _key_row(self) -> Line:
        """The keys that find things are run together to fit, so `key_row` cannot rename them."""
        names = KeyNames(self.play.app.options.keys, context="map")
        own = [names.of(key) for key in _FINDING_KEYS if names.has_key_for(key)]
        finding = ("" if all(len(name) == 1 for name in own) else "/").join(own)
        return self.play.key_row(
            f". travels  {finding} find  e excludes  ^W waypoint  [ ] levels  v describes  Esc"
        )

    def _waypoints(self) -> dict[Point, int]:
        waypoints = self.play.view.preferences.waypoints
        return {point.cell: point.number for point in waypoints if point.place == self.place}

    def _waypoint_digits(self) -> dict[Point, Glyph]:
        """A creature on a waypoint hides its digit."""
        bodies = self.view.board.bodies()
        shown = ((cell, n) for cell, n in self._waypoints().items() if cell not in bodies)
        return {cell: Glyph(str(number), "black", "lightgreen") for cell, number in shown}

    def press(self, key: Key) -> None:
        play, view, self._held_centre = self.play, self.view, None
        if key == "e":
            play.do(SetExclusions(play.hero, exclusions.after_toggling(view, self.cell)))
        elif key == "ctrl-e":
            kept = (zone for zone in view.preferences.exclusions if zone.place != self.place)
            play.do(SetExclusions(play.hero, tuple(kept)))
        elif key == "E":
            self.cycle([zone.centre for zone in exclusions.on_this_level(view)])
        elif key == "ctrl-w":
            ask_to_set_waypoint(play, self.place, self.cell)
        elif key == "W":
            self.cycle(list(self._waypoints()))
        elif key in ("I", "O"):
            self.cycle(sorted(view.items, key=view.distance), 1 if key == "I" else -1)
        elif key in ("[", "]"):
            self._turn_page(1 if key == "]" else -1)
        elif key == "@":
            self.place, self.cell = play.view.place, play.view.hero.at
        elif key == "|":
            switch_cells(play.app)
        elif key == "G" and "G" in play.bindings:
            play.app.pop()
            play.bindings["G"](play)
        else:
            super().press("." if key == ";" else key)

    def _turn_page(self, way: int) -> None:
        """The cursor lands on stairs, so that Enter goes to that level by the shortest way."""
        levels = discoveries.levels_seen(self.play.view)
        index = levels.index(self.place) + way
        if 0 <= index < len(levels):
            self.place = levels[index]
            view, toward = self.view, "up" if way > 0 else "down"
            stairs = cells_of(view.grid.where(lambda kind: kind.stairs == toward))
            middle = Point(view.grid.width // 2, view.grid.height // 2)
            self.cell = view.hero.at if view is self.play.view else min(stairs, default=middle)

    def travel(self) -> None:
        """Close the map and any list that opened it. In a replay, Play is not on the stack."""
        screens = self.play.app.screens
        del screens[screens.index(self.play) + 1 if self.play in screens else -1 :]
        self.play.begin(TravelToLevel(self.place, cell=self.cell))
