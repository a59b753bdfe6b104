"""`serve drain`: warn everybody, let each player go once their fight is over, and stop."""

import asyncio
import logging
import math
import time
from collections.abc import Callable

from crawl_py.core.words import counted, listed
from crawl_py.server.gateway.registry import SessionRegistry

log = logging.getLogger(__name__)

_ROUND_SECONDS = 0.1
_CALM_SECONDS = 2  # So that the last blow is seen, and a foe can step back into view.
_REASON = "The server is stopping for maintenance. Come back soon."


class Drain:
    def __init__(self, registry: SessionRegistry, stop_server: Callable[[], None]) -> None:
        self._registry, self._stop_server = registry, stop_server

    async def run(self, notice: int, deadline: int, report: Callable[[str], None]) -> None:
        """Both times are seconds from now. Of two drains at once, the first to end stops both."""
        registry, start, notice = self._registry, time.monotonic(), min(notice, deadline)
        log.info("draining, with a deadline of %d seconds", deadline)
        end = start + deadline
        registry.warn_of_stop(warning(notice, deadline, 0), end)
        report(f"Warned {counted(len(registry.sessions), 'login')}. No game can be opened now.")
        awaited: list[str] = []
        while registry.sessions and (passed := time.monotonic() - start) < deadline:
            registry.warn_of_stop(warning(notice, deadline, passed), end)
            await asyncio.sleep(_ROUND_SECONDS)
            if passed < notice:
                continue
            if not registry.players:
                break
            fighters = self._dismiss_the_calm()
            if fighters and fighters != awaited:
                awaited, left = fighters, counted(round(deadline - passed), "second")
                report(f"Waiting up to {left} for {listed(fighters)} to end a fight.")
        for session in registry.sessions:
            session.end(_REASON)
        self._stop_server()

    def _dismiss_the_calm(self) -> list[str]:
        """Returns the names of those who are fighting."""
        players = self._registry.players
        for player in players:
            if time.monotonic() - player.fought_until >= _CALM_SECONDS:
                player.end(_REASON)
        return sorted(player.name for player in players if player.fought_until == math.inf)


def warning(notice: int, deadline: int, passed: float) -> str:
    """Each fits one row of 80 columns, since a fighter may have it in view for minutes."""
    if not deadline:
        return "The server stops now, and saves your game."
    if passed >= notice:
        return f"The server stops once fights end, within {_left(deadline, passed)}, saving games."
    unless = "" if notice == deadline else ", or after your fight"
    return f"The server stops in {_left(notice, passed)}{unless}, saving games."


def _left(total: int, passed: float) -> str:
    """It counts down in long steps, since a screen reader reads out each change."""
    left = total - passed
    step = 60 if left > 30 else 30 if left > 10 else 10
    seconds = min(total, math.ceil(left / step) * step)
    return counted(seconds, "second") if seconds % 60 else counted(seconds // 60, "minute")
