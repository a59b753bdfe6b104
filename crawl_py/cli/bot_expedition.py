"""`crawl-py bot --mode expedition`."""

import json
import sys
from argparse import Namespace

from crawl_py.cli.progress import progress
from crawl_py.tools.balance import totals_line
from crawl_py.tools.expeditions import Result, report_lines, result_line, run_bot, setups


def run(flags: Namespace, jobs: int) -> int:
    batch = setups(flags.name or "Bot", flags.seed or 0, flags.games or 1)
    tick = progress(len(batch), "games")

    def on_result(result: Result) -> None:
        if not flags.json:
            print(result_line(result), flush=True)
        if flags.json or not sys.stdout.isatty():
            tick()

    report = run_bot(batch, jobs, on_result)
    text = "\n".join([*report_lines(report), totals_line(report)])
    print(json.dumps(report) if flags.json else text)
    return 1 if report["crashes"] or report["stalls"] else 0
