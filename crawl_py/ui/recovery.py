"""The page that refuses a damaged save, and offers what is left."""

from collections.abc import Callable
from pathlib import Path

from crawl_py.core.errors import FileError
from crawl_py.core.words import counted
from crawl_py.storage.formats import DamagedFile
from crawl_py.storage.salvage import Salvage
from crawl_py.storage.shelf import Shelf
from crawl_py.ui.app import App
from crawl_py.ui.keys import Key
from crawl_py.ui.paint import Text
from crawl_py.ui.widgets import Page

_SOURCES = {
    "snapshot": "the last snapshot",
    "previous": "the previous snapshot",
    "replay": "the start of its replay",
}


class Offer(Page):
    def __init__(
        self, app: App, damage: DamagedFile, salvage: Salvage | None, accept: Callable[[], object]
    ) -> None:
        file = Path(damage.file)
        lines: Text = [
            (f"{FileError(file.name, damage.line, damage.cause)}.", "yellow"),
            f"Nothing has been changed. It is in {file.parent}",
            "",
            (_terms(salvage), "white"),
            *["Any turns after those are lost."] * (file.suffix == ".journal"),
            f"The files as they are now will be kept in {Shelf(app.home, file.stem).damaged}",
        ]
        label = "recovers the game" if salvage else "sets it aside"
        super().__init__(
            app, f"{file.stem} cannot be resumed as it is", lines, {"r": (label, accept)}
        )
        self.damage = damage

    def press(self, key: Key) -> None:
        """On a direct start there is no menu to go back to, so declining ends in the error."""
        super().press(key)
        if self.app.done and key not in self.actions:
            raise self.damage


def _terms(salvage: Salvage | None) -> str:
    if salvage is None:
        return "No earlier snapshot or replay is sound. Press r to free the name for a new game."
    since = f", and the {counted(salvage.commands, 'command')} recorded since"
    start = f"{_SOURCES[salvage.source]}, at turn {salvage.game.turn}"
    return f"Press r to go on from {start}{since * bool(salvage.commands)}."
