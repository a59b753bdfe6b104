"""`crawl-py des`."""

import json
import os
import secrets
import shutil
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from crawl_py.cli.arguments import number_within, subcommands
from crawl_py.cli.flags import (
    chosen_content,
    content_flag,
    content_folders,
    display_flags,
    flag,
    positive,
)
from crawl_py.core.errors import UserError
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import to_id
from crawl_py.crawl.route.drawing import whole_route
from crawl_py.crawl.setup import Setup
from crawl_py.frontends.capabilities import colours_for, has_unicode, original_environment
from crawl_py.tools.des.checking import check
from crawl_py.tools.des.choosing import subjects
from crawl_py.tools.des.drawing import as_text, picture
from crawl_py.tools.des.surveying import Survey
from crawl_py.tools.des.visiting import visit

_SHORT_SEEDS = 10_000  # Easy to type again.
_MOST_ROLLS = 100
_seed = number_within(0, SEED_LIMIT - 1)


def add_flags(parser: ArgumentParser) -> None:
    action = subcommands(parser, metavar="ACTION", required=True)
    checker = action("check", _check, "Report errors, unplayable vaults and likely slips.")
    shower = action("show", _show, "Draw rolls of a vault.")
    visitor = action("try", _try, "Walk into a vault. Nothing is saved.")
    surveyor = action("survey", _survey, "Build every level of many games, and check them.")
    for sub in (checker, shower, visitor, surveyor):
        content_flag(sub)
    checker.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="a file or folder")
    for sub in (shower, visitor):
        sub.add_argument("name", metavar="NAME", help="a vault, or a .des file")
        flag(sub, "seed", metavar="N", type=_seed, help="the same seed gives the same roll")
        flag(sub, "at", metavar="LEVEL", help="such as Lair:2 (the first that it can be met on)")
    flag(shower, "rolls", metavar="N", type=positive, default=3, help="how many to draw (3)")
    when = "auto colours only on a terminal"
    flag(shower, "colour", choices=("auto", "always", "never"), default="auto", help=when)
    who = "who walks in (%(default)s)"
    flag(visitor, "background", metavar="B", type=to_id, default=Setup().background, help=who)
    display_flags(visitor)
    flag(surveyor, "seeds", metavar="N", type=positive, default=100, help="how many games (100)")
    flag(surveyor, "seed", metavar="N", type=_seed, default=0, help="that of the first (0)")
    for sub in (checker, surveyor):
        flag(sub, "json", action="store_true", help="print one JSON object")


def run(flags: Namespace) -> int:
    status: int = flags.action(flags)
    return status


def _say(line: str) -> None:
    """A file's own text may hold what this terminal cannot show, or would obey."""
    plain = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
    print(plain.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))


def _check(flags: Namespace) -> int:
    report = check(chosen_content(flags), flags.paths)
    for line in [json.dumps(report.as_json())] if flags.json else report.lines():
        _say(line)
    return int(bool(report.errors))


def _chosen_seed(flags: Namespace) -> int:
    return secrets.randbelow(_SHORT_SEEDS) if flags.seed is None else int(flags.seed)


def _show(flags: Namespace) -> int:
    if flags.rolls > _MOST_ROLLS:
        raise UserError(f"--rolls is at most {_MOST_ROLLS}")
    first, status = _chosen_seed(flags), 0
    on_terminal = sys.stdout.isatty()
    usual = on_terminal and colours_for(os.environ) != "none"
    coloured = {"auto": usual, "always": True, "never": False}[flags.colour]
    unicode = on_terminal and has_unicode(original_environment())
    seeds, columns = range(first, first + flags.rolls), shutil.get_terminal_size().columns
    for index, subject in enumerate(subjects(chosen_content(flags), flags.name, flags.at)):
        if index:
            print()
        if subject.refusal:
            for line in (*subject.vault.rows, str(subject.refusal)):
                _say(line)
            status = 1
        else:
            for row in picture(subject, seeds, columns, unicode):
                print(as_text(row, coloured))
    return status


def _try(flags: Namespace) -> int:
    from crawl_py.cli.play import show
    from crawl_py.crawl.screens.new_game import show_game

    subject, *others = subjects(chosen_content(flags), flags.name, flags.at)
    if others:
        raise UserError(
            f"{flags.name} holds {1 + len(others)} vaults. Name one, as in: crawl-py des try "
            f"{subject.vault.name} --content {Path(flags.name).parent}"
        )
    seed, folders = _chosen_seed(flags), content_folders(flags)
    setup = Setup(name="Visitor", background=flags.background, seed=seed, content=folders)
    game = visit(subject, setup)
    return show(flags, lambda app: show_game(app, game))


def _survey(flags: Namespace) -> int:
    content = chosen_content(flags)
    survey = Survey(content, whole_route(content))
    for done in range(flags.seeds):
        if sys.stderr.isatty():
            print(f"{done} of {flags.seeds} seeds", end="\r", file=sys.stderr, flush=True)
        survey.add(flags.seed + done)
    for line in [json.dumps(survey.as_json())] if flags.json else survey.lines():
        _say(line)
    return int(bool(survey.faults))
