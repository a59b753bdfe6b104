"""Long stretches of play: by the bot, at random, and through saves and replays."""

import json

import attrs
import pytest

from crawl_py.cli import main
from crawl_py.core.rng import Rng
from crawl_py.engine.commands import Abandon
from crawl_py.engine.event_log import log_record
from crawl_py.engine.events import Refused
from crawl_py.engine.saving import dump_command, load_command
from crawl_py.expedition import bot_games
from crawl_py.expedition import commands as do
from crawl_py.expedition.bot import choose, choose_idly
from crawl_py.expedition.game import Game
from crawl_py.expedition.obvious import obvious_turn
from crawl_py.expedition.offers import menus
from crawl_py.expedition.tactics.commands import EndPhase, March, Undo, UseAbility, Walk
from crawl_py.expedition.unlocks import unlocks_path
from crawl_py.geometry.point import Point
from crawl_py.storage.slot import Slot
from crawl_py.tools.verifying import Verifier
from tests.expedition.run import laws
from tests.expedition.run.camp import Camp


def reloaded(game):
    return Game.restore(game.setup, *json.loads(json.dumps([game.state(), game.story()])))


def all_offers(view, hero):
    orders = [
        *(do.OpenDoor(hero, door) for door in view.doors),
        *(do.Power(hero, n, not room.powered) for n, room in view.rooms.items()),
        *(do.Post(hero, room) for room in view.rooms),
        *(kind(hero) for kind in (do.Heal, do.Recall, do.Dismiss, do.MeetSiege)),
        do.HoldFire(hero, not view.members[hero].holds_fire),
    ]
    lists = (menus.crystal, menus.levels, menus.skills, menus.gear)
    return [
        *(menus.quote(view, order) for order in orders),
        *(offer for menu in lists for offer in menu(view, hero)),
        *(offer for room in view.rooms for offer in menus.modules(view, hero, room)),
        *(offer for find in view.finds for offer in menus.dealings(view, hero, find)),
    ]


def any_command(view, rng):
    """Open offers, closed ones, nonsense and moves, with enough sense to get somewhere."""
    hero = rng.choice(list(view.members))
    cell = view.at(hero).plus(Point(rng.between(-5, 5), rng.between(-3, 3)))
    roll = rng.below(100)
    if roll < 25:
        offers = [o for o in all_offers(view, hero) if not o.closed or roll < 5]
        by_kind = {type(offer.command): offer.command for offer in rng.shuffled(offers)}
        if roll:
            by_kind.pop(do.Dismiss, None)
        return rng.choice([*by_kind.values(), EndPhase(hero)])
    if roll < 30:
        kind = rng.choice(list(menus.QUOTES))
        junk = {int: rng.below(60), str: rng.choice(("farm", "", "x")), Point: Point(-4, 99)}
        junk[bool] = rng.chance(50)
        return kind(hero, *(junk.get(field.type, "weapon") for field in attrs.fields(kind)[1:]))
    if roll < 50:
        ability = rng.choice(list(view.battle.board.units[hero].kit.by_id))
        moves = Walk(hero, cell), March(hero, cell, roll % 2 == 0), do.Run(hero, cell), Undo(hero)
        return rng.choice((*moves, UseAbility(hero, ability, cell)))
    return choose(view)


def play_at_random(seed, commands):
    """Returns the kinds of command that were obeyed."""
    (setup,) = bot_games.series("Monkey", seed, 1)
    camp, rng, obeyed = Camp(*setup.party, seed=seed, depth=1 + seed % 8), Rng(seed), set()
    camp.stock(food=400 * camp.view.depth, industry=300, dust=25, keys=1)
    camp.pack("leech-jar", "signal-horn", "chitin-harness")
    for hero in camp.view.members:
        camp.train(hero, camp.view.depth)
    game = reloaded(camp.game)
    for count in range(commands):
        command = any_command(game.view, rng)
        is_probe = count % 25 == 0
        before, twin = (game.state(), reloaded(game)) if is_probe else (None, None)
        offer = menus.quote(game.view, command) if type(command) in menus.QUOTES else None
        events = game.do(command)
        is_refused = any(isinstance(event, Refused) for event in events)
        assert len(events) == 1 or not is_refused
        assert offer is None or bool(offer.closed) == is_refused
        if is_probe:
            assert twin.do(load_command(dump_command(command), Game.commands)) == events
            assert twin.state() == game.state()
            assert not is_refused or game.state() == before
        obeyed |= set() if is_refused else {type(command)}
        laws.check(game)
        if game.ending:
            break
    assert game.fate in game.morgue()
    return obeyed


def test_random_commands_break_no_law():
    obeyed = set().union(*(play_at_random(seed, 250) for seed in range(8)))
    assert len(set(Game.commands) - obeyed) <= 3


