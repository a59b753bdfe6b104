"""The `crawl-py` command. Each subcommand imports what it needs only when it runs."""

import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from io import TextIOWrapper

from crawl_py.cli.arguments import is_for_the_game, parse
from crawl_py.cli.starting import defer_tcod_package
from crawl_py.core.errors import UserError
from crawl_py.core.memory import garbage_collector_paused

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 for success, 1 for a failed check, 2 for bad input."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle threads slow numpy's import.
    defer_tcod_package()
    if isinstance(sys.stdout, TextIOWrapper) and sys.stdout.encoding != "utf-8":
        sys.stdout.reconfigure(errors="backslashreplace")  # A note or a name may have any letter.
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        with garbage_collector_paused() if is_for_the_game(arguments) else nullcontext():
            command, flags = parse(arguments)
        status: int = command.run(flags)
        sys.stdout.flush()
    except UserError as error:
        with suppress(OSError):
            print(f"crawl-py: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python must not try to flush again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
