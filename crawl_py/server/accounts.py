"""Accounts. Names ignore case, and keep the spelling that they were claimed with."""

import sqlite3
import time
from collections.abc import Sequence
from typing import Any

from crawl_py.core.errors import UserError
from crawl_py.core.records import frozen
from crawl_py.core.words import checked_new_name, counted
from crawl_py.server.database import execute, transaction
from crawl_py.server.folder import ServerFolder
from crawl_py.server.limits import REGISTRATION_WINDOW

MOST_KEYS = 9


@frozen
class Account:
    name: str
    password: str | None  # Its hash.
    created: int
    address: str
    banned: bool
    resets: int
    evictions: int  # Each ends the logins then open, so that the account's folder can move.
    keys: tuple[str, ...]  # Their fingerprints.
    silenced: bool  # In chat.


@frozen
class Credential:
    """A key's fingerprint, or a password's hash."""

    key: str | None = None
    password: str | None = None

    def opens(self, account: Account) -> bool:
        return self.key in account.keys if self.key else self.password == account.password


@frozen
class Accounts:
    server: ServerFolder

    def find(self, name: str) -> Account | None:
        return next(iter(self._select("name = ?", name)), None)

    def get(self, name: str) -> Account:
        if account := self.find(name):
            return account
        raise UserError(f"there is no account called {name!r}")

    def everyone(self) -> list[Account]:
        return self._select("1")

    def sanctioned(self) -> list[Account]:
        return self._select("banned OR silenced OR resets OR evictions")

    def opened_by(self, fingerprint: str) -> list[Account]:
        return self._select("name IN (SELECT account FROM keys WHERE fingerprint = ?)", fingerprint)

    def _select(self, condition: str, *values: str) -> list[Account]:
        query = (
            "SELECT name, password, created, address, resets, evictions, banned, silenced,"
            " (SELECT ifnull(group_concat(fingerprint, ' '), '') FROM keys WHERE account = name)"
            f" FROM accounts WHERE {condition} ORDER BY name"
        )
        return [_account_from(*row) for row in execute(self.server, query, *values)]

    def check_room(self, address: str, most: int) -> None:
        """Raises UserError unless this address may register now."""
        if not self.registration_is_open():
            raise UserError("registration is closed. Ask the operator for an account")
        query = "SELECT 1 FROM accounts WHERE address = ? AND created > ?"
        made = len(execute(self.server, query, address, time.time() - REGISTRATION_WINDOW))
        if made >= most:
            accounts = counted(made, "account")
            raise UserError(f"your address has registered {accounts} today. Try again tomorrow")

    def create(
        self, name: str, credential: Credential, address: str, more_keys: Sequence[str] = ()
    ) -> Account:
        with transaction(self.server) as db:
            if not db.execute(
                "INSERT OR IGNORE INTO accounts (name, password, created, address)"
                " VALUES (?, ?, ?, ?)",
                (checked_new_name(name), credential.password, int(time.time()), address),
            ).rowcount:
                raise UserError(f"the name {name} is taken")
            _add_keys(db, name, [credential.key, *more_keys])
        return self.get(name)

    def reset(self, name: str, credential: Credential, more_keys: Sequence[str] = ()) -> None:
        """Replace the account's password and keys with these. Games and scores stay."""
        with transaction(self.server) as db:
            db.execute(
                "UPDATE accounts SET password = ?, resets = resets + 1 WHERE name = ?",
                (credential.password, name),
            )
            db.execute("DELETE FROM keys WHERE account = ?", (name,))
            _add_keys(db, name, [credential.key, *more_keys])

    def evict(self, name: str) -> None:
        execute(self.server, "UPDATE accounts SET evictions = evictions + 1 WHERE name = ?", name)

    def set_banned(self, name: str, banned: bool) -> None:
        execute(self.server, "UPDATE accounts SET banned = ? WHERE name = ?", banned, name)

    def set_silenced(self, name: str, silenced: bool) -> None:
        execute(self.server, "UPDATE accounts SET silenced = ? WHERE name = ?", silenced, name)

    def set_password(self, name: str, hashed: str) -> None:
        execute(self.server, "UPDATE accounts SET password = ? WHERE name = ?", hashed, name)

    def add_key(self, name: str, fingerprint: str) -> None:
        with transaction(self.server) as db:
            _add_keys(db, name, [fingerprint])

    def remove_key(self, name: str, fingerprint: str) -> None:
        with transaction(self.server) as db:
            db.execute(
                "DELETE FROM keys WHERE account = ? AND fingerprint = ?", (name, fingerprint)
            )
            if not db.execute(
                "SELECT 1 FROM accounts WHERE name = ? AND (password IS NOT NULL"
                " OR EXISTS (SELECT 1 FROM keys WHERE account = name))",
                (name,),
            ).fetchone():
                raise UserError("that is your only way in. Add a key or a password first")

    def registration_is_open(self) -> bool:
        rows = execute(self.server, "SELECT value FROM settings WHERE name = 'registration'")
        return not rows or rows[0][0] == "open"

    def set_registration(self, state: str) -> None:
        execute(self.server, "INSERT OR REPLACE INTO settings VALUES ('registration', ?)", state)


def _account_from(*row: Any) -> Account:
    name, hashed, made, address, resets, evictions, banned, silenced, keys = row
    keys = tuple(keys.split())
    return Account(
        name, hashed, made, address, bool(banned), resets, evictions, keys, bool(silenced)
    )


def _add_keys(db: sqlite3.Connection, name: str, fingerprints: Sequence[str | None]) -> None:
    rows = [(name, fingerprint) for fingerprint in fingerprints if fingerprint]
    db.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", rows)
    (count,) = db.execute("SELECT count(*) FROM keys WHERE account = ?", (name,)).fetchone()
    if count > MOST_KEYS:
        raise UserError(f"an account has at most {MOST_KEYS} keys, and that would make {count}")
