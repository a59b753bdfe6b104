"""Several logins in one process. Each is a greenlet, which runs until it waits or gives way.

None is interrupted, so the game needs no locks, and each can be written as if it were alone.
"""

import os
import selectors
import signal
import socket
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from greenlet import getcurrent, greenlet

from crawl_py.frontends.tty import signal_pipe

_SLICE_SECONDS = 0.005
_HANG_SECONDS = 10.0  # Of CPU. The slowest command takes a fraction of one.


class Hung(Exception):
    """Raised within a task that has kept the others waiting for far too long."""


class Task:
    """Work that has one socket to wait for, and a working directory of its own."""

    def __init__(
        self, work: Callable[["Task"], None], line: socket.socket, scheduler: greenlet
    ) -> None:
        self.socket = line
        self.must_stop = self.has_ended = False
        self._work, self._scheduler = work, scheduler
        self._greenlet = greenlet(self._run, parent=scheduler)
        self._folder = os.open(os.sep, os.O_RDONLY)
        self._resumed = 0.0

    def _run(self, _is_readable: bool) -> None:
        try:
            self._work(self)
        except Exception:  # It must not end the others.
            traceback.print_exc()
        finally:
            os.close(self._folder)
            self.has_ended = True

    def change_folder(self, folder: Path) -> None:
        old, self._folder = self._folder, os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        os.close(old)
        os.fchdir(self._folder)

    def wait(self, timeout: float | None) -> bool:
        """Let the others run. Returns whether the socket can be read."""
        return not self.must_stop and bool(self._scheduler.switch(timeout))

    @property
    def has_had_its_slice(self) -> bool:
        return time.monotonic() - self._resumed > _SLICE_SECONDS

    def resume(self, *, is_readable: bool) -> float | None:
        """Run it until it next waits, and return its timeout. One that has ended has none."""
        os.fchdir(self._folder)
        signal.setitimer(signal.ITIMER_PROF, _HANG_SECONDS, _HANG_SECONDS)
        self._resumed = time.monotonic()
        timeout: float | None = self._greenlet.switch(is_readable)
        return timeout


class TimeSharing:
    def __init__(self) -> None:
        self._tasks: set[Task] = set()
        self._due: dict[Task, float] = {}  # When each is to run, even with nothing to read.
        self._scheduler = getcurrent()
        self._selector = selectors.DefaultSelector()

    def start(self, work: Callable[[Task], None], line: socket.socket) -> None:
        """The socket is closed when the work ends."""
        self._tasks.add(task := Task(work, line, self._scheduler))
        self._due[task] = time.monotonic()
        self._selector.register(line, selectors.EVENT_READ, task)

    def run(self) -> None:
        """Until every task has ended. SIGTERM tells each of them that it must stop."""
        signal.signal(signal.SIGPROF, _raise_hung)
        with signal_pipe(signal.SIGTERM) as signals, self._selector:
            self._selector.register(signals, selectors.EVENT_READ)
            while self._tasks:
                self._run_round(signals)
        signal.setitimer(signal.ITIMER_PROF, 0)

    def _run_round(self, signals: int) -> None:
        """Each task that has something to do runs once."""
        timeout = min(self._due.values()) - time.monotonic() if self._due else None
        readable = []
        for key, _ in self._selector.select(timeout):
            if key.fd != signals:
                readable.append(key.data)
            elif signal.SIGTERM in os.read(signals, 256):
                for task in self._tasks:
                    task.must_stop, self._due[task] = True, 0
        for task in readable:
            self._resume(task, is_readable=True)
        now = time.monotonic()
        for task, due in list(self._due.items()):
            if due <= now and task not in readable:
                self._resume(task, is_readable=False)

    def _resume(self, task: Task, *, is_readable: bool) -> None:
        self._due.pop(task, None)
        if (timeout := task.resume(is_readable=is_readable)) is not None:
            self._due[task] = time.monotonic() + timeout
        elif task.has_ended:
            self._tasks.remove(task)
            self._selector.unregister(task.socket)
            task.socket.close()


def _raise_hung(*_: object) -> None:
    raise Hung(f"it used {_HANG_SECONDS:g} seconds of CPU without giving way")
