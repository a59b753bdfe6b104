"""The table of finished games, behind the scores, morgues and replays, and which are spoilers."""

import sqlite3
from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from pathlib import Path

from crawl_py.core.errors import FileError, UserError
from crawl_py.core.records import frozen
from crawl_py.core.words import is_name
from crawl_py.engine.modes import SOLO
from crawl_py.server.dailies import Dailies, day_of_seed, is_late, today
from crawl_py.server.database import execute, transaction
from crawl_py.server.folder import (
    DAILY,
    HOMES,
    MAIN,
    RESTORABLE,
    UNKNOWN_DAY,
    ServerFolder,
    home_for,
)
from crawl_py.storage import logfile, scores, xlog
from crawl_py.storage.dcss_names import with_character_code
from crawl_py.storage.hidden_seeds import HIDDEN, without_seed
from crawl_py.storage.paths import GamePaths
from crawl_py.storage.recovery import find_recovery
from crawl_py.storage.replays import Replay
from crawl_py.storage.score_tables import ScoreTable
from crawl_py.storage.snapshot import read_saved
from crawl_py.storage.xlog import Record

MOST_ROWS = 500
_NO_LIMIT = -1
_STILL_PLAYED = "a game with that seed is still being played"
_ANY_SEED = "any"  # That of a game whose files cannot be read.


@frozen
class Results:
    """Its records are a logfile's, with the game's `number` and, for a daily, its `day`.

    A daily that ended too late for its table is marked as `late`.
    """

    server: ServerFolder

    def collect(self, name: str) -> None:
        """Enter whatever the player's logfiles have gained, so that a kill loses no score."""
        for home in HOMES:
            logged = logfile.finished_games(self.server.folder_of(name) / home)
            if games := [game for game in logged if scores.number(game, "sc") is not None]:
                self._enter(name, games, home)

    def _enter(self, name: str, games: list[Record], home: Path) -> None:
        mode, is_daily = SOLO if home in (MAIN, DAILY) else home.name, home == DAILY
        with transaction(self.server) as db:
            db.execute("BEGIN IMMEDIATE")  # Another login may be collecting the same games.
            query = "SELECT id FROM games WHERE account = ? AND mode = ? AND (day > '') = ?"
            known = {id_ for (id_,) in db.execute(query, (name, mode, is_daily))}
            for game in (game for game in games if game["id"] not in known):
                day, is_ranked = "", True
                if is_daily:
                    game = {**game, "seed": _end_try(db, name, game)}
                    day = day_of_seed(db, game["seed"]) or UNKNOWN_DAY
                    is_ranked = not is_late(day, xlog.day_of(game.get("end", "")) or today())
                row = name, mode, day, game["id"], int(game["sc"]), xlog.format_line(game)
                query = "INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                db.execute(query, (*row, is_ranked, ScoreTable.of(game).key, scores.is_win(game)))

    def best(self, table: ScoreTable) -> list[Record]:
        clauses = "WHERE day = '' AND score_table = ? ORDER BY score DESC, number"
        return self._select(clauses, table.key)

    def best_of_day(self, day: str) -> list[Record]:
        return self._select("WHERE day = ? AND ranked ORDER BY score DESC, number", day)

    def place_of(self, record: Record) -> int:
        """In its table, for a game that is no daily."""
        query = (
            "SELECT count(*) FROM games WHERE day = '' AND score_table = ?1"
            " AND score >= ?2 AND (score > ?2 OR number <= ?3)"
        )
        values = ScoreTable.of(record).key, int(record["sc"]), int(record["number"])
        return int(execute(self.server, query, *values)[0][0])

    def table_sizes(self) -> dict[ScoreTable, int]:
        query = "SELECT score_table, count(*) FROM games WHERE day = '' GROUP BY score_table"
        sizes = {ScoreTable.from_key(key): size for key, size in execute(self.server, query)}
        return dict(sorted(sizes.items(), key=lambda pair: pair[0].order))

    def players(self, without_days: Sequence[str]) -> list[tuple[str, int, int]]:
        """The name, games and wins of each account that has finished any, most wins first."""
        query = (
            "SELECT name, count(*), sum(won) FROM accounts JOIN games ON account = name"
            f" WHERE day NOT IN ({', '.join('?' * len(without_days))})"
            " GROUP BY name ORDER BY sum(won) DESC, count(*) DESC, name"
        )
        return execute(self.server, query, *without_days)

    def history(self, name: str | None = None) -> list[Record]:
        """All the games of one account, or of the server, in the order in which they ended."""
        whose = ("WHERE account = ?", name) if name else ("",)
        games = self._select(*whose, most=_NO_LIMIT)
        return sorted(games, key=lambda game: (game.get("end", ""), int(game["number"])))

    def latest(self, name: str | None = None) -> list[Record]:
        return self._select("WHERE account = coalesce(?, account) ORDER BY number DESC", name)

    def numbered(self, number: str) -> Record:
        if found := self._select("WHERE number = ?", number):
            return found[0]
        raise UserError(f"there is no game {number}. `crawl-py serve games` lists them")

    def days(self) -> list[str]:
        """Those on which somebody finished the daily, the latest first."""
        query = "SELECT DISTINCT day FROM games WHERE day > '' ORDER BY day DESC LIMIT ?"
        return [day for (day,) in execute(self.server, query, MOST_ROWS)]

    def _select(self, clauses: str, *values: str | None, most: int = MOST_ROWS) -> list[Record]:
        query = f"SELECT number, account, day, ranked, xlog FROM games {clauses} LIMIT {most}"
        return [
            {
                **_shown(xlog.parse_line(line)),
                "number": str(number),
                "name": account,
                "day": day,
                "late": "" if is_ranked else "1",
            }
            for number, account, day, is_ranked, line in execute(self.server, query, *values)
        ]

    def morgue_of(self, record: Record) -> str:
        text = logfile.morgue_of(self.home_of(record), record)
        return without_seed(text) if record["mode"] == RESTORABLE else text

    def replay_of(self, record: Record, viewer: str | None = None) -> Replay:
        if reason := self.why_secret(record, viewer):
            raise UserError(f"that replay is not shown while {reason}")
        return logfile.replay_of(self.home_of(record), record)

    def why_secret(self, record: Record, viewer: str | None = None) -> str:
        """Why the game's seed and replay cannot be shown yet. Empty if they can."""
        if record["day"]:
            return why_hidden(self.server, record.get("seed", ""), (), viewer)
        running = running_seeds(self.home_of(record).glob("saves/*"))
        return _STILL_PLAYED if self.has_seed_among(record, running) else ""

    def has_seed_among(self, record: Record, seeds: Set[str]) -> bool:
        seed = record.get("seed")
        if seeds and record["mode"] == RESTORABLE:
            try:
                seed = str(logfile.replay_of(self.home_of(record), record).setup.seed)
            except FileError:
                return False  # Then there is no replay to show.
        return bool(seeds & {seed, _ANY_SEED})

    def home_of(self, record: Record) -> Path:
        home = DAILY if record["day"] else home_for(record["mode"])
        return self.server.folder_of(record["name"]) / home


