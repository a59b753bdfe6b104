"""Finished games, and the seed of each day."""

import secrets
from datetime import UTC, datetime
from pathlib import Path

from attrs import frozen

from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.modes.crawl.setup import Setup
from crawl_py.modes.registry import MODES, SOLO
from crawl_py.server.database import transaction
from crawl_py.server.site import DAILY, Site, home_for
from crawl_py.storage import annals, scores, xlog
from crawl_py.storage.replays import Replay
from crawl_py.storage.xlog import Record

_MOST_ROWS = 500


def today() -> str:
    return datetime.now(UTC).date().isoformat()


@frozen
class Results:
    """Its records are a logfile's, with the game's `number` and, for a daily, its `day`."""

    site: Site

    def collect(self, name: str) -> None:
        """Enter whatever the player's logfiles have gained, so that a kill loses no score."""
        for mode, home in (*((mode, home_for(mode)) for mode in MODES), (SOLO, DAILY)):
            if games := scores.ranked(annals.finished_games(self.site.folder_of(name) / home)):
                self._enter(name, mode, games, is_daily=home == DAILY)

    def _enter(self, name: str, mode: str, games: list[Record], is_daily: bool) -> None:
        with transaction(self.site) as db:
            query = "SELECT day, id FROM games WHERE account = ? AND mode = ?"
            known = set(db.execute(query, (name, mode)))
            for game in games:
                day = ""
                if is_daily:
                    found = db.execute("SELECT day FROM days WHERE seed = ?", (game["seed"],))
                    (day,) = found.fetchone() or ("unknown",)
                if (day, game["id"]) not in known:
                    db.execute(
                        "INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                        (name, mode, day, game["id"], int(game["sc"]), xlog.format_line(game)),
                    )

    def best(self, day: str = "", mode: str = SOLO) -> list[Record]:
        return self._select("WHERE mode = ? AND day = ? ORDER BY score DESC, number", mode, day)

    def modes_played(self) -> list[str]:
        with transaction(self.site) as db:
            return [
                mode for (mode,) in db.execute("SELECT DISTINCT mode FROM games WHERE day = ''")
            ]

    def latest(self, name: str | None = None) -> list[Record]:
        return self._select("WHERE account = coalesce(?, account) ORDER BY number DESC", name)

    def numbered(self, number: str) -> Record:
        if found := self._select("WHERE number = ?", number):
            return found[0]
        raise UserError(f"there is no game {number}. `crawl-py serve games` lists them")

    def has_played(self, name: str, day: str) -> bool:
        return bool(self._select("WHERE account = ? AND day = ?", name, day))

    def days(self) -> list[str]:
        """Those on which somebody finished the daily, the latest first."""
        with transaction(self.site) as db:
            rows = db.execute("SELECT DISTINCT day FROM games WHERE day > '' ORDER BY day DESC")
            return [day for (day,) in rows.fetchmany(_MOST_ROWS)]

    def _select(self, clauses: str, *values: str | None) -> list[Record]:
        with transaction(self.site) as db:
            query = f"SELECT number, account, day, xlog FROM games {clauses} LIMIT {_MOST_ROWS}"
            return [
                {**xlog.parse_line(line), "number": str(number), "name": account, "day": day}
                for number, account, day, line in db.execute(query, values)
            ]

    def morgue_of(self, record: Record) -> str:
        return annals.morgue_of(self._home_of(record), record)

    def replay_of(self, record: Record) -> Replay:
        return annals.replay_of(self._home_of(record), record)

    def _home_of(self, record: Record) -> Path:
        home = DAILY if record["day"] else home_for(record["mode"])
        return self.site.folder_of(record["name"]) / home

    def daily_setup(self, name: str, day: str) -> Setup:
        """The seed is drawn when first asked for, so nobody can practise tomorrow's."""
        with transaction(self.site) as db:
            query = "SELECT seed FROM days WHERE day = ?"
            while not (row := db.execute(query, (day,)).fetchone()):
                drawn = secrets.randbelow(min(SEED_LIMIT, 2**63))
                db.execute("INSERT OR IGNORE INTO days VALUES (?, ?)", (day, drawn))
        seed, backgrounds = row[0], sorted(load_content().backgrounds)
        background = backgrounds[seed % len(backgrounds)]
        return Setup(name=name, seed=seed, start="nest", background=background)
