"""A simulated player. The server's receipts say which frame answers which key."""

import asyncio
import time
from collections import deque
from typing import Self

import asyncssh

from crawl_py.core.rng import Rng
from crawl_py.server.folder import MAIN, ServerFolder
from crawl_py.server.gateway.claiming import PROMPT
from crawl_py.server.messages import RECEIPTS
from crawl_py.storage.slot import saved_names

LOOPBACK = "127.0.0.1"
KEY_SECONDS = 0.2
_MOST_QUESTIONS = 6
_OTHER_KEYS = ((10, b"\t"), (25, b"."), (27, b" "))  # By running total, in percent.
_STEPS = b"hjklyubn"
_BACK = dict(zip(_STEPS, b"lkjhnbuy", strict=True))


class Player(asyncssh.SSHClientSession[bytes]):
    _connection: asyncssh.SSHClientConnection
    _channel: asyncssh.SSHClientChannel[bytes]

    def __init__(self, name: str) -> None:
        self.name = name
        self._unanswered: deque[tuple[float, asyncio.Future[float]]] = deque()
        self._greeting: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    async def connect(self, port: int, options: asyncssh.SSHClientConnectionOptions) -> Self:
        """Returns once the lobby is on the screen."""
        self._connection = await asyncssh.connect(
            LOOPBACK, port, options=options, config=None, username=self.name
        )
        self._channel, _ = await self._connection.create_session(
            lambda: self,
            term_type="xterm-256color",
            term_size=(80, 24),
            env={RECEIPTS: "1", "LANG": "C.UTF-8"},
            encoding=None,
        )
        if PROMPT.encode() in await self._greeting:
            self._channel.write(b"yes\r")
        await self.press(b"\x0c")
        return self

    def press(self, key: bytes) -> asyncio.Future[float]:
        """The seconds until the frame that answers it."""
        answer: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        self._unanswered.append((time.perf_counter(), answer))
        self._channel.write(key)
        return answer

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        now = time.perf_counter()
        if not self._greeting.done():
            self._greeting.set_result(data)
        for _ in range(data.count(0)):
            sent, answer = self._unanswered.popleft()
            if not answer.done():
                answer.set_result(now - sent)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._greeting.done():
            self._greeting.set_exception(ConnectionError(f"{self.name} was disconnected"))
        for _, answer in self._unanswered:
            if not answer.done():
                answer.set_exception(ConnectionError(f"{self.name} was disconnected"))

    async def start_game(self, folder: ServerFolder) -> float:
        """Takes the first choice of each menu. Returns the seconds from the last to the map."""
        await self.press(b"p")
        for _ in range(_MOST_QUESTIONS):
            seconds = await self.press(b"\r")
            if saved_names(folder.folder_of(self.name) / MAIN):
                return seconds
        raise ConnectionError(f"{self.name} could not start a game")

    async def save_and_resume(self) -> float:
        await self.press(b"\x13")
        return await self.press(b"p")

    async def play(self, seconds: int, explore_percent: int) -> list[float]:
        """Keys go out on time whether or not the last was answered, so a slow server shows."""
        rng, loop = Rng(0, self.name), asyncio.get_running_loop()
        start, answers, step = loop.time() + rng.below(1000) * KEY_SECONDS / 1000, [], 0
        for index in range(round(seconds / KEY_SECONDS)):
            await asyncio.sleep(start + index * KEY_SECONDS - loop.time())
            # Half of the steps undo the last, so that few are spent on walls.
            step = _BACK[step] if step and rng.below(2) else _STEPS[rng.below(len(_STEPS))]
            roll = rng.below(100)
            key = next((key for below, key in _OTHER_KEYS if roll < below), bytes([step]))
            answers.append(self.press(b"o" if rng.below(100) < explore_percent else key))
        return await asyncio.gather(*answers)

    async def hang_up(self) -> None:
        self._connection.abort()
        await self._connection.wait_closed()
