"""`crawl-py des`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from crawl_py.cli.flags import chosen_content, content_flag, flag
from crawl_py.tools.des.checking import check


def add_flags(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    checker = actions.add_parser("check", help="report on vault files, or folders of them")
    checker.add_argument("paths", metavar="PATH", type=Path, nargs="+")
    flag(checker, "json", action="store_true", help="print one JSON object")
    content_flag(checker)
    checker.set_defaults(action=_check)


def run(flags: Namespace) -> int:
    status: int = flags.action(flags)
    return status


def _check(flags: Namespace) -> int:
    report = check(chosen_content(flags), flags.paths)
    print(json.dumps(report.as_json()) if flags.json else "\n".join(report.lines()))
    return int(bool(report.errors))
