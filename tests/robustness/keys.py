"""Type N random keys, with the mouse, resizes and stray bytes, at the real interface.

It fails on a crash, a hang, a broken invariant, a screen that Esc cannot leave, or a screen that
is never reached. Keys come in seeded chunks: run it again to go on from where it stopped.
"""

import gc
import signal
import sys
import time
import traceback
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args
from unittest.mock import patch

from crawl_py.frontends.terminal import Terminal
from crawl_py.ui.app import App
from crawl_py.ui.options import Options
from crawl_py.ui.theme import Colours
from tests.robustness.errands import ERRANDS
from tests.robustness.fence import fenced
from tests.robustness.kits import KITS
from tests.robustness.login import logged_in
from tests.robustness.monkey import Monkey
from tests.robustness.screens import LOBBY, naming_screens, screens_of
from tests.robustness.situations import NAME, Album, Scene, situations
from tests.robustness.tally import Tally

CHUNK = 2500
_SITTING, _ERRAND = 400, 30  # Keys.
_ERRANDS_A_CHUNK = 8
_CHUNKS_AN_ALBUM = 20
HANG_SECONDS = 30  # Of CPU, for one sitting.


def run_chunk(mode: str, chunk: int, album: Album, keys: int = CHUNK) -> dict:
    seen, left, faults = Counter(), set(), []
    totals, began = Counter(keys=0, resizes=0), time.process_time()
    for sitting, (start, length) in enumerate(_sittings(mode, chunk)):
        if totals["keys"] >= keys:
            break
        rng = Random(f"{mode}/{chunk}/{sitting}")
        with _repeatable(rng), _watchdog(), _fresh_app(mode, rng) as app:
            monkey = Monkey(Terminal(app, rng.choice(get_args(Colours))), rng, seen, left)
            try:
                lead_in = start(Scene(app, mode, rng, album))
                monkey.sit(lead_in, min(length, keys - totals["keys"]))
            except Exception:
                where = f"--mode {mode} --chunk {chunk}, sitting {sitting} ({start.__qualname__})"
                faults.append(f"{where}, after {list(monkey.trail)}\n{traceback.format_exc(-6)}")
                if app.slot:
                    app.slot.release()
            totals.update(keys=max(1, monkey.keys), resizes=monkey.resizes)
    found = {"seen": dict(seen), "left": sorted(left), "faults": faults}
    return {"mode": mode, "chunk": chunk, **totals, **found, "seconds": time.process_time() - began}


def _sittings(mode: str, chunk: int) -> Iterator[tuple[Callable[[Scene], bytes], int]]:
    """How each begins, and its keys. Errands go in turn, so that a few chunks run them all."""
    rng, first = Random(f"{mode}/{chunk}"), chunk * _ERRANDS_A_CHUNK
    errands = islice(cycle(ERRANDS[mode]), first, first + _ERRANDS_A_CHUNK)
    while True:
        yield rng.choice(situations(mode)), _SITTING
        for errand in islice(errands, 2):
            yield errand, 0  # Only Esc.
            yield errand, _ERRAND


@contextmanager
def _fresh_app(mode: str, rng: Random) -> Iterator[App]:
    with TemporaryDirectory() as home, fenced(Path(home)), ExitStack() as login:
        app = login.enter_context(logged_in(Path(home), NAME)) if mode == LOBBY else App(Path(home))
        app.unicode = rng.random() < 0.7
        app.options = Options(
            screen_reader=rng.random() < 0.03,
            animations=rng.random() < 0.7,
            show_more=rng.random() < 0.8,
            travel_delay=rng.choice((0, 0, 20)),
        )
        yield app


@contextmanager
def _repeatable(rng: Random) -> Iterator[None]:
    """The clock and the seeds of new games are all that a sitting takes from outside."""
    ticks = count()
    with (
        patch("time.monotonic", lambda: next(ticks) * 0.002),
        patch("crawl_py.ui.mouse.REACTION_SECONDS", 0),
        patch("secrets.randbelow", rng.randrange),
        patch("os.fsync", lambda descriptor: None),
    ):
        yield


@contextmanager
def _watchdog() -> Iterator[None]:
    def bark(*_):
        raise TimeoutError("it hangs")

    usual = signal.signal(signal.SIGVTALRM, bark)
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)


def run_chunks(mode: str, chunks: list[int]) -> Iterator[dict]:
    with naming_screens(), ExitStack() as folders:
        album = album_seed = None
        for chunk in chunks:
            if album_seed != chunk // _CHUNKS_AN_ALBUM:
                folders.close()
                album_seed = chunk // _CHUNKS_AN_ALBUM
                album = Album(Path(folders.enter_context(TemporaryDirectory())), mode, album_seed)
            yield run_chunk(mode, chunk, album)


def report(mode: str, rows: list[dict], *, listing: bool = False) -> int:
    seen, left = Counter(), set()
    for row in rows:
        seen.update(row["seen"])
        left.update(row["left"])
    wanted, faults = screens_of(mode), sum(len(row["faults"]) for row in rows)
    missed = sorted(wanted - (seen.keys() & left))
    for name in sorted(seen) if listing else ():
        print(f"{seen[name]:>8} {name}")
    for name in missed:
        print(f"Never {'tried with Esc' if name in seen else 'reached'}: {name}")
    keys, resizes, seconds = (sum(row[k] for row in rows) for k in ("keys", "resizes", "seconds"))
    print(
        f"{mode}: {keys} keys, {resizes} resizes, {faults} faults, {seconds:.0f} CPU-seconds; ",
        end="",
    )
    print(f"{len(wanted) - len(missed)} of {len(wanted)} screens reached and left with Esc")
    return int(bool(faults or missed))


def main(arguments=None) -> int:
    parser = ArgumentParser(prog="python -m tests.robustness.keys", description=__doc__)
    parser.add_argument("keys", type=int, nargs="?", default=CHUNK)
    parser.add_argument("--mode", choices=[*KITS, LOBBY], default="crawl")
    parser.add_argument("--chunk", type=int, help="only repeat this one, and record nothing")
    parser.add_argument("--out", type=Path, default=Path("build/keys"), help="a folder for results")
    parser.add_argument("--list", action="store_true", help="the frames drawn of each screen")
    flags = parser.parse_args(arguments)
    if flags.chunk is not None:
        (row,) = run_chunks(flags.mode, [flags.chunk])
        print(*row["faults"] or ["No fault."], sep="\n")
        return int(bool(row["faults"]))
    tally = Tally(flags.out / f"{flags.mode}.jsonl")
    chunks = range(-(-flags.keys // CHUNK))
    rows = {row["chunk"]: row for row in tally.rows() if not row["faults"]}  # Those are run again.
    for row in run_chunks(flags.mode, [chunk for chunk in chunks if chunk not in rows]):
        tally.add(row)
        rows[row["chunk"]] = row
        for fault in row["faults"]:
            print(fault, flush=True)
    return report(flags.mode, [rows[chunk] for chunk in chunks], listing=flags.list)


if __name__ == "__main__":
    gc.set_threshold(100_000)
    sys.exit(main())
