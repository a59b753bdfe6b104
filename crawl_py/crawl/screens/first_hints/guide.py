"""Choosing the hint to show, and remembering those that the player has seen.

A hint is only drawn. It takes no key and never enters the log, so no save or replay holds one.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from time import monotonic

from crawl_py.core.errors import UserError
from crawl_py.core.records import define
from crawl_py.crawl.events import Discovered, Travelled
from crawl_py.crawl.screens.first_hints.at_peace import AT_PEACE, sources_of
from crawl_py.crawl.screens.first_hints.in_a_fight import IN_A_FIGHT, IN_A_PREVIEW, UNTIL_HEEDED
from crawl_py.crawl.screens.first_hints.moment import Moment, Preview, Wording
from crawl_py.crawl.screens.macro_player import MacroPlayer
from crawl_py.crawl.view import View
from crawl_py.engine.events import Event
from crawl_py.storage.checklists import Checklist
from crawl_py.ui.app import App
from crawl_py.ui.key_names import KeyNames
from crawl_py.ui.options.keymap import Context
from crawl_py.ui.paint import Line, wrapped

HINTS_KEY = "&"
_HEADING = "── Hint "
_OFF = "off"  # In the file, among the ids.
_PATIENCE = 6  # The keyed turns for which a hint stays, if its moment lasts and it is ignored.
_GLANCE_SECONDS = 1.0
_WITH_NO_FOE: Mapping[str, Wording] = {"poison": IN_A_FIGHT["poison"], **AT_PEACE}


@define
class _Showing:
    since: float
    turn: int
    turns_left: int = _PATIENCE


class Guide:
    """A hint stays while its moment lasts. One that was gone in a glance comes once more."""

    def __init__(self, app: App, macro_player: MacroPlayer) -> None:
        self._app, self._macro_player = app, macro_player
        self._file = Checklist(app.solo_homes[0], "hints", syncs=False)  # A frame waits for it.
        self._seen: set[str] = set()
        self._showing: dict[str, _Showing] = {}  # With any that a more urgent one hides.
        self._missed: set[str] = set()
        self._events: Sequence[Event] = ()
        self._found: frozenset[str] = frozenset()
        # The sources of the last few moments at peace for which no hint was due.
        self._uneventful: deque[object] = deque(maxlen=4)
        with suppress(UserError):  # Hints then last for this sitting, as if none had been seen.
            self._seen = self._file.read()

    @property
    def is_on(self) -> bool:
        return self._app.options.hints and _OFF not in self._seen

    def _keys(self, context: Context) -> KeyNames:
        return KeyNames(self._app.options.keys, self._macro_player.macros, context)

    def toggle(self) -> str:
        """Turn them off, or else start them all afresh. Returns what to tell the player."""
        key, was_on = self._keys("game").of(HINTS_KEY), self.is_on
        if not self._app.options.hints:
            return "Your options turn hints off. Remove hints = false to have them."
        self._seen, self._showing, self._missed = {_OFF} if was_on else set(), {}, set()
        self._uneventful.clear()
        try:
            if was_on:
                self._file.tick(_OFF)
            else:
                self._file.clear()
        except UserError:
            return f"Hints are {'off' if was_on else 'on'} for now: hints.txt cannot be written."
        return f"Hints are off. {key} brings them all back." if was_on else "Hints start afresh."

    def note(self, events: Sequence[Event]) -> None:
        self._events = events
        for event in events:
            if isinstance(event, Travelled):
                self._found = frozenset()
            elif isinstance(event, Discovered) and event.terrain:
                self._found |= {event.terrain}

    def rows(self, view: View, room: int, preview: Preview | None = None) -> list[Line]:
        """The hint for now, if it fits in `room` rows. This counts it as seen."""
        is_calm = not (preview or view.foes or self._showing)
        sources = sources_of(view, self._found) if is_calm else None
        if is_calm and sources in self._uneventful:
            return []
        keys = self._keys("target" if preview else "game")
        now = Moment(view, keys, self._events, self._found, preview)
        hints = IN_A_PREVIEW if preview else IN_A_FIGHT if view.foes else _WITH_NO_FOE
        self._drop_past(now, hints)
        for name, wording in hints.items():
            if (name in self._showing or name not in self._seen) and (text := wording(now)):
                rows = self._framed(text, keys)
                if len(rows) > room:
                    return []
                self._note_shown(name, view.turn)
                if name in self._showing:
                    return rows
        if is_calm:
            self._uneventful.appendleft(sources)
        return []

    def _drop_past(self, now: Moment, due: Mapping[str, Wording]) -> None:
        """A preview leaves the main screen's hints as they are, for when it closes."""
        for name in list(self._showing):
            if name in UNTIL_HEEDED:
                if UNTIL_HEEDED[name](now):
                    del self._showing[name]
                continue
            if due[name](now) if name in due else now.preview:
                continue
            was_brief = monotonic() - self._showing.pop(name).since < _GLANCE_SECONDS
            if was_brief and name not in self._missed:
                self._missed.add(name)
                self._seen.discard(name)

    def _note_shown(self, name: str, turn: int) -> None:
        if name not in self._showing:
            self._showing[name] = _Showing(monotonic(), turn)
            self._seen.add(name)
            with suppress(UserError):
                self._file.tick(name)
        showing = self._showing[name]
        if showing.turn != turn:
            showing.turn, showing.turns_left = turn, showing.turns_left - 1
        if not showing.turns_left:
            del self._showing[name]

    def _framed(self, text: str, keys: KeyNames) -> list[Line]:
        app, way_out = self._app, f"{keys.of(HINTS_KEY)} turns hints off"
        if app.options.screen_reader:
            return [(f"Hint: {text} {way_out}.", "white")]
        width, _ = app.console.size
        heading = f" {way_out} ──".rjust(width - len(_HEADING), "─")
        return [(_HEADING + heading, "lightcyan"), *wrapped([(text, "lightcyan")], width)]
