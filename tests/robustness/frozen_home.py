"""A home and a server with every kind of stored file but games in progress, and what is in them."""

import json
import shutil
from pathlib import Path

from attrs import asdict

from crawl_py.core.plain import plain, to_json
from crawl_py.crawl.bones.dealing import haunted
from crawl_py.crawl.commands import Wait
from crawl_py.crawl.setup import Setup
from crawl_py.delve.backups import back_up, backups_in
from crawl_py.delve.campaign_files import read_copy
from crawl_py.engine.commands import Abandon
from crawl_py.engine.modes import PARTY_MODES
from crawl_py.expedition.setup import Unlocks
from crawl_py.expedition.unlocks import keep_unlocks, read_unlocks
from crawl_py.server import database
from crawl_py.server.accounts import Accounts, Credential
from crawl_py.server.blocks import Blocks
from crawl_py.server.dailies import Dailies
from crawl_py.server.folder import MAIN, ServerFolder
from crawl_py.server.motd import read_motd, set_motd
from crawl_py.server.passwords import hash_password, is_password
from crawl_py.server.public_logs import update_logs
from crawl_py.server.results import Results
from crawl_py.storage import logfile, xlog
from crawl_py.storage.bones import read_bones
from crawl_py.storage.checklists import Checklist
from crawl_py.storage.replays import read_replay
from crawl_py.storage.score_tables import ScoreTable
from crawl_py.storage.seek import ReplaySeeker
from crawl_py.storage.slot import Slot
from crawl_py.ui.macros import change_macros, read_macros
from crawl_py.ui.options import Options
from crawl_py.ui.options.reading import read_options
from tests.crawl.bones.graveyard import doom
from tests.digests import digest
from tests.robustness.kits import KITS

_PASSWORD, _DAY = "correct horse", "2026-12-30"
_LOGS = ("logfile", "milestones")
# Each differs from its default, so that a release which ignored it would be found out.
OPTIONS = """\
autofight_stop = 70
hp_warning = 40
rest_wait_percent = 90
travel_delay = 5
explore_delay = 10
explore_auto_rest = false
explore_greedy = false
show_more = false
animations = false
hints = false
mouse_input = false
screen_reader = true
theme = colour-blind
colours = 16
char_set = ascii
square_cells = true
default_autopickup = false
autopickup -= (
autopickup_exceptions += <dagger, >scroll of fear
force_more_message += monster_warning:ogre, LOW HEALTH
runrest_ignore_message += rat
runrest_stop_message += hisses
bindkey = [^D] CMD_REST
"""


def fill(home: Path) -> None:
    """By the code that writes each file for a player, but for the options, which are typed."""
    _end_a_game_of_each_mode(home)
    keep_unlocks(home, Unlocks(heroes=("brannoch",), feats=("victor",)))
    (home / "options.txt").write_text(OPTIONS)
    change_macros(home / "macro.txt", {"f1": ("z", "a", "escape")})
    Checklist(home, "lessons").tick("first-steps")
    Checklist(home, "hints").tick("off")
    _fill_server(home)
    for folder in ("saves", "locks"):
        shutil.rmtree(home / folder)
    for lock in [*home.rglob("*.lock")]:
        lock.unlink()


def _end_a_game_of_each_mode(home: Path) -> None:
    with Slot.open(home, "Ada", Setup(name="Ada", start="nest", rank=1)) as slot:
        doom(slot.game)
        while not slot.game.ending:
            slot.do(Wait(slot.game.hero))
        slot.finish()
    for mode in PARTY_MODES:
        with KITS[mode].begin(home, mode.title(), 0) as slot:
            KITS[mode].play(slot, 5)
            if mode == "delve":
                back_up(slot, "Frozen")
                slot.report_crash("A fault.")
            slot.do(Abandon(0))
            slot.finish()


