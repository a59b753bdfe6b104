"""Replays, crash reports and errors give away no path of the server, and no running game."""

import json
import shutil
from pathlib import Path

import pytest

from crawl_py.storage import formats
from tests.server.guest import ABANDON, SAVE, Guest

OLD = Path(__file__).parents[1] / "files" / "home-of-0.1.1"


def words(guest):
    return " ".join(guest.text.split())


def shows_a_folder(guest):
    return b"/players/" in guest.output or b"/replays/" in guest.output


def as_format_1(path):
    shutil.copy(next(OLD.glob("replays/Ended-*")), path)


def with_a_senseless_last_stretch(path):
    *earlier, last = path.read_text().splitlines(keepends=True)
    stretch = json.loads(last) | {"packed": formats.packed("[]")}
    del stretch["crc32"]
    path.write_text("".join(earlier) + formats.sealed(stretch))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "cannot be read"),
        (lambda path: path.write_bytes(path.read_bytes()[:-9]), "cut short"),
        (as_format_1, 'ask the operator of this server to run "make upgrade"'),
        (with_a_senseless_last_stretch, "does not hold a game"),
    ],
    ids=["missing", "cut", "old", "senseless"],
)
def test_a_replay_that_cannot_be_shown_is_named_without_its_folder(server, spoil, cause):
    ada = Guest(server, "Ada")
    ada.type("pda", ".", *ABANDON)
    spoil(replay := next(ada.folder.glob("main/replays/*")))
    for keys in ("ra", "sar"):
        bo = Guest(server, "Bo")
        bo.type(keys)
        assert replay.name in words(bo) and cause in words(bo) and not shows_a_folder(bo)


def test_a_missing_morgue_is_named_without_its_folder(server):
    ada, bo = Guest(server, "Ada"), Guest(server, "Bo")
    ada.type("pda", *ABANDON)
    (morgue := next(ada.folder.glob("main/morgue/morgue-*"))).unlink()
    assert f"{morgue.name}: cannot be read" in bo.type("sam") and not shows_a_folder(bo)


def test_a_player_with_a_killed_game_of_release_0_1_is_sent_to_the_operator(server):
    guest = Guest(server, "Killed")
    shutil.copytree(OLD, guest.folder / "main", ignore=shutil.ignore_patterns("Party*"))
    guest.type("p")
    assert 'press Esc and ask the operator of this server to run "make upgrade"' in words(guest)
    assert "Killed is recovered" in guest.type("r")


def test_no_copy_or_crash_report_of_a_running_game_is_exported(server, operate, tmp_path):
    ada, cast = Guest(server, "Ada"), tmp_path / "a.cast"
    ada.type("pda", ".")
    slot = ada.app.slot
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(ada.folder)
        files = [shutil.copy(f, tmp_path) for f in (slot.replay_path, slot.report_crash("Boom"))]
    ada.type(SAVE)
    for file in files:
        assert "still being played" in operate("export", file, cast, status=2)
    ada.type("p", *ABANDON)
    operate("export", files[0], cast)
    assert cast.exists()


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("{")])
def test_a_game_that_can_be_recovered_keeps_its_seed_secret(server, operate, tmp_path, spoil):
    ada, bo = Guest(server, "Ada"), Guest(server, "Bo")
    ada.type("v\r\r", "Fray")
    seed = ada.seed
    ada.type(SAVE)
    spoil(ada.folder / "delve/saves/Ada.save")
    assert "Seed hidden" in bo.type("sa") and seed not in bo.text
    for replay in ada.folder.glob("delve/replays/*"):
        assert "still being played" in operate("export", replay, tmp_path / "a.cast", status=2)
    ada.type("vr", *ABANDON)
    for replay in ada.folder.glob("delve/replays/*"):
        operate("export", replay, tmp_path / f"{replay.stem}.cast")
    assert list(tmp_path.glob("Ada*.cast"))
