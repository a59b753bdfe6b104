"""Games that were saved before, during and between her old fights go on with the new ones.

Each file was written by the release that froze its format, from the bot's game as a fighter.
"""

from pathlib import Path

import pytest

from crawl_py.api import Wait
from crawl_py.crawl.components import Threat
from crawl_py.crawl.monsters.events import CellsMarked, MarksStruck
from crawl_py.engine.components import Brain, Identity
from crawl_py.storage.slot import Slot
from tests.crawl.hellspider.arena import STURDY
from tests.plain_bot import plain_bot
from tests.robustness.test_saves_before_strides import opened

SAVES = Path(__file__).parents[1] / "files" / "hellspider"


def remove_her_brood(world):
    """They could hem in a hero who holds back, so that she never has room to mark."""
    for monster in list(world.entities.ids(Brain)):
        if world.entities.get(monster, Identity).kind != "hellspider":
            world.level.remove(monster)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("when", "fight"), [("before", 1), ("during", 1), ("between", 2)])
def test_she_is_fought_and_learns_from_an_old_save(home, version, when, fight):
    slot = opened(home, SAVES / f"format-{version}-{when}.save", "Old")
    game, bot, events = slot.game, plain_bot(), []
    known = game.saga.defence.powers
    assert (game.saga.fight, len(known)) == (fight, 2 * (fight - 1))
    assert bool(game.view.marked) == (when == "during")

    def has_shown_her_patterns():
        is_woven = any(isinstance(e, CellsMarked) and e.manner == "weave" for e in events)
        return any(isinstance(e, MarksStruck) for e in events) and (is_woven or when != "between")

    while game.saga.fight == fight:
        game.world.entities.put(game.hero, STURDY)  # A gain in skill or level undoes it.
        remove_her_brood(game.world)
        is_here = any(foe.kind == "hellspider" for foe in game.view.foes)
        holds_back = is_here and not game.view.question and not has_shown_her_patterns()
        events += game.do(Wait(game.hero) if holds_back else bot.choose(game.view))
        assert game.turn < 2000 and not game.ending
    assert game.saga.defence.powers[:-2] == known
    assert has_shown_her_patterns()
    slot.save()
    assert Slot.open(home, "Old").game.state() == game.state()


@pytest.mark.parametrize("manner", ["lunge", "whirl"])
def test_her_other_old_marks_fall_once(home, manner):
    game = opened(home, SAVES / "format-2-during.save", "Old").game
    (her,) = game.world.entities.ids(Threat)
    game.world.entities.change(her, Threat, manner=manner)
    events = game.do(Wait(game.hero))
    assert [(e.manner, e.caught) for e in events if isinstance(e, MarksStruck)] == [(manner, True)]
    assert not game.view.marked
