"""`crawl-py fuzz`."""

import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crawl_py.cli.flags import content_flag, content_folders, flag, positive
from crawl_py.cli.progress import progress
from crawl_py.content.catalogue import Content
from crawl_py.core.errors import FileError, UserError, os_reason, unknown
from crawl_py.core.rng import SEED_LIMIT
from crawl_py.core.words import counted, listed, to_id

if TYPE_CHECKING:
    from crawl_py.tools.fuzz.report import Failure
    from crawl_py.tools.fuzz.tally import Tally


def add_flags(parser: ArgumentParser) -> None:
    flag(parser, "cases", metavar="N", type=positive, default=1500, help="casts to check (1500)")
    flag(parser, "seed", metavar="N", type=int, default=0, help="picks the cases (0)")
    spell_help = "only this spell; may be repeated"
    flag(parser, "spell", metavar="ID", type=to_id, action="append", default=[], help=spell_help)
    only = "only this ability of an Expedition hero; may be repeated"
    flag(parser, "ability", metavar="ID", type=to_id, action="append", default=[], help=only)
    content_flag(parser)
    flag(parser, "jobs", metavar="N", type=positive, help="processes (one for each core)")
    flag(parser, "first", action="store_true", help="stop at the first failure")
    flag(parser, "no-shrink", action="store_true", help="report failures as they were found")
    flag(parser, "json", action="store_true", help="print one JSON object")
    flag(parser, "out", metavar="DIR", type=Path, default=Path(), help="for failures' scenes (.)")
    flag(parser, "scene", metavar="FILE", type=Path, help="check only this failure's scene again")


def run(flags: Namespace) -> int:
    from crawl_py.tools.fuzz.probes import PROBES, with_probes

    content = with_probes(*map(Path, content_folders(flags)))
    _check_flags(content, flags)
    began, began_cpu = time.perf_counter(), time.process_time()
    tally = _recheck(content, flags.scene) if flags.scene else _explore(content, flags)
    seconds = time.perf_counter() - began
    cpu_seconds = time.process_time() - began_cpu + tally.workers_cpu_seconds
    paths = [flags.scene or _write(failure, flags.out) for failure in tally.failures]
    uses = tally.abilities.total()
    cases = tally.cases.total() or uses
    if flags.json:
        report = {
            "cases": cases,
            "failures": len(tally.failures),
            "seconds": round(seconds, 3),
            "cpu_seconds": round(cpu_seconds, 3),
            "seed": flags.seed,
            "released": tally.released,
            "arenas": tally.arenas,
            "runs": tally.runs,
            "steps": tally.steps,
            "strides": tally.strides,
            "probes": tally.probes,
            "monster_runs": tally.monster_runs,
            "spells": dict(sorted(tally.cases.items())),
            "refinements": dict(sorted(tally.refinements.items())),
            "gear": dict(sorted(tally.gear.items())),
            "abilities": dict(sorted(tally.abilities.items())),
            "abilities_used": tally.abilities_used,
            "reports": list(map(_record, tally.failures, paths)),
        }
        print(json.dumps(report))
    else:
        folders = "".join(f" --content {folder}" for folder in flags.content)
        for failure, path in zip(tally.failures, paths, strict=True):
            print(*(failure.lines if path else [failure.scene]), "", sep="\n")
            if path and failure.can_be_watched:
                probes = f" --content {PROBES}" if "probe-" in failure.scene else ""
                print(f"  Watch it:       crawl-py scene {path}{probes}{folders}")
            if path:
                print(f"  Check it again: crawl-py fuzz --scene {path}{folders}\n")
        abilities = counted(len(tally.abilities), "ability")
        work = [f"{counted(uses, 'case')} of {abilities}"] if uses else []
        if tally.cases or tally.runs:
            casts = f"{counted(cases, 'case')} of {counted(len(tally.cases), 'spell')}"
            work = [
                casts,
                *work,
                counted(tally.strides, "stride"),
                counted(tally.runs + tally.monster_runs, "run"),
            ]
        print(
            f"{listed(work)} in {seconds:.1f} s",
            f"({(tally.cases.total() + uses) / seconds:.0f} a second):",
            counted(len(tally.failures), "failure") if tally.failures else "no failures",
        )
    return 1 if tally.failures else 0


