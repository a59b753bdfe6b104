"""Backups, exports and imports, from the keyboard and the command line."""

import json

import pytest

from crawl_py.cli import main
from crawl_py.crawl.setup import Setup as Solo
from crawl_py.delve import backups
from crawl_py.delve.bot import decide
from crawl_py.storage import formats, scores
from crawl_py.storage.logfile import finished_games
from crawl_py.storage.slot import Slot, saved_names
from crawl_py.storage.snapshot import unpacked
from tests.delve.seats import ENTER, ESC, at_muster, game_of, resumed, saved, words
from tests.robustness.freeze import frozen_path


@pytest.fixture
def run(capsys):
    def command(*arguments, status=0):
        assert main([*map(str, arguments)]) == status
        printed = capsys.readouterr()
        return printed.out + printed.err

    return command


@pytest.fixture
def exported(home, tmp_path, run):
    saved(home)
    run("delve", "export", "Band", tmp_path)
    return tmp_path / "Band.campaign"


def state_of(home, name):
    slot = Slot.open(home, name)
    slot.release()
    return slot.game.state()


def files_in(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def verify_all(home, run):
    verdicts = [run("replay", "--verify", path) for path in (home / "replays").iterdir()]
    assert all("Verified" in verdict for verdict in verdicts)
    return len(verdicts)


def test_entering_a_dungeon_makes_a_backup_that_the_keyboard_restores(home, run):
    seat = at_muster(home)
    seat.type(ENTER, ENTER)
    at_entrance = game_of(seat).state()
    seat.type(ENTER, ESC)
    later = game_of(seat).state()
    assert later != at_entrance
    assert "Dungeon 1: Level 1 party" in seat.type("Fr")
    assert "no place in the score table" in words(seat.type("a"))
    assert "Welcome back" in seat.type("y")
    assert game_of(seat).state() == at_entrance

    assert "Replaced" in seat.type("Fr").splitlines()[3]
    seat.type("ay")
    assert game_of(seat).state() == later
    assert "is not ranked" in seat.type("F")
    seat.type("\x13")
    assert verify_all(home, run) == 3


def test_only_the_campaign_played_straight_through_is_ranked(home):
    saved(home)
    seat = resumed(home)
    earned = game_of(seat).view.score
    seat.type("Fb", ESC, "Fray", "Fray")
    assert "so not ranked" in seat.type("\x11yes\r")
    assert len(finished_games(home)) == 3
    assert [game["sc"] for game in scores.ranked(finished_games(home))] == [str(earned)]
    seat.type(ESC)
    assert seat.app.done  # No screen of a replaced campaign is left beneath.


def test_a_fallen_party_is_restored_from_its_last_page(home):
    seat = at_muster(home)
    seat.type(ENTER, ENTER)
    game = game_of(seat)
    for hero in game.play.campaign.heroes:
        hero.fate = "dead"
    seat.type(ENTER, ESC)
    assert "r restores a backup" in seat.text and not saved_names(home)
    assert seat.type("ray").startswith("The Dungeon")
    assert all(hero.fate == "alive" for hero in game_of(seat).view.heroes)


def test_only_the_latest_backups_are_kept(home):
    saved(home, commands=1)
    slot = Slot.open(home, "Band")
    for _ in range(11):
        backups.back_up(slot, "By request")
    slot.release()
    assert [backup.number for backup in backups.backups_in(home)] == [*range(11, 2, -1)]


def test_texts_are_exported_and_nothing_is_overwritten(home, tmp_path):
    saved(home)
    seat, mine = resumed(home), tmp_path / "mine.txt"
    seat.type("Fj\r", ESC, "Fj\r", ESC)
    assert "You have entered the Dungeon." in (home / "exports/Band-journal-2.txt").read_text()
    assert "It is in" in seat.type(f"Fp'{mine}'\r")
    sheet = mine.read_text()
    assert "cleric" in sheet and "Seed" not in sheet
    assert "exists already" in words(seat.type(ESC, f"Fe{mine}\r"))
    assert "cannot be written" in words(seat.type("/within\r"))
    assert mine.read_text() == sheet


def test_an_export_is_imported_at_the_keyboard_under_a_free_name(home):
    state = saved(home)
    seat = resumed(home)
    seat.type("Fe\r", ESC)
    assert "cannot be read" in words(seat.type("Finone\r"))
    assert "Enter alone gives Band-2" in words(seat.type("\x15Band.campaign\r"))
    assert "Band has a saved game" in seat.type("Band\r")
    assert "Band-2 is saved" in seat.type("\x15\r")
    assert "Welcome back, Band-2" in seat.type("p")
    assert game_of(seat).state() == state
    assert "Welcome back, Band (twice)." in seat.type("Fga")
    assert "is ranked" in seat.type("F")
    assert "Side is saved" in seat.type("cSide\r")
    assert sorted(saved_names(home)) == ["Band", "Band-2", "Side"]


def test_an_import_plays_on_as_the_original_and_its_replay_verifies(home, exported, run):
    exported.write_bytes(b"\xef\xbb\xbf" + exported.read_bytes().replace(b"\n", b"\r\n"))
    assert "Imported as Band-2" in run("delve", "import", exported)
    for name in ("Band", "Band-2"):
        slot = Slot.open(home, name)
        for _ in range(5):
            slot.do(decide(slot.game.view))
        slot.save()
    assert state_of(home, "Band") == state_of(home, "Band-2")
    assert verify_all(home, run) == 2


def test_a_campaign_in_the_first_format_is_imported(home, tmp_path, run):
    game = unpacked(frozen_path("delve", 1, "save").read_bytes())["game"]
    head = {"format": "crawl-py-campaign", "version": 1, "release": "0.1.0", "mode": "delve"}
    label = {"made": "2026-01-01 00:00", "why": "Exported", "headline": "Level 1 party"}
    replay = frozen_path("delve", 1, "replay").read_text()
    path = tmp_path / "old.campaign"
    path.write_text(formats.sealed(head | {"label": label, "game": game, "replay": replay}))
    assert "Imported as Frozen" in run("delve", "import", path)
    assert run("delve", "journal", "Frozen").startswith("The journal of Frozen")


def resealed(change):
    def spoil(text):
        data = json.loads(text)
        del data["crc32"]
        change(data)
        return formats.sealed(data)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "Dear diary", "is not a crawl-py campaign"),
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"gold":', '"gold":9'), "checksum is wrong"),
        (resealed(lambda data: data.update(version=99)), "from a newer crawl-py"),
        (resealed(lambda data: data["game"].pop("state")), "holds no campaign"),
        (resealed(lambda data: data.update(mode="crawl")), "holds no campaign"),
        (resealed(lambda data: data["game"]["setup"].update(name="../up")), "bad name"),
        (resealed(lambda data: data["label"].update(headline="\x1b[2J")), "holds no campaign"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(home, exported, run, spoil, cause):
    exported.write_text(spoil(exported.read_text()))
    before = files_in(home)
    said = run("delve", "import", exported, status=2)
    assert str(exported) in said and cause in said
    assert files_in(home) == before


def test_a_campaign_that_lost_its_replay_is_still_backed_up_and_restored(home, run):
    state = saved(home)
    next((home / "replays").iterdir()).unlink()
    run("delve", "backup", "Band")
    run("delve", "restore", "Band")
    assert state_of(home, "Band") == state


@pytest.mark.parametrize("other", ["solo", "damaged"])
def test_a_restore_leaves_any_other_save_of_that_name_alone(home, run, other):
    state, save = saved(home), home / "saves/Band.save"
    run("delve", "backup", "Band")
    if other == "solo":
        save.unlink()
        Slot.give_up(home, "Band")
        Slot.open(home, "Band", Solo(name="Band")).save()
    else:
        save.write_bytes(save.read_bytes()[:500])
    before = save.read_bytes()
    assert "as Band-2" in run("delve", "restore", "Band")
    assert save.read_bytes() == before and state_of(home, "Band-2") == state


def test_the_command_lists_prints_and_explains(home, exported, run):
    assert "Made backup 1" in run("delve", "backup", "Band")
    assert "backup 1: " in run("delve") and run("delve", "list").startswith("Band: Level")
    assert run("delve", "journal", "Band").startswith("The journal of Band")
    assert "wizard" in run("delve", "sheet", "Band")
    assert "did you mean 'Band'" in run("delve", "sheet", "Bnad", status=2)
    assert "has no backup 7" in run("delve", "restore", "Band", 7, status=2)
    assert "exists already" in run("delve", "export", "Band", exported, status=2)
    assert "has a saved game" in run("delve", "import", exported, "--name", "Band", status=2)
    playing = Slot.open(home, "Band")
    assert "is being played" in run("delve", "restore", "Band", status=2)
    playing.release()
