"""Claiming, renaming and deleting an account, its keys, and the algorithms that guard it."""

import re
import subprocess

import pytest

from crawl_py.server.accounts import Accounts
from crawl_py.server.dailies import Dailies
from crawl_py.server.results import Results
from tests.server.guest import ABANDON, ESC, SAVE, Guest
from tests.server.host import LOBBY, QUESTION


def keygen(*arguments):
    command = ["ssh-keygen", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def fingerprint(key):
    return keygen("-lf", key).split()[1]


@pytest.fixture(scope="module")
def keys(shared_host):
    """Two keys: each one's file, its line without the comment, and its fingerprint."""
    paths = [shared_host.key(label) for label in ("first", "second")]
    lines = [" ".join(path.with_suffix(".pub").read_text().split()[:2]) for path in paths]
    return paths, lines, [fingerprint(path) for path in paths]


def test_a_free_name_is_claimed_only_after_a_yes(host, operate):
    host.lobby("Ann")
    for answer in ("no\r", "\r", "\x03", "yes please\r"):
        typo = host.connect("Annn", key="ann")
        typo.expect(QUESTION)
        assert fingerprint(host.key("ann")) in typo.text
        assert "That key already opens Ann." in typo.text
        typo.type(answer).says("The name Annn is not claimed.")
    assert "Annn" not in operate("accounts") and not (host.root / "players/annn").exists()
    second = host.connect("Annn", key="ann")
    second.expect(QUESTION)
    second.type("Yez\x7fs\r").expect(f"(?s)The name Annn is now yours.*{LOBBY}")


def test_a_name_taken_during_the_question_is_not_entered(host):
    slow = host.connect("Bess", key="stranger")
    slow.expect(QUESTION)
    host.lobby("Bess")
    slow.type("yes\r").says("The name Bess is taken")


def test_a_password_sent_without_our_prompt_claims_nothing_unasked(host, operate):
    client = host.connect("Cass", "-oPreferredAuthentications=password", key=None)
    client.expect("password:")
    client.type("correct horse\r").expect("with the password that you typed")
    assert "Cass" not in operate("accounts")


def test_the_right_key_gets_in_after_many_others(host):
    host.lobby("Dot")
    later = [host.key(f"other{number}") for number in range(7)] + [host.key("dot")]
    host.connect("Dot", *(f"-oIdentityFile={key}" for key in later), key="stranger").expect(LOBBY)


def test_a_name_that_windows_reserves_is_refused(host, operate):
    assert "The name cOn is reserved: Windows" in host.refusal("cOn", "-tt")
    assert "Lpt1 is reserved" in operate("add", "Lpt1", status=2)
    operate("add", "Conan")
    assert "NUL is reserved" in operate("rename", "Conan", "NUL", status=2)


def test_renaming_or_deleting_an_account_in_play_saves_its_game_first(host, operate):
    player = host.player("Edd")
    clock = player.pass_turn()
    operate("rename", "edd", "Ed")
    player.says("renaming or deleting your account. Your game is saved.")
    again = host.lobby("Ed", key="edd")
    assert again.resume() == clock
    operate("delete", "Ed")
    again.says("renaming or deleting your account. Your game is saved.")
    assert (host.root / "players/ed~1/main/saves/Edd.save").exists()
    assert "start a new game" in host.lobby("Ed", key="stranger").text


def test_a_renamed_account_keeps_all_that_it_had(server, operate):
    old = Guest(server, "Adaa")
    old.type("v\r\r", *ABANDON, ESC, "dp", SAVE)
    (old.folder / "options.txt").write_text("hp_warning = 77\n")
    Guest(server, "Bo")
    assert "the name Bo is taken" in operate("rename", "Adaa", "bo", status=2)
    assert "bad name '../x'" in operate("rename", "Adaa", "../x", status=2)
    operate("rename", "Adaa", "ada")
    operate("rename", "ada", "Ada")

    assert Accounts(server).get("Ada").keys == ("SHA256:Adaa",) and not old.folder.exists()
    ada = Guest(server, "Ada")
    assert ada.app.options.hp_warning == 77
    assert "The journal of Adaa" in ada.type("sam")
    assert "Ended: command" in ada.type(ESC, "ar")
    assert "Restore Adaa?" in ada.type(ESC, ESC, "vka")
    assert "Welcome back" in ada.type(ESC, ESC, ESC, "d")
    day = Dailies(server).day_in_progress("Ada")
    ada.type(*ABANDON)
    assert [game["name"] for game in Results(server).best_of_day(day)] == ["Ada"]
    assert not Accounts(server).find("Adaa")


def test_a_deleted_account_leaves_its_scores_and_nothing_to_the_next_of_its_name(server, operate):
    Guest(server, "Ada").type("dp", SAVE)
    for number in (1, 2):
        Guest(server, "Ada").type("v\r", *ABANDON, ESC)
        assert f"under the name Ada~{number}" in operate("delete", "ada")
    assert "no account called 'Ada'" in operate("delete", "Ada", status=2)
    ada = Guest(server, "Ada")
    assert Results(server).latest("Ada") == [] and not Dailies(server).day_in_progress("Ada")
    assert re.search(r"(?s)Ada~1.*Ada~2", ada.type("s"))
    assert "The journal of Ada" in ada.type("am")


def test_a_rename_that_cannot_move_the_folder_changes_nothing(server, operate):
    Guest(server, "Ada")
    server.folder_of("Bo").mkdir()
    assert "exists already" in operate("rename", "Ada", "Bo", status=2)
    assert [account.name for account in Accounts(server).everyone()] == ["Ada"]


@pytest.mark.parametrize(
    ("form", "encoding"),
    [
        ("{0} José@laptop\n{1} 大きな鼠 on a PRIVATE KEY ring\n", "utf-8"),
        ("# Ada's keys\r\n\r\n  {0}\tJosé\r\n{1}\r\n{0} again", "utf-8-sig"),
        ("{0} José@laptop\r\n{1}\r\n", "utf-16"),
        ("{putty}{1}\n", "utf-8"),
    ],
)
def test_a_key_file_is_read_whole(server, operate, keys, tmp_path, form, encoding):
    paths, lines, fingerprints = keys
    file = tmp_path / "keys.pub"
    putty = keygen("-ef", paths[0]).replace('Comment: "', 'Comment: "José ')
    file.write_bytes(form.format(*lines, putty=putty).encode(encoding))
    operate("add", "Ada", "--key", file)
    operate("add", "Bo")
    operate("reset", "Bo", "--key", file)
    for name in ("Ada", "Bo"):
        assert sorted(Accounts(server).get(name).keys) == sorted(fingerprints)


def test_each_key_flag_counts(server, operate, keys):
    paths, _, fingerprints = keys
    operate("add", "Ada", *(f"--key={path}.pub" for path in paths))
    assert sorted(Accounts(server).get("Ada").keys) == sorted(fingerprints)


@pytest.mark.parametrize(
    ("form", "complaint"),
    [
        ("{0}\n{1:.60}\n", ":2: that is not a public key, or only part of one"),
        ("{0} ada@home{1}\n", ":1: that line holds more than one key"),
        ('{0}\n\nfrom="192.0.2.1" {1}\n', ":3: that line must begin with the key's type"),
        ("{0}\n{private}", ":2: that is a private key"),
        ("{0}\n---- BEGIN SSH2 PUBLIC KEY ----\nAAAA\n", ":2: this key has no END line"),
        ("# None yet\n", ": holds no public key"),
    ],
)
def test_a_bad_key_file_is_refused_by_line(server, operate, keys, tmp_path, form, complaint):
    paths, lines, _ = keys
    file = tmp_path / "keys.pub"
    file.write_text(form.format(*lines, private=paths[0].read_text()))
    assert f"keys.pub{complaint}" in operate("add", "Ada", "--key", file, status=2)
    assert not Accounts(server).find("Ada")


def test_a_paste_of_several_keys_adds_each_and_presses_no_menu_key(server, keys):
    paths, lines, fingerprints = keys
    ada = Guest(server, "Ada")
    ada.type("ka", f"{lines[0]}\tJosé@laptop\r1y\r{keygen('-ef', paths[1])}")
    assert "That is not a public key" in ada.text
    assert sorted(Accounts(server).get("Ada").keys) == sorted(["SHA256:Ada", *fingerprints])


def test_no_old_algorithm_is_offered(host):
    told = host.refusal("Flo", "-T", "-vv")
    proposal = told.partition("peer server KEXINIT proposal")[2].partition("first_kex_follows")[0]
    offered = proposal + re.search("server-sig-algs=<.*>", told)[0]
    assert "curve25519-sha256" in offered and "hmac-sha2-256" in offered
    assert not re.findall(r"sha1\b|md5|umac-64|cbc|ssh-dss|ssh-rsa\b", offered)
