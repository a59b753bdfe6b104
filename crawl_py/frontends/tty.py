"""Running a Terminal on the process's own tty, and always handing it back as it was."""

import os
import select
import signal
import termios
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from crawl_py.frontends.mouse_reports import MOTION
from crawl_py.frontends.terminal import Terminal

_IN, _OUT = 0, 1
_ENDINGS = {signal.SIGHUP, signal.SIGTERM, signal.SIGINT, signal.SIGQUIT}
_HANDLED = (*_ENDINGS, signal.SIGWINCH, signal.SIGTSTP)
_BURST = 256  # Between bursts, signals get their turn.
_MOUSE_BURST = 1 << 14
_REPORTS_IN_FLIGHT = 0.05  # Seconds.


class _HungUp(Exception):
    pass


def run_on_tty(terminal: Terminal) -> None:
    """Returns when the app is done, the line drops or a signal asks. The caller then saves."""
    with signal_pipe(*_HANDLED) as signals, suppress(_HungUp):
        while True:
            with _raw_screen(terminal):
                _serve(terminal, signals)
            if not terminal.wants_suspend:
                return
            terminal.wants_suspend = False
            _suspend()


def _serve(terminal: Terminal, signals: int) -> None:
    _send(terminal.resize(*_size()))
    while not terminal.app.done and not terminal.wants_suspend:
        ready, _, _ = select.select([_IN, signals], [], [], terminal.timeout)
        if signals in ready:
            caught = set(os.read(signals, _BURST))
            if caught & _ENDINGS:
                return
            terminal.wants_suspend = signal.SIGTSTP in caught
            _send(terminal.resize(*_size()))
        else:
            _send(terminal.receive(_read()) if ready else terminal.wake())


def _read() -> bytes:
    """Motion reports are read in bulk, so that a key behind them waits for no frame of theirs."""
    try:
        data = os.read(_IN, _BURST)
        while len(data) >= _BURST and MOTION.search(data, len(data) - _BURST // 4):
            is_ready = len(data) < _MOUSE_BURST and select.select([_IN], [], [], 0)[0]
            if not (is_ready and (more := os.read(_IN, _MOUSE_BURST))):
                break
            data += more
    except OSError as error:
        raise _HungUp from error
    if not data:
        raise _HungUp
    return data


def _send(data: bytes) -> None:
    while data:
        try:
            data = data[os.write(_OUT, data) :]
        except BlockingIOError:
            select.select([], [_OUT], [])
        except OSError as error:
            raise _HungUp from error


def _size() -> tuple[int, int]:
    """A serial line reports no size."""
    try:
        columns, lines = os.get_terminal_size(_OUT)
    except OSError as error:
        raise _HungUp from error
    return columns or 80, lines or 24


def _suspend() -> None:
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.killpg(os.getpgrp(), signal.SIGTSTP)  # As the tty would: a parent such as make stops too.
    signal.signal(signal.SIGTSTP, handler)


@contextmanager
def _raw_screen(terminal: Terminal) -> Iterator[None]:
    """Raw mode also turns off flow control, which frees Ctrl-S and Ctrl-Q."""
    settings = termios.tcgetattr(_IN)
    try:
        tty.setraw(_IN, termios.TCSANOW)
        _send(terminal.opening)
        yield
    finally:
        with suppress(_HungUp):
            _send(terminal.closing)
        with suppress(termios.error):
            if terminal.app.is_pointing:  # Or the shell would be given the click's release.
                time.sleep(_REPORTS_IN_FLIGHT)
                termios.tcflush(_IN, termios.TCIFLUSH)
            termios.tcsetattr(_IN, termios.TCSANOW, settings)


@contextmanager
def signal_pipe(*numbers: int) -> Iterator[int]:
    """Signals become bytes to read, so that none can break into the middle of a turn.

    The handlers stay afterwards: a second hang-up must not cut short the save that follows.
    """
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    for number in numbers:
        signal.signal(number, lambda *_: None)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    try:
        yield reader
    finally:
        signal.set_wakeup_fd(-1)
        os.close(reader)
        os.close(writer)
