"""Warming up the fork server, so that workers share its memory pages instead of copying them."""

import tempfile
from collections.abc import Iterator
from contextlib import chdir, suppress
from itertools import chain
from pathlib import Path
from typing import Any

from crawl_py.core.deferred_imports import finish_imports
from crawl_py.core.errors import UserError
from crawl_py.server import database
from crawl_py.server import messages as m
from crawl_py.server.accounts import Accounts, Credential
from crawl_py.server.folder import ServerFolder
from crawl_py.server.worker.gateway_link import GatewayLink, StopLogin
from crawl_py.server.worker.login_loop import LoginLoop
from crawl_py.ui.options.filters import Pattern

_DUNGEON, _NEST, _DELVE, _EXPEDITION = b"pd\r", b"pn\r", b"v\r\r", b"eado"  # Keys, from the lobby.
# Most play solo. It comes first, so that its objects lie together, and last, to be the warmest.
_NEW_GAMES = _DUNGEON, _NEST, _DELVE, _EXPEDITION, _DUNGEON
_PLAY = b"hjklyubn.\t@"
_SAVE = b"\x13"
_TERMINAL = {"TERM": "xterm-256color", "LANG": "C.UTF-8"}


class _Typist(GatewayLink):
    """Stands in for the gateway. It types its keys one at a time, and then hangs up.

    Messages are packed all the same, so that that code is warm too.
    """

    def __init__(self, keys: bytes) -> None:
        news = m.Room("", (), ()), m.Deeds(()), m.LiveGames((m.LiveGame("", "", "", "", 0, 0),))
        self._script: Iterator[m.ToWorker] = chain(news, (m.Keys(bytes([key])) for key in keys))

    def send(self, message: m.ToGateway) -> None:
        m.packed(message)

    def receive(self, timeout: float | None) -> list[object]:
        if message := next(self._script, None):
            return m.Unpacker().feed(m.packed(message))
        raise StopLogin("")

    def expect(self, kind: type[Any]) -> Any:
        return kind()

    def give_way(self) -> None:
        pass


def preload() -> None:
    """Rehearse logins in every mode, to fill the caches before the first fork.

    That also imports what a local game puts off until it is needed.
    """
    Pattern.of("any player's filter")
    # On a full disk the server must still start, if only to say so.
    with suppress(OSError, UserError), tempfile.TemporaryDirectory() as home:
        rehearse(ServerFolder(Path(home)))
    finish_imports()


def rehearse(server: ServerFolder) -> None:
    """Each login starts a game, plays a little, saves it and resumes it."""
    database.prepare(server)
    for number, new_game in enumerate(_NEW_GAMES):
        resume = new_game[:1]
        _log_in(server, f"Hero{number}", new_game + _PLAY + _SAVE + resume + _PLAY)


def _log_in(server: ServerFolder, name: str, keys: bytes) -> None:
    Accounts(server).create(name, Credential(key=name), "")
    folder = server.folder_of(name)
    folder.mkdir(parents=True)
    with chdir(folder):
        LoginLoop(server, _Typist(keys), m.Welcome(name, m.Size(80, 24), _TERMINAL, ())).run()
