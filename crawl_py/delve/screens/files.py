"""Backups, exports and imports. On a server, which fixes the name, no path is asked for."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from crawl_py.core.errors import UserError
from crawl_py.core.words import NAME_LIMIT, checked_new_name, complaint
from crawl_py.delve import backups, campaign_files
from crawl_py.delve.backups import Backup
from crawl_py.delve.campaign_files import Copy
from crawl_py.storage.slot import Slot, saved_names
from crawl_py.ui.app import App
from crawl_py.ui.open_game import enter_game
from crawl_py.ui.paint import Text
from crawl_py.ui.widgets import Action, Entry, Menu, Page, ask_for_text, lettered, note

_LONGEST_PATH = 400
_UNRANKED = "Its dice may have been seen before, so it will have no place in the score table."


def show_files(app: App) -> None:
    """The menu of files for the campaign in play."""
    slot = app.slot
    if slot is None:
        return
    entries = [
        Entry("b", "Back up now", _guarded(app, partial(_back_up, app, slot))),
        Entry("r", "Restore a backup", partial(choose_backup, app, slot.name)),
    ]
    if not app.name_is_fixed:
        entries += [
            note(""),
            Entry("j", "Export the journal as text", partial(_export, app, slot, "journal")),
            Entry("p", "Export the party sheet as text", partial(_export, app, slot, "sheet")),
            Entry("e", "Export the whole campaign", partial(_export, app, slot, "campaign")),
            Entry("i", "Import a campaign", partial(_ask_import, app)),
            note(""),
            Entry("c", "Copy this campaign to a new slot", partial(_ask_copy, app, slot)),
            Entry("g", "Go on with another campaign", partial(_choose_campaign, app)),
        ]
    is_copy = campaign_files.game_in(slot).setup.restored
    standing = "was restored or imported, and is not" if is_copy else "is"
    entries += [
        note(""),
        note("Every choice is saved as you make it. Entering a dungeon makes a backup."),
        note(f"This campaign {standing} ranked in the score table."),
    ]
    app.push(Menu(app, f"Files of {slot.name}", lambda: entries, "chooses"))


def saved_game_entries(app: App) -> list[Entry]:
    """The first screen's entries for saved campaigns, backups and imports."""
    resume = Entry("g", "Go on with a saved campaign", partial(_choose_campaign, app))
    restore = Entry("k", "Restore a backup", partial(choose_backup, app, None))
    bring_in = Entry("i", "Import a campaign", partial(_ask_import, app))
    return [restore] if app.name_is_fixed else [resume, restore, bring_in]


def _guarded(app: App, action: Action) -> Action:
    def act() -> None:
        try:
            action()
        except UserError as error:
            app.push(Page(app, "That could not be done", [(complaint(error), "yellow")]))

    return act


def _back_up(app: App, slot: Slot) -> None:
    backup = backups.back_up(slot, "By request")
    kept = f"The latest {backups.KEPT} are kept. F, then r, restores one."
    app.push(Page(app, "Backed up", [backup.summary, kept]))


def _switch(app: App, prepare: Callable[[], str]) -> None:
    """Save and close any campaign in play, and open the one that `prepare` names."""
    if slot := app.slot:
        slot.save()
    app.slot = None
    has_menu = isinstance(app.screens[0], Menu)  # A game begun by its name has none beneath it.
    del app.screens[1 if has_menu else 0 :]
    try:
        enter_game(app, prepare(), None)
    except UserError:
        if slot and slot.name in saved_names(app.home):
            enter_game(app, slot.name, None)
        raise


def _choose_campaign(app: App) -> None:
    names = [
        n for n in campaign_files.campaign_names(app.home) if not app.slot or n != app.slot.name
    ]
    rows = lettered(
        Entry("", name, _guarded(app, partial(_switch, app, partial(str, name)))) for name in names
    )
    entries = rows or [note("There is no other saved campaign.")]
    app.push(Menu(app, "Saved campaigns, latest first", lambda: entries, "goes on with it"))


def choose_backup(app: App, name: str | None) -> None:
    rows: list[Entry] = []
    found = backups.backups_in(app.home, name)
    for owner in dict.fromkeys(backup.name for backup in found):
        rows.append(note(owner))
        rows += [
            Entry("", backup.summary, partial(_confirm_restore, app, backup))
            for backup in found
            if backup.name == owner
        ]
    entries = lettered(rows) or [note("There is none yet. Entering a dungeon makes one.")]
    app.push(Menu(app, "Backups, latest first", lambda: entries, "restores", stays_open=True))


def _confirm_restore(app: App, backup: Backup) -> None:
    lines: Text = [(backup.summary, "white"), "", _UNRANKED]
    if backup.name in campaign_files.campaign_names(app.home):
        lines += [
            "",
            f"The campaign now saved as {backup.name} is backed up first. It then ends as "
            "abandoned, with the score that it has earned.",
        ]

    def restore() -> None:
        app.check_room()  # Before the campaign in play is ended.
        _switch(app, partial(backups.restore, app.home, backup))

    app.push(
        Page(app, f"Restore {backup.name}?", lines, {"y": ("restores", _guarded(app, restore))})
    )


def _export(app: App, slot: Slot, what: campaign_files.Export) -> None:
    usual = campaign_files.free_path(app.home / "exports", slot.name, what)

    def write(text: str) -> None:
        path = campaign_files.export(slot, what, _path(text) if text.strip() else usual)
        app.push(Page(app, "Exported", ["It is in:", str(path.absolute())]))

    hint = f"A file or a folder. No file is overwritten. Enter alone gives {usual}"
    ask_for_text(app, f"Export the {what} to where?", hint, _LONGEST_PATH, write)


def _path(text: str) -> Path:
    """A file dragged onto a terminal comes in quotes."""
    try:
        return Path(text.strip().strip("'\"")).expanduser()
    except RuntimeError as error:
        raise UserError(f"there is no home folder {text.split('/')[0].strip()}") from error


def _ask_import(app: App) -> None:
    exports = app.home / "exports"

    def read(text: str) -> None:
        if not text.strip():
            raise UserError("type the name of a file")
        path = _path(text)
        is_ours = not os.path.lexists(path) and os.path.lexists(exports / path)
        _ask_slot(app, campaign_files.read_copy(exports / path if is_ours else path))

    hint = f"The path of an exported campaign, or just its name if it is in {exports}"
    ask_for_text(app, "Import which file?", hint, _LONGEST_PATH, read)


def _ask_copy(app: App, slot: Slot) -> None:
    _guarded(app, lambda: _ask_slot(app, campaign_files.copy_of(slot)))()


def _ask_slot(app: App, copy: Copy) -> None:
    free = campaign_files.free_name(app.home, copy.game.setup.name)

    def install(text: str) -> None:
        name = text.strip() or free
        campaign_files.install(app.home, copy, checked_new_name(name))
        begin = _guarded(app, partial(_switch, app, lambda: name))
        app.push(Page(app, f"{name} is saved", [copy.label.headline], {"p": ("plays it", begin)}))

    hint = f"{copy.label.headline}. {_UNRANKED} Enter alone gives {free}."
    ask_for_text(app, "Save it under what name?", hint, NAME_LIMIT, install)
