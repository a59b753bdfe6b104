"""Several logins in one process. Each is a greenlet, which runs until it waits or gives way.

None is interrupted, so the game needs no locks, and each can be written as if it were alone.
"""

import math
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
        self.due = 0.0  # When it is to run, even if its socket has nothing to read.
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
        self.due = math.inf if timeout is None else time.monotonic() + timeout
        return not self.must_stop and bool(self._scheduler.switch())

    @property
    def has_had_its_slice(self) -> bool:
        return time.monotonic() - self._resumed > _SLICE_SECONDS

    def resume(self, *, is_readable: bool) -> None:
        """Run it until it next waits, or ends."""
        os.fchdir(self._folder)
        signal.setitimer(signal.ITIMER_PROF, _HANG_SECONDS, _HANG_SECONDS)
        self._resumed = time.monotonic()
        self._greenlet.switch(is_readable)


class TimeSharing:
    def __init__(self) -> None:
        self._tasks: list[Task] = []
        self._scheduler = getcurrent()
        self._selector = selectors.DefaultSelector()

    def start(self, work: Callable[[Task], None], line: socket.socket) -> None:
        """The socket is closed when the work ends."""
        self._tasks.append(task := Task(work, line, self._scheduler))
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
        soonest = min(task.due for task in self._tasks)
        ready = self._selector.select(None if soonest == math.inf else soonest - time.monotonic())
        readable, now = [key.data for key, _ in ready], time.monotonic()
        must_stop = None in readable and signal.SIGTERM in os.read(signals, 256)
        for task in list(self._tasks):
            task.must_stop |= must_stop
            is_readable = task in readable
            if is_readable or task.due <= now or must_stop:
                task.resume(is_readable=is_readable)
                if task.has_ended:
                    self._tasks.remove(task)
                    self._selector.unregister(task.socket)
                    task.socket.close()


def _raise_hung(*_: object) -> None:
    raise Hung(f"it used {_HANG_SECONDS:g} seconds of CPU without giving way")
