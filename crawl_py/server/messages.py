"""What the gateway and a worker tell each other of a login, over a socket pair of its own."""

import pickle
import struct
from collections.abc import Callable

from crawl_py.core.records import frozen
from crawl_py.engine.log import Tone
from crawl_py.server.blocks import Person
from crawl_py.server.limits import QUOTA_MIB

# A client that sets this variable gets a NUL after each frame for each byte that it answers.
RECEIPTS = "CRAWL_PY_RECEIPTS"

_HEAD = struct.Struct("!BI")  # The form of the body, and its length.
_PICKLED, _KEYS, _FRAME = range(3)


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
    """The answer to Claim: no other login has this account's games open."""


@frozen
class LiveGame:
    name: str
    character: str
    level: str
    place: str
    idle_minutes: int
    watchers: int
    day: str = ""  # Of a daily game.


@frozen
class LiveGames:
    games: tuple[LiveGame, ...]


@frozen
class Deed:
    """A milestone or an ending, which goes from a player's worker to the lobby."""

    name: str
    text: str  # It follows the name.
    tone: Tone
    stamp: str  # As in an xlog.
    day: str = ""  # Of a daily game.


@frozen
class Deeds:
    deeds: tuple[Deed, ...]


@frozen
class ChatLine:
    speaker: Person | None  # None for the operator.
    text: str


@frozen
class Room:
    """The chat room that the login is in from now on."""

    player: str  # Whose game it is for. Empty for the lobby.
    names: tuple[str, ...]
    lines: tuple[ChatLine, ...]


@frozen
class Present:
    """Who is in the room now."""

    names: tuple[str, ...]


@frozen
class Say:
    text: str


@frozen
class NotSaid:
    reason: str


@frozen
class Barred:
    """Who may not watch this account's games."""

    names: frozenset[str]


@frozen
class Draining:
    """The server will soon stop. From now on the worker opens no game, and sends Fighting."""

    warning: str


@frozen
class Fighting:
    is_on: bool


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
    """The watched player has left the game, or has shut this watcher out."""

    is_barred: bool = False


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
    character: str
    level: str
    place: str
    day: str = ""  # Of a daily game.


@frozen
class Release:
    """Give up the claim."""


@frozen
class Watch:
    name: str | None
    unicode: bool = True
    day: str = ""  # The one daily that the watcher is allowed to see.


@frozen
class Note:
    """A line for the server's log."""

    text: str


ChatNews = Room | Present | ChatLine | NotSaid | Draining
ToWorker = (
    Welcome | Size | Keys | Stop | Granted | Audience | Picture | PlayerLeft | LiveGames | Deeds
    | ChatNews
)  # fmt: skip
ToGateway = (
    Frame | Control | Claim | Playing | Release | Watch | Picture | Note | Deed | Say | Barred
    | Fighting
)  # fmt: skip


def packed(message: ToWorker | ToGateway) -> bytes:
    """Every key makes a Keys and a Frame, so those two are spared pickling."""
    if type(message) is Keys:
        return _HEAD.pack(_KEYS, len(message.data)) + message.data
    if type(message) is Frame:
        return _HEAD.pack(_FRAME, len(message.data)) + message.data
    body = pickle.dumps(message)
    return _HEAD.pack(_PICKLED, len(body)) + body


_READERS: dict[int, Callable[[bytes], object]] = {
    _PICKLED: pickle.loads,
    _KEYS: Keys,
    _FRAME: Frame,
}


class Unpacker:
    def __init__(self) -> None:
        self._held = bytearray()

    def feed(self, data: bytes) -> list[object]:
        held, messages = self._held, []
        held += data
        while len(held) >= _HEAD.size:
            form, length = _HEAD.unpack_from(held)
            if len(held) < (end := _HEAD.size + length):
                break
            messages.append(_READERS[form](bytes(held[_HEAD.size : end])))
            del held[:end]
        return messages
