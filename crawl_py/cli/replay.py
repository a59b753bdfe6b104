"""`crawl-py replay`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from crawl_py.chronicle.summary import fate
from crawl_py.core.words import counted
from crawl_py.tools.replaying import Divergence, Playback


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--verify", action="store_true", help="only check it; exit 1 if it differs")
    output.add_argument("--events", action="store_true", help="print its events as JSON lines")


def run(flags: Namespace) -> int:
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


def _retell(playback: Playback, *, quietly: bool) -> None:
    log = playback.game.chronicle.log
    told = log.total
    for _ in playback.steps():
        if log.total > told and not quietly:
            fresh = log.messages[told - log.total :]
            print(f"{playback.game.world.turn:>6}  {' '.join(map(str, fresh))}")
        told = log.total
    view = playback.game.view
    checked = f"{counted(playback.commands, 'command')}, {counted(playback.checks, 'checkpoint')}"
    print(f"{view.hero.name}: {fate(view)}, turn {view.turn}. Verified: {checked}.")
