"""A first start need not check again the very tables that passed when `make docs` was last run.

Run as a module, it checks the built-in tables and prints their digest, for `data/vetted.txt`.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress

from crawl_py.content.catalogue import Content
from crawl_py.content.loading import BUILT_IN, assembled_content, checked_content, read_folder
from crawl_py.core.schema import Source


def load_built_in_content() -> Content:
    """After any edit to a table, it has every check, as `load_content` always does."""
    sources = list(read_folder(BUILT_IN))
    is_vetted = False
    with suppress(OSError):
        is_vetted = (BUILT_IN / "vetted.txt").read_bytes().strip() == _digest(sources).encode()
    return assembled_content(sources, ()) if is_vetted else checked_content(sources, ())


def vet() -> str:
    sources = list(read_folder(BUILT_IN))
    checked_content(sources, ())
    return _digest(sources)


def _digest(sources: Sequence[Source]) -> str:
    files = dict.fromkeys(file for file, _, _ in sources)
    return hashlib.sha256("\0".join(file.text for file in files).encode()).hexdigest()


if __name__ == "__main__":
    print(vet())
