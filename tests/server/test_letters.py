"""Letters beyond ASCII, over SSH."""


def test_the_options_editor_keeps_letters_and_moves_by_them(host):
    zoe = host.lobby("Zoe")
    zoe.type("o").expect("Ctrl-S saves")
    zoe.type("# café 大きな鼠e\u0301x\x1b[D\x7f\x1b[D\x1b[3~!").expect("# café 大きな!x")
    zoe.type("\r# " + "鼠" * 50 + "end").expect(r"\d+ +鼠+endx")
    zoe.type("\x13").expect("Your options are saved")
    kept = (host.root / "players" / "zoe" / "options.txt").read_text("utf-8")
    assert kept.endswith("# café 大きな!\n# " + "鼠" * 50 + "endx")


def test_a_watcher_sees_a_note_s_wide_letters(host):
    player, watcher = host.player("Noto"), host.lobby("Oba")
    letter = watcher.type("w").expect(r"(\w) - Noto")[1]
    watcher.type(letter).expect(r"Health: \d+")
    player.type(":Zoë 大きな鼠 q\u0301").expect("Zoë 大きな鼠 q\u0301_")
    watcher.expect("Zoë 大きな鼠 q\u0301_")


def test_an_account_keeps_a_macro_whose_inscription_a_watcher_sees_as_text(host):
    player, watcher = host.player("Ines"), host.lobby("Wen")
    letter = watcher.type("w").expect(r"(\w) - Ines")[1]
    watcher.type(letter).expect(r"Health: \d+")
    player.type("~m1{a[2J鼠%s\\{Enter}\r").expect("1 now presses")
    player.type("1")
    watcher.expect(r"a - .*\{\[2J鼠%s\}")
    assert (host.root / "players" / "ines" / "macro.txt").read_text("utf-8").startswith("M:1\n")


def test_a_password_may_have_any_letter_that_a_login_can_send(host):
    client = host.lobby("Jon")
    client.type("kp").expect("New password")
    client.type("password😀\r").expect("SSH could not send that")
    client.type("pässword鼠\r").expect("The same again")
    client.type("pässword鼠\r").expect("You have set a new password")
    again = host.connect("Jon", "-oPreferredAuthentications=password", key=None)
    again.expect("password:")
    again.type("pässword鼠\r").expect("welcome, Jon")
