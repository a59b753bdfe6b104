"""The SQLite file. A connection lasts one transaction, so none crosses a fork or a thread."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from crawl_py.core.errors import FileError, UserError
from crawl_py.server.folder import DAILY, ServerFolder
from crawl_py.storage import scores, xlog
from crawl_py.storage.score_tables import ScoreTable

_BUSY_SECONDS = 20
_FIRST_SCHEMA = """
BEGIN;
CREATE TABLE IF NOT EXISTS accounts (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    password TEXT,
    created INTEGER NOT NULL,
    address TEXT NOT NULL,
    banned INTEGER NOT NULL DEFAULT 0,
    resets INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS keys (
    account TEXT NOT NULL COLLATE NOCASE REFERENCES accounts,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (account, fingerprint)
);
CREATE TABLE IF NOT EXISTS days (day TEXT PRIMARY KEY, seed INTEGER NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY,
    account TEXT NOT NULL COLLATE NOCASE REFERENCES accounts,
    mode TEXT NOT NULL,
    day TEXT NOT NULL,  -- Of a daily game; otherwise empty.
    id TEXT NOT NULL,
    score INTEGER NOT NULL,
    xlog TEXT NOT NULL,
    UNIQUE (account, mode, day, id)
);
CREATE INDEX IF NOT EXISTS games_by_score ON games (mode, day, score DESC);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = 1;
COMMIT;
"""

# Its steps are SQL statements, and functions for what SQL cannot do.
Migration = tuple[str | Callable[[ServerFolder, sqlite3.Connection], None], ...]


def _list_tries(server: ServerFolder, db: sqlite3.Connection) -> None:
    """Version 1 kept no list of tries in progress, but each one's milestones name its seed."""
    for (name,) in db.execute("SELECT name FROM accounts").fetchall():
        home = server.folder_of(name) / DAILY
        if any(home.glob("saves/*")) and (deeds := xlog.read_records(home / "milestones")):
            query = "INSERT INTO tries SELECT ?, seed FROM days WHERE seed = ?"
            db.execute(query, (name, deeds[-1].get("seed")))


def _sort_into_tables(server: ServerFolder, db: sqlite3.Connection) -> None:
    for number, line in db.execute("SELECT number, xlog FROM games").fetchall():
        game = xlog.parse_line(line)
        query = "UPDATE games SET score_table = ?, won = ? WHERE number = ?"
        db.execute(query, (ScoreTable.of(game).key, scores.is_win(game), number))


# To change the schema, add one at the end. The first makes version 2.
_MIGRATIONS: tuple[Migration, ...] = (
    (
        "ALTER TABLE accounts ADD COLUMN evictions INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE days ADD COLUMN background TEXT",
        "ALTER TABLE games ADD COLUMN ranked INTEGER NOT NULL DEFAULT 1",
        # The daily that each account has begun and not finished.
        "CREATE TABLE tries (account TEXT PRIMARY KEY COLLATE NOCASE, seed INTEGER NOT NULL)",
        _list_tries,
    ),
    (
        "ALTER TABLE games ADD COLUMN score_table TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN won INTEGER NOT NULL DEFAULT 0",
        _sort_into_tables,
        "DROP INDEX games_by_score",
        "CREATE INDEX games_by_table ON games (day, score_table, score DESC)",
        # Each line of the server's logfile and milestones, by the byte at which it starts.
        """CREATE TABLE log_lines (
            file TEXT NOT NULL,
            position INTEGER NOT NULL,
            account TEXT NOT NULL COLLATE NOCASE,
            home TEXT NOT NULL,
            id TEXT NOT NULL,
            line BLOB NOT NULL,
            PRIMARY KEY (file, position),
            UNIQUE (account, file, home, id)
        )""",
    ),
    (
        "ALTER TABLE accounts ADD COLUMN silenced INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE blocks (
            account TEXT NOT NULL COLLATE NOCASE,
            kind TEXT NOT NULL,
            other TEXT NOT NULL COLLATE NOCASE,
            PRIMARY KEY (account, kind, other)
        )""",
    ),
)
# Each table and column that names an account. A rename follows them, and a deletion drops the rows.
ACCOUNT_COLUMNS = (
    ("accounts", "name"),
    ("keys", "account"),
    ("tries", "account"),
    ("blocks", "account"),
    ("blocks", "other"),
)
# Those whose rows outlive a deleted account, under its new name in the column `account`.
HISTORY_TABLES = ("games", "log_lines")


class DatabaseError(UserError):
    """Its message names no path, since a player may see it."""


@contextmanager
def transaction(server: ServerFolder) -> Iterator[sqlite3.Connection]:
    # The default rollback journal, unlike WAL, can still be read when the disk is full.
    try:
        with closing(sqlite3.connect(server.database, _BUSY_SECONDS)) as connection, connection:
            yield connection
    except sqlite3.Error as error:
        raise DatabaseError(f"the server's database cannot be used: {error}") from error


def execute(server: ServerFolder, statement: str, *values: object) -> list[Any]:
    """Run one statement in a transaction of its own, and return its rows."""
    with transaction(server) as db:
        return db.execute(statement, values).fetchall()


def prepare(server: ServerFolder) -> None:
    """Make the database, or bring an older one up to date in one transaction."""
    server.create()
    latest = len(_MIGRATIONS) + 1
    try:
        with transaction(server) as db:
            if not (version := _version(db)):
                db.executescript(_FIRST_SCHEMA)
            if version < latest:
                db.execute("BEGIN IMMEDIATE")
                # Asked again, since another process may have got here first.
                for migration in _MIGRATIONS[_version(db) - 1 :]:
                    _migrate(server, db, migration)
                db.execute(f"PRAGMA user_version = {latest}")
    except DatabaseError as error:
        raise FileError(server.database, None, f"cannot be used: {error.__cause__}") from error
    if version > latest:
        raise FileError(server.database, None, "is from a newer crawl-py. Upgrade to use it")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _migrate(server: ServerFolder, db: sqlite3.Connection, migration: Migration) -> None:
    for step in migration:
        if isinstance(step, str):
            db.execute(step)
        else:
            step(server, db)
