"""A server's screens for one player, in this process, with no gateway and no socket."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from crawl_py.server import database, messages
from crawl_py.server.accounts import Accounts, Credential
from crawl_py.server.folder import ServerFolder
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.server.worker.running import Worker


class _Gateway:
    """It grants every claim, and says that one other game is being played."""

    def send(self, message) -> None:
        messages.packed(message)

    def expect(self, kind):
        if kind is messages.LiveGames:
            return kind((messages.LiveGame("Bo", "Fighter, level 1, Dungeon:1", 90, 1),))
        return kind()


@contextmanager
def logged_in(folder: Path, name: str) -> Iterator[LoginApp]:
    server = ServerFolder(folder / "server")
    server.create()
    database.prepare(server)
    Accounts(server).create(name, Credential(key="SHA256:none"), "127.0.0.1")
    server.folder_of(name).mkdir(parents=True)
    with chdir(server.folder_of(name)):
        yield Worker(server, _Gateway(), messages.Welcome(name, messages.Size(80, 24), {}, ()))._app
