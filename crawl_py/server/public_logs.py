"""The whole server's `logfile` and `milestones`, which are only ever appended to.

A line of a player's own file first goes into the database, once, with the byte at which it is to
start. The server's file is then brought up to the database from whatever length it has. So a kill
at any point, even in the middle of a line, loses nothing and doubles nothing.
"""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from crawl_py.core.controls import escaped
from crawl_py.core.errors import FileError
from crawl_py.server.database import execute, transaction
from crawl_py.server.folder import DAILY, HOMES, RESTORABLE, UNKNOWN_DAY, ServerFolder, home_for
from crawl_py.storage import xlog
from crawl_py.storage.dcss_names import in_dcss_terms
from crawl_py.storage.files import writing
from crawl_py.storage.xlog import Record

_TIME_FIELDS = {"logfile": "end", "milestones": "time"}  # By the file's name.


class _Event(NamedTuple):
    account: str
    home: Path
    record: Record


def update_logs(server: ServerFolder, account: str | None = None) -> None:
    """Add what is new in one account's files, or in everybody's."""
    with transaction(server) as db:
        db.execute("BEGIN IMMEDIATE")  # Which also holds back a rename.
        everybody = "SELECT name FROM accounts UNION SELECT account FROM games"
        names = [account] if account else [name for (name,) in db.execute(everybody)]
        for file, time in _TIME_FIELDS.items():
            events = [event for name in names for event in _new_events(server, db, name, file)]
            _enter(db, file, sorted(events, key=lambda event: event.record.get(time, "")))
    try:
        _append(server, "logfile")
    finally:  # A fault in one file does not hold back the other.
        _append(server, "milestones")


def _new_events(
    server: ServerFolder, db: sqlite3.Connection, account: str, file: str
) -> Iterator[_Event]:
    query = "SELECT 1 FROM log_lines WHERE account = ? AND file = ? AND home = ? AND id = ?"
    for home in HOMES:
        fresh = []
        for record in xlog.latest_first(server.folder_of(account) / home / file):
            if "id" in record:
                if db.execute(query, (account, file, home.name, record["id"])).fetchone():
                    break
                fresh.append(_Event(account, home, record))
        yield from reversed(fresh)


def _enter(db: sqlite3.Connection, file: str, events: list[_Event]) -> None:
    query = "SELECT position + length(line) FROM log_lines WHERE file = ? ORDER BY position DESC"
    (position,) = db.execute(f"{query} LIMIT 1", (file,)).fetchone() or (0,)
    for event in events:
        line = xlog.format_line(_public(db, file, event)).encode()
        row = file, position, event.account, event.home.name, event.record["id"], line
        if db.execute("INSERT OR IGNORE INTO log_lines VALUES (?, ?, ?, ?, ?, ?)", row).rowcount:
            position += len(line)


def _public(db: sqlite3.Connection, file: str, event: _Event) -> Record:
    """Release 0.1 wrote a seed on every line, so the player's own file cannot be trusted here."""
    fields = {**in_dcss_terms(event.record), "name": event.account}
    if file == "milestones" or event.home in (DAILY, home_for(RESTORABLE)):
        fields.pop("seed", None)
    if event.home == DAILY:
        fields["daily"] = _day_of(db, event)
    fields["id"] = fields.pop("id")  # Last, as in a player's files.
    return {escaped(key): escaped(value) for key, value in fields.items()}


def _day_of(db: sqlite3.Connection, event: _Event) -> str:
    game_id = event.record["id"].partition("/")[0]
    for query, *values in (
        ("SELECT day FROM days WHERE seed = ?", event.record.get("seed")),
        ("SELECT day FROM games WHERE account = ? AND day > '' AND id = ?", event.account, game_id),
        ("SELECT day FROM tries JOIN days USING (seed) WHERE account = ?", event.account),
    ):
        if row := db.execute(str(query), values).fetchone():
            return str(row[0])
    return UNKNOWN_DAY


def _append(server: ServerFolder, file: str) -> None:
    path = server.root / file
    with writing(path), path.open("a+b") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        query = (  # From the line that holds the file's last byte, which may be half written.
            "SELECT position, line FROM log_lines WHERE file = ?1 AND position >= ifnull("
            "(SELECT max(position) FROM log_lines WHERE file = ?1 AND position < ?2), 0)"
            " ORDER BY position"
        )
        rows = execute(server, query, file, log.seek(0, os.SEEK_END))
        log.seek(rows[0][0] if rows else 0)
        written, wanted = log.read(), b"".join(line for _, line in rows)
        if not wanted.startswith(written):
            remedy = "Move it away, and it is written again from the start"
            raise FileError(path, None, f"does not end as server.db says it should. {remedy}")
        log.write(wanted[len(written) :])
