import pytest

from crawl_py.content.loading import load_content
from crawl_py.crawl.components import Mana
from crawl_py.crawl.magic.aiming import best_aim
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.scenes.script import CastSpell
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.runs import Playthrough


@pytest.mark.parametrize("spell", ["berserk", "starburst"])
def test_a_berserker_who_is_refused_a_spell_is_no_fault(spell):
    play = Playthrough(load_content(), Arena(["@."]), 0)
    play.take(CastSpell("berserk", None, only_preview=False))
    before = play.world.time, play.world.entities.get(play.hero, Mana)
    play.take(CastSpell(spell, None, only_preview=False))
    assert (play.world.time, play.world.entities.get(play.hero, Mana)) == before


def test_a_bouncing_bolt_first_aims_past_a_foe_that_is_too_close(tmp_path):
    (tmp_path / "spells.toml").write_text("""
        [skip]
        description = "It bounces."
        shape = { kind = "bolt", range = 7, bounces = true, min_range = 2 }
        effects = [{ kind = "damage", dice = 1 }]
    """)
    content = load_content(tmp_path)
    play = Playthrough(content, Arena("@ m m"), 0)
    view = view_of(play.world, play.hero)
    assert best_aim(view.board, view.hero, content.spells["skip"], 0) == (0, 2)
