"""The death recap, the logfile, the scores and the replay viewer."""

import json
import re
from datetime import UTC, datetime
from functools import partial

import pytest

from crawl_py.cli import main
from crawl_py.content.loading import load_content
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.events import Travelled
from crawl_py.crawl.game import Game
from crawl_py.crawl.messages.logfile_fields import milestones
from crawl_py.crawl.rules.dungeon.spawning import free_cells_near, spawn
from crawl_py.crawl.setup import Setup
from crawl_py.engine.commands import Abandon
from crawl_py.engine.components import Health, Who
from crawl_py.engine.events import Died
from crawl_py.engine.features import Place
from crawl_py.geometry.point import Point
from crawl_py.menu.replay_viewer import Viewer
from crawl_py.storage import files, logfile, xlog
from crawl_py.storage import slot as slots
from crawl_py.storage.replays import read_replay
from crawl_py.storage.slot import Slot
from tests.frontends.pty_seat import PtySeat
from tests.plain_bot import plain_bot
from tests.ui.seat import Seat, in_game

ESC = "\x1b"
SETUP = Setup(name="Ann", seed=1)
KEYS = (
    "v name race cls char xl place br lvl hp mhp turn aut dur kills sc ktyp killer dam urune "
    "start end seed tmsg"
)


def test_xlog_doubles_colons_and_counts_months_from_zero():
    record = {"place": "D:1", "start": xlog.stamp(datetime(2026, 12, 25, 4, 1, 13, tzinfo=UTC))}
    assert xlog.format_line(record) == "place=D::1:start=20261125040113S\n"
    assert xlog.parse_line("a=b:::c=::d=e\n") == {"a": "b:", "c": ":d=e"}


def test_a_death_is_recapped_across_a_save_and_logged(home):
    seat = in_game(home, start="nest")
    world, hero = seat.game.world, seat.game.hero
    world.entities.change(hero, Health, hp=900, maximum=900)
    spawn(world, "ogre", next(free_cells_near(world.level, world.at(hero))))
    blows = []
    while len(blows) < 12:
        hits = [event for event in seat.app.slot.do(Wait(hero)) if event.tag == "damage"]
        blows += [hit.amount for hit in hits if hit.target.id == hero and hit.amount]
    world.entities.change(hero, Health, hp=1)
    seat.app.quit()

    seat = in_game(home)
    while "--more--" not in seat.text:
        seat.type("s")
    small, screen = seat.type(ESC), seat.resize(110, 30)
    latest_first = re.findall(r"Turn \d+: +(\d+) from an ogre", screen)
    assert re.search(rf"latest first\nTurn \d+: +{latest_first[0]} from an ogre", small)
    shown = [int(amount) for amount in reversed(latest_first)]
    assert len(shown) == 10 and shown[:9] == blows[-9:]
    assert "blinking" in screen.partition("You still had")[2]
    (record,) = logfile.finished_games(home)
    assert set(KEYS.split()) <= record.keys()
    assert [record[key] for key in ("char", "place", "ktyp", "killer", "dam")] == [
        "HuCj", "Nest:1", "mon", "an ogre", str(shown[-1]),
    ]  # fmt: skip
    assert "from an ogre" in logfile.morgue_of(home, record)
    assert re.search(r">a - +1 +\d+ Ann +HuCj", seat.type("s"))
    assert "character file" in seat.type("am")


class Killed(BaseException):
    pass


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("write", range(3))
def test_a_kill_around_any_write_leaves_one_line_and_one_morgue(home, monkeypatch, write, after):
    slot = Slot.open(home, "Ann", SETUP)
    slot.do(Abandon(slot.game.hero))
    fuse = iter(range(write, -1, -1))

    def write_whole(*arguments):
        is_now = not next(fuse)
        if after or not is_now:
            files.write_whole(*arguments)
        if is_now:
            raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(slots, "write_whole", write_whole)
        patch.setattr(xlog, "write_whole", write_whole)
        slot.finish()
    slot.release()
    morgue = Slot.open(home, "Ann").finish()
    assert [record["morgue"] for record in logfile.finished_games(home)] == [morgue.name]
    assert list((home / "morgue").iterdir()) == [morgue]


