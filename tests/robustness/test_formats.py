"""Every mode through a Slot; the frozen files of every format; and the path between formats."""

import json
import shutil
from typing import Literal

import pytest
from attrs import evolve, field, make_class

from crawl_py import __version__
from crawl_py.content.terms import Trait
from crawl_py.core.errors import UserError
from crawl_py.core.plain import to_json
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.components import Lore, Purse
from crawl_py.crawl.rules.items.identification import LATER_KINDS
from crawl_py.crawl.rules.items.shop_signs import sign_over
from crawl_py.engine import saving
from crawl_py.engine.commands import Command
from crawl_py.engine.components import Stats
from crawl_py.engine.features import Place
from crawl_py.engine.modes import game_type
from crawl_py.geometry.point import Point
from crawl_py.menu.replay_viewer import ReplayDisplay
from crawl_py.storage import formats, migrations
from crawl_py.storage import slot as slot_module
from crawl_py.storage.migrations import Migration, current_version
from crawl_py.storage.paths import GamePaths
from crawl_py.storage.replays import read_replay, with_setup
from crawl_py.storage.seek import ReplaySeeker
from crawl_py.storage.slot import Slot
from crawl_py.storage.snapshot import read_snapshot, unpacked
from crawl_py.tools.verifying import Verifier
from crawl_py.ui.app import App
from tests.digests import digest
from tests.robustness import freeze
from tests.robustness.freeze import NAME, frozen_path
from tests.robustness.frozen_home import standing_of, within
from tests.robustness.kits import KITS
from tests.robustness.shapes import outline, shape_of, words_of

ADVICE = (
    f"The saved shape has changed. Formats up to {freeze.LAST_RELEASED} are released, so to change"
    " one add a step to storage/migrations.py. Then run: python -m tests.robustness.freeze"
)
# The checksums that `freeze` printed.
RELEASED = {1: "85b6aea53f00dbd5", 2: "d3578c6c4b2d9c5b", 3: "8f642e2b61ae3ce5"}
each_mode = pytest.mark.parametrize("mode", KITS)


def verified(slot):
    verifier = Verifier(slot.replay_path)
    list(verifier.steps())
    return verifier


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
    verifier = verified(slot)
    assert verifier.game.state() == unbroken.state()
    assert verifier.checks >= 5 and verifier.commands > 60


def test_every_command_can_be_read_back():
    """One that no mode lists is written to the journal all the same, which then will not open."""
    listed = {kind for mode in KITS for kind in game_type(mode).commands}
    known = [Command]
    for kind in known:
        known += (sub for sub in kind.__subclasses__() if sub.__module__.startswith("crawl_py"))
    # Each slotted class has a twin, as it was written, so they are compared by name.
    leaves = {(kind.__module__, kind.__name__) for kind in known if not kind.__subclasses__()}
    assert leaves <= {(kind.__module__, kind.__name__) for kind in listed}


@each_mode
def test_a_frozen_save_of_format_1_opens_and_plays_on(home, mode):
    (home / "saves").mkdir(parents=True)
    shutil.copy(frozen_path(mode, 1, "save"), GamePaths(home, NAME).save)
    slot = Slot.open(home, NAME)
    turn = slot.game.turn
    KITS[mode].play(slot, 20)
    slot.save()
    assert Slot.open(home, NAME).game.state() == slot.game.state() and slot.game.turn > turn > 0


@each_mode
@pytest.mark.parametrize("version", range(2, current_version() + 1))
def test_frozen_files_open_and_play_on(home, mode, version):
    game_paths, save = GamePaths(home, NAME), frozen_path(mode, version, "save")
    game, bookmark = read_snapshot(save)
    assert game.setup.mode == mode and game.turn > 0
    replay = read_replay(save.with_suffix(".replay"))
    assert replay.setup == game.setup
    assert replay.commands == bookmark.commands
    for target in (game_paths.save, game_paths.journal, game_paths.replay(bookmark.started)):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(save.with_suffix(target.suffix), target)
    slot = Slot.open(home, NAME)
    resumed = slot.game.state()
    assert resumed != game.state(), "the journal was not played"
    if version >= freeze.FIRST_WITH_A_HOME:
        last_shown = json.loads(save.with_suffix(".standing").read_text())
        assert within(standing_of(slot.game), last_shown) == last_shown
    KITS[mode].play(slot, 20)
    slot.save()
    assert Slot.open(home, NAME).game.state() == slot.game.state() != resumed
    seeker = ReplaySeeker(read_replay(slot.replay_path))
    assert len(seeker) > replay.commands
    seeker.seek(len(seeker))
    assert seeker.game.state() == slot.game.state()


