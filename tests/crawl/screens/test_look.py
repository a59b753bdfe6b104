"""The map's cells, walls and tints, and the rows of those in view."""

import re
from itertools import product

import pytest

from crawl_py.content.loading import load_content
from crawl_py.content.places import MapColours
from crawl_py.core.schema import BadKey
from crawl_py.crawl.commands import Cast
from crawl_py.crawl.screens.map.animation import frames_for
from crawl_py.engine.components import Identity
from crawl_py.frontends.pens import nearest_of_256
from crawl_py.geometry.point import Point
from crawl_py.ui.key_rows import key_row
from crawl_py.ui.keys import STEPS
from crawl_py.ui.options import Options
from crawl_py.ui.theme import RGB, rgb_of
from crawl_py.ui.viewport import Viewport
from tests.stage import CHASER, field, staged
from tests.ui.seat import in_game, in_scene


def shown(ink):
    return bytes(nearest_of_256(RGB[ink])[1]).hex()


def row_of(seat, name):
    return next(row[37:] for row in seat.text.split("\n")[10:17] if row[37:].startswith(name))


@pytest.mark.parametrize("width", [1, 2])
def test_each_place_on_the_screen_leads_to_the_cell_drawn_there(width):
    viewport = Viewport.around(Point(10, 20), Point(5, 3), width)
    assert viewport.screen_of(Point(10, 20)) == (2 * width, 1)
    for column, row in product(range(-2, 12), range(-1, 5)):
        cell = viewport.cell_at(column, row)
        assert (cell is not None) == (0 <= column < 5 * width and 0 <= row < 3)
        assert cell is None or viewport.screen_of(cell) == (column - column % width, row)


def test_cells_are_square_from_100_columns_and_a_key_switches_them(home):
    seat = in_scene(home, "@..m")
    assert "@..m" in seat.resize(99, 24) and "@ . . m" in seat.resize(100, 24)
    assert "@..m" in seat.type("|")
    seat.resize(80, 24)
    assert "@ . . m" in seat.type("|") and "@ . . m" in seat.type("X")


def test_square_cells_show_all_of_sight_at_80_columns(home):
    picture = field(15, a=(-7, -7), b=(7, 7))
    seat = in_scene(home, picture, {"options": Options(square_cells=True)})
    assert seat.screen.display[1][2] == "a" and seat.screen.display[15][30] == "b"


@pytest.mark.parametrize(("colours", "glyph"), [("256", " "), ("16", "#"), ("none", "#")])
def test_a_wall_is_solid_if_the_terminal_has_the_colours(home, colours, glyph):
    seat = in_scene(home, "@.#", {"colours": colours, "unicode": True})
    wall, floor = seat.cell(2), seat.cell(1)
    assert wall.data == glyph and (wall.bg != floor.bg) == (glyph == " ")


def test_each_branch_has_walls_of_its_own_on_a_terminal_of_256_colours():
    walls = [nearest_of_256(rgb_of(b.palette.wall)) for b in load_content().branches.values()]
    assert len(set(walls)) == len(walls)


def test_a_palette_s_colour_must_be_one():
    with pytest.raises(BadKey, match="such as #87875f, not 'mauve'"):
        MapColours(wall="#000000", floor="mauve", dots="#ffffff")


def test_monsters_that_are_met_together_differ_in_glyph():
    content = load_content()

    def company(kind):
        monster = content.monsters[kind]
        summons = (spell.summon.monster for spell in content.spells_of(monster) if spell.summon)
        return {kind, *summons, *(follower.monster for follower in monster.band)}

    for branch in content.branches.values():
        for depth in range(1, 28):
            spawns = [s for s in (*branch.monsters, *branch.uniques) if s.first <= depth <= s.last]
            taken = {"@": "the hero", "x": "a mark", "X": "a landing"}
            for kind in sorted(set().union(*(company(spawn.monster) for spawn in spawns))):
                assert taken.setdefault(content.monsters[kind].glyph, kind) == kind, branch.id


def test_a_monster_of_an_old_save_has_today_s_glyph():
    game = staged("@.m", m={"monster": "redback"})
    game.world.entities.change(game.view.foes[0].id, Identity, glyph="s", label="")
    game.begin()
    assert game.view.foes[0].glyph == "r"


def test_a_foe_s_row_has_its_health_its_threat_and_what_a_preview_would_take(home):
    player = {"spells": ["starburst"], "damage": "40"}
    foes = {"a": CHASER | {"hp": 10}, "b": {"hp": 100}, "c": CHASER | {"hp": 50}}
    seat = in_scene(home, field(13, a=(1, 0), b=(3, 0), c=(6, 1)), player=player, **foes)
    assert re.fullmatch(r"a chaser +===== 10/10 +can strike", row_of(seat, "a"))
    seat.type("za")
    assert re.fullmatch(r"a chaser +xxxxx 10 kill", row_of(seat, "a"))
    assert re.match(r"b .* ===xx 100 -40", row_of(seat, "b"))
    assert re.fullmatch(r"c chaser +===== 50/50 +cannot reach", row_of(seat, "c"))


