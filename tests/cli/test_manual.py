"""The manual's examples run, and what it says of the tree is so."""

import argparse
import ast
import json
import re
import shlex
import subprocess
import sys
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args

import attrs
import pytest

from crawl_py.cli import arguments, main
from crawl_py.content.brains import BoundBrain, BrainName
from crawl_py.content.magic import Spell

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PACKAGE = ROOT / "crawl_py"
TOUR = (ROOT / "docs/tour.md").read_text()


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


def test_the_solo_game_starts_without_the_party_modes():
    code = "import sys, crawl_py.cli.play, crawl_py.crawl.screens.entry; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"crawl_py.crawl.game" in loaded
    assert re.findall(rb"\S*(?:delve|expedition)\S*", loaded) == []


def words_of(parser):
    for action in parser._actions:
        yield from (flag for flag in action.option_strings if flag.startswith("--"))
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from (name, *words_of(subparser))


@pytest.mark.parametrize("command", ["play", *arguments._COMMANDS])
def test_every_command_and_flag_is_in_the_manual(command):
    parser = argparse.ArgumentParser()
    import_module(f"crawl_py.cli.{command}").add_flags(parser)
    own = [text for text in map(Path.read_text, PAGES) if f"crawl-py {command}" in text]
    about = "\n".join([*own, (ROOT / "docs/playing.md").read_text()])  # It has the shared flags.
    typed = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`+([^`]+)`+", about))))
    assert own or command == "play"
    assert set(words_of(parser)) - typed - {"--help"} == set()


def test_every_key_of_a_spell_and_every_brain_is_in_the_manual():
    for page, names in (
        ("content", set(attrs.fields_dict(Spell)) - {"id"}),
        ("monsters", set(get_args(BrainName)) - set(get_args(BoundBrain))),
    ):
        text = (ROOT / f"docs/{page}.md").read_text()
        assert {name for name in names if f"`{name}`" not in text} == set()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def source_paths(text):
    """Python files and modules wherever they are named, and other paths that start in the tree."""
    files = re.findall(r"(?<![\w./-])[\w./-]+\.py\b", text)
    modules = re.findall(r"\b(?:crawl_py|tests)(?:\.[a-z_]+\b)+(?!\.[A-Z])", text)
    others = re.findall(r"(?<![\w./-])(?:crawl_py|tests|docs|des|vaults)/[\w./-]*[\w/]", text)
    folders = re.findall(r"`((?:\w+/){2,})`", text)
    named = {*files, *others, *folders, *(name.replace(".", "/") for name in modules)}
    return {path for path in named if "NAME" not in path}


def is_in_the_tree(path):
    """A path starts at the root or in the package. In `format-N`, N stands for a number."""
    pattern = path.rstrip("/").replace("-N", "-[0-9]")
    return any(any(top.glob(pattern + end)) for top in (ROOT, PACKAGE) for end in ("", ".py"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_path_exists(page):
    assert {path for path in source_paths(page.read_text()) if not is_in_the_tree(path)} == set()


def test_a_stale_path_is_found_in_each_form():
    text = "`ui/gone.py`, `crawl/gone/`, `vaults/gone.des`, `python -m tests.gone` and `ui/app.py`"
    stale = {path for path in source_paths(text) if not is_in_the_tree(path)}
    assert stale == {"ui/gone.py", "crawl/gone/", "vaults/gone.des", "tests/gone"}


def test_the_map_in_the_tour_has_the_folders_of_the_tree():
    drawn = set()
    for indent, names in re.findall(r"^( *)((?:\w+/ )+)", TOUR.split("```")[1], re.MULTILINE):
        drawn |= {PACKAGE / ("crawl" if indent else "") / name for name in names.split()}
    packages = [*PACKAGE.glob("*/__init__.py"), *PACKAGE.glob("crawl/*/__init__.py")]
    assert drawn == {file.parent for file in packages}


@cache
def names_defined(file):
    """A module's functions, classes and constants, and its methods as `Class.method`."""
    names = set()
    for node in ast.parse(file.read_text()).body:
        match node:
            case ast.ClassDef(name=name, body=body):
                methods = (part.name for part in body if isinstance(part, ast.FunctionDef))
                names |= {name, *(f"{name}.{method}" for method in methods)}
            case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                names.add(name)
            case ast.Assign(targets=[ast.Name(id=name)]):
                names.add(name)
    return names


def test_every_name_in_the_tour_is_defined_where_its_line_says():
    """A line that names no file may mean any. A single letter is a key."""
    missing = []
    for line in TOUR.splitlines():
        quoted = [word for word in re.findall(r"`([^`]+)`", line) if len(word) > 1]
        paths = [word for word in quoted if "/" in word]
        missing += [path for path in paths if not is_in_the_tree(path)]
        files = [PACKAGE / path for path in paths if path.endswith(".py")]
        for name in set(quoted) - set(paths):
            if not any(name in names_defined(file) for file in files or PACKAGE.rglob("*.py")):
                missing.append(name)
    assert missing == []
