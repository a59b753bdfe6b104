"""Chat, deeds and the operator's words, through the OpenSSH client where a gateway is needed."""

import re
import time
from types import SimpleNamespace

import numpy as np
import pytest

from crawl_py.core.columns import width_of
from crawl_py.crawl.game import Game
from crawl_py.crawl.setup import Setup
from crawl_py.server import messages as m
from crawl_py.server.blocks import Blocks, Person
from crawl_py.server.folder import ServerFolder
from crawl_py.server.worker.chat_panel import chat_rows
from crawl_py.server.worker.lobby_news import game_rows
from crawl_py.storage.slot import Slot
from tests.server.guest import ESC, Guest
from tests.server.host import LOBBY, wait_until

CHAT, F12 = "\x14", "\x1b[24~"
PANEL = "Enter says it"
SPEECH = " ".join(f"word{n:02}" for n in range(28))  # About as long as a line may be.
WARNING = "The server stops once fights end, within 5 minutes, saving games."


def close_chat(client):
    client.type(ESC)
    wait_until(lambda: PANEL not in client.text, "chat closes", client.read)
    return client


def test_a_player_talks_with_a_watcher_and_mutes_and_bars_them(host, operate, tmp_path):
    pia, wes, idler = host.player("Pia"), host.lobby("Wes"), host.lobby("Ivo")
    wes.watch("Pia").expect("Health")
    pia.expect("Watching: Wes")
    idler.expect(r"Pia +D:1 +- +1 ")
    wes.type("cmind the adder\r")
    pia.expect("Wes: mind the adder")
    pia.pass_turn()  # The line took no key.
    pia.type(f"{CHAT}will do\r/mute wes\r").expect("You have muted Wes")
    assert "adder" not in pia.text
    wes.expect("Pia: will do")
    wes.type("unheard\r").expect("Wes: unheard")
    pia.type("still here\r").expect("Pia: still here")
    assert b"unheard" not in pia.output and b"muted" not in wes.output
    pia.type("/unmute Wes\r").expect("Wes: unheard")

    pia.type("/bar Wes\r").expect("Watching: nobody")
    wes.expect("Pia does not let you watch")
    close_chat(wes).expect("Pia does not let you watch")
    pia = host.lobby("Pia")
    pia.resume()
    wes.type("q").expect("Games in progress")
    wes.type(ESC).expect(LOBBY)
    wes.watch("Pia").expect("Pia does not let you watch")
    pia.type(f"{F12}/unbar Wes\r/bar *new\r/who\r").expect(r"Muted: nobody. Barred: \*new\.")
    idler.watch("Pia").expect("Pia does not let you watch")
    assert b"adder" not in idler.output
    pia.type("/unbar *new\r").expect("You have unbarred new accounts")
    wes.type("q").expect("Games in progress")
    wes.type(wes.expect(r"(\w) - Pia")[1]).expect("Health")
    wes.type("cfarewell\r")
    pia.expect("Wes: farewell")

    close_chat(pia).abandon()
    operate(
        "export", re.search(r"(\d+) +\d+ Pia ", operate("games", "pia"))[1], tmp_path / "a.cast"
    )
    kept = [tmp_path / "a.cast", *(host.root / "players/pia").rglob("*.txt")]
    assert len(kept) > 2
    assert not any(re.search("Wes|mind the|farewell", path.read_text()) for path in kept)


def test_the_lobby_s_chat_stays_text_is_limited_and_can_be_silenced(host, operate):
    tom, una = host.lobby("Tom"), host.lobby("Una")
    tom.type("c\x1b[200~\x1b]0;owned\x07<b>%s\u202e大きな鼠\x1b[201~\r")
    shown = r"]0;owned<b>%s\u202e大きな鼠"
    una.expect(re.escape(f"Tom: {shown}"))
    host.logs(re.escape(f"Tom says in the lobby: {shown}\n"))
    assert b"\x1b]0" not in una.output and "\u202e".encode() not in una.output
    tom.type("\u202e" * 34 + "\r").expect(
        "Not sent. A line has 1 to 200 characters, and that has 204"
    )
    tom.type("".join(f"line {n}\r" for n in range(2, 12))).expect("10 lines in 30 seconds")
    una.expect("Tom: line 10")

    operate("silence", "tom")
    assert re.search("Tom .* silenced", operate("accounts"))
    wait_until(lambda: "Tom:" not in una.text, "his lines go", una.read)
    again = host.lobby("Tom")
    again.type("cplease\r").expect("The operator has silenced you")
    assert "line 11" not in host.log and "please" not in host.log
    assert "Tom is not silenced" in operate("unsilence", "tom")


