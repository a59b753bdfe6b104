"""The save file: one JSON object, with a checksum of the game inside it."""

import json
import re
import zlib
from pathlib import Path

from attrs import frozen

from crawl_py.core.errors import FileError, UserError
from crawl_py.core.plain import plain, to_json, typed
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.modes.playable import AnySetup, Data, Playable
from crawl_py.modes.registry import MODES, game_type, title_of
from crawl_py.storage.formats import DAMAGE, check_header, header

_LIMIT = 32 * MEGABYTE
_GAME_KEY = ',"game":'
_HEAD_BYTES = 256


@frozen
class Bookmark:
    """How a snapshot lines up with the journal and the replay. `started` names the game."""

    started: str
    commands: int = 0
    replay_bytes: int = 0
    seconds: int = 0  # Of real time at play.


def snapshot_text(game: Playable, state: Data, bookmark: Bookmark) -> str:
    saved = {"setup": plain(game.setup), "bookmark": plain(bookmark)}
    body = to_json(saved | {"story": game.story(), "state": state})
    head = to_json(header("save") | {"mode": game.setup.mode, "crc32": zlib.crc32(body.encode())})
    return f"{head[:-1]}{_GAME_KEY}{body}}}\n"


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
    raw = read_bytes(path, _LIMIT)
    try:
        data = json.loads(raw)
    except DAMAGE as error:
        raise FileError(path, None, "is damaged: it is cut short or garbled") from error
    check_header(path, data, "save")
    if zlib.crc32(raw.partition(_GAME_KEY.encode())[2].rstrip()[:-1]) != data.get("crc32"):
        raise FileError(path, None, "is damaged: its checksum is wrong")
    try:
        saved, kind = data["game"], game_type(data["mode"])
        setup = typed(saved["setup"], kind.setup_type)
        if wished and wished.mode != setup.mode:
            remedy = "Leave out --mode to go on with it, or choose another name"
            raise UserError(f"holds a saved {title_of(setup.mode)} game. {remedy}")
        setup = kind.resumed_setup(setup, wished) if wished else setup
        return kind.restore(setup, saved["state"], saved["story"]), typed(
            saved["bookmark"], Bookmark
        )
    except FileError:
        raise
    except UserError as error:
        raise FileError(path, None, str(error)) from error
    except DAMAGE as error:
        raise FileError(path, None, f"is damaged: it does not hold a game ({error})") from error
