"""Everybody who is logged in: who holds which game, and who watches whom."""

import asyncio
import logging
import math
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from crawl_py.server import messages as m
from crawl_py.server.database import DatabaseError
from crawl_py.server.gateway.admission import Admission
from crawl_py.server.gateway.chat_rooms import ChatRooms, Room
from crawl_py.server.gateway.lobby_feed import LobbyFeed
from crawl_py.server.gateway.session import Session
from crawl_py.server.gateway.worker_pool import WorkerPool

log = logging.getLogger(__name__)

_ROUND_SECONDS = 0.5
_NEWS_SECONDS = 1
_SAVING_SECONDS = 60
_CLOSING = "The server is shutting down."


class SessionRegistry:
    def __init__(self, admission: Admission, workers: WorkerPool) -> None:
        self.admission, self.workers = admission, workers
        self.sessions: set[Session] = set()
        self.players: dict[Session, m.Playing | None] = {}  # Those with a claim, and their games.
        self._watchers: dict[Session, dict[Session, bool]] = {}  # And whether each has Unicode.
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_closing = False
        self._struck: set[str] = set()  # The accounts whose lines have been taken out of chat.
        self._draining: m.Draining | None = None
        self._deadline = math.inf
        self.chat = ChatRooms(admission.limits.chat_lines)
        self.feed = LobbyFeed(self.chat.lobby, self._roster)

    def join(self, session: Session, life: Coroutine[Any, Any, None]) -> None:
        self.sessions.add(session)
        self._start(life)
        if self._is_closing:
            session.end(_CLOSING)

    def leave(self, session: Session) -> None:
        self.sessions.discard(session)
        self._stop_watching(session)
        self._release(session)
        self.chat.leave(session)

    def go_to_lobby(self, session: Session) -> None:
        self.chat.enter(session, self.chat.lobby)
        self.feed.greet(session)
        if self._draining:
            session.send(self._draining)

    def warn_of_stop(self, warning: str, deadline: float) -> None:
        """Of two drains at once, only the one with the earlier deadline is heard."""
        if deadline <= self._deadline and m.Draining(warning) != self._draining:
            self._draining, self._deadline = m.Draining(warning), deadline
            for session in self.sessions:
                session.send(self._draining)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def receive(self, session: Session, message: object) -> None:
        match message:
            case m.Claim():
                rivals = [s for s in self.players if s.name == session.name and s is not session]
                self.players[session] = None
                self.chat.enter(session, Room(session.name))
                self._start(self._hand_over(session, rivals))
            case m.Playing():
                self.players[session] = message
            case m.Release():
                self._release(session)
                self.go_to_lobby(session)
            case m.Watch():
                self._watch(session, message)
            case m.Deed():
                self.feed.deeds.append(message)
            case m.Say():
                self.chat.say(session, message.text)
            case m.Barred():
                self._bar(session.name, message.names)
            case m.Picture():
                for watcher in self._watchers.get(session, ()):
                    watcher.last_active = time.monotonic()
                    watcher.send(message)

    async def _hand_over(self, session: Session, rivals: list[Session]) -> None:
        for rival in rivals:
            rival.end("Another login has taken over your game.")
        with suppress(TimeoutError):  # Then the save's own lock refuses the newcomer.
            async with asyncio.timeout(_SAVING_SECONDS):
                for rival in rivals:
                    await rival.ended()
        session.send(m.Granted())

    def _release(self, player: Session) -> None:
        self.players.pop(player, None)
        for watcher in self._watchers.pop(player, ()):
            watcher.send(m.PlayerLeft())
        self._announce_audience(player)

    def _roster(self) -> m.LiveGames:
        now = time.monotonic()
        games = (
            m.LiveGame(
                player.name,
                game.character,
                game.level,
                game.place,
                int(now - player.last_key) // 60,
                len(self._watchers.get(player, ())),
                game.day,
            )
            for player, game in self.players.items()
            if game
        )
        return m.LiveGames(tuple(sorted(games, key=lambda game: game.name.lower())))

    def _watch(self, watcher: Session, wish: m.Watch) -> None:
        self._stop_watching(watcher)
        if wish.name is None:
            self.go_to_lobby(watcher)
            return
        # The watcher chose from a list, and the player may since have gone on to the daily.
        players = (s for s, game in self.players.items() if game and game.day in ("", wish.day))
        player = next((s for s in players if s.name == wish.name), None)
        if player is None or _is_barred(watcher, player):
            self._turn_away(watcher, wish.name, is_barred=player is not None)
        else:
            self._watchers.setdefault(player, {})[watcher] = wish.unicode
            self.chat.enter(watcher, self.chat.room_of(player))
            self._announce_audience(player)

    def _turn_away(self, watcher: Session, name: str, *, is_barred: bool) -> None:
        """Into an empty room, so that a line meant for the player is not said in the lobby."""
        self.chat.enter(watcher, Room(name))
        watcher.send(m.PlayerLeft(is_barred))

    def _bar(self, account: str, names: frozenset[str]) -> None:
        for player in (session for session in self.sessions if session.name == account):
            player.barred = names
            for watcher in [w for w in self._watchers.get(player, ()) if _is_barred(w, player)]:
                self._stop_watching(watcher)
                self._turn_away(watcher, account, is_barred=True)

    def _stop_watching(self, watcher: Session) -> None:
        for player, watchers in self._watchers.items():
            if watchers.pop(watcher, None) is not None:
                self._announce_audience(player)

    def resized(self, session: Session) -> None:
        for player, watchers in self._watchers.items():
            if session in watchers:
                self._announce_audience(player)

    def _announce_audience(self, player: Session) -> None:
        watchers = self._watchers.get(player, {})
        sizes = [session.size for session in (player, *watchers)]
        size = m.Size(min(size.columns for size in sizes), min(size.rows for size in sizes))
        player.send(m.Audience(len(watchers), size, all(watchers.values())))

    async def spread_news(self) -> None:
        """In rounds, so that a busy server does not redraw its lobby for every change."""
        while True:
            await asyncio.sleep(_NEWS_SECONDS)
            self.chat.tell_who_is_present()
            self.feed.tell_changes()

    async def enforce_limits(self) -> None:
        """Poll for idle logins, and for the sanctions that the operator's commands store."""
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            self.admission.failures.forget_old()
            for session in list(self.sessions):
                session.check_limits()
            if self.sessions:
                with suppress(DatabaseError):
                    await self._apply_sanctions()

    async def _apply_sanctions(self) -> None:
        found = await asyncio.to_thread(self.admission.accounts.sanctioned)
        sanctioned = {account.name: account for account in found}
        unwanted = {account.name for account in found if account.silenced or account.banned}
        self.chat.strike(unwanted - self._struck)
        self._struck = unwanted
        for session in list(self.sessions):
            now = sanctioned.get(session.name)
            session.is_silenced = bool(now and now.silenced)
            if session.account and now:
                if now.banned:
                    session.end("You have been banned from this server.")
                elif now.resets > session.account.resets:
                    session.end("The operator has reset your account.")
                elif now.evictions > session.account.evictions:
                    session.end("The operator is renaming or deleting your account.")

    async def close(self) -> None:
        self._is_closing = True
        for session in self.sessions:
            session.end(_CLOSING)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=_SAVING_SECONDS)
        for session in list(self.sessions):
            log.error("%s did not stop in time", session.name)
            session.cut()


def _is_barred(watcher: Session, player: Session) -> bool:
    return watcher.name != player.name and watcher.person.is_among(player.barred)
