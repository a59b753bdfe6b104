"""One login's terminal, joined to its worker."""

import asyncio
import logging
import math
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

import asyncssh

from crawl_py.core.errors import UserError, os_reason
from crawl_py.core.words import counted, sentence
from crawl_py.frontends.ansi import LEAVE
from crawl_py.server import messages as m
from crawl_py.server.accounts import Account, Credential
from crawl_py.server.blocks import Person
from crawl_py.server.gateway.claiming import Question, question_text
from crawl_py.server.gateway.client_output import ClientOutput
from crawl_py.server.gateway.mouse_input import KeyCounter, MotionThrottle
from crawl_py.server.gateway.rate_limits import TokenBucket
from crawl_py.server.gateway.worker_link import WorkerLink
from crawl_py.server.limits import MOUSE_RATE, NEWCOMER_SECONDS

if TYPE_CHECKING:
    from crawl_py.server.gateway.registry import SessionRegistry

log = logging.getLogger(__name__)

_LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")
_VARIABLES = (*_LOCALE, "COLORTERM", "NO_COLOR", m.RECEIPTS)
_MOST_VARIABLES = 100
_RESIZE_COST = 10  # In bytes of input.
_PARTING_SECONDS = 5
_KEEPALIVE_SECONDS, _MOST_UNANSWERED = 30, 2  # So a dead line is dropped after two minutes.
_NO_TERMINAL = "The game needs a terminal. Connect with plain ssh, or ssh -t."
_CRASHED = "Your game has crashed. Nothing is lost: connect again to go on from your last turn."


