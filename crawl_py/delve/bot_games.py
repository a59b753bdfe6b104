"""The Delve bot's games for `crawl-py bot`: fresh parties, through one dungeon each."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import cycle
from typing import Any

from attrs import asdict

from crawl_py.core.intervals import win_rate
from crawl_py.core.percentages import whole_percent
from crawl_py.core.records import frozen
from crawl_py.core.rng import SEED_LIMIT, Rng
from crawl_py.delve.bot import POLICIES
from crawl_py.delve.game import Game
from crawl_py.delve.setup import PARTY_SIZE, START_LEVELS, Recruit, Setup
from crawl_py.delve.tables.loading import load_content
from crawl_py.engine.bot_game import Outcome, Verdict, count_failures
from crawl_py.engine.commands import Command
from crawl_py.engine.events import Event

_LONGEST = 2000  # Choices. A dungeon takes about a hundred.


@frozen
class Result:
    seed: int
    place: str
    level: int
    party: tuple[str, ...]
    outcome: Outcome
    turns: int
    fate: str


def series(name: str, first_seed: int, games: int) -> list[Setup]:
    """Each place at each starting level that may enter it, in turn, with four classes at random."""
    content = load_content()
    starts = [
        (key, level)
        for key, place in content.places.items()
        for level in START_LEVELS
        if level >= place.min_level
    ]
    setups = []
    for number, (place, level) in zip(range(games), cycle(starts)):
        seed = (first_seed + number) % SEED_LIMIT
        callings = Rng(seed, "bot party").shuffled(content.classes)[:PARTY_SIZE]
        setups.append(Setup(name, seed, tuple(map(Recruit, callings)), level, place))
    return setups


class DelveBotGame:
    def __init__(
        self,
        setup: Setup,
        policy: str = "full",
        game: Game | None = None,
        do: Callable[[Command], list[Event]] | None = None,
    ) -> None:
        """To record or check each command, give the `game` of the setup and a stand-in `do`."""
        self._setup, self._decide, self._turns = setup, POLICIES[policy], 0
        self._given_game, self._do = game, do

    @cached_property
    def _game(self) -> Game:
        """Begun at first use, so that a crash in building the dungeon is reported too."""
        return self._given_game or Game.new(self._setup)

    def give_command(self) -> None:
        do = self._do or self._game.do
        do(self._decide(self._game.view))
        self._turns += 1

    def progress(self) -> object:
        """Nothing counts, so every choice is idle: a dungeon is short enough to limit whole."""
        return None

    def verdict(self, idle: int) -> Verdict | None:
        if idle >= _LONGEST:
            return "stall", self._game.fate
        view = self._game.view
        if view.ending or (view.stage == "town" and view.dungeons):
            return "won" if view.dungeons_won and not view.ending else "lost", self._game.fate
        return None

    def result(self, outcome: Outcome, fate: str) -> Result:
        setup = self._setup
        party = tuple(recruit.calling for recruit in setup.party)
        return Result(setup.seed, setup.place, setup.level, party, outcome, self._turns, fate)


def _by(results: Sequence[Result], groups: Callable[[Result], Sequence[object]]) -> dict[str, Any]:
    keys = dict.fromkeys(key for result in results for key in groups(result))
    return {str(key): win_rate([r.outcome for r in results if key in groups(r)]) for key in keys}


def report_on(results: Sequence[Result], seconds: float) -> dict[str, Any]:
    outcomes = [result.outcome for result in results]
    return win_rate(outcomes) | {
        **count_failures(outcomes),
        "retreats": sum(r.outcome == "lost" and "wiped out" not in r.fate for r in results),
        "turns": sum(result.turns for result in results),
        "seconds": seconds,
        "places": _by(results, lambda r: [r.place]),
        "levels": _by(results, lambda r: [r.level]),
        "starts": _by(results, lambda r: [f"{r.place} {r.level}"]),
        "classes": dict(sorted(_by(results, lambda r: r.party).items())),
        "results": [asdict(result) for result in results],
    }


def report_lines(report: dict[str, Any]) -> list[str]:
    levels = list(report["levels"])
    rows = [["wins", *(f"level {level}" for level in levels), "all"]]
    for place, whole in report["places"].items():
        starts = (report["starts"].get(f"{place} {level}") for level in levels)
        rows.append([place, *map(_cell, starts), _cell(whole)])
    rows.append(["all", *map(_cell, report["levels"].values()), _cell(report)])
    table = [f"{name:<10}{''.join(f'{cell:>14}' for cell in cells)}" for name, *cells in rows]
    classes = [f"with {name:<13}{_cell(tally)}" for name, tally in report["classes"].items()]
    faults = [
        f"{result['outcome']} on seed {result['seed']}: {result['fate']}"
        for result in report["results"]
        if result["outcome"] in ("crash", "stall")
    ]
    retreats = f"Losses that were a retreat, with somebody left alive: {report['retreats']}"
    return [*table, "", *classes, "", retreats, *faults]


def _cell(tally: dict[str, Any] | None) -> str:
    if not tally:
        return "-"
    low, high = map(whole_percent, tally["win_interval"])
    return f"{whole_percent(tally['wins'], tally['games'])}% ({low}-{high})"
