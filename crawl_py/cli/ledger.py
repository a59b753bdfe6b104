"""`crawl-py ledger`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from crawl_py.cli.flags import flag
from crawl_py.core.columns import wrap
from crawl_py.crawl.hellspider.history import saga_from_events
from crawl_py.crawl.messages.ledger import ledger_of, next_draws
from crawl_py.tools.ledger import read_events
from crawl_py.trackers import defence, habits


def add_flags(parser: ArgumentParser) -> None:
    source = "JSON lines, as from `crawl-py scene` or `crawl-py replay --events`; - reads a pipe"
    parser.add_argument("events", metavar="EVENTS", help=source)
    flag(parser, "json", action="store_true", help="print only the odds of her next draws")


def run(flags: Namespace) -> int:
    path = Path("/dev/stdin" if flags.events == "-" else flags.events)
    saga = saga_from_events(read_events(path))
    if flags.json:
        odds = defence.odds(saga.defence, stacks=saga.preset.armour_stacks)
        print(json.dumps({"odds": odds, "habits": habits.odds(saga.habits)}))
        return 0
    sections = ledger_of(saga)
    if saga.preset.defence == "drawn" and not saga.is_learning:
        sections += next_draws(saga)  # She has no return left, but --json gives these too.
    pages = ([section.heading, *section.lines] for section in sections)
    print("\n\n".join("\n".join("\n".join(wrap(line, 80)) for line in page) for page in pages))
    return 0
