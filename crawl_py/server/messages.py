"""What the gateway and a worker tell each other, over a socket pair that only they hold."""

import pickle
import struct

from crawl_py.core.records import frozen
from crawl_py.server.limits import QUOTA_MIB

# A client that sets this variable gets a NUL after each frame for each byte that it answers.
RECEIPTS = "CRAWL_PY_RECEIPTS"

_LENGTH = struct.Struct("!I")


@frozen
class Size:
    """The client's terminal. Being told it is also the cue to repaint."""

    columns: int
    rows: int


@frozen
class Welcome:
    name: str
    size: Size
    environment: dict[str, str]
    notices: tuple[str, ...]
    quota_mib: int = QUOTA_MIB


@frozen
class Keys:
    data: bytes


@frozen
class Stop:
    """Save, and say this to the player."""

    reason: str


@frozen
class Granted:
    """The answer to Claim: no other process has this account's games open."""


@frozen
class LiveGame:
    name: str
    summary: str
    idle_seconds: int
    watchers: int
    day: str = ""  # Of a daily game.


@frozen
class LiveGames:
    """The answer to ListGames."""

    games: tuple[LiveGame, ...]


@frozen
class Audience:
    """How many are watching, and the largest picture that all of them can show."""

    count: int
    size: Size
    unicode: bool


@frozen
class Picture:
    """A player's screen as compressed cells, which goes by way of the gateway to the watchers."""

    size: Size
    cells: bytes
    letters: tuple[tuple[int, tuple[str, int]], ...] = ()  # The wide ones, by their codes.


@frozen
class PlayerLeft:
    """The watched player has left the game."""


@frozen
class Frame:
    """Output that may be dropped, as long as a repaint follows."""

    data: bytes


@frozen
class Control:
    """Output that sets the terminal's modes or says goodbye, and so must arrive."""

    data: bytes
    is_last: bool = False


@frozen
class Claim:
    """Ask to open this account's games, which ends any other login that has one open."""


@frozen
class Playing:
    """An empty summary gives up the claim."""

    summary: str
    day: str = ""  # Of a daily game.


@frozen
class ListGames:
    """Ask for the games that can be watched."""


@frozen
class Watch:
    name: str | None
    unicode: bool = True
    day: str = ""  # The one daily that the watcher is allowed to see.


@frozen
class Note:
    """A line for the server's log."""

    text: str


ToWorker = Welcome | Size | Keys | Stop | Granted | LiveGames | Audience | Picture | PlayerLeft
ToGateway = Frame | Control | Claim | Playing | ListGames | Watch | Picture | Note


def packed(message: ToWorker | ToGateway) -> bytes:
    body = pickle.dumps(message)
    return _LENGTH.pack(len(body)) + body


class Unpacker:
    def __init__(self) -> None:
        self._held = bytearray()

    def feed(self, data: bytes) -> list[object]:
        held, messages = self._held, []
        held += data
        while len(held) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(held)[0]
            if len(held) < end:
                break
            messages.append(pickle.loads(held[_LENGTH.size : end]))
            del held[:end]
        return messages
