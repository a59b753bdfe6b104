"""Each species' way of moving or casting, as its rule words it."""

import pytest

from crawl_py.api import Cast, Game, Move, Point, Setup
from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.crawl.assist.routes import path_to
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.messages.logfile_fields import common_fields
from crawl_py.crawl.screens.new_game import PartialSetup, ask
from crawl_py.engine.components import Health
from crawl_py.engine.events import Refused
from crawl_py.engine.features import Corpse
from tests.stage import field, run, staged
from tests.ui.seat import Seat, in_scene

CONTENT = load_content()
NORTH, EAST = Point(0, -1), Point(1, 0)
STRIDE = "cast crossfire step n"


def player(species, **keys):
    return {"player": {"species": species, "spells": ["crossfire"], **keys}}


def stride(game, step=NORTH):
    return game.do(Cast(game.hero, "crossfire", forced=True, step=step))


def test_there_are_twelve_and_all_but_humans_have_a_rule():
    assert len(CONTENT.species) == 12 and len(CONTENT.backgrounds) == 16
    assert [each.id for each in CONTENT.species.values() if not each.rule] == ["human"]


def test_each_has_its_own_abbreviation():
    pairs = zip([*CONTENT.species] * 2, CONTENT.backgrounds, strict=False)
    games = (Game.fight(Setup(species=s, background=b), "D:1", foes=1) for s, b in pairs)
    chars = [common_fields(game.view, game.chronicle)["char"] for game in games]
    assert (len({c[:2] for c in chars}), len({c[2:] for c in chars})) == (12, 16)


@pytest.mark.parametrize(
    ("species", "struck"), [("human", ""), ("minotaur", "a"), ("tengu", "b"), ("draconian", "cd")]
)
def test_horns_wings_and_tail_strike_after_a_stride_but_not_a_step(species, struck):
    picture = field(9, a=(0, -2), b=(1, -1), c=(-1, 1), d=(0, 1), e=(-1, 0))
    log = run(picture, STRIDE, **player(species))
    assert log.hurt(cause="melee") == struck
    assert log.actor("b")["at"] == [6 if species == "tengu" else 5, 3]
    assert not run(picture, "move n", **player(species)).hurt()


@pytest.mark.parametrize(
    ("species", "ground"), [("merfolk", "shallow-water"), ("gargoyle", "stone-shell")]
)
def test_a_stride_leaves_ground_for_a_time(species, ground):
    game = staged(field(5), **player(species))
    stride(game)
    assert game.view.grid[Point(2, 2)].id == ground
    for _ in range(5):
        game.do(game.options()[0].command)
    assert game.view.grid[Point(2, 2)].id == "floor"


def test_a_gargoyles_shell_stops_a_lunge_in_a_corridor():
    def lunges(species):
        foe = {"monster": "chaser", "traits": ["lunges"]}
        log = run("#.#\n#@#\n#a#", "cast stone-teeth step n", player={"species": species}, a=foe)
        return bool(log.of("move", actor="a", gait="leap"))

    assert (lunges("human"), lunges("gargoyle")) == (True, False)


def test_a_troll_feeds_once_on_the_corpse_that_it_strides_onto():
    game = staged(field(5), **player("troll", hp=100))
    game.world.entities.put(game.hero, Health(50, 100))
    game.world.level.corpses[Point(2, 1)] = Corpse("rat", 1000)
    stride(game)
    assert game.view.hero.hp == 60 and not game.world.level.corpses


def test_a_spriggan_hides_only_with_no_foe_beside_it():
    def hides(picture):
        logs = (run(picture, STRIDE, seed=seed, **player("spriggan")) for seed in range(12))
        return any(each.get("status") == "hidden" for log in logs for each in log)

    assert hides(field(7, a=(0, -3))) and not hides(field(7, a=(0, -2)))


@pytest.mark.parametrize(
    ("species", "picture", "step", "aut"),
    [
        ("naga", "..\n@.", EAST, 14),
        ("naga", "..\n@.", Point(1, -1), 9),
        ("merfolk", "@~", EAST, 6),
        ("merfolk", "@.", EAST, 10),
    ],
)
def test_the_time_of_a_step_and_of_its_stride(species, picture, step, aut):
    walker, strider = (staged(picture, **player(species)) for _ in range(2))
    walker.do(Move(walker.hero, step))
    stride(strider, step)
    assert (walker.view.time, strider.view.time) == (aut, aut + 4)


@pytest.mark.parametrize(
    ("picture", "step", "aut"),
    [("@.a", None, 7), ("@a.", None, 13), ("@..a", EAST, 11), ("@.a", EAST, 17)],
)
def test_an_elf_is_quick_only_away_from_foes(picture, step, aut):
    game = staged(picture, **player("deep-elf"))
    (shown,) = (
        o.aut for o in game.options() if isinstance(o.command, Cast) and o.command.step == step
    )
    stride(game, step)
    assert shown == game.view.time == aut


def test_a_djinni_pays_three_hp_for_each_mp_that_it_lacks_but_never_its_last():
    game = staged("@.a", **player("djinni", mp=1, hp=15))
    stride(game, None)
    assert (game.view.mp, game.view.hero.hp) == (0, 9)
    assert stride(game, None) == [
        Refused("Crossfire takes 9 HP, which would kill you. Heal first.", time=10)
    ]


def test_a_barachi_hops_over_a_foe_but_cannot_stride_one_cell():
    game = staged(field(7, a=(0, -1)), **player("barachi"))
    assert isinstance(stride(game, EAST)[0], Refused)
    stride(game, Point(0, -2))
    assert game.view.hero.at == Point(3, 1)


@pytest.mark.parametrize(
    ("species", "keys", "words"),
    [
        ("minotaur", {}, "You gore 1."),
        ("merfolk", {}, "Leaves shallow water."),
        ("djinni", {"mp": 1}, "Crossfire (6 HP, 0% fail)"),
    ],
)
def test_the_preview_tells_of_it(home, species, keys, words):
    assert words in in_scene(home, field(7, a=(0, -2)), **player(species, **keys)).type("zak")


def test_creation_fits_one_page_and_tells_each_rule(home):
    seat = Seat(home, lambda app: ask(app, PartialSetup(seed=1)))
    assert "page 1" not in seat.text
    for background in CONTENT.backgrounds.values():
        assert background.description in " ".join(seat.text.split())
        seat.type("\x1b[B")
    seat.type("S")
    for species in CONTENT.species.values():
        assert species.description in seat.text and species.rule in " ".join(seat.text.split())
        seat.type("\x1b[B")


def test_the_bot_gores_when_it_can():
    def step(species):
        picture = field(9, a=(0, -2), b=(3, -1))
        return Bot().choose(staged(picture, **player(species, damage=1)).view).step

    assert step("minotaur") == NORTH != step("human")


@pytest.mark.parametrize(
    ("species", "crosses"), [("human", False), ("barachi", True), ("tengu", True)]
)
def test_travel_crosses_deep_water_only_for_those_born_to_it(species, crosses):
    view = staged("@__.", **player(species)).view
    assert bool(path_to(view, [Point(3, 0)])) == crosses


def test_a_faulty_rule_is_located(tmp_path):
    (tmp_path / "species.toml").write_text(
        '[slug]\ndescription = "Wet."\nfollow_through.leaves = { terrain = "floor", turns = 0 }\n'
    )
    with pytest.raises(FileError, match=r"species.toml:3: .*leaves.turns: is always 0"):
        load_content(tmp_path)
