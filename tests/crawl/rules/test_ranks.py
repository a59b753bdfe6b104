"""Each rank's rule, as the menu words it; and how ranks are unlocked, chosen and shown."""

import pytest
from attrs import evolve

from crawl_py.api import Game, Move, Point, Setup, TakeStairs, Wait
from crawl_py.content.loading import load_content
from crawl_py.core.errors import FileError, UserError
from crawl_py.crawl.components import Asleep, Character, Hunting, Worth
from crawl_py.crawl.messages.character_sheet import score
from crawl_py.crawl.monsters.events import TrickPlayed
from crawl_py.crawl.ranks import begin_at_rank, rank_rules
from crawl_py.crawl.rules.combat.damage import apply_damage
from crawl_py.crawl.rules.dungeon.stairs import travel
from crawl_py.crawl.screens.choosing_rank import check_unlocked, highest_unlocked
from crawl_py.crawl.screens.new_game import PartialSetup, ask
from crawl_py.engine.components import Blame, Brain, Stats
from crawl_py.engine.events import Refused
from crawl_py.engine.features import Link, Place
from crawl_py.storage import scores
from tests.crawl.rules.items.kit import only
from tests.stage import staged
from tests.ui.seat import Seat

EAST, WEST = Point(1, 0), Point(-1, 0)
GOBLIN = {"monster": "goblin"}


def at_rank(rank, picture, **legend):
    game = staged(picture, player={"hp": 500}, **legend)
    world = game.world
    world.rules = evolve(world.rules, book=world.rules.book + rank_rules(world.content, rank))
    world.entities.change(game.hero, Stats, ac=10, ev=20)
    begin_at_rank(world, game.hero, rank)
    return game


def below_and_at(rank, *args, **legend):
    return at_rank(rank - 1, *args, **legend), at_rank(rank, *args, **legend)


def waited(game, turns=1):
    return [event for _ in range(turns) for event in game.do(Wait(game.hero))]


def foe(game, letter):
    return next(figure for figure in game.view.others if figure.label == letter)


def tricks(events):
    return {event.trick for event in only(events, TrickPlayed)}


def test_at_rank_1_a_beast_swims_to_you():
    for game, comes in zip(below_and_at(1, "@...j", j={"monster": "jackal"}), (0, 1), strict=True):
        game.world.level.grid[game.view.hero.at.plus(EAST, 2)] = "deep-water"
        waited(game, 6)
        assert (game.view.distance(foe(game, "j").at) == 1) == comes


def test_at_rank_2_the_second_in_a_queue_strikes_too():
    games = below_and_at(2, "@ab", a=GOBLIN, b=GOBLIN)
    assert [tricks(waited(game, 3)) for game in games] == [set(), {"jab"}]


def test_at_rank_3_sentries_worth_nothing_sleep_by_the_stairs_of_every_level():
    usual, hard = (Game.new(Setup(seed=3, rank=rank)) for rank in (2, 3))
    for depth in (1, 2):
        level, entities = hard.world.level, hard.world.entities
        posts = level.bodies.keys() - usual.world.level.bodies.keys()
        ways_down = ("stairs-down", "-entrance")
        stairs = [cell for cell in level.links if level.grid[cell].id.endswith(ways_down)]
        far = [
            cell
            for cell in stairs
            if hard.world.metric.distance(cell, hard.world.at(hard.hero)) > 9
        ]
        assert len(posts) == 2 * len(far) > 0
        for cell in posts:
            assert min(hard.world.metric.distance(cell, stair) for stair in far) <= 2
            assert entities.get(level.bodies[cell], Worth).xp == 0
            assert entities.has(level.bodies[cell], Asleep)
            assert "swims" in entities.get(level.bodies[cell], Stats).traits
        for game in (usual, hard):
            travel(game.world, game.hero, Link(Place("dungeon", depth + 1), slot=0))


def test_at_rank_4_foes_on_opposite_sides_halve_your_defences_until_you_step_out():
    usual, hard = below_and_at(4, "...\na@b\n...\n...", a=GOBLIN, b=GOBLIN)
    beside = at_rank(4, "ab.\n.@.\n...", a=GOBLIN, b=GOBLIN)
    for game in (usual, hard, beside):
        waited(game)
    stats = [game.view.hero.stats for game in (usual, hard, beside)]
    assert [(each.ac, each.ev) for each in stats] == [(10, 20), (5, 10), (10, 20)]
    for letter in "ab":
        hard.world.entities.change(foe(hard, letter).id, Stats, traits=("stationary",))
    hard.do(Move(hard.hero, Point(0, 1)))
    assert hard.view.hero.stats.ac == 10


