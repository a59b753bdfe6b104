"""`crawl-py scores`."""

import json
from argparse import ArgumentParser, Namespace
from itertools import islice

from crawl_py.cli.arguments import number_within
from crawl_py.cli.flags import flag, mode_flag, positive
from crawl_py.core.controls import escaped
from crawl_py.core.words import to_id
from crawl_py.crawl.hellspider.presets import PRESETS
from crawl_py.crawl.setup import STARTS
from crawl_py.engine.modes import SOLO, title_of
from crawl_py.storage import scores
from crawl_py.storage.files import default_home
from crawl_py.storage.logfile import finished_games
from crawl_py.storage.score_tables import ScoreTable, by_table
from crawl_py.storage.xlog import Record


def add_flags(parser: ArgumentParser) -> None:
    flag(parser, "top", metavar="N", type=positive, default=20, help="how many to show (20)")
    flag(parser, "name", metavar="N", help="only this character's games")
    mode_flag(parser)
    flag(parser, "start", metavar="S", type=to_id, choices=STARTS, help="only this start's tables")
    flag(parser, "hellspider", metavar="P", type=to_id, choices=PRESETS, help="only this preset's")
    flag(parser, "rank", metavar="N", type=number_within(0, 99), help="only this rank's")
    flag(parser, "json", action="store_true", help="print each game's record as a JSON line")


def run(flags: Namespace) -> int:
    mode = flags.mode or SOLO
    finished = scores.of_mode(finished_games(default_home()), mode)
    if flags.json:
        games = [game for game in scores.ranked(finished) if _is_wanted(game, flags)]
        for game in games[: flags.top]:
            print(json.dumps(game))
        return 0
    tables, texts = by_table(finished), []
    for table, games in tables.items():
        places = (pair for pair in enumerate(games, 1) if _is_wanted(pair[1], flags))
        if rows := [scores.row(*pair) for pair in islice(places, flags.top)]:
            title = [table.title] if len(tables) > 1 else []
            texts.append("\n".join([*title, scores.HEADING, *rows]))
    whose = "" if flags.name is None else f" of {flags.name!r}"
    such = "such " if flags.start or flags.hellspider or flags.rank is not None else ""
    print(escaped("\n\n".join(texts)) or f"No {such}{title_of(mode)} game{whose} has ended yet.")
    return 0


def _is_wanted(game: Record, flags: Namespace) -> bool:
    table = ScoreTable.of(game)
    return (
        (flags.name is None or game.get("name", "").lower() == flags.name.lower())
        and flags.start in (None, table.start)
        and flags.hellspider in (None, table.preset)
        and flags.rank in (None, table.rank)
    )
