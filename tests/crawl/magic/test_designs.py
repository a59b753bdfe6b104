"""The workshop's designs, and the parts that they are made of. Outcomes are worked out by hand."""

import re
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from crawl_py.api import Answer, Cast, Move, Wait
from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.assist.step_hints import Footwork, hint_for
from crawl_py.crawl.assist.wounds import magic_wounds
from crawl_py.crawl.bot.cast_value import worth_of
from crawl_py.crawl.components import Mana
from crawl_py.crawl.magic.resolving import release_spell
from crawl_py.crawl.messages.diagrams import diagram
from crawl_py.crawl.messages.spell_numbers import facts
from crawl_py.crawl.screens.targeting.consequences import after_kills
from crawl_py.engine.components import Health
from crawl_py.engine.event_log import log_record
from crawl_py.engine.step import step
from crawl_py.geometry.point import Point
from tests.crawl.magic.workshop import DESIGNS, FOLDER, run, seated, staged, trial, wounds
from tests.stage import ALLY, CHASER, INVISIBLE, Log, field

TEN = {"damage": 10, "spells": ["falling-star", "far-lance"]}
HIT = {"kind": "damage", "dice": 10}
ARMED = {"monster": "rat", "hp": 99, "ac": 0}  # A harmless foe gives no echo.
EAST, WEST = Point(1, 0), Point(-1, 0)


def cast(picture, line, *more, **legend):
    """The preview, and the log. Each `damage` does 10."""
    player = TEN | {"spells": [line.split()[0]]}
    log = run(picture, f"preview {line}", f"cast {line}", *more, player=player, **legend)
    return log.of("preview")[0], log


def smite(**keys):
    return trial({"kind": "smite", "range": 5, **keys}, HIT)


def test_the_manual_shows_each_design_as_it_is_tested():
    page = (Path(__file__).parents[3] / "docs/workshop.md").read_text()
    shown = "\n".join(re.findall(r"```toml\n(\[.*?)```", page, re.DOTALL))
    assert shown == (FOLDER / "spells.toml").read_text()


def test_the_knights_burst_hits_only_a_knights_move_away():
    _, log = cast(field(7, a=(1, 2), b=(-2, -1), c=(1, 1), d=(2, 0), e=(2, 2)), "knights-burst")
    assert wounds(log) == {"a": 10, "b": 10}


def test_the_tee_turns_with_the_aim():
    picture = field(7, a=(1, 0), b=(2, 0), c=(2, 1), d=(0, -1))
    assert wounds(cast(picture, "cleaving-tee at 6,3")[1]) == {"a": 10, "b": 15, "c": 5}
    assert wounds(cast(picture, "cleaving-tee at 3,0")[1]) == {"d": 10}


@pytest.mark.parametrize(
    ("aim", "cells"),
    [
        ((7, 4), {(7, 2), (7, 3), (7, 4), (7, 5), (7, 6)}),
        ((4, 2), {(2, 2), (3, 2), (4, 2), (5, 2), (6, 2)}),
        ((6, 2), {(5, 1), (6, 2), (7, 3)}),
        ((5, 4), set()),
    ],
)
def test_the_wall_of_fire_lies_across_the_aim_and_not_beside_its_caster(aim, cells):
    game = staged(field(9))
    game.do(Cast(game.hero, "wall-of-fire", Point(*aim), forced=True))
    assert game.view.clouds == dict.fromkeys(cells, "flame")


def test_the_lance_runs_through_the_near_to_the_farthest_in_range():
    picture = field(15, a=(2, 0), b=(5, 0), c=(0, 4), d=(-7, 0), e=(0, -6))
    preview, log = cast(picture, "far-lance", a=ARMED, b=ARMED, e=INVISIBLE)
    assert preview["aim"] == [12, 7] and preview["echo"] == 1
    assert wounds(log) == {"a": 10, "b": 10}


def test_a_stride_steers_magic_that_aims_itself():
    picture = field(13, a=(4, 0), b=(-3, 0))
    assert cast(picture, "far-lance")[1].hurt() == "a"
    assert cast(picture, "far-lance step e")[1].hurt() == "b"


