"""Ley stones, tipping slabs, pipes and tall grass, as docs/branches.md words them."""

import pytest

from crawl_py.api import Cast, Move, Point, Technique, Wait
from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.crawl.assist.activities import Travel
from crawl_py.crawl.assist.foe_forecast import Forecast
from crawl_py.crawl.assist.interruptions import Stop
from crawl_py.crawl.assist.options import Options
from crawl_py.crawl.components import Character, Skills, Threat, Worth
from crawl_py.crawl.events import SpellCast, TechniqueUsed
from crawl_py.crawl.magic.outcome import Plan
from crawl_py.crawl.monsters.marked_attacks.brains import MARKING_BRAINS
from crawl_py.crawl.monsters.marked_attacks.marking import safe_exits
from crawl_py.crawl.rules.dungeon.perception import perceive
from crawl_py.crawl.screens.targeting.consequences import dangers, threats_after
from crawl_py.engine.events import Damaged
from tests.stage import CHASER, drawn, field, staged

EAST, WEST, NORTH = Point(1, 0), Point(-1, 0), Point(0, -1)
GROUND = {
    "L": "ley-stone", "s": "tipping-slab", "u": "tall-grass",
    "1": "bass-pipe", "2": "tenor-pipe", "3": "treble-pipe",
}  # fmt: skip


def on_ground(picture, ground, **kwargs):
    """`ground` is a second picture, of what lies under the first."""
    game = staged(picture, **kwargs)
    for y, row in enumerate(ground.split()):
        for x, glyph in enumerate(row):
            if glyph in GROUND:
                game.world.level.grid[Point(x, y)] = GROUND[glyph]
    perceive(game.world)
    return game


def under(game, x, y=0):
    return game.world.level.grid[Point(x, y)].id


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def then(game, cell):
    threats = threats_after(game.view, None, cell, 10, [], Plan(), pushes=False)
    return dangers(game.view, cell, [], Plan(), threats, cause="", brief=False)[0]


@pytest.mark.parametrize("spell", ["starburst", "magic-dart"])
def test_a_spell_from_a_ley_stone_is_strong_and_darkens_it_for_twelve_turns(spell):
    game = on_ground("@a.", "L..")
    (cast,) = only(SpellCast, game.do(Cast(game.hero, spell, Point(1, 0))))
    assert Point(1, 0) in cast.strong and set(cast.cells) == set(cast.strong)
    for _ in range(11):
        assert under(game, 0) == "dark-ley-stone"
        game.do(Wait(game.hero))
    assert under(game, 0) == "ley-stone"


def test_a_weak_cell_takes_three_times_as_much_from_a_ley_stone():
    def damage(ground):
        game = on_ground("@a.", ground)
        return only(Damaged, game.do(Cast(game.hero, "starburst")))[0].amount

    assert damage("L..") == pytest.approx(3 * damage("..."), abs=3)
    assert damage("...") > 3


def test_the_preview_of_a_stride_onto_a_ley_stone_is_strong():
    game = on_ground(".@a.", "L...")
    options, spell = Options(game.view), game.view.content.spells["starburst"]
    strong = {option.to: Point(2, 0) in option.outcome.strong for option in options.casts(spell)}
    assert strong == {Point(0, 0): True, Point(1, 0): False}


def test_a_technique_spends_a_ley_stone_but_a_plain_blow_and_a_wisp_do_not():
    game = on_ground(".ab\n.@.\n...", "... .L. ...", player={"weapon": "mace"})
    game.do(Move(game.hero, NORTH))
    game.do(Cast(game.hero, "foxfire"))
    assert under(game, 1, 1) == "ley-stone"
    game = on_ground("a.b\n...\n.@.", "... .L. ...", player={"weapon": "mace"})
    (used,) = only(TechniqueUsed, game.do(Technique(game.hero, NORTH)))
    assert {Point(0, 0), Point(2, 0)} <= set(used.strong)
    assert under(game, 1, 1) == "dark-ley-stone"


