"""The logfile and the milestones of a home. A record that is added twice makes one line."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from glob import escape
from pathlib import Path

from attrs import evolve

from crawl_py import __version__
from crawl_py.core.errors import FileError
from crawl_py.core.records import frozen
from crawl_py.core.textfile import MEGABYTE, read_text
from crawl_py.engine.playable import Playable
from crawl_py.storage import xlog
from crawl_py.storage.hidden_seeds import hides_seed
from crawl_py.storage.replays import MOST_UNPACKED, Replay, read_replay
from crawl_py.storage.xlog import Record


@frozen
class GameLog:
    """`started` is the local time that names the game. A `+` is added while that name is taken."""

    home: Path
    game: Playable
    started: str
    seconds: int

    @property
    def _id(self) -> str:
        return f"{self.game.setup.name}-{self.started}"

    def mark(self, milestones: Iterable[tuple[str, str]]) -> None:
        for index, (kind, words) in enumerate(milestones):
            fields = {"time": _now(), "type": kind, "milestone": words}
            name = f"{self._id}/{self.game.turn}/{kind}/{index}"
            xlog.add_once(self.home / "milestones", self._common() | fields | {"id": name})

    def close(self) -> Record:
        """Log the game's end. If a kill fell just after that, this gives the line already there."""
        morgue = f"morgue-{self.game.setup.name}-{timestamp()}"
        while (self.home / "morgue" / f"{morgue}.txt").exists():
            morgue += "+"
        fields = {
            **self.game.outcome(),
            "tmsg": self.game.fate,
            "end": _now(),
            "morgue": f"{morgue}.txt",
            "id": self._id,
        }
        return xlog.add_once(self.home / "logfile", self._common() | fields)

    def _common(self) -> dict[str, str]:
        setup = self.game.setup
        began = datetime.fromisoformat(self.started.rstrip("+").replace("-", "T"))
        return {
            "v": __version__,
            "name": setup.name,
            "mode": setup.mode,
            **self.game.standing(),
            "turn": str(self.game.turn),
            "dur": str(self.seconds),
            "start": xlog.stamp(began),
            "seed": "" if hides_seed(self.home, self.game) else str(setup.seed),
            "chosenseed": "1" if setup.is_seed_chosen else "",
        }


def timestamp() -> str:
    return datetime.now().astimezone().strftime("%Y%m%d-%H%M%S")


def _now() -> str:
    return xlog.stamp(datetime.now(UTC))


def finished_games(home: Path) -> list[Record]:
    return xlog.read_records(home / "logfile")


def is_finished(home: Path, name: str, started: str) -> bool:
    return any(record.get("id") == f"{name}-{started}" for record in finished_games(home))


def morgue_path(home: Path, record: Record) -> Path:
    return home / "morgue" / Path(record.get("morgue", "unknown")).name


def morgue_of(home: Path, record: Record) -> str:
    return read_text(morgue_path(home, record), 16 * MEGABYTE)


def replay_of(home: Path, record: Record) -> Replay:
    """Of a game recorded in parts: the last, and those before it as far back as they open."""
    game = Path(str(record.get("id"))).name
    *earlier, last = replay_parts(home, game) or [1]
    replay = read_replay(replay_path(home, game, last))
    with suppress(FileError):
        for part in reversed(earlier):
            stretches = [*read_replay(replay_path(home, game, part)).stretches, *replay.stretches]
            if sum(stretch.size for stretch in stretches) > MOST_UNPACKED:
                break
            replay = evolve(replay, stretches=stretches)
    return replay


def replay_path(home: Path, game_id: str, part: int = 1) -> Path:
    stem = f"{game_id}.part{part}" if part > 1 else game_id
    return home / "replays" / f"{stem}.replay"


def replay_parts(home: Path, game_id: str) -> list[int]:
    """The numbers of those that there are, in order."""
    named = re.compile(rf"{re.escape(game_id)}(?:\.part([0-9]{{1,9}}))?")
    matches = (
        named.fullmatch(path.stem) for path in (home / "replays").glob(f"{escape(game_id)}*.replay")
    )
    return sorted(int(match[1] or 1) for match in matches if match)


def replays_by_game(home: Path) -> dict[str, list[Path]]:
    """All the parts of each, by the game's id."""
    parts: dict[str, list[Path]] = {}
    for path in sorted((home / "replays").glob("*.replay")):
        parts.setdefault(game_id_of(path), []).append(path)
    return parts


def game_id_of(replay: Path) -> str:
    return replay.name.partition(".")[0]


def replay_paths(home: Path) -> list[Path]:
    """The latest first."""
    try:
        return sorted((home / "replays").glob("*.replay"), key=lambda path: -path.stat().st_mtime)
    except OSError:
        return []
