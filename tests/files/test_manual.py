"""The manual's examples run, and what it says of the tree is so."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from crawl_py.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_worked_examples_do_what_the_page_says(tmp_path, monkeypatch, capsys):
    page = (ROOT / "docs/extending.md").read_text()
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    for name, text in re.findall(r"`([\w/.]+)`:\n\n```(?:toml|des)\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(text)
    printed = {}
    for line in re.findall(r"^crawl-py (.*)", page, re.MULTILINE):
        assert main(shlex.split(line)) == 0, line
        printed[" ".join(line.split()[:2])] = capsys.readouterr().out
    events = [json.loads(line) for line in printed["scene duel.toml"].splitlines()]
    hits = [(e["target"], e["element"]) for e in events if e["event"] == "damage"]
    assert hits[0] == ("a", "cold")
    assert "warning" not in printed["des check"].replace("0 warnings", "")
    assert "ember warden" in printed["des show"] and "rime" in printed["des show"].lower()


def test_the_table_of_layers_is_the_one_that_import_linter_holds():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    held = [row.split(" | ") for row in settings["tool"]["importlinter"]["contracts"][0]["layers"]]
    section = (ROOT / "docs/architecture.md").read_text().split("\n## ")[1]
    rows = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert [re.findall(r"`(\w+)`", row) for row in rows] == held


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []
