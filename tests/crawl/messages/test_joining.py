import pytest

from crawl_py.core.patches import changes
from crawl_py.core.plain import plain
from crawl_py.crawl.commands import Cast, Wait
from crawl_py.engine.log import Log, Message
from crawl_py.ui.logview import last_rows, worded
from crawl_py.ui.options.filters import MessageFilter, finds_any
from tests.stage import CHASER, staged


def told(picture, spell=None, **legend):
    game = staged(picture, player={"spells": ["crossfire"], "damage": 10}, **legend)
    game.do(Cast(game.hero, spell) if spell else Wait(game.hero))
    return game.log.messages


def test_like_events_share_a_sentence():
    frail = {"hp": 1, "ac": 0}
    messages = told("a..@..bc", "crossfire", a=frail, b={**frail, "monster": "rat"}, c=frail)
    assert list(map(str, messages)) == [
        "Two dummies and a rat come into view.",
        "You cast Crossfire.",
        "Crossfire hits the dummy for 15, another for 10 and the rat for 15.",  # Strong at three.
        "You kill two dummies and the rat!",
    ]


def test_a_pack_s_blows_share_a_sentence():
    assert str(told("a@a", a=CHASER)[-1]) == "Two chasers hit you for 1 and 1."


@pytest.mark.parametrize(
    "pattern", ["chaser hits you", "Two chasers hit", "monster_warning:2 chasers come into view"]
)
def test_a_filter_finds_a_joined_message_by_its_parts_too(pattern):
    assert finds_any([MessageFilter.of(pattern)], told("a@a", a=CHASER))


def test_each_sighting_has_a_line_of_its_own():
    log, (sighting, *_) = Log(), told("a@", a=CHASER)
    for turn in range(3):
        log.add(sighting, turn)
    assert list(map(str, log.messages)) == ["A chaser comes into view."] * 3


def test_other_wordings_are_never_stored():
    joined = Message("b", wordings=("c",))
    assert "wordings" not in {*plain(joined), *changes(Message("a"), joined)}


@pytest.mark.parametrize(
    ("text", "count", "shown"),
    [
        ("You open a door.", 3, "You open a door (3 times)."),
        ("No foe is in view. o explores.", 2, "No foe is in view. o explores. (twice)"),
        ("The orc shouts!", 2, "The orc shouts (twice)!"),
        ("* * * LOW HEALTH * * *", 2, "* * * LOW HEALTH * * * (twice)"),
    ],
)
def test_repeats_are_counted_in_words(text, count, shown):
    assert worded(Message(text, count=count)) == shown


def test_earlier_turns_are_dim():
    messages = [Message("Old.", "danger", turn=1), Message("New.", "danger", turn=2)]
    assert last_rows(messages, 80, 7, now=2) == [[("Old.", "darkgrey")], [("New.", "lightred")]]
