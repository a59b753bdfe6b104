"""The main screen: it offers the view's choices, and holds each roll until it can be read."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tcod.console import Console

from crawl_py.chronicle.log import Message
from crawl_py.core.errors import UserError
from crawl_py.core.words import sentence
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Refused
from crawl_py.modes.delve.commands import Choose
from crawl_py.modes.delve.events import Arrived
from crawl_py.modes.delve.game import Game
from crawl_py.modes.delve.view import Choice, Menu
from crawl_py.storage.backups import back_up
from crawl_py.ui import logview
from crawl_py.ui.app import App, Screen
from crawl_py.ui.delve import choices, spoken
from crawl_py.ui.delve.ending import ending_page
from crawl_py.ui.delve.layout import Layout, together
from crawl_py.ui.keys import DISMISS, Key
from crawl_py.ui.logview import Row
from crawl_py.ui.paint import Line, wrapped
from crawl_py.ui.prompts import Prompt

Binding = Callable[["Play"], object]

_ARROWS = {"left": "h", "down": "j", "up": "k", "right": "l"}
_KEYS = "x look  @ party  Q quests  J journal  F files  S save  ? help"
_ROOMY = 24  # Rows to spare before the choices take a row each, with their notes.


class Play(Screen):
    def __init__(self, app: App, game: Game, bindings: Mapping[Key, Binding]) -> None:
        self.app, self.game, self.bindings = app, game, bindings
        self.hint = ""  # Shown on the last row until the next key.
        self._path: list[Key] = []  # The keys of the menus that are open.
        self._page = 0  # Of a menu too long for the screen.
        self._fresh: list[Message] = game.log.messages[-1:]
        self._unread = 0  # How many of those, at the end, wait behind --more--.
        self._epilogue: Screen | None = None
        self._listener = logview.Listener(game.log)

    def news(self) -> list[str]:
        return self._listener.news()

    def do(self, command: Command) -> None:
        log, slot = self.game.log, self.app.slot
        read = logview.end_of(log)
        events = (slot or self.game).do(command)
        if events and isinstance(events[0], Refused):
            self.hint = events[0].reason
            return
        # A town's menus stay open, since one seldom buys just one thing.
        stays = self.game.view.stage == "town" and self._menus()
        self._path = self._path[:1] if stays else []
        self._fresh = logview.since(log, read)
        if slot and any(isinstance(event, Arrived) and not event.in_town for event in events):
            try:
                back_up(slot, "Entering")
            except UserError as error:
                self.hint = f"No backup was made: {error}"
        self.conclude_if_over()
        self._hold(len(self._fresh))

    def conclude_if_over(self) -> None:
        """The morgue is written before the player hears of it, so quitting now loses nothing."""
        if self.game.ending:
            self._epilogue, self._unread = ending_page(self.app, self.game), len(self._fresh)
            if self.game.ending != "died" or self.app.options.screen_reader:
                self.app.screens[self.app.screens.index(self) :] = [self._epilogue]

    def _hold(self, unread: int) -> None:
        """Wait at --more-- if these last messages do not fit above the choices."""
        rows = together(self._fresh[len(self._fresh) - unread :], self._layout.width)
        fits = len(rows) <= self._layout.room - len(self._foot())
        options = self.app.options
        skips = options.screen_reader or (not options.show_more and not self._epilogue)
        self._unread = 0 if skips or (fits and not self._epilogue) else unread

    def _screenful(self) -> list[Message]:
        """The first of the unread messages: as many as fit above --more--."""
        layout, unread = self._layout, self._fresh[len(self._fresh) - self._unread :]
        while len(unread) > 1 and len(together(unread, layout.width)) > layout.room - 1:
            unread.pop()
        return unread

    def _menus(self) -> list[Menu]:
        """Those on the path that the rules still offer."""
        menus: list[Menu] = []
        for key in self._path:
            entries = menus[-1].entries if menus else self.game.view.menu
            found = next((entry for entry in entries if entry.key == key), None)
            if not isinstance(found, Menu):
                break
            menus.append(found)
        return menus

    @property
    def entries(self) -> Sequence[Choice | Menu]:
        menus = self._menus()
        return menus[-1].entries if menus else self.game.view.menu

    def press(self, key: Key) -> None:
        self.hint, self._path = "", [menu.key for menu in self._menus()]
        named = {entry.key: entry for entry in self.entries}
        if self._unread and not self._epilogue and key in self.bindings:
            self.bindings[key](self)
        elif self._unread or self._epilogue:
            self._read_on(key)
        elif entry := named.get(key) or self._exit_for(key):
            self._take(entry)
        elif binding := self.bindings.get(key):
            binding(self)
        elif self._path:
            self._turn_page(key)
        elif key in ("tab", "enter"):
            self.hint = self._caution() if key == "tab" else ""
            if not self.hint:
                self._take(self.entries[0])
        elif key in DISMISS:
            self._fresh = []  # They have been read, so the map may have its rows back.
        elif key in (*_ARROWS, *_ARROWS.values()) and self.game.view.stage == "explore":
            self.hint = "There is no unexplored exit that way."
        else:
            self.hint = "That key does nothing now. ? explains the choices."

    def _exit_for(self, key: Key) -> Choice | None:
        """An arrow, or the digit that the map shows."""
        view = self.game.view
        if self._path or not view.chart:
            return None
        marked = {str(way.id) for way in view.chart.exits if way.to is None and way.mark == key}
        ways = (choice for choice in view.choices if choice.verb == "go")
        return next(
            (way for way in ways if way.subject in marked or way.key == _ARROWS.get(key)), None
        )

    def _read_on(self, key: Key) -> None:
        if key in DISMISS or (key == "tab" and not self._epilogue):
            rest = 0 if key == "escape" else self._unread - len(self._screenful())
            self._hold(rest)
            if self._epilogue and not rest:
                self.app.screens[-1] = self._epilogue
            elif rest:
                self._fresh = self._fresh[-rest:]

    def _turn_page(self, key: Key) -> None:
        if key in ("escape", "backspace"):
            self._path.pop()
            self._page = 0
        elif key in (" ", "down", "page-down", "up", "page-up"):
            self._page += -1 if key.endswith("up") else 1
        else:
            self.hint = "Press one of the keys listed, or Esc to go back."

    def _caution(self) -> str:
        """Why Tab, which may be held down, leaves this choice to Enter."""
        view = self.game.view
        if view.stage == "town" and view.dungeons:
            return "Tab rests in town. Enter sets out again."
        if view.foe and view.stage in ("fight", "meeting"):
            for hero in view.heroes:
                if hero.fate == "alive" and not hero.retainer and hero.life <= view.foe.damage:
                    return f"One more wound kills {hero.name}. Heal, flee, or Enter to go on."
        return ""

    def _take(self, entry: Choice | Menu) -> None:
        if isinstance(entry, Menu):
            self._path.append(entry.key)
            self._page, self._fresh = 0, []
        elif entry.grave:
            question = f"{entry.label}? {sentence(entry.note)}".strip()
            self.app.push(Prompt(self, [f"{question} (y/n)"], partial(self._confirm, entry)))
        else:
            self.do(Choose(entry.id))

    def _confirm(self, choice: Choice, key: Key) -> None:
        if key in ("y", "Y"):
            self.do(Choose(choice.id))

    @property
    def _layout(self) -> Layout:
        console = self.app.console
        return Layout(self.game.view, console.width, console.height, self.app.unicode)

    def _foot(self) -> list[Row]:
        """What the party faces, the choices, and a row of keys."""
        layout, menus = self._layout, self._menus()
        if menus:
            rows = choices.listed(self.entries, layout.width)
            room = max(1, layout.room - 4)  # The title, the keys, and two rows of dice.
            pages = -(-len(rows) // room)
            page = self._page % pages
            rows = rows[page * room :][:room]
            keys = (
                f"Space: page {page + 1} of {pages}  " * (pages > 1) + "? explains  Esc goes back"
            )
            title = ": ".join(menu.label.rstrip(".") for menu in menus)
        else:
            is_roomy = layout.room - len(self.entries) >= _ROOMY
            rows = (choices.listed if is_roomy else choices.columns)(self.entries, layout.width)
            first = self.entries[0].key if self.entries else ""
            keys, title = f"Tab or Enter: {first}  {_KEYS}", self.game.view.prompt
        last: Line = (self.hint, "yellow") if self.hint else (keys, "cyan")
        return [[(title, "lightgreen")], *rows, *([line] for line in wrapped([last], layout.width))]

    def draw(self, console: Console) -> None:
        if self.app.options.screen_reader:
            menus = self._menus()
            title = f"{menus[-1].label}. Escape goes back." if menus else self.game.view.prompt
            lines: list[Line] = [(title, "white"), (self.hint, "white")]
            spoken.draw(console, self.game.view, self.entries, lines)
        elif self._unread:
            self._layout.draw(console, [], self._screenful(), [[("--more-- (Space)", "cyan")]])
        else:
            self._draw_over(console, self._foot())

    def draw_with(self, console: Console, prompt: Sequence[Line]) -> None:
        if self.app.options.screen_reader:
            spoken.draw(console, self.game.view, (), prompt)
        else:
            self._draw_over(console, [[line] for line in wrapped(prompt, console.width)])

    def _draw_over(self, console: Console, foot: Sequence[Row]) -> None:
        messages = self.game.log.messages
        earlier = messages[: max(0, len(messages) - len(self._fresh))]
        self._layout.draw(console, earlier, self._fresh, foot)
