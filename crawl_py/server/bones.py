"""The dead of a whole server. Bones stay in their account's folder, and so move with it."""

from collections.abc import Iterator
from itertools import islice

from crawl_py.core.rng import Rng
from crawl_py.engine.playable import Data
from crawl_py.server.accounts import Accounts
from crawl_py.server.folder import MAIN, ServerFolder
from crawl_py.storage.bones import read_bones

_FIRST_FEW = 2  # From each account before more from any, so that nobody's dead fill every game.


def read_everyones_bones(server: ServerFolder, rng: Rng) -> Iterator[Data]:
    """Under their accounts' names of today, and none of a banned or deleted account.

    The daily's home is never read, since a death there tells of a game that others have to play.
    """
    rest = []
    for account in rng.shuffled(each for each in Accounts(server).everyone() if not each.banned):
        own = _read_as(account.name, server, rng)
        yield from islice(own, _FIRST_FEW)
        rest.append(own)
    for own in rest:
        yield from own


def _read_as(name: str, server: ServerFolder, rng: Rng) -> Iterator[Data]:
    return (bones | {"name": name} for bones in read_bones(server.folder_of(name) / MAIN, rng))
