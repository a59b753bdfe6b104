"""The save file: one sealed JSON object, with the whole game packed inside it."""

import base64
import json
import re
import zlib
from pathlib import Path

from crawl_py.core.errors import FileError, UserError
from crawl_py.core.plain import plain, to_json, typed
from crawl_py.core.records import frozen
from crawl_py.core.textfile import MEGABYTE
from crawl_py.modes.playable import AnySetup, Data, Playable
from crawl_py.modes.registry import MODES, game_type
from crawl_py.storage import formats
from crawl_py.storage.migrations import Part, migrated

_HEAD_BYTES = 256
_MOST_UNPACKED = 32 * MEGABYTE


@frozen
class Bookmark:
    """How a snapshot lines up with the journal and the replay. `started` names the game."""

    started: str
    commands: int = 0
    replay_bytes: int = 0
    seconds: int = 0  # Of real time at play.


def snapshot_text(game: Playable, state_json: str, bookmark: Bookmark) -> str:
    """The state is most of the work, and its JSON also gives the fingerprint, so it comes made."""
    rest = to_json({"setup": plain(game.setup), "bookmark": plain(bookmark), "story": game.story()})
    text = f'{rest[:-1]},"state":{state_json}}}'
    packed = base64.b64encode(zlib.compress(text.encode(), 1)).decode()
    return formats.sealed(formats.header("save", game.setup.mode) | {"packed": packed})


def unpacked(raw: bytes) -> Data:
    """A save's object, with its `game` as plain data."""
    data: Data = json.loads(raw)
    text = zlib.decompressobj().decompress(base64.b64decode(data.pop("packed")), _MOST_UNPACKED)
    if len(text) == _MOST_UNPACKED:
        raise ValueError(f"it unpacks to over {_MOST_UNPACKED // MEGABYTE} MB")
    return data | {"game": json.loads(text)}


def saved_mode(path: Path) -> str | None:
    """From the file's first bytes, for a menu that lists many saves."""
    try:
        with path.open("rb") as file:
            found = re.search(r'"mode":"(\w+)"', file.read(_HEAD_BYTES).decode("latin-1"))
    except OSError:
        return None
    return found[1] if found and found[1] in MODES else None


def read_snapshot(path: Path, wished: AnySetup | None = None) -> tuple[Playable, Bookmark]:
    """`wished` is the setup that the flags would give to a new game."""
    raw, version = formats.read_whole(path, "save")
    try:
        return restored(unpacked(raw), version, wished)
    except FileError:
        raise
    except UserError as error:
        raise FileError(path, None, str(error)) from error
    except (*formats.DAMAGE, zlib.error) as error:
        cause = f"is damaged: it does not hold a game ({error})"
        raise formats.DamagedFile(path, None, cause) from error


def restored(data: Data, version: int, wished: AnySetup | None = None) -> tuple[Playable, Bookmark]:
    """From the object of a save, or any that has its `mode` and `game`."""

    def part(name: Part) -> Data:
        return migrated(data["game"][name], name, data["mode"], version)

    kind = game_type(data["mode"])
    setup = typed(part("setup"), kind.setup_type)
    if isinstance(wished, kind.setup_type):
        setup = kind.resumed_setup(setup, wished)
    return kind.restore(setup, part("state"), part("story")), typed(part("bookmark"), Bookmark)
