"""The daily game: each day's seed, who has a try in progress, and when a day closes."""

import secrets
import sqlite3
from datetime import UTC, date, datetime, timedelta

from crawl_py.content.loading import load_content
from crawl_py.core.records import frozen
from crawl_py.crawl.setup import Setup
from crawl_py.server.database import execute, transaction
from crawl_py.server.folder import ServerFolder

_SEED_LIMIT = 2**63  # SQLite's integers are signed.
# Under version 1 of the database, a day's seed picked one of these.
_FIRST_BACKGROUNDS = (
    "air-elementalist", "conjurer", "earth-elementalist", "enchanter", "fighter",
    "fire-elementalist", "hunter", "ice-elementalist", "lancer", "necromancer", "reaver",
    "summoner", "venom-mage",
)  # fmt: skip


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def is_late(day: str, finished: str) -> bool:
    """A try has until the end of the next day, so that one idle save cannot keep a day open."""
    return day < (date.fromisoformat(finished) - timedelta(days=1)).isoformat()


def day_of_seed(db: sqlite3.Connection, seed: int | str) -> str | None:
    row = db.execute("SELECT day FROM days WHERE seed = ?", (str(seed),)).fetchone()
    return str(row[0]) if row else None


@frozen
class Dailies:
    server: ServerFolder

    def setup(self, name: str, day: str) -> Setup:
        """The seed is drawn when first asked for, so nobody can practise tomorrow's.

        The background is public, and so is drawn by itself: it must tell nothing of the seed.
        """
        backgrounds = sorted(load_content().backgrounds)
        with transaction(self.server) as db:
            query = "SELECT seed, background FROM days WHERE day = ?"
            while not (row := db.execute(query, (day,)).fetchone()):
                drawn = secrets.randbelow(_SEED_LIMIT), secrets.choice(backgrounds)
                db.execute("INSERT OR IGNORE INTO days VALUES (?, ?, ?)", (day, *drawn))
        seed, background = row
        if background is None:  # The day began under version 1 of the database.
            background = _FIRST_BACKGROUNDS[seed % len(_FIRST_BACKGROUNDS)]
        return Setup(name=name, seed=seed, start="nest", background=background)

    def day_of(self, seed: int | str) -> str | None:
        with transaction(self.server) as db:
            return day_of_seed(db, seed)

    def note_try(self, name: str, seed: int) -> None:
        """Mark the player's daily as in progress, until its result is collected."""
        execute(self.server, "INSERT OR REPLACE INTO tries VALUES (?, ?)", name, seed)

    def day_in_progress(self, name: str) -> str | None:
        query = "SELECT day FROM tries JOIN days USING (seed) WHERE account = ?"
        return next((day for (day,) in execute(self.server, query, name)), None)

    def has_played(self, name: str, day: str) -> bool:
        query = "SELECT 1 FROM games WHERE account = ? AND day = ?"
        return bool(execute(self.server, query, name, day))

    def may_still_try(self, name: str, day: str) -> bool:
        """Whether the day's games would be spoilers to this player."""
        can_begin = day == today() and not self.has_played(name, day)
        return can_begin or day == self.day_in_progress(name)

    def spoiler_days(self, name: str) -> list[str]:
        days = {today(), self.day_in_progress(name)}
        return [day for day in days if day and self.may_still_try(name, day)]

    def days_in_play(self) -> set[str]:
        """Those at which anybody has an unfinished try, even one too late to be ranked."""
        return {
            day for (day,) in execute(self.server, "SELECT day FROM tries JOIN days USING (seed)")
        }

    def is_open(self, day: str) -> bool:
        """Whether a try could still be ranked, whoever's it is."""
        now = today()
        return day >= now or (not is_late(day, now) and day in self.days_in_play())
