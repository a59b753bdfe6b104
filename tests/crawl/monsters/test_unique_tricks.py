"""Each trick of position does what its description says, and previews know it."""

import pytest

from crawl_py.api import Move, Point, Wait
from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError
from crawl_py.crawl.assist.exposure import blows_from, can_shoot
from crawl_py.crawl.assist.foe_forecast import Forecast
from crawl_py.crawl.events import SpellCast
from crawl_py.crawl.magic.chances import past_guard
from crawl_py.engine.events import Damaged, Missed
from crawl_py.engine.features import Corpse
from crawl_py.geometry.point import COMPASS
from tests.stage import drawn, field, run, staged

CONTENT = load_content()
STURDY = {"hp": 5000}


def facing(unique, size=11, at=(0, 3), traits=(), **others):
    picture = field(size, a=at, **{letter: cell for letter, (cell, _) in others.items()})
    legend = {letter: entry for letter, (_, entry) in others.items()}
    return staged(picture, a={"monster": unique, "traits": list(traits)}, player=STURDY, **legend)


def foe(game, letter="a"):
    return next(figure for figure in game.view.foes if figure.label == letter)


def wait(game):
    return game.do(Wait(game.hero))


def step(game, way):
    return game.do(Move(game.hero, COMPASS[way]))


def blows(events):
    hits = (event for event in events if isinstance(event, Damaged | Missed))
    return sum(hit.cause == "melee" and hit.target.is_hero for hit in hits)


def marking(unique, **kwargs):
    """As it has just marked. It cannot walk, so the picture holds."""
    game = facing(unique, traits=["stationary", "anchored"], **kwargs)
    return until_marked(game)


def until_marked(game):
    for _ in range(60):
        wait(game)
        if foe(game).marks:
            return game
    pytest.fail("it never marked")


def test_no_two_uniques_or_other_monsters_share_a_trick():
    tricks = [monster.tricks for monster in CONTENT.monsters.values()]
    assert all(tricks.count(CONTENT.monsters[unique].tricks) == 1 for unique in CONTENT.uniques)


def test_a_chequer_changes_colour_and_straight_steps_escape_it():
    game = marking("tessella", size=13, at=(0, 4))
    for way, colour in (("e", 0), ("w", 1), ("n", 0)):
        assert {(x + y) % 2 for x, y in foe(game).marks} == {colour}
        assert game.view.hero.at in foe(game).marks
        assert not blows(step(game, way))
    assert not foe(game).marks


def test_a_beat_that_catches_its_foe_strikes_twice_and_is_the_last():
    game = marking("tessella")
    assert blows(wait(game)) == 2
    assert not foe(game).marks


def test_a_ring_closes_and_its_corners_are_the_way_out():
    game = marking("tallow", at=(0, 4))
    assert drawn(foe(game).next_marks, 11)[4:7] == ["....###....", "....#@#....", "....###...."]
    assert not blows(step(game, "ne") + step(game, "ne"))
    assert len(game.view.clouds) == 12 + 8 and not game.view.hazard_at(game.view.hero.at)


def test_a_mason_walls_up_the_way_back():
    game = marking("dunstan")
    step(game, "s")
    assert game.view.grid[Point(5, 4)].solid and not game.view.grid[Point(5, 5)].solid


def test_nothing_is_marked_that_has_no_way_out():
    stuck = {"monster": "weir", "traits": ["stationary"]}
    assert not run("@...a", "wait 40", a=stuck).of("cells-marked")
    assert run(".@..a", "wait 40", a=stuck, player=STURDY).of("cells-marked")


def test_a_boar_rushes_three_times_past_his_foe_and_is_then_winded():
    game = until_marked(facing("bramblejaw", size=21, at=(0, 5)))
    for _ in range(3):
        landing, here = foe(game).landing, game.view.hero.at
        assert here in foe(game).marks
        ways = (
            w for w, s in COMPASS.items() if here.plus(s) not in {*foe(game).marks, foe(game).at}
        )
        assert not blows(step(game, next(ways)))
        assert foe(game).at == landing
    assert "overbalanced" in foe(game).statuses


