"""Every mode through a Slot; the frozen files of every format; and the path between formats."""

import base64
import hashlib
import json
import shutil
import zlib

import pytest
from attrs import evolve, field, make_class

from crawl_py.core.errors import UserError
from crawl_py.core.plain import to_json
from crawl_py.engine import saving
from crawl_py.engine.commands import Command, Wait
from crawl_py.engine.components import Purse
from crawl_py.modes.registry import game_type
from crawl_py.storage import formats, migrations
from crawl_py.storage.migrations import Migration, current_version
from crawl_py.storage.replays import Checkpoint, read_replay, with_setup
from crawl_py.storage.shelf import Shelf
from crawl_py.storage.slot import Slot
from crawl_py.storage.snapshot import read_snapshot, unpacked
from crawl_py.tools.replaying import Playback
from tests.robustness import freeze
from tests.robustness.freeze import NAME, frozen_path
from tests.robustness.kits import KITS
from tests.robustness.shapes import outline, shape_of

ADVICE = (
    f"The saved shape has changed. Formats up to {freeze.LAST_RELEASED} are released, so to change"
    " one add a step to storage/migrations.py. Then run: python -m tests.robustness.freeze"
)
RELEASED = {1: "85b6aea53f00dbd5"}  # In each format's folder: cat * | sha256sum
each_mode = pytest.mark.parametrize("mode", KITS)


def verified(slot):
    playback = Playback(slot.replay_path)
    list(playback.steps())
    return playback


@each_mode
def test_saving_killing_and_replaying_all_give_the_unbroken_game(home, mode):
    kit = KITS[mode]
    slot = kit.begin(home, "Ann", 3)
    unbroken = game_type(mode).new(slot.game.setup)
    for leave in (Slot.save, Slot.release, Slot.release, Slot.save):
        for command in kit.play(slot, 30):
            unbroken.do(command)
        leave(slot)
        slot = Slot.open(home, "Ann")
        assert slot.game.state() == unbroken.state()
    playback = verified(slot)
    assert playback.game.state() == unbroken.state()
    assert playback.checks >= 5 and playback.commands > 60


def test_every_command_can_be_read_back():
    """One that no mode lists is written to the journal all the same, which then will not open."""
    listed = {kind for mode in KITS for kind in game_type(mode).commands}
    known = [Command]
    for kind in known:
        known += (sub for sub in kind.__subclasses__() if sub.__module__.startswith("crawl_py"))
    # attrs leaves a dead twin of each slotted class, so they are compared by name.
    leaves = {(kind.__module__, kind.__name__) for kind in known if not kind.__subclasses__()}
    assert leaves <= {(kind.__module__, kind.__name__) for kind in listed}


@each_mode
@pytest.mark.parametrize("version", range(1, current_version() + 1))
def test_frozen_files_open_and_play_on(home, mode, version):
    """The rules may have changed since, so the replay is read but not verified."""
    shelf, save = Shelf(home, NAME), frozen_path(mode, version, "save")
    game, bookmark = read_snapshot(save)
    assert game.setup.mode == mode and game.turn > 0
    replay = read_replay(save.with_suffix(".replay"))
    assert replay.setup == game.setup
    assert sum(isinstance(entry, game.commands) for _, entry in replay.entries) == bookmark.commands
    for target in (shelf.save, shelf.journal, shelf.replay(bookmark.started)):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(save.with_suffix(target.suffix), target)
    slot = Slot.open(home, NAME)
    resumed = slot.game.state()
    assert resumed != game.state(), "the journal was not played"
    KITS[mode].play(slot, 20)
    slot.save()
    assert Slot.open(home, NAME).game.state() == slot.game.state() != resumed
    assert len(read_replay(slot.replay_path).entries) > len(replay.entries)


def check_shape(mode):
    save = frozen_path(mode, current_version(), "save")
    try:
        game, _ = read_snapshot(save)
    except UserError as error:
        raise AssertionError(ADVICE) from error
    assert shape_of(game).split("\n") == save.with_suffix(".shape").read_text().split("\n"), ADVICE
    stored = unpacked(save.read_bytes())["game"]
    again = stored | json.loads(to_json({"state": game.state(), "story": game.story()}))
    assert set(outline(again)) == set(outline(stored)), ADVICE


@each_mode
def test_the_saved_shape_is_that_of_the_current_format(mode):
    check_shape(mode)


def _a_new_component(monkeypatch):
    from crawl_py.modes.crawl import rules

    book = rules.SHOPS + rules.Rulebook(saved_types=(make_class("Hunger", {}),))
    monkeypatch.setattr(rules, "SHOPS", book)


def _a_new_field_of_a_command(monkeypatch):
    kind = game_type("crawl")
    longer = make_class("Wait", {"turns": field(type=int, default=1)}, bases=(Wait,), frozen=True)
    monkeypatch.setattr(kind, "commands", tuple(longer if c is Wait else c for c in kind.commands))


def _a_new_type_of_a_field(monkeypatch):
    monkeypatch.setitem(Purse.__annotations__, "gold", float)


def _a_key_saved_by_hand(monkeypatch):
    kind = game_type("crawl")
    honest = kind.story
    monkeypatch.setattr(kind, "story", lambda game: honest(game) | {"hero": str(game.hero)})


