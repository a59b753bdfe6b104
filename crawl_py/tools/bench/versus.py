"""crawl-py beside console DCSS: each starts in an empty home, and steps left and right."""

import compileall
import fcntl
import math
import os
import re
import select
import shutil
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import mean, median

from attrs import field

import crawl_py
from crawl_py.core.errors import UserError
from crawl_py.core.records import define, frozen
from crawl_py.tools.bench.figures import Figure, amount
from crawl_py.tools.bench.timed_game import BenchContext
from crawl_py.tools.processes import mebibytes

_KEYS, _TRIAL_KEYS = 100, 4
_SEEDS, _WALKS = range(1, 31), 5
_SIZE = struct.pack("HHHH", 24, 80, 0, 0)
_SILENCE = 0.015  # The seconds without output that end a frame.
_CONTROL_CODES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|[()].|.)")
_REDRAW = b"\x12"
_CLOCK = re.compile(r"Time: +(\d+)\.")
_DCSS_OPTIONS = "weapon = war axe\nshow_more = false\nview_delay = 0\nuse_animations =\n"
_NO_DCSS = "DCSS is not installed, so there is no ratio. On Debian: apt-get install crawl"


@frozen
class Reply:
    """`ended` is the `perf_counter` at its last byte."""

    data: bytes
    ended: float

    @property
    def text(self) -> str:
        """With a space for each control code: enough to find a label on a screen drawn whole."""
        return _CONTROL_CODES.sub(" ", self.data.decode(errors="replace"))


@frozen
class Probe:
    """A full-screen program, timed from outside, on a pty of its own."""

    name: str
    pid: int
    descriptor: int
    started: float

    def send(self, keys: bytes) -> float:
        """Returns the `perf_counter` just before."""
        sent = time.perf_counter()
        os.write(self.descriptor, keys)
        return sent

    def read(self, patience: float) -> Reply:
        """Output up to a silence. It is empty if none begins within `patience` seconds."""
        data, ended = b"", time.perf_counter()
        while select.select([self.descriptor], [], [], _SILENCE if data else patience)[0]:
            chunk = b""
            with suppress(OSError):  # Linux says EIO once the other end has closed.
                chunk = os.read(self.descriptor, 1 << 16)
            if not chunk:
                words = " ".join(Reply(data, ended).text.split())[-200:]
                raise UserError(f"{self.name} ended early: {words or 'it gave no reason'}")
            data, ended = data + chunk, time.perf_counter()
        return Reply(data, ended)

    def read_until(self, pattern: re.Pattern[str], patience: float) -> Reply | None:
        """All the output up to the end of the frame in which `pattern` turns up."""
        data, deadline = b"", time.perf_counter() + patience
        while (left := deadline - time.perf_counter()) > 0:
            latest = self.read(left)
            data += latest.data
            if pattern.search((whole := Reply(data, latest.ended)).text):
                return whole
        return None


@contextmanager
def probing(name: str, command: Sequence[str], environment: Mapping[str, str]) -> Iterator[Probe]:
    """Run a command at 80x24, and kill it afterwards."""
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, _SIZE)
    started = time.perf_counter()
    try:
        process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment,
            start_new_session=True,
        )
    finally:
        os.close(theirs)
    try:
        yield Probe(name, process.pid, ours, started)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        os.close(ours)


@frozen
class Walk:
    seconds: Sequence[float]  # From each key to the last byte of its frame.
    sizes: Sequence[int]
    mebibytes: float


@define
class Contender:
    name: str
    command: Sequence[str]
    home: Path
    starts: list[float] = field(factory=list)
    walks: list[Walk] = field(factory=list)

    def play(self, seed: int, keys: int = _KEYS) -> None:
        """A walk counts only if nearly every key took a turn: a wall or a prompt is quicker."""
        hero = f"-seed {seed} -name bench{seed} -species Human -background Fighter".split()
        with probing(self.name, [*self.command, *hero], self._environment()) as probe:
            ready = probe.read_until(_CLOCK, patience=120)
            if ready is None:
                raise UserError(f"{self.name} did not start a game in two minutes")
            self.starts.append(ready.ended - probe.started)
            probe.read(patience=0.3)
            if _walk(probe, _TRIAL_KEYS) and (walk := _walk(probe, keys)):
                self.walks.append(walk)

    def _environment(self) -> dict[str, str]:
        kept = {k: v for k, v in os.environ.items() if k not in ("LINES", "COLUMNS", "COLORTERM")}
        homes = dict.fromkeys(("HOME", "CRAWL_PY_HOME"), str(self.home))
        return kept | homes | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "NO_COLOR": ""}

    def typical(self, measure: Callable[[Walk], float]) -> float:
        return median(map(measure, self.walks))