def test_a_knight_steps_so_as_to_mark_a_knights_move():
    game = until_marked(facing("caddoc", at=(0, 3)))
    assert sorted(map(abs, foe(game).at.minus(game.view.hero.at))) == [1, 2]
    assert len(foe(game).marks) == 8


def test_a_sexton_marks_round_corpses_and_a_captain_round_his_company():
    game = facing("ossery", traits=["stationary"], b=((1, 0), {}))
    game.world.level.corpses[Point(6, 5)] = Corpse("orc", 10**6)  # Under b, so never raised.
    assert drawn(foe(until_marked(game)).marks, 11)[4:7] == [
        ".....###...", ".....@.#...", ".....###...",
    ]  # fmt: skip
    marks = foe(marking("korrag", b=((2, 0), {}))).marks
    assert {cell.minus(Point(7, 5)) for cell in marks} == {
        (n * x, n * y) for n in (1, 2) for x, y in ((0, 1), (0, -1), (1, 0), (-1, 0))
    }


def test_a_signature_outlasts_a_save():
    legend = {"a": {"monster": "tessella", "traits": ["stationary"]}, "player": STURDY}
    plain = run(field(9, a=(0, 3)), *["wait"] * 12, **legend)
    reloaded = run(field(9, a=(0, 3)), *["wait", "reload"] * 12, **legend)
    first, second = ([r | {"step": 0} for r in log.of("marks-struck")] for log in (plain, reloaded))
    assert first == second != []


@pytest.mark.parametrize(
    ("unique", "at", "strikes"),
    [
        ("snikkit", (1, 1), True), ("snikkit", (0, 1), False), ("hobb", (2, 1), True),
        ("hobb", (1, 0), False), ("pendle", (4, 0), True), ("pendle", (1, 1), False),
    ],
)  # fmt: skip
def test_drawn_blows_fall_only_on_their_picture_as_previews_say(unique, at, strikes):
    game = staged(field(11, a=at), a={"monster": unique, "speed": 10}, player=STURDY)
    here = game.view.hero.at
    assert bool(blows_from(game.view, foe(game), here, 10)) == strikes
    expected = Forecast(game.view).after(here, {foe(game).id: 5}, 100)
    assert bool(blows(wait(game))) == bool(expected.attackers) == strikes
    assert foe(game).at in expected.board.bodies()
    assert blows(wait(game))  # It has lined up.


def test_a_shield_turns_to_its_foe_and_a_diagonal_step_is_round_it():
    game = facing("aldith", at=(0, 1), traits=["stationary"])
    wait(game)
    board, hero = game.view.board, game.view.hero
    for cell, percent in (((5, 5), 25), ((6, 5), 25), ((6, 6), 100), ((5, 7), 100)):
        moved = next(f for f in board.with_moved([(hero, Point(*cell))]).figures if f.id == hero.id)
        assert past_guard(moved, foe(game)) == percent


@pytest.mark.parametrize(("picture", "taken"), [("@..\n...\n..a", 40), ("...\n...\n@.a", 10)])
def test_a_shield_takes_its_share_of_a_spell(picture, taken):
    moth = {"monster": "gauzewing", "traits": ["stationary"], "ac": 0}
    player = {"spells": ["magic-dart"], "damage": "40"}
    log = run(picture, "wait", "cast magic-dart", a=moth, player=player)
    assert [hit["amount"] for hit in log.of("damage", target="a")] == [taken]


def test_a_pair_is_mighty_only_side_by_side():
    for at, statuses in (((1, 1), ("paired",)), ((-1, 0), ())):
        game = facing("pell", at=(1, 0), b=(at, {"monster": "mell"}))
        wait(game)
        assert foe(game).statuses == foe(game, "b").statuses == statuses


