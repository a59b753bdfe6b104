"""`crawl-py bot`."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from itertools import count, cycle

from attrs import evolve, fields_dict

from crawl_py.cli.flags import (
    chosen_content,
    content_folders,
    flag,
    positive,
    setup_flags,
)
from crawl_py.core.errors import UserError, unknown
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import to_id
from crawl_py.modes.crawl.setup import Setup, check_setup
from crawl_py.pilot.bot.policy import DEFAULT_POLICY, POLICIES
from crawl_py.tools.botrun import Result, result_line, run_bot, totals_line


def add_flags(parser: ArgumentParser) -> None:
    flag(parser, "games", metavar="N", type=positive, default=1, help="on seeds counted up (1)")
    flag(
        parser,
        "policy",
        metavar="P",
        type=to_id,
        default=DEFAULT_POLICY,
        help=" or ".join(POLICIES),
    )
    flag(parser, "jobs", metavar="N", type=positive, help="processes (one for each core)")
    flag(parser, "json", action="store_true", help="print one JSON object")
    setup_flags(parser)


def run(flags: Namespace) -> int:
    content = chosen_content(flags)
    given = {name: getattr(flags, name) for name in fields_dict(Setup)}
    given["content"] = content_folders(flags)
    first = evolve(Setup(name="Bot"), **{k: v for k, v in given.items() if v is not None})
    check_setup(content, first)
    if flags.policy not in POLICIES:
        raise UserError(unknown("policy", flags.policy, POLICIES))
    backgrounds = cycle([flags.background] if flags.background else content.backgrounds)
    setups = [
        evolve(first, seed=(first.seed + n) % SEED_LIMIT, background=next(backgrounds))
        for n in range(flags.games)
    ]
    finished = count(1)

    def on_result(result: Result) -> None:
        if not flags.json:
            print(result_line(result), flush=True)
        if sys.stderr.isatty() and (flags.json or not sys.stdout.isatty()):
            done = next(finished)
            end = "\n" if done == flags.games else ""
            print(f"\r{done} of {flags.games} games", end=end, file=sys.stderr, flush=True)

    report = run_bot(setups, flags.policy, flags.jobs or os.cpu_count() or 1, on_result)
    print(json.dumps(report) if flags.json else totals_line(report))
    return 1 if report["crashes"] or report["stalls"] else 0
