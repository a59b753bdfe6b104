"""The games in progress and the latest deeds, which are sent only to those in the lobby."""

from collections import deque
from collections.abc import Callable

from crawl_py.server import messages as m
from crawl_py.server.gateway.chat_rooms import Room
from crawl_py.server.gateway.session import Session

MOST_DEEDS = 40


class LobbyFeed:
    def __init__(self, lobby: Room, roster: Callable[[], m.LiveGames]) -> None:
        self.deeds: deque[m.Deed] = deque(maxlen=MOST_DEEDS)
        self._lobby, self._roster = lobby, roster
        self._told: set[m.Deeds | m.LiveGames] = set()  # What everybody there has.

    def _news(self) -> tuple[m.Deeds, m.LiveGames]:
        return m.Deeds(tuple(self.deeds)), self._roster()

    def greet(self, session: Session) -> None:
        news = self._news()
        self._told.intersection_update(news)
        for message in news:
            session.send(message)

    def tell_changes(self) -> None:
        if self._lobby.members:
            news = self._news()
            for message in news:
                if message not in self._told:
                    self._lobby.tell(message)
            self._told = set(news)
