"""A player's wins, streaks and bests, worked out from their finished games."""

from collections.abc import Iterable
from itertools import groupby, takewhile

from crawl_py.core.records import frozen
from crawl_py.storage import scores
from crawl_py.storage.score_tables import ScoreTable, by_table
from crawl_py.storage.xlog import Record

DAILY_KIND = "Daily"


@frozen
class Career:
    """One player's games of one kind, such as Nest starts, in the order in which they ended.

    Presets and ranks count together, so that a streak can climb the ranks.
    """

    kind: str
    games: list[Record]

    @property
    def wins(self) -> list[Record]:
        return list(filter(scores.is_win, self.games))

    @property
    def streak(self) -> int:
        """The wins since the last game that was not won."""
        return len(list(takewhile(scores.is_win, reversed(self.games))))

    @property
    def longest_streak(self) -> int:
        runs = groupby(self.games, scores.is_win)
        return max((len(list(run)) for are_wins, run in runs if are_wins), default=0)

    @property
    def shortest_win(self) -> Record | None:
        return min(self.wins, key=lambda win: scores.number(win, "turn") or 0, default=None)

    @property
    def quickest_win(self) -> Record | None:
        return min(self.wins, key=lambda win: scores.number(win, "dur") or 0, default=None)


def kind_of(game: Record) -> str:
    return DAILY_KIND if game["day"] else ScoreTable.of(game).kind


def careers_of(history: Iterable[Record]) -> list[Career]:
    """The most played first."""
    kinds: dict[str, list[Record]] = {}
    for game in history:
        kinds.setdefault(kind_of(game), []).append(game)
    careers = (Career(kind, games) for kind, games in kinds.items())
    return sorted(careers, key=lambda career: -len(career.games))


def bests_of(history: Iterable[Record]) -> dict[ScoreTable, Record]:
    """The best game in each table, but for the days' own."""
    tables = by_table(game for game in history if not game["day"])
    return {table: games[0] for table, games in tables.items()}
