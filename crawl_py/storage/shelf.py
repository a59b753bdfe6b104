"""Where one character's files are."""

import re
from pathlib import Path

from crawl_py.core.records import frozen
from crawl_py.storage.annals import replay_paths


@frozen
class Shelf:
    home: Path
    name: str

    @property
    def save(self) -> Path:
        return self.home / "saves" / f"{self.name}.save"

    @property
    def previous(self) -> Path:
        return self.save.with_suffix(".previous")

    @property
    def journal(self) -> Path:
        return self.save.with_suffix(".journal")

    @property
    def damaged(self) -> Path:
        """The folder for files that a recovery has set aside."""
        return self.home / "damaged"

    def replay(self, started: str) -> Path:
        return self.home / "replays" / f"{self.name}-{started}.replay"

    def last_started(self) -> str | None:
        """Of the latest game played under this name, going by the replays."""
        named = re.compile(rf"{re.escape(self.name)}-(\d{{8}}-\d{{6}}\+*)")
        matches = (named.fullmatch(path.stem) for path in replay_paths(self.home))
        return next((match[1] for match in matches if match), None)
