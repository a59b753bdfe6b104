"""Parts that need no client, and the benchmark at its smallest."""

import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

from crawl_py.core.errors import UserError
from crawl_py.crawl.game import Game
from crawl_py.server import messages
from crawl_py.server.accounts import Accounts, Credential
from crawl_py.server.dailies import Dailies
from crawl_py.server.gateway.rate_limits import RecentEvents, TokenBucket, address_group
from crawl_py.server.limits import FAILURE_WINDOW
from crawl_py.server.worker.gateway_link import GatewayLink
from crawl_py.server.worker.login_loop import LoginLoop
from tests.frontends.pty_seat import COMMAND


def test_an_allowance_holds_thirty_seconds_and_refills_at_its_rate():
    now = [0]
    allowance = TokenBucket(10, lambda: now[0])
    now[0] = 1000
    assert allowance.spend(300)
    now[0] += 2
    assert allowance.spend(20)
    assert not allowance.spend(1)


def test_failures_are_forgotten_after_ten_minutes():
    now = [0]
    failures = RecentEvents(FAILURE_WINDOW, lambda: now[0])
    failures.add("a")
    for now[0], count in ((599, 1), (601, 0)):
        failures.forget_old()
        assert failures.count("a") == count


def test_an_ipv6_subscriber_is_one_address():
    assert address_group("2001:db8::1") == address_group("2001:db8::ffff:2")
    assert address_group("2001:db8::1") != address_group("2001:db8:0:1::1")
    assert address_group("::ffff:192.0.2.1") == "192.0.2.1"


def test_of_many_who_claim_one_name_at_once_one_gets_it(server):
    def claim(name):
        try:
            return Accounts(server).create(name, Credential(key=name), "here").name
        except UserError:
            return None

    with ThreadPoolExecutor(4) as pool:
        (winner,) = filter(None, pool.map(claim, ["ada", "Ada", "ADA", "aDa"]))
    assert Accounts(server).get("adA").keys == (winner,)


def test_each_day_has_its_own_seed(server):
    seeds = [Dailies(server).setup("Ada", day).seed for day in ("d1", "d2", "d1")]
    assert seeds[0] == seeds[2] != seeds[1]


def test_messages_survive_being_cut_anywhere():
    sent = [messages.Keys(b"abc"), messages.Size(80, 24), messages.Frame(b""), messages.Claim()]
    unpacker = messages.Unpacker()
    stream = b"".join(map(messages.packed, sent))
    assert [message for byte in stream for message in unpacker.feed(bytes([byte]))] == sent


def test_a_fault_in_the_rules_leaves_a_report_and_the_lobby(server, monkeypatch):
    class Script(GatewayLink):
        def __init__(self, *keys):
            self.keys, self.sent = list(keys), []

        def send(self, message):
            self.sent.append(message)

        def receive(self, timeout):
            return [] if timeout == 0 else [messages.Keys(self.keys.pop(0))]

        def expect(self, kind):
            return kind()

        def give_way(self):
            pass

    def fail(game, command):
        raise KeyError("planted")

    monkeypatch.setattr(Game, "do", fail)
    server.folder_of("Ada").mkdir(parents=True)
    monkeypatch.chdir(server.folder_of("Ada"))
    line = Script(b"dp", b".", b"\r", b"q")
    LoginLoop(server, line, messages.Welcome("Ada", messages.Size(80, 24), {}, ())).run()
    shown = b"".join(m.data for m in line.sent if isinstance(m, messages.Frame))
    assert b"The game has crashed" in shown and b"planted" not in shown
    assert any("planted" in m.text for m in line.sent if isinstance(m, messages.Note))
    (report,) = server.folder_of("Ada").glob("daily/crashes/*.replay")
    assert "planted" in report.read_text()
    assert (server.folder_of("Ada") / "daily/saves/Ada.save").exists()


def test_an_operator_s_mistakes_are_explained(operate, home):
    assert "no server has run in" in operate("ban", "Ada", status=2)
    assert "must end in .ttyrec or .cast" in operate("export", "1", "game.gif", status=2)
    (home / "server").mkdir(parents=True)
    (home / "server/server.db").write_text("not a database, but long enough to have a header")
    assert "server.db: cannot be used" in operate("accounts", status=2)


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([*COMMAND, "serve", "--port", port], capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr == (
        f"crawl-py: cannot listen on 127.0.0.1 port {port}: address already in use\n"
    )


def test_the_benchmark_plays_real_games_and_judges_its_figures(operate, monkeypatch):
    for name, most in (("_MOST_CPU_MS", 0), ("_MOST_P99_MS", 99_000), ("_MOST_MIB", 100)):
        monkeypatch.setattr(f"crawl_py.server.bench.load_test.{name}", most)
    report = operate("bench", "--players", 2, "--seconds", 1, "--churn", 2, status=1)
    assert re.search(r"CPU for a key .* MISSED\n.*\n.*p99 .* met\n.*player .* met\n", report)
    assert int(re.search(r"20 keys gave (\d+) commands", report)[1]) > 0
    assert re.search(r"key to frame: +p50 [\d.]+ ms, p99 [\d.]+ ms.* of 10", report)
    assert len(set(re.findall(r"(\d+) open files", report)[1:])) == 1
