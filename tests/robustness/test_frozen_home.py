"""Scores, bones, unlocks, options, the server's database and the rest, as each format had them."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from attrs import fields_dict

from crawl_py.storage import formats
from crawl_py.storage.migrations import current_version
from crawl_py.ui.options import Options
from crawl_py.ui.options.reading import parse_options
from tests.robustness import frozen_home
from tests.robustness.freeze import FIRST_WITH_A_HOME, folder_of


def contents(home):
    """A later release may upgrade the database, and any may take a lock."""
    files = (path for path in home.rglob("*") if path.suffix not in (".db", ".lock"))
    return {path.relative_to(home): path.read_bytes() for path in files if path.is_file()}


@pytest.mark.parametrize("version", range(FIRST_WITH_A_HOME, current_version() + 1))
def test_a_frozen_home_is_read_whole_and_left_as_it_is(home, version):
    shutil.copytree(original := folder_of(version) / "home", home)
    frozen = json.loads(original.with_suffix(".json").read_text())
    assert all(frozen.values()), "a kind of file has no sample"
    assert frozen_home.within(frozen_home.found_in(home), frozen) == frozen
    assert contents(home) == contents(original)


def test_every_kind_of_sealed_file_and_every_table_of_the_database_has_a_sample(home):
    shutil.copytree(folder_of(current_version()), home)
    assert set(formats._MEGABYTES) <= {path.suffix[1:] for path in home.rglob("*")}
    with closing(sqlite3.connect(home / "home/server/server.db")) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}
    assert rows and [name for name in rows if not rows[name]] == []


def test_the_sample_of_options_sets_every_one():
    options, usual = parse_options(frozen_home.OPTIONS), Options()
    unset = {
        name for name in fields_dict(Options) if getattr(options, name) == getattr(usual, name)
    }
    assert unset == {"skipped"}
