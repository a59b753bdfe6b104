"""A login's main loop, which feeds a Terminal from the gateway, as tty.py does from a tty."""

import time
import traceback
from contextlib import suppress

from crawl_py.core.errors import UserError
from crawl_py.core.memory import release_freed_memory
from crawl_py.frontends.capabilities import colours_for, has_unicode
from crawl_py.frontends.terminal import Terminal
from crawl_py.server import messages as m
from crawl_py.server.folder import ServerFolder
from crawl_py.server.quota import MEBIBYTE, Quota
from crawl_py.server.worker.gateway_link import GatewayLink, StopLogin
from crawl_py.server.worker.lobby import Lobby
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.server.worker.options_editor import TakesPaste, load_options
from crawl_py.server.worker.watching import Broadcaster, Watching

_BURST = 256  # Bytes of input for one frame.
_MOST_WAITING = 1 << 17
_UNMARKED_PASTE = b"\x1b[?2004l"


class LoginLoop:
    def __init__(
        self,
        server: ServerFolder,
        gateway: GatewayLink,
        welcome: m.Welcome,
        content: tuple[str, ...] = (),
    ) -> None:
        environment = welcome.environment
        self._gateway, self._size = gateway, welcome.size
        self._app = app = LoginApp(server, welcome.name, gateway, unicode=has_unicode(environment))
        app.content = content
        app.notices += welcome.notices
        app.quota = Quota(server.folder_of(welcome.name), welcome.quota_mib * MEBIBYTE)
        app.push(Lobby(app))
        load_options(app)
        self._terminal = Terminal(app, colours_for(environment))
        self._broadcaster = Broadcaster(app)
        self._receipt = b"\0" if m.RECEIPTS in environment else b""
        self._waiting = bytearray()
        self._modes = self._closing = b""
        self._must_repaint = True
        self._due: float | None = None
        self._told_fighting: bool | None = None

    def run(self) -> None:
        reason = "Goodbye."
        with suppress(UserError):
            self._app.chat.load_blocks()
            self._app.collect()
        try:
            while not self._app.done:
                try:
                    self._step()
                except Exception as error:
                    if len(self._app.screens) == 1 and self._must_repaint:
                        raise  # Not even the lobby can be drawn.
                    self._waiting.clear()  # They were typed for a screen that has gone.
                    self._must_repaint = True
                    self._app.recover(error, traceback.format_exc())
        except StopLogin as dismissal:
            reason = f"{dismissal} {self._save()}".strip()
        finally:
            self._app.release_game()  # The process outlives this login, and so would a lock.
        self._gateway.send(m.Control(self._closing + f"{reason}\r\n".encode(), is_last=True))

    def _save(self) -> str:
        try:
            return "Your game is saved." if self._app.save_and_leave() else ""
        except UserError as error:
            self._gateway.send(m.Note(f"could not save, so the journal stands: {error}"))
            return "Your game will resume from the last turn that you saw."

    def _step(self) -> None:
        is_shown_more = False
        for message in self._gateway.receive(self._timeout()):
            is_shown_more |= self._take(message)
        terminal = self._terminal
        self._set_modes()
        if self._must_repaint:
            self._show(terminal.resize(self._size.columns, self._size.rows))
            self._must_repaint = False
        elif self._waiting:
            keys, self._waiting[:_BURST] = bytes(self._waiting[:_BURST]), b""
            self._show(terminal.receive(keys) + self._receipt * len(keys))
        elif self._due is not None and time.monotonic() >= self._due:
            self._show(terminal.wake())
        elif is_shown_more and (frame := terminal.receive(b"")):
            # Not by `_show`: news must put off neither an animation nor a lone Esc.
            self._gateway.send(m.Frame(frame))
        self._app.report()
        if self._app.report_standing():
            release_freed_memory()  # Making or reading a level, and saving it, take a lot.
        if self._app.chat.warning:
            self._report_fight()
        self._broadcaster.send_if_due()

    def _report_fight(self) -> None:
        slot = self._app.slot
        if (is_on := bool(slot and slot.game.is_in_fight)) != self._told_fighting:
            self._told_fighting = is_on
            self._gateway.send(m.Fighting(is_on))

    def _timeout(self) -> float | None:
        if self._waiting or self._must_repaint or self._modes != self._wanted_modes():
            return 0
        wake = None if self._due is None else max(0, self._due - time.monotonic())
        waits = (wait for wait in (wake, self._broadcaster.delay) if wait is not None)
        return min(waits, default=None)

    def _take(self, message: object) -> bool:
        """Handle a message from the gateway. Returns whether it changed the screen."""
        match message:
            case m.Keys():
                self._waiting += message.data
                if len(self._waiting) > _MOST_WAITING:
                    raise StopLogin("Too much input: keys came faster than the game could go.")
            case m.Size():
                self._size, self._must_repaint = message, True
            case m.Audience():
                self._broadcaster.set_audience(message)
            case m.Picture() | m.PlayerLeft():
                for screen in self._app.screens:
                    if isinstance(screen, Watching):
                        screen.show(message)
                        return True
            case m.LiveGames() | m.Deeds():
                self._app.news.take(message)
                return True
            case _ if isinstance(message, m.ChatNews):
                self._app.chat.take(message)
                return True
        return False

    def _wanted_modes(self) -> bytes:
        takes_paste = isinstance(self._app.screens[-1], TakesPaste)
        return self._terminal.opening + (_UNMARKED_PASTE if takes_paste else b"")

    def _set_modes(self) -> None:
        """Send the terminal's modes, which follow the screen and the screen-reader option."""
        if (modes := self._wanted_modes()) != self._modes:
            self._gateway.send(m.Control(self._closing + modes))
            self._modes, self._closing, self._must_repaint = modes, self._terminal.closing, True

    def _show(self, frame: bytes) -> None:
        # The modes go first, so that a screen that takes a paste is ready once it is seen.
        if not self._app.done and self._wanted_modes() != self._modes:
            frame = self._receipt * frame.count(0)
        if frame:
            self._gateway.send(m.Frame(frame))
            self._broadcaster.notice_change()
        timeout = self._terminal.timeout
        self._due = None if timeout is None else time.monotonic() + timeout