def test_a_foe_that_a_stride_brings_into_view_does_not_draw_the_aim():
    preview, log = cast("a.@#####\n.......b", "far-lance step s")
    assert not staged("a.@#####\n.......b").view.foes[1:]
    assert (preview["targets"], log.hurt()) == (["a"], "a")


@pytest.mark.parametrize("target", ["nearest", "farthest", "densest"])
def test_a_tie_goes_to_least_hp_then_north_then_west(target):
    picture, content = field(9, a=(3, 3), b=(3, -3), c=(-3, -3)), smite(target=target)
    assert cast(picture, "trial", content=content)[1].hurt() == "c"
    assert cast(picture, "trial", content=content, a={"hp": 50})[1].hurt() == "a"


def test_it_aims_past_the_immune_and_is_refused_with_nobody_in_range():
    fire = HIT | {"element": "poison"}
    content = trial({"kind": "smite", "range": 3, "target": "nearest"}, fire)
    zombie = {"monster": "zombie"}
    assert cast("@a.b", "trial", content=content, a=zombie)[0]["targets"] == ["b"]
    log = cast("@...a", "trial", content=content)[1]
    assert log.of("refused", reason="No foe that it could affect is in range. Get nearer to one.")


def test_the_eruption_finds_the_thickest_group_and_sums_its_two_wounds(home):
    picture = field(13, a=(2, 0), b=(-4, 0), c=(-5, 0), d=(-6, 1), e=(1, 0), f=(1, 1))
    # Around a are e and f, and around c are b and d: three each, so the nearer wins.
    assert wounds(cast(picture, "eruption")[1]) == dict.fromkeys("aef", 20)
    assert cast(picture, "eruption", f=ALLY)[1].hurt() == "bcd"
    text = seated(home, staged(picture, player={"spells": ["eruption"]})).type("za")
    assert "Hits 3 dummies (3-20 each); aims at dummy, 2 east." in text


def test_a_missile_flies_over_all_within_its_min_range():
    content = trial({"kind": "bolt", "range": 6, "min_range": 3}, HIT)
    assert cast("@ab.cd", "trial at 4,0", content=content)[1].hurt() == "c"
    problem = cast("@ab.cd", "trial at 2,0", content=content)[0]["problem"]
    assert problem == "That is too close. Aim further off."


def test_implosion_hits_those_whom_it_has_pulled_beside_its_caster():
    # a lands beside the hero. b stops behind a, and c is two short. d stays, and e is out of range.
    picture = field(11, a=(3, 0), b=(4, 0), c=(0, -4), d=(-1, 0), e=(0, 5), f=(-3, 3))
    preview, log = cast(picture, "implosion", **dict.fromkeys("abcdf", ARMED))
    landings = {"a": [6, 5], "b": [7, 5], "c": [5, 3], "f": [4, 6]}
    assert dict(preview["landings"]) == landings
    assert {move["actor"]: move["to"] for move in log.of("move", gait="pull")} == landings
    assert (sorted(preview["targets"]), preview["echo"]) == (["a", "d", "f"], 2)
    assert wounds(Log(log.of("damage", source="@"))) == dict.fromkeys("adf", 10)


def test_a_pull_moves_no_friend_and_nobody_rooted_or_into_deep_water():
    game = staged("a..@..b\n.......\n...c...", a=ALLY, c={"traits": ["stationary"]})
    game.world.level.grid[Point(5, 0)] = "deep-water"
    log = Log(map(log_record, game.do(Cast(game.hero, "implosion", forced=True))))
    assert log.of("cast") and not log.of("move", gait="pull")


def test_an_unseen_foe_changes_no_preview_of_a_pull_but_is_felt():
    preview, log = cast("@ab.c", "implosion", a=INVISIBLE)
    assert preview["landings"] == [["b", [1, 0]], ["c", [2, 0]]]
    assert log.of("thwarted") and log.hurt() == "a"


def test_a_pull_toward_the_middle_gathers_foes_for_a_small_blast():
    well = {"kind": "smite", "range": 6, "radius": 2}
    pull = {"kind": "pull", "cells": 1, "toward": "middle", "shape": well}
    content = trial(well | {"radius": 1}, pull, HIT)
    preview, log = cast("@.a...b.c", "trial at 4,0", content=content)
    assert preview["landings"] == [["a", [3, 0]], ["b", [5, 0]]] and log.hurt() == "ab"
    assert cast("@.a...b.c", "trial", content=content)[1].hurt() == "ab"


