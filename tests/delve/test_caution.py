"""Tab and Enter make the routine choice, but not one that a player would want to think about."""

import pytest

from crawl_py.delve.tables import effects as fx
from crawl_py.delve.tables.schema import Price
from tests.delve.seats import ENTER, TAB, showing
from tests.delve.stage import Stage


def goes_on(home, stage, *keys):
    """Whether these keys made a choice, and the screen after them."""
    turn = stage.view.turn
    text = showing(home, stage.game).type(*keys)
    return stage.game.turn > turn, text


@pytest.mark.parametrize("key", [TAB, ENTER])
def test_only_its_own_letter_risks_a_last_life(home, key):
    stage = Stage().meet()
    stage.a.life = 1
    went, text = goes_on(home, stage, key, key, key)
    assert not went and "could kill A (1 damage). Guard, heal, get away, or press f" in text
    assert goes_on(home, stage, "f")[0]


@pytest.mark.parametrize(("life", "is_safe"), [(6, False), (7, True)])
def test_every_blow_of_the_round_is_counted(home, life, is_safe):
    stage = Stage().meet(count=9, damage=2)  # A faces three blows, and each of the others two.
    stage.a.life = life
    went, text = goes_on(home, stage, TAB)
    assert went == is_safe
    assert is_safe or "could kill A (6 damage)" in text


def test_a_foe_that_cannot_strike_is_no_danger(home):
    stage = Stage().meet()
    stage.a.life, stage.play.fight.stunned = 1, 1
    assert goes_on(home, stage, TAB)[0]


def test_nobody_is_walked_on_with_their_last_life_unless_it_is_home(home):
    stage = Stage()
    stage.b.life = 1
    went, text = goes_on(home, stage, TAB)
    assert not went and "could kill B" in text and "press o" in text
    stage.play.dungeon.boss = "slain"
    assert goes_on(home, stage, TAB)[1].startswith("Town")


def bribed():
    stage = Stage().own(gold=9).meet(reaction="bribe", bribes=(Price("gold", 5),))
    return stage.choose("parley")


@pytest.mark.parametrize(
    "scene",
    [
        bribed,
        lambda: Stage().meet(reaction="trial").choose("parley"),
        lambda: Stage().apply(fx.Find("idol")),
        lambda: Stage().meet(final=True),
    ],
)
def test_tab_leaves_bribes_trials_finds_and_the_final_boss_to_enter(home, scene):
    stage = scene()
    went, text = goes_on(home, stage, TAB, TAB)
    assert not went and "Tab leaves this to you" in text
    assert goes_on(home, stage, ENTER)[0]


@pytest.mark.parametrize("key", [TAB, ENTER])
def test_a_new_xp_roll_is_pointed_out_once(home, key):
    stage = Stage()
    stage.campaign.xp_rolls = 1
    went, text = goes_on(home, stage, key)
    assert not went and "an XP roll to spend" in text
    assert goes_on(home, stage, key, key)[0]
