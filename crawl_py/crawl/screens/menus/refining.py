"""Choosing a refinement: a card for each on offer, over its shape before and after."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from string import ascii_lowercase
from typing import NamedTuple

from crawl_py.content.refinements import Refinement
from crawl_py.core.columns import head
from crawl_py.core.words import listed
from crawl_py.crawl.commands import Refine
from crawl_py.crawl.messages import refinements as words
from crawl_py.crawl.messages.diagrams import key_to
from crawl_py.crawl.rules.hero.growth import next_refinement_level, refinements_due
from crawl_py.crawl.screens.menus.refinement_diagrams import GAP, arrangements, stages_of
from crawl_py.crawl.view import View
from crawl_py.ui.app import App, Screen
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Text, wrapped, write, write_lines
from crawl_py.ui.theme import Ink
from crawl_py.ui.widgets import Entry, Menu, Page, note
from crawl_py.ui.widgets.frame import (
    Box,
    Frame,
    Hint,
    body_width,
    draw_frame,
    fit_frame,
    whole_screen,
)
from crawl_py.ui.widgets.text_rows import draw_fitted

Take = Callable[[Refine], object]

_WIDEST = 116
_CARDS = 3
_CARD_WIDTH, _CARD_HEIGHT = 26, 7  # The least, with its frame.
_LEAST_TEXT = 22
_ROWS_FOR_WORDS = 9
_MOVES = dict.fromkeys(("left", "up", "h", "4"), -1) | dict.fromkeys(
    ("right", "down", "l", "6", "tab"), 1
)


def show_refinements(app: App, view: View, take: Take) -> None:
    """The offer, or if there is none, those that have been taken."""
    offer = [view.content.refinements[each] for each in view.refinements.offer]
    if not offer:
        app.push(_taken_page(app, view))
    elif app.options.screen_reader:
        entries = _spoken_entries(view, offer, take)
        app.push(Menu(app, _title(view), lambda: entries, "takes it", escape="puts it off"))
    else:
        app.push(RefinementChoice(app, view, offer, take))


def _title(view: View) -> str:
    due = refinements_due(view.character.level, view.refinements)
    return "Choose a refinement" + (f" ({due - 1} more to come)" if due > 1 else "")


def _taken_page(app: App, view: View) -> Page:
    level, lines = view.character.level, words.taken_lines(view) or ["You have none yet."]
    if view.refinements.offer:
        return Page(app, "Your refinements", lines)
    if refinements_due(level, view.refinements) > 0 and view.training:
        coming = "One is due as soon as you have another spell or weapon to refine."
    else:
        next_level = next_refinement_level(level)
        coming = f"The next choice comes at level {next_level}." if next_level else ""
    tip = "The page of a spell or a weapon lists all that it could have."
    return Page(app, "Your refinements", [*lines, "", (f"{coming} {tip}".strip(), "label")])


def _changes(view: View, refinement: Refinement) -> Text:
    """The most weighty first, since a small screen may cut the end off."""
    before, after = words.before_and_after(view, refinement)
    lines: Text = []
    if not words.is_in_use(view, refinement):
        lack = "memorised" if refinement.spell else "a weapon in hand for"
        lines.append((f"You have not {lack} {before.name}.", "yellow"))
    if rivals := words.ruled_out(view, refinement):
        lines.append((f"Rules out {listed(rivals)}.", "lightred"))
    for label, one, other in (("", after, before), ("No longer: ", before, after)):
        if only := [f for f in one.facts if f not in other.facts and not f.startswith("Stage")]:
            lines.append((label + " ".join(only), "darkgrey" if label else "white"))
        lines += [] if label else words.statuses_brought(view, refinement)
    return lines


def _spoken_entries(view: View, offer: Sequence[Refinement], take: Take) -> list[Entry]:
    entries = []
    for key, each in zip(ascii_lowercase, offer, strict=False):
        text = f"{each.name}, for {words.subject_name(view.content, each)}. {each.description}"
        entries.append(Entry(key, text, partial(take, Refine(view.hero.id, each.id))))
        entries += (note(row) for row, _ in wrapped(_changes(view, each), _WIDEST))
    return entries


class ChoiceLayout(NamedTuple):
    frame: Frame
    cards: list[Box]
    details: Box


class RefinementChoice(Screen):
    """It may open by itself, so it takes a capital Y: no key typed ahead should choose for good."""

    wheel_keys = ("left", "right")

    def __init__(self, app: App, view: View, offer: Sequence[Refinement], take: Take) -> None:
        self.app, self.view, self.offer, self.take = app, view, offer, take
        self.selected, self.is_asking = 0, False
        self._portraits = [words.before_and_after(view, refinement) for refinement in offer]

    def press(self, key: Key) -> None:
        letters = list(ascii_lowercase[: len(self.offer)])
        was_asking, self.is_asking = self.is_asking, False
        if was_asking and key == "Y":
            self.app.pop()
            self.take(Refine(self.view.hero.id, self.offer[self.selected].id))
        elif key == "enter":
            self.is_asking = True
        elif key == "escape" and not was_asking:
            self.app.pop()
        elif key in letters:
            self.selected = letters.index(key)
        elif key in _MOVES:
            self.selected = (self.selected + _MOVES[key]) % len(self.offer)
        elif key == "+":
            self.app.push(_taken_page(self.app, self.view))
        elif key == "?":
            self.app.push(self._whole_page())

    def buttons(self, console: Console) -> list[Button]:
        return self.layout().frame.buttons

    def _card_at(self, x: int, y: int) -> int | None:
        return next((n for n, card in enumerate(self.layout().cards) if card.holds(x, y)), None)

    def hover(self, x: int, y: int) -> bool:
        """The question stays about the card that was clicked."""
        card = self._card_at(x, y)
        if self.is_asking or card is None or card == self.selected:
            return False
        self.selected = card
        return True

    def click(self, x: int, y: int) -> None:
        if (card := self._card_at(x, y)) is not None:
            self.selected, self.is_asking = card, True

    def _words(self) -> Text:
        before, after = self._portraits[self.selected]
        key = key_to([*before.picture, *after.picture])
        return [*_changes(self.view, self.offer[self.selected]), "", (key, "label")]

    def _whole_page(self) -> Page:
        """All that the screen may have had no room for."""
        refinement, portraits = self.offer[self.selected], self._portraits[self.selected]
        lines: Text = [refinement.description, *self._words()]
        for stage in chain(*stages_of(*portraits)):
            lines += ["", *stage.rows(square=True)]
        return Page(self.app, refinement.name, lines)

    def _hints(self) -> list[Hint]:
        if self.is_asking:
            return [Hint("Y", "(capital) takes it"), Hint("n", "goes back")]
        return [
            Hint("tab", "compare", " ".join(ascii_lowercase[: len(self.offer)])),
            Hint("enter", "takes"),
            Hint("?", "more"),
            Hint("+", "lists yours"),
            Hint("escape", "puts it off"),
        ]

    def layout(self) -> ChoiceLayout:
        area, hints, title = whole_screen(self.app), self._hints(), _title(self.view)
        if self.is_asking:
            title = f"Take {self.offer[self.selected].name} for good? (capital Y, or n)"
        width = body_width(area, title, hints, _WIDEST, _CARDS * (_CARD_WIDTH + 1) - 1)
        tallest = max(len(rows) for pair in self._portraits for p in pair for _, rows in p.stages)
        height = _CARD_HEIGHT + tallest + _ROWS_FOR_WORDS
        frame = fit_frame(area, title, hints, width, height)
        body, step = frame.body, (width + 1) // _CARDS
        card = Box(body.left, body.top, step - 1, _CARD_HEIGHT)
        cards = [card._replace(left=body.left + n * step) for n in range(len(self.offer))]
        top = card.bottom + (body.height == height)
        return ChoiceLayout(frame, cards, Box(body.left + 1, top, width - 1, body.bottom - top))

    def draw(self, console: Console) -> None:
        frame, cards, details = self.layout()
        draw_frame(self.app, console, frame, "yellow" if self.is_asking else "heading")
        for index, card in enumerate(cards):
            self._draw_card(console, card, index)
        self._draw_details(console, details)

    def _draw_card(self, console: Console, box: Box, index: int) -> None:
        refinement, is_selected, inner = self.offer[index], index == self.selected, box.width - 2
        edge: Ink = "yellow" if is_selected else "frame"
        sides = [f"│{' ' * inner}│"] * (box.height - 2)
        frame = [f"┌{'─' * inner}┐", *sides, f"└{'─' * inner}┘"]
        write_lines(console, box.left, box.top, ((row, edge) for row in frame))
        title = head(
            f"{'>' if is_selected else ' '}{ascii_lowercase[index]} {refinement.name} ", inner
        )
        write(
            console, box.left + 1, box.top, title, *(("black", edge) if is_selected else ("value",))
        )
        margin = int(box.width > _CARD_WIDTH + 2)
        subject = head(words.short_subject_name(self.view, refinement), inner - 2 * margin)
        rows = wrapped([(subject, "lightcyan"), refinement.description], inner - 2 * margin)
        write_lines(console, box.left + 1 + margin, box.top + 1, rows[: box.height - 2])

    def _draw_details(self, console: Console, box: Box) -> None:
        """The words go beside the diagrams or below them, wherever there is more room."""
        text = box
        for diagrams in arrangements(stages_of(*self._portraits[self.selected])):
            wide, tall = diagrams.width, diagrams.height
            beside = Box(box.left + wide, box.top, box.width - wide, box.height)
            below = Box(box.left, box.top + tall + 1, box.width, box.height - tall - 1)
            rooms = [r for r in (beside, below) if r.width >= _LEAST_TEXT and r.height >= 2]
            if rooms and wide - GAP <= box.width and tall <= box.height:
                diagrams.draw(console, box.left, box.top)
                text = max(rooms, key=lambda room: room.width * room.height)
                break
        draw_fitted(console, text, self._words(), "? shows the rest.")