def test_the_preview_draws_the_pulled_where_they_land_and_digits_are_facts(home):
    picture = field(11, a=(3, 0), b=(-4, 0))
    seat = seated(home, staged(picture, player={"spells": ["implosion"]}, a=CHASER, b=CHASER))
    text = seat.type("za")
    assert "pulls 2" in text and "can strike" in text
    assert [seat.cell(dx).data for dx in (-2, -1, 4)] == ["b", "1", ","]
    for way, (dx, dy) in {"n": (0, -1), "w": (-1, 0), "se": (1, 1)}.items():
        hurt = cast(picture, f"implosion step {way}")[1].hurt()
        assert seat.cell(dx, dy).data == str(len(hurt))


def test_a_foe_that_will_be_pulled_is_not_said_to_lunge(home):
    picture = field(9, a=(-3, -2))
    game = staged(picture, player={"spells": ["implosion"]}, a={"monster": "orc"})
    text = seated(home, game).type("za", "l")
    assert "pulls 1" in text and "orc can strike" in text


def test_stages_add_up_on_one_who_is_in_both_and_one_may_work_on_the_caster(home):
    ring = {"kind": "annulus", "outer": 2}
    haste = {"kind": "inflict", "status": "might", "turns": 5, "shape": {"kind": "caster"}}
    content = trial(ring | {"outer": 1}, HIT, HIT | {"shape": ring}, haste)
    assert wounds(cast("b.@a", "trial", content=content)[1]) == {"a": 20, "b": 10}
    game = staged("b.@a", content=content, player={"spells": ["trial"]}, a={"hp": 20})
    text = seated(home, game).type("za")
    assert "(10-20" in text and "Surely kills dummy." in text
    option = next(Options(game.view).casts(content.spells["trial"]))
    assert sorted(option.harm.values()) == [10, 20]
    game.do(option.command)
    assert game.view.hero.statuses == ("might",)


def test_the_star_falls_after_two_more_turns_on_the_cells_that_it_marked():
    picture = field(11, a=(3, 0), b=(4, 0), c=(4, 1), d=(5, 0))
    _, log = cast(picture, "falling-star at 8,5", "move w", "reload", "wait", "wait 3")
    assert wounds(log) == {"a": 15, "b": 10, "c": 5}
    assert {(hit["step"], hit["time"]) for hit in log.of("damage")} == {(4, 30)}


def test_a_charge_hits_whoever_has_come_and_misses_whoever_has_left():
    # Each chaser walks two cells before the fall: a from 5 to 3, and b from 7 to 5.
    _, log = cast("@....a.b", "falling-star at 5,0", "wait 2", a=CHASER, b=CHASER)
    assert wounds(log) == {"b": 15}


def test_a_charge_is_lost_on_the_stairs():
    log = run("@>..a", "move e", "cast falling-star at 4,0", "descend", "ascend", "wait 4")
    assert log.of("cast") and len(log.of("travelled")) == 2 and not log.of("flared")


def test_a_hero_is_asked_before_entering_a_charge_and_is_hit_only_after_a_yes():
    game = staged("@....", player=TEN)
    game.do(Cast(game.hero, "falling-star", Point(2, 0), forced=True))
    assert game.view.marked == {(1, 0), (2, 0), (3, 0)} and not game.view.marked_by_foes
    assert [option.unsafe for option in Options(game.view).moves()] == [False, True]
    game.do(Move(game.hero, EAST))
    assert game.view.question == "Really move into the blast of your falling star?"
    game.do(Answer(game.hero, yes=True))
    before = game.view.hero.hp
    game.do(Wait(game.hero))
    assert (before - game.view.hero.hp, game.view.charges) == (10, ())


