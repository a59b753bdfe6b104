"""Ranking finished games, and a table of them that fits 80 columns."""

from collections.abc import Iterable

from crawl_py.core.columns import padded
from crawl_py.engine.modes import SOLO
from crawl_py.storage.dcss_names import with_character_code
from crawl_py.storage.xlog import Record

HEADING = f"{'#':>3} {'Score':>7} {'Name':<12} {'Char':<4} {'XL':>2} {'Turns':>6}  Fate"


def number(record: Record, key: str) -> int | None:
    text = record.get(key, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 19 else None


def difficulty(record: Record) -> int:
    """The rank that a solo game was played at. Those from before there were ranks have none."""
    text = record.get("rank", "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 3 else 0


def of_mode(records: Iterable[Record], mode: str) -> list[Record]:
    return [record for record in records if record.get("mode", SOLO) == mode]


def ranked(records: Iterable[Record]) -> list[Record]:
    """Best first, and of equals the earlier. A line with no score is no game, and is left out."""
    games = (record for record in records if number(record, "sc") is not None)
    return sorted(games, key=lambda record: -(number(record, "sc") or 0))


def shown(record: Record, key: str) -> str:
    """A logfile can be edited, and nothing in it may reach a terminal as a control code."""
    return "".join(c if c.isprintable() else "?" for c in record.get(key, "?"))


def is_win(record: Record) -> bool:
    return record.get("ktyp") == "winning"


def duration(record: Record) -> str:
    """The time at play, as 1:02:03."""
    seconds = number(record, "dur") or 0
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def row(rank: int, record: Record) -> str:
    record = with_character_code(record)
    score, name, char, level, turns, fate = (
        shown(record, key) for key in ("sc", "name", "char", "xl", "turn", "tmsg")
    )
    fate = f"Rank {difficulty(record)}: {fate}" if difficulty(record) else fate
    who = f"{padded(name, 12)} {padded(char, 4)}"
    return f"{rank:>3} {score:>7} {who} {level:>2} {turns:>6}  {fate}"
