"""Content that would crash when its monster first acts is refused when it is loaded."""

from typing import get_args

import pytest

from crawl_py.content.brains import HABITS, LEAPS, MARKED_ATTACKS, BrainName, pause_chance
from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.crawl.messages.monsters import TRICKS, WINDUPS
from crawl_py.crawl.monsters.events import Trick
from tests.stage import staged

IMP = '[imp]\ndescription = "Small."\nglyph = "5"\ncolour = "red"\nhd = 1\nhp = 3\n'


def test_content_can_name_each_brain_that_the_rules_have():
    assert set(get_args(BrainName)) == set(staged("@.").world.rules.book.brains)


def test_every_brain_says_what_previews_should_expect_of_it():
    assert set(HABITS) == set(get_args(BrainName))


def test_every_marked_attack_is_narrated():
    assert set(WINDUPS) == {attack.name for attack in MARKED_ATTACKS.values()}
    assert set(LEAPS) <= set(WINDUPS)


def test_every_trick_is_narrated():
    assert set(TRICKS) == set(get_args(Trick))


@pytest.mark.parametrize(
    ("brain", "distance", "chance"),
    [
        ("charger", 5, MARKED_ATTACKS["charger"].chance),  # It stands still whenever it marks.
        ("charger", 6, 0),
        ("rouser", 4, 25),
        ("healer", 4, 0),
        ("hunter", 2, 0),
    ],
)
def test_previews_expect_a_pause_only_where_a_brain_may_make_one(brain, distance, chance):
    assert pause_chance(brain, distance) == chance


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('brain = "hunterr"', "did you mean 'hunter'"),
        ('brain = "prism"', "needs rules of its own"),
        ('brain = "hellspider"', "needs rules of its own"),
        ('band = [{ monster = "prism", count = "1" }]', "only its own rules"),
    ],
)
def test_a_brain_that_cannot_work_is_refused_with_its_line(tmp_path, line, complaint):
    (tmp_path / "monsters.toml").write_text(f"{IMP}{line}\n")
    with pytest.raises(FileError, match=f"monsters.toml:7: .*{complaint}"):
        load_content(tmp_path)