def test_a_preview_s_key_names_the_victims_and_the_best_step_in_their_colours(home):
    picture = field(9, a=(3, 0), b=(1, -3), c=(4, -1), d=(3, -3), e=(-2, -1))
    chasers = dict.fromkeys("abcde", CHASER)
    seat = in_scene(home, picture, player={"spells": ["starburst"]}, **chasers)
    screen = seat.type("za")
    assert "will be hit" in screen and "4 best step" in screen and "danger" not in screen
    assert (seat.cell(1, -1).data, seat.cell(1, -1).bg) == ("4", shown("best"))
    assert (seat.cell(3).bg, seat.cell(2).bg) == (shown("victim"), shown("shape"))


def test_a_spell_s_frames_show_its_element_and_then_its_victim():
    game = staged(field(9, m=(3, 0)), player={"spells": ["starburst"]})
    before = game.view
    frames = frames_for(before, game.do(Cast(game.hero, "starburst", None)))
    near, victim = (before.hero.at.plus(Point(dx, 0)) for dx in (1, 3))
    assert frames[0][near].character == "^" and victim not in frames[0]
    assert (frames[-1][victim].character, frames[-1][victim].bg) == ("m", "white")


def test_a_hit_shows_on_its_victim_until_time_passes(home):
    seat = in_scene(home, field(9, m=(3, 0), n=(3, 1)), player={"spells": ["starburst"]})
    seat.type("zaf")
    assert seat.cell(3).bg == shown("shape") != seat.cell(3, 1).bg
    seat.type("s")
    assert seat.cell(3).bg == seat.cell(3, 1).bg


def test_a_screen_reader_hears_each_foe_s_threat_and_loss(home):
    player, reader = {"spells": ["starburst"], "damage": "40"}, Options(screen_reader=True)
    seat = in_scene(home, "@a.b", {"options": reader}, player=player, a=CHASER, b={"hp": 100})
    assert b"1000/1000 HP, can strike" in seat.output
    seat.type("za")
    assert b"100/100 HP, would lose about 40" in seat.output


def test_the_play_screen_s_viewport_finds_the_cell_under_a_glyph(home):
    seat = in_scene(home, "@..\n..m")
    for size, drawn in ((80, 24), "..m"), ((110, 30), ". . m"):
        rows = seat.resize(*size).split("\n")
        y = next(y for y, row in enumerate(rows) if drawn in row)
        x = rows[y].index("m")
        assert seat.app.screens[-1].viewport.cell_at(x, y) == seat.game.view.foes[0].at


@pytest.mark.parametrize(("spell", "ink"), [("hailstorm", "shape-cold"), ("starburst", "shape")])
def test_a_shape_is_tinted_by_its_element_and_its_victim_is_amber(home, spell, ink):
    seat = in_scene(home, field(9, m=(3, 0)), player={"spells": [spell]})
    seat.type("za")
    assert seat.cell(-2).bg == shown(ink)
    assert seat.cell(3).bg in {shown("victim"), shown("victim-weak")}


def test_without_colour_a_victim_is_unlike_a_creature_on_a_mark(home):
    ogre = {"monster": "ogre", "marks": "fan"}
    seat = in_scene(home, "@o.", {"colours": "none"}, player={"spells": ["starburst"]}, o=ogre)
    seat.type("za")
    marked, victim = seat.cell(0), seat.cell(1)
    assert (marked.reverse, marked.underscore) == (True, False)
    assert (victim.reverse, victim.underscore) == (False, True)


def test_the_skills_menu_describes_the_chosen_skill(home):
    seat = in_game(home)
    assert "shared among the skills" in seat.type("m")
    screens = [seat.type("2") for _ in range(6)]
    assert any(
        re.search(r"(?s)>. - Conjuration.*You know Knight's Darts, Magic Dart", each)
        for each in screens
    )


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Cast:  a Magic Dart  b Blink  (? lists, . repeats)", ["a", "b", "?", "."]),
        ("Fold (5% fail): f casts, arrows stride, + - turn, Esc cancels", ["f", "+ -", "Esc"]),
        ("Space plays  . , step  ] [ 100  Home End", ["Space", ". ,", "] [", "Home End"]),
        ("Reletter an (i)tem or a (s)pell? Esc cancels.", ["Esc"]),
    ],
)
def test_a_prompt_s_keys_stand_out_and_its_words_stay(text, keys):
    row, _ = key_row(text)
    assert row == text and [span for span, ink in row.spans if ink == "key"] == keys


@pytest.mark.parametrize(("key", "is_marked"), [("k", False), ("h", True)])
def test_without_colour_a_ghost_is_inverted_only_on_a_mark(home, key, is_marked):
    foe, hero = {**CHASER, "marks": "thrust"}, {"spells": ["starburst"]}
    seat = in_scene(home, field(7, m=(1, 0)), {"colours": "none"}, player=hero, m=foe)
    assert ("MARKED by" in seat.type("za" + key)) == is_marked
    ghost = seat.cell(*STEPS[key])
    assert (ghost.data, ghost.reverse) == ("@", is_marked)


def test_the_legend_explains_the_ghost_beside_the_best_step_and_her_guard(home):
    her = {"monster": "hellspider", "fight": 3, "marks": "pounce"}
    seat = in_scene(home, field(9, m=(3, -1)), player={"spells": ["starburst"]}, m=her)
    screen = seat.type("zaj")
    assert "; guarded" in screen and re.search("@ your step +1 best step +0-9 foes hit", screen)
