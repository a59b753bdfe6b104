"""The results of a long run, a JSON line each, so that a stopped run counts and can be resumed."""

import json
from pathlib import Path


class Tally:
    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()

    def rows(self) -> list[dict]:
        """A line that a kill cut short is passed over, so its work is done again."""
        rows = []
        for line in self.path.read_text().splitlines():
            try:
                rows.append(json.loads(line))
            except ValueError:
                continue
        return rows

    def add(self, row: dict) -> None:
        with self.path.open("a") as file:
            file.write(f"\n{json.dumps(row)}")
