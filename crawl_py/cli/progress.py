"""A count on standard error, for long jobs run on a terminal."""

import sys
from collections.abc import Callable
from itertools import count


def progress(total: int, noun: str) -> Callable[[], None]:
    """Gives the function to call as each one is done."""
    finished = count(1)

    def tick() -> None:
        if sys.stderr.isatty():
            done = next(finished)
            end = "\n" if done == total else ""
            print(f"\r{done} of {total} {noun}", end=end, file=sys.stderr, flush=True)

    return tick
