"""Thinning a client's mouse reports, which come far faster than keys and say less."""

import asyncio
from collections.abc import Callable

from crawl_py.frontends.mouse_reports import MOTION, REPORT, UNFINISHED_REPORT, coalesced

_MOTION_SECONDS = 1 / 30
_LONGEST_REPORT = 32


class KeyCounter:
    """How much of the input is the player's own doing: a click is one key, and motion none."""

    def __init__(self) -> None:
        self._unfinished = b""

    def count(self, data: bytes) -> int:
        data, self._unfinished = self._unfinished + data, b""
        start = data.rfind(b"\x1b", -_LONGEST_REPORT)
        if start >= 0 and UNFINISHED_REPORT.fullmatch(data, start):
            data, self._unfinished = data[:start], data[start:]
        return len(REPORT.sub(b".", MOTION.sub(b"", data)))


class MotionThrottle:
    """Passes all else on at once. Of motion, the worker gets the latest, thirty times a second."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._latest = b""
        self._is_resting = False

    def feed(self, data: bytes) -> None:
        data = coalesced(data)
        if MOTION.fullmatch(data):
            self._latest = data
            if not self._is_resting:
                self._send_latest()
        else:
            self._latest = b""  # It would now come out of order.
            self._send(data)

    def _send_latest(self) -> None:
        latest, self._latest, self._is_resting = self._latest, b"", bool(self._latest)
        if latest:
            self._send(latest)
            asyncio.get_running_loop().call_later(_MOTION_SECONDS, self._send_latest)
