"""A real server on a loopback port that the system picks, and the OpenSSH client to reach it."""

import os
import re
import select
import signal
import subprocess
import termios
import time
from contextlib import suppress

from crawl_py.tools.processes import family
from tests.frontends.pty_seat import COMMAND, PATIENCE, PtySeat, process_state

LOBBY = "q - Quit"
QUESTION = "Type yes or no, and Enter:"
CLOCK = r"Time: *(\d+\.\d)"  # Whole, so that half a frame is not taken for a new time.
ROOMY = ["--max-per-address", 50, "--max-registrations", 1000, "--max-failures", 1000]
ROOMY += "--max-workers", 50  # So that a test can harm one player's process alone.


def wait_until(condition, what, meanwhile=lambda: time.sleep(0.02)):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"never: {what}"
        meanwhile()
    return found


def is_running(pid):
    """An orphan that has ended may wait for ever to be reaped, in a container."""
    return process_state(pid) not in (None, "Z")


def _set_size(width, height):
    termios.tcsetwinsize(0, (height, width))


class Client(PtySeat):
    @property
    def clock(self):
        return self.expect(CLOCK)[1]

    @property
    def title(self):
        return self.text.partition("\n")[0]

    def skim(self):
        """Read, but show pyte only the latest repaint."""
        data = b""
        while select.select([self.master], [], [], 0.05)[0]:
            data += os.read(self.master, 1 << 16)
        self.stream.feed(data[max(0, data.rfind(b"\x1b[0m\x1b[2J")) :])

    def says(self, text):
        """It looks in all that was ever printed, since a long line wraps on the screen."""
        wait_until(lambda: text.encode() in self.output, f"{text!r} in\n{self.text}", self.read)

    def enter(self):
        """Go on to the lobby, and claim the name if it is free."""
        if self.expect(f"{LOBBY}|{QUESTION}")[0] == QUESTION:
            self.type("yes\r").expect(LOBBY)
        return self

    def start_game(self):
        """Takes the first choice of each menu."""
        self.enter()
        self.type("p").expect("New game")
        while not re.search(CLOCK, self.text):
            title = self.title
            self.type("\r")
            wait_until(lambda title=title: self.title != title, "a new page", self.read)
            self.expect(f"Letter or Enter|{CLOCK}")
        self.expect("Welcome")
        return self

    def pass_turn(self):
        before = self.clock
        self.type(".")
        wait_until(lambda: self.clock != before, f"a turn in\n{self.text}", self.read)
        return self.clock

    def scores(self, title="Whole game, adaptive"):
        """The lobby asks which table only if games have ended in several, as may be so."""
        table = "tells more|No game has ended"
        if letter := self.type("s").expect(rf"(\w) - {title} +\d+ game|{table}")[1]:
            self.type(letter).expect(table)
        return self

    def resume(self):
        self.expect("go on with your game")
        self.type("p").expect("Welcome back")
        return self.clock

    def watch(self, name):
        letter = self.type("w").expect(rf"(\w) - {name} ")[1]
        return self.type(letter)

    def abandon(self):
        self.type("\x11").expect("for good")
        self.type("yes\r").expect("The game is over")
        self.type("\x1b").expect(LOBBY)


class Host:
    def __init__(self, folder, *flags):
        self.folder, self.root = folder, folder / "home" / "server"
        self.environment = os.environ | {"CRAWL_PY_HOME": str(folder / "home")}
        # Compiling is a quarter of a server's start, so the first leaves its bytecode for the rest.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.clients = []
        self.errors = folder / "stderr"
        with self.errors.open("wb") as errors:
            self.process = subprocess.Popen(
                [*COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", *map(str, flags)],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                start_new_session=True,
            )
        self.greeting = self.process.stdout.readline()
        found = re.search(r"ssh -p (\d+) NAME@127\.0\.0\.1", self.greeting)
        assert found, self.errors.read_text()
        self.port = int(found[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop_clients()
        members = family(self.process.pid) if self.process.poll() is None else []
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            for pid in filter(is_running, members):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            self.process.stdout.close()
        assert "Traceback" not in self.errors.read_text()

    def drop_clients(self):
        while self.clients:
            self.clients.pop().__exit__()

    def key(self, label):
        path = self.folder / f"key-{label}"
        if not path.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path

    def flags(self, key):
        """Nothing of the user's own is read: no configuration, agent, keys or known hosts."""
        settings = [
            f"UserKnownHostsFile={self.folder / 'known_hosts'}",
            "GlobalKnownHostsFile=/dev/null",
            "StrictHostKeyChecking=accept-new",
            "IdentityAgent=none",
            "IdentitiesOnly=yes",
            "KexAlgorithms=curve25519-sha256",
            f"IdentityFile={key or 'none'}",
            f"PubkeyAuthentication={'yes' if key else 'no'}",
            f"Port={self.port}",
        ]
        return ["-F", "/dev/null", *(f"-o{setting}" for setting in settings)]

    def ssh(self, name, key, *flags):
        return ["ssh", *self.flags(key), *flags, "-l", name, "127.0.0.1"]

    def connect(self, name, *flags, key="own", size=(80, 24), term="xterm-256color", piped=False):
        path = key and self.key(name.lower() if key == "own" else key)
        command = self.ssh(name, path, "-oSetEnv=LANG=C.UTF-8", *flags)
        if piped:  # ssh blocks on a full terminal, but goes on sending keys past a full pipe.
            command = ["sh", "-c", '"$@" | cat', "sh", *command]
        client = Client(
            command=command, environment={"TERM": term}, prepare=lambda: _set_size(*size)
        )
        self.clients.append(client)
        client.screen.resize(min(size[1] or 24, 100), min(size[0] or 80, 300))
        return client

    def lobby(self, name, *flags, **settings):
        return self.connect(name, *flags, **settings).enter()

    def player(self, name, *flags, **settings):
        options = self.root / "players" / name.lower() / "options.txt"
        options.parent.mkdir(parents=True, exist_ok=True)
        options.write_text("show_more = false\nanimations = false\n")
        return self.connect(name, *flags, **settings).start_game()

    def refusal(self, name, *flags, key=None, command=()):
        """What a client that cannot prompt is told. It must not get in."""
        done = subprocess.run(
            [*self.ssh(name, key or self.key("stranger"), "-oBatchMode=yes", *flags), *command],
            input="q",
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode != 0 and "welcome" not in done.stdout, done
        return done.stdout + done.stderr

    @property
    def log(self):
        return (self.root / "server.log").read_text()

    def logs(self, pattern):
        return wait_until(lambda: re.search(pattern, self.log), f"{pattern!r} in\n{self.log}")

    def worker_of(self, name):
        return int(re.findall(rf"{name} is in process (\d+)", self.log)[-1])