def test_at_rank_5_a_foe_beside_you_keeps_you_from_the_stairs():
    for game, is_held in zip(below_and_at(5, "@a", a=GOBLIN), (False, True), strict=True):
        level, here = game.world.level, game.view.hero.at
        level.grid[here], level.links[here] = "stairs-down", Link(Place("dungeon", 2), 0)
        refusals = [event.reason for event in only(game.do(TakeStairs(game.hero, "down")), Refused)]
        refusal = "You cannot take the stairs with the goblin beside you. Get clear."
        assert refusals == [refusal] * is_held


def test_at_rank_6_only_those_who_shoot_or_cast_become_skirmishers():
    game = at_rank(6, "@...ab", a=GOBLIN, b={"monster": "orc-wizard"})
    waited(game)
    learnt = [{"keeps-away", "blinks"} <= set(foe(game, letter).stats.traits) for letter in "ab"]
    assert learnt == [False, True]


def test_at_rank_7_a_death_hastes_only_the_foes_beside_it():
    games = below_and_at(7, "@..ab.c")
    for game in games:
        apply_damage(game.world, foe(game, "a").id, Blame(None, "melee"), 100_000)
        waited(game)
    hasted = [[f.label for f in game.view.foes if "haste" in f.statuses] for game in games]
    assert hasted == [[], ["b"]]


def test_at_rank_8_a_corridor_saps_your_power_while_a_foe_is_in_sight():
    games = *below_and_at(8, ".@..a"), at_rank(8, ".@..a\n....."), at_rank(8, ".@...")
    for game in games:
        waited(game)
    assert [game.view.hero.stats.power for game in games] == [100, 67, 100, 100]


def test_at_rank_9_a_woken_foe_finds_you_out_of_its_sight():
    picture = "@" + "." * 20 + "a"
    for game, comes in zip(below_and_at(9, picture, a=GOBLIN), (False, True), strict=True):
        (goblin,) = game.world.entities.ids(Brain)
        game.world.entities.put(goblin, Hunting(game.world.at(goblin), game.world.time))
        waited(game, 21)
        assert (game.view.distance(game.world.at(goblin)) == 1) == comes


def test_at_rank_10_even_a_hobgoblin_lunges():
    games = below_and_at(10, "..@a\n....", a={"monster": "hobgoblin"})
    assert [tricks(game.do(Move(game.hero, WEST))) for game in games] == [set(), {"lunge"}]


def test_a_rank_scores_a_tenth_more_and_is_in_the_morgue_the_logfile_and_the_scores():
    game = Game.new(Setup(rank=3))
    game.world.entities.change(game.hero, Character, xp=1000)
    waited(game)
    assert score(game.view, fights_won=1) == 2600
    morgue = game.morgue()
    assert "Rank 3" in morgue and "Sentries" in morgue and "Pincers" not in morgue
    assert "Rank 3: Gave up" in scores.row(1, game.standing() | {"tmsg": "Gave up"})
    with pytest.raises(UserError, match="a rank is from 0 to 10, not 11"):
        Game.new(Setup(rank=11))


def test_a_win_unlocks_the_next_rank_even_if_an_old_release_logged_it(home):
    home.mkdir(exist_ok=True)
    log = home / "logfile"
    line = "v=0.1.1:name=Ann:mode=crawl:begin=dungeon:sc=12:ktyp=quitting:id=Ann-20261229-212727\n"
    win = line.replace("quitting", "winning")
    log.write_text(line)
    assert highest_unlocked([home]) == 0
    log.write_text(f"{win}rank=7:{line}{win.replace('mode=crawl', 'rank=8:mode=delve')}")
    assert highest_unlocked([home]) == 1
    log.write_text(f"{win}rank=1:{win}")
    check_unlocked(home, 2)
    with pytest.raises(UserError, match=r"rank 3 is locked\. A win at rank 2 unlocks rank 3"):
        check_unlocked(home, 3)

    seat = Seat(home, lambda app: ask(app, PartialSetup(name="Ann", seed=1)))
    menu = seat.type("R")
    assert all(rule.description in menu for rule in load_content().ranks.values())
    assert "c -  2 Long arms" in menu and "d - " not in menu
    seat.type("c", "a")
    assert seat.game.setup.rank == 2 and "Rank 2" in seat.type("%")


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("rank = 11", ":1: mine: changes nothing"),
        ("rank = 12\nsentries = 1", ":3: mine.rank: no rule has rank 11"),
        ("rank = 1\nplight = {when = 'between-foes', status = 'x'}", ":4: mine.plight.status: unk"),
    ],
)
def test_a_rule_that_could_not_be_played_is_refused_with_its_line(tmp_path, keys, complaint):
    (tmp_path / "ranks.toml").write_text(f"[mine]\ndescription = 'Mine.'\n{keys}\n")
    with pytest.raises(FileError, match=complaint):
        load_content(tmp_path)
