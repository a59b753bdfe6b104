"""`crawl-py bot`."""

import gc
import json
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, TypeVar

from attrs import evolve, fields_dict

from crawl_py.cli.flags import (
    check_party_flags,
    chosen_content,
    content_folders,
    flag,
    positive,
    setup_flags,
)
from crawl_py.cli.progress import progress
from crawl_py.content.catalogue import Content
from crawl_py.content.terms import NEST
from crawl_py.core.errors import UserError, unknown
from crawl_py.core.words import to_id
from crawl_py.crawl import bot_games as solo
from crawl_py.crawl import bot_report as solo_report
from crawl_py.crawl.bot.policy import DEFAULT_POLICY, POLICIES
from crawl_py.crawl.fights import DEFAULT_FOES, DEFAULT_PLACE, MOST_FOES, place_named
from crawl_py.crawl.setup import Setup, check_setup
from crawl_py.delve import bot as delve_bot
from crawl_py.delve import bot_games as delve
from crawl_py.engine.features import Place
from crawl_py.engine.modes import PARTY_MODES
from crawl_py.expedition import bot as expedition_bot
from crawl_py.expedition import bot_games as expedition
from crawl_py.tools.bots.fights import study
from crawl_py.tools.bots.runner import play_new, run_batch, totals_line

S = TypeVar("S")
R = TypeVar("R")


def add_flags(parser: ArgumentParser) -> None:
    flag(parser, "games", metavar="N", type=positive, help="on seeds counted up (1)")
    policies = f"{', '.join(POLICIES)} ({DEFAULT_POLICY}); for fights, a list with commas"
    policies += "; for a party mode, full or idle (full)"
    flag(parser, "policy", metavar="P", help=policies)
    fights = "play no games, but compare the policies in N generated fights"
    flag(parser, "fights", metavar="N", type=positive, help=fights)
    flag(parser, "place", metavar="P", help=f"the level of the fights ({DEFAULT_PLACE})")
    foes = f"in each fight: a number, or a range such as 4-8 ({DEFAULT_FOES})"
    flag(parser, "foes", metavar="N", type=_foe_counts, help=foes)
    flag(parser, "boss", metavar="K", type=positive, help="fight the Hellspider's Kth fight, alone")
    flag(parser, "wands", action="store_true", default=None, help="with --boss: keep the wands")
    flag(parser, "jobs", metavar="N", type=positive, help="processes (one for each core)")
    flag(parser, "json", action="store_true", help="print one JSON object")
    setup_flags(parser, "what the bot is called")


def _foe_counts(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text)
    low, high = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= low <= high <= MOST_FOES:
        raise ArgumentTypeError(f"must be from 1 to {MOST_FOES}, or a range such as 4-8")
    return range(low, high + 1)


def run(flags: Namespace) -> int:
    gc.set_threshold(100_000)  # Games make many small values and few cycles.
    if flags.mode in PARTY_MODES:
        check_party_flags(flags, "fights", "place", "foes", "boss", "wands")
        return _party_games(flags)
    content = chosen_content(flags)
    given = {name: getattr(flags, name) for name in fields_dict(Setup) if name in flags}
    given["content"] = content_folders(flags)
    backgrounds = _backgrounds(content, flags.background)
    given["background"] = backgrounds[0]
    first = evolve(Setup(name="Bot"), **{k: v for k, v in given.items() if v is not None})
    check_setup(content, first)
    setups = solo.series(first, flags.fights or flags.games or 1, backgrounds)
    return _fights(flags, content, setups) if flags.fights else _solo_games(flags, setups)


def _backgrounds(content: Content, word: str | None) -> list[str]:
    everyone = list(content.backgrounds)
    casters = [name for name in everyone if content.backgrounds[name].kits["dungeon"].spells]
    groups = {"casters": casters, "warriors": [name for name in everyone if name not in casters]}
    if word in everyone:
        return [word]
    if word and not groups.get(word):
        raise UserError(unknown("background", word, [*everyone, *groups]))
    return groups[word] if word else everyone


def _policies(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(to_id(name.strip()) for name in text.split(",")))
    for name in names:
        if name not in POLICIES:
            raise UserError(unknown("policy", name, POLICIES))
    return names


