"""A server's screens for one player, in this process, with no gateway and no socket."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from attrs import evolve

from crawl_py.server import database, messages
from crawl_py.server.accounts import Accounts, Credential
from crawl_py.server.blocks import Person
from crawl_py.server.dailies import today
from crawl_py.server.folder import ServerFolder
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.server.worker.login_loop import LoginLoop


class _Gateway:
    """It grants every claim."""

    def send(self, message) -> None:
        messages.packed(message)

    def expect(self, kind):
        return kind()

    def give_way(self):
        pass

    def in_thread(self, work):
        return work()


def _news(name: str) -> list[messages.ToWorker]:
    """Two others are playing, one of them the daily, and one has spoken in the lobby."""
    game = messages.LiveGame("Bo", "Human Fighter", "1", "D:1", 90, 1)
    daily = evolve(game, name="Cy", day=today())
    line = messages.ChatLine(Person("Bo"), "Good evening.")
    return [messages.LiveGames((game, daily)), messages.Room("", (name, "Bo"), (line,))]


@contextmanager
def logged_in(folder: Path, name: str) -> Iterator[LoginApp]:
    server = ServerFolder(folder / "server")
    server.create()
    database.prepare(server)
    Accounts(server).create(name, Credential(key="SHA256:none"), "127.0.0.1")
    server.folder_of(name).mkdir(parents=True)
    with chdir(server.folder_of(name)):
        loop = LoginLoop(server, _Gateway(), messages.Welcome(name, messages.Size(80, 24), {}, ()))
        for message in _news(name):
            loop._take(message)
        yield loop._app