def _shown(record: Record) -> Record:
    """Hide a campaign's seed, which older releases logged: a backup can bring it back."""
    record = with_character_code(record)
    return {**record, "seed": HIDDEN} if record.get("mode") == RESTORABLE else record


def _end_try(db: sqlite3.Connection, name: str, game: Record) -> str:
    """Returns its seed, which a daily's logfile leaves out."""
    (begun,) = db.execute("SELECT seed FROM tries WHERE account = ?", (name,)).fetchone() or ("",)
    seed = game.get("seed", str(begun))
    db.execute("DELETE FROM tries WHERE account = ? AND seed = ?", (name, seed))
    return seed


def why_hidden(
    server: ServerFolder, seed: str, saves: Iterable[Path], viewer: str | None = None
) -> str:
    """Empty if the seed, and so its replays, may be shown. `saves` are those that might have it."""
    dailies = Dailies(server)
    if day := dailies.day_of(seed):
        if dailies.is_open(day):
            return f"the daily of {day} is still open"
        if viewer and dailies.may_still_try(viewer, day):
            return f"your own try at the daily of {day} is not over"
    return _STILL_PLAYED if running_seeds(saves) & {seed, _ANY_SEED} else ""


def running_seeds(saves: Iterable[Path]) -> set[str]:
    games = {(path.parents[1], path.stem) for path in saves if is_name(path.stem)}
    return {seed for home, name in games if (seed := _running_seed(GamePaths(home, name)))}


def _running_seed(game_paths: GamePaths) -> str | None:
    """A game whose save is damaged or missing is running too, since it can be recovered."""
    with suppress(FileError):
        return str(read_saved(game_paths.save)[0].setup.seed)
    try:
        recovery = find_recovery(game_paths, None)
    except FileError:  # It might be read by another release, or with its content put back.
        return _ANY_SEED
    return str(recovery.game.setup.seed) if recovery else None
