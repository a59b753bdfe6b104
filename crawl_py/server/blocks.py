"""Whom each account has muted in chat, or barred from watching its games."""

from collections.abc import Set
from typing import Literal

from crawl_py.core.records import frozen
from crawl_py.server.database import execute
from crawl_py.server.folder import ServerFolder

Kind = Literal["muted", "barred"]
# These stand where a name would. A new name is free, so one name is not always enough to block.
EVERYBODY, NEWCOMERS = "*", "*new"


@frozen
class Person:
    name: str
    is_new: bool = False  # The account is less than a day old.

    def is_among(self, names: Set[str]) -> bool:
        return self.name in names or EVERYBODY in names or (self.is_new and NEWCOMERS in names)


@frozen
class Blocks:
    server: ServerFolder
    account: str

    def names(self, kind: Kind) -> frozenset[str]:
        query = "SELECT other FROM blocks WHERE account = ? AND kind = ?"
        return frozenset(name for (name,) in execute(self.server, query, self.account, kind))

    def add(self, kind: Kind, name: str) -> None:
        query = "INSERT OR IGNORE INTO blocks VALUES (?, ?, ?)"
        execute(self.server, query, self.account, kind, name)

    def remove(self, kind: Kind, name: str) -> None:
        query = "DELETE FROM blocks WHERE account = ? AND kind = ? AND other = ?"
        execute(self.server, query, self.account, kind, name)
