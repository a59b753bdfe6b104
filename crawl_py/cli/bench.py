"""`crawl-py bench`."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace

from attrs import asdict

from crawl_py.cli.flags import flag
from crawl_py.core.errors import UserError, unknown


def add_flags(parser: ArgumentParser) -> None:
    cases = "such as dcss, turn, preview, save, horde or content (all: about two minutes)"
    parser.add_argument("cases", metavar="CASE", nargs="*", help=cases)
    busy = "count CPU time, not wall time, on a busy machine; the dcss case cannot"
    flag(parser, "cpu-time", action="store_true", help=busy)
    where = "list where the named cases spend their time, and time nothing"
    flag(parser, "profile", action="store_true", help=where)
    flag(parser, "json", action="store_true", help="print one JSON object at the end")


def run(flags: Namespace) -> int:
    """Exits with 1 if any figure misses its target."""
    if sys.platform != "linux":
        raise UserError("the benchmark needs Linux, for its ptys and /proc")
    from crawl_py.tools.bench.figures import HEADING, verdict_on
    from crawl_py.tools.bench.suite import CASES, measure

    for case in flags.cases:
        if case not in CASES:
            raise UserError(unknown("case", case, CASES))
    if flags.profile:
        return _profile(flags)
    clock, rows = time.process_time if flags.cpu_time else time.perf_counter, []
    if not flags.json:
        print(HEADING, flush=True)
    for case in dict.fromkeys(flags.cases or CASES):
        for figure in measure(case, clock):
            rows.append({"case": case, **asdict(figure), "missed": figure.missed})
            if not flags.json:
                print(figure.row, flush=True)
    missed = sum(row["missed"] for row in rows)
    print(json.dumps({"figures": rows, "missed": missed}) if flags.json else verdict_on(missed))
    return 1 if missed else 0


def _profile(flags: Namespace) -> int:
    from crawl_py.tools.bench.suite import profile

    if not flags.cases or "dcss" in flags.cases:
        raise UserError("--profile needs a case, such as turn. It cannot see into the dcss case")
    profiles = {case: profile(case) for case in flags.cases}
    if flags.json:
        print(json.dumps({"profiles": profiles}))
        return 0
    for case, shares in profiles.items():
        print(f"{case}: the time within each function and all that it calls, under cProfile")
        print(*(f"{share:6.1f}%  {name}" for name, share in shares.items()), sep="\n")
    return 0
