"""`crawl-py spell`."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from crawl_py.cli.arguments import number_within
from crawl_py.cli.flags import content_flag, content_folders, display_flags, flag, positive
from crawl_py.cli.progress import progress
from crawl_py.content.catalogue import Content
from crawl_py.content.magic import Spell
from crawl_py.core.errors import UserError, unknown
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import to_id
from crawl_py.crawl.setup import Setup, content_for
from crawl_py.frontends.capabilities import colours_for
from crawl_py.tools.des.drawing import Row, as_text
from crawl_py.tools.workshop.printing import book_rows, spell_rows
from crawl_py.tools.workshop.staging import refined_by
from crawl_py.tools.workshop.weighing import Study, book_report, by_level, spell_report

_FIGHTS = 32


def add_flags(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("spell", metavar="ID", nargs="?", type=to_id, help="such as starburst")
    which.add_argument("--all", action="store_true", help="every spell; exits 1 for an outlier")
    refined = "with this refinement; may be repeated"
    flag(parser, "refine", metavar="ID", type=to_id, action="append", default=[], help=refined)
    content_flag(parser)
    flag(parser, "json", action="store_true", help="print one JSON object")
    flag(parser, "try", action="store_true", dest="arena", help="play it; a saved file reloads")
    flag(parser, "place", metavar="LEVEL", help="such as Lair:2 (that of the spell's level)")
    usual = "the caster's, before the spell's cap (that of the spell's level)"
    flag(parser, "power", metavar="P", type=number_within(1, 200), help=usual)
    fights, seed = number_within(2, 100_000), number_within(0, SEED_LIMIT - 1)
    flag(parser, "fights", metavar="N", type=fights, default=_FIGHTS, help="how many (%(default)s)")
    flag(parser, "seed", metavar="N", type=seed, default=0, help="that of the first fight (0)")
    flag(parser, "jobs", metavar="N", type=positive, help="processes (one for each core)")
    display_flags(parser)


def run(flags: Namespace) -> int:
    if flags.arena and (flags.all or flags.json):
        raise UserError("--try plays one spell, and cannot go with --all or --json")
    if flags.refine and flags.all:
        raise UserError("--refine is for one spell, and cannot go with --all")
    setup = Setup(name="Designer", seed=flags.seed, content=content_folders(flags))
    content = content_for(setup)
    if flags.arena:
        return _try(flags, content, setup)
    levels = len(by_level(content)) if flags.all else 1
    jobs, tick = flags.jobs or os.cpu_count() or 1, progress(levels * flags.fights, "fights")
    study = Study(setup, flags.fights, flags.place, flags.power, jobs, tick, tuple(flags.refine))
    if flags.all:
        report = book_report(study)
    else:
        spell = refined_by(content, _spell(content, flags.spell).id, study.refinements)
        report = spell_report(study, spell)
    if flags.json:
        print(json.dumps(report))
    else:
        _print((book_rows if flags.all else spell_rows)(content, report))
    return int(flags.all and bool(report["outliers"]))


def _spell(content: Content, word: str) -> Spell:
    """By its id or its name. A word that is a part of some ids suggests them all."""
    spells = {to_id(spell.name): spell for spell in content.spells.values()} | dict(content.spells)
    if word in spells:
        return spells[word]
    if holders := sorted(key for key in content.spells if word and word in key):
        raise UserError(f"unknown spell {word!r}; did you mean {' or '.join(holders[:5])}?")
    raise UserError(unknown("spell", word, content.spells))


def _print(rows: Iterable[Row]) -> None:
    coloured = sys.stdout.isatty() and colours_for(os.environ) != "none"
    for row in rows:
        print(as_text(row, coloured))


def _try(flags: Namespace, content: Content, setup: Setup) -> int:
    from crawl_py.cli.play import show
    from crawl_py.tools.workshop.arena import Bout, open_arena

    spell = refined_by(content, _spell(content, flags.spell).id, tuple(flags.refine))
    bout = Bout(content, spell.id, setup, flags.place, flags.power, tuple(flags.refine))
    return show(flags, lambda app: open_arena(app, bout))
