"""Which finished games a website may show, and how much of each. Anybody can read a website."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path

from crawl_py.core.controls import escaped
from crawl_py.core.records import define
from crawl_py.server.accounts import Accounts
from crawl_py.server.careers import kind_of
from crawl_py.server.dailies import Dailies
from crawl_py.server.folder import ServerFolder
from crawl_py.server.results import Results, running_seeds
from crawl_py.storage import logfile, scores
from crawl_py.storage.hidden_seeds import HIDDEN, without_seed
from crawl_py.storage.replays import Replay
from crawl_py.storage.score_tables import ScoreTable
from crawl_py.storage.xlog import Record, day_of


@define
class PublicGame:
    """`has_page` is false once its account is deleted, when only its row in a table is left."""

    record: Record
    home: Path
    has_page: bool
    is_secret: bool  # Whether its seed is that of a game still being played.
    replay_parts: list[Path]  # Empty if it is secret.

    def field(self, key: str) -> str:
        return escaped(self.record.get(key, ""), one_line=True)

    @property
    def number(self) -> int:
        return int(self.record["number"])

    @property
    def name(self) -> str:
        return self.record["name"]

    @property
    def day(self) -> str:
        return self.record["day"]

    @property
    def score(self) -> int:
        return int(self.record["sc"])

    @property
    def turns(self) -> int:
        return scores.number(self.record, "turn") or 0

    @property
    def is_win(self) -> bool:
        return scores.is_win(self.record)

    @property
    def duration(self) -> str:
        return scores.duration(self.record)

    @property
    def ended(self) -> str:
        return day_of(self.record.get("end", ""))

    @property
    def kind(self) -> str:
        return kind_of(self.record)

    @cached_property
    def table(self) -> ScoreTable:
        return ScoreTable.of(self.record)

    @property
    def seed(self) -> str:
        return HIDDEN if self.is_secret else self.field("seed") or HIDDEN

    @property
    def morgue_path(self) -> Path:
        return logfile.morgue_path(self.home, self.record)

    def morgue(self) -> str:
        text = logfile.morgue_of(self.home, self.record)
        return escaped(without_seed(text) if self.seed == HIDDEN else text)

    def replay(self) -> Replay:
        return logfile.replay_of(self.home, self.record)


def best_first(games: Iterable[PublicGame]) -> list[PublicGame]:
    return sorted(games, key=lambda game: (-game.score, game.number))


def public_games(server: ServerFolder) -> Iterator[PublicGame]:
    """In the order in which they ended. An open daily's are left out altogether."""
    results, dailies = Results(server), Dailies(server)
    history = results.history()
    # Asked after the games are read, so that a try begun meanwhile is seen.
    days_in_play, is_open = dailies.days_in_play(), cache(dailies.is_open)
    accounts = {account.name for account in Accounts(server).everyone()}
    replays_in = cache(logfile.replays_by_game)
    seeds_in = cache(lambda home: running_seeds(home.glob("saves/*")))
    for record in history:
        if record["day"] and is_open(record["day"]):
            continue
        home, has_page = results.home_of(record), record["name"] in accounts
        is_secret = (
            not has_page
            or record["day"] in days_in_play
            or results.has_seed_among(record, seeds_in(home))
        )
        parts = [] if is_secret else replays_in(home).get(record["id"], [])
        yield PublicGame(record, home, has_page, is_secret, parts)
