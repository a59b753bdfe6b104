"""What happens, in words that the oracle's account and the game's events can both be put in."""

from collections.abc import Iterable
from typing import NamedTuple

from crawl_py.tools.fuzz.arena import Cell

NOBODY = 0  # Ids start at 1.


class Deed(NamedTuple):
    """It reads as a sentence about the creature `who`. `cells` are drawn if it is in dispute."""

    who: int
    verb: str
    detail: str = ""
    cells: tuple[Cell, ...] = ()


def hurt(
    who: int, at: Cell, amount: int, element: str, cause: str, by: int, via: int, weapon: str = ""
) -> Deed:
    through = (f" through #{via}" if via else "") + (f" with a {weapon} weapon" if weapon else "")
    return Deed(who, "loses", f"{amount} HP ({element}) to {cause} by #{by}{through}", (at,))


def missed(who: int, cause: str, manner: str) -> Deed:
    return Deed(who, "escapes", f"{cause} ({manner})")


def moved(who: int, origin: Cell, to: Cell, gait: str) -> Deed:
    return Deed(who, "moves", f"({gait}) from {origin[0]},{origin[1]} to {to[0]},{to[1]}", (to,))


def cast(
    who: int, spell: str, cells: Iterable[Cell], path: Iterable[Cell], strong: Iterable[Cell]
) -> Deed:
    lists = {"flying": [*path], "strong on": sorted(strong)}
    notes = (f", {name} {cells_text(each)}" for name, each in lists.items() if each)
    return Deed(who, "casts", spell + "".join(notes), tuple(sorted(cells)))


def flared(cause: str, manner: str, at: Cell, cells: Iterable[Cell]) -> Deed:
    return Deed(NOBODY, "shows", f"the {manner} of {cause} from {at[0]},{at[1]}", tuple(cells))


def restored(who: int, hp: int, mp: int) -> Deed:
    return Deed(who, "regains", f"{hp} HP and {mp} MP")


def status_began(who: int, status: str) -> Deed:
    return Deed(who, "gains", f"the status {status}")


def status_ended(who: int, status: str, expired: bool) -> Deed:
    return Deed(who, "outlasts" if expired else "sheds", f"the status {status}")


def poisoned(who: int, again: bool) -> Deed:
    return Deed(who, "is poisoned", "further" if again else "")


def cured(who: int) -> Deed:
    return Deed(who, "is rid of poison")


def died(who: int, at: Cell, cause: str, manner: str) -> Deed:
    return Deed(who, "dies", f"of {cause} ({manner})", (at,))


def faded(who: int, at: Cell) -> Deed:
    return Deed(who, "fades", cells=(at,))


def summoned(who: int, kind: str) -> Deed:
    return Deed(who, "comes", f"as {kind}")


def transformed(who: int, kind: str) -> Deed:
    return Deed(who, "turns", f"into {kind}")


def obstructed(who: int) -> Deed:
    return Deed(who, "finds something unseen in the way")


def enchanted(who: int, plus: int) -> Deed:
    return Deed(who, "enchants", f"an item to {plus:+}")


def trapped(who: int, trap: str) -> Deed:
    return Deed(who, "springs", trap)


MAPPED = Deed(NOBODY, "shows", "the map")


def cells_text(cells: Iterable[Cell]) -> str:
    return " ".join(f"{x},{y}" for x, y in cells) or "nowhere"
