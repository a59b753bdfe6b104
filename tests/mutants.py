"""Measures the fuzzer: `crawl-py fuzz` against a seeded draw of cosmic-ray's mutants of the magic.

    python -m tests.mutants --seed 1 --count 200 --jobs 4

Each verdict is added to a log as it comes, so the same command goes on from where it was stopped.
"""

import argparse
import ast
import difflib
import hashlib
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from crawl_py.cli.flags import positive
from crawl_py.core.rng import Rng
from crawl_py.tools.bots.runner import map_in_order

ROOT = Path(__file__).parents[1]
TARGETS = (
    "geometry/bounces.py", "geometry/point.py", "geometry/rays.py", "geometry/shapes.py",
    "geometry/sight.py", "content/shapes.py", "content/pictures.py", "crawl/magic/areas.py",
    "crawl/magic/casting.py", "crawl/magic/chances.py", "crawl/magic/channelling.py",
    "crawl/magic/homing.py", "crawl/magic/immunity.py", "crawl/magic/lingering.py",
    "crawl/magic/outcome.py", "crawl/magic/plan.py", "crawl/magic/pulling.py",
    "crawl/magic/refund.py", "crawl/magic/resolving.py", "crawl/magic/victims.py",
    "crawl/magic/effects/*.py", "crawl/magic/delayed/*.py",
    "crawl/rules/combat/displacement.py", "crawl/rules/dungeon/hazards.py",
)  # fmt: skip
# Functions of those files that no magic calls.
UNRELATED = {"bearing", "distort", "is_hemmed_in", "spokes"}
MOST_CPU_SECONDS = 90
MOST_MEMORY = 4 << 30


class Mutant(NamedTuple):
    path: str
    source: str
    diff: str


def exempt_spans(source):
    """Where a change says nothing of a rule: types, caches, and the limits on what loads."""
    nodes = []
    for node in ast.walk(ast.parse(source)):
        nodes += [getattr(node, name, None) for name in ("annotation", "returns")]
        match node:
            case ast.FunctionDef(name=name) if name in UNRELATED:
                nodes.append(node)
            case ast.FunctionDef(decorator_list=decorators):
                nodes += [each for each in decorators if "cache" in ast.unparse(each)]
            case ast.Call() if "cache" in ast.unparse(node.func):
                nodes.append(node)
            case ast.keyword(arg="validator") | ast.MatchOr():
                nodes.append(node)
            case ast.BinOp(op=ast.BitOr(), right=ast.Name(id=name) | ast.Attribute(attr=name)):
                nodes += [node] if name[0].isupper() and not name.isupper() else []
    # A decorator starts at its @, a column sooner.
    return [
        ((node.lineno, node.col_offset - 1), (node.end_lineno, node.end_col_offset))
        for node in filter(None, nodes)
    ]


def candidates():
    """Each change that cosmic-ray can make, as its file, operator and occurrence."""
    from cosmic_ray.ast import ast_nodes, get_ast
    from cosmic_ray.plugins import get_operator, operator_names

    kinds = [get_operator(name) for name in sorted(operator_names())]
    operators = [kind() for kind in kinds if not kind.arguments()]
    for path in sorted(path for each in TARGETS for path in (ROOT / "crawl_py").glob(each)):
        source = path.read_text()
        nodes, exempt = list(ast_nodes(get_ast(source))), exempt_spans(source)
        for operator in operators:
            places = (start for node in nodes for start, _ in operator.mutation_positions(node))
            for occurrence, place in enumerate(places):
                if not any(start <= place < end for start, end in exempt):
                    yield path, operator, occurrence


