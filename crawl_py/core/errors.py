"""Errors that are the user's to fix. The command prints them without a traceback."""

from collections.abc import Iterable
from pathlib import Path
from unicodedata import normalize

from crawl_py.core.controls import escaped

_LONGEST_ECHO = 60
_LONGEST_CAUSE = 800  # It may quote a value of any length.


class UserError(Exception):
    """Bad input or an unusable environment, explained in one message."""

    def __str__(self) -> str:
        """It may quote a file or a flag, and must not drive the terminal that shows it."""
        return escaped(super().__str__())


class FileError(UserError):
    """A fault at a known place in a file."""

    def __init__(self, file: Path | str, line: int | None, cause: str) -> None:
        name = escaped(str(file), one_line=True)
        cause = cause if len(cause) <= _LONGEST_CAUSE else f"{cause[:_LONGEST_CAUSE]}..."
        super().__init__(f"{name}:{line}: {cause}" if line else f"{name}: {cause}")
        self.file = str(file)
        self.line = line
        self.cause = cause

    def __reduce__(self) -> tuple[type["FileError"], tuple[str, int | None, str]]:
        """So that one raised in a worker process reaches its parent."""
        return type(self), (self.file, self.line, self.cause)


def unknown(what: str, word: object, choices: Iterable[str]) -> str:
    """Say that `word` is not one of `choices`, and help to find the right one."""
    options = sorted(choices)
    if len(written := repr(word)) > _LONGEST_ECHO:
        return f"unknown {what} {written[:_LONGEST_ECHO]}..."
    problem = f"unknown {what} {written}"
    if close := near_misses(str(word), options) or _same_letters(str(word), options):
        return f"{problem}; did you mean {close[0]!r}?"
    return f"{problem}; choose from {', '.join(options)}" if 0 < len(options) <= 12 else problem


def near_misses(word: str, choices: Iterable[str], cutoff: float = 0.6) -> list[str]:
    """The choices that it may be a misspelling of, the likeliest first."""
    from difflib import get_close_matches  # A start with no error has no need of it.

    return get_close_matches(word, choices, cutoff=cutoff)


def _same_letters(word: str, options: list[str]) -> list[str]:
    """Those that differ only in case, or in the width of their letters."""
    folded = normalize("NFKC", word).casefold()
    return [option for option in options if option.casefold() == folded]


def os_reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
