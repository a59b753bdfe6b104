"""The page on which a player sees their disk quota, and deletes files to make room."""

from collections.abc import Callable
from functools import partial

from crawl_py.core.words import complaint, counted
from crawl_py.server.quota import Files, OverQuota, size_text
from crawl_py.server.worker.login_app import LoginApp
from crawl_py.storage import scores
from crawl_py.storage.xlog import Record, day_of
from crawl_py.ui.widgets import Entry, Menu, Page, lettered, note

_MOST_LISTED = 200
_KEPT = "Scores, unlocks and games in progress are never deleted."
_NOTHING = "You have nothing that can be deleted. For more room, ask the operator."


def if_room(app: LoginApp, begin: Callable[[], object]) -> None:
    """Call `begin`, or else say that the quota is full, before a new game's questions are asked."""
    try:
        app.check_room()
    except OverQuota as refusal:
        actions = {"f": ("makes room", partial(show_disk, app))}
        app.push(Page(app, "Your disk quota is full", [(complaint(refusal), "yellow")], actions))
    else:
        begin()


def show_disk(app: LoginApp) -> None:
    page = _DiskPage(app)
    app.push(Menu(app, "Files and disk space", lambda: page.entries, "deletes", stays_open=True))


class _DiskPage:
    def __init__(self, app: LoginApp) -> None:
        self._app = app
        self.entries = self._survey()

    def _survey(self) -> list[Entry]:
        quota = self._app.quota
        used, replays = quota.used(), quota.replays()
        replays.sort(key=lambda pair: pair[0].get("end", ""))
        older = replays[: len(replays) // 2]
        groups = {
            "The older half of your finished games' replays": _together(older),
            "All your finished games' replays": _together(replays),
            "Crash reports, and copies of damaged or converted files": quota.spares(),
            "Delve's backups": quota.backups(),
            "All your morgues": quota.morgues(),
        }
        largest = sorted(replays, key=lambda pair: -pair[1].size)[:_MOST_LISTED]
        usage = f"Your files take {size_text(used)} of {size_text(quota.limit)}."
        if used >= quota.limit:
            status = note(f"{usage} No new game can begin until they take less.", "yellow")
        else:
            status = note(usage, "lightgreen")
        rows = [self._entry(what, files) for what, files in groups.items() if files.paths]
        if largest:
            rows += [note(""), note("Single replays, largest first")]
            rows += [self._entry(_game_text(game), files) for game, files in largest]
        rows = rows or [note(_NOTHING, "lightgrey")]
        return lettered([status, note(_KEPT, "lightgrey"), note(""), *rows])

    def _entry(self, what: str, files: Files) -> Entry:
        return Entry("", f"{size_text(files.size):>9}  {what}", partial(self._confirm, what, files))

    def _confirm(self, what: str, files: Files) -> None:
        def delete() -> None:
            files.delete()
            self.entries = self._survey()

        amount = f"That is {counted(len(files.paths), 'file')}, of {size_text(files.size)}."
        lines = [f"{what}.", f"{amount} It cannot be undone.", _KEPT]
        self._app.push(Page(self._app, "Delete this?", lines, {"y": ("deletes it", delete)}))


def _together(replays: list[tuple[Record, Files]]) -> Files:
    return Files.of(path for _, files in replays for path in files.paths)


def _game_text(game: Record) -> str:
    when = day_of(game.get("end", ""))
    return f"{when} {scores.shown(game, 'char')}: {scores.shown(game, 'tmsg')}"
