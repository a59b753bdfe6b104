"""`crawl-py bot --mode delve`."""

import json
from argparse import Namespace

from crawl_py.cli.progress import progress
from crawl_py.tools.balance import totals_line
from crawl_py.tools.delve_runs import report_lines, run_bot, series


def run(flags: Namespace, jobs: int) -> int:
    setups = series(flags.name or "Bot", flags.seed or 0, flags.games or 1)
    report = run_bot(setups, jobs, progress(len(setups), "dungeons"))
    lines = [json.dumps(report)] if flags.json else [*report_lines(report), totals_line(report)]
    print("\n".join(lines))
    return 1 if report["crashes"] or report["stalls"] else 0