class Session(asyncssh.SSHServerSession[bytes]):
    """It takes a shell request only, and answers it with the lobby."""

    def __init__(
        self,
        registry: "SessionRegistry",
        connection: asyncssh.SSHServerConnection,
        address: str,
        name: str,
        proven: Credential,
        has_agreed: bool,
    ) -> None:
        """`has_agreed` if the client has been told that the name is free, and has asked for it."""
        self.name = name
        self.account: Account | None = None
        self.has_started = self.is_silenced = False
        self.barred: frozenset[str] = frozenset()  # From watching this login's game.
        self.fought_until = math.inf  # Until the worker says, as it does in a drain.
        self.size = m.Size(80, 24)
        self.last_key = self.last_active = time.monotonic()
        self._registry, self._limits = registry, registry.admission.limits
        self._connection, self._address, self._proven = connection, address, proven
        self._has_agreed = has_agreed
        self._question: Question | None = None
        self._link = WorkerLink(self._receive)
        self._early: list[m.ToWorker] | None = []  # What came before there was a worker.
        self._input_budget = TokenBucket(self._limits.input_rate)
        self._mouse_budget, self._key_counter = TokenBucket(MOUSE_RATE), KeyCounter()
        self._throttle = MotionThrottle(lambda data: self.send(m.Keys(data)))
        self._is_ending = self._has_said_goodbye = self._sends_keepalives = False

    @property
    def person(self) -> Person:
        age = time.time() - self.account.created if self.account else 0
        return Person(self.name, is_new=age < NEWCOMER_SECONDS)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self._output = ClientOutput(self._connection, chan, self._limits.output_kib * 1024)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        log.info("%s refused: a command", self._address)
        self._output.write(b"This server runs only the game. Connect with no command.\r\n")
        return False

    def subsystem_requested(self, subsystem: str) -> bool:
        log.info("%s refused: a subsystem", self._address)
        return False

    def session_started(self) -> None:
        self.has_started = True
        self._registry.join(self, self._live())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        keys = self._key_counter.count(data)
        if keys < len(data) and not self._mouse_budget.spend(len(data) - keys):
            self.end(f"Too much input: the mouse's limit is {MOUSE_RATE} bytes a second.")
        if self._spend(keys):
            if keys:
                self.last_key = self.last_active = time.monotonic()
            self._throttle.feed(self._question.feed(data) if self._question else data)

    def eof_received(self) -> bool:
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._spend(_RESIZE_COST):
            self.size = self._fitted(width, height)
            self.send(self.size)
            self._registry.resized(self)

    def resume_writing(self) -> None:
        if self._output.recovers():
            log.info("%s is reading again", self.name)
            self.send(self.size)

    def connection_lost(self, exc: Exception | None) -> None:
        if self.has_started:
            self.end("The line dropped.")

    def send(self, message: m.ToWorker) -> None:
        if self._early is not None:
            self._early.append(message)
        else:
            self._link.send(message)

    def end(self, reason: str) -> None:
        """The worker saves, gives the reason, and closes the login's socket."""
        if not self._is_ending:
            self._is_ending = True
            log.info("%s is leaving: %s", self.name, reason)
            self.send(m.Stop(reason))
            if self._question:
                self._question.cancel()

    async def ended(self) -> None:
        """Waits until the worker has let go of the login, and of its locks."""
        await self._link.closed.wait()

    def cut(self) -> None:
        self._link.cut()
        self._output.write(LEAVE)
        self._connection.abort()

    def check_limits(self) -> None:
        """Check the limits that have to be polled: idleness, and unread output."""
        self.resume_writing()
        self._keep_alive()
        if time.monotonic() - self.last_active > self._limits.idle_seconds:
            self.end(f"You were idle for {counted(self._limits.idle_seconds, 'second')}.")
        if self._output.is_overrun or len(self._channel.get_environment_bytes()) > _MOST_VARIABLES:
            self.end("Your client sent too many requests.")
            self._connection.abort()

    def _keep_alive(self) -> None:
        """Only while no keys come, or asyncssh would set its timer afresh for each of them."""
        is_quiet = time.monotonic() - self.last_key > _KEEPALIVE_SECONDS
        if is_quiet != self._sends_keepalives:
            self._sends_keepalives = is_quiet
            self._connection.set_keepalive(_KEEPALIVE_SECONDS if is_quiet else 0, _MOST_UNANSWERED)

    def _spend(self, cost: int) -> bool:
        if not self._is_ending and not self._input_budget.spend(cost):
            self.end(f"Too much input: the limit is {self._limits.input_rate} bytes a second.")
        return not self._is_ending

    def _fitted(self, width: int, height: int) -> m.Size:
        """A client with no size to report says 0x0."""
        most = self._limits
        return m.Size(min(width or 80, most.max_columns), min(height or 24, most.max_rows))

    async def _live(self) -> None:
        try:
            with ExitStack() as until_it_ends:
                await self._log_in(until_it_ends)
                await self.ended()
            if not self._has_said_goodbye:
                log.error("%s lost their worker", self.name)
                self._output.write(LEAVE + f"{_CRASHED}\r\n".encode())
        except UserError as refusal:
            log.info("%s refused: %s", self._address, refusal)
            self._output.write(f"{sentence(str(refusal)).rstrip('.')}.\r\n".encode())
        finally:
            self._is_ending = True
            self._registry.leave(self)
        log.info("%s left", self.name)
        self._channel.exit(0 if self._has_said_goodbye else 1)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._connection.wait_closed(), _PARTING_SECONDS)
        self._connection.abort()

    async def _log_in(self, until_it_ends: ExitStack) -> None:
        if self._channel.get_terminal_type() is None:
            raise UserError(_NO_TERMINAL)
        environment = self._environment()
        found = await self._registry.admission.enter(self.name, self._proven, self._address)
        self.account, is_new = found or await self._register(), found is None
        self.name, self.is_silenced = self.account.name, self.account.silenced
        log.info("%s logged in as %s, by %s", self._address, self.name, self._way_in)
        try:
            line = until_it_ends.enter_context(self._registry.workers.login())
        except OSError as error:
            raise UserError(f"the server cannot start a game: {os_reason(error)}") from error
        await asyncio.get_running_loop().create_connection(lambda: self._link, sock=line)
        width, height, _, _ = self._channel.get_terminal_size()
        self.size = self._fitted(width, height)
        notices = [f"The name {self.name} is now yours, by {self._way_in}."] if is_new else []
        if width > self.size.columns or height > self.size.rows:
            most = f"{self._limits.max_columns}x{self._limits.max_rows}"
            notices.append(f"Your terminal is {width}x{height}. This server draws at most {most}.")
        early, self._early = self._early or [], None
        quota = self._limits.quota_mib
        self.send(m.Welcome(self.name, self.size, environment, tuple(notices), quota))
        self._registry.go_to_lobby(self)
        for message in early:
            self.send(message)

    async def _register(self) -> Account:
        if not self._has_agreed and not await self._ask_to_claim():
            raise UserError(f"the name {self.name} is not claimed")
        return await self._registry.admission.register(self.name, self._proven, self._address)

    async def _ask_to_claim(self) -> bool:
        owned = await self._registry.admission.names_opened_by(self._proven)
        if self._is_ending:
            return False
        self._output.write(question_text(self.name, self._proven.key, owned).encode())
        self._question = question = Question(self._output.write)
        early, self._early = self._early or [], []
        for message in early:
            self.send(m.Keys(question.feed(message.data)) if type(message) is m.Keys else message)
        try:
            return await asyncio.wait_for(question.answer, self._limits.login_seconds)
        except TimeoutError:
            allowed = counted(self._limits.login_seconds, "second")
            raise UserError(f"no answer came in {allowed}, so the name is not claimed") from None
        finally:
            self._question = None
            self._output.write(b"\r\n")

    @property
    def _way_in(self) -> str:
        return "key" if self._proven.key else "password"

    def _environment(self) -> dict[str, str]:
        """Only these names are read, and none becomes part of a process's environment."""
        sent: Mapping[bytes, bytes] = self._channel.get_environment_bytes()
        found = {
            name: sent[name.encode()][:100].decode(errors="replace")
            for name in _VARIABLES
            if name.encode() in sent
        }
        if found.keys().isdisjoint(_LOCALE) and self._channel.get_terminal_mode(asyncssh.PTY_IUTF8):
            found["LANG"] = "C.UTF-8"
        return found | {"TERM": (self._channel.get_terminal_type() or "")[:100]}

    def _receive(self, message: object) -> None:
        match message:
            case m.Frame() if not self._output.is_stalled:
                self._output.offer(message.data)
                if self._output.is_stalled:
                    log.info("%s has stopped reading, and gets no frames for now", self.name)
            case m.Control():
                self._output.write(message.data)
                self._has_said_goodbye = message.is_last
                self._is_ending |= message.is_last
            case m.Note():
                log.info("%s %s", self.name, message.text)
            case m.Fighting(is_on=True):
                self.fought_until = math.inf
            case m.Fighting():
                self.fought_until = time.monotonic()
            case _:
                self._registry.receive(self, message)
