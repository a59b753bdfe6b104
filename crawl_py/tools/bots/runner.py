"""Playing a batch of bot games in parallel, catching crashes and stalls."""

import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from crawl_py.engine.bot_game import BotGame, Verdict

S = TypeVar("S")
R = TypeVar("R")


def play_out(game: BotGame[R]) -> R:
    try:
        outcome, fate = _play_to_verdict(game)
    except Exception:
        outcome, fate = "crash", traceback.format_exc()
    return game.result(outcome, fate)


def _play_to_verdict(game: BotGame[R]) -> Verdict:
    idle, before = 0, game.progress()
    while (verdict := game.verdict(idle)) is None:
        game.give_command()
        now = game.progress()
        idle, before = idle + 1 if now == before else 0, now
    return verdict


def play_new(begin: Callable[[S], BotGame[R]], setup: S) -> R:
    return play_out(begin(setup))


def map_in_order(work: Callable[[S], R], setups: Sequence[S], jobs: int) -> Iterator[R]:
    if jobs == 1 or len(setups) == 1:
        yield from map(work, setups)
        return
    pool = ProcessPoolExecutor(min(jobs, len(setups)))
    try:
        yield from pool.map(work, setups)
    finally:
        pool.shutdown(cancel_futures=True)


def run_batch(
    play: Callable[[S], R], setups: Sequence[S], jobs: int, on_result: Callable[[R], None]
) -> tuple[list[R], float]:
    """The results in the order of their setups, and the seconds that they took."""
    began, results = time.perf_counter(), []
    for result in map_in_order(play, setups, jobs):
        results.append(result)
        on_result(result)
    return results, round(time.perf_counter() - began, 2)


def totals_line(report: dict[str, Any]) -> str:
    counts = ", ".join(f"{key}: {report[key]}" for key in ("wins", "deaths", "crashes", "stalls"))
    return f"games: {report['games']}, {counts} ({report['turns']} turns, {report['seconds']} s)"
