"""Freeze each mode's save, journal, replay and shape, and a whole home, in the current format.

The files of a released format are never written again: add a step to storage/migrations.py.
"""

import hashlib
import json
import shutil
import sys
from argparse import ArgumentParser
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from crawl_py.storage.migrations import current_version
from crawl_py.storage.replays import read_replay
from crawl_py.storage.seek import ReplaySeeker
from crawl_py.tools.replaying import event_records, message_lines
from tests.digests import digest
from tests.robustness import frozen_home
from tests.robustness.kits import KITS
from tests.robustness.shapes import shape_of, words_of

LAST_RELEASED = 3  # Each release raises this to its own format.
FIRST_WITH_A_HOME = 3  # Earlier formats have no frozen home, and no `.standing` files.
FROZEN = Path(__file__).parents[1] / "files" / "frozen"
NAME = "Frozen"
SAVED, JOURNALLED = 400, 10


def folder_of(version: int) -> Path:
    return FROZEN / f"format-{version}"


def frozen_path(mode: str, version: int, kind: str) -> Path:
    return folder_of(version) / f"{mode}.{kind}"


def checksum_of(version: int) -> str:
    """Of all its files, whatever line ends a checkout has given them."""
    paths = sorted(filter(Path.is_file, folder_of(version).rglob("[!.]*")), key=Path.as_posix)
    whole = b"".join(path.read_bytes() for path in paths).replace(b"\r\n", b"\n")
    return hashlib.sha256(whole).hexdigest()[:16]


def told_of(replay: Path) -> str:
    """What any later release must still tell of it: every message, and every event."""
    lines = list(message_lines(ReplaySeeker(read_replay(replay))))[:-1]
    events = list(event_records(ReplaySeeker(read_replay(replay))))[:-1]
    return f"{len(lines)} lines: {digest(lines)}\n{len(events)} events: {digest(events)}\n"


def freeze(mode: str) -> None:
    """Of the first seed whose game is still going."""
    kit = KITS[mode]
    for seed in count():
        with TemporaryDirectory() as home:
            slot = kit.begin(Path(home), NAME, seed)
            kit.play(slot, SAVED)
            slot.checkpoint()
            kit.play(slot, JOURNALLED)
            slot.release()
            journal = slot.save_path.with_suffix(".journal")
            if not slot.game.ending and journal.read_text().count("\n") > 1:
                shape = frozen_path(mode, current_version(), "shape")
                shape.parent.mkdir(parents=True, exist_ok=True)
                shape.write_text(shape_of(slot.game))
                shape.with_suffix(".words").write_text(words_of(slot.game))
                shape.with_suffix(".told").write_text(told_of(slot.replay_path))
                _write_json(shape.with_suffix(".standing"), frozen_home.standing_of(slot.game))
                for path in (slot.save_path, journal, slot.replay_path):
                    shutil.copyfile(path, shape.with_suffix(path.suffix))
                return


def freeze_home() -> None:
    shutil.rmtree(home := folder_of(current_version()) / "home", ignore_errors=True)
    frozen_home.fill(home)
    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(home, Path(scratch, "home"))
        _write_json(home.with_suffix(".json"), frozen_home.found_in(copy))


def _write_json(path: Path, data: dict) -> None:
    path.write_text(json.dumps(data, indent=1) + "\n")


def main(arguments=None) -> int:
    parser = ArgumentParser(prog="python -m tests.robustness.freeze", description=__doc__)
    parser.add_argument("--mode", choices=KITS, help="only this one")
    flags, version = parser.parse_args(arguments), current_version()
    if version <= LAST_RELEASED:
        parser.error(f"format {version} is released. Add a step to storage/migrations.py first")
    for mode in [flags.mode] if flags.mode else KITS:
        freeze(mode)
        print(f"Froze {frozen_path(mode, version, '*')}")
    if not flags.mode:
        freeze_home()
    print(f"The checksum of format {version} is {checksum_of(version)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