def test_a_charge_that_cannot_hurt_its_caster_is_not_unsafe_and_has_no_echo():
    content = trial({"kind": "annulus", "outer": 2}, HIT, charge=1, level=3, spares_allies=True)
    game = staged("ab@.", content=content)
    game.world.entities.put(game.hero, Mana(9, 9))
    game.do(Cast(game.hero, "trial"))
    assert game.view.charges and not game.view.marked
    game.do(Move(game.hero, EAST))
    assert [foe.max_hp - foe.hp for foe in game.view.foes] == [10, 10] and game.view.mp == 6


def test_the_marks_of_a_charge_give_no_unseen_foe_away():
    content = trial({"kind": "bolt", "range": 4}, HIT, charge=1)
    preview, log = cast("@.a.b", "trial", "wait", content=content, a=INVISIBLE)
    assert log.of("cast")[0]["cells"] == preview["cells"] == [[1, 0], [2, 0], [3, 0], [4, 0]]
    assert not log.of("thwarted") and log.hurt() == "ab"


@pytest.mark.parametrize(("answer", "taken"), [("stay", 15), ("leave", 0), ("kill", 0)])
def test_a_monsters_charge_is_a_foes_mark_and_dies_with_it(answer, taken):
    game = staged("..@..a", player=TEN)
    world, foe, full = game.world, game.view.foes[0].id, game.view.hero.hp
    star = game.world.content.spells["falling-star"]
    release_spell(world, foe, star, 50, world.at(game.hero))
    world.entities.put(foe, Health(1, 1))
    game.do(Wait(game.hero))
    assert game.view.marked_by_foes == {(1, 0), (2, 0), (3, 0)}
    commands = {
        "stay": [Wait(game.hero)] * 2,
        "leave": [Move(game.hero, WEST)] * 2,
        "kill": [Cast(game.hero, "far-lance"), Wait(game.hero)],
    }
    for command in commands[answer]:
        game.do(command)
    assert (full - game.view.hero.hp, game.view.marked) == (taken, frozenset())


def test_own_marks_are_drawn_apart_from_a_foes_and_told_of(home):
    seat = seated(home, staged(field(9, a=(3, 0)), player={"spells": ["falling-star"]}))
    assert "if still there (6-60, 100%); strongly; falls after 2 more turns" in seat.type("za")
    text = seat.type("f")
    assert "You begin to charge" in text and "Charge 2" in text
    assert [seat.cell(2, dy).data for dy in (-1, 0, 1)] == [":", "*", ":"]
    assert seat.cell(2).bg == seat.cell(3).bg != seat.cell(1).bg
    assert "Marked for falling star, due within 2 turns" in seat.type("x", "ll")
    assert "falls on the marked cells!" in seat.type("x", ".", ".")


def test_the_bot_values_a_charge_by_whether_its_victim_will_stay():
    def worth(**foe):
        view = staged("@...a", player=TEN, a={"hp": 100, **foe}).view
        return worth_of(view, next(Options(view).casts(view.content.spells["falling-star"])))

    # 15 HP, at four fifths for two turns' delay; a walker is there one time in four.
    assert (worth(traits=["stationary"]), worth(**CHASER)) == (1200, 300)


def test_descriptions_give_the_aim_the_stages_and_the_charge():
    def told(name):
        spell = DESIGNS.spells[name]
        return " ".join(facts(DESIGNS, spell, 50, spell.shape.reach(50)))

    assert "Range 2 to 6. It covers all within 1 of the aim." in told("eruption")
    assert "It aims itself at the farthest foe" in told("far-lance")
    assert "2 cells toward you. Stage 2: It covers distance 1. Damage 3-18." in told("implosion")
    assert "falls on them after 2 more turns" in told("falling-star")
    assert diagram(DESIGNS, DESIGNS.spells["far-lance"], 50) == ["@M****M."]
    narrow = evolve(DESIGNS.spells["implosion"].effects[0].shape, outer=1)
    small = evolve(DESIGNS.spells["implosion"].stages[0], shape=narrow)
    assert diagram(DESIGNS, small, 50)[2] == ".,@,."


