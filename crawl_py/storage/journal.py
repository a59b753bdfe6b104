"""The steps taken since the last snapshot, one sealed line each."""

import json
from pathlib import Path

from attrs import field

from crawl_py.core.errors import FileError, os_reason
from crawl_py.core.plain import to_json
from crawl_py.core.records import define
from crawl_py.storage import formats
from crawl_py.storage.files import write_whole, writing
from crawl_py.storage.format_1 import Unconverted
from crawl_py.storage.formats import DamagedFile
from crawl_py.storage.snapshot import Bookmark, Saved
from crawl_py.storage.steps import Milestones, Step, rng_step


class Journal:
    """Lines go straight to the system, which keeps them however the process ends."""

    def __init__(self, path: Path, mode: str, bookmark: Bookmark) -> None:
        self.path, self.size = path, 0
        write_whole(path, opening_line(mode, bookmark))
        with writing(path):
            self._file = path.open("ab", buffering=0)

    def append(self, step: Step) -> None:
        line = journal_line(step).encode()
        self.size += len(line)
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError as error:
            raise FileError(self.path, None, f"cannot be written: {os_reason(error)}") from error

    def close(self) -> None:
        self._file.close()


def opening_line(mode: str, bookmark: Bookmark) -> str:
    place = {"started": bookmark.started, "after": bookmark.stretches}
    return formats.sealed(formats.header("journal", mode) | place)


def journal_line(step: Step) -> str:
    text = f'{step.text[:-1]},"rng":{to_json(step.rng)}}}' if step.rng else step.text
    return formats.sealed_json(text)


@define
class Backlog:
    """The steps that a snapshot lacks, and the game as it was after them."""

    saved: Saved
    steps: list[Step] = field(factory=list)
    last_milestones: Milestones = ()  # A kill may have come before they were written down.
    damage: DamagedFile | None = None  # What ended the reading early.

    @property
    def closed_steps(self) -> list[Step]:
        """As a stretch of a replay has them, which ends with the random stream."""
        return [*self.steps, rng_step(self.saved.parts["state"]["rng"])]


def read_journal(path: Path, saved: Saved, bookmark: Bookmark) -> Backlog:
    """As far as it is sound. A last line cut short was never shown, so it is no damage."""
    backlog = Backlog(saved)
    try:
        if path.exists():
            _read_into(backlog, path, bookmark)
    except DamagedFile as damage:
        backlog.damage = damage
    return backlog


def _read_into(backlog: Backlog, path: Path, bookmark: Bookmark) -> None:
    raw = formats.read_stored(path, "journal")
    version = formats.checked_version(path, raw, "journal")
    lines = formats.sealed_lines(path, raw)
    if (line := next(lines, None)) is None:
        raise formats.cut_short(path)
    try:
        opening = json.loads(line.text)
        if version == 1:
            is_stale = backlog.saved.version > 1 or opening["after"] < bookmark.commands
            if not is_stale and formats.has_finished_line(raw, line.end):
                raise Unconverted(path)
            return
        if opening["started"] != bookmark.started or opening["after"] > bookmark.stretches:
            raise DamagedFile(path, None, "does not follow on from the saved game")
        if opening["after"] < bookmark.stretches:  # A kill came just after a snapshot.
            return
        for line in lines:
            data = json.loads(line.text)
            del data["crc32"]
            rng = data.pop("rng", None)
            saved = backlog.saved.after(data["changes"])
            backlog.saved = saved.after({"state": {"rng": rng}}) if rng else saved
            backlog.steps.append(Step(to_json(data), "do" in data, "arrival" in data))
            backlog.last_milestones = [(kind, words) for kind, words in data.get("milestones", ())]
    except formats.DAMAGE as error:
        raise DamagedFile(path, line.line, "is damaged: this is not a step of the game") from error
    if formats.has_finished_line(raw, line.end):
        raise DamagedFile(path, line.line + 1, "is damaged: this line is garbled")
