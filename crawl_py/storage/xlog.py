"""DCSS's xlog form: a record is one line of `key=value`, joined by colons."""

import os
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path

from crawl_py.core.textfile import MEGABYTE, read_bytes
from crawl_py.storage.files import locked, write_whole

Record = Mapping[str, str]

_LIMIT = 256 * MEGABYTE
_FIELD = re.compile(r"(?:[^:]|::)+")


def format_line(record: Record) -> str:
    fields = (f"{key}={' '.join(value.split())}" for key, value in record.items() if value)
    return ":".join(field.replace(":", "::") for field in fields) + "\n"


def parse_line(line: str) -> Record:
    fields = (field.replace("::", ":").partition("=") for field in _FIELD.findall(line.strip()))
    return {key: value for key, equals, value in fields if equals}


def stamp(moment: datetime) -> str:
    """In UTC, with months counted from 0."""
    utc = moment.astimezone(UTC)
    return f"{utc:%Y}{utc.month - 1:02}{utc:%d%H%M%S}S"


def day_of(stamped: str) -> str:
    """As 2026-12-25; or nothing, if that is no stamp."""
    if not re.fullmatch(r"[0-9]{14}[SD]", stamped):
        return ""
    return f"{stamped[:4]}-{int(stamped[4:6]) + 1:02}-{stamped[6:8]}"


def read_records(path: Path) -> list[Record]:
    return [record for line in _text(path).split("\n") if (record := parse_line(line))]


def latest_first(path: Path) -> Iterator[Record]:
    """Each line is parsed only when it is reached."""
    return filter(None, map(parse_line, reversed(_text(path).split("\n"))))


def add_once(path: Path, record: Record) -> Record:
    """Add a record, unless the file has one with its `id`. Returns the one that the file holds.

    The file is replaced whole, so that a kill leaves no half of a line.
    """
    ending = ":" + format_line({"id": record["id"]})
    with locked(path):
        text = _text(path)
        if text and not text.endswith("\n"):
            text += "\n"
        if (end := text.find(ending)) >= 0:
            return parse_line(text[text.rfind("\n", 0, end) + 1 : end + len(ending)])
        line = format_line({key: record[key] for key in record if key != "id"}).rstrip() + ending
        write_whole(path, text + line)
    return parse_line(line)


def _text(path: Path) -> str:
    return read_bytes(path, _LIMIT).decode(errors="replace") if os.access(path, os.F_OK) else ""