def _solo_games(flags: Namespace, setups: list[Setup]) -> int:
    for name in ("place", "foes", "boss", "wands"):
        if getattr(flags, name) is not None:
            raise UserError(f"--{name} goes with --fights")
    policy, *others = _policies(flags.policy or DEFAULT_POLICY)
    if others:
        raise UserError("games are played under one policy; only --fights takes several")
    play = partial(play_new, partial(solo.SoloBotGame.new, policy=policy))
    report = solo_report.report_on(*_run(flags, play, setups, "games", solo.result_line))
    return _print_games(flags, report, solo_report.report_lines(report))


def _party_policy(flags: Namespace, known: Collection[str]) -> str:
    if (policy := to_id(flags.policy or "full")) not in known:
        raise UserError(unknown(f"{flags.mode} policy", policy, known))
    return policy


def _party_games(flags: Namespace) -> int:
    batch = flags.name or "Bot", flags.seed or 0, flags.games or 1
    if flags.mode == "delve":
        begin = partial(delve.DelveBotGame, policy=_party_policy(flags, delve_bot.POLICIES))
        dungeons = _run(flags, partial(play_new, begin), delve.series(*batch), "dungeons")
        report = delve.report_on(*dungeons)
        return _print_games(flags, report, delve.report_lines(report))
    policy = _party_policy(flags, expedition_bot.POLICIES)
    play = partial(play_new, partial(expedition.ExpeditionBotGame.new, policy=policy))
    setups = expedition.series(*batch)
    report = expedition.report_on(*_run(flags, play, setups, "games", expedition.result_line))
    return _print_games(flags, report, expedition.report_lines(report))


def _fights(flags: Namespace, content: Content, setups: list[Setup]) -> int:
    if flags.games:
        raise UserError("--fights plays no whole games, and takes no --games")
    policies = _policies(flags.policy) if flags.policy else study.COMPARED
    if flags.boss:
        fights = _boss_study(flags, content, setups[0], policies)
    else:
        fights = _band_study(flags, content, policies)
    report = fights.report_on(*_run(flags, fights.play, setups, "fights"))
    _print(flags, report, study.report_lines(report))
    return 0


def _band_study(flags: Namespace, content: Content, policies: tuple[str, ...]) -> study.Study:
    if flags.wands:
        raise UserError("--wands goes with --boss")
    place = place_named(content, DEFAULT_PLACE if flags.place is None else flags.place)
    if flags.start not in (None, place.branch):
        raise UserError(f"--fights are where --place says, so --start cannot be {flags.start}")
    foes = flags.foes or range(DEFAULT_FOES, DEFAULT_FOES + 1)
    return study.Study(place.title(content), foes, policies)


def _boss_study(
    flags: Namespace, content: Content, setup: Setup, policies: tuple[str, ...]
) -> study.Study:
    if flags.place is not None or flags.foes or flags.start not in (None, NEST):
        raise UserError(
            "--boss is in the Nest and alone, so it takes no --place, --foes or --start"
        )
    if flags.boss > setup.nest_depth:
        raise UserError(f"--boss must be from 1 to {setup.nest_depth}, the levels of the Nest")
    place = Place(NEST, flags.boss).title(content)
    return study.Study(place, range(1, 2), policies, flags.boss, bool(flags.wands))


def _run(
    flags: Namespace,
    play: Callable[[S], R],
    setups: Sequence[S],
    noun: str,
    result_line: Callable[[R], str] | None = None,
) -> tuple[list[R], float]:
    """Shows each result's line as it comes, or a count if no such lines reach the terminal."""
    tick, line = progress(len(setups), noun), None if flags.json else result_line

    def on_result(result: R) -> None:
        if line:
            print(line(result), flush=True)
        if not (line and sys.stdout.isatty()):
            tick()

    return run_batch(play, setups, flags.jobs or os.cpu_count() or 1, on_result)


def _print(flags: Namespace, report: dict[str, Any], lines: list[str]) -> None:
    print(json.dumps(report) if flags.json else "\n".join(lines))


def _print_games(flags: Namespace, report: dict[str, Any], lines: list[str]) -> int:
    """Returns the exit status."""
    _print(flags, report, [*lines, totals_line(report)])
    return 1 if report["crashes"] or report["stalls"] else 0
