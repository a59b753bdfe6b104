"""Accounts. Names ignore case, and keep the spelling that they were claimed with."""

import time

from attrs import frozen

from crawl_py.core.errors import UserError
from crawl_py.core.words import checked_name, counted
from crawl_py.server.database import transaction
from crawl_py.server.limits import REGISTRATION_WINDOW
from crawl_py.server.site import Site

MOST_KEYS = 9


@frozen
class Account:
    name: str
    password: str | None  # Its hash.
    created: int
    address: str
    banned: bool
    resets: int
    keys: tuple[str, ...]  # Their fingerprints.


@frozen
class Credential:
    """A key's fingerprint, or a password's hash."""

    key: str | None = None
    password: str | None = None

    def opens(self, account: Account) -> bool:
        return self.key in account.keys if self.key else self.password == account.password


@frozen
class Accounts:
    site: Site

    def find(self, name: str) -> Account | None:
        return next(iter(self._select("name = ?", name)), None)

    def get(self, name: str) -> Account:
        if account := self.find(name):
            return account
        raise UserError(f"there is no account called {name!r}")

    def everyone(self) -> list[Account]:
        return self._select("1")

    def sanctioned(self) -> list[Account]:
        return self._select("banned OR resets")

    def _select(self, condition: str, *values: str) -> list[Account]:
        with transaction(self.site) as db:
            rows = db.execute(
                "SELECT name, password, created, address, banned, resets,"
                " (SELECT group_concat(fingerprint, ' ') FROM keys WHERE account = name)"
                f" FROM accounts WHERE {condition} ORDER BY name",
                values,
            ).fetchall()
        return [
            Account(
                name, password, created, address, bool(ban), resets, tuple((keys or "").split())
            )
            for name, password, created, address, ban, resets, keys in rows
        ]

    def check_room(self, address: str, most: int) -> None:
        """Raises UserError unless this address may register now."""
        if not self.registration_is_open():
            raise UserError("registration is closed. Ask the operator for an account")
        with transaction(self.site) as db:
            (made,) = db.execute(
                "SELECT count(*) FROM accounts WHERE address = ? AND created > ?",
                (address, time.time() - REGISTRATION_WINDOW),
            ).fetchone()
        if made >= most:
            accounts = counted(made, "account")
            raise UserError(f"your address has registered {accounts} today. Try again tomorrow")

    def create(self, name: str, credential: Credential, address: str) -> Account:
        with transaction(self.site) as db:
            if not db.execute(
                "INSERT OR IGNORE INTO accounts (name, password, created, address)"
                " VALUES (?, ?, ?, ?)",
                (checked_name(name), credential.password, int(time.time()), address),
            ).rowcount:
                raise UserError(f"the name {name} is taken")
            if credential.key:
                db.execute("INSERT INTO keys VALUES (?, ?)", (name, credential.key))
        return self.get(name)

    def reset(self, name: str, credential: Credential) -> None:
        """The credential becomes the only way in. Games and scores stay."""
        with transaction(self.site) as db:
            db.execute(
                "UPDATE accounts SET password = ?, resets = resets + 1 WHERE name = ?",
                (credential.password, name),
            )
            db.execute("DELETE FROM keys WHERE account = ?", (name,))
            if credential.key:
                db.execute("INSERT INTO keys VALUES (?, ?)", (name, credential.key))

    def set_banned(self, name: str, banned: bool) -> None:
        with transaction(self.site) as db:
            db.execute("UPDATE accounts SET banned = ? WHERE name = ?", (banned, name))

    def set_password(self, name: str, hashed: str) -> None:
        with transaction(self.site) as db:
            db.execute("UPDATE accounts SET password = ? WHERE name = ?", (hashed, name))

    def add_key(self, name: str, fingerprint: str) -> None:
        if len(self.get(name).keys) >= MOST_KEYS:
            raise UserError(f"an account has at most {MOST_KEYS} keys. Remove one first")
        with transaction(self.site) as db:
            db.execute("INSERT OR IGNORE INTO keys VALUES (?, ?)", (name, fingerprint))

    def remove_key(self, name: str, fingerprint: str) -> None:
        with transaction(self.site) as db:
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
        with transaction(self.site) as db:
            row = db.execute("SELECT value FROM settings WHERE name = 'registration'").fetchone()
        return row is None or row[0] == "open"

    def set_registration(self, state: str) -> None:
        with transaction(self.site) as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES ('registration', ?)", (state,))
