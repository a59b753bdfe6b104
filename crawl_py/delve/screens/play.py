"""The main screen: it offers the view's choices, and holds each roll until it can be read."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from crawl_py.core.errors import UserError
from crawl_py.delve.backups import back_up
from crawl_py.delve.commands import Choose
from crawl_py.delve.events import Arrived
from crawl_py.delve.game import Game
from crawl_py.delve.screens import choices, spoken
from crawl_py.delve.screens.ending import ending_page
from crawl_py.delve.screens.layout import Layout, latest_turn, packed_rows
from crawl_py.delve.screens.rebinding import Rebinding, rebinding
from crawl_py.delve.view import Barred, Choice, Menu, View
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Refused
from crawl_py.engine.log import Message
from crawl_py.ui import logview
from crawl_py.ui.app import App
from crawl_py.ui.buttons import Button
from crawl_py.ui.console import Console
from crawl_py.ui.game_screen import MORE, GameScreen
from crawl_py.ui.key_names import key_shown_as
from crawl_py.ui.key_rows import placed_buttons
from crawl_py.ui.keys import DISMISS, Key
from crawl_py.ui.logview import Row
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.paint import Line, wrapped
from crawl_py.ui.prompts import ask_to_confirm

Binding = Callable[["Play"], object]

_ARROWS = {"left": "h", "down": "j", "up": "k", "right": "l"}
_KEYS = {
    "x": "look",
    "@": "party",
    "Q": "quests",
    "J": "journal",
    "F": "files",
    "S": "save",
    "?": "help",
}
_SPOKEN_KEYS = "Enter takes the first choice. Question mark explains, and Control R repeats."
_MENU_KEYS = {"Letter or Enter": "chooses", "Arrows": "move", "?": "explains", "Esc": "goes back"}
_COSTLY_VERBS = ("bribe", "champion", "part", "tend", "rest", "flee")
_AT_DANGER = {  # What else the party might do, and what the first choice is, by its verb.
    "rest": ("Heal, get away", "rest"),
    "flee": ("Heal, fight on", "run"),
    "leave": ("Heal if you can", "walk out"),
}
_MENU_MARGIN = 4  # Rows: a menu's title, its keys, and two of the dice.
_ROOMY = 18  # Rows to spare before the choices take a row each, with their notes.


class Play(GameScreen[Game]):
    def __init__(self, app: App, game: Game, bindings: Mapping[Key, Binding]) -> None:
        super().__init__(app, game, bindings)
        self._submenu = choices.Submenu()
        self._xp_noted = 0  # The XP rolls that Tab has already stopped for.
        self._fresh: list[Message] = latest_turn(game.log)
        self._unread = 0  # How many of those, at the end, wait behind --more--.

    def do(self, command: Command) -> None:
        log, slot = self.game.log, self.app.slot
        read = logview.end_of(log)
        events = self._carry_out(command)
        if events and isinstance(events[0], Refused):
            self.hint = events[0].reason
            return
        self._submenu.refresh(self.game.view)
        self._fresh = logview.since(log, read)
        if slot and any(isinstance(event, Arrived) and not event.in_town for event in events):
            try:
                back_up(slot, f"Dungeon {self.game.view.dungeons}")
            except UserError as error:
                self.hint = f"No backup was made: {error}"
        self.end_if_over()
        self._wait_at_more(len(self._fresh))

    def end_if_over(self) -> None:
        """The morgue is written before the end is shown, so that quitting then loses nothing."""
        if self.game.ending:
            self._last_page, self._unread = ending_page(self.app, self.game), len(self._fresh)
            if self.game.ending != "died":
                self._show_last_page()

    def _wait_at_more(self, unread: int) -> None:
        """Wait at --more-- if these last messages do not fit above the choices."""
        messages, layout = self._fresh[len(self._fresh) - unread :], self._layout
        fits = len(packed_rows(messages, layout.width)) + len(self._foot(messages)) <= layout.room
        options = self.app.options
        skips = options.screen_reader or (not options.show_more and not self._last_page)
        self._unread = 0 if skips or (fits and not self._last_page) else unread

    def _screenful(self) -> list[Message]:
        """The first of the unread messages: as many as fit above --more--."""
        layout, unread = self._layout, self._fresh[len(self._fresh) - self._unread :]
        while len(unread) > 1 and len(packed_rows(unread, layout.width)) > layout.room - 1:
            unread.pop()
        return unread

    @property
    def entries(self) -> Sequence[Choice | Menu]:
        return self._submenu.entries(self.game.view)

    @property
    def shown_entries(self) -> Sequence[Choice | Menu]:
        """With the keys that the player must press. Menus keep their own."""
        return self.entries if self._submenu.path else self.rebinding.relabelled(self.entries)

    @property
    def rebinding(self) -> Rebinding:
        return rebinding(self.app.options, self.game.view)

    @property
    def key_context(self) -> Context | None:
        return None if self._submenu.path or not self.app.options.keys else "game"

    def meaning_of(self, key: Key, bound: Key) -> Key:
        return self.rebinding.meaning_of(key)

    @property
    def barred(self) -> Sequence[Barred]:
        menus = self._submenu.opened(self.game.view)
        return (menus[-1] if menus else self.game.view).barred

    def press(self, key: Key) -> None:
        self.hint = ""
        named = {entry.key: entry for entry in self.entries}
        if self._unread and not self._last_page and key in self.bindings:
            self.bindings[key](self)
        elif self._unread or self._last_page:
            self._dismiss_more(key)
        elif entry := named.get(key) or self._exit_for(key):
            self._submenu.point_at(key, self.game.view)
            self._take(entry)
        elif binding := self.bindings.get(key):
            binding(self)
        elif barred := next((each for each in self.barred if each.key == key), None):
            self.hint = choices.refusal(barred)
        elif self._submenu.path:
            if key == "enter":
                self._take(self._submenu.selected(self.game.view))
            elif not self._submenu.press(key):
                self.hint = "Press one of the keys listed, or Esc to go back."
        elif key in ("tab", "enter"):
            self.hint = self._why_stop(key)
            if not self.hint:
                self._take(self.entries[0])
        elif key in DISMISS:
            self._fresh = []  # They have been read, so the map may have its rows back.
        elif key in (*_ARROWS, *_ARROWS.values()) and self.game.view.stage == "explore":
            self.hint = "There is no unexplored exit that way."
        else:
            self.hint = "That key does nothing now. ? explains the choices."

    def buttons(self, console: Console) -> Sequence[Button]:
        """The choices and the row of keys, which show the keys that the player has bound."""
        if self._unread or self._last_page:
            return []
        foot, buttons = self._foot(self._fresh), []
        for y, row in enumerate(foot, console.height - len(foot)):
            for x, width, name in choices.keys_in(row):
                key = key_shown_as(name.removeprefix("Letter or "))
                if len(name) == 1 or key != name:
                    own = key if self._submenu.path else self.rebinding.meaning_of(key)
                    buttons.append(Button(x, y, width, (own,)))
        return buttons

    def click(self, x: int, y: int) -> None:
        if self._unread or self._last_page:
            self.press(" ")

    def wheel(self, way: int) -> None:
        if self._submenu.path:
            self.press("up" if way < 0 else "down")

    def _exit_for(self, key: Key) -> Choice | None:
        """The exit chosen by an arrow key, or by the digit that the map shows."""
        view = self.game.view
        if self._submenu.path or not view.chart:
            return None
        marked = {str(way.id) for way in view.chart.exits if way.to is None and way.mark == key}
        ways = (choice for choice in view.choices if choice.verb == "go")
        return next(
            (way for way in ways if way.subject in marked or way.key == _ARROWS.get(key)), None
        )

    def _dismiss_more(self, key: Key) -> None:
        if key in DISMISS or (key == "tab" and not self._last_page):
            rest = 0 if key == "escape" else self._unread - len(self._screenful())
            self._fresh = self._fresh[-rest:] if rest else []
            self._wait_at_more(rest)
            if self._last_page and not rest:
                self._show_last_page()

    def _why_stop(self, key: Key) -> str:
        """Tab and Enter may be held down, so both stop at danger, and Tab at any decision too."""
        view = self.game.view
        if view.stage == "explore":
            is_new, self._xp_noted = view.xp_rolls > self._xp_noted, view.xp_rolls
            if is_new:
                return f"You have an XP roll to spend: t trains. {key.title()} again goes on."
        if danger := self.game.danger:
            usual = "Guard, heal, get away" if view.foe else "Heal, get away"
            instead, do = _AT_DANGER.get(view.choices[0].verb, (usual, "go on"))
            return f"{danger} {instead}, or press {self.shown_entries[0].key} to {do}."
        return _decision(view) if key == "tab" else ""

    def _take(self, entry: Choice | Menu) -> None:
        if isinstance(entry, Menu):
            self._submenu.enter(entry)
            self._fresh = []
        elif entry.grave:
            question = f"{entry.label}? {entry.grave} (y/n)"
            ask_to_confirm(self, [question], ("y", "Y"), partial(self.do, Choose(entry.id)))
        else:
            self.do(Choose(entry.id))

    @property
    def _layout(self) -> Layout:
        return Layout.of(self.app, self.game.view, self.app.console)

    def _foot(self, messages: Sequence[Message]) -> list[Row]:
        """What the party faces, the choices and a row of keys; or less, to fit these messages."""
        layout, view = self._layout, self.game.view
        menus = self._submenu.opened(view)
        is_shopping = view.stage in ("town", "feature")
        dear = choices.out_of_reach(self.barred, layout.width) if is_shopping else []
        if menus:
            rows = self._submenu.rows(view, layout.width, layout.room - _MENU_MARGIN - len(dear))
            title, keys = ": ".join(menu.label for menu in menus), _MENU_KEYS
        else:
            entries = self.shown_entries
            rows = choices.listed(entries, layout.width)
            if not rows or len(rows) > layout.room - _ROOMY:
                rows = choices.columns(entries, layout.width)
            title, keys = view.prompt, self._usual_keys()
        rows += dear
        is_echo = bool(messages) and messages[-1].text == title
        above: list[Row] = [[row] for row in wrapped([(title, "white")], layout.width)]
        below: list[Row] = [[row] for row in wrapped([(self.hint, "yellow")], layout.width)]
        below = below if self.hint else [_key_row(keys)]
        above = [] if is_echo else above
        spare = layout.room - len(packed_rows(messages, layout.width)) - len(rows)
        if spare < len(above) + len(below) and not self.hint and not menus:
            below = []
            above = [] if view.stage == "fight" and spare < len(above) else above
        return [*above, *rows, *below]

    def _usual_keys(self) -> dict[str, str]:
        key_for = self.rebinding.key_for
        first = "enter" if self.game.view.stage == "town" else key_for("tab") or "enter"
        keys = {first: "1st choice"} | {key_for(key): does for key, does in _KEYS.items()}
        return {key.title() if key[1:] else key: does for key, does in keys.items() if key}

    def draw(self, console: Console) -> None:
        if self.app.options.screen_reader:
            spoken.draw(console, self.game.view, self.shown_entries, self._spoken_prompt())
        elif self._unread:
            self._layout.draw(console, [], self._screenful(), [[MORE]])
            self.app.row_buttons += placed_buttons(0, console.height - 1, [MORE])
        else:
            self._draw_over(console, self._foot(self._fresh))

    def _spoken_prompt(self) -> list[Line]:
        view, lines = self.game.view, [self.game.view.prompt, _SPOKEN_KEYS]
        if self._last_page:
            lines = ["Press Space for the last page."]
        elif menus := self._submenu.opened(view):
            entry = self._submenu.selected(view)
            lines = [f"{menus[-1].label}. Escape goes back."]
            lines.append(f"Enter: {entry.label}. {choices.note_of(entry)}")
        return [(line, "white") for line in (*lines, self.hint)]

    def draw_with(self, console: Console, prompt: Sequence[Line]) -> None:
        if self.app.options.screen_reader:
            spoken.draw(console, self.game.view, (), prompt)
        else:
            lines = wrapped(prompt, console.width)
            self._draw_over(console, [[line] for line in lines])
            self.app.row_buttons += placed_buttons(0, console.height - len(lines), lines)

    def _draw_over(self, console: Console, foot: Sequence[Row]) -> None:
        messages = self.game.log.messages
        earlier = messages[: max(0, len(messages) - len(self._fresh))]
        self._layout.draw(console, earlier, self._fresh, foot)


def _key_row(keys: Mapping[str, str]) -> Row:
    row: Row = []
    for key, does in keys.items():
        row += [(key, "key"), (f" {does}  ", "label")]
    return row


def _decision(view: View) -> str:
    """The hint that stops Tab, if the first choice spends something or passes up an offer."""
    if view.stage == "town" and view.dungeons:
        return "Tab stops in town, so that you can shop. Enter sets out again."
    is_offer = view.stage == "feature" or view.choices[0].verb in _COSTLY_VERBS
    is_boss = view.stage == "meeting" and view.foe and view.foe.final
    is_blow_unmet = view.foe and any(h.heavy and h.id == view.foe.marked for h in view.heroes)
    if is_blow_unmet and view.stage == "fight":
        return "Tab stops at a heavy blow. Guard, take it for another, or Enter to fight on."
    if (is_offer and len(view.menu) > 1) or is_boss:
        return "Tab leaves this to you. Enter takes the first choice."
    return ""
