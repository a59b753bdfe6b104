"""The main screen's picture: the map with its animations, the panel and the log."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import evolve

from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.crawl.game import Game
from crawl_py.crawl.screens.map import boss_bar, panel
from crawl_py.crawl.screens.map.animation import frames_for, hit_marks
from crawl_py.crawl.screens.map.god_marks import god_marks
from crawl_py.crawl.screens.map.layout import Layout
from crawl_py.crawl.screens.map.log_pane import LogPane
from crawl_py.crawl.screens.map.mapview import draw_map
from crawl_py.crawl.screens.map.preview import NO_PREVIEW, AttackPreview
from crawl_py.crawl.screens.map.sidebar import Sidebar
from crawl_py.crawl.screens.targeting.consequences import standing_threats
from crawl_py.crawl.view import View
from crawl_py.engine.events import Event
from crawl_py.geometry.point import Point
from crawl_py.ui.app import LEAST_HEIGHT, App
from crawl_py.ui.console import Console
from crawl_py.ui.game_screen import GameScreen
from crawl_py.ui.key_rows import own_key_row
from crawl_py.ui.keys import Key
from crawl_py.ui.map_drawing import Overlay
from crawl_py.ui.paint import Line
from crawl_py.ui.viewport import Viewport, cell_width

with deferred_imports():
    from crawl_py.crawl.screens import spoken


class GamePicture(GameScreen[Game]):
    """It draws, and knows what is drawn where. `Play` adds the keys and the commands."""

    def __init__(
        self, app: App, game: Game, bindings: Mapping[Key, Callable[[Any], object]]
    ) -> None:
        super().__init__(app, game, bindings)
        self.frames: list[Overlay] = []  # Of an animation, which is drawn over `_before`.
        self.log_pane = LogPane(self)
        self._panel, self._sidebar = panel.Panel(), Sidebar()
        # By the console's size, since watchers' pictures are drawn at theirs.
        self._panel_rows: dict[tuple[int, int], panel.PanelRows] = {}
        self._before: View = game.view
        self._hits: tuple[int, Overlay] = 0, {}  # The time of the last ones, and their marks.

    @property
    def view(self) -> View:
        return self.game.view

    def animate(self, before: View, events: Sequence[Event]) -> None:
        options, view = self.app.options, self.view
        if options.animations and not options.screen_reader and before.place == view.place:
            self._before, self.frames = before, frames_for(before, events)
            self._hits = view.time, hit_marks(view, events)

    @property
    def layout(self) -> Layout:
        return Layout.of(self.app.console.size, cell_width(self.app))

    @property
    def viewport(self) -> Viewport:
        """Where the map's cells are on the screen."""
        return self.layout.viewport(self.view)

    @property
    def drawn_panel(self) -> panel.PanelRows:
        return self._panel_rows.get(self.app.console.size, panel.PanelRows())

    def cell_at(self, x: int, y: int) -> Point | None:
        """The cell that is on the map there, or that of the creature on that row of the panel."""
        left, creatures = self.layout.panel_x, self.drawn_panel.creatures
        if left <= x < left + panel.width_for(self.app.console.size[0]):
            return dict(enumerate(creatures, panel.LIST_TOP)).get(y)
        is_covered = y < boss_bar.ROWS and boss_bar.hellspider_in(self.view)
        cell = None if is_covered else self.viewport.cell_at(x, y)
        return cell if cell and cell in self.view.grid else None

    def key_row(self, text: str) -> Line:
        """For a preview or a cursor above this screen, with its keys as the player has them."""
        return own_key_row(self.app, text)

    def draw_with(
        self,
        console: Console,
        prompt: Sequence[Line],
        overlay: Overlay | None = None,
        preview: AttackPreview = NO_PREVIEW,
    ) -> None:
        """Draw the whole screen, with temporary rows under the log and marks on the map.

        A god's marks lie around the cell from which the attack in the `preview` would be made.
        """
        view = self.view
        if preview.threats is None and view.foes:
            preview = evolve(preview, threats=standing_threats(view, self.game.saga))
        if self.app.options.screen_reader:
            self.draw_panel(console, 0, LEAST_HEIGHT, preview)
            noise = self.game.chronicle.noise
            spoken.draw(console, view, prompt, overlay or {}, preview, self.game.saga, noise)
            return
        layout = self.layout
        self._draw_map(console, layout, overlay, preview)
        layout.draw_rules(console)
        drawn = self.draw_panel(console, layout.panel_x, layout.cells.y, preview)
        self._panel_rows[console.size] = drawn
        self.log_pane.draw(console, layout.log_top, prompt)

    def _draw_map(
        self, console: Console, layout: Layout, overlay: Overlay | None, preview: AttackPreview
    ) -> None:
        shown, overlay = (self._before, self.frames[0]) if self.frames else (self.view, overlay)
        ground = god_marks(shown, preview.cell or shown.hero.at)
        if her := boss_bar.hellspider_in(shown):
            ground |= boss_bar.ground_glyphs(shown, her, self.game.saga, self.app)
        if overlay is None and self._hits[0] == shown.time:
            overlay = self._hits[1]
        draw_map(console, layout.viewport(shown), shown, overlay or {}, self.app.unicode, ground)
        if her:
            boss_bar.draw(console, layout.map_columns, her, self.game.saga, preview)

    def draw_panel(
        self, console: Console, x: int, height: int, preview: AttackPreview
    ) -> panel.PanelRows:
        if self.app.options.screen_reader:
            return panel.PanelRows()
        view, noise = self.view, self.game.chronicle.noise
        listed = self._panel.draw(console, x, height, view, noise, preview)
        beside = self._sidebar.draw(console, x, height, view, len(listed))
        return panel.PanelRows(listed, [*panel.attack_buttons(x), *beside])
