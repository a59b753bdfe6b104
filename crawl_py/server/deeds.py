"""Milestones and endings, worded for the lobby."""

from datetime import UTC, datetime

from crawl_py.engine.log import Tone
from crawl_py.server.database import execute
from crawl_py.server.folder import ServerFolder
from crawl_py.server.messages import Deed
from crawl_py.storage import xlog
from crawl_py.storage.xlog import Record

_ENDING_TONES: dict[str, Tone] = {"winning": "good", "quitting": "plain", "leaving": "plain"}
# Delve logs these too, but so often that they would crowd all else out.
MINOR_MILESTONES = ("feature", "skill", "recruit", "retired")


def milestone_deed(name: str, words: str, day: str) -> Deed:
    """Most words begin with a verb. Others are a sentence about one hero of a party."""
    text = f" {words}" if words[:1].islower() else f": {words}"
    return Deed(name, text, "omen", xlog.stamp(datetime.now(UTC)), day)


def ending_deed(name: str, record: Record, day: str) -> Deed:
    tone = _ENDING_TONES.get(record.get("ktyp", ""), "danger")
    return Deed(name, f": {record.get('tmsg', 'Finished')}.", tone, record.get("end", ""), day)


def latest_endings(server: ServerFolder, count: int) -> list[Deed]:
    """Oldest first. With these, the lobby is not blank after a restart."""
    query = "SELECT account, xlog, day FROM games ORDER BY number DESC LIMIT ?"
    rows = reversed(execute(server, query, count))
    return [ending_deed(name, xlog.parse_line(line), day) for name, line, day in rows]