def draw(population, seed):
    """In a seeded order, less any that is not Python or that has come already."""
    from cosmic_ray.mutating import mutate_code

    seen = set()
    for path, operator, occurrence in Rng(seed, "mutants").shuffled(population):
        source, name = path.read_text(), str(path.relative_to(ROOT))
        changed = mutate_code(source, operator, occurrence)
        try:
            is_new = ast.dump(ast.parse(changed)) != ast.dump(ast.parse(source))
        except SyntaxError:
            continue
        lines = source.splitlines(keepends=True), changed.splitlines(keepends=True)
        diff = "".join(difflib.unified_diff(*lines, name, name, n=1))
        if is_new and diff not in seen:
            seen.add(diff)
            yield Mutant(name, changed, diff)


def limit_resources():
    """A mutant may loop, or grow, without end."""
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS + 5))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


def verdict_on(mutant):
    """`survived`, or else the property that it broke. With no mutant, the code is as it stands."""
    command = "-m crawl_py fuzz --jobs 1 --first --no-shrink --json"
    with TemporaryDirectory() as folder:
        for part in ("crawl_py", "vaults"):
            shutil.copytree(ROOT / part, Path(folder, part))
        if mutant:
            Path(folder, mutant.path).write_text(mutant.source)
        done = subprocess.run(
            [sys.executable, *command.split()],
            cwd=folder,
            env=os.environ | {"CRAWL_PY_HOME": f"{folder}/home", "OPENBLAS_NUM_THREADS": "1"},
            capture_output=True,
            text=True,
            preexec_fn=limit_resources,
            check=False,
        )
    if done.returncode == -signal.SIGXCPU:
        return {"verdict": "endless"}
    if done.returncode < 0 or done.returncode == 128 + signal.SIGINT:
        raise SystemExit("A run was stopped from outside. The same command goes on from here.")
    if not done.stdout.startswith("{"):
        return {"verdict": "cannot start", "message": done.stderr.strip().rpartition("\n")[2]}
    report = json.loads(done.stdout)
    found = report["reports"][0] if report["reports"] else {"property": "survived", "message": ""}
    return {"verdict": found["property"], "message": found["message"], "seconds": report["seconds"]}


def fingerprint():
    files = sorted(path for kind in ("py", "toml") for path in ROOT.glob(f"crawl_py/**/*.{kind}"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=0, help="picks the mutants (0)")
    parser.add_argument("--count", type=positive, default=200, help="how many (200)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), help="at once (all cores)")
    parser.add_argument("--log", type=Path, default=ROOT / ".mutants.jsonl", help="of verdicts")
    parser.add_argument("--again", action="store_true", help="try the log's survivors again")
    flags = parser.parse_args()

    lines = flags.log.read_text().splitlines() if flags.log.exists() else []
    log = {entry["subject"]: entry for entry in map(json.loads, lines)}

    def note(subject, verdict):
        log[subject] = {"subject": subject, **verdict}
        with flags.log.open("a") as file:
            print(json.dumps(log[subject]), file=file)

    if (unmutated := fingerprint()) not in log:
        if (verdict := verdict_on(None))["verdict"] != "survived":
            raise SystemExit(f"The fuzzer fails with no mutant, so it would kill all: {verdict}")
        note(unmutated, verdict)
    population = list(candidates())
    mutants = list(islice(draw(population, flags.seed), flags.count))
    done = {diff for diff in log if not (flags.again and log[diff]["verdict"] == "survived")}
    due = [mutant for mutant in mutants if mutant.diff not in done]
    for mutant, verdict in zip(due, map_in_order(verdict_on, due, flags.jobs), strict=True):
        note(mutant.diff, verdict)
        number = mutants.index(mutant) + 1
        print(f"{number} of {len(mutants)}: {mutant.path}: {verdict['verdict']}", file=sys.stderr)

    verdicts = Counter(log[mutant.diff]["verdict"] for mutant in mutants)
    print(*(each.diff for each in mutants if log[each.diff]["verdict"] == "survived"), sep="\n")
    survived = verdicts.pop("survived", 0)
    print(f"Of {len(mutants)} mutants drawn from {len(population)}, {survived} survived.")
    print("Killed by:", ", ".join(f"{name} {count}" for name, count in verdicts.most_common()))


if __name__ == "__main__":
    main()
