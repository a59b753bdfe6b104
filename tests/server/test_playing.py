"""What a player does, through the OpenSSH client."""

import json
import re
import struct

import pyte

from crawl_py.server.dailies import today
from crawl_py.storage.snapshot import read_snapshot
from tests.server.host import CLOCK, LOBBY, wait_until


def test_register_play_resize_drop_the_line_and_resume(host):
    ada = host.player("Ada")
    assert b"The name Ada is now yours" in ada.output
    assert (host.root / "host_key").stat().st_mode & 0o777 == 0o600
    ada.pass_turn()
    clock = ada.pass_turn()
    ada.resize(60, 20)
    ada.expect("Too small: crawl-py needs 80x24, and this is 60x20")
    ada.resize(120, 40)
    ada.expect(r"(?m)^.{70,}Health")
    ada.process.kill()
    host.logs("Ada saved at turn 2")

    again = host.lobby("ADA")
    assert "welcome, Ada" in again.text
    assert again.resume() == clock
    again.type("\x1a")  # Ctrl-Z must suspend nothing.
    assert again.pass_turn() != clock
    again.type("Sy").expect("Your game is saved")
    assert again.type("q").status() == 0
    assert again.is_restored


def test_each_account_has_its_own_hints_and_the_lessons(host):
    host.player("Veteran").type("&").expect("Hints are off")
    host.player("Novice").expect("turns hints off")
    host.lobby("Novice").type("la").expect("RIGHT ARROW")


def test_a_second_login_takes_the_game_over(host):
    first = host.player("Bo")
    clock = first.pass_turn()
    second = host.lobby("bo")
    assert second.resume() == clock
    first.says("Another login has taken over your game. Your game is saved.")
    first.status()
    assert first.is_restored
    assert second.pass_turn() != clock


def test_a_watcher_has_their_own_size_and_colours_and_cannot_type(host):
    cy = host.player("Cy", size=(120, 40))
    watcher = host.lobby("Onlooker", term="linux")
    letter = watcher.type("w").expect(r"(\w) - Cy +Human \w+ +1 +D:1")[1]
    watcher.type(letter).expect("Health")
    clock = cy.pass_turn()
    wait_until(lambda: watcher.clock == clock, "the watcher sees the turn", watcher.read)
    assert b"38;5;" in cy.output and b"38;5;" not in watcher.output

    journal = host.root / "players/cy/main/saves/Cy.journal"
    before = journal.read_bytes()
    watcher.type("hjkl....o\x11yes\rSy").type("q").expect("Games in progress")
    cy.type("i").expect("Esc closes")
    assert journal.read_bytes() == before

    watcher.type(letter)
    cy.type("\x13").expect(LOBBY)
    watcher.expect("Cy has left the game")
    assert LOBBY not in watcher.text


def test_a_finished_game_has_a_score_a_morgue_a_replay_and_recordings(host, operate, tmp_path):
    di = host.player("Di")
    di.pass_turn()
    clock = di.pass_turn()
    di.abandon()
    assert str(host.root).encode() not in di.output

    reader = host.lobby("Reader")
    letter = reader.scores().expect(r"(\w) - +\d+ +\d+ Di ")[1]
    reader.type(letter + "m").expect(r"(?s)Morgue.*Di the")
    reader.type("\r" + letter + "r").expect("Ended: command 3 of 3")
    assert reader.clock == clock

    number = re.search(r"(\d+) +\d+ Di ", operate("games", "di"))[1]
    operate("export", number, tmp_path / "di.cast")
    operate("export", number, tmp_path / "di.ttyrec")
    head, *events = map(json.loads, (tmp_path / "di.cast").read_text().splitlines())
    assert (head["version"], head["width"], head["height"]) == (2, 80, 24)
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed("".join(text for _, _, text in events))
    assert re.search(CLOCK, "\n".join(screen.display))[1] == clock
    rest, frames = (tmp_path / "di.ttyrec").read_bytes(), []
    while rest:
        seconds, micros, length = struct.unpack("<3I", rest[:12])
        frames.append([round(seconds + micros / 1e6, 3), "o", rest[12 : 12 + length].decode()])
        rest = rest[12 + length :]
    assert frames == events


