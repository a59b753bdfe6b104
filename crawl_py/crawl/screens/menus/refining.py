"""Choosing a refinement: a card for each on offer, over its shape before and after."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, zip_longest
from string import ascii_lowercase

from tcod.console import Console

from crawl_py.content.refinements import Refinement
from crawl_py.content.terms import Colour
from crawl_py.core.columns import head, width_of
from crawl_py.core.words import listed
from crawl_py.crawl.commands import Refine
from crawl_py.crawl.messages import refinements as words
from crawl_py.crawl.messages.diagrams import key_to
from crawl_py.crawl.rules.hero.growth import next_refinement_level, refinements_due
from crawl_py.crawl.view import View
from crawl_py.ui.app import App, Screen
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Line, Text, wrapped, write, write_lines
from crawl_py.ui.widgets import Entry, Menu, Page, note

Take = Callable[[Refine], object]

_WIDEST = 120
_CARDS = 3
_CARD_ROWS = 5  # Within its frame.
_DETAILS_TOP = _CARD_ROWS + 3
_LEAST_TEXT = 22
_GAP = 3
_FRAMES = {  # By whether it is Unicode, and whether the card is selected.
    (True, True): ("╔═╗", "║ ║", "╚═╝"),
    (True, False): ("┌─┐", "│ │", "└─┘"),
    (False, True): ("#=#", "# #", "#=#"),
    (False, False): ("+-+", "| |", "+-+"),
}
_MOVES = {"left": -1, "h": -1, "4": -1, "right": 1, "l": 1, "6": 1, "tab": 1}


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
    return Page(app, "Your refinements", [*lines, "", (f"{coming} {tip}".strip(), "cyan")])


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


class RefinementChoice(Screen):
    """It may open by itself, so it takes a capital Y: no key typed ahead should choose for good."""

    def __init__(self, app: App, view: View, offer: Sequence[Refinement], take: Take) -> None:
        self.app, self.view, self.offer, self.take = app, view, offer, take
        self.selected, self.is_asking = 0, False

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

    def draw(self, console: Console) -> None:
        width, chosen = min(console.width, _WIDEST), self.offer[self.selected]
        write(console, 0, 0, _title(self.view), "white")
        for index in range(len(self.offer)):
            self._draw_card(console, index, (width + 1) // _CARDS - 1)
        self._draw_details(console, chosen, width)
        letters = " ".join(ascii_lowercase[: len(self.offer)])
        keys: Line = f"{letters} compare   Enter takes   + lists yours   Esc puts it off", "cyan"
        if self.is_asking:
            keys = f"Take {chosen.name} for good? (capital Y, or n)", "yellow"
        write(console, 0, console.height - 1, *keys)

    def _draw_card(self, console: Console, index: int, width: int) -> None:
        refinement, is_selected = self.offer[index], index == self.selected
        x, inner = index * (width + 1), width - 2
        top, middle, bottom = _FRAMES[self.app.unicode, is_selected]
        edge: Colour = "yellow" if is_selected else "darkgrey"
        frame = [row[0] + row[1] * inner + row[2] for row in (top, *[middle] * _CARD_ROWS, bottom)]
        write_lines(console, x, 1, ((row, edge) for row in frame))
        title = head(f" {ascii_lowercase[index]} {refinement.name} ", inner)
        write(console, x + 1, 1, title, *(("black", "yellow") if is_selected else ("white",)))
        subject = head(words.short_subject_name(self.view, refinement), inner)
        rows = wrapped([(subject, "lightcyan"), refinement.description], inner)
        write_lines(console, x + 1, 2, rows[:_CARD_ROWS])

    def _draw_details(self, console: Console, refinement: Refinement, width: int) -> None:
        before, after = words.before_and_after(self.view, refinement)
        bottom = console.height - 2
        panels = [("Now", before), ("Refined", after)]
        if before.picture == after.picture:
            panels = [("Same shape", after)]
        pictures = fitted_pictures(
            [portrait.picture for _, portrait in panels],
            width - _LEAST_TEXT,
            bottom - _DETAILS_TOP - 1,
        )
        x = 1
        for (title, portrait), rows in zip(panels, pictures, strict=True):
            label = f"{title}, in {portrait.stages} stages" if portrait.stages > 1 else title
            write(console, x, _DETAILS_TOP, label, "yellow" if portrait is after else "lightgrey")
            write_lines(console, x, _DETAILS_TOP + 1, ((row, portrait.colour) for row in rows))
            x += max(map(width_of, (label, *rows))) + _GAP
        x = min(x, width - _LEAST_TEXT)
        text = wrapped(_changes(self.view, refinement), width - x)
        write_lines(console, x, _DETAILS_TOP, text[: bottom - _DETAILS_TOP])
        write(console, 0, bottom, key_to([*before.picture, *after.picture]), "darkgrey")


def fitted_pictures(pictures: list[list[str]], width: int, height: int) -> list[list[str]]:
    """In the roomiest layout that fits. If none does, unchanged stages are left out."""
    staged = [[list(rows) for is_row, rows in groupby(p, bool) if is_row] for p in pictures]
    changed = [[s for s in stages if not all(s in other for other in staged)] for stages in staged]
    for shown in (staged, [new or stages[:1] for new, stages in zip(changed, staged, strict=True)]):
        for spacing in (" ", ""):
            laid = [_laid_out(stages, spacing, height) for stages in shown]
            if sum(max(map(len, rows)) + _GAP for rows in laid) < width:
                return [rows[:height] for rows in laid]
    return [[row[: width // len(laid) - _GAP] for row in rows[:height]] for rows in laid]


def _laid_out(stages: list[list[str]], spacing: str, height: int) -> list[str]:
    """One below another if they fit so, and otherwise side by side."""
    stages = [[spacing.join(row) for row in stage] for stage in stages]
    stacked = [row for stage in stages for row in ("", *stage)][1:]
    if len(stacked) <= height:
        return stacked
    widths = [max(map(len, stage)) for stage in stages]
    rows = zip_longest(*stages, fillvalue="")
    return ["  ".join(map(str.ljust, parts, widths)).rstrip() for parts in rows]
