"""Renaming and deleting an account. Each moves its folder, once its logins have ended."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import BinaryIO

from crawl_py.core.errors import FileError, UserError, os_reason
from crawl_py.core.words import checked_new_name
from crawl_py.server.accounts import Accounts
from crawl_py.server.database import ACCOUNT_COLUMNS, HISTORY_TABLES, execute, transaction
from crawl_py.server.folder import DELETED_MARK, ServerFolder
from crawl_py.storage.files import take_lock, writing

_TRIES, _PAUSE = 260, 0.25  # A little longer than a game is given to save.


def hold_folder(server: ServerFolder, name: str) -> BinaryIO:
    """A login's shared lock, which stops a rename or a deletion until the file is closed."""
    path = server.login_lock(name)
    with writing(path):
        lock = path.open("ab")
        fcntl.flock(lock, fcntl.LOCK_SH)
    return lock


@contextmanager
def logged_out(server: ServerFolder, name: str) -> Iterator[None]:
    """Ends the account's logins, which save their games, and holds new ones back."""
    for _ in range(_TRIES):
        if lock := take_lock(server.login_lock(name)):
            with lock:
                yield
            return
        Accounts(server).evict(name)
        time.sleep(_PAUSE)
    raise UserError(f"{name} is still logged in, and nothing has changed. Try a ban first")


def rename(server: ServerFolder, old: str, new: str) -> None:
    checked_new_name(new)
    if (other := Accounts(server).find(new)) and other.name != old:
        raise UserError(f"the name {other.name} is taken")
    with logged_out(server, old):
        _move(server, old, new, keeps_account=True)


def delete(server: ServerFolder, name: str) -> str:
    """Its games stay, under a name that nobody can log in as, which is returned."""
    from crawl_py.server.results import Results  # The gateway must not load the game.

    with logged_out(server, name):
        Results(server).collect(name)
        names = (f"{name}{DELETED_MARK}{number}" for number in count(1))
        kept_as = next(free for free in names if _is_unused(server, free))
        _move(server, name, kept_as, keeps_account=False)
    return kept_as


def _is_unused(server: ServerFolder, name: str) -> bool:
    queries = (f"SELECT 1 FROM {table} WHERE account = ? LIMIT 1" for table in HISTORY_TABLES)
    has_history = any(execute(server, query, name) for query in queries)
    return not has_history and not os.path.lexists(server.folder_of(name))


def _move(server: ServerFolder, old: str, new: str, *, keeps_account: bool) -> None:
    """The folder moves within the transaction, so that a failure of either changes nothing."""
    source, target = server.folder_of(old), server.folder_of(new)
    must_move, has_moved = source != target and source.exists(), False
    if must_move and os.path.lexists(target):
        raise FileError(target, None, "exists already. Move it away first")
    try:
        with transaction(server) as db:
            for table in HISTORY_TABLES:
                db.execute(f"UPDATE {table} SET account = ? WHERE account = ?", (new, old))
            for table, column in ACCOUNT_COLUMNS:
                if keeps_account:
                    db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, old))
                else:
                    db.execute(f"DELETE FROM {table} WHERE {column} = ?", (old,))
            if must_move:
                source.rename(target)
                has_moved = True
    except OSError as error:
        raise FileError(source, None, f"cannot be moved: {os_reason(error)}") from error
    except BaseException:
        if has_moved:
            target.rename(source)
        raise