def test_a_run_saved_again_and_again_is_the_unbroken_run_and_its_replay_verifies(home):
    (setup,) = bot_games.series("Ann", 3, 1)
    slot, unbroken, given = Slot.open(home, "Ann", setup), Game.new(setup), 0
    while unbroken.view.depth < 3 and not unbroken.ending:
        command, given = choose(unbroken.view), given + 1
        events = unbroken.do(command)
        assert slot.do(command) == events
        json.dumps([log_record(event) for event in events])
        if given % 45 == 0:
            (slot.save if given % 90 else slot.release)()
            slot = Slot.open(home, "Ann")
    assert (slot.game.state(), slot.game.morgue()) == (unbroken.state(), unbroken.morgue())
    slot.save()
    verifier = Verifier(slot.replay_path)
    list(verifier.steps())
    assert verifier.game.state() == unbroken.state() and verifier.checks >= 4
    assert unbroken.view.depth == 3 and not unlocks_path(home).exists()


def test_a_win_is_scored_and_told():
    camp = Camp(depth=8)
    camp.train(camp.lead, 5)
    events = camp.escape()
    game = camp.game
    # One floor, the Hellspider, seven doors, four levels and the win.
    assert game.outcome() == {"sc": str(500 + 1000 + 7 * 25 + 4 * 50 + 5000), "ktyp": "winning"}
    assert {key: game.standing()[key] for key in ("char", "xl", "place")} == {
        "char": "DW",
        "xl": "5",
        "place": "Floor:8",
    }
    assert not game.is_arrival(events)
    for line in (
        "Carried the crystal out with 2 survivors",
        "Brannoch the bosun: Crew defender, level 5",
        "Floor 8  Raised Brannoch to level 5.",
    ):
        assert line in game.morgue()


def test_giving_up_ends_the_run():
    camp = Camp()
    camp.do(Abandon(camp.lead))
    assert (camp.game.fate, camp.game.outcome()["ktyp"]) == ("Gave up on floor 1", "quitting")
    assert camp.refusal(EndPhase(camp.lead)) == "The game is over."


def test_the_bot_plays_a_whole_run_from_the_command(capsys):
    assert main(["bot", "--mode", "expedition", "--seed", "3", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    (result,) = report["results"]
    assert (report["games"], report["wins"] + report["deaths"]) == (1, 1)
    assert len(result["rounds"]) >= 4 and report["turns"] == sum(result["rounds"])
    assert report["shown_attacks"]["kept"] > 50 and report["shown_attacks"]["broken"] == 0
    assert report["damage_shares"]["modules"] > 0.05
    assert all(
        sum(used.values()) == pytest.approx(1, abs=0.001)
        for used in report["ability_shares"].values()
    )
    assert sorted(report["classes"]) == sorted(result["callings"])


@pytest.mark.parametrize(
    ("bot", "outcome"),
    [
        (lambda view: do.Lift(next(iter(view.members))), "stalls"),
        (lambda view: EndPhase(next(iter(view.members))), "stalls"),
        (lambda view: 1 / 0, "crashes"),
    ],
)
def test_a_stall_or_a_crash_fails_the_command(monkeypatch, capsys, bot, outcome):
    monkeypatch.setitem(bot_games.POLICIES, "full", bot)
    monkeypatch.setattr(bot_games, "_STALL", 20)
    assert main(["bot", "--mode", "expedition"]) == 1
    assert f"{outcome}: 1" in capsys.readouterr().out


def test_the_idle_bot_builds_nothing_and_fights_as_capital_f_does():
    (setup,) = bot_games.series("Ann", 3, 1)
    game = Game.new(setup)
    while game.view.depth == 1:
        view, command = game.view, choose_idly(game.view)
        if isinstance(command, Walk | UseAbility):
            assert command == obvious_turn(view, list(view.members))
        game.do(command)
    assert "modules" not in game.view.progress.tallies and game.view.progress.tallies["level"] > 1


def test_the_report_counts_by_class_and_by_floor():
    def result(callings, outcome, rounds):
        return bot_games.Result(0, (), callings, outcome, "", rounds, 9, 1, 0)

    report = bot_games.report_on(
        [
            result(("archer", "wizard"), "won", (10, 30)),
            result(("archer", "healer"), "died", (20, 2)),
        ],
        seconds=0,
    )
    wins = {name: (group["wins"], group["games"]) for name, group in report["classes"].items()}
    floors = [(floor["lost"], floor["rounds"]["mean"]) for floor in report["floors"].values()]
    assert wins == {"archer": (1, 2), "wizard": (1, 1), "healer": (0, 1)}
    assert floors == [(0, 15), (1, 30)]
