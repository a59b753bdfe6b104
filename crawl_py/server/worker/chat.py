"""One login's side of chat: the room's lines, and the commands that mute and bar."""

import time
from collections import deque
from collections.abc import Collection

from crawl_py.core.errors import UserError, unknown
from crawl_py.core.words import complaint
from crawl_py.server import messages as m
from crawl_py.server.accounts import Accounts
from crawl_py.server.blocks import EVERYBODY, NEWCOMERS, Blocks, Kind
from crawl_py.server.limits import CHAT_HISTORY
from crawl_py.server.worker.gateway_link import GatewayLink

_FRESH_SECONDS = 30
_URGENT_SECONDS = 10
_COMMANDS: dict[str, Kind] = {
    "mute": "muted", "unmute": "muted", "bar": "barred", "unbar": "barred",
}  # fmt: skip
_GROUPS = {EVERYBODY: "everybody", NEWCOMERS: "new accounts"}
_HELP = (
    "/mute NAME hides what they say. /bar NAME also keeps them from watching you."
    " /unmute and /unbar undo it. For NAME, * is everybody, and *new is every account"
    " under a day old. /who lists who is here, muted and barred."
)


class Chat:
    def __init__(self, blocks: Blocks, gateway: GatewayLink) -> None:
        self.own_name = blocks.account
        self.player = ""  # Whose game the room is for. Empty in the lobby.
        self.names: tuple[str, ...] = ()
        self.reply = ""  # To the last thing typed, for this login alone.
        self.warning = ""  # That the server is about to stop.
        self._blocks, self._gateway = blocks, gateway
        self._blocked: frozenset[str] = frozenset()
        self._lines: deque[m.ChatLine] = deque(maxlen=CHAT_HISTORY)
        self.unread: deque[m.ChatLine] = deque(maxlen=CHAT_HISTORY)  # Not yet on the screen.
        self._fresh: deque[tuple[float, m.ChatLine]] = deque(maxlen=CHAT_HISTORY)

    def load_blocks(self) -> None:
        """Another login of the account may have changed them."""
        barred = self._blocks.names("barred")
        self._blocked = barred | self._blocks.names("muted")
        self._gateway.send(m.Barred(barred))

    @property
    def lines(self) -> list[m.ChatLine]:
        return [line for line in self._lines if self._is_heard(line)]

    @property
    def watchers(self) -> list[str]:
        return [name for name in self.names if name != self.player] if self.player else []

    @property
    def is_quiet(self) -> bool:
        """Every frame asks this, and most need ask no more."""
        return len(self.names) < 2 and not (self._fresh or self.unread or self.warning)

    def fresh_lines(self) -> list[m.ChatLine]:
        """Those that came in the last half minute, and since all of the chat was last in view."""
        while self._fresh and self._fresh[0][0] < time.monotonic() - _FRESH_SECONDS:
            self._fresh.popleft()
        return [line for _, line in self._fresh]

    def announcements(self) -> list[m.ChatLine]:
        """The operator's fresh lines that are so new that they must be shown, room or no room."""
        since = time.monotonic() - _URGENT_SECONDS
        return [line for when, line in self._fresh if not line.speaker and when >= since]

    def mark_shown(self, lines: Collection[m.ChatLine]) -> None:
        """They stay fresh, and so in view."""
        for line in [line for line in self.unread if line in lines]:
            self.unread.remove(line)

    def mark_read(self, but: Collection[m.ChatLine] = ()) -> None:
        self.unread.clear()
        self._fresh = deque((pair for pair in self._fresh if pair[1] in but), CHAT_HISTORY)

    def take(self, news: m.ChatNews) -> None:
        match news:
            case m.Room():
                self.player, self.names = news.player, news.names
                self._lines = deque(news.lines, CHAT_HISTORY)
                self.mark_read(but=self.announcements())
            case m.Present():
                self.names = news.names
            case m.ChatLine():
                self._lines.append(news)
                # The lobby's talk stays in the lobby. The operator's follows a login everywhere.
                if self._is_heard(news) and (self.player or not news.speaker):
                    self.unread.append(news)
                    self._fresh.append((time.monotonic(), news))
            case m.NotSaid():
                self.reply = f"Not sent. {news.reason}"
            case m.Draining():
                self.warning = news.warning

    def _is_heard(self, line: m.ChatLine) -> bool:
        speaker = line.speaker
        return not speaker or speaker.name == self.own_name or not speaker.is_among(self._blocked)

    def enter(self, text: str) -> None:
        """Say a line, or obey it if it is a command."""
        self.reply = ""
        if not text.startswith("/"):
            self._gateway.send(m.Say(text))
            return
        command, _, name = text[1:].partition(" ")
        try:
            self.reply = self._obey(command.lower(), name.strip())
        except UserError as error:
            self.reply = complaint(error)

    def _obey(self, command: str, name: str) -> str:
        if command in ("", "help"):
            return _HELP
        if command == "who":
            return self._who()
        if command not in _COMMANDS:
            raise UserError(unknown("command", command, [*_COMMANDS, "who", "help"]))
        if not name:
            raise UserError(f"say whom, as in /{command} NAME")
        name = name if name in _GROUPS else Accounts(self._blocks.server).get(name).name
        if name == self.own_name:
            raise UserError("that is you")
        kind, whom = _COMMANDS[command], _GROUPS.get(name, name)
        if not command.startswith("un"):
            self._blocks.add(kind, name)
            reply = f"You have {kind} {whom}. /un{command} {name} undoes it."
        elif name in self._blocks.names(kind):
            self._blocks.remove(kind, name)
            reply = f"You have un{kind} {whom}."
        else:
            raise UserError(f"you have not {kind} {whom}. /who lists those that you have")
        self.load_blocks()
        return reply

    def _who(self) -> str:
        groups = {"Here": self.names}
        for kind in dict.fromkeys(_COMMANDS.values()):
            groups[kind.title()] = tuple(sorted(self._blocks.names(kind)))
        return " ".join(
            f"{title}: {', '.join(names) or 'nobody'}." for title, names in groups.items()
        )
