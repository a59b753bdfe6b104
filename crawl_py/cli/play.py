"""`crawl-py`: the game itself."""

import os
import sys
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from attrs import evolve, fields_dict

from crawl_py import __version__
from crawl_py.cli.flags import check_party_flags, content_folders, display_flags, flag, setup_flags
from crawl_py.cli.table_cache import load_cached_tables
from crawl_py.core.deferred_imports import deferred_imports
from crawl_py.core.errors import UserError
from crawl_py.core.memory import (
    collect_garbage_less_often,
    garbage_collector_paused,
    release_freed_memory,
)
from crawl_py.crawl.screens.new_game import PartialSetup
from crawl_py.crawl.setup import check_setup, content_for
from crawl_py.engine.modes import PARTY_MODES
from crawl_py.frontends.capabilities import colours_for, has_unicode, original_environment
from crawl_py.frontends.terminal import Terminal
from crawl_py.menu.title import launch, launch_party
from crawl_py.storage.files import default_home
from crawl_py.storage.slot import saved_names
from crawl_py.ui.app import App
from crawl_py.ui.options import Options

with deferred_imports():
    from crawl_py.crawl.screens import choosing_rank
    from crawl_py.ui.options import reading


def add_flags(parser: ArgumentParser) -> None:
    setup_flags(parser, "the character; one with a save is resumed")
    display_flags(parser)
    flag(parser, "version", action="version", version=f"crawl-py {__version__}")


def run(flags: Namespace) -> int:
    collect_garbage_less_often()
    with garbage_collector_paused():
        launcher = _launcher(flags)

    def first_screen(app: App) -> None:
        with garbage_collector_paused():
            launcher(app)
        release_freed_memory()

    return show(flags, first_screen)


def _launcher(flags: Namespace) -> Callable[[App], None]:
    if flags.mode in PARTY_MODES:
        check_party_flags(flags)
        return lambda app: launch_party(app, flags.mode, flags.name, flags.seed)
    wishes = PartialSetup(**{name: getattr(flags, name) for name in fields_dict(PartialSetup)})
    wishes = evolve(wishes, content=content_folders(flags))
    if not wishes.content:
        load_cached_tables()
    # A saved game's content is checked as it opens, and only as strictly as when it began.
    is_resumed = bool(wishes.content) and wishes.name in saved_names(default_home())
    setup = evolve(wishes.setup(), skips_checks=is_resumed)
    check_setup(content_for(setup), setup)
    if wishes.rank and wishes.name not in saved_names(default_home()):
        choosing_rank.check_unlocked(default_home(), wishes.rank)
    return lambda app: launch(app, wishes, flags.mode)


def show(flags: Namespace, first_screen: Callable[[App], None]) -> int:
    """Run the interface until it ends. However it ends, the game is on disk."""
    home = default_home()
    rc = flags.rc or home / "options.txt"
    options = reading.read_options(rc) if flags.rc or os.access(rc, os.F_OK) else Options()
    if flags.screen_reader and flags.window:
        raise UserError("--screen-reader needs a terminal, and cannot go with --window")
    is_spoken = (flags.screen_reader or options.screen_reader) and not flags.window
    chosen = {name: getattr(flags, name) for name in ("theme", "colours", "char_set")}
    chosen = {name: value for name, value in chosen.items() if value}
    options = evolve(options, screen_reader=is_spoken, **chosen)
    if not flags.window:
        _require_terminal()
    app = App(home, options, unicode=has_unicode(original_environment()))
    first_screen(app)
    try:
        run_frontend = _run_window if flags.window else _run_tty
        run_frontend(app)
        app.quit()
    except UserError as error:
        raise UserError(f"{error}. {_reassurance(app)}".strip(" .")) from error
    except Exception:
        _say(_report_crash(app), sys.stderr)
        return 1
    _say(app.farewell, sys.stdout)
    return 0


def _require_terminal() -> None:
    if sys.platform == "win32":
        raise UserError("the Windows console is not supported; play with --window")
    for name, descriptor in (("input", 0), ("output", 1)):
        if not os.isatty(descriptor):
            raise UserError(f"standard {name} is not a terminal. Run it in one, or use --window")


def _run_tty(app: App) -> None:
    from crawl_py.frontends.tty import run_on_tty  # It needs termios, which a window does not.

    run_on_tty(Terminal(app, colours_for(os.environ)))


def _run_window(app: App) -> None:
    from crawl_py.frontends.window import run_in_window

    run_in_window(app)


def _reassurance(app: App) -> str:
    if app.has_played:
        return "Nothing is lost: the game resumes from the last turn that you saw"
    return ""


def _report_crash(app: App) -> str:
    details = traceback.format_exc()
    slot = app.slot
    if slot is None:
        return f"{details}crawl-py has crashed."
    try:
        report = slot.report_crash(details)
        slot.save()
    except Exception:
        return f"{details}crawl-py has crashed. {_reassurance(app)}."
    return f"crawl-py has crashed. {_reassurance(app)}.\nThis report replays the fault: {report}"


def _say(text: str, stream: TextIO) -> None:
    """After a hang-up there is nowhere to say it."""
    with suppress(OSError):
        if text:
            os.write(stream.fileno(), f"{text}\n".encode(errors="replace"))
