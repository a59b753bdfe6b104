"""Errors that are the user's to fix. The command prints them without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class UserError(Exception):
    """Bad input or an unusable environment, explained in one message."""


class FileError(UserError):
    """A fault at a known place in a file."""

    def __init__(self, file: Path | str, line: int | None, cause: str) -> None:
        super().__init__(f"{file}:{line}: {cause}" if line else f"{file}: {cause}")
        self.file = str(file)
        self.line = line
        self.cause = cause


def unknown(what: str, word: object, choices: Iterable[str]) -> str:
    """Say that `word` is not one of `choices`, and help to find the right one."""
    options = sorted(choices)
    problem = f"unknown {what} {word!r}"
    if close := get_close_matches(str(word), options, n=1):
        return f"{problem}; did you mean {close[0]!r}?"
    return f"{problem}; choose from {', '.join(options)}" if 0 < len(options) <= 12 else problem


def os_reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