def _fill_server(home: Path) -> None:
    database.prepare(server := ServerFolder(home / "server"))
    accounts, dailies = Accounts(server), Dailies(server)
    accounts.create("Ada", Credential("SHA256:ada", hash_password(_PASSWORD)), "127.0.0.1")
    accounts.create("Bo", Credential("SHA256:bo"), "127.0.0.1")
    accounts.set_banned("Bo", True)
    accounts.set_silenced("Bo", True)
    accounts.set_registration("closed")
    set_motd(server, "Welcome.")
    Blocks(server, "Ada").add("muted", "Bo")
    Blocks(server, "Ada").add("barred", "*new")
    dailies.note_try("Ada", dailies.setup("Ada", _DAY).seed)
    (own := server.folder_of("Ada") / MAIN).mkdir(parents=True)
    for log in _LOGS:
        lines = (home / log).read_text().splitlines(keepends=True)
        (own / log).write_text("".join(line for line in lines if ":name=Ada:" in line))
    Results(server).collect("Ada")
    update_logs(server)


def found_in(home: Path) -> dict:
    """What this release reads there, as JSON. An older database is upgraded first."""
    games, macros = logfile.finished_games(home), read_macros(home / "macro.txt")
    replays = [logfile.replay_of(home, game) for game in games]
    crashes = map(read_replay, home.glob("crashes/*"))
    copies = [read_copy(backup.path) for backup in backups_in(home)]
    ghosts = haunted(Setup(start="nest"), lambda rng: read_bones(home, rng)).bones
    found = {
        "scores": [{**game, "table": ScoreTable.of(game).key} for game in games],
        "milestones": xlog.read_records(home / "milestones"),
        "morgues": [digest(logfile.morgue_of(home, game)) for game in games],
        "replays": [standing_of(_at_its_end(replay)) for replay in replays],
        "crashes": [standing_of(_at_its_end(replay)) for replay in crashes],
        "backups": [standing_of(copy.game) | plain(copy.label) for copy in copies],
        "bones": plain(ghosts),
        "unlocks": plain(read_unlocks(home)),
        "options": _settings(read_options(home / "options.txt")),
        "macros": macros.macros,
        "lessons": sorted(Checklist(home, "lessons").read()),
        "hints": sorted(Checklist(home, "hints").read()),
        **_found_on(ServerFolder(home / "server")),
    }
    return json.loads(to_json(found))


def standing_of(game) -> dict:
    """Its fields in the logfile, which a later format must leave as they are."""
    return {"turn": game.turn, **game.standing()}


def _at_its_end(replay):
    seeker = ReplaySeeker(replay)
    seeker.seek(len(seeker))
    return seeker.game


def _settings(options: Options) -> dict:
    def listed(filters):
        return [(each.channel, each.pattern.source, each.wanted) for each in filters]

    pickups = [(each.pattern.source, each.wanted) for each in options.autopickup_exceptions]
    return asdict(options, recurse=False) | {
        "force_more_message": listed(options.force_more_message),
        "runrest_stop_message": listed(options.runrest_stop_message),
        "autopickup_exceptions": pickups,
        "keys": sorted(options.keys.items()),
        "skipped": len(options.skipped),
    }


def _found_on(server: ServerFolder) -> dict:
    database.prepare(server)
    accounts, dailies, results = Accounts(server), Dailies(server), Results(server)
    results.collect("Ada")  # Neither of these may enter a game for a second time.
    update_logs(server)
    daily, blocks = dailies.setup("Ada", _DAY), Blocks(server, "Ada")
    return {
        "accounts": plain(tuple(accounts.everyone())),
        "password opens": is_password(_PASSWORD, accounts.get("Ada").password),
        "settings": {"open": accounts.registration_is_open(), "motd": read_motd(server)},
        "blocks": {kind: sorted(blocks.names(kind)) for kind in ("muted", "barred")},
        "daily": [daily.seed, daily.background, dailies.day_in_progress("Ada")],
        "hosted scores": [results.best(table) for table in results.table_sizes()],
    }


def within(found, frozen):
    """`found`, less any keys that `frozen` lacks: a later release may read more, but no less."""
    if isinstance(found, dict) and isinstance(frozen, dict):
        return {key: within(found[key], frozen[key]) for key in found if key in frozen}
    if isinstance(found, list) and isinstance(frozen, list) and len(found) == len(frozen):
        return [*map(within, found, frozen)]
    return found
