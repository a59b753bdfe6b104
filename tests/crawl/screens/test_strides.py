"""Strides and techniques as a player sees them, at 80x24 and without colour."""

import re

import pytest

from crawl_py.content.brains import MARKED_ATTACKS
from crawl_py.content.loading import load_content
from crawl_py.core.rng import Rng
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.events import TechniqueUsed
from crawl_py.crawl.messages.diagrams import diagram
from crawl_py.crawl.screens.info.descriptions import MARKS
from crawl_py.crawl.screens.map.animation import frames_for
from crawl_py.crawl.screens.new_game import show_game
from crawl_py.engine.creatures import who
from crawl_py.geometry.point import Point
from crawl_py.ui.keys import STEPS
from crawl_py.ui.options import Options
from tests.crawl.assist.test_hint_screens import ENTER, ESC, around
from tests.crawl.rules.items.kit import wield
from tests.stage import CHASER, field, staged
from tests.ui.seat import Seat, in_game, in_scene

CROSSING = field(11, a=(1, -4), b=(4, -1), c=(-2, 2))
CONTENT = load_content()
SEAT = {"colours": "none", "unicode": False}


def caster(home, spell, picture, seat=SEAT, damage=10, **legend):
    return in_scene(home, picture, seat, player={"spells": [spell], "damage": damage}, **legend)


def fighter(home, weapon, picture, **legend):
    game = staged(picture, **legend)
    wield(game, weapon)
    return Seat(home, lambda app: show_game(app, game), **SEAT)


def wounded(seat):
    return sum(foe.hp < foe.max_hp for foe in seat.game.view.foes)


def test_each_stride_shows_its_count_and_the_best_is_underlined_and_named(home):
    seat = caster(home, "starburst", CROSSING)
    assert "Stride NE: 3 foes." in seat.type("za")
    assert around(seat) == ["113", "0@1", "101"]
    assert seat.cell(1, -1).underscore and not seat.cell(0, -1).underscore


@pytest.mark.parametrize("keys", ["uf", "klf", f"u{ENTER}", "sf"])
def test_a_direction_and_f_is_one_action_with_its_echo(home, keys):
    orc = {"monster": "orc", "hp": 99, "ac": 0, "traits": ["stationary"]}  # A dummy has no echo.
    seat = caster(home, "starburst", CROSSING, a=orc, b=orc, c=orc)
    text = seat.type("za", keys[:-1])
    assert "Stride NE: Hits 3 orcs" in text and "2 MP back. Takes 1.4 turns." in text
    text = seat.type(keys[-1])
    assert "Time: 1.4" in text and "Magic: 996/1000" in text
    assert seat.game.view.hero.at == Point(6, 4) and wounded(seat) == 3


@pytest.mark.parametrize("back", [".", "5", "b"])
def test_the_ghost_goes_back_for_free(home, back):
    seat = caster(home, "starburst", CROSSING)
    before = seat.type("za")
    assert ". stands" in seat.type("u")
    assert seat.type(back) == before


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("spell", ["hailstorm", "flame-fan", "glaciate", "static-discharge"])
def test_a_digit_is_the_number_of_foes_that_the_stride_wounds(home, spell, seed):
    rng = Rng(seed)
    cells = [(x, y) for x in range(-3, 4) for y in range(-3, 4) if max(abs(x), abs(y)) > 1]
    picture = field(9, **dict(zip("abcde", rng.shuffled(cells), strict=False)))
    seat, key = caster(home, spell, picture), rng.choice("hjklyubn")
    seat.type("Za")
    digit = int(seat.cell(*STEPS[key]).data)
    seat.type(key, "f")
    assert wounded(seat) == digit


def test_the_preview_opens_when_only_a_stride_hits_and_f_alone_wastes_nothing(home):
    seat = caster(home, "hailstorm", ".@a")
    assert "Stride W: 1 foe." in seat.type("za")
    assert "That would hurt no foe." in seat.type("f") and seat.game.turn == 0
    seat.type("hf")
    assert wounded(seat) == 1


@pytest.mark.parametrize(("key", "reason"), [("h", "wall is in the way"), ("l", "dummy is in the")])
def test_a_refused_stride_says_why_and_is_not_cast_standing(home, key, reason):
    seat = caster(home, "starburst", "#@a")
    assert reason in seat.type(f"za{key}f") and seat.game.turn == 0
    seat.type("f")
    assert wounded(seat) == 1


def test_a_shape_turns_and_starts_at_its_best_after_each_move(home):
    seat = caster(home, "glaciate", field(9, a=(3, 0)))
    assert "Hits dummy" in seat.type("za")
    assert "Hits no foe" in seat.type("++++")
    assert "Hits dummy" in seat.type("----")
    assert "Stride W: Hits dummy" in seat.type("++++", "h")


