"""Questions asked below the log, over any mode's main screen."""

from collections.abc import Callable, Collection
from typing import Any

from crawl_py.ui.app import Screen
from crawl_py.ui.console import Console
from crawl_py.ui.game_screen import GameScreen
from crawl_py.ui.key_rows import buttons_in, key_row
from crawl_py.ui.keys import Key
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.paint import Line, Styled
from crawl_py.ui.widgets import Action, edited

_LONGEST_ANSWER = 60


class Prompt(Screen):
    """A question below the log. It closes on the first key, which `answer` is given."""

    key_context: Context | None = None

    def __init__(
        self,
        play: GameScreen[Any],
        rows: list[str],
        answer: Callable[[Key], object],
        context: Context | None = None,
    ) -> None:
        self.play, self.rows, self.answer, self.key_context = play, rows, answer, context

    def draw(self, console: Console) -> None:
        self.play.draw_with(console, [*map(key_row, self.rows)])

    def press(self, key: Key) -> None:
        self.play.app.pop()
        if key != "escape":
            self.answer(key)


class Confirmation(Prompt):
    """A question that only the player may answer, and no macro."""


def ask_to_confirm(
    play: GameScreen[Any], rows: list[str], yes: Collection[Key], action: Action
) -> None:
    """Run `action` if the next key is one of `yes`."""
    play.app.push(Confirmation(play, rows, lambda key: key in yes and action()))


class LinePrompt(Screen):
    """A question below the log that takes a line. One of `at_once`, typed first, needs no Enter."""

    takes_text = True

    def __init__(
        self,
        play: GameScreen[Any],
        question: str,
        answer: Callable[[str], object],
        at_once: str = "",
        *,
        text: str = "",
        limit: int = _LONGEST_ANSWER,
        hint: str = "",
    ) -> None:
        self.play, self.question, self.answer, self.at_once = play, question, answer, at_once
        self.text, self.limit, self.hint = text, limit, hint

    def draw(self, console: Console) -> None:
        hint: list[Line] = [(self.hint, "white")] if self.hint else []
        spans: list[Line] = [(self.question, "heading"), (f" {self.text}_", "value")]
        asked = Styled(spans, buttons_in(self.question))
        self.play.draw_with(console, [*hint, (asked, "value")])

    def press(self, key: Key) -> None:
        is_whole = not self.text and key in tuple(self.at_once)
        if key in ("escape", "enter") or is_whole:
            self.play.app.pop()
            if key != "escape":
                self.answer(key if is_whole else self.text.strip())
        else:
            self.text = edited(self.text, key)[: self.limit]
