"""Logins that share a worker keep their own files, and none holds up or ends another."""

import os
import re
import signal
import socket
import subprocess
import sys
import tracemalloc
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from crawl_py.server.gateway import worker_pool
from crawl_py.server.gateway.worker_pool import WorkerPool
from crawl_py.server.passing_sockets import receive_socket
from tests.server.guest import ABANDON, ESC, Guest
from tests.server.host import LOBBY, ROOMY, Host, is_running, wait_until


def test_players_in_one_worker(tmp_path):
    with Host(tmp_path, *ROOMY, "--max-workers", 1) as host:
        ada, bo = host.player("Ada"), host.player("Bo")
        worker = host.worker_of("Ada")
        assert host.worker_of("Bo") == worker
        clocks = [ada.pass_turn(), bo.pass_turn(), ada.pass_turn()]
        assert clocks == ["1.0", "1.0", "2.0"]
        saves = sorted(str(save.relative_to(host.root)) for save in host.root.rglob("*.save"))
        assert saves == ["players/ada/main/saves/Ada.save", "players/bo/main/saves/Bo.save"]

        # The second login waits for the first to save, in the very same process.
        again = host.lobby("Ada")
        assert again.resume() == "2.0"
        ada.says("Another login has taken over your game. Your game is saved.")

        # What a login had open is closed when it leaves, though the process goes on.
        again.type("Sy").expect(LOBBY)
        again.type("q").says("Goodbye.")
        host.logs("(?s)Ada left.*Ada left")
        files = " ".join(str(file.readlink()) for file in Path(f"/proc/{worker}/fd").iterdir())
        assert set(re.findall(r"server/(?:players|locks)/(\w+)", files)) == {"bo"}

        ada = host.lobby("Ada")
        assert ada.resume() == "2.0"
        os.kill(worker, signal.SIGTERM)
        for player in ada, bo:
            player.says("The server is shutting down. Your game is saved.")
        wait_until(lambda: not is_running(worker), "the worker's exit")

        players = [host.lobby("Ada"), host.lobby("Bo")]
        assert [player.resume() for player in players] == ["2.0", "1.0"]
        assert [player.pass_turn() for player in players] == ["3.0", "2.0"]
        os.kill(host.worker_of("Bo"), signal.SIGKILL)
        for player in players:
            player.says("Your game has crashed. Nothing is lost")
        assert [host.lobby(name).resume() for name in ("Ada", "Bo")] == ["3.0", "2.0"]


def test_a_login_gives_way_before_each_command_of_a_long_action(server, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: 1)  # No foe is in view at the start.
    ada = Guest(server, "Ada")
    ada.type("p", "d", "\r")
    game, turns = ada.app.slot.game, []
    ada.gateway.give_way = lambda: turns.append(game.turn)
    ada.type("o ")  # A key typed ahead has the whole walk done at once.
    assert game.turn > 3
    assert set(turns) >= set(range(game.turn))


# In a process of its own, since it takes over signals and the working directory.
TASKS = """
import os, socket, sys
from pathlib import Path
from crawl_py.server.worker import time_sharing

time_sharing._HANG_SECONDS = 0.05

def count(task):
    task.change_folder(Path(sys.argv[1], "counter"))
    for number in range(3):
        print(Path.cwd().name, number)
        task.wait(0)

def fail(task):
    task.change_folder(Path(sys.argv[1], "failer"))
    task.wait(0)
    raise KeyError(Path.cwd().name)

def hang(task):
    try:
        while True:
            pass
    except time_sharing.Hung:
        print("hung")

sharing, pairs = time_sharing.TimeSharing(), [socket.socketpair() for _ in range(3)]
for work, (ours, _) in zip((count, fail, hang), pairs):
    sharing.start(work, ours)
sharing.run()
print([theirs.recv(1) for _, theirs in pairs])
"""


def test_a_task_that_fails_or_hangs_leaves_the_others_running_in_their_folders(tmp_path):
    for name in "counter", "failer":
        (tmp_path / name).mkdir()
    command = [sys.executable, "-c", TASKS, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    lines = ["counter 0", "hung", "counter 1", "counter 2", "[b'', b'', b'']"]
    assert done.stdout.splitlines() == lines
    assert done.stderr.endswith("KeyError: 'failer'\n")


class Workers:
    """The far ends of a pool's sockets."""

    def __init__(self, held):
        self.controls, self._held = [], held

    def spawn(self):
        ours, theirs = map(self._held.enter_context, socket.socketpair())
        theirs.setblocking(False)
        self.controls.append(theirs)
        return ours

    def news(self):
        """For each: how many logins it has been sent since, and `x` if it has been let go."""
        return [self._news_of(control) for control in self.controls if control.fileno() >= 0]

    def _news_of(self, control):
        count = 0
        try:
            while line := receive_socket(control):
                line.close()
                count += 1
        except BlockingIOError:
            return str(count)
        return f"{count}x"


@pytest.fixture
def pool():
    with ExitStack() as held:
        workers = Workers(held)
        pool = WorkerPool(workers.spawn, most=2)

        def log_in():
            login = held.enter_context(ExitStack())
            login.enter_context(closing(login.enter_context(pool.login())))
            return login

        yield workers, log_in


def test_logins_share_only_when_they_must_and_then_the_emptiest_worker(pool):
    workers, log_in = pool
    logins = [log_in() for _ in range(2)]
    assert workers.news() == ["1", "1"]
    logins += [log_in() for _ in range(3)]
    assert workers.news() == ["2", "1"]
    logins[0].close()
    logins[2].close()
    log_in()
    assert workers.news() == ["1", "0"]
    logins[1].close()
    logins[3].close()
    log_in()
    assert workers.news() == ["0", "0x", "1"]


def test_a_worker_that_has_died_is_replaced(pool):
    workers, log_in = pool
    log_in(), log_in()
    workers.controls[0].close()
    log_in()
    assert workers.news() == ["1", "1"]


def test_a_worker_takes_only_so_many_logins_in_its_life(pool, monkeypatch):
    monkeypatch.setattr(worker_pool, "_MOST_LOGINS_IN_A_LIFE", 2)
    workers, log_in = pool
    for _ in range(4):
        log_in()
    assert workers.news() == ["2x", "1", "1"]


def test_opening_a_replay_again_makes_no_new_tables(server):
    ada, contents = Guest(server, "Ada"), []
    ada.type("pn\r", *ABANDON, ESC, "r")
    for _ in range(2):
        assert "command 1 of 1" in ada.type("a", ".")
        contents.append(ada.app.screens[-1].display.game.view.content.unrefined)
        ada.type("q")
    assert contents[0] is contents[1]


def test_the_long_lines_of_an_editor_are_not_kept(server):
    ada = Guest(server, "Ada")
    ada.type("o", "#" + "x" * 20_000)
    tracemalloc.start()
    ada.type(*"y" * 20)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "xxxyyy" in ada.text
    assert kept < 1_000_000  # The cells of each version of the line take 240 kB.