def _check_flags(content: Content, flags: Namespace) -> None:
    for spell in flags.spell:
        if spell not in content.spells:
            raise UserError(unknown("spell", spell, content.spells))
    for ability in flags.ability:
        if ability not in _abilities():
            raise UserError(unknown("ability", ability, _abilities()))
    if not 0 <= flags.seed < SEED_LIMIT:
        raise UserError(f"a seed is a number from 0 to {SEED_LIMIT - 1}, not {flags.seed}")
    if flags.out.exists() and not flags.out.is_dir():
        raise FileError(flags.out, None, "is not a folder")


def _abilities() -> list[str]:
    from crawl_py.expedition.tactics.classes import classes

    return [ability.id for each in classes().values() for ability in each.abilities]


def _explore(content: Content, flags: Namespace) -> "Tally":
    from crawl_py.tools.fuzz.batches import Search
    from crawl_py.tools.fuzz.campaign import Campaign
    from crawl_py.tools.fuzz.probes import is_probe
    from crawl_py.tools.fuzz.tally import MOST_FAILURES

    spells, abilities = (tuple(dict.fromkeys(ids)) for ids in (flags.spell, flags.ability))
    search = Search(spells, abilities, flags.seed)
    if not (spells or abilities):
        spells = tuple(spell for spell in content.spells if not is_probe(spell))
        search = Search(spells, tuple(_abilities()), flags.seed, everything=True)
    most_failures = 1 if flags.first else MOST_FAILURES
    campaign = Campaign(content, search, most_failures, shrinks=not flags.no_shrink)
    try:
        jobs = flags.jobs or os.cpu_count() or 1
        campaign.carry_out(flags.cases, jobs, progress(flags.cases, "cases"))
    except KeyboardInterrupt:
        if not campaign.tally.failures:  # What has been found is still reported.
            raise
    finally:
        if sys.stderr.isatty():
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
    return campaign.tally


def _recheck(content: Content, path: Path) -> "Tally":
    from crawl_py.tools.fuzz.abilities import campaign as abilities
    from crawl_py.tools.fuzz.abilities.cases import read_ability_case
    from crawl_py.tools.fuzz.cases import Case
    from crawl_py.tools.fuzz.report import Failure
    from crawl_py.tools.fuzz.runs import judge
    from crawl_py.tools.fuzz.scenefile import read_trial
    from crawl_py.tools.fuzz.tally import Tally

    tally = Tally(arenas=1)
    if case := read_ability_case(path):
        tally.abilities[case.spell] = 1
        if violation := abilities.judge(case):
            tally.failures.append(abilities.AbilityFailure(case, violation))
        return tally
    trial = read_trial(content, path)
    if isinstance(trial, Case):
        tally.cases[trial.spell] = 1
    else:
        tally.runs, tally.steps = 1, len(trial.steps)
    if violation := judge(content, trial):
        tally.failures.append(Failure(trial, violation))
    return tally


def _write(failure: "Failure", folder: Path) -> Path | None:
    """A scene that cannot be written is printed instead, so that nothing is lost."""
    from crawl_py.tools.fuzz.report import write_scene

    try:
        return write_scene(failure, folder)
    except OSError as error:
        print(f"crawl-py: cannot write a scene in {folder}: {os_reason(error)}", file=sys.stderr)
        return None


def _record(failure: "Failure", path: Path | None) -> dict[str, Any]:
    return {
        "property": failure.violation.rule,
        "spells": failure.spells,
        "message": failure.violation.message,
        "file": path and str(path),
        "scene": failure.scene,
    }
