"""The operator's commands under `crawl-py serve`.

The server's gateway imports this too, so whatever loads the game is imported where it is used.
"""

import os
import secrets
import sys
from argparse import Namespace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from crawl_py.cli.arguments import AddSubcommand, number_within
from crawl_py.core.controls import escaped
from crawl_py.core.errors import FileError, UserError
from crawl_py.core.words import listed
from crawl_py.server import control, database
from crawl_py.server.accounts import Accounts, Credential
from crawl_py.server.backup import back_up
from crawl_py.server.folder import ServerFolder
from crawl_py.server.limits import checked_line
from crawl_py.server.motd import read_motd, set_motd
from crawl_py.server.passwords import hash_password
from crawl_py.server.public_keys import read_key_file
from crawl_py.storage.files import writing


def add_commands(command: AddSubcommand) -> None:
    command("accounts", _list_accounts, "list the accounts")
    for name, act, text in (
        ("add", _add, "make an account, even while registration is closed"),
        ("reset", _reset, "replace an account's keys and password"),
        ("ban", partial(_set_banned, banned=True), "end an account's logins, and refuse new ones"),
        ("unban", partial(_set_banned, banned=False), "lift a ban"),
        ("silence", partial(_set_silenced, silenced=True), "keep an account out of chat"),
        ("unsilence", partial(_set_silenced, silenced=False), "let an account chat again"),
        ("rename", _rename, "give an account another name; its keys, games and scores go with it"),
        ("delete", _delete, "remove an account and free its name; its scores and files are kept"),
    ):
        parser = command(name, act, text)
        parser.add_argument("name", metavar="NAME")
        if name in ("add", "reset"):
            meaning = "the player's public keys; without any, a password is made and printed"
            parser.add_argument("--key", metavar="FILE", type=Path, action="append", help=meaning)
        if name == "rename":
            parser.add_argument("new", metavar="NEW")
    about = "show or set whether names can be claimed"
    registration = command("registration", _registration, about)
    registration.add_argument("state", nargs="?", choices=["open", "closed"])
    motd = command("motd", _motd, "show or set the message of the day")
    motd.add_argument("text", metavar="TEXT", nargs="?", help='"" removes it')
    announce = command("announce", _announce, "show a line to everybody who is logged in")
    announce.add_argument("text", metavar="TEXT")
    drain = command("drain", _drain, "warn the players, let fights end, save and stop the server")
    for name, default, text in (
        ("notice", 10, "before any player is sent away"),
        ("deadline", 300, "before even a fight is saved as it stands"),
    ):
        kind, text = number_within(0, 86_400), f"seconds {text} ({default})"
        drain.add_argument(f"--{name}", metavar="N", type=kind, default=default, help=text)
    games = command("games", _list_games, "list the latest finished games")
    games.add_argument("name", metavar="NAME", nargs="?", help="only this account's")
    export = command("export", _export, "write a game as a ttyrec or an asciicast")
    export.add_argument("game", metavar="GAME", help="a number from `games`, or a replay file")
    export.add_argument("file", metavar="FILE", type=Path, help="ending in .ttyrec or .cast")
    publish = command("publish", _publish, "write a website of tables, players and finished games")
    publish.add_argument("folder", metavar="DIR", type=Path, help="new, or published to before")
    publish.add_argument("--title", metavar="TEXT", default="crawl-py", help="the website's name")
    about = "a line for the front page, such as how to connect"
    publish.add_argument("--note", metavar="TEXT", default="", help=about)
    for flag, default, about in (
        ("--recording-seconds", 60, "leave recordings for the next run after drawing for so long"),
        ("--recording-mib", 500, "keep only so much of the latest and best games' recordings"),
    ):
        about += " (default %(default)s)"
        within = number_within(0, 10**6)
        publish.add_argument(flag, metavar="N", type=within, default=default, help=about)
    backup = command("backup", _back_up, "copy everything to a new folder")
    backup.add_argument("folder", metavar="DIR", type=Path)


def _used_site() -> ServerFolder:
    """A wrong CRAWL_PY_HOME must not look like a ban that worked."""
    server = ServerFolder.at_home()
    if not os.access(server.database, os.F_OK):
        advice = "Start one first, or set CRAWL_PY_HOME as it is for the server"
        raise UserError(f"no server has run in {server.root}. {advice}")
    return server


def _server_folder() -> ServerFolder:
    """Its database is upgraded, which `drain` must not do under an older server."""
    database.prepare(server := _used_site())
    return server


def _list_accounts(flags: Namespace) -> None:
    print(f"{'Name':<20} {'Created':<10} {'Keys':>4} {'Password':<8} {'State':<8} From")
    for account in Accounts(_server_folder()).everyone():
        day = datetime.fromtimestamp(account.created, UTC).date()
        password = "yes" if account.password else "no"
        state = "banned" if account.banned else "silenced" if account.silenced else "ok"
        keys = len(account.keys)
        print(f"{account.name:<20} {day} {keys:>4} {password:<8} {state:<8} {account.address}")


def _credentials(key_files: list[Path] | None) -> tuple[Credential, list[str], str]:
    """A password or the first key, any further keys, and words for them all."""
    if not key_files:
        password = secrets.token_hex(8)
        return Credential(password=hash_password(password)), [], f"the password {password}"
    keys = list(dict.fromkeys(key for path in key_files for key in read_key_file(path)))
    noun = "keys" if len(keys) > 1 else "key"
    return Credential(key=keys[0]), keys[1:], f"the {noun} {listed(keys)}"


