"""Her answers to habits: each scene against the same one without it, and the previews of them."""

import pytest
from attrs import evolve

from crawl_py.api import Game, Setup
from crawl_py.content.guard import ANSWERS
from crawl_py.crawl.assist.counters import cause_of, counter_from
from crawl_py.crawl.assist.foe_forecast import Forecast
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import POLICIES
from crawl_py.crawl.rules.combat.guard import percent_past
from crawl_py.engine.events import Damaged, StatusBegan
from crawl_py.geometry.point import Point
from crawl_py.trackers.defence import Defence
from crawl_py.trackers.events import Countered
from tests.crawl.hellspider.arena import Arena
from tests.crawl.hellspider.test_patterns import her, played
from tests.stage import field, run, staged


def offset(log):
    (x, y), (hx, hy) = log.actor("@")["at"], log.actor("h")["at"]
    return sorted((abs(x - hx), abs(y - hy)))


def is_caught(log):
    return log.of("marks-struck")[0]["caught"]


SIGNS = {
    "sidle": lambda log: offset(log) == [1, 2],
    "cling": lambda log: offset(log)[1] == 1 and bool(log.of("move", actor="h")),
    "drag": lambda log: offset(log)[1] == 1 and bool(log.of("move", actor="@")),
    "throw": lambda log: offset(log) == [0, 4],
    "swat": lambda log: bool(log.of("damage", target="@", cause="foxfire")),
    "drink": lambda log: bool(log.of("restored", target="h")),
    "cut-left": is_caught,
    "cut-right": is_caught,
    "cut-away": is_caught,
}


@pytest.mark.parametrize("answer", ANSWERS)
def test_each_answer_shows_in_its_scene_and_only_with_it(answer):
    assert SIGNS[answer](played(answer))
    assert not SIGNS[answer](played(answer, powers=()))


@pytest.mark.parametrize(
    ("answer", "cell", "percent"),
    [
        ("sidle", (2, 1), 150),
        ("cling", (1, 0), 150),
        ("drag", (0, 3), 150),
        ("throw", (-2, 2), 150),
        ("swat", (2, -2), 100),
        ("drink", (3, 1), 150),
        ("cut-left", (-1, 0), 150),  # She watches the left of one who faces her: her own right.
        ("cut-right", (1, 0), 150),
        ("cut-away", (2, 0), 150),
    ],
)
def test_each_answer_opens_a_weakness(answer, cell, percent):
    guards = (
        staged(field(9, h=(0, 1)), h=her(1, powers=p)).view.foes[0].guard for p in ([], [answer])
    )
    before, after = (percent_past(guard, Point(*cell), "spell") for guard in guards)
    assert before < after == percent


@pytest.mark.parametrize(
    ("between", "counters"), [([], 1), (["wait"], 0), (["cast starburst"], 0)], ids=str
)
def test_a_change_of_habit_or_a_pause_spoils_her_counter(between, counters):
    script = "cast hailstorm", *between, "cast hailstorm"
    log = run(field(9, h=(3, 0)), *script, h=her(1, powers=["cling"], speed=1))
    assert len(log.of("countered")) == counters


def test_she_cuts_off_a_second_stride_the_same_way():
    script = "cast starburst step n", "cast hailstorm step n"
    entry = her(1, powers=["cut-left"], speed=1)
    log = run(field(15, h=(3, -1)), *script, h=entry)
    assert [(hit["stride"], hit["step"]) for hit in log.of("damage")] == [
        ("left", 0),
        ("left", 1),
        ("", 1),
    ]


def test_her_drink_takes_a_charge_and_an_empty_wand_gives_her_nothing():
    entry = her(1, powers=["drink"], speed=1, hp=9000)
    log = run(field(9, h=(4, 0)), *["zap at 8,4"] * 4, player={"wand": "wand-of-iceblast"}, h=entry)
    assert [zap["left"] for zap in log.of("item-used")] == [4, 2, 0]
    assert len(log.of("countered")) == 2


@pytest.mark.parametrize("powers", [[], ["sidle"]])
def test_the_forecast_knows_where_she_will_skitter_to(powers):
    arena = Arena(staged(field(15, h=(5, 0)), h=her(1, powers=powers)))
    view = arena.game.view
    foreseen = Forecast(view).after(view.hero.at, {arena.her.id: 10}, 50).board.figures
    arena.wait()
    assert arena.her.at in [figure.at for figure in foreseen]
    assert (arena.her.at.x, arena.her.at.y == 7) == (10, not powers)


@pytest.mark.parametrize("background", ["conjurer", "fire-elementalist", "fighter", "lancer"])
def test_previews_tell_her_guard_and_her_counters_truly(background):
    counters = 0
    for seed in range(3):
        game, bot = (
            Game.boss_fight(Setup(background=background, seed=seed), 5),
            Bot(POLICIES["greedy"]),
        )
        while not game.ending and game.turn < 40:
            view, command = game.view, bot.choose(game.view)
            option = next((o for o in game.options() if o.command == command and o.harms), None)
            events = [event for event in game.do(command) if event.time == view.time]
            hits = [e for e in events if isinstance(e, Damaged) and e.target_kind == "hellspider"]
            if option and hits and not game.ending:
                (foe,) = (victim for victim in option.outcome.victims if victim.guard)
                told = counter_from(view, cause_of(view, command), option.to, [foe])
                made = {event.answer for event in events if isinstance(event, Countered)}
                began = {e.status for e in events if isinstance(e, StatusBegan)}
                if began & {"confused", "blind", "afraid"}:  # By a refinement's chance.
                    continue
                assert made == {told} - {None} or (told == "swat" and not hits[0].amount)
                assert hits[0].guard == percent_past(
                    foe.guard, option.to.minus(foe.at), hits[0].means
                )
                counters += len(made)
    assert counters


@pytest.mark.parametrize(
    ("policy", "is_countered"), [("greedy", True), ("standing", False), ("advised", False)]
)
def test_every_bot_but_the_greedy_one_changes_its_habit(policy, is_countered):
    player = {"spells": ["hailstorm"]}
    entry = her(1, powers=["cling"], speed=1, hp=9000)
    arena, bot = Arena(staged(field(15, h=(3, 0)), player=player, h=entry)), Bot(POLICIES[policy])
    for _ in range(8):
        arena.do(bot.choose(arena.game.view, arena.saga))
    assert bool(arena.of(Countered)) == is_countered
    assert sum(wound.target_kind == "hellspider" for wound in arena.of(Damaged)) >= 4


@pytest.mark.parametrize(("policy", "spell"), [("greedy", "starburst"), ("advised", "crossfire")])
def test_the_advised_bot_saves_the_element_that_she_is_learning(policy, spell):
    player = {"spells": ["starburst", "crossfire"], "power": 100}
    game = staged(field(15, h=(4, 0)), player=player, h=her(1, ac=0))
    saga = evolve(game.saga, defence=Defence({"fire": 100}))
    assert Bot(POLICIES[policy]).choose(game.view, saga).spell == spell