def test_the_operator_speaks_to_the_lobby_and_to_every_game(host, operate):
    operate("motd", "Tournament \x1b[2J 今夜")
    try:
        reader, delver = host.lobby("Rex"), host.lobby("Dot")
        reader.expect(re.escape(r"Tournament \x1b[2J 今夜"))
    finally:
        assert "no message of the day" in operate("motd", "")
    delver.type("v\r").expect("Set out for the Dungeon")
    assert re.search(r"Announced to \d+ logins", operate("announce", "Pizza \x07at nine"))
    for client in (reader, delver):
        client.expect(re.escape(r"[Server] Pizza \x07at nine"))
    assert "1 to 200 characters" in operate("announce", "x" * 201, status=2)
    assert (host.root / "control.sock").stat().st_mode & 0o777 == 0o600

    delver.type("\r")
    reader.expect("Dot entered the Dungeon")
    reader.expect(r"Dot +Dungeon")


def test_the_lobby_shows_a_death_but_a_daily_s_only_after_one_s_own_try(host):
    home = ServerFolder(host.root).folder_of("Vic") / "main"
    with Slot(home, "Vic") as slot:
        slot.begin(Game.fight(Setup(name="Vic", seed=1)))
    (home.parent / "options.txt").write_text("show_more = false\nanimations = false\n")
    early, vic = host.lobby("Yan", size=(110, 30)), host.lobby("Vic", size=(110, 30))
    early.type("dp").expect("Health")
    early.abandon()
    early.expect("Yan: Gave up on")
    vic.type("p" + "." * 100)
    early.expect("Vic: Killed by")
    late = host.lobby("Zed", size=(110, 30))
    late.expect("Vic: Killed by")
    assert "Yan:" not in late.text


@pytest.mark.parametrize("begin", ["pda", "ead", "v\r\r"], ids=["solo", "expedition", "delve"])
def test_a_line_that_arrives_is_shown_and_covers_nothing(server, begin):
    ada = Guest(server, "Ada")
    ada.type(begin)
    before, top = ada.app.draw().rgba.copy(), ada.app.screens[-1]
    is_used = before["ch"] != ord(" ")
    ada.app.chat.take(m.Room("Ada", ("Ada", "Bo"), ()))
    for text in ("hello there", "鼠" * 200):
        ada.app.chat.take(m.ChatLine(Person("Bo"), text))
        assert np.array_equal(ada.app.draw().rgba[is_used], before[is_used])
        assert re.search("Bo: hello there" if text.isascii() else r"unread|Bo: \?{4}", ada.type(""))
    assert ada.app.screens[-1] is top
    assert "Bo: ????" in ada.type(CHAT) and PANEL not in ada.type(ESC)


def words_on(guest):
    return " ".join(guest.type("").split())


def test_the_operator_is_read_whole_on_a_screen_with_no_room(server, monkeypatch):
    ada, now = Guest(server, "Ada"), time.monotonic()
    monkeypatch.setattr("crawl_py.server.worker.chat.time", SimpleNamespace(monotonic=lambda: now))
    ada.type("pda")
    monkeypatch.setattr(ada.app.screens[-1], "draw", lambda console: console.ch.fill(ord("x")))
    ada.app.chat.take(m.Room("Ada", ("Ada", "Bo"), ()))
    ada.app.chat.take(m.ChatLine(None, SPEECH))
    for _ in range(5):
        ada.app.chat.take(m.ChatLine(Person("Bo"), "chatter"))
    assert f"[Server] {SPEECH}" in words_on(ada) and "chatter" not in ada.text
    assert ada.screen.display[:17] + ada.screen.display[20:] == ["x" * 80] * 21
    ada.app.chat.take(m.Draining(WARNING))
    assert f"[Server] {SPEECH} [Server] {WARNING}" in words_on(ada)
    now += 11
    assert WARNING in words_on(ada) and ada.screen.display[1:] == ["x" * 80] * 23
    now += 300
    assert WARNING in words_on(ada)


