"""A replay that can be wound either way."""

import json
from bisect import bisect_right

from crawl_py.core.plain import digest, to_json
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event
from crawl_py.storage.replays import Checkpoint, Replay

_STILL_EVERY = 200


class Reel:
    """`position` is how many commands have been played. Going back starts from a kept still."""

    def __init__(self, replay: Replay) -> None:
        self.game = replay.new_game()
        self.position = 0
        self.arrivals = [0]  # The positions so far at which a level was entered.
        self.diverged_at: int | None = None  # From here on, it is not the game that was played.
        self._commands: list[Command] = []
        self._digests: dict[int, str] = {}
        for _, entry in replay.entries:
            if isinstance(entry, Checkpoint):
                self._digests[len(self._commands)] = entry.digest
            else:
                self._commands.append(entry)
        self._stills: dict[int, str] = {}  # As text, which a restored game cannot share or change.
        self._take_stock()

    def __len__(self) -> int:
        return len(self._commands)

    @property
    def at_end(self) -> bool:
        return self.position >= len(self)

    def advance(self) -> list[Event]:
        events = self.game.do(self._commands[self.position])
        self.position += 1
        if self.position > self.arrivals[-1] and self.game.is_arrival(events):
            self.arrivals.append(self.position)
        self._take_stock()
        return events

    def rewind(self, position: int) -> None:
        """Go to an earlier position. `game` is a new object afterwards."""
        kept = sorted(self._stills)
        self.position = kept[bisect_right(kept, max(0, position)) - 1]
        self.game = self.game.restore(self.game.setup, *json.loads(self._stills[self.position]))
        while self.position < position:
            self.advance()

    def _take_stock(self) -> None:
        expected = self._digests.pop(self.position, None)
        if expected and self.diverged_at is None and digest(self.game.state()) != expected:
            self.diverged_at = self.position
        if self.position % _STILL_EVERY == 0 and self.position not in self._stills:
            self._stills[self.position] = to_json([self.game.state(), self.game.story()])