def _a_new_format_that_is_not_frozen(monkeypatch):
    monkeypatch.setattr(migrations, "STEPS", (*migrations.STEPS, Migration()))


@pytest.mark.parametrize(
    "change",
    [
        _a_new_component,
        _a_new_field_of_a_command,
        _a_new_type_of_a_field,
        _a_key_saved_by_hand,
        _a_new_format_that_is_not_frozen,
    ],
)
def test_a_change_of_shape_is_caught(monkeypatch, change):
    change(monkeypatch)
    with pytest.raises(AssertionError, match="saved shape has changed"):
        check_shape("crawl")


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_format_cannot_be_frozen_again(monkeypatch, tmp_path, capsys, version):
    monkeypatch.setattr(migrations, "STEPS", migrations.STEPS[: version - 1])
    monkeypatch.setattr(freeze, "FROZEN", tmp_path / "frozen")
    with pytest.raises(SystemExit):
        freeze.main([])
    assert f"format {version} is released" in capsys.readouterr().err
    assert not freeze.FROZEN.exists()


@pytest.mark.parametrize("version", range(1, freeze.LAST_RELEASED + 1))
def test_the_files_of_a_released_format_are_as_they_were_released(version):
    """Or else a change of shape could be passed by editing the file that it is checked against."""
    paths = sorted((freeze.FROZEN / f"format-{version}").glob("[a-z]*"))
    whole = b"".join(path.read_bytes() for path in paths).replace(b"\r\n", b"\n")
    assert hashlib.sha256(whole).hexdigest()[:16] == RELEASED[version]


@each_mode
def test_a_frozen_save_gives_the_same_text_and_fingerprint_again(mode):
    save = frozen_path(mode, current_version(), "save")
    text = read_snapshot(save)[0].state_json()
    packed = zlib.decompress(base64.b64decode(json.loads(save.read_text())["packed"]))
    assert packed.decode().endswith(f',"state":{text}}}')
    last_line = save.with_suffix(".replay").read_text().splitlines()[-1]
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == json.loads(last_line)["check"]


def _renaming(old, new):
    return lambda mode, data: {new if key == old else key: data[key] for key in data}


def test_a_game_two_formats_old_is_migrated_and_its_replay_goes_on(home, monkeypatch):
    """The old release is played by today's code, made to write other names."""
    from crawl_py.storage import journal, replays, snapshot

    def old_plain(value):
        return _renaming("seed", "dice")("", _renaming("commands", "count")("", plain(value)))

    def old_command(command):
        return _renaming("actor", "who")("", saving.dump_command(command))

    kit, kind, plain = KITS["crawl"], game_type("crawl"), snapshot.plain
    state, story = kind.state, kind.story
    with monkeypatch.context() as old:
        old.setattr(kind, "state", lambda game: _renaming("turn", "tick")("", state(game)))
        old.setattr(kind, "state_json", lambda game: to_json(game.state()))
        old.setattr(kind, "story", lambda game: _renaming("hero", "player")("", story(game)))
        for module in (snapshot, replays):
            old.setattr(module, "plain", old_plain)
        for module in (journal, replays):
            old.setattr(module, "dump_command", old_command)
        slot = kit.begin(home, "Ann", 0)
        kit.play(slot, 10)
        slot.checkpoint()
        kit.play(slot, 10)
        slot.release()
    with pytest.raises(UserError, match="does not hold a game"):
        Slot.open(home, "Ann")

    steps = (
        Migration(state=_renaming("tick", "beat"), command=_renaming("who", "actor")),
        Migration(
            setup=_renaming("dice", "seed"),
            bookmark=_renaming("count", "commands"),
            state=_renaming("beat", "turn"),
            story=_renaming("player", "hero"),
        ),
    )
    with monkeypatch.context() as new:
        new.setattr(migrations, "STEPS", migrations.STEPS + steps)
        again = Slot.open(home, "Ann")
        assert again.game.state() == slot.game.state()
        kit.play(again, 10)
        again.save()
        assert json.loads(again.save_path.read_text())["version"] == current_version()
        playback = verified(again)
        assert (playback.commands, playback.checks) == (30, 2)  # The old fingerprints are void.
        assert playback.game.state() == again.game.state()
    with pytest.raises(UserError, match=r"newer crawl-py.*Upgrade") as refusal:
        Slot.open(home, "Ann")
    assert not isinstance(refusal.value, formats.DamagedFile)


def test_a_replay_can_be_given_another_name(home):
    slot = KITS["crawl"].begin(home, "Ann", 0)
    KITS["crawl"].play(slot, 5)
    slot.save()
    before, setup = read_replay(slot.replay_path), evolve(slot.game.setup, name="Bo")
    slot.replay_path.write_text(with_setup(slot.replay_path.read_text(), setup))
    assert read_replay(slot.replay_path) == evolve(before, setup=setup)


def test_a_replay_survives_the_line_ends_of_another_system(tmp_path):
    path, copy = frozen_path("crawl", current_version(), "replay"), tmp_path / "copy.replay"
    copy.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b" \r\n")
    assert read_replay(copy) == read_replay(path)
    assert isinstance(read_replay(copy).entries[-1][1], Checkpoint)
