"""The ledger, as a command and as a screen, and her settings in the new-game menu."""

import json

import pytest

from crawl_py.cli import main
from crawl_py.crawl.hellspider.history import saga_from_events
from crawl_py.crawl.screens.new_game import PartialSetup, show_game
from crawl_py.engine.event_log import log_record
from crawl_py.menu.title import launch
from crawl_py.tools.ledger import read_events
from tests.crawl.hellspider.arena import Nest
from tests.robustness.freeze import frozen_path
from tests.ui.seat import Seat


def hit(amount, **fields):
    return json.dumps({"event": "damage", "target_kind": "hellspider", "amount": amount, **fields})


LOG = [
    hit(60, element="fire", elemental=60, means="spell", shape="star", distance=3),
    "",
    '{"event": "move"}',
    hit(10, by_ally=True, event=" Damage", target_kind="HELLSPIDER"),
    hit(500, target_kind="rat"),
    hit(30, element=None),
    hit(0, means="wand"),
]


@pytest.fixture
def ledger(tmp_path, capsys):
    def run(lines, *flags):
        path = tmp_path / "events.jsonl"
        path.write_text("\n".join(lines))
        status = main(["ledger", str(path), *flags])
        out, err = capsys.readouterr()
        return status, out or err

    return run


def test_the_odds_as_json_and_as_bars(ledger):
    assert json.loads(ledger(LOG, "--json")[1]) == {
        "odds": {"fire": 0.6, "allies": 0.1, "plain": 0.3},
        "habits": {"rays": 1},
    }
    assert json.loads(ledger([], "--json")[1]) == {"odds": {"plain": 1}, "habits": {}}
    assert "your fire       60% ############ " in ledger(LOG)[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not valid JSON"),
        ("[1]", "expected one JSON object"),
        ('{"a": ' + "[" * 100_000, "nested too deeply"),
        ('{"event": "damage", "amount": 3}', "target_kind: is missing"),
        (hit(1, event="damage."), "event: expected letters"),
        (hit(None), "amount: is missing"),
        (hit("ten"), "amount: expected a whole number"),
        (hit(-1), "amount: must not be below 0"),
        (hit(5, elemental=6), "elemental: must be from 0 to 5"),
        (hit(5, element="fier"), "did you mean 'fire'?"),
        (hit(5, means="wnad"), "did you mean 'wand'?"),
        (hit(5, distance=-1), "distance: must be from 0"),
        (hit(5, hexed="yes"), "hexed: expected true or false"),
        ('{"event": "saga-began", "preset": "huntr", "fights": 5}', "did you mean 'hunter'?"),
        ('{"event": "saga-began", "preset": "hunter", "fights": 1}', "fights: must be from 3 to 7"),
        ('{"event": "power-gained", "gain": {"power": 1}, "count": 1}', "gain: is not as"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_an_error_with_its_number(ledger, line, cause):
    status, error = ledger([*LOG, line])
    assert status == 2
    assert "events.jsonl:8: " in error
    assert cause in error


def test_a_log_from_before_she_had_habits_still_folds(ledger, capsys):
    main(["replay", str(frozen_path("crawl", 2, "replay")), "--events"])
    status, out = ledger(capsys.readouterr().out.splitlines(), "--json")
    assert (status, json.loads(out)["habits"]) == (0, {})
    assert sum(json.loads(out)["odds"].values()) == pytest.approx(1)


def after_one_fight(preset="adaptive"):
    nest = Nest(preset)
    nest.wait()
    nest.go_to(nest.posts()[0])
    nest.wait(15)
    nest.hurt_her(40, "physical")
    nest.hurt_her(120)
    return nest


@pytest.mark.parametrize("preset", ["adaptive", "guardian"])
def test_a_written_log_rebuilds_her_exactly(tmp_path, preset):
    nest, path = after_one_fight(preset), tmp_path / "log"
    path.write_text("\n".join(json.dumps(log_record(event)) for event in nest.log))
    assert saga_from_events(read_events(path)) == nest.saga


def test_the_screen_shows_her_powers_her_odds_and_her_weights(tmp_path):
    nest = after_one_fight()
    seat = Seat(tmp_path, lambda app: show_game(app, nest.game))
    screen = seat.type("E") + seat.type(" ")
    assert "Adaptive, fight 2 of 5" in screen
    assert "your fire       75% ###############" in screen
    assert "plain force     25% #####" in screen
    assert "right breath" in screen


def test_her_settings_are_in_the_new_game_menu(tmp_path):
    seat = Seat(tmp_path, lambda app: launch(app, PartialSetup(start="nest", name="Ann", seed=1)))
    assert "H - Hellspider: Adaptive" in seat.text
    assert "A Nest of 3 levels" in seat.type("HHH", "NNN", "W")
    seat.type("a")
    setup = seat.app.slot.game.setup
    assert (setup.hellspider, setup.nest_depth, setup.reset_weights) == ("hunter", 3, True)
