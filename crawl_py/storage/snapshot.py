"""The save file: one JSON object, with a checksum of the game inside it."""

import json
import zlib
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from crawl_py.chronicle.chronicle import Chronicle
from crawl_py.core.errors import FileError
from crawl_py.core.plain import plain, to_json, typed
from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.engine.saving import load_world
from crawl_py.modes.crawl.beginning import rules_for
from crawl_py.modes.crawl.game import Game
from crawl_py.modes.crawl.requirements import content_needed
from crawl_py.modes.crawl.setup import Setup
from crawl_py.storage.formats import DAMAGE, check_header, header

_LIMIT = 32 * MEGABYTE
_GAME_KEY = ',"game":'


@frozen
class Bookmark:
    """How a snapshot lines up with the journal and the replay. `started` names the game."""

    started: str
    commands: int = 0
    replay_bytes: int = 0
    seconds: int = 0  # Of real time at play.


@frozen
class SavedGame:
    setup: Setup
    bookmark: Bookmark
    hero: int
    chronicle: Chronicle


def snapshot_text(game: Game, world_data: dict[str, Any], bookmark: Bookmark) -> str:
    saved = plain(SavedGame(game.setup, bookmark, game.hero, game.chronicle))
    body = to_json(saved | {"world": world_data})
    head = to_json(header("save") | {"crc32": zlib.crc32(body.encode())})
    return f"{head[:-1]}{_GAME_KEY}{body}}}\n"


def read_snapshot(path: Path, folders: tuple[str, ...] = ()) -> tuple[Game, Bookmark]:
    """`folders` of content, if given, take the place of those that the game began with."""
    raw = read_bytes(path, _LIMIT)
    try:
        data = json.loads(raw)
    except DAMAGE as error:
        raise FileError(path, None, "is damaged: it is cut short or garbled") from error
    check_header(path, data, "save")
    if zlib.crc32(raw.partition(_GAME_KEY.encode())[2].rstrip()[:-1]) != data.get("crc32"):
        raise FileError(path, None, "is damaged: its checksum is wrong")
    try:
        world_data = data["game"].pop("world")
        saved = typed(data["game"], SavedGame)
        setup = evolve(saved.setup, content=folders or saved.setup.content)
        world = load_world(world_data, rules_for(content_needed(path, setup, world_data), setup))
    except DAMAGE as error:
        raise FileError(path, None, f"is damaged: it does not hold a game ({error})") from error
    return Game(setup, world, saved.hero, saved.chronicle), saved.bookmark
