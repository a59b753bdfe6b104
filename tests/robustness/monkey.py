"""One sitting at the real interface, from its first frame until the app is closed."""

from collections import Counter, deque
from random import Random

from crawl_py.frontends.terminal import Terminal
from crawl_py.storage.slot import Slot
from tests.robustness import typist
from tests.robustness.invariants import Inspector
from tests.robustness.screens import name_of


class Monkey:
    """`seen` counts the frames drawn of each screen, and `left` has those that Esc has left."""

    def __init__(self, terminal: Terminal, rng: Random, seen: Counter, left: set) -> None:
        self.terminal, self.app, self.rng = terminal, terminal.app, rng
        self.seen, self.left = seen, left
        self.keys = self.resizes = 0
        self.trail: deque = deque(maxlen=25)
        self._inspector: Inspector | None = None

    def sit(self, lead_in: bytes, keys: int) -> None:
        app, rng = self.app, self.rng
        self._resize(80, 24)
        self._send(lead_in)
        while self.keys < keys and not app.done:
            roll, is_new = rng.random(), name_of(app.screens[-1]) not in self.left
            if roll < (0.5 if is_new else 0.01) and not self._is_at_rest():
                self._escape()
            elif roll > (0.7 if app.console.width < 80 or app.console.height < 24 else 0.985):
                self._resize(*typist.window_size(rng))
            elif rng.random() < 0.2:
                self.keys += 1
                for report in typist.mouse_reports(rng, app):
                    self._send(report)
            else:
                burst = typist.burst(rng, app.screens[-1])
                self.keys += len(burst)
                self._send(b"".join(burst))
                self._wait(rng.choice((0, 1, 1, 3)))
        self._escape()
        self._leave()

    def _send(self, data: bytes) -> None:
        self.trail.append(data)
        self._look(self.terminal.receive(data))

    def _resize(self, width: int, height: int) -> None:
        self.trail.append((width, height))
        self.resizes += 1
        self._look(self.terminal.resize(width, height))

    def _wait(self, wakes: int) -> None:
        for _ in range(wakes):
            if self.terminal.timeout is not None:
                self.trail.append("wake")
                self._look(self.terminal.wake())

    def _look(self, frame: bytes) -> None:
        app = self.app
        frame.decode("utf-8" if app.unicode else "ascii")
        if app.screens and app.console.width >= 80 and app.console.height >= 24:
            self.seen[name_of(app.screens[-1])] += 1
        if world := app.slot and getattr(app.slot.game, "world", None):
            if self._inspector is None or self._inspector.world is not world:
                self._inspector = Inspector(world)
            self._inspector.check()

    def _is_at_rest(self) -> bool:
        """At the first menu, or at the screen of a game with nothing open: Esc goes no further."""
        app = self.app
        if app.done or not app.slot:
            return len(app.screens) <= 1
        showing = [s for s in app.screens if getattr(s, "game", None) is app.slot.game]
        return showing[:1] == app.screens[-1:] and getattr(showing[0], "idle", True)

    def _escape(self) -> None:
        """A screen may take a few presses, as one does that has steps or asks to be sure."""
        if self.app.done:
            return
        self._resize(80, 24)
        self._wait(1)  # For the keyboard to give up on any half of a sequence.
        passed = set()
        for _ in range(3 * len(self.app.screens) + 5):
            passed.update(map(name_of, self.app.screens[-1:]))
            if self._is_at_rest():
                self.left |= passed
                return
            self.keys += 1
            self._send(typist.ESC)
            self._wait(1)
        raise AssertionError(f"Esc cannot leave {[name_of(s) for s in self.app.screens]}")

    def _leave(self) -> None:
        """Sometimes as a kill would: whatever the keys did must be in the journal."""
        slot = self.app.slot
        if slot and self.rng.random() < 0.3:
            slot.release()
            resumed = Slot.open(slot.home, slot.name)
            resumed.release()
            assert resumed.game.state() == slot.game.state(), "it resumes as another game"
        else:
            self.app.quit()
