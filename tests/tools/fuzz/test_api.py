import re
from pathlib import Path

import pytest

from crawl_py import fuzzing
from crawl_py.api import UserError
from crawl_py.fuzzing import Arena, Case
from tests.tools.fuzz.faults import FAULTS

MANUAL = (Path(__file__).parents[3] / "docs/fuzzing.md").read_text()


def block(language, index=0):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)[index]


def test_the_manuals_example_passes_and_can_fail(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-spells").mkdir()
    (tmp_path / "my-spells/spells.toml").write_text(block("toml"))
    example = {}
    exec(block("python"), example)
    tests = [test for name, test in example.items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()
    FAULTS["ring_one_too_wide"].plant(monkeypatch)
    with pytest.raises(AssertionError, match="frost-ring breaks 'range'"):
        tests[0]()


def test_the_manuals_shape_in_python_passes_and_can_fail():
    example = {}
    exec(block("python", 1), example)
    example["test_the_hammer"]()
    exec(block("python", 1).replace("fuzzing.reach(arena)", "arena.glyphs"), example)
    with pytest.raises(AssertionError, match="hammer breaks 'walls'"):
        example["test_the_hammer"]()


def test_the_manual_names_all_of_the_api():
    assert [name for name in fuzzing.__all__ if f"`{name}(" not in MANUAL] == []


def test_one_case_can_be_checked(monkeypatch):
    case = Case(Arena("@mmmm"), "hailstorm")
    assert fuzzing.cells_of(case) == {(2, 0), (3, 0)}
    fuzzing.check_case(case)
    FAULTS["ring_without_an_eye"].plant(monkeypatch)
    with pytest.raises(AssertionError, match="too many at 1,0"):
        fuzzing.check_case(case)


@pytest.mark.parametrize(
    "case",
    [
        Case(Arena("@.... ..#.. ...=. ....."), "bolt-of-magma", aim=(4, 3)),
        Case(Arena("..@ ..# ... .=."), "magic-dart", aim=(1, 2)),
    ],
)
def test_glass_that_stops_a_line_is_never_hidden(case):
    fuzzing.check_case(case)


def test_mistakes_are_explained():
    with pytest.raises(UserError, match="did you mean 'shock'"):
        fuzzing.check_spell("shok")
    with pytest.raises(ValueError, match="one @, not 2"):
        Arena("@.@")
