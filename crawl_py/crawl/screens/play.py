"""The main screen: it takes keys and clicks, sends commands, and pauses for what came of them."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import cached_property

from attrs import evolve

from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.crawl.assist.activities import Activity, Rest, TravelToLevel
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.assist.repeating import LastAction
from crawl_py.crawl.commands import Cast
from crawl_py.crawl.events import RefinementsOffered
from crawl_py.crawl.game import Game
from crawl_py.crawl.screens import reminders
from crawl_py.crawl.screens.activity_runner import ActivityRunner
from crawl_py.crawl.screens.first_hints.guide import Guide
from crawl_py.crawl.screens.first_hints.moment import Preview
from crawl_py.crawl.screens.macro_player import MacroPlayer
from crawl_py.crawl.screens.map.picture import GamePicture
from crawl_py.crawl.view import View
from crawl_py.engine.commands import Answer, Command
from crawl_py.engine.events import Refused
from crawl_py.engine.log import Message
from crawl_py.trackers.events import FightEnded, HellspiderArrived
from crawl_py.ui import logview
from crawl_py.ui.app import FRAME_SECONDS, App
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.game_screen import MORE, UNBOUND_KEY
from crawl_py.ui.key_names import KeyNames
from crawl_py.ui.key_rows import hint_row, question_row
from crawl_py.ui.keys import DISMISS, MACRO, Key
from crawl_py.ui.options.filters import LOW_HEALTH, finds_any
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.paint import Line

with deferred_imports():
    from crawl_py.crawl.screens import ending
    from crawl_py.crawl.screens.info import ledger
    from crawl_py.crawl.screens.menus import refining
    from crawl_py.crawl.screens.mouse import map_mouse


Binding = Callable[["Play"], object]

DEEDS = "deeds"  # What the button for the menu of deeds presses. No keyboard has it.
_CONFIRM_CAST = ("f", ".", "enter")  # After a refusal, these would fire the quiver or wait.
_TO_READ = "there is a message to read"


class Play(GamePicture):
    def __init__(self, app: App, game: Game, bindings: Mapping[Key, Binding]) -> None:
        super().__init__(app, game, bindings)
        self.last_spell: str | None = None
        self.previous: View | None = None  # The view before the last command that took time.
        self.last_action: Binding | Activity | LastAction | None = None  # What a backtick repeats.
        self.last_journey: TravelToLevel | None = None
        self.last_rest = Rest()
        self.last_search = ""
        self.macro_player = MacroPlayer(self)
        self.guide: Guide | None = None  # Lessons, scenes and replays have no one-time hints.
        self._guidance: list[Line] = []
        self._last_key = ""
        self._log_at_last_key = logview.end_of(game.log)
        self._runner = ActivityRunner(self, self.do)
        self._owes_lessons = False  # The page after a fight with the Hellspider follows that.
        self._owes_choice = False  # A new offer of refinements opens once no foe is in view.
        self.hint = reminders.waiting_offer(game.view)

    def end_if_over(self) -> None:
        """A resumed game may have ended on the last turn that its journal holds."""
        if self.view.ending:
            self._end_game([])

    @property
    def hero(self) -> int:
        return self.game.hero

    @property
    def idle(self) -> bool:
        view = self.view
        return not (self.is_busy or self.log_pane.unread or view.question or view.ending)

    @property
    def key_context(self) -> Context | None:
        return None if self.log_pane.unread or self.view.question else "game"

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
        before, log = self.view, self.game.log
        read = logview.end_of(log)
        if not self._runner.activity:
            self.last_action = LastAction.of(before, order) or self.last_action
        events = self._runner.events = self._carry_out(order)
        after = self.view
        if after.time != before.time:
            self.previous = before
        if isinstance(order, Cast) and isinstance(events[0], Refused):
            self.app.cancel_type_ahead("target", _CONFIRM_CAST)
        if after.hero.hp < before.hero.hp:
            self._warn_of_low_health()
        if reminder := reminders.new_spells(before, after):
            self.game.say(reminder, "good")
        if self.guide:
            self.guide.note(events)
        self.animate(before, events)
        self.macro_player.note_command(before, after, events)
        happened = set(map(type, events))
        if after.ending:
            self._end_game(logview.since(log, read))
        elif fresh := logview.since(log, read):
            self._pause_for_messages(fresh, happened)
        self._owes_choice |= RefinementsOffered in happened
        self._offer_choice_if_calm()

    def show_refinements(self) -> None:
        self._owes_choice = False
        refining.show_refinements(self.app, self.view, self.do)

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
        self.last_action = LastAction.of(self.view, cast)
        self.game.say(reason)
        self.app.cancel_type_ahead("target", _CONFIRM_CAST)
        self._pause_for_messages(logview.since(self.game.log, read), ())

    def begin(self, activity: Activity) -> None:
        self.last_action = activity
        if isinstance(activity, TravelToLevel):
            self.last_journey = activity
        self._runner.begin(activity)

    def _warn_of_low_health(self) -> None:
        hero = self.view.hero
        if 0 < hero.hp * 100 <= hero.max_hp * self.app.options.hp_warning:
            self.game.say(LOW_HEALTH, "danger")
            self._runner.stop()

    def _pause_for_messages(self, fresh: Sequence[Message], happened: Container[type]) -> None:
        """Stop travelling, or wait at --more--, if the new messages call for it."""
        options = self.app.options
        if finds_any(options.runrest_stop_message, fresh):
            self._runner.stop()
            self.macro_player.stop(_TO_READ)
        self._owes_lessons = FightEnded in happened and options.show_more
        is_momentous = HellspiderArrived in happened or FightEnded in happened
        if options.show_more and (is_momentous or self.log_pane.would_overflow(fresh)):
            self._wait_at_more(fresh)
        else:
            self._force_more(fresh)

    def _force_more(self, fresh: Sequence[Message]) -> None:
        """As in DCSS, travel goes on once the message has been read."""
        if finds_any(self.app.options.force_more_message, fresh):
            self._runner.pause()
            self._wait_at_more(fresh)

    def _wait_at_more(self, fresh: Sequence[Message]) -> None:
        self._runner.stop()
        self.log_pane.wait_at_more(fresh)
        self.macro_player.stop(_TO_READ)

    def _dismiss_more(self, everything: bool) -> None:
        self.log_pane.turn_page(pauses_on_last=bool(self._last_page))
        if self.log_pane.unread and not everything:
            return
        self.log_pane.unread = []
        if self._last_page:
            self._show_last_page()
            return
        self._runner.end_pause(goes_on=not everything)
        if self._owes_lessons:
            self._owes_lessons = False
            ledger.show_lessons_of_fight(self.app, self.game)
        self._offer_choice_if_calm()

    def _end_game(self, fresh: Sequence[Message]) -> None:
        """The morgue is written before the end is shown, so that quitting then loses nothing."""
        self._last_page = ending.ending_page(self.app, self.game)
        self._wait_at_more(fresh)
        if self.view.ending != "died" or not self.log_pane.unread:
            self.log_pane.unread = []
            self._show_last_page()

    def press(self, key: Key) -> None:
        self.frames, self.hint = [], ""
        self._log_at_last_key = logview.end_of(self.game.log)
        if self._runner.activity:
            if key != self._last_key:  # A key held down must not stop what it began.
                self._stop_activity("a key")
        elif self.log_pane.unread:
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
        self._runner.stop()
        self.game.say(f"Stopped by {cause}.")
        self.macro_player.cancel()

    @cached_property
    def _mouse(self) -> "map_mouse.MapMouse":
        return map_mouse.MapMouse(self)

    @property
    def takes_orders(self) -> bool:
        return self.idle

    @property
    def is_busy(self) -> bool:
        return bool(self.frames or self._runner.activity)

    def interrupt(self) -> None:
        self.frames = []
        if self._runner.activity:
            self._stop_activity("a click")

    def buttons(self, console: Console) -> list[Button]:
        if not self.takes_orders:
            return []
        return [*self.drawn_panel.buttons, *(self._mouse.buttons() if self.app.is_pointing else ())]

    def hover(self, x: int, y: int) -> bool:
        return self.takes_orders and self._mouse.hover(x, y)

    def click(self, x: int, y: int) -> None:
        if self.log_pane.unread:
            self.press(" ")
        elif self.takes_orders:
            self._mouse.click(x, y)

    def right_click(self, x: int, y: int) -> None:
        if self.takes_orders:
            self._mouse.open_menu(self.cell_at(x, y))
        elif not self.idle:
            self.press(" " if self.log_pane.unread else "escape")

    def wheel(self, way: int) -> None:
        if way < 0 and self.takes_orders:
            self.press("ctrl-p")

    def _go_on_with_macro(self) -> None:
        """Its next key waits for any activity that the last one began."""
        while not self._runner.activity and self.macro_player.has_keys:
            self.macro_player.press_next()

    @property
    def delay(self) -> float | None:
        if self.frames:
            return FRAME_SECONDS
        return self._runner.step_seconds if self._runner.activity else None

    def tick(self) -> None:
        if self.frames:
            del self.frames[0]
        else:
            self._runner.run()
            self._go_on_with_macro()
        self._offer_choice_if_calm()

    def hurry(self) -> None:
        while self._runner.activity:
            self._runner.step()
            self._go_on_with_macro()

    def draw(self, console: Console) -> None:
        prompt: list[Line] = []
        if self.log_pane.unread:
            prompt = [MORE]
        elif self.view.question:
            prompt = [question_row(f"{self.view.question} (capital Y, or n)")]
        elif self.hint:
            prompt = [hint_row(self.hint)]
        if (self.app.options.keys or self.macro_player.macros) and self.key_context:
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
        return self.guide.rows(self.view, self.log_pane.room_under(prompt), preview)

    def toggle_hints(self) -> None:
        self.hint = self.guide.toggle() if self.guide else "Only a saved game has hints."
