"""`crawl-py bot`: play many games, and count how they end."""

import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, Literal, TypeVar

from attrs import asdict, frozen

from crawl_py.chronicle.summary import fate
from crawl_py.engine.events import Ending
from crawl_py.engine.view import View
from crawl_py.game import Game
from crawl_py.modes.crawl.setup import Setup
from crawl_py.pilot.bot.bot import Bot
from crawl_py.pilot.bot.policy import DEFAULT_POLICY, POLICIES

T = TypeVar("T")

# A game has stalled when this many commands bring no XP, no new ground and no new level.
_STALL = 3000
_LONGEST_GAME = 150_000


@frozen
class Result:
    seed: int
    background: str
    outcome: Ending | Literal["crash", "stall"]
    turns: int
    place: str
    level: int
    fights_won: int
    fate: str


def play(setup: Setup, policy: str = DEFAULT_POLICY) -> Result:
    game, bot = Game.new(setup), Bot(POLICIES[policy])
    view, idle, before = game.view, 0, _progress(game.view)

    def result(outcome: Ending | Literal["crash", "stall"], how: str) -> Result:
        place, level = view.place.title(view.content), view.character.level
        won = game.chronicle.fights_won
        return Result(setup.seed, setup.background, outcome, view.turn, place, level, won, how)

    try:
        while view.ending is None:
            game.do(bot.choose(view))
            view = game.view
            idle = idle + 1 if (now := _progress(view)) == before else 0
            before = now
            if idle > _STALL or view.turn > _LONGEST_GAME:
                return result("stall", f"Stalled at {tuple(view.hero.at)}")
    except Exception:
        return result("crash", traceback.format_exc())
    return result(view.ending, fate(view))


def _progress(view: View) -> tuple[object, ...]:
    return view.place, view.character.xp, int(view.surveyed.sum())


def map_in_order(work: Callable[[Setup], T], setups: Sequence[Setup], jobs: int) -> Iterator[T]:
    if jobs == 1 or len(setups) == 1:
        yield from map(work, setups)
        return
    pool = ProcessPoolExecutor(min(jobs, len(setups)))
    try:
        yield from pool.map(work, setups)
    finally:
        pool.shutdown(cancel_futures=True)


def run_bot(
    setups: Sequence[Setup], policy: str, jobs: int, on_result: Callable[[Result], None]
) -> dict[str, Any]:
    began, results = time.perf_counter(), []
    for result in map_in_order(partial(play, policy=policy), setups, jobs):
        results.append(result)
        on_result(result)
    outcomes = Counter(result.outcome for result in results)
    return {
        "games": len(results),
        "wins": outcomes["won"],
        "deaths": outcomes["died"],
        "crashes": outcomes["crash"],
        "stalls": outcomes["stall"],
        "turns": sum(result.turns for result in results),
        "seconds": round(time.perf_counter() - began, 2),
        "results": [asdict(result) for result in results],
    }


def result_line(result: Result) -> str:
    who = f"seed {result.seed}, {result.background}, XL {result.level}"
    return f"{result.outcome:<5} {who}, {result.turns} turns: {result.fate}"


def totals_line(report: dict[str, Any]) -> str:
    counts = ", ".join(f"{key}: {report[key]}" for key in ("wins", "deaths", "crashes", "stalls"))
    return f"games: {report['games']}, {counts} ({report['turns']} turns, {report['seconds']} s)"