@each_mode
@pytest.mark.parametrize("version", range(2, current_version() + 1))
def test_a_frozen_replay_tells_and_shows_what_it_did(home, mode, version):
    path = frozen_path(mode, version, "replay")
    assert freeze.told_of(path) == path.with_suffix(".told").read_text()
    stage = ReplayDisplay(App(home), seeker := ReplaySeeker(read_replay(path)))
    for position in range(0, len(seeker), 25):
        stage.seek(position)
        stage.advance()
        stage.draw(stage.app.console, [])
    stage.seek(len(seeker))
    # Opened as a save is, since that numbers terrain by today's table and offers what is due.
    shown = seeker.game
    last = type(shown).restore(shown.setup, *json.loads(to_json([shown.state(), shown.story()])))
    assert last.state() == read_snapshot(path.with_suffix(".save"))[0].state()


def check_shape(mode):
    save = frozen_path(mode, current_version(), "save")
    try:
        game, _ = read_snapshot(save)
    except UserError as error:
        raise AssertionError(ADVICE) from error
    assert shape_of(game).split("\n") == save.with_suffix(".shape").read_text().split("\n"), ADVICE
    lost = set(save.with_suffix(".words").read_text().split("\n")) - set(words_of(game).split("\n"))
    assert not lost, ADVICE
    stored = unpacked(save.read_bytes())["game"]
    again = stored | json.loads(to_json({"state": game.state(), "story": game.story()}))
    assert set(outline(again)) == set(outline(stored)), ADVICE


@each_mode
def test_the_saved_shape_is_that_of_the_current_format(mode):
    check_shape(mode)


def _a_new_component(monkeypatch):
    from crawl_py.crawl import rulebook

    book = rulebook.SHOPS + rulebook.Rulebook(saved_types=(make_class("Hunger", {}),))
    monkeypatch.setattr(rulebook, "SHOPS", book)


def _a_new_field_of_a_command(monkeypatch):
    kind = game_type("crawl")
    longer = make_class("Wait", {"turns": field(type=int, default=1)}, bases=(Wait,), frozen=True)
    monkeypatch.setattr(kind, "commands", tuple(longer if c is Wait else c for c in kind.commands))


def _a_new_type_of_a_field(monkeypatch):
    monkeypatch.setitem(Purse.__annotations__, "gold", float)


def _a_key_saved_by_hand(monkeypatch):
    kind = game_type("crawl")
    honest = kind.story
    monkeypatch.setattr(kind, "story", lambda game: honest(game) | {"fights_won": "0"})


def _a_trait_taken_away(monkeypatch):
    monkeypatch.setitem(Stats.__annotations__, "traits", tuple[Literal["flying"], ...])


def _a_new_format_that_is_not_frozen(monkeypatch):
    monkeypatch.setattr(migrations, "STEPS", (*migrations.STEPS, Migration()))


@pytest.mark.parametrize(
    "change",
    [
        _a_new_component,
        _a_new_field_of_a_command,
        _a_new_type_of_a_field,
        _a_key_saved_by_hand,
        _a_trait_taken_away,
        _a_new_format_that_is_not_frozen,
    ],
)
def test_a_change_of_shape_is_caught(monkeypatch, change):
    change(monkeypatch)
    with pytest.raises(AssertionError, match="saved shape has changed"):
        check_shape("crawl")


def test_a_new_trait_needs_no_new_format(monkeypatch):
    monkeypatch.setitem(Stats.__annotations__, "traits", tuple[Literal[Trait, "burrows"], ...])
    assert "Stats.traits: burrows" in words_of(read_snapshot(frozen_path("crawl", 2, "save"))[0])
    check_shape("crawl")