def bot_game(home, commands):
    slot, bot = Slot.open(home, "Ann", SETUP), plain_bot()
    for _ in range(commands):
        slot.do(bot.choose(slot.game.view))
    return slot


@pytest.mark.parametrize("lost", [False, True])
def test_a_milestone_is_written_once_whichever_side_of_it_a_kill_falls(home, monkeypatch, lost):
    monkeypatch.setattr(Game, "milestones", lambda _, events: [("test", "waited.")])
    slot = Slot.open(home, "Ann", SETUP)
    before = (home / "milestones").read_text()
    slot.do(Wait(slot.game.hero))
    slot.release()
    if lost:
        (home / "milestones").write_text(before)
    Slot.open(home, "Ann").save()
    assert [line["type"] for line in xlog.read_records(home / "milestones")] == ["begin", "test"]


def test_a_new_branch_and_a_unique_s_death_are_milestones():
    content = load_content()
    unique = content.monsters[content.branches["dungeon"].uniques[0].monster]
    victim, rat = Who(2, unique.id, unique.name, "m", ""), Who(3, "rat", "rat", "m", "")
    down = partial(Travelled, victim, Place("dungeon", 8), terrain="", followers=())
    events = [
        *(Died(creature, None, "melee", Point(0, 0)) for creature in (victim, rat)),
        *(down(Place("lair", 1), first_visit=first) for first in (True, False)),
    ]
    assert list(milestones(content, events)) == [
        ("uniq", f"killed {unique.name}."), ("br.enter", "entered the Lair."),
    ]  # fmt: skip


def test_scores_rank_games_and_pass_over_damage(home, capsys):
    assert main(["scores"]) == 0 and capsys.readouterr().out == "No solo game has ended yet.\n"
    main(["scores", "--mode", "delve"])
    assert capsys.readouterr().out == "No Delve game has ended yet.\n"
    home.mkdir()
    lines = b"name=Low:sc=9\n\xff\xfejunk\nname=No:sc=x\nname=Top\x1b[2J:sc=10\nname=Last:sc=9"
    (home / "logfile").write_bytes(lines)
    main(["scores"])
    rows = capsys.readouterr().out.splitlines()[1:]
    assert [row.split()[:3] for row in rows] == [
        ["1", "10", "Top?[2J"], ["2", "9", "Low"], ["3", "9", "Last"],
    ]  # fmt: skip
    main(["scores", "--name", "last", "--json"])
    assert json.loads(capsys.readouterr().out) == {"name": "Last", "sc": "9"}


@pytest.fixture
def replay(home):
    slot = Slot.open(home, "Ann", SETUP)
    for _ in range(5):
        slot.do(Wait(slot.game.hero))
    slot.save()
    return slot.replay_path


def test_the_viewer_pauses_steps_changes_speed_and_obeys_no_order(home, replay):
    seat = Seat(home, lambda app: app.push(Viewer(app, read_replay(replay))))
    assert seat.terminal.timeout == 1 / 4
    seat.terminal.receive(b"+")
    assert seat.terminal.timeout == 1 / 8
    assert "Paused: command 0 of 5" in seat.type(" ")
    assert "Time: 2.0" in seat.type("...,")
    assert "only watch" in seat.type("xl.") and "Time: 2.0" in seat.text
    assert "Ended: command 5 of 5" in seat.type(" ")


@pytest.mark.parametrize("looking", "xX")
def test_asking_to_travel_in_a_replay_returns_to_it(home, replay, looking):
    seat = Seat(home, lambda app: app.push(Viewer(app, read_replay(replay))))
    assert "you can only watch" in seat.type(f"{looking}l.")


def test_the_main_menu_opens_scores_and_replays(home, replay):
    seat = in_game(home, name=None)
    assert "No game has ended yet." in seat.type("s")
    assert "Ended: command 5 of 5" in seat.type(ESC, "ra")
    replay.write_text("nonsense")
    assert "is not a crawl-py replay" in " ".join(seat.type(ESC, "a").split())


def test_replay_on_a_terminal_opens_the_viewer(replay):
    with PtySeat("replay", replay) as seat:
        seat.expect("Ended: command 5 of 5")
        assert seat.type("q").status() == 0 and seat.is_restored
