"""A first start skips the checks only for the very tables that have passed them."""

import shutil

import pytest

from crawl_py.content import checks, vetted
from crawl_py.content.loading import BUILT_IN, load_content
from crawl_py.core.errors import FileError


def test_the_built_in_tables_pass_and_are_the_vetted_ones():
    assert (BUILT_IN / "vetted.txt").read_text().strip() == vetted.vet(), "run `make docs`"


def test_vetted_tables_are_read_alike_but_not_checked_again(monkeypatch):
    checked = load_content()
    monkeypatch.delattr(checks, "check_playable")
    content = vetted.load_built_in_content()
    assert (content.tables_json, content.spells) == (checked.tables_json, checked.spells)


def test_an_edited_table_is_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(vetted, "BUILT_IN", shutil.copytree(BUILT_IN, tmp_path / "data"))
    with (tmp_path / "data" / "spells" / "air.toml").open("a") as file:
        file.write('\n[dud]\ndescription = "Nothing."\neffects = []\n')
    with pytest.raises(FileError, match=r"air\.toml:\d+: dud\.effects: is empty"):
        vetted.load_built_in_content()