def test_a_trait_of_a_later_release_is_not_called_damage(home):
    slot = KITS["crawl"].begin(home, "Ann", 0)
    slot.game.world.entities.change(slot.game.hero, Stats, traits=("burrows",))
    with pytest.MonkeyPatch.context() as later:
        later.setattr(formats, "__version__", "99.0.0")
        slot.save()
    with pytest.raises(UserError, match=r"newer crawl-py \(99.0.0\). Upgrade") as refusal:
        Slot.open(home, "Ann")
    assert not isinstance(refusal.value, formats.DamagedFile)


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
    assert freeze.checksum_of(version) == RELEASED[version]


def test_a_release_writes_only_a_released_format():
    assert ".dev" in __version__ or current_version() == freeze.LAST_RELEASED


@each_mode
def test_a_frozen_save_gives_the_same_text_again(mode):
    save = frozen_path(mode, current_version(), "save")
    stored = unpacked(save.read_bytes())["game"]["state"]
    assert to_json(read_snapshot(save)[0].state()) == to_json(stored)


def _renaming(old, new):
    return lambda mode, data: {new if key == old else key: data[key] for key in data}


def test_a_game_two_formats_old_is_migrated_and_its_replay_goes_on(home, monkeypatch):
    """The old release is played by today's code, made to write other names."""
    from crawl_py.storage import journal, replays, snapshot, steps

    def old_plain(value):
        return _renaming("seed", "dice")("", _renaming("commands", "count")("", plain(value)))

    def old_json(data):
        return to_json(data).replace('"last_id"', '"tick"').replace('"fights_won"', '"won"')

    def old_command(command):
        return _renaming("actor", "who")("", saving.dump_command(command))

    kit, plain = KITS["crawl"], snapshot.plain
    with monkeypatch.context() as old:
        for module in (snapshot, replays):
            old.setattr(module, "plain", old_plain)
        for module in (snapshot, steps, journal, slot_module):
            old.setattr(module, "to_json", old_json)
        old.setattr(steps, "dump_command", old_command)
        slot = kit.begin(home, "Ann", 0)
        kit.play(slot, 10)
        slot.checkpoint()
        kit.play(slot, 10)
        slot.release()
    with pytest.raises(UserError, match="does not hold a game"):
        Slot.open(home, "Ann")

    later = (
        Migration(state=_renaming("tick", "beat"), command=_renaming("who", "actor")),
        Migration(
            setup=_renaming("dice", "seed"),
            bookmark=_renaming("count", "commands"),
            state=_renaming("beat", "last_id"),
            story=_renaming("won", "fights_won"),
        ),
    )
    with monkeypatch.context() as new:
        new.setattr(migrations, "STEPS", migrations.STEPS + later)
        again = Slot.open(home, "Ann")
        assert again.game.state() == slot.game.state()
        kit.play(again, 10)
        again.save()
        assert json.loads(again.save_path.read_text())["version"] == current_version()
        verifier = verified(again)
        assert (verifier.commands, verifier.checks) == (30, 5)
        seeker = ReplaySeeker(read_replay(again.replay_path))
        seeker.seek(20)
        assert seeker.game.state() | {"rng": ""} == slot.game.state() | {"rng": ""}
        assert verifier.game.state() == again.game.state()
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
    assert read_replay(copy).commands > 0


def test_what_an_old_save_leaves_to_its_seed_comes_out_as_it_did():
    """The digests are release 0.1.1's. To change either, first have a migration store it."""
    kind, seed = game_type("crawl"), read_snapshot(frozen_path("crawl", 1, "save"))[0].setup.seed
    game = kind.new(kind.setup_type(seed=seed))
    game.world.entities.change(game.hero, Lore, looks=())
    game = kind.restore(game.setup, game.state(), game.story())
    looks = game.world.entities.get(game.hero, Lore).looks
    assert (
        digest(sorted(pair for pair in looks if pair[0] not in LATER_KINDS)) == "3e05cec06a3cf2ee"
    )
    signs = [sign_over(7, Place("dungeon", 3), {}, Point(x, 5), "shop") for x in range(60)]
    assert digest(signs) == "75fe4193e3c21b31"
