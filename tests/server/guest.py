"""One login's screens, in this process and with no gateway."""

import json
from contextlib import chdir

import pyte

from crawl_py.frontends.terminal import Terminal
from crawl_py.server import messages
from crawl_py.server.accounts import Accounts, Credential
from crawl_py.server.worker.login_loop import LoginLoop
from tests.ui.seat import Seat

ABANDON = "\x11", "yes\r"
SAVE, ESC = "\x13", "\x1b"
DAY, NEXT_DAY, DAY_AFTER = "2026-12-29", "2026-12-30", "2026-12-31"


class _Gateway:
    def __init__(self):
        self.sent = []

    def send(self, message):
        self.sent.append(message)

    def expect(self, kind):
        return kind()

    def give_way(self):
        pass

    def in_thread(self, work):
        return work()


class Guest(Seat):
    def __init__(self, server, name, content=()):
        if not Accounts(server).find(name):
            Accounts(server).create(name, Credential(key=f"SHA256:{name}"), "127.0.0.1")
        self.folder, self.gateway = server.folder_of(name), _Gateway()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.screen = pyte.Screen(80, 24)
        self.stream, self.output = pyte.ByteStream(self.screen), b""
        with chdir(self.folder):
            welcome = messages.Welcome(name, messages.Size(80, 24), {}, ())
            self.app = LoginLoop(server, self.gateway, welcome, content)._app
            self.terminal = Terminal(self.app)
            self.resize(80, 24)

    def type(self, *bursts):
        with chdir(self.folder):
            return super().type(*bursts)

    @property
    def seed(self):
        return str(self.app.slot.game.setup.seed)

    @property
    def page(self):
        """All the lines of the page on show, however long it is."""
        return json.dumps(list(self.app.screens[-1].lines))

    def texts_on_disk(self):
        """The files that a server might publish."""
        paths = [*self.folder.glob("*/morgue/*"), *self.folder.glob("*/logfile")]
        return "".join(path.read_text() for path in (*paths, *self.folder.glob("*/milestones")))
