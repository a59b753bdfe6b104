"""Play the games of `crawl-py bot --games N`, with the invariants checked at each command.

Each is recorded as a player's is, and its replay is verified by a process with another
PYTHONHASHSEED. Run it again to go on from where it stopped.
"""

import gc
import json
import os
import resource
import shutil
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from attrs import frozen

from crawl_py.content.loading import load_content
from crawl_py.core.plain import plain, typed
from crawl_py.crawl import bot_games as solo
from crawl_py.crawl import bot_report as solo_report
from crawl_py.crawl.hellspider.history import NEST_DEPTHS
from crawl_py.crawl.hellspider.presets import PRESETS
from crawl_py.crawl.setup import STARTS, Setup
from crawl_py.delve import bot_games as delve
from crawl_py.engine.modes import SOLO
from crawl_py.engine.playable import AnySetup
from crawl_py.expedition import bot_games as expedition
from crawl_py.storage.slot import Slot
from crawl_py.tools.bots.runner import map_in_order, play_out, totals_line
from tests.delve import laws as delve_laws
from tests.digests import digest
from tests.expedition.run import laws as expedition_laws
from tests.robustness.invariants import Inspector
from tests.robustness.tally import Tally

_SOLO_CHOICES = ("start", "hellspider", "nest_depth")


@frozen
class Mode:
    games: ModuleType  # It has `series` and `Result`.
    report: ModuleType  # It has `report_on` and `report_lines`.
    bot_game: Callable  # Given the game, and a stand-in for its `do`.
    checks: Callable  # Given the game, it lists what to call after each command.
    result_line: Callable


MODES = {
    SOLO: Mode(
        solo,
        solo_report,
        solo.SoloBotGame,
        lambda game: [Inspector(game.world).check],
        solo.result_line,
    ),
    "expedition": Mode(
        expedition,
        expedition,
        expedition.ExpeditionBotGame,
        lambda game: [Inspector(game.world).check, partial(expedition_laws.check, game)],
        expedition.result_line,
    ),
    "delve": Mode(
        delve,
        delve,
        lambda game, do: delve.DelveBotGame(game.setup, game=game, do=do),
        lambda game: [partial(delve_laws.check, game)],
        lambda result: f"{result.outcome:<5} seed {result.seed}: {result.fate}",
    ),
}


def soak(setup: AnySetup, evidence: Path) -> dict:
    """A broken invariant counts as a crash. The replay of a bad game is kept in `evidence`."""
    began, mode = _cpu_seconds(), MODES[setup.mode]
    with TemporaryDirectory() as home:
        slot = Slot.open(Path(home), setup.name, setup)
        checks, commands = mode.checks(slot.game), 0

        def do(command):
            nonlocal commands
            commands += 1
            events = slot.do(command)
            for check in checks:
                check()
            return events

        result = play_out(mode.bot_game(slot.game, do=do))
        if result.outcome == "crash":
            replay, mismatch = slot.report_crash(result.fate), None
            slot.release()
        else:
            slot.save()
            replay, mismatch = slot.replay_path, verify(slot.replay_path, setup.seed)
        size = replay.stat().st_size
        if mismatch or result.outcome in ("crash", "stall"):
            evidence.mkdir(parents=True, exist_ok=True)
            shutil.copy(replay, evidence / f"{setup.mode}-{setup.seed}.replay")
    row = {"setup": _key(setup), "result": plain(result), "commands": commands}
    seconds = round(_cpu_seconds() - began, 2)
    return row | {"mismatch": mismatch, "seconds": seconds, "replay_bytes": size}


def verify(replay: Path, seed: int) -> str | None:
    """What `crawl-py replay --verify` has against it, if anything."""
    ours = os.environ.get("PYTHONHASHSEED")
    other = next(word for word in (str(seed % 2**31 + 1), "0") if word != ours)
    done = subprocess.run(
        [sys.executable, "-m", "crawl_py", "replay", "--verify", str(replay)],
        env=os.environ | {"PYTHONHASHSEED": other},
        capture_output=True,
        text=True,
    )
    return f"PYTHONHASHSEED={other}: {done.stderr.strip()}" if done.returncode else None


def _key(setup: AnySetup) -> str:
    return digest(plain(setup))


def _cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def _report(mode: Mode, rows: list[dict], *, as_json: bool) -> int:
    results = [typed(row["result"], mode.games.Result) for row in rows]
    report = mode.report.report_on(results, round(sum(row["seconds"] for row in rows), 2))
    mismatches = sum(bool(row["mismatch"]) for row in rows)
    if as_json:
        print(json.dumps(report))
    else:
        verified = len(rows) - report["crashes"] - mismatches
        print(*mode.report.report_lines(report), totals_line(report), sep="\n")
        print(f"commands checked: {sum(row['commands'] for row in rows)}, ", end="")
        print(f"replays verified: {verified}, replays that differ: {mismatches}")
        size, commands = max((row["replay_bytes"], row["commands"]) for row in rows)
        print(f"the largest replay: {size / 10**6:.1f} MB, of {commands} commands")
    return int(bool(report["crashes"] or report["stalls"] or mismatches))


def _series(flags: Namespace) -> list[AnySetup]:
    if flags.mode != SOLO:
        return MODES[flags.mode].games.series("Bot", flags.seed, flags.games)
    choices = {name: value for name in _SOLO_CHOICES if (value := getattr(flags, name))}
    first = Setup(name="Bot", seed=flags.seed, **choices)
    return solo.series(first, flags.games, list(load_content().backgrounds))


def main(arguments=None) -> int:
    parser = ArgumentParser(prog="python -m tests.robustness.soak", description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--mode", choices=MODES, default=SOLO)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--start", choices=STARTS)
    parser.add_argument("--hellspider", choices=PRESETS)
    parser.add_argument("--nest-depth", type=int, choices=NEST_DEPTHS)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("build/soak"), help="a folder for results")
    parser.add_argument("--report", action="store_true", help="play nothing; report what is done")
    parser.add_argument("--json", action="store_true", help="print what `bot --json` does")
    flags = parser.parse_args(arguments)
    if flags.mode != SOLO and any(getattr(flags, name) for name in _SOLO_CHOICES):
        parser.error("--start, --hellspider and --nest-depth are for the solo game")

    mode, setups = MODES[flags.mode], {_key(setup): setup for setup in _series(flags)}
    tally = Tally(flags.out / f"{flags.mode}.jsonl")
    rows = {row["setup"]: row for row in tally.rows()}
    due = [] if flags.report else [setup for key, setup in setups.items() if key not in rows]
    for row in map_in_order(partial(soak, evidence=flags.out), due, flags.jobs if due else 1):
        tally.add(row)
        rows[row["setup"]] = row
        line = mode.result_line(typed(row["result"], mode.games.Result))
        print(line, row["mismatch"] or "", file=sys.stderr, flush=True)
    done = [rows[key] for key in setups if key in rows]
    if not done:
        parser.error("no game has been played")
    return _report(mode, done, as_json=flags.json)


if __name__ == "__main__":
    gc.set_threshold(100_000)
    sys.exit(main())