def test_a_count_that_an_unseen_wall_could_change_is_a_question_mark(home):
    seat = caster(home, "starburst", "......\n.....a\n.@....\n......")
    play, seen = seat.app.screens[-1], seat.game.view.grid
    assert seat.type("za") and seat.cell(0, -1).data == "1"
    seat.type(ESC)
    seen[Point(3, 1)] = "unseen"
    assert play.view.grid[Point(3, 1)].id == "unseen"
    seat.type("za")
    assert seat.cell(0, -1).data == "?"
    assert "if no unseen wall stops it" in seat.type("k")


def test_a_weak_cell_has_its_own_glyph_and_half_the_damage(home):
    seat = caster(home, "starburst", "...@a")
    assert "Hits dummy (5); weakly." in seat.type("za")
    seat = caster(home, "starburst", field(9, a=(0, 3)))
    seat.type("Za", "j")
    assert [seat.cell(dx, 1).data for dx in (0, 1, 2)] == ["@", ":", "*"]


@pytest.mark.parametrize(
    ("foe", "damage", "words"),
    [
        ({"hp": 10}, 10, "Surely kills dummy."),
        ({"hp": 10, "ac": 1}, "9+1d8", "Probably kills dummy (94%)."),  # All but 1 in 8 x 2.
        ({"hp": 12}, "9+1d8", "Probably kills dummy (75%)."),
        ({"hp": 11}, 10, None),
    ],
)
def test_a_kill_is_sure_only_if_the_least_damage_kills(home, foe, damage, words):
    text = caster(home, "starburst", "@.a", damage=damage, a=foe).type("za")
    assert re.findall(r"\w+ kills dummy[^.]*\.", text) == ([words] if words else [])


@pytest.mark.parametrize(
    ("foe", "words"),
    [
        (CHASER | {"traits": ["lunges"]}, "can lunge."),
        (CHASER | {"traits": ["lunges"], "hp": 1}, "no foe in view can strike you."),
    ],
)
def test_a_lunge_is_foretold_unless_the_stride_surely_kills(home, foe, words):
    foe |= {"monster": "orc", "ac": 0, "hp": foe.get("hp", 99)}
    assert words in caster(home, "starburst", ".@a", a=foe).type("zah")


def test_two_foes_with_room_for_one_lunge_are_not_both_promised(home):
    lunger = CHASER | {"traits": ["lunges"], "monster": "orc", "hp": 99}
    seat = fighter(home, "shortbow", "###a\n..@b\n####", a=lunger, b=lunger)
    assert "2 orcs can lunge" in seat.type("vh")
    seat.type("f")
    assert sum(m.count for m in seat.game.log.messages if "lunges after" in m.text) == 1


def test_the_page_of_a_marked_cell_names_the_attack(home):
    ram = {"monster": "ram-beetle", "hp": 999}
    games = (staged(field(13, a=(4, 0)), seed=n, a=ram) for n in range(30))
    game = next(g for g in games if g.do(Wait(g.hero)) and g.view.marked)
    seat = Seat(home, lambda app: show_game(app, game), **SEAT)
    assert "meets the ram beetle's charge" in seat.type("xv")
    assert "Marked" not in seat.type(ESC, "kkv")


def test_a_marking_foes_page_says_who_is_struck_and_how_often(home):
    seat = fighter(home, "mace", "@a", a={"monster": "hobgoblin"})
    assert "strikes all in them twice." in " ".join(seat.type("xlv").split())


def test_a_weapons_page_gives_the_time_that_its_technique_takes(home):
    seat = fighter(home, "mace", "@.a")
    letter = next(k for k, item in seat.game.view.pack.items.items() if item.kind == "mace")
    assert "a quarter longer than a plain blow" in " ".join(seat.type("i", letter).split())


@pytest.mark.parametrize("words", ["s picks the best stride", "Many foes mark", "Some foes lunge"])
def test_the_help_explains_a_fighters_footwork(home, words):
    seat = fighter(home, "mace", "@.a")
    assert any(words in " ".join(seat.type(key).split()) for key in "?  ")


def test_a_marked_cell_keeps_its_digit_inverted_and_the_other_marks_stay(home):
    legend = {"a": {"monster": "ram-beetle", "hp": 999}, "player": {"spells": ["starburst"]}}
    games = (staged(field(13, a=(4, 0)), seed=n, **legend) for n in range(30))
    game = next(g for g in games if g.do(Wait(g.hero)) and g.view.marked)
    seat = Seat(home, lambda app: show_game(app, game), **SEAT)
    assert "MARKED by ram beetle" in seat.type("zal")
    seat.type(".")
    assert (seat.cell(1).data, seat.cell(2).data) == ("1", "x")
    assert [key for key in "hjklyubn" if seat.cell(*STEPS[key]).reverse] == ["h", "l"]


