import errno
import json
import os
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawl_py.api import Answer, Cast, Game, Move, Setup, TakeStairs, Use, UserError, Wait
from crawl_py.crawl.bot.bot import Bot
from crawl_py.crawl.bot.policy import POLICIES
from crawl_py.crawl.commands import Train
from crawl_py.delve.setup import Setup as Party
from crawl_py.engine.commands import Abandon
from crawl_py.engine.saving import dump_world, load_world
from crawl_py.geometry.point import SQUARE
from crawl_py.storage import recording
from crawl_py.storage.migrations import current_version
from crawl_py.storage.replays import read_replay
from crawl_py.storage.slot import Slot
from crawl_py.tools.bench.arenas import every_level_visited
from crawl_py.tools.verifying import Verifier
from tests.plain_bot import plain_bot
from tests.robustness.damage import harm
from tests.robustness.kits import KITS
from tests.stage import CHASER, run

SETUP = Setup(name="Ann", start="nest", seed=4)


def reloaded(game):
    world = load_world(json.loads(json.dumps(dump_world(game.world))), game.world.rules)
    return Game(game.setup, world, game.hero)


WHIMS = st.one_of(
    st.integers(1, 40),  # Let the bot play this many turns.
    st.sampled_from(SQUARE.steps).map(lambda step: lambda hero: Move(hero, step)),
    st.sampled_from(["noxious-bog", "foxfire", "starburst", "blink"]).map(
        lambda spell: lambda hero: Cast(hero, spell, forced=True)
    ),
    st.sampled_from("ijklmn").map(lambda letter: lambda hero: Use(hero, letter)),
    st.just(lambda hero: TakeStairs(hero, "up")),
)


@settings(max_examples=25)
@given(st.integers(0, 2**64 - 1), st.lists(WHIMS, min_size=8, max_size=25))
def test_save_load_and_go_on_equals_unbroken_play(seed, whims):
    setup, bot = Setup(start="nest", seed=seed), Bot(POLICIES["dabbling"])
    unbroken = broken = Game.new(setup)
    for whim in whims:
        broken = reloaded(broken)
        for _ in range(whim if isinstance(whim, int) else 1):
            command = bot.choose(unbroken.view) if isinstance(whim, int) else whim(unbroken.hero)
            assert broken.do(command) == unbroken.do(command)
    assert dump_world(broken.world) == dump_world(unbroken.world)


ACTIONS = ["cast foxfire", "cast noxious-bog", "cast sting", "cast mephitic-cloud", "cast slow"]
ACTIONS += ["move e", "move w", "move n", "move s", "descend", "ascend", "wait 2"]


@settings(max_examples=60)
@given(st.integers(0, 99), st.lists(st.sampled_from(ACTIONS), min_size=5, max_size=20))
def test_reloading_changes_nothing_that_lingers(seed, script):
    picture = "a...>....\n....@...h\n.b.~..=.."
    legend = {"a": CHASER, "b": {"monster": "orc-wizard"}, "h": {"monster": "hellspider"}}

    def events(lines):
        return [record | {"step": 0} for record in run(picture, *lines, seed=seed, **legend)]

    assert events([line for action in script for line in (action, "reload")]) == events(script)


def play(slot, turns):
    bot = plain_bot()
    for _ in range(turns):
        slot.do(bot.choose(slot.game.view))


def saved_game(home, turns=30):
    slot = Slot.open(home, "Ann", SETUP)
    play(slot, turns)
    slot.save()
    return slot


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("turns", [0, 40, 1100])
def test_a_game_that_was_never_saved_resumes_whole(home, turns):
    slot = Slot.open(home, "Ann", SETUP)
    play(slot, min(turns, 40))
    for weight in range(turns - 40):  # Enough commands for a snapshot, and no risk of dying.
        slot.do(Train(slot.game.hero, "stealth", weight % 3))
    slot.release()
    again = Slot.open(home, "Ann")
    assert dump_world(again.game.world) == dump_world(slot.game.world)
    assert again.game.chronicle.log.messages[-2] == slot.game.chronicle.log.messages[-1]
    verifier = Verifier(again.replay_path)
    assert sum(1 for _ in verifier.steps()) == turns
    assert dump_world(verifier.game.world) == dump_world(slot.game.world)


