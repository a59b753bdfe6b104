"""Random keys can spell any path at a screen that exports a file. This keeps them in one folder."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest.mock import patch

_WRITING = os.O_WRONLY | os.O_RDWR
_PATHS_CHANGED = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.rename": 2, "os.link": 2}
_fences: list[Path] = []  # An audit hook cannot be removed, so it is idle while this is empty.


def _audit(event: str, arguments: tuple) -> None:
    if _fences:
        count = bool(arguments[2] & _WRITING) if event == "open" else _PATHS_CHANGED.get(event, 0)
        for path in arguments[:count]:
            if not isinstance(path, int) and not Path(path).resolve().is_relative_to(_fences[-1]):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)


sys.addaudithook(_audit)


@contextmanager
def fenced(folder: Path) -> Iterator[None]:
    home, scratch = patch.dict(os.environ, HOME=str(folder)), patch("tempfile.tempdir", str(folder))
    with chdir(folder), home, scratch:
        _fences.append(folder.resolve())
        try:
            yield
        finally:
            _fences.pop()
