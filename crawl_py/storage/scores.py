"""Ranking finished games, and a table of them that fits 80 columns."""

from collections.abc import Iterable

from crawl_py.core.columns import padded
from crawl_py.engine.modes import SOLO
from crawl_py.storage.xlog import Record

HEADING = f"{'#':>3} {'Score':>7} {'Name':<12} {'Char':<4} {'XL':>2} {'Turns':>6}  Fate"


def _score(record: Record) -> int | None:
    text = record.get("sc", "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 19 else None


def difficulty(record: Record) -> int:
    """The rank that a solo game was played at. Those from before there were ranks have none."""
    text = record.get("rank", "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 3 else 0


def of_mode(records: Iterable[Record], mode: str) -> list[Record]:
    """Each mode scores in its own way, and so has its own table."""
    return [record for record in records if record.get("mode", SOLO) == mode]


def ranked(records: Iterable[Record]) -> list[Record]:
    """Best first, and of equals the earlier. A line with no score is no game, and is left out."""
    games = (record for record in records if _score(record) is not None)
    return sorted(games, key=lambda record: -(_score(record) or 0))


def shown(record: Record, key: str) -> str:
    """A logfile can be edited, and nothing in it may reach a terminal as a control code."""
    return "".join(c if c.isprintable() else "?" for c in record.get(key, "?"))


def row(rank: int, record: Record) -> str:
    score, name, char, level, turns, fate = (
        shown(record, key) for key in ("sc", "name", "char", "xl", "turn", "tmsg")
    )
    fate = f"Rank {difficulty(record)}: {fate}" if difficulty(record) else fate
    who = f"{padded(name, 12)} {padded(char, 4)}"
    return f"{rank:>3} {score:>7} {who} {level:>2} {turns:>6}  {fate}"