def test_a_save_of_every_level_holds_the_whole_state(home):
    slot = Slot(home, "Bench")
    slot.begin(game := every_level_visited(1))
    slot.save()
    is_same = Slot.open(home, "Bench").game.state() == game.state()
    assert is_same and len(game.world.elsewhere) > 10  # A diff of such data would take minutes.


def test_the_journal_has_a_sealed_line_for_each_command_with_what_it_changed(home):
    slot = Slot.open(home, "Ann", SETUP)
    hero = slot.game.hero
    for command in (Wait(hero), Wait(hero), Train(hero, "stealth", 2)):
        slot.do(command)
    lines = (home / "saves" / "Ann.journal").read_text().splitlines()[1:]
    steps = [json.loads(line) for line in lines]
    assert [step["do"]["do"] for step in steps] == ["wait", "wait", "train"]
    assert [step["changes"]["state"].get("turn") for step in steps] == [[1], [2], None]
    for line, step in zip(lines, steps, strict=True):
        assert step["crc32"] == zlib.crc32(line.rpartition(',"crc32"')[0].encode())


def test_a_clean_exit_leaves_no_journal(home):
    saved_game(home)
    assert sorted(contents(home / "saves")) == ["Ann.previous", "Ann.save"]


def test_a_torn_last_line_of_the_journal_is_dropped(home):
    slot = Slot.open(home, "Ann", SETUP)
    play(slot, 5)
    slot.release()
    journal = home / "saves" / "Ann.journal"
    journal.write_bytes(journal.read_bytes()[:-4])
    assert Slot.open(home, "Ann").game.view.turn == 4


def test_a_stale_journal_is_not_played_twice(home):
    slot = Slot.open(home, "Ann", SETUP)
    play(slot, 5)
    journal = (home / "saves" / "Ann.journal").read_bytes()
    slot.save()
    (home / "saves" / "Ann.journal").write_bytes(journal)
    assert Slot.open(home, "Ann").game.view.turn == 5


def test_a_kill_does_not_undo_the_end(home):
    slot = Slot.open(home, "Ann", SETUP)
    slot.do(Abandon(slot.game.hero))
    slot.release()
    again = Slot.open(home, "Ann", SETUP)
    assert "Gave up on Nest:1" in again.finish().read_text()
    assert contents(home / "saves") == {}


def test_a_declined_prompt_replays_to_the_same_state(home):
    slot = Slot.open(home, "Ann", SETUP)
    hero = slot.game.hero
    for command in (
        TakeStairs(hero, "up"),
        Answer(hero, False),
        Wait(hero),
        TakeStairs(hero, "up"),
    ):
        slot.do(command)
    slot.save()
    verifier = Verifier(slot.replay_path)
    list(verifier.steps())
    assert verifier.checks == 2
    assert verifier.game.view.question == Slot.open(home, "Ann").game.view.question is not None


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "cut short"),
        (lambda data: data[:999] + b"A" + data[999:], "checksum"),
        (
            lambda data: data.replace(b'"version":%d' % current_version(), b'"version":99'),
            "newer crawl-py",
        ),
        (lambda data: b"[1, 2]", "is not a crawl-py save"),
    ],
)
def test_a_damaged_save_is_refused_by_name_and_left_alone(home, damage, complaint):
    path = saved_game(home).save_path
    path.write_bytes(damage(path.read_bytes()))
    before = contents(home / "saves")
    with pytest.raises(UserError, match=rf"Ann\.save(:1)?: .*{complaint}"):
        Slot.open(home, "Ann", SETUP)
    assert contents(home / "saves") == before


def test_a_damaged_journal_is_refused_with_its_line(home):
    slot = Slot.open(home, "Ann", SETUP)
    play(slot, 5)
    slot.release()
    journal = home / "saves" / "Ann.journal"
    journal.write_bytes(journal.read_bytes().replace(b'"do"', b'"da"', 1))
    before = contents(home / "saves")
    with pytest.raises(UserError, match=r"Ann\.journal:2: is damaged"):
        Slot.open(home, "Ann")
    assert contents(home / "saves") == before


