"""`crawl-py serve`: the server, and its benchmark. serve_admin.py has the operator's commands."""

import sys
import warnings
from argparse import ArgumentParser, Namespace
from pathlib import Path

from attrs import fields

from crawl_py.cli import serve_admin
from crawl_py.cli.arguments import number_within, subcommands
from crawl_py.core.errors import UserError
from crawl_py.server.folder import ServerFolder
from crawl_py.server.limits import Limits


def add_flags(parser: ArgumentParser) -> None:
    parser.usage = (
        "crawl-py serve [--host H] [--port P] [--content DIR] [limits]\n"
        "       crawl-py serve COMMAND"
    )
    parser.set_defaults(action=_serve)
    everywhere = "the address to listen on (127.0.0.1); 0.0.0.0 lets other machines in"
    parser.add_argument("--host", metavar="H", default="127.0.0.1", help=everywhere)
    any_port = "the port (2222); with 0 the system picks one"
    parser.add_argument(
        "--port", metavar="P", type=number_within(0, 65535), default=2222, help=any_port
    )
    own = "add the tables and vaults in this folder to new solo games"
    parser.add_argument(
        "--content", metavar="DIR", type=Path, action="append", default=[], help=own
    )
    limits = parser.add_argument_group("limits")
    for limit in fields(Limits):
        limits.add_argument(
            f"--{limit.name.replace('_', '-')}",
            metavar="N",
            type=number_within(limit.metadata["least"], 1_000_000),
            default=limit.default,
            help=f"{limit.metadata['meaning']} ({limit.default})",
        )
    command = subcommands(
        parser,
        title="commands, of which only announce needs a running server",
        metavar="COMMAND",
        prog="crawl-py serve",
    )
    serve_admin.add_commands(command)
    bench = command("bench", _bench, "measure a server of its own, on loopback")
    for name, least, most, default, text in (
        ("players", 0, 1000, 150, "games at five keys a second"),
        ("workers", 1, 1000, Limits().max_workers, "the server's --max-workers"),
        ("seconds", 1, 600, 20, "how long they play, in each of two rounds"),
        ("explore", 0, 100, 0, "the percentage of keys that are auto-explore"),
        ("churn", 0, 10_000, 0, "logins that then come and go"),
        ("time-limit", 1, 3600, 300, "the seconds after which it gives up"),
    ):
        kind, text = number_within(least, most), f"{text} ({default})"
        bench.add_argument(f"--{name}", metavar="N", type=kind, default=default, help=text)


def run(flags: Namespace) -> int:
    if sys.platform == "win32":
        raise UserError("the server needs a system that can fork, such as Linux")
    warnings.filterwarnings("ignore", module="asyncssh")  # About ciphers that we do not use.
    return flags.action(flags) or 0


def _serve(flags: Namespace) -> int:
    from crawl_py.server.serving import serve

    limits = Limits(**{limit.name: getattr(flags, limit.name) for limit in fields(Limits)})
    content = [folder.expanduser().absolute() for folder in flags.content]
    return serve(ServerFolder.at_home(), flags.host, flags.port, limits, content)


def _bench(flags: Namespace) -> int:
    """Exits with 1 if any figure misses its target."""
    from crawl_py.server.bench.load_test import Plan, run_load_test
    from crawl_py.tools.bench.figures import HEADING, verdict_on

    plan = Plan(
        flags.players, flags.workers, flags.seconds, flags.explore, flags.churn, flags.time_limit
    )
    figures = run_load_test(plan)
    missed = sum(figure.missed for figure in figures)
    if figures:
        print("", HEADING, *(figure.row for figure in figures), verdict_on(missed), sep="\n")
    return 1 if missed else 0
