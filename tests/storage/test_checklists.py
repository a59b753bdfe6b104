"""A checklist that does not sync adds a line for a tick, but only to a sound file."""

import pytest

from crawl_py.core.errors import FileError
from crawl_py.storage.checklists import Checklist


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, "b\n"),
        ("", "b\n"),
        ("crawl-py-hints 1\nc\nab\n", "c\nab\nb\n"),
        ("crawl-py-hints 1\nb\nc\n", "b\nc\n"),
        ("crawl-py-hints 1\nc", "b\nc\n"),
        ("c\n", "b\nc\n"),
    ],
    ids=["missing", "empty", "sound", "ticked", "cut-short", "headless"],
)
def test_a_tick_leaves_a_header_and_whole_lines(tmp_path, before, after):
    path = tmp_path / "hints.txt"
    if before is not None:
        path.write_bytes(before.encode())
    Checklist(tmp_path, "hints", syncs=False).tick("b")
    assert path.read_text() == f"crawl-py-hints 1\n{after}"


def test_a_newer_file_is_left_alone(tmp_path):
    (path := tmp_path / "hints.txt").write_text("crawl-py-hints 12\na\n")
    with pytest.raises(FileError, match="newer"):
        Checklist(tmp_path, "hints", syncs=False).tick("b")
    assert path.read_text() == "crawl-py-hints 12\na\n"