def test_a_wand_spends_the_ley_stone_that_makes_it_strong():
    game = on_ground("@.a", "L..", player={"wand": "wand-of-flame"})
    (zap,) = Options(game.view).item_uses()
    assert Point(2, 0) in zap.outcome.strong
    game.do(zap.command)
    assert under(game, 0) == "dark-ley-stone"


@pytest.mark.parametrize(("cause", "is_spent"), [("starburst", True), ("melee", False)])
def test_a_preview_does_not_say_that_a_strong_plain_blow_spends_a_ley_stone(cause, is_spent):
    view, cells = on_ground("@a.", "L..").view, frozenset({Point(1, 0)})
    strong = Plan(cells, strong=cells)
    threats = threats_after(view, None, view.hero.at, 10, [], strong, pushes=False)
    text, _ = dangers(view, view.hero.at, [], strong, threats, cause=cause, brief=False)
    assert ("is spent" in text) == is_spent


def test_a_seeker_steps_onto_a_stone_and_its_spell_is_strong_too():
    game = on_ground("@..a.", "....L", a={"monster": "ley-adept"})
    casts = next(filter(None, (only(SpellCast, game.do(Wait(game.hero))) for _ in range(20))))
    assert (casts[0].at, under(game, 4)) == (Point(4, 0), "dark-ley-stone")
    assert Point(0, 0) in casts[0].strong


@pytest.mark.parametrize(
    ("monster", "before", "cell", "after"),
    [("ley-leech", "L....", 0, "dark-ley-stone"), ("dowser", ".....", 2, "ley-stone")],
)
def test_a_leech_darkens_a_stone_and_a_dowser_wakes_one(monster, before, cell, after):
    caster = {"monster": "orc-wizard", "traits": ["helpless"]}
    game = on_ground("@.b.a", before, a={"monster": monster}, b=caster)
    for _ in range(8):
        game.do(Wait(game.hero))
    assert under(game, cell) == after


def test_a_slab_tips_behind_a_walker_for_six_turns_and_stops_a_chaser():
    game = on_ground(".@.a", ".s..", a=CHASER)
    assert "a gap opens behind you" in then(game, Point(0, 0))
    chaser = game.view.foes[0].id
    game.do(Move(game.hero, WEST))
    for _ in range(5):
        assert under(game, 1) == "open-pit" and game.world.at(chaser).x > 1
        game.do(Wait(game.hero))
    assert under(game, 1) == "tipping-slab"


@pytest.mark.parametrize(("traits", "left"), [([], "open-pit"), (["flying"], "tipping-slab")])
def test_a_slab_tips_behind_a_monster_unless_it_flies(traits, left):
    game = on_ground("@..a", "...s", a=CHASER | {"traits": traits})
    game.do(Wait(game.hero))
    assert under(game, 3) == left


@pytest.mark.parametrize("other", [{"traits": ["lunges"]}, {"ally": True}])
def test_a_slab_holds_whoever_takes_it_in_the_same_action(other):
    game = on_ground(".@a", ".s.", a=CHASER | other)
    game.do(Move(game.hero, EAST if "ally" in other else WEST))
    assert under(game, 1) == "tipping-slab" and Point(1, 0) in game.world.level.bodies


def test_previews_know_that_a_foe_cannot_follow_over_the_slab_that_is_left():
    game = on_ground(".@a", ".s.", a=CHASER | {"speed": 20})
    foe = game.view.foes[0]
    stance = Forecast(game.view).after(Point(0, 0), {foe.id: 1}, 50)
    assert (stance.attackers, stance.board.bodies().keys()) == ((), {Point(0, 0), foe.at})
    assert "can strike" not in then(game, Point(0, 0)).replace("no foe in view can strike", "")
    assert "chaser can strike" in then(staged(".@a", a=CHASER | {"speed": 20}), Point(0, 0))


def test_travel_waits_for_a_slab_to_swing_back():
    game = on_ground(".@.", ".s.")
    game.do(Move(game.hero, EAST))
    travel, events = Travel(Point(0, 0)), []
    while not isinstance(order := travel.next(game.view, events), Stop):
        events = game.do(order)
    assert (game.view.hero.at, order.reason) == (Point(0, 0), "")


