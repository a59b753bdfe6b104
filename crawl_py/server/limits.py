"""What the server allows. Each field is also a flag of `crawl-py serve`."""

import os
from typing import Any

from attrs import field

from crawl_py.core.controls import escaped
from crawl_py.core.errors import UserError
from crawl_py.core.records import frozen

QUOTA_MIB = 500
FAILURE_WINDOW = 600
REGISTRATION_WINDOW = 24 * 3600
BURST_SECONDS = 30  # So much input may come at once, which lets an rc file be pasted.
MOUSE_RATE = 30_000  # Bytes a second: twice what a mouse that reports every millisecond sends.
NEWCOMER_SECONDS = 24 * 3600
CHAT_WINDOW = 30  # Seconds.
CHAT_HISTORY = 100  # The lines that a room keeps.
LONGEST_LINE = 200  # Characters of chat, of an announcement or of the message of the day.
# Enough that a busy one holds up few players. With more, each key finds the CPU's caches colder.
_USUAL_WORKERS = max(4, 2 * (os.cpu_count() or 1))


def _limit(default: int, meaning: str, least: int = 1) -> Any:
    return field(default=default, metadata={"meaning": meaning, "least": least})


@frozen(kw_only=True)
class Limits:
    max_connections: int = _limit(200, "connections in all")
    max_workers: int = _limit(_USUAL_WORKERS, "processes that run games; further logins share them")
    max_per_address: int = _limit(10, "connections from one address")
    max_failures: int = _limit(10, "failed logins from one address in ten minutes")
    max_registrations: int = _limit(5, "new accounts from one address in a day")
    login_seconds: int = _limit(60, "time to log in")
    idle_seconds: int = _limit(1800, "time without a key")
    input_rate: int = _limit(1000, f"bytes a second, averaged over {BURST_SECONDS} seconds")
    chat_lines: int = _limit(10, f"lines of chat from one account in {CHAT_WINDOW} seconds")
    max_columns: int = _limit(300, "the widest screen drawn", least=80)
    max_rows: int = _limit(100, "the tallest screen drawn", least=24)
    quota_mib: int = _limit(QUOTA_MIB, "disk space for one account, beyond which no game begins")
    output_kib: int = _limit(256, "output queued for one client", least=16)


def checked_line(text: str) -> str:
    """One line that is safe for any screen or log: control and bidi characters are written out."""
    line = escaped(" ".join(text.split()), one_line=True)
    if not 0 < len(line) <= LONGEST_LINE:
        raise UserError(f"a line has 1 to {LONGEST_LINE} characters, and that has {len(line)}")
    return line