RING = {"kind": "annulus", "outer": 4}
WELL = {"kind": "smite", "range": 5, "radius": 2}
PULL = {"kind": "pull", "cells": 2}
COMBINED = {
    "implosion": (RING | {"outer": 2}, PULL | {"shape": RING}, HIT),
    "well": (WELL | {"target": "densest"}, PULL | {"toward": "middle"}, HIT | {"shape": RING}),
    "harpoon": (
        {"kind": "bolt", "range": 6, "min_range": 2, "target": "farthest"},
        PULL,
        HIT | {"shape": {"kind": "chain", "arcs": 1}},
    ),
    "rake": (
        {"kind": "pattern", "aim": "direction", "rows": ["oXo", ".@."]},
        PULL | {"shape": {"kind": "cone", "range": 4}},
        HIT | {"dice": 20},
    ),
}


@pytest.mark.parametrize("name", COMBINED)
def test_on_any_ground_a_cast_does_what_its_preview_showed(name):
    content, rng, moved = trial(*COMBINED[name], spares_allies=True), Random(name), 0
    for _ in range(25):
        cells = rng.choices(".#", [6, 1], k=81)
        for letter, index in zip("abcdefg", rng.sample(range(81), 7), strict=True):
            cells[index] = letter
        cells[40] = "@"
        picture = "\n".join("".join(cells[row : row + 9]) for row in range(0, 81, 9))
        game = staged(picture, content=content, g=ALLY, f={"traits": ["stationary"]})
        options, known = Options(game.view), {f.id: f.label for f in game.view.board.figures}
        footings = {footing.step: footing for footing in (options.here, *options.strides)}
        for option in options.casts(content.spells["trial"]):
            command, world = option.command, game.world.copy()
            in_sight = world.level.grid.outlook(option.to).seen
            finds_more = any(
                c in in_sight and b not in known for c, b in world.level.bodies.items()
            )
            is_sure = options.is_sure(
                footings[command.step], option.magic, 50, command.aim, option.outcome
            )
            if is_sure and not finds_more:
                log = Log(map(log_record, step(world, command)))
                shown = {foe.label: list(cell) for foe, cell in option.outcome.landings}
                assert {move["actor"]: move["to"] for move in log.of("move", gait="pull")} == shown
                assert wounds(log) == {known[foe]: hp for foe, hp in option.harm.items()}, picture
                moved += len(shown)
    assert moved > 20


def swarm(home, picture, count, **legend):
    content = trial({"kind": "wisps", "count": count, "steps": 9}, HIT)
    return seated(home, staged(picture, content=content, player={"spells": ["trial"]}, **legend))


@pytest.mark.parametrize(("count", "words"), [(2, "twice"), (3, "3 times"), (5, "5 times")])
def test_the_preview_counts_every_wisp_toward_a_kill(home, count, words):
    picture = "......\n.@...a\n......"
    assert "kills" not in swarm(home, picture, count, a={"hp": 10 * count + 1}).type("za")
    seat = swarm(home, picture, count, a={"hp": 10 * count})
    text = seat.type("za")
    assert f"Hits dummy {words} (10)." in text and "Surely kills dummy." in text
    seat.type("f")
    assert not seat.game.view.foes


def test_three_wisps_on_one_foe_and_one_on_another_are_not_two_on_each(home):
    picture = "####...\nb..@..a\n####..."
    text = swarm(home, picture, 4, b=ARMED).type("za")
    assert "dummy hit 3 times" in text and "twice" not in text


def test_a_kills_odds_are_given_up_before_its_names():
    player = {"spells": ["starburst"], "damage": "9+1d8"}
    game = staged("a.@.b", player=player, a={"hp": 12}, b=ARMED | {"hp": 11})
    spell = game.view.content.spells["starburst"]
    hurt = magic_wounds(spell, 50, hint_for(Footwork(game.view, None).now, spell, 50))
    rows = [after_kills(width, hurt, lambda _: ("", "white"))[0] for width in (35, 34, 25)]
    assert rows == [
        "Probably kills dummy, rat (75-88%).",
        "Probably kills dummy, rat.",
        "Probably kills 2 foes.",
    ]


def test_a_scene_with_an_empty_list_of_spells_gives_none():
    assert "far-lance" in staged("@a").view.book.memorised.values()
    assert not staged("@a", player={"spells": []}).view.book.memorised
    assert run("@a", "cast far-lance", player={"spells": []}).of("refused")
