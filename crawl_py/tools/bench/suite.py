"""The cases by name, and measuring or profiling one."""

import multiprocessing
import tempfile
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from cProfile import Profile
from pathlib import Path
from pstats import Stats
from typing import TypeVar

from attrs import evolve

import crawl_py
from crawl_py.core.errors import UserError
from crawl_py.tools.bench import fighting, much_content, roaming, versus, watching
from crawl_py.tools.bench.figures import Figure
from crawl_py.tools.bench.timed_game import BenchContext

R = TypeVar("R")
_PACKAGE = Path(crawl_py.__file__).parent
_LEAST_SHARE = 3

CASES: Mapping[str, Callable[[BenchContext], list[Figure]]] = {
    "dcss": versus.versus_dcss,
    "turn": fighting.crowded_turn,
    "preview": fighting.previews,
    "copy": fighting.copying,
    "explore": roaming.autoexplore,
    "rest": roaming.resting,
    "save": roaming.saving,
    "replay": watching.stepping,
    "horde": fighting.horde,
    "content": much_content.tenfold,
    "long": roaming.long_game,
}


def measure(case: str, clock: Callable[[], float]) -> list[Figure]:
    return _in_new_process(_run, case, clock)


def profile(case: str) -> dict[str, float]:
    return _in_new_process(_run_profiled, case, time.perf_counter)


def _in_new_process(
    run: Callable[[str, BenchContext], R], case: str, clock: Callable[[], float]
) -> R:
    """In a fresh process and an empty folder, so that no case warms the caches of the next."""
    with (
        tempfile.TemporaryDirectory(prefix="crawl-py-bench-") as home,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        return pool.submit(run, case, BenchContext(Path(home), clock)).result()


def _run_profiled(case: str, context: BenchContext) -> dict[str, float]:
    _run(case, evolve(context, profiler=(profiler := Profile())))
    return _shares(profiler)


def _shares(profile: Profile) -> dict[str, float]:
    """The percentage of all the time that is within each of the game's costlier functions."""
    functions = Stats(profile).stats  # type: ignore[attr-defined]
    total = sum(own for _, _, own, _, _ in functions.values())
    found = {
        f"{Path(file).relative_to(_PACKAGE)}:{line} {name}": round(100 * min(1, within / total), 1)
        for (file, line, name), (_, _, _, within, _) in functions.items()
        if Path(file).is_relative_to(_PACKAGE) and not name.startswith("<")
    }
    ranked = sorted(found.items(), key=lambda entry: -entry[1])
    return {name: share for name, share in ranked if share >= _LEAST_SHARE}


def _run(case: str, context: BenchContext) -> list[Figure]:
    try:
        return CASES[case](context)
    except UserError as error:  # Only the plain kind can be sent back between processes.
        raise UserError(f"{case}: {error}") from error
