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
_REASON = "The server is stopping for maintenance. Come back in a few minutes."


class Drain:
    def __init__(self, registry: SessionRegistry, stop_server: Callable[[], None]) -> None:
        self._registry, self._stop_server = registry, stop_server

    async def run(self, notice: int, deadline: int, report: Callable[[str], None]) -> None:
        """Both times are seconds from now. Of two drains at once, the first to end stops both."""
        registry, start, notice = self._registry, time.monotonic(), min(notice, deadline)
        log.info("draining, with a deadline of %d seconds", deadline)
        registry.warn_of_stop(_warning(notice, deadline))
        report(f"Warned {counted(len(registry.sessions), 'login')}. No game can be opened now.")
        awaited: list[str] = []
        while registry.sessions and time.monotonic() - start < deadline:
            await asyncio.sleep(_ROUND_SECONDS)
            if (passed := time.monotonic() - start) < notice:
                continue
            if not registry.players:
                break
            fighters = self._dismiss_the_calm()
            if fighters and fighters != awaited:
                awaited, left = fighters, counted(max(0, round(deadline - passed)), "second")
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


def _warning(notice: int, deadline: int) -> str:
    longest = counted(deadline // 60, "minute") if deadline >= 120 else counted(deadline, "second")
    when = f"in {counted(notice, 'second')}" if notice else "now"
    soon = f"The server stops {when}, and saves your game."
    return soon if notice == deadline else f"{soon} A fight may go on for up to {longest}."
