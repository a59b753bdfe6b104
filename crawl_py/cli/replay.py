"""`crawl-py replay`."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from crawl_py.cli.flags import display_flags
from crawl_py.core.errors import FileError, UserError
from crawl_py.core.words import counted
from crawl_py.storage.replays import read_replay
from crawl_py.tools.replaying import Divergence, Playback


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--verify", action="store_true", help="only check it; exit 1 if it differs")
    output.add_argument("--events", action="store_true", help="print its events as JSON lines")
    display_flags(parser)


def run(flags: Namespace) -> int:
    has_screen = flags.window or (os.isatty(0) and sys.stdout.isatty())
    if has_screen and not flags.verify and not flags.events:
        return _watch(flags)
    playback = Playback(flags.file)
    try:
        if flags.events:
            for record in playback.records():
                print(json.dumps(record))
        else:
            _retell(playback, quietly=flags.verify)
    except Divergence as divergence:
        print(f"crawl-py: {divergence}", file=sys.stderr)
        return 1
    return 0


def _watch(flags: Namespace) -> int:
    from crawl_py.cli.play import show  # Only the viewer needs the screens.
    from crawl_py.ui.app import App
    from crawl_py.ui.viewer import Viewer

    replay = read_replay(flags.file)

    def begin(app: App) -> None:
        try:
            app.push(Viewer(app, replay))
        except UserError as error:
            raise FileError(flags.file, 1, str(error)) from error

    return show(flags, begin)


def _retell(playback: Playback, *, quietly: bool) -> None:
    log = playback.game.log
    told = log.total
    for _ in playback.steps():
        if log.total > told and not quietly:
            fresh = log.messages[told - log.total :]
            print(f"{playback.game.turn:>6}  {' '.join(map(str, fresh))}")
        told = log.total
    game = playback.game
    checked = f"{counted(playback.commands, 'command')}, {counted(playback.checks, 'checkpoint')}"
    print(f"{game.setup.name}: {game.fate}, turn {game.turn}. Verified: {checked}.")