def _add(flags: Namespace) -> None:
    credential, more_keys, words = _credentials(flags.key)
    account = Accounts(_server_folder()).create(flags.name, credential, "the operator", more_keys)
    print(f"{account.name} can now log in with {words}")


def _reset(flags: Namespace) -> None:
    accounts = Accounts(_server_folder())
    name, (credential, more_keys, words) = accounts.get(flags.name).name, _credentials(flags.key)
    accounts.reset(name, credential, more_keys)
    print(f"{name} can now log in only with {words}")


def _rename(flags: Namespace) -> None:
    from crawl_py.server.rename_delete import rename

    server = _server_folder()
    name = Accounts(server).get(flags.name).name
    rename(server, name, flags.new)
    print(f"{name} is now {flags.new}.")


def _delete(flags: Namespace) -> None:
    from crawl_py.server.rename_delete import delete

    server = _server_folder()
    name = Accounts(server).get(flags.name).name
    kept_as = delete(server, name)
    print(f"{name} is deleted, and the name is free. Any scores stay, under the name {kept_as}.")
    if (folder := server.folder_of(kept_as)).exists():
        print(f"Its files are in {folder}")


def _set_banned(flags: Namespace, banned: bool) -> None:
    accounts = Accounts(_server_folder())
    name = accounts.get(flags.name).name
    accounts.set_banned(name, banned)
    print(f"{name} is {'banned' if banned else 'not banned'}.")


def _set_silenced(flags: Namespace, silenced: bool) -> None:
    accounts = Accounts(_server_folder())
    name = accounts.get(flags.name).name
    accounts.set_silenced(name, silenced)
    print(f"{name} is {'silenced' if silenced else 'not silenced'}.")


def _motd(flags: Namespace) -> None:
    server = _server_folder()
    if flags.text is not None:
        set_motd(server, flags.text and checked_line(flags.text))
    print(read_motd(server) or "There is no message of the day.")


def _announce(flags: Namespace) -> None:
    checked_line(flags.text)
    for reply in control.ask_server(_used_site(), announce=flags.text):
        print(reply)


def _drain(flags: Namespace) -> None:
    server = _used_site()
    if control.is_running(server):
        for reply in control.ask_server(server, drain=flags.deadline, notice=flags.notice):
            print(reply, flush=True)
    control.await_stop(server)
    print("The server is stopped, and every game is saved. It is safe to upgrade.")


def _registration(flags: Namespace) -> None:
    accounts = Accounts(_server_folder())
    if flags.state:
        accounts.set_registration(flags.state)
    print(f"Registration is {'open' if accounts.registration_is_open() else 'closed'}.")


def _list_games(flags: Namespace) -> None:
    from crawl_py.server.results import Results
    from crawl_py.storage import scores

    server = _server_folder()
    name = flags.name and Accounts(server).get(flags.name).name
    print(f"  {scores.HEADING}")
    for game in Results(server).latest(name):
        number = int(game["number"])
        daily = f" (the daily of {game['day']})" if game["day"] else ""
        indent = " " * (5 - len(f"{number:>3}"))  # A row has 3 columns for its number; this has 5.
        print(indent + scores.row(number, game) + daily)


def _export(flags: Namespace) -> None:
    from crawl_py.server.recording import FORMATS, moments
    from crawl_py.server.results import Results
    from crawl_py.storage.seek import ReplaySeeker
    from crawl_py.storage.unfinished_replays import open_replay

    path: Path = flags.file
    if path.suffix not in FORMATS:
        raise FileError(path, None, f"must end in {' or '.join(FORMATS)}")
    if flags.game.isdecimal():
        results = Results(_server_folder())
        replay = results.replay_of(results.numbered(flags.game))
    else:
        replay = open_replay(Path(flags.game))
        _check_not_secret(replay.setup.name, str(replay.setup.seed))
    recording = b"".join(FORMATS[path.suffix](replay, moments(ReplaySeeker(replay))))
    with writing(path):
        path.write_bytes(recording)
    print(f"Wrote {path}")


def _check_not_secret(character: str, seed: str) -> None:
    """A replay file can also be exported where no server has ever run."""
    from crawl_py.server.results import why_hidden

    if os.access(ServerFolder.at_home().database, os.F_OK):
        server = _server_folder()
        # The file may be a copy, and its game in any account that has since been renamed.
        saves = (path for path in server.players.glob("*/*/saves/*") if path.stem == character)
        if reason := why_hidden(server, seed, saves):
            raise UserError(f"that replay is not shown while {reason}")


def _publish(flags: Namespace) -> int:
    from crawl_py.server.quota import MEBIBYTE
    from crawl_py.server.website.publishing import publish
    from crawl_py.server.website.recordings import Allowance

    allowance = Allowance(flags.recording_seconds, flags.recording_mib * MEBIBYTE)
    report = publish(_server_folder(), flags.folder, flags.title, flags.note, allowance)
    print(report.summary)
    for path in report.left_alone:
        problem = f"{path} is left as it is, since publish did not write it. Move it away"
        print(f"crawl-py: {escaped(problem)}", file=sys.stderr)
    return 1 if report.left_alone else 0


def _back_up(flags: Namespace) -> None:
    back_up(_server_folder(), flags.folder)
    print(f"Copied. To restore it, start a server with CRAWL_PY_HOME={flags.folder}")
