"""Chat. Each login is in one room: the lobby, or that of the game that it plays or watches."""

import logging
from collections import deque

from attrs import field

from crawl_py.core.errors import UserError
from crawl_py.core.records import define
from crawl_py.core.words import complaint, counted
from crawl_py.server import messages as m
from crawl_py.server.gateway.rate_limits import RecentEvents
from crawl_py.server.gateway.session import Session
from crawl_py.server.limits import CHAT_HISTORY, CHAT_WINDOW, checked_line

log = logging.getLogger(__name__)


@define(eq=False)
class Room:
    player: str  # Empty for the lobby.
    members: list[Session] = field(factory=list)
    lines: deque[m.ChatLine] = field(factory=lambda: deque(maxlen=CHAT_HISTORY))
    told_names: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(member.name for member in self.members))

    def tell(self, message: m.ToWorker) -> None:
        for member in self.members:
            member.send(message)

    def add(self, line: m.ChatLine) -> None:
        self.lines.append(line)
        self.tell(line)

    def as_message(self) -> m.Room:
        return m.Room(self.player, self.names, tuple(self.lines))


class ChatRooms:
    def __init__(self, most_lines: int) -> None:
        self.lobby = Room("")
        self._room_of: dict[Session, Room] = {}
        self._most_lines, self._recent = most_lines, RecentEvents(CHAT_WINDOW)

    @property
    def _rooms(self) -> set[Room]:
        return {self.lobby, *self._room_of.values()}

    def room_of(self, session: Session) -> Room:
        return self._room_of[session]

    def enter(self, session: Session, room: Room) -> None:
        self.leave(session)
        self._room_of[session] = room
        room.members.append(session)
        room.told_names = ()
        session.send(room.as_message())

    def leave(self, session: Session) -> None:
        if room := self._room_of.pop(session, None):
            room.members.remove(session)

    def tell_who_is_present(self) -> None:
        """It is called now and then, so that a rush of logins makes few messages."""
        for room in self._rooms:
            if room.names != room.told_names:
                room.told_names = room.names
                room.tell(m.Present(room.names))

    def say(self, session: Session, text: str) -> None:
        try:
            if session.is_silenced:
                raise UserError("the operator has silenced you")
            text = checked_line(text)
            self._recent.forget_old()
            if self._recent.count(session.name) >= self._most_lines:
                most = counted(self._most_lines, "line")
                raise UserError(f"the limit is {most} in {CHAT_WINDOW} seconds")
        except UserError as refusal:
            session.send(m.NotSaid(complaint(refusal)))
            return
        self._recent.add(session.name)
        room = self._room_of[session]
        where = f"{room.player}'s game" if room.player else "the lobby"
        log.info("%s says in %s: %s", session.name, where, text)
        room.add(m.ChatLine(session.person, text))

    def announce(self, text: str) -> int:
        """Returns how many logins were told."""
        for room in self._rooms:
            room.add(m.ChatLine(None, text))
        return len(self._room_of)

    def strike(self, names: set[str]) -> None:
        """Take all that they have said off every screen."""
        for room in self._rooms if names else ():
            if struck := [x for x in room.lines if x.speaker and x.speaker.name in names]:
                for line in struck:
                    room.lines.remove(line)
                room.tell(room.as_message())