def test_a_dryad_is_rooted_only_by_a_wall():
    for size, statuses in ((3, ("barked",)), (7, ())):
        game = facing("yarrow", size=size, at=(1, 0))
        wait(game)
        assert foe(game).statuses == statuses


def test_a_mirror_keeps_its_place_until_it_walks_into_a_wall():
    game = facing("tomkin", size=7, at=(1, 0))
    wait(game)
    for way in "nwnn":
        cell = game.view.hero.at.plus(COMPASS[way])
        assert blows_from(game.view, foe(game), cell, 10)
        assert blows(step(game, way)) and foe(game).at == cell.plus(Point(1, 0))
    game = staged(".....\n.@a..\n..#..\n.....", a={"monster": "tomkin"})
    wait(game)
    assert not blows_from(game.view, foe(game), Point(1, 2), 10)
    assert not blows(step(game, "s")) and "overbalanced" in foe(game).statuses


def test_a_reflection_steps_the_other_way_and_reels_on_broken_glass():
    game = facing("reflection", at=(4, 0))
    wait(game)
    glass = foe(game).at.plus(COMPASS["s"])
    game.world.level.grid[glass] = "broken-glass"
    step(game, "n")
    wait(game)
    assert foe(game).at == glass and foe(game).hp <= foe(game).max_hp - 5


@pytest.mark.parametrize(("way", "yanked"), [("n", True), ("e", True), ("s", False)])
def test_a_leash_yanks_one_who_ends_beyond_it(way, yanked):
    game = facing("harl", size=15, at=(0, 4))
    wait(game)
    assert "leashed" in game.view.hero.statuses
    foreseen = blows_from(game.view, foe(game), game.view.hero.at.plus(COMPASS[way]), 10)
    pulls = [event for event in step(game, way) if getattr(event, "gait", "") == "pull"]
    assert bool(pulls) == bool(foreseen) == yanked


def test_a_duellist_swaps_only_with_a_guard_who_is_out_of_the_fight():
    for guard, ends_at in (((3, 0), (8, 5)), ((1, 1), (6, 5))):
        game = facing("vesper", at=(1, 0), b=(guard, {}))
        assert blows(wait(game)) and foe(game).at == ends_at


@pytest.mark.parametrize(("at", "reaches"), [((3, 1), True), ((1, 4), True), ((3, 2), False)])
def test_a_sorceress_strides_to_bring_her_shape_to_bear(at, reaches):
    casts = []
    for seed in range(4):
        game = staged(field(11, a=at), a={"monster": "astrid"}, player=STURDY, seed=seed)
        assert can_shoot(game.view, None, foe(game), game.view.hero.at) == reaches
        casts += [event for event in wait(game) if isinstance(event, SpellCast)]
    assert bool(casts) == reaches
    assert all(Point(5, 5) in cast.cells for cast in casts)


IMP = '[imp]\ndescription = "Small."\nglyph = "5"\ncolour = "red"\nhd = 1\nhp = 3\n'
SIGNED = 'tricks.signature = {{ name = "{}", windup = "grins", beats = [{{ rows = ["{}"] }}] }}'


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        (SIGNED.format("poke", "@o"), "an o goes with"),
        (SIGNED.format("sweep", "@x"), "is called 'sweep' too"),
        ('tricks.footing = { status = "hast", by_wall = true }', "did you mean 'haste'"),
        ("tricks.strides = true", "needs a signature or an anchored spell"),
    ],
)
def test_a_trick_that_cannot_work_is_refused_with_its_line(tmp_path, line, complaint):
    (tmp_path / "monsters.toml").write_text(f"{IMP}{line}\nblows = [{{ damage = 1 }}]\n")
    with pytest.raises(FileError, match=f"monsters.toml:7: .*{complaint}"):
        load_content(tmp_path)