def test_a_wait_is_foreseen_and_w_takes_it(home):
    seat = caster(home, "hailstorm", "#@....a", a=CHASER | {"speed": 20})
    assert "Wait: 1 foe." in seat.type("Za") and "`" in seat.map_row()
    assert "Hits " in seat.type("w") and seat.game.turn == 1


def test_p_never_strides_but_names_the_stride(home):
    seat = caster(home, "hailstorm", ".@a")
    assert "A stride W would hit 1 foe" in seat.type("p") and seat.game.turn == 0


def test_the_repeat_key_previews_a_stride_afresh(home):
    seat = caster(home, "starburst", "....@.a")
    seat.type("zahf")
    assert "f casts" in seat.type("`") and seat.game.turn == 1


def test_a_screen_reader_hears_the_digits(home):
    seat = caster(home, "starburst", CROSSING, {"options": Options(screen_reader=True)})
    seat.type("za")
    assert b"Strides: northeast 3, " in seat.output


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "weapon", ["dagger", "long sword", "hand axe", "mace", "spear", "shortbow"]
)
def test_a_technique_strikes_as_many_as_its_digit_and_as_hard_as_promised(home, weapon, seed):
    seat = fighter(home, weapon, field(9, a=(1, 0), b=(-1, 1), c=(2, -2), d=(0, 3)), seed=seed)
    seat.type("v")
    digits = {key: seat.cell(*STEPS[key]).data for key in "hjkyun"}
    key = max(digits, key=digits.get)
    least, most = re.search(r"Hits .*\((\d+)-(\d+)\)", seat.type(key)).groups()
    before, start = {foe.id: foe.hp for foe in seat.game.view.foes}, seat.game.view.hero.at
    seat.type("f")
    assert seat.game.view.hero.at == start.plus(STEPS[key])
    (blows,) = [m.text for m in seat.game.log.messages if re.match(r"You \w+ the dummy", m.text)]
    assert len(re.findall(r"for \d+|harmlessly", blows)) == int(digits[key]) > 0
    losses = [before[foe.id] - foe.hp for foe in seat.game.view.foes if foe.hp < before[foe.id]]
    assert all(int(least) <= loss <= int(most) for loss in losses)


def test_a_polearm_still_strikes_from_where_it_stands(home):
    seat = fighter(home, "spear", "@.a")
    turn = seat.game.turn
    assert "Hits dummy (" in seat.type("v")
    seat.type("v")
    assert (seat.game.turn, seat.game.view.hero.at) == (turn + 1, Point(0, 0))


def test_tab_only_walks_and_says_what_a_technique_would_do(home):
    seat = fighter(home, "mace", "@..a", player={"spells": []})
    assert "Shove with a stride E would hit 1 foe" in seat.type("\t")
    assert "Tab only walks" in seat.type("\t") and not wounded(seat)


def test_a_hero_with_no_spells_is_told_of_the_technique_and_z_opens_it(home):
    seat = in_game(home, background="fighter")
    assert "(v: " in seat.text
    assert any("v previews" in " ".join(seat.type("o").split()) for _ in range(30))
    assert "arrows or s stride" in seat.type("z")
    assert "Technique: " in seat.type(ESC, "ia")


def test_a_technique_is_animated_from_the_new_cell():
    game = staged("@.a")
    used = TechniqueUsed(who(game.world, game.hero), "maces", Point(1, 0), (Point(2, 0),))
    last = frames_for(game.view, [used])[-1]
    assert [last[Point(x, 0)].character for x in range(3)] == [".", "@", "a"]
    assert last[Point(2, 0)].bg == "grey-wash"


def test_nothing_is_drawn_as_a_digit():
    glyphs = [kind.glyph for kind in (*CONTENT.monsters.values(), *CONTENT.terrain.values())]
    pictures = [
        diagram(CONTENT, spell, 50) for spell in CONTENT.spells.values() if not spell.innate
    ]
    assert not re.search(r"\d", "".join([*glyphs, *map("".join, pictures)]))


@pytest.mark.parametrize(
    "spell",
    [s for s in CONTENT.spells.values() if s.hostile and s.shape.anchored and not s.innate],
    ids=lambda spell: spell.id,
)
def test_every_anchored_attack_is_drawn_with_a_weak_and_a_strong_cell(spell):
    for power in (1, spell.cap):
        assert {":", "%"} <= set("".join(diagram(CONTENT, spell, power)))


def test_a_spreading_shape_is_drawn_with_its_strength_at_each_distance():
    assert diagram(CONTENT, CONTENT.spells["glacier"], 50)[-1] == "@:*%%%>"


def test_every_marked_attack_is_explained():
    assert MARKS.keys() == MARKED_ATTACKS.keys()


def test_a_long_weapon_name_leaves_room_for_the_techniques_key(home):
    assert "(v)" in fighter(home, "long sword plus:2 ego:electrocution", "@..a").text