def test_pipes_sound_in_turn_on_just_those_who_were_shown_to_be_on_them():
    game = on_ground("@abc", "1231", c={"traits": ["nonliving"]})
    for marked, hurt in [({0, 3}, 0), ({1}, 1), ({2}, 2)] * 2:
        assert {cell.x for cell in game.view.marked} == marked
        (wound,) = only(Damaged, game.do(Wait(game.hero)))
        assert wound.at.x == hurt and 4 <= wound.amount <= 24


def test_a_marked_pipe_is_in_the_preview_and_is_no_way_out_of_a_mark():
    game = on_ground(".@.a", "1.21")
    assert then(game, Point(0, 0)).startswith("Then: MARKED by bass pipe; dummy blasted")
    assert safe_exits(game.world, game.hero) == {Point(2, 0)}
    assert game.do(Move(game.hero, EAST)) and game.view.hero.hp == game.view.hero.max_hp


@pytest.mark.parametrize("picture", ["@..", "@.a", "@=b"])
def test_pipes_rest_until_a_foe_in_reach_is_awake(picture):
    game = on_ground(picture, "1..", a={"asleep": True})
    assert not game.view.marked and not only(Damaged, game.do(Wait(game.hero)))


def test_a_foe_that_a_pipe_kills_gives_its_experience():
    game = on_ground("@.a", "..1", a={"monster": "ogre", "hp": 1})
    entities = game.world.entities
    entities.put(game.hero, Skills({}, {}))
    worth, before = entities.get(game.view.foes[0].id, Worth).xp, game.view.character.xp
    game.do(Wait(game.hero))
    assert entities.get(game.hero, Character).xp == before + worth > before


def test_tall_grass_hides_what_is_behind_it_from_sight_and_spells_until_it_burns():
    game = on_ground("@.ab=", "..u..")
    assert [foe.label for foe in game.view.foes] == ["a"]
    wounds = only(Damaged, game.do(Cast(game.hero, "starburst")))
    assert {wound.target.label for wound in wounds} == {"a"}
    assert under(game, 2) == "floor" and len(game.view.foes) == 2


@pytest.mark.parametrize(
    ("brain", "marks"),
    [
        ("swinger", [".....", ".##..", ".#@..", ".##..", "....."]),
        ("beamer", ["##.##", ".###.", "#.@.#", "..#..", "..#.."]),
        ("quaker", [".....", ".....", "#.@..", "...#.", "....."]),
    ],
)
def test_what_a_monster_due_north_marks(brain, marks):
    game = on_ground(field(5, a=(0, -2)), "..... ..... s.... ...L. .....")
    cells = MARKING_BRAINS[brain].pattern(game.world, game.view.foes[0].id, Point(2, 2))
    assert Point(2, 2) in cells and drawn(cells, 5) == marks


def test_a_tremor_drops_every_marked_slab_that_nobody_is_on():
    game = on_ground("..@..a", ".ss...", a={"monster": "leverman"})
    game.world.entities.put(game.view.foes[0].id, Threat((Point(2, 0), Point(1, 0)), "tremor", 0))
    game.do(Wait(game.hero))
    assert (under(game, 1), under(game, 2)) == ("open-pit", "tipping-slab")


BLAST = 'blast = { cause = "x", damage = { dice = "1d4" } }'


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('gives_way = { when = "left", terrain = "pitt", turns = 3 }', "unknown id"),
        ('gives_way = { when = "left", terrain = "stairs-up", turns = 3 }', "cannot be laid"),
        ('gives_way = { when = "used", terrain = "web", turns = 3 }', "needs focuses"),
        ("focuses = true\nsolid = true", "only for open ground"),
        (f"vent = {{ beat = 3, every = 2, {BLAST} }}", "would never blow"),
    ],
)
def test_ground_that_cannot_work_is_refused_with_its_line(tmp_path, line, complaint):
    (tmp_path / "terrain.toml").write_text(f'[odd]\ndescription = "Odd."\nglyph = ","\n{line}\n')
    with pytest.raises(FileError, match=f"terrain.toml:4: .*{complaint}"):
        load_content(tmp_path)
