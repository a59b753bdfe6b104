import pytest
from attrs import evolve

from crawl_py.api import Cast
from crawl_py.core.intervals import wilson
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import POLICIES
from crawl_py.crawl.bot_games import Fight, Result
from crawl_py.crawl.bot_report import balance
from tests.stage import field, staged


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.404, 0.596)), (0, 10, (0, 0.278))]
)
def test_wilson_s_interval(wins, games, interval):
    assert wilson(wins, games) == interval


def result(background, depth, killer, damage, *fights):
    outcome = "died" if killer else "won"
    powers = ("fire", "hp") if fights else ("fire",)
    return Result(0, background, outcome, 1, "", 1, 0, "", depth, killer, damage, fights, powers)


def test_the_report_adds_up():
    report = balance(
        [
            result("a", 1, "rat", {"shock": 10}),
            result("a", 13, "hellspider", {"shock": 20}, Fight(1, False, 20, 9, 20, 90, died=True)),
            result("b", 16, None, {"pain": 10}, Fight(1, True, 100, 6, 10, 10)),
        ]
    )
    assert (report["wins"], report["ended_on_first_level"]) == (1, 1)
    assert report["backgrounds"]["a"]["depth"]["mean"] == 7
    assert report["killers"] == {"rat": 0.5, "hellspider": 0.5}
    assert report["spell_damage"] == {"shock": 0.75, "pain": 0.25}
    assert (report["fights"][1]["casts"]["mean"], report["fights"][1]["harm_per_turn"]) == (6, 4)
    assert (report["fights"][1]["hp_lost"]["mean"], report["fights"][1]["deaths"]) == (50, 1)
    assert report["powers"] == {"fire": 3, "hp": 2}


def test_overlap_is_between_winners_of_one_background():
    games = [("a", None, "wxyz"), ("a", None, "wxpq"), ("a", None, "wrst"), ("b", None, "stuv")]
    report = balance(
        [
            evolve(result(background, 1, killer, {}), refinements=tuple(taken))
            for background, killer, taken in (*games, ("a", "rat", "wxyz"))
        ]
    )
    # The three pairs share two, one and one of their four. Three of four winners have `w`.
    assert (report["refinement_overlap"], report["top_refinement_share"]) == (0.333, 0.75)
    assert balance([result("a", 1, "rat", {})])["refinement_overlap"] is None


def test_only_winners_count_toward_turns_and_what_was_left():
    won, lost = result("a", 16, None, {}), result("a", 1, "rat", {})
    report = balance(
        [
            evolve(won, turns=10, gold_found=100, gold_left=50, charges_found=8, charges_left=1),
            evolve(won, turns=20, gold_found=400),
            evolve(lost, gold_found=7, gold_left=7, charges_found=2, charges_left=2),
        ]
    )
    names = "median_turns_won", "gold_left_share", "charges_left_share"
    assert [report[name] for name in names] == [15, 0.1, 0.125]
    assert [balance([lost])[name] for name in names] == [None] * 3


@pytest.mark.parametrize(
    ("policy", "traits", "uses_fire"),
    [("purist", ["deathless"], True), ("patient", ["deathless"], False), ("patient", [], True)],
)
def test_who_uses_their_best_element_on_her(policy, traits, uses_fire):
    game = staged(field(9, h=(3, 0)), h={"monster": "hellspider", "traits": traits})
    command = Bot(POLICIES[policy]).choose(game.view)
    assert isinstance(command, Cast)
    damage = game.view.content.spells[command.spell].damage
    assert bool(damage and damage.element == "fire") == uses_fire


@pytest.mark.parametrize(
    ("games", "routes"),
    [
        (["lair organ", "geode organ", "lair organ"], 2),
        (["lair organ", "geode organ", "geode lair organ"], 2),
        (["lair organ", "geode lair organ", "foundry geode lair"], 2),
        (["geode lair organ"], 1),
    ],
)
def test_a_game_that_ended_above_the_fork_is_no_route_of_its_own(games, routes):
    results = [evolve(result("a", 1, "rat", {}), branches=tuple(game.split())) for game in games]
    assert balance(results)["routes"] == routes
