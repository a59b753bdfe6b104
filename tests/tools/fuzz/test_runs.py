import pytest

from crawl_py.content.loading import load_content
from crawl_py.crawl.components import Conjured, Mana
from crawl_py.crawl.magic.aiming import best_aim
from crawl_py.crawl.making_views import view_of
from crawl_py.crawl.scenes.script import CastSpell, Walk
from crawl_py.geometry.point import COMPASS
from crawl_py.tools.fuzz.arena import Arena
from crawl_py.tools.fuzz.cases import Outfit, Run
from crawl_py.tools.fuzz.probes import with_probes
from crawl_py.tools.fuzz.runs import Playthrough, judge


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


@pytest.mark.parametrize(
    ("picture", "seed", "spell", "ways"),
    [
        pytest.param("... i@. .mm", 0, "probe-shell", "nw", id="an unseen foe stops the missile"),
        pytest.param(".. .@ .m", 130, "probe-warp", "nw", id="its new form lunges"),
        pytest.param(".m .@ i.", 0, "lightning-spire", "w s", id="an ally casts after a bump"),
    ],
)
def test_what_others_do_is_no_fault_of_a_stride(picture, seed, spell, ways):
    steps = tuple(CastSpell(spell, None, False, COMPASS[way]) for way in ways.split())
    run = Run(Arena(picture, seed=seed), 0, steps, Outfit(spell=spell))
    assert judge(with_probes(), run) is None


def test_the_oracle_agrees_that_one_drain_may_leave_nothing_for_the_next():
    casts = (CastSpell("probe-leech", None, only_preview=False),) * 2
    assert judge(with_probes(), Run(Arena(".c @. w."), 0, casts)) is None


def test_a_summons_that_goes_with_its_summoner_is_as_good_as_killed():
    play = Playthrough(with_probes(), Arena("@ww"), 0)
    summoner, summons = (play.world.level.bodies[x, 0] for x in (1, 2))
    play.world.entities.put(summons, Conjured(summoner))
    play.referee.state.creatures[summons].owner = summoner
    play.take(CastSpell("probe-cull", None, only_preview=False))
    assert list(play.world.level.bodies.values()) == [play.hero]


def test_the_oracle_knows_that_a_stride_renews_a_spriggans_hiding():
    stride = CastSpell("probe-warp", None, False, COMPASS["nw"])
    arena = Arena("... .@. ...", species="spriggan")
    assert judge(with_probes(), Run(arena, 0, (Walk(COMPASS["se"]), stride, stride))) is None
