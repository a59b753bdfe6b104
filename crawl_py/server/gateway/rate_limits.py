"""Rate limits on input, failed logins and chat."""

import ipaddress
import time
from collections.abc import Callable

from crawl_py.server.limits import BURST_SECONDS

Clock = Callable[[], float]


def address_group(host: str) -> str:
    """One subscriber has a whole IPv6 /64, so that counts as one address."""
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))


class TokenBucket:
    """Allows `rate` a second, and a burst of up to BURST_SECONDS' worth."""

    def __init__(self, rate: int, clock: Clock = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._left, self._when = float(rate * BURST_SECONDS), clock()

    def spend(self, amount: int) -> bool:
        now = self._clock()
        earned = (now - self._when) * self._rate
        self._left, self._when = min(self._left + earned, self._rate * BURST_SECONDS) - amount, now
        return self._left >= 0


class RecentEvents:
    """How often each address or account has done something, in the last `window` seconds."""

    def __init__(self, window: int, clock: Clock = time.monotonic) -> None:
        self._window, self._clock = window, clock
        self._times: dict[str, list[float]] = {}

    def count(self, who: str) -> int:
        return len(self._times.get(who, ()))

    def add(self, who: str) -> None:
        self._times.setdefault(who, []).append(self._clock())

    def forgive_one(self, who: str) -> None:
        del self._times.get(who, [])[-1:]

    def forget_old(self) -> None:
        since = self._clock() - self._window
        self._times = {
            who: recent
            for who, times in self._times.items()
            if (recent := [moment for moment in times if moment > since])
        }
