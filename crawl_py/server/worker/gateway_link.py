"""A login's end of its socket to the gateway. While it waits here, the worker's others run."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from crawl_py.server import messages as m
from crawl_py.server.worker.time_sharing import Task

_Answer = TypeVar("_Answer")

_POLL_SECONDS = 0.02


class StopLogin(BaseException):
    """The login must save and end. It is no Exception, so that no screen catches it."""


class GatewayLink:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._unpacker = m.Unpacker()
        self._inbox: list[object] = []

    def send(self, message: m.ToGateway) -> None:
        """It never blocks for long, since the gateway always reads."""
        try:
            self._task.socket.sendall(m.packed(message))
        except OSError as error:
            raise StopLogin("") from error

    def receive(self, timeout: float | None) -> list[object]:
        """The messages that have arrived. A Stop among them raises StopLogin at once."""
        self._read(0 if self._inbox else timeout)
        messages, self._inbox = self._inbox, []
        return messages

    def expect(self, kind: type[_Answer]) -> _Answer:
        """Wait for one message, and keep the others for `receive`."""
        while True:
            for index, message in enumerate(self._inbox):
                if isinstance(message, kind):
                    del self._inbox[index]
                    return message
            self._read(None)

    def give_way(self) -> None:
        """For long work to call wherever the game could be saved, since a Stop may come."""
        if self._task.has_had_its_slice:
            self._read(0)

    def in_thread(self, work: Callable[[], _Answer]) -> _Answer:
        """For long work that cannot give way, and that touches nothing of a game's."""
        threads = ThreadPoolExecutor(1)
        answer = threads.submit(work)
        threads.shutdown(wait=False)
        while not answer.done():
            self._read(_POLL_SECONDS)
        return answer.result()

    def _read(self, timeout: float | None) -> None:
        is_readable = self._task.wait(timeout)
        if self._task.must_stop:
            raise StopLogin("The server is shutting down.")
        if not is_readable:
            return
        try:
            data = self._task.socket.recv(1 << 16)
        except OSError:
            data = b""
        if not data:
            raise StopLogin("")
        for message in self._unpacker.feed(data):
            if isinstance(message, m.Stop):
                raise StopLogin(message.reason)
            self._inbox.append(message)