def _walk(probe: Probe, keys: int) -> Walk | None:
    before, seconds, sizes = _turn_shown(probe), [], []
    for number in range(keys):
        sent, reply = probe.send(b"l" if number % 2 else b"h"), probe.read(patience=1)
        if not reply.data:
            return None
        seconds.append(reply.ended - sent)
        sizes.append(len(reply.data))
    walk, after = Walk(seconds, sizes, mebibytes(probe.pid)), _turn_shown(probe)
    took_turns = before is not None and after is not None and after - before >= 0.95 * keys
    return walk if took_turns else None


def _turn_shown(probe: Probe) -> int | None:
    probe.send(_REDRAW)
    screen = probe.read_until(_CLOCK, patience=1)
    return int(_CLOCK.findall(screen.text)[-1]) if screen else None


def _milliseconds(share: float) -> Callable[[Walk], float]:
    return lambda walk: 1000 * sorted(walk.seconds)[math.ceil(share * len(walk.seconds)) - 1]


# Each with its unit, and the most that ours may be as a multiple of DCSS's.
_MEASURES: Sequence[tuple[str, str, float, Callable[[Contender], float]]] = (
    ("Key to frame, median", "ms", 0.8, lambda game: game.typical(_milliseconds(0.5))),
    ("Key to frame, p99", "ms", 0.9, lambda game: game.typical(_milliseconds(0.99))),
    ("Bytes for a step", "bytes", 1.0, lambda game: game.typical(lambda walk: mean(walk.sizes))),
    ("First ever start", "s", 0.2, lambda game: game.starts[0]),
    ("Later starts", "s", 2.0, lambda game: median(game.starts[1:])),
    ("Memory (PSS)", "MiB", 1.4, lambda game: game.typical(lambda walk: walk.mebibytes)),
)


def our_game(home: Path) -> Contender:
    compileall.compile_dir(Path(crawl_py.__file__).parent, quiet=2)  # As an installer does.
    home.mkdir(parents=True, exist_ok=True)
    return Contender("crawl-py", [sys.executable, "-m", "crawl_py"], home)


def dcss(home: Path) -> Contender | None:
    program = shutil.which("crawl") or shutil.which("crawl", path="/usr/games")
    if program is None:
        return None
    home.mkdir(parents=True)
    (options := home / "options.txt").write_text(_DCSS_OPTIONS)
    return Contender("DCSS", [program, "-rc", str(options)], home)


def compared(ours: Contender, theirs: Contender | None) -> list[Figure]:
    if theirs is None:
        alone = [(name, measure(ours), unit) for name, unit, _, measure in _MEASURES]
        return [*(Figure(*each) for each in alone[:-1]), Figure(*alone[-1], note=_NO_DCSS)]
    figures = []
    for name, unit, most, measure in _MEASURES:
        mine, other = measure(ours), measure(theirs)
        note = f"crawl-py {amount(mine, unit)}, DCSS {amount(other, unit)}"
        figures.append(Figure(name, mine / other, "x", most, note=note))
    return figures


def versus_dcss(context: BenchContext) -> list[Figure]:
    """The two take turns, so that a busy moment of the machine falls on both."""
    ours, theirs = our_game(context.home / "ours"), dcss(context.home / "dcss")
    games = [ours, theirs] if theirs else [ours]
    for seed in _SEEDS:
        for game in games:
            if len(game.walks) < _WALKS:
                game.play(seed)
    for game in games:
        if len(game.walks) < _WALKS:
            raise UserError(f"too few seeds let {game.name} step left and right undisturbed")
    return compared(ours, theirs)
