"""Each family of weapon steps and strikes in its own way."""

import pytest

from crawl_py.api import Move, Point, Technique
from crawl_py.content.loading import load_content
from crawl_py.crawl.events import Thwarted
from crawl_py.engine.components import Stats
from crawl_py.engine.events import Damaged
from crawl_py.engine.statuses import give_status
from tests.stage import ALLY, INVISIBLE, field, run, staged

CONTENT = load_content()


def technique(weapon, picture, way="n", **kwargs):
    return run(picture, f"technique {way}", player={"weapon": weapon}, **kwargs)


def test_every_family_of_weapon_has_a_technique():
    skills = {kind.weapon.skill for kind in CONTENT.items.values() if kind.weapon}
    assert skills == set(CONTENT.techniques)


@pytest.mark.parametrize(
    ("weapon", "struck", "spared"),
    [  # Offsets from where the hero stands before a step north.
        ("dagger", {"a": (1, 0)}, (0, -2)),  # It slips past.
        ("long sword", {"a": (1, -1)}, (0, -2)),  # It circles.
        ("war axe", {"a": (1, -1), "b": (-1, -1)}, (0, 1)),  # It sweeps both sides.
        ("mace", {"a": (0, -2)}, (0, 1)),
        ("spear", {"a": (0, -3)}, (0, 1)),  # It lunges.
        ("shortbow", {"a": (0, 1), "b": (0, 2)}, (0, -2)),  # It shoots on a backstep.
    ],
)
@pytest.mark.parametrize("way", ["n", "e", "s", "w"])
def test_a_technique_steps_and_never_misses(weapon, struck, spared, way):
    placed = struck | {"z": spared}
    for _ in range("nesw".index(way)):
        placed = {letter: (-y, x) for letter, (x, y) in placed.items()}
    log = technique(weapon, field(13, **placed), way, **{k: {"ev": 1000} for k in placed})
    assert log.hurt() == "".join(struck) and log.state["time"] == 13
    assert log.of("move", actor="@")[0]["to"] == log.actor("@")["at"] != [6, 6]


def strength_of_a_cut(picture, status=None, **legend):
    """Against foe `a`, which a step north leaves on a strong cell. By its hardest blow."""

    def blow(seed):
        game = staged(picture, seed=seed, player={"weapon": "long sword"}, **legend)
        foe = min(game.view.foes, key=lambda foe: foe.at.y)
        if status:
            give_status(game.world, foe.id, status, 9)
        events = game.do(Technique(game.hero, Point(0, -1)))
        return next(e.amount for e in events if isinstance(e, Damaged) and e.target.id == foe.id)

    hero = staged(picture, player={"weapon": "long sword"}).view.hero
    return round(2 * max(map(blow, range(60))) / hero.stats.blows[0].damage) * 50


def test_a_foe_caught_alone_parries_half():
    assert strength_of_a_cut("a.\n.@") == 50


def test_nobody_parries_in_company():
    assert strength_of_a_cut("a.\nb@") == 150


def test_an_unseen_companion_does_not_change_what_was_previewed():
    assert strength_of_a_cut("a.\nb@", b=INVISIBLE) == 50


@pytest.mark.parametrize("status", ["overbalanced", "exposed"])
def test_a_foe_off_its_guard_cannot_parry(status):
    assert strength_of_a_cut("a.\n.@", status) == 150


def test_a_wary_foe_parries_even_in_company():
    assert strength_of_a_cut("a.\nb@", "wary") == 50


def test_veterans_struck_together_cannot_dodge_for_three_turns():
    def after_a_cut(picture, hd=6):
        dodger = {"ev": 1000, "hp": 900}
        game = staged(picture, player={"weapon": "long sword"}, a=dodger, b=dodger)
        for foe in game.view.foes:
            game.world.entities.change(foe.id, Stats, hd=hd)
        game.do(Technique(game.hero, Point(0, -1)))
        return game

    assert [foe.stats.ev for foe in after_a_cut("a.\n.@\nb.").view.foes] == [1000, 1000]
    assert [foe.stats.ev for foe in after_a_cut("a.\nb@", hd=5).view.foes] == [1000, 1000]
    game = after_a_cut("a.\nb@")
    for _ in range(2):  # The cut itself took 1.3 turns.
        assert [(foe.statuses, foe.stats.ev) for foe in game.view.foes] == [(("wary",), 0)] * 2
        events = game.do(Move(game.hero, Point(-1, 0)))
        assert any(isinstance(event, Damaged) for event in events)
    assert [foe.stats.ev for foe in game.view.foes] == [1000, 1000]


def test_a_mace_drives_its_victim_back():
    log = technique("mace", "@.a....", "e")
    assert log.actor("a")["at"] == [2 + CONTENT.techniques["maces"].knockback, 0] != [2, 0]


def test_a_technique_spares_allies():
    assert technique("war axe", "a.b\n.@.", b=ALLY).hurt() == "a"


@pytest.mark.parametrize(
    ("weapon", "picture", "cause"),
    [(None, "a.\n.@", "weapon"), ("war axe", ".\n@", "no foe"), ("war axe", "a#\n.@", "way")],
)
def test_a_useless_technique_is_refused_for_free(weapon, picture, cause):
    log = run(picture, "technique n", player={"weapon": weapon} if weapon else {})
    assert cause in log.of("refused")[0]["reason"] and log.state["time"] == 0


def test_the_held_have_no_technique():
    game = staged("a.\n.@", player={"weapon": "war axe"})
    give_status(game.world, game.hero, "webbed", 9)
    assert "held" in game.do(Technique(game.hero, Point(0, -1)))[-1].reason


def test_a_technique_into_the_unseen_is_a_bump():
    game = staged("ab\n.@", player={"weapon": "war axe"}, b=INVISIBLE)
    (bump,) = game.do(Technique(game.hero, Point(0, -1)))
    assert isinstance(bump, Thwarted) and game.view.hero.at == Point(1, 1)
