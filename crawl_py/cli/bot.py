"""`crawl-py bot`."""

import json
import os
import sys
from argparse import Namespace
from itertools import count, cycle

from attrs import evolve, fields_dict

from crawl_py.content.loading import load_content
from crawl_py.core.errors import UserError, unknown
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.modes.crawl.setup import Setup, check_setup
from crawl_py.tools.botrun import POLICIES, Result, result_line, run_bot, totals_line


def run(flags: Namespace) -> int:
    content = load_content()
    given = {name: getattr(flags, name) for name in fields_dict(Setup)}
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