@pytest.mark.parametrize("wish", [{"setup": Party(name="Ann", seed=1)}, {"mode": "delve"}])
def test_a_save_of_another_mode_is_refused_and_left_alone(home, wish):
    saved_game(home)
    before = contents(home / "saves")
    with pytest.raises(UserError, match=r"^Ann has a saved solo game\. Give only --name"):
        Slot.open(home, "Ann", **wish)
    assert contents(home / "saves") == before
    assert Slot.open(home, "Ann", mode="crawl").game.setup == SETUP


def test_a_second_process_is_refused(home):
    slot = Slot.open(home, "Ann", SETUP)
    with pytest.raises(UserError, match="another crawl-py"):
        Slot.open(home, "Ann")
    slot.save()
    assert Slot.open(home, "Ann").game.setup == SETUP


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
@pytest.mark.parametrize("failing_call", [0, 1])
def test_a_save_that_cannot_be_written_destroys_nothing(home, monkeypatch, code, failing_call):
    slot = Slot.open(home, "Ann", SETUP)
    play(slot, 20)
    calls = iter(range(9))

    def fsync(descriptor):
        if next(calls) == failing_call:
            raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch, pytest.raises(UserError, match=os.strerror(code).lower()):
        patch.setattr(os, "fsync", fsync)
        slot.save()
    again = Slot.open(home, "Ann")
    assert dump_world(again.game.world) == dump_world(slot.game.world)
    assert sum(1 for _ in Verifier(again.replay_path).steps()) == 20


def warnings_of_the_replay(slot):
    return sum(m.count for m in slot.game.log.messages if "replay was deleted or damaged" in m.text)


@pytest.mark.parametrize("leave", [Slot.save, Slot.release])
@pytest.mark.parametrize(
    "spoil", [os.unlink, lambda path: os.truncate(path, 300), lambda path: harm(path, "flip", 999)]
)
def test_a_spoilt_replay_is_told_of_once_and_does_not_stop_the_game(home, spoil, leave):
    spoil(saved_game(home).replay_path)
    for _ in range(3):
        slot = Slot.open(home, "Ann")
        assert warnings_of_the_replay(slot) == 1
        play(slot, 1)
        leave(slot)
    slot = Slot.open(home, "Ann")
    assert slot.game.view.turn == 33 and slot.replay_path.name.endswith(".part2.replay")
    assert sum(1 for _ in Verifier(slot.replay_path).steps()) == 3


@pytest.mark.parametrize("mode", KITS)
def test_a_replay_deleted_in_play_is_told_of_even_if_that_is_found_on_exit(home, mode):
    slot = KITS[mode].begin(home, "Ann", 0)
    KITS[mode].play(slot, 3)
    slot.checkpoint()
    assert warnings_of_the_replay(slot) == 0
    slot.replay_path.unlink()
    slot.save()
    assert warnings_of_the_replay(Slot.open(home, "Ann")) == 1


def test_a_full_replay_goes_on_in_another_part_and_loses_no_command(home, monkeypatch):
    slot = Slot.open(home, "Ann", SETUP)
    monkeypatch.setattr(recording, "MOST_UNPACKED", recording._HEADROOM + 1)
    for _ in range(3):
        play(slot, 5)
        slot.checkpoint()
    parts = sorted((home / "replays").iterdir())
    assert sorted(read_replay(part).commands for part in parts) == [0, 5, 5, 5]
    assert sum(1 for part in parts for _ in Verifier(part).steps()) == 15
    assert warnings_of_the_replay(slot) == 0


@pytest.mark.parametrize("name", ["../x", "a b", "", "x" * 21, "a\x1b[2J"])
def test_a_name_is_never_a_path(home, name):
    with pytest.raises(UserError, match="bad name"):
        Slot.open(home, name, SETUP)
    assert not home.exists()