def test_the_daily_is_one_seed_one_try_and_a_table_of_its_own(host, operate):
    day, seeds = today(), set()
    for name in ("Eve", "Fay"):
        client = host.lobby(name)
        client.type("d").expect("You have one try")
        client.type("p").expect("Nest:1")
        save = host.root / f"players/{name.lower()}/daily/saves/{name}.save"
        seeds.add(read_snapshot(save)[0].setup.seed)
    client.abandon()
    assert "Fay" in operate("games", "fay")
    client.scores()
    assert "Fay" not in client.text
    if today() == day:  # Midnight brings another seed.
        assert len(seeds) == 1
        host.lobby("Fay").type("d").expect(r"(?s)You have played the daily.* Fay ")


def test_options_are_pasted_checked_and_kept_and_reach_no_file(host, tmp_path):
    elsewhere = tmp_path / "elsewhere.txt"
    elsewhere.write_text("hp_warning = secret\n")
    gus = host.lobby("Gus")
    gus.type("o").expect("Ctrl-S saves")
    assert gus.output.rfind(b"\x1b[?2004l") > gus.output.rfind(b"\x1b[?2004h")
    line = gus.type("hp_warning = lots").expect(r"(\d+) hp_warning = lots")[1]
    gus.type("\x13").expect(f"Not saved. Line {line}: hp_warning must be a number")
    gus.type(f"\x0binclude = {elsewhere}\rbindkey = [&] CMD_DISPLAY_SKILLS\r\x13")
    gus.expect(r"(?s)Your options are saved.*Skipped 1 line")
    gus.type("?o").expect(rf"line {line}: no other file can be included here\n +include =")
    gus.type("\r").expect(LOBBY)
    assert gus.type("q").status() == 0
    host.connect("Gus").start_game().type("&").expect("Fighting")


def test_a_player_adds_and_removes_keys(host):
    hal = host.lobby("Hal")
    hal.type("k1y").expect("That is your only way in")
    hal.type("a").expect("Paste the line")
    hal.type("nonsense\r").expect("That is not a public key")
    hal.type(host.key("laptop").with_suffix(".pub").read_text().strip() + "\r")
    hal.expect("Added SHA256")
    hal.type("\x1b").expect(r"(?s)2 - Remove SHA256.*You have added a key")
    host.lobby("Hal", key="laptop")
    hal.type("p").expect("New password")
    hal.type("open sesame\r").expect("The same again")
    hal.type("open sesame\r").expect("You have set a new password")
    assert b"sesame" not in hal.output
    hal.type("1y1y").expect("You have no keys")
    assert "Permission denied" in host.refusal("Hal", key=host.key("hal"))


def test_looking_at_the_daily_takes_no_game_over_and_spoils_nothing(host):
    playing = host.player("Ida")
    second = host.lobby("Ida")
    second.type("d").expect("You have one try")
    second.type("\x1b").expect(LOBBY)
    second.type("ta").expect("once your own try is over")
    before = playing.clock
    playing.pass_turn()
    assert playing.clock != before


def test_a_screen_reader_s_player_is_spoken_to_and_can_be_watched(host):
    kim = host.player("Kim")
    kim.type("\x13").expect(LOBBY)
    kim.type("o").expect("Ctrl-S saves")
    kim.type("screen_reader = true\r\x13").expect("Your options are saved")
    kim.type("p").expect("Welcome back")
    watcher = host.lobby("Len")
    letter = watcher.type("w").expect(r"(\w) - Kim")[1]
    watcher.type(letter).expect(r"Health: \d+")


def test_an_account_s_options_choose_its_colours_at_once(host):
    kit = host.lobby("Kit")
    kit.type("o").expect("Ctrl-S saves")
    kit.type("colours = 16\r\x13").expect("Your options are saved")
    before, _, after = bytes(kit.output).rpartition(b"\x1b[2J")
    assert b"38;5;" in before and b"38;5;" not in after