@pytest.mark.parametrize("notices", range(6))
def test_an_announcement_is_read_whole_in_a_small_lobby_under_any_heading(server, notices):
    ada = Guest(server, "Ada")
    ada.app.notices = ["A notice."] * notices
    ada.app.chat.take(m.ChatLine(None, SPEECH))
    shown = words_on(ada)
    assert "[Server] word00" in shown and all(word in shown for word in SPEECH.split())


def test_a_screen_reader_reads_each_line_once_and_unbroken(server):
    def heard(*keys, line=None):
        start = len(ada.output)
        if line:
            ada.app.chat.take(line)
        ada.type(*keys or [""])
        return ada.output[start:].decode().splitlines()

    server.folder_of("Ada").mkdir(parents=True)
    (server.folder_of("Ada") / "options.txt").write_text("screen_reader = true\n")
    ada, bo = Guest(server, "Ada"), Person("Bo")
    assert heard(line=m.ChatLine(bo, "hello")) == ["Bo: hello"]
    assert heard("c").count("Bo: hello") <= 1
    assert heard(line=m.ChatLine(bo, "again")) == ["Bo: again"]
    heard(ESC, "pda")
    assert heard(line=m.Room("Ada", ("Ada", "Bo"), ())) == ["Watching: Bo. Ctrl-T chats."]
    assert heard(line=m.ChatLine(bo, SPEECH)) == [f"Bo: {SPEECH}"]
    assert heard(line=m.Draining(WARNING)) == [f"[Server] {WARNING}"]
    assert not any("word" in line or "Server" in line for line in heard("."))


@pytest.mark.parametrize("letters", ["鼠", "\u094d\ufdfd", "\u0915\u094d", "👩\u200d", "\u1100"])
def test_no_run_of_letters_makes_a_row_wider_than_its_pane(letters):
    rows = chat_rows([m.ChatLine(Person("Bo"), letters * 100)], 30)
    assert max(width_of("".join(text for text, _ in row)) for row in rows) <= 30


def test_a_chat_key_that_the_player_has_a_use_for_stays_theirs(server):
    server.folder_of("Ada").mkdir(parents=True)
    (server.folder_of("Ada") / "options.txt").write_text("bindkey = [^T] CMD_DISPLAY_SKILLS\n")
    ada = Guest(server, "Ada")
    ada.type("pda")
    assert "Fighting" in ada.type(CHAT)
    assert PANEL in ada.type(ESC, F12)
    ada.type(ESC, "~m", F12, "m\r")
    assert "Fighting" in ada.type(F12)


def test_blocks_follow_a_rename_and_end_with_a_deletion(server, operate):
    ada, _ = Guest(server, "Ada"), Guest(server, "Bo")
    assert "no account called 'Cy'" in ada.type("c/bar Cy\r")
    assert "did you mean 'mute'" in ada.type("/mut Bo\r")
    ada.type("/bar bo\r")
    assert not any(isinstance(message, m.Say) for message in ada.gateway.sent)
    operate("rename", "Bo", "Cy")
    operate("rename", "Ada", "Di")
    assert Blocks(server, "Di").names("barred") == {"Cy"}
    operate("delete", "Cy")
    assert not Blocks(server, "Di").names("barred")


@pytest.mark.parametrize("width", [35, 50, 71, 120])
def test_the_list_of_games_keeps_place_idle_time_and_watchers_at_any_width(width):
    game = m.LiveGame("N" * 20, "Human Fire Elementalist", "14", "Nest:3 daily", 17, 12)
    _, row = ("".join(text for text, _ in row) for row in game_rows([game], width))
    assert len(row) <= width and re.fullmatch(r"N{6,} .*Nest:3 daily +17m +12 *", row)
