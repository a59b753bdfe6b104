"""Naming a game of any mode, opening its files and putting it on the screen."""

import secrets
from collections.abc import Callable
from functools import partial

from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.core.errors import FileError, UserError
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import NAME_LIMIT, checked_name, checked_new_name, sentence
from crawl_py.engine.playable import AnySetup
from crawl_py.storage.formats import DamagedFile
from crawl_py.storage.paths import GamePaths
from crawl_py.storage.recovery import MissingSave, Recovery, find_recovery, is_lost
from crawl_py.storage.slot import Slot, saved_names
from crawl_py.ui.app import App
from crawl_py.ui.mode_screens import screens_of
from crawl_py.ui.widgets import Page, TextEntry

with deferred_imports():
    from crawl_py.ui import recovery as recovery_pages


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbelow(SEED_LIMIT) if seed is None else seed


def check_playable_name(app: App, name: str) -> None:
    """Refuse a reserved name, unless a game or an account already has it."""
    if not app.name_is_fixed and not any((app.home / "saves").glob(f"{checked_name(name)}.*")):
        checked_new_name(name)


def enter_game(app: App, name: str, setup: AnySetup | None, mode: str | None = None) -> None:
    """Resume `name` if it has a save, or else start it from `setup`."""
    check_playable_name(app, name)
    try:
        slot = Slot.open(app.home, name, setup, mode)
    except MissingSave:
        _offer_lost(app, name, setup)
    except DamagedFile as damage:
        recovery = find_recovery(GamePaths(app.home, name), setup)
        recover = partial(_recover, app, name, setup)
        app.push(recovery_pages.damaged_save_page(app, damage, recovery, recover))
    else:
        _show(app, slot)


def offer_if_lost(app: App, name: str | None) -> None:
    """Offer recovery if this name's save is missing, before a new game's questions are asked."""
    if name and is_lost(GamePaths(app.home, name)):
        _offer_lost(app, name, None)


def _offer_lost(app: App, name: str, setup: AnySetup | None) -> None:
    def start_anew() -> None:
        Slot.give_up(app.home, name)
        if setup:
            enter_game(app, name, setup)

    game_paths = GamePaths(app.home, name)
    try:
        found: Recovery | FileError | None = find_recovery(game_paths, setup)
    except FileError as error:
        found = error
    recover = partial(_recover, app, name, setup)
    app.push(recovery_pages.missing_save_page(app, game_paths, found, recover, start_anew))


def _recover(app: App, name: str, setup: AnySetup | None) -> None:
    if slot := Slot.recover(app.home, name, setup):
        _show(app, slot)
    elif app.done:
        app.farewell = f"{name} is set aside in {GamePaths(app.home, name).damaged}."


def _show(app: App, slot: Slot) -> None:
    app.slot, app.has_played = slot, True
    del app.screens[1:]
    screens_of(slot.game.setup.mode).show(app, slot.game)


def name_and_begin(
    app: App,
    name: str | None,
    setup_for: Callable[[str], AnySetup],
    question: str = "What is your name?",
    usual: str = "Hero",
) -> None:
    """Begin a new game under `name`. Ask for one if there is none, or it will not do."""

    def begin(name: str) -> str:
        """Returns a complaint, or nothing once the game has begun."""
        try:
            if checked_name(name) in saved_names(app.home):
                return f"{name} has a saved game. Choose another name, or go back to resume it."
            app.check_room()
            enter_game(app, name, setup_for(name))
        except UserError as error:
            return f"{sentence(str(error))}."
        return ""

    if name and app.name_is_fixed:
        if complaint := begin(name):
            app.push(Page(app, "The game cannot begin", [(complaint, "yellow")]))
    elif name is None or begin(name):
        free = _free_name(app, usual)
        hint = f"Up to {NAME_LIMIT} of A-Z, a-z, 0-9, - and _. Enter alone gives {free}."
        app.push(
            TextEntry(app, question, hint, NAME_LIMIT, lambda text: begin(text.strip() or free))
        )


def _free_name(app: App, usual: str) -> str:
    taken = saved_names(app.home)
    names = (f"{usual}{n if n > 1 else ''}" for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)
