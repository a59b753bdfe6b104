"""The main screen: it sends commands, runs activities and shows what came of them."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import evolve
from tcod.console import Console

from crawl_py.crawl.assist.activities import Activity, Explore, Rest, TravelToLevel
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.assist.repeating import LastAction
from crawl_py.crawl.commands import Cast
from crawl_py.crawl.events import RefinementsOffered
from crawl_py.crawl.game import Game
from crawl_py.crawl.screens import reminders, spoken
from crawl_py.crawl.screens.ending import ending_page
from crawl_py.crawl.screens.first_hints.guide import Guide
from crawl_py.crawl.screens.first_hints.moment import Preview
from crawl_py.crawl.screens.info.ledger import show_lessons_of_fight
from crawl_py.crawl.screens.macro_player import MacroPlayer
from crawl_py.crawl.screens.map import boss_bar, panel, sidebar
from crawl_py.crawl.screens.map.animation import frames_for, hit_marks
from crawl_py.crawl.screens.map.god_marks import god_marks
from crawl_py.crawl.screens.map.layout import Layout
from crawl_py.crawl.screens.map.mapview import draw_map
from crawl_py.crawl.screens.map.preview import NO_PREVIEW, AttackPreview
from crawl_py.crawl.screens.menus.refining import show_refinements
from crawl_py.crawl.screens.targeting.consequences import standing_threats
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Answer, Command
from crawl_py.engine.events import Event, Refused
from crawl_py.engine.log import Message
from crawl_py.geometry.point import Point
from crawl_py.trackers.events import FightEnded, HellspiderArrived
from crawl_py.ui import logview
from crawl_py.ui.app import FRAME_SECONDS, LEAST_HEIGHT, App
from crawl_py.ui.buttons import Button
from crawl_py.ui.game_screen import MORE, UNBOUND_KEY, GameScreen
from crawl_py.ui.key_names import KeyNames
from crawl_py.ui.keys import DISMISS, MACRO, Key
from crawl_py.ui.map_drawing import Overlay
from crawl_py.ui.options.filters import LOW_HEALTH, finds_any
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.paint import Line, wrapped, write_lines
from crawl_py.ui.viewport import Viewport, cell_width

if TYPE_CHECKING:
    from crawl_py.crawl.screens.mouse.map_mouse import MapMouse

Binding = Callable[["Play"], object]

SLICE_SECONDS = 0.02
DEEDS = "deeds"  # What the button for the menu of deeds presses. No keyboard has it.
_CONFIRM_CAST = ("f", ".", "enter")  # After a refusal, these would fire the quiver or wait.
_TO_READ = "there is a message to read"
_LOG_ROWS = 7


class Play(GameScreen[Game]):
    def __init__(self, app: App, game: Game, bindings: Mapping[Key, Binding]) -> None:
        super().__init__(app, game, bindings)
        self.last_spell: str | None = None
        self.previous: View | None = None  # The view before the last command that took time.
        self.last_action: Binding | Activity | LastAction | None = None  # What a backtick repeats.
        self.last_journey: TravelToLevel | None = None
        self.last_rest = Rest()
        self.last_search = ""
        self.frames: list[Overlay] = []
        self.macro_player = MacroPlayer(self)
        self.guide: Guide | None = None  # Lessons, scenes and replays have no one-time hints.
        self._guidance: list[Line] = []
        self._last_key = ""
        self._log_at_last_key = logview.end_of(game.log)
        # By the console's size, since watchers' pictures are drawn at theirs.
        self._panel_rows: dict[tuple[int, int], panel.PanelRows] = {}
        self._activity: Activity | None = None
        self._paused: Activity | None = None  # At a forced --more--.
        self._events: Sequence[Event] = ()
        self._before: View = game.view
        self._hits: tuple[int, Overlay] = 0, {}  # The time of the last ones, and their marks.
        self._unread: list[logview.Row] = []  # While there are any, the log is at --more--.
        self._owes_lessons = False  # The page after a fight with the Hellspider follows that.
        self._owes_choice = False  # A new offer of refinements opens once no foe is in view.
        self.hint = reminders.waiting_offer(game.view)

    def end_if_over(self) -> None:
        """A resumed game may have ended on the last turn that its journal holds."""
        if self.view.ending:
            self._end_game([])

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def hero(self) -> int:
        return self.game.hero

    @property
    def idle(self) -> bool:
        busy = self.frames or self._unread or self._activity
        return not (busy or self.view.question or self.view.ending)

    @property
    def key_context(self) -> Context | None:
        return None if self._unread or self.view.question else "game"

    def has_macro(self, key: Key) -> bool:
        return key in self.macro_player.macros and not self.macro_player.is_pressing

    def do(self, order: Command | Stop) -> None:
        """Carry out a command. For a Stop, say why exploring, resting or autofight stopped."""
        if isinstance(order, Stop):
            if order.reason:
                self.game.say(order.reason)
                self._force_more([evolve(self.game.log.messages[-1], count=1)])
            self.macro_player.note_stop(order)
            return
        before, log = self.view, self.game.chronicle.log
        read = logview.end_of(log)
        if not self._activity:
            self.last_action = LastAction.of(before, order) or self.last_action
        self._events = self._carry_out(order)
        if self.view.time != before.time:
            self.previous = before
        if isinstance(order, Cast) and isinstance(self._events[0], Refused):
            self.app.cancel_type_ahead("target", _CONFIRM_CAST)
        self._warn_of_wounds(before)
        if reminder := reminders.new_spells(before, self.view):
            self.game.say(reminder, "good")
        if self.guide:
            self.guide.note(self._events)
        self.animate(before, self._events)
        self.macro_player.note_command(before, self.view, self._events)
        if self.view.ending:
            self._end_game(logview.since(log, read))
        elif fresh := logview.since(log, read):
            self._pause_for_messages(fresh)
        self._owes_choice |= any(isinstance(e, RefinementsOffered) for e in self._events)
        self._offer_choice_if_calm()

    def show_refinements(self) -> None:
        self._owes_choice = False
        show_refinements(self.app, self.view, self.do)

    def _offer_choice_if_calm(self) -> None:
        if self._owes_choice and self.app.screens[-1] is self and not self.view.foes and self.idle:
            self.macro_player.stop(_TO_READ)
            self.show_refinements()

    def resume(self, preview: Callable[[], object]) -> None:
        """Bring a preview back after a turn taken from within it, unless there is more to read.

        Any animation is skipped: a key typed during it would move the hero, not the ghost.
        """
        self.frames = []
        if self.idle:
            preview()

    def refuse(self, cast: Cast, reason: str) -> None:
        """Say why a cast is not possible, without sending it. A backtick tries it again."""
        read = logview.end_of(self.game.log)
        self.last_action, self._events = LastAction.of(self.view, cast), ()
        self.game.say(reason)
        self.app.cancel_type_ahead("target", _CONFIRM_CAST)
        self._pause_for_messages(logview.since(self.game.log, read))

    def begin(self, activity: Activity) -> None:
        self._activity, self._events, self.last_action = activity, (), activity
        if isinstance(activity, TravelToLevel):
            self.last_journey = activity
        self._run_activity()

    def animate(self, before: View, events: Sequence[Event]) -> None:
        options = self.app.options
        if options.animations and not options.screen_reader and before.place == self.view.place:
            self._before, self.frames = before, frames_for(before, events)
            self._hits = self.view.time, hit_marks(self.view, events)

    def _warn_of_wounds(self, before: View) -> None:
        hero = self.view.hero
        if (
            0 < hero.hp < before.hero.hp
            and hero.hp * 100 <= hero.max_hp * self.app.options.hp_warning
        ):
            self.game.say(LOW_HEALTH, "danger")
            self._activity = None

    def _pause_for_messages(self, fresh: Sequence[Message]) -> None:
        """Stop travelling, or wait at --more--, if the new messages call for it."""
        options = self.app.options
        if finds_any(options.runrest_stop_message, fresh):
            self._activity = None
            self.macro_player.stop(_TO_READ)
        rows = logview.rows_of(fresh, self.app.console.width)
        hellspider_came = any(isinstance(event, HellspiderArrived) for event in self._events)
        fight_ended = any(isinstance(event, FightEnded) for event in self._events)
        self._owes_lessons = fight_ended and options.show_more
        needs_pause = hellspider_came or fight_ended or len(rows) > self._log_rows
        if options.show_more and needs_pause:
            self._wait_at_more(rows)
        else:
            self._force_more(fresh)

    def _force_more(self, fresh: Sequence[Message]) -> None:
        """As in DCSS, travel goes on once the message has been read."""
        if finds_any(self.app.options.force_more_message, fresh):
            self._paused = self._activity
            self._wait_at_more(logview.rows_of(fresh, self.app.console.width))

    def _wait_at_more(self, rows: list[logview.Row]) -> None:
        self._activity = None
        self._unread = rows if len(rows) >= self._log_rows else self._latest(self._log_rows - 1)
        self.macro_player.stop(_TO_READ)

    def _end_game(self, fresh: Sequence[Message]) -> None:
        """The morgue is written before the end is shown, so that quitting then loses nothing."""
        self._last_page = ending_page(self.app, self.game)
        self._wait_at_more(logview.rows_of(fresh, self.app.console.width))
        if self.view.ending != "died" or not self._unread:
            self._unread = []
            self._show_last_page()

    def press(self, key: Key) -> None:
        self.frames, self.hint = [], ""
        self._log_at_last_key = logview.end_of(self.game.log)
        if self._activity:
            if key != self._last_key:  # A key held down must not stop what it began.
                self._stop_activity("a key")
        elif self._unread:
            if key in DISMISS:
                self._dismiss_more(everything=key == "escape")
        elif self.view.question:
            if key in ("Y", "n", "N", "escape"):
                self.do(Answer(self.hero, yes=key == "Y"))
                self.hint = "" if key == "Y" else "Very well."
        elif key == DEEDS:
            self._mouse.open_menu()
        elif key.startswith(MACRO):
            self.macro_player.start(key.removeprefix(MACRO))
            self._go_on_with_macro()
            self._last_key = key
        elif binding := self.bindings.get(key):
            self._last_key, earlier = key, self.last_action
            binding(self)
            if self.last_action is not earlier:
                self.last_action = binding  # Repeat the key, not the command that it chose.
        elif key not in DISMISS:
            self.hint = UNBOUND_KEY

    def _stop_activity(self, cause: str) -> None:
        self._activity = None
        self.game.say(f"Stopped by {cause}.")
        self.macro_player.cancel()

    @cached_property
    def _mouse(self) -> "MapMouse":
        from crawl_py.crawl.screens.mouse.map_mouse import MapMouse  # It opens screens over this.

        return MapMouse(self)

    @property
    def takes_orders(self) -> bool:
        return self.idle

    @property
    def is_busy(self) -> bool:
        return bool(self.frames or self._activity)

    def interrupt(self) -> None:
        self.frames = []
        if self._activity:
            self._stop_activity("a click")

    def cell_at(self, x: int, y: int) -> Point | None:
        """The cell that is on the map there, or that of the creature on that row of the panel."""
        left, creatures = self._layout.panel_x, self._drawn_panel.creatures
        if left <= x < left + panel.width_for(self.app.console):
            return dict(enumerate(creatures, panel.LIST_TOP)).get(y)
        is_covered = y < boss_bar.ROWS and boss_bar.hellspider_in(self.view)
        cell = None if is_covered else self.viewport.cell_at(x, y)
        return cell if cell and cell in self.view.grid else None

    @property
    def _drawn_panel(self) -> panel.PanelRows:
        console = self.app.console
        return self._panel_rows.get((console.width, console.height), panel.PanelRows())

    def buttons(self, console: Console) -> list[Button]:
        buttons = list(super().buttons(console))
        if self.takes_orders:
            buttons += self._drawn_panel.buttons
            buttons += self._mouse.buttons() if self.app.is_pointing else []
        return buttons

    def hover(self, x: int, y: int) -> bool:
        return self.takes_orders and self._mouse.hover(x, y)

    def click(self, x: int, y: int) -> None:
        if self._unread:
            self.press(" ")
        elif self.takes_orders:
            self._mouse.click(x, y)

    def right_click(self, x: int, y: int) -> None:
        if self.takes_orders:
            self._mouse.open_menu(self.cell_at(x, y))
        elif not self.idle:
            self.press(" " if self._unread else "escape")

    def wheel(self, way: int) -> None:
        if way < 0 and self.takes_orders:
            self.press("ctrl-p")

    def _go_on_with_macro(self) -> None:
        """Its next key waits for any activity that the last one began."""
        while not self._activity and self.macro_player.has_keys:
            self.macro_player.press_next()

    def _dismiss_more(self, everything: bool) -> None:
        rest = [] if everything else self._unread[self._log_rows - 1 :]
        self._unread = rest if len(rest) > self._log_rows or self._last_page else []
        if self._last_page and not self._unread:
            self._show_last_page()
        elif not self._unread:
            self._activity, self._paused = None if everything else self._paused, None
            if self._owes_lessons:
                self._owes_lessons = False
                show_lessons_of_fight(self.app, self.game)
            self._offer_choice_if_calm()

    @property
    def delay(self) -> float | None:
        if self.frames:
            return FRAME_SECONDS
        return self._step_seconds if self._activity else None

    @property
    def _step_seconds(self) -> float:
        options = self.app.options
        has_own = isinstance(self._activity, Explore) and options.explore_delay >= 0
        return max(0, options.explore_delay if has_own else options.travel_delay) / 1000

    def tick(self) -> None:
        if self.frames:
            del self.frames[0]
        else:
            self._run_activity()
            self._go_on_with_macro()
        self._offer_choice_if_calm()

    def _run_activity(self) -> None:
        """One step if steps are shown, or else as many as fit in a slice of time."""
        deadline = time.monotonic() + (0 if self._step_seconds else SLICE_SECONDS)
        self._step_activity()
        while self._activity and time.monotonic() < deadline:
            self._step_activity()

    def hurry(self) -> None:
        while self._activity:
            self._step_activity()
            self._go_on_with_macro()

    def _step_activity(self) -> None:
        if self._activity:
            order = self._activity.next(self.view, self._events)
            if isinstance(order, Stop):
                self._activity = None
            self.do(order)

    @property
    def _log_rows(self) -> int:
        """The log gains two rows for every eight that the terminal has to spare."""
        return _LOG_ROWS + 2 * (max(0, self.app.console.height - LEAST_HEIGHT) // 8)

    def _latest(self, count: int) -> list[logview.Row]:
        """With no foe in view the newest stay bright, or a quiet step would send them again."""
        messages = self.game.log.messages
        now = messages[-1].turn if messages and not self.view.foes else self.game.turn
        return logview.last_rows(messages, self.app.console.width, count, now)

    def draw(self, console: Console) -> None:
        prompt: list[Line] = []
        if self._unread:
            prompt = [MORE]
        elif self.view.question:
            prompt = [(f"{self.view.question} (capital Y, or n)", "yellow")]
        elif self.hint:
            prompt = [(self.hint, "cyan")]
        if self.key_context and (self.app.options.keys or self.macro_player.macros):
            fresh = logview.since(self.game.log, self._log_at_last_key)
            prompt += self.own_keys([*(message.text for message in fresh), self.hint])
        has_bar = self.app.is_pointing and self.takes_orders
        bar_row: list[Line] = [("", "label")] * has_bar
        if not self.is_busy:  # Until then, the last hint stays.
            self._guidance = self.guidance([*prompt, *bar_row]) if self.idle else []
        pointed = self._mouse.description(console.width) if has_bar else []
        self.draw_with(console, [*prompt, *self._guidance, *pointed, *bar_row])
        if has_bar:
            self._mouse.draw(console)

    def own_keys(self, advice: Sequence[str]) -> list[Line]:
        """A row to say what to press, if the advice names a key that the player has rebound."""
        if not (context := self.app.screens[-1].key_context):
            return []
        names = KeyNames(self.app.options.keys, self.macro_player.macros, context)
        return [(text, "cyan")] if (text := names.corrections(advice)) else []

    def guidance(self, prompt: Sequence[Line], preview: Preview | None = None) -> list[Line]:
        """The one-time hint that is due, if it fits under `prompt`."""
        if not (self.guide and self.guide.is_on):
            return []
        room = self._log_rows - len(wrapped(prompt, self.app.console.width))
        return self.guide.rows(self.view, room, preview)

    def toggle_hints(self) -> None:
        self.hint = self.guide.toggle() if self.guide else "Only a saved game has hints."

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
        if preview.threats is None and self.view.foes:
            preview = evolve(preview, threats=standing_threats(self.view, self.game.saga))
        if self.app.options.screen_reader:
            self.draw_panel(console, 0, LEAST_HEIGHT, preview)
            noise = self.game.chronicle.noise
            spoken.draw(console, self.view, prompt, overlay or {}, preview, self.game.saga, noise)
            return
        layout = self._layout
        self._draw_map(console, layout, overlay, preview)
        layout.draw_rules(console)
        drawn = self.draw_panel(console, layout.panel_x, layout.cells.y, preview)
        self._panel_rows[console.width, console.height] = drawn
        height = layout.log_top
        prompt = wrapped(prompt, console.width)[: self._log_rows]
        room = self._log_rows - len(prompt)
        rows = self._unread[:room] or self._latest(room)
        logview.draw_rows(console, height, rows)
        write_lines(console, 0, height + len(rows), prompt)

    @property
    def _layout(self) -> Layout:
        return Layout.of(self.app.console, self._log_rows, cell_width(self.app))

    @property
    def viewport(self) -> Viewport:
        """Where the map's cells are on the screen."""
        return self._layout.viewport(self.view)

    def _draw_map(
        self, console: Console, layout: Layout, overlay: Overlay | None, preview: AttackPreview
    ) -> None:
        shown, overlay = (self._before, self.frames[0]) if self.frames else (self.view, overlay)
        ground, saga = god_marks(shown, preview.cell or shown.hero.at), self.game.saga
        if her := boss_bar.hellspider_in(shown):
            ground |= boss_bar.ground_glyphs(shown, her, saga, self.app)
        if overlay is None and self._hits[0] == shown.time:
            overlay = self._hits[1]
        draw_map(console, layout.viewport(shown), shown, overlay or {}, self.app.unicode, ground)
        if her:
            boss_bar.draw(console, layout.map_columns, her, saga, preview)

    def draw_panel(
        self, console: Console, x: int, height: int, preview: AttackPreview
    ) -> panel.PanelRows:
        if self.app.options.screen_reader:
            return panel.PanelRows()
        view, noise = self.view, self.game.chronicle.noise
        listed = panel.draw_panel(console, x, height, view, noise, preview)
        beside = sidebar.draw(console, x, height, view, len(listed))
        return panel.PanelRows(listed, [*panel.attack_buttons(x), *beside])
