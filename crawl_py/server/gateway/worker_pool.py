"""Which worker each login goes to. It has one to itself until there are as many as are allowed."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from crawl_py.core.records import define
from crawl_py.server.passing_sockets import send_socket

# A worker's caches keep something of each replay and each unusual letter that it has shown.
_MOST_LOGINS_IN_A_LIFE = 200


@define(eq=False)
class _Worker:
    control: socket.socket  # Once this is closed, it exits as its last login ends.
    logins: int = 0
    logins_ever: int = 0


class WorkerPool:
    def __init__(self, spawn: Callable[[], socket.socket], most: int) -> None:
        self._spawn, self._most = spawn, most
        self._workers: list[_Worker] = []  # Those that take more logins.

    @contextmanager
    def login(self) -> Iterator[socket.socket]:
        """Start one, and give the socket to it. Raises OSError if that fails."""
        worker, line = self._place()
        worker.logins += 1
        worker.logins_ever += 1
        if worker.logins_ever == _MOST_LOGINS_IN_A_LIFE:
            self._retire(worker)
        try:
            yield line
        finally:
            worker.logins -= 1
            if not worker.logins:
                self._retire(worker)

    def _place(self) -> tuple[_Worker, socket.socket]:
        if len(self._workers) == self._most:
            worker = min(self._workers, key=lambda each: each.logins)
            with suppress(OSError):  # It may have just been killed.
                return worker, send_socket(worker.control)
            self._retire(worker)
        self._workers.append(worker := _Worker(self._spawn()))
        worker.control.setblocking(False)
        try:
            return worker, send_socket(worker.control)
        except OSError:
            self._retire(worker)
            raise

    def _retire(self, worker: _Worker) -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            worker.control.close()
