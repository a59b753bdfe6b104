"""The folder that holds everything of one server."""

from pathlib import Path

from crawl_py.core.words import checked_name
from crawl_py.engine.modes import MODES, SOLO
from crawl_py.storage.files import default_home, writing

# Within a player's folder. MAIN and DAILY are each a whole crawl-py home.
MAIN, DAILY, OPTIONS = Path("main"), Path("daily"), Path("options.txt")
MACROS = Path("macro.txt")
DELETED_MARK = "~"  # The games of Ada, once deleted, are those of Ada~1, which is no valid name.
UNKNOWN_DAY = "unknown"  # Of a daily whose seed the database lacks.
RESTORABLE = "delve"  # The one mode in which a finished game's seed can be played again.


def home_for(mode: str) -> Path:
    """A home for each mode lets a player keep a game of each under their one name."""
    return MAIN if mode == SOLO else Path(mode)


HOMES = (*map(home_for, MODES), DAILY)


class ServerFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.database = root / "server.db"
        self.host_key = root / "host_key"
        self.log = root / "server.log"
        self.lock = root / "server.lock"
        self.control = root / "control.sock"
        self.content = root / "content"
        self.login_locks = root / "locks"
        self.players = root / "players"

    @classmethod
    def at_home(cls) -> "ServerFolder":
        return cls(default_home().absolute() / "server")

    def create(self) -> None:
        with writing(self.root):
            self.root.mkdir(mode=0o700, exist_ok=True)

    def folder_of(self, name: str) -> Path:
        stem, mark, number = name.partition(DELETED_MARK)
        suffix = f"{mark}{int(number)}" if mark else ""
        return self.players / (checked_name(stem).lower() + suffix)

    def login_lock(self, name: str) -> Path:
        return self.login_locks / f"{checked_name(name).lower()}.lock"
